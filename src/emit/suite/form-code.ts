// The statements that fill a form, send it, and assert what the app showed when it took it.
import { withTag } from '../../analysis/values/obey-rules.js';
import { MASK } from '../../crawl/redactor.js';
import { ISO_LAYOUT } from '../../crawl/replay/dates.js';
import { FORM_LETTERS, FORM_TAG_LENGTH } from '../../crawl/replay/tags.js';
import {
  type Access,
  caseOf,
  type Input,
  inputsOf,
  type Secret,
  type Sent,
  type SentPart,
  type ShownValue,
  type Step,
} from '../../crawl/trace.js';
import { leadsOn } from '../../page/submit-button.js';
import { PASSWORD, USERNAME } from '../../runtime/playwright/secrets.js';
import { toneOf } from '../../runtime/remarks.js';
import { jsString } from '../targets/literals.js';
import type { Code } from './code.js';
import { ADDING } from './origins.js';

/** An app may hold a name only once, though the field's topic does not say so. A tag also tells a text from another run's. */
const TEXT_TOPIC = /name$|^(?:description|message|about|job-title|department|tags?)$/;
/** Other records hold the same sample text, so only a tag shows that a list has this record's. */
const PROSE_TOPICS = ['description', 'message', 'about'];
/** An app may hold these only once too, and the crawl, which sends a form once, has not found out. */
const KEY_TOPICS = ['slug', 'url', 'barcode'];
/** A list may cut a longer text short, so its tag comes first. */
const MAX_NAME_LENGTH = 40;
/** A tag, and the space beside it. */
const TAG_ROOM = FORM_TAG_LENGTH + 1;
/** "Added a minute ago" is content, and will read differently. */
const TELLS_TIME = /\b(?:ago|just now|today)\b/i;
const SKIP_CHECKS = "(sender) => sender.closest('form')?.setAttribute('novalidate', '')";
const MAKE_TEXT_BOX = "(field) => field.setAttribute('type', 'text')";
const TOTP_VARIABLE = 'CRAWLSENSE_TOTP_SECRET';

export type FormStep = Step & { sent: Sent };

export class FormCode {
  /** The values that the crawl sent as they were, and that a test makes unique. */
  private readonly retagged: Set<Input['value']>;
  private readonly inputs: Input[];
  /** The shapes of the passwords that it makes up. */
  private readonly passwords: string[];

  constructor(
    private readonly code: Code,
    private readonly step: FormStep,
    private readonly access: Access | undefined,
  ) {
    this.inputs = inputsOf(step);
    this.passwords = [
      ...new Set(this.inputs.flatMap(({ secret }) => (secret?.kind === 'password' ? secret.like : []))),
    ];
    this.retagged = new Set(toRetag(step).map(({ value }) => value));
  }

  /** Whether the form's values hold a tag of its own. */
  static isTagged(step: FormStep): boolean {
    return hasOwnTag(step) || toRetag(step).length > 0;
  }

  /** All but the last press. */
  filling(): string[] {
    const { code, step } = this;
    const { parts } = step.sent;
    const sender = caseOf(step) && parts[0].sender;
    return [
      ...this.passwords.map(
        (like) => `const ${this.passwordVariable(like)} = ${code.runtime('passwordLike', jsString(like))};`,
      ),
      ...this.ownRecordCheck(),
      ...(sender ? [`await ${code.locator(sender)}.evaluate(${SKIP_CHECKS});`] : []),
      ...parts.flatMap((part, place) => [
        ...part.inputs.flatMap((input) => this.oddEntering(input) ?? `await ${this.entering(input)};`),
        ...(place < parts.length - 1 ? this.pressing(part, 'trySubmit') : []),
      ]),
    ];
  }

  /** The last press, whatever comes of it. */
  sending(): string[] {
    return this.pressing(this.step.sent.parts.at(-1), 'trySubmit');
  }

  /** The last press, which fails unless the app takes the form and confirms it as it did in the crawl. */
  accepting(): string[] {
    const { code } = this;
    const last = this.step.sent.parts.at(-1);
    const said = this.confirmation();
    if (!said) return this.pressing(last, 'submit');
    // A toast may be gone before an assertion looks for it, so the runtime notes what is said.
    return last?.sender
      ? [`expect(await ${code.runtime('submit', code.locator(last.sender))}).toContain(${said});`]
      : [code.expectText(said)];
  }

  /** Asserts that the form which edits the record holds what this one entered into the fields with these labels. */
  expectKept(labels: string[]): string[] {
    return this.inputs
      .filter(({ label }) => labels.includes(label))
      .map(
        (input) => `await expect(${this.code.locator(input.locator)}).toHaveValue(${this.valueOf(input)});`,
      );
  }

  /** An expression for the part of the app's confirmation that each run will get. */
  private confirmation(): string | undefined {
    const { code, step } = this;
    // A wizard confirms nothing before its end.
    const texts = leadsOn(step.action.caption) ? [] : step.sent.confirmations;
    for (const text of texts.filter((each) => !TELLS_TIME.test(each))) {
      const parts = code.lastingParts(text);
      const part = parts.find((each) => toneOf({ text: each, mark: 'notice' }) === 'success') ?? parts[0];
      if (part) return code.text(part, { keepsEdits: step.action.permit === 'edit' });
    }
    return undefined;
  }

  /** A test must change no record but its own, even where a link has led it to another. */
  private ownRecordCheck(): string[] {
    const { code, step } = this;
    const name = this.inputs.find(
      ({ control, value }) => control === 'text' && code.tagsIn(String(value)).length > 0,
    );
    if (step.action.permit !== 'edit' || !name || name.needsRuntime) return [];
    const [tag] = code.tagsIn(String(name.value));
    return [`await expect(${code.locator(name.locator)}).toHaveValue(new RegExp(${code.text(tag)}, 'i'));`];
  }

  private pressing(part: SentPart | undefined, call: 'submit' | 'trySubmit'): string[] {
    return part?.sender ? [`await ${this.code.runtime(call, this.code.locator(part.sender))};`] : [];
  }

  /** For the value of `--cases`, which `fill` would cut to the field's length or refuse for its type. */
  private oddEntering(input: Input): string[] | undefined {
    if (input.control !== 'text' || input.label !== caseOf(this.step)?.field) return undefined;
    const field = this.code.locator(input.locator);
    const entry = `await ${this.code.runtime('enter', field, this.valueOf(input))};`;
    return caseOf(this.step)?.why.startsWith('is no ')
      ? [`await ${field}.evaluate(${MAKE_TEXT_BOX});`, entry]
      : [entry];
  }

  private passwordVariable(like: string): string {
    const place = this.passwords.indexOf(like);
    return place === 0 ? 'password' : `password${place + 1}`;
  }

  private entering(input: Input): string {
    const { code } = this;
    const { control, value, needsRuntime } = input;
    const field = code.locator(input.locator);
    if (control === 'tab') return `${field}.click()`;
    // The runtime makes a value of its own for one that looked like a secret.
    if (String(value).includes(MASK)) return code.runtime(control === 'choice' ? 'choose' : 'enter', field);
    if (control === 'toggle')
      return needsRuntime
        ? code.runtime('enter', field, String(value))
        : `${field}.${value ? 'check' : 'uncheck'}()`;
    const text = this.valueOf(input);
    // Cases come late in a crawl, when a list may have options that a fresh app lacks.
    const mayBeMissing = control === 'choice' && caseOf(this.step) !== undefined;
    if (needsRuntime || mayBeMissing)
      return code.runtime(control === 'choice' ? 'choose' : 'enter', field, text);
    return control === 'choice' ? `${field}.selectOption({ label: ${text} })` : `${field}.fill(${text})`;
  }

  /** An expression for what goes into a field. */
  valueOf({ control, value, secret, daysAhead, dateLayout = ISO_LAYOUT }: Input): string {
    const { code, step } = this;
    if (secret) return this.secretOf(secret);
    if (daysAhead !== undefined)
      return code.runtime(
        'dateInDays',
        String(daysAhead),
        dateLayout === ISO_LAYOUT ? undefined : jsString(dateLayout),
      );
    const text = String(value);
    if (!this.retagged.has(value)) return code.text(text, { keepsEdits: control === 'text' });
    const { tag } = step.sent;
    const isLong = text.includes(' ') && text.length + TAG_ROOM > MAX_NAME_LENGTH;
    const tagged = isLong ? `${tag} ${text}` : withTag(text, tag);
    // A barcode or an IP address is varied by the tag, and does not hold it.
    return tagged.toLowerCase().includes(tag)
      ? code.text(tagged)
      : code.runtime('withTag', jsString(text), code.text(tag));
  }

  private secretOf(secret: Secret): string {
    const { code, access } = this;
    if (secret.kind === 'password') return this.passwordVariable(secret.like);
    if (secret.kind === 'code')
      return `await ${code.runtime('oneTimeCode', code.runtime('variable', jsString(TOTP_VARIABLE)), 'isRetry')}`;
    const given =
      secret.variable === USERNAME
        ? access?.username
        : secret.variable === PASSWORD
          ? access?.password
          : undefined;
    return code.runtime('variable', jsString(given ?? secret.variable));
  }
}

function textsOf(step: FormStep): Input[] {
  return inputsOf(step).filter(({ control, value }) => control === 'text' && value);
}

/** The field whose text the next page showed. */
export function inputWith(shown: ShownValue | undefined, step: FormStep): Input | undefined {
  const texts = shown ? textsOf(step).filter(({ value }) => String(value).includes(shown.value)) : [];
  return texts.find(({ value }) => value === shown?.value) ?? texts[0];
}

function hasOwnTag(step: FormStep): boolean {
  return textsOf(step).some(({ value }) => String(value).toLowerCase().includes(step.sent.tag));
}

/** The texts that the crawl sent without its tag, and that have to differ from run to run. */
function toRetag(step: FormStep): Input[] {
  if (!ADDING.includes(step.action.permit)) return [];
  const { tag } = step.sent;
  const crawlTag = tag.slice(0, -FORM_LETTERS);
  const texts = textsOf(step).filter(
    ({ label, value }) =>
      label !== caseOf(step)?.field &&
      !String(value).includes(MASK) &&
      !String(value).toLowerCase().includes(crawlTag),
  );
  const hasRoom = ({ value, maxLength = Infinity }: Input): boolean =>
    withTag(String(value), tag).length <= maxLength;
  // The text that the test looks for, or else the first, stands for the record.
  const name = inputWith(step.sent.shown, step) ?? (hasOwnTag(step) ? undefined : texts[0]);
  const onPage = (step.sent.alsoShown ?? []).filter((each) => each.in === 'text').map(({ value }) => value);
  return texts.filter((input) => {
    const { topic = '', value } = input;
    const wasVaried = withTag(String(value), tag) === value;
    const mustDiffer =
      KEY_TOPICS.includes(topic) ||
      (input === name && TEXT_TOPIC.test(topic)) ||
      (PROSE_TOPICS.includes(topic) && onPage.includes(String(value)));
    return wasVaried || (mustDiffer && hasRoom(input));
  });
}
