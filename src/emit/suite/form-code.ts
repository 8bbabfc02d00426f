// The statements that fill a form, send it, and assert what the app showed when it took it.
import { withTag } from '../../analysis/values/obey-rules.js';
import type { CrawledForm } from '../../crawl/crawl-result.js';
import { MASK } from '../../crawl/redactor.js';
import { FORM_TAG_LENGTH } from '../../crawl/replay/tags.js';
import {
  type Access,
  caseOf,
  type Input,
  type Secret,
  type Sent,
  type SentPart,
  type Sign,
  type Step,
} from '../../crawl/trace.js';
import { PASSWORD, USERNAME } from '../../runtime/playwright/secrets.js';
import { jsString } from '../targets/literals.js';
import type { Code } from './code.js';
import { ADDING } from './origins.js';

/** An app may hold a name only once, though the field's topic does not say so. */
const NAME_TOPIC = /name$|^(?:description|message|about|job-title|department|tags?)$/;
/** A list may cut a longer text short, and with it the tag. */
const MAX_TAGGED_LENGTH = 40;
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
    this.inputs = step.sent.parts.flatMap(({ inputs }) => inputs);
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

  /** The last press, and the assertions. `from` is the step whose page had the form. */
  accepting(outcome: CrawledForm['outcome'], from: Step, sign: Sign | undefined): string[] {
    const { code, step } = this;
    const { parts, confirmations } = step.sent;
    if (outcome !== 'passed') return this.sending();
    const sender = parts.at(-1)?.sender;
    const said = confirmations
      .flatMap((text) => (TELLS_TIME.test(text) ? [] : (code.lastingPart(text) ?? [])))
      .at(0);
    const shown = this.shown(from);
    const change = shown.length === 0 && !said && step.state !== from.state && code.expectSign(sign);
    // A toast may be gone before an assertion looks for it, so the runtime notes what is said.
    const press =
      said && sender
        ? [`expect(await ${code.runtime('submit', code.locator(sender))}).toContain(${this.quoting(said)});`]
        : [...this.pressing(parts.at(-1), 'submit'), ...(said ? [code.expectText(this.quoting(said))] : [])];
    return [...press, ...shown, ...(change ? [change] : [])];
  }

  private shown(from: Step): string[] {
    const { code, step } = this;
    const { shown, confirmations, tag } = step.sent;
    const input = this.inputs.find(({ value }) => value === shown?.value);
    if (!shown || !input || shown.value.includes(MASK) || step.action.permit === 'search')
      return step.shows?.includes(tag) && code.variables.has(tag) ? [code.expectText(code.text(tag))] : [];
    const value = this.valueOf(input);
    // A script, or a confirmation, may show a name that was never stored.
    const mayBeEcho = step.status === undefined || confirmations.some((said) => said.includes(shown.value));
    const canReload =
      (step.isAddressable ||
        (from.isAddressable &&
          step.url === from.url &&
          step.status === undefined &&
          step.action.permit === 'edit')) &&
      this.access?.keptIn !== 'page';
    const reload = mayBeEcho && canReload ? ['await page.reload();'] : [];
    return shown.in === 'text'
      ? [...reload, code.expectText(value)]
      : [...reload, `await expect(${code.locator(input.locator)}).toHaveValue(${value});`];
  }

  /** A text of the app's that may quote an entered value, up to where the test's value differs. */
  private quoting(text: string): string {
    const quoted = [...this.retagged].map(String).find((value) => text.includes(value));
    const [longest] = quoted ? text.split(quoted).sort((a, b) => b.length - a.length) : [text];
    return this.code.text(longest.trim(), { keepsEdits: this.step.action.permit === 'edit' });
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
    if (needsRuntime) return code.runtime(control === 'choice' ? 'choose' : 'enter', field, text);
    return control === 'choice' ? `${field}.selectOption({ label: ${text} })` : `${field}.fill(${text})`;
  }

  private valueOf({ control, value, secret, daysAhead }: Input): string {
    const { code, step } = this;
    if (secret) return this.secretOf(secret);
    if (daysAhead !== undefined) return code.runtime('dateInDays', String(daysAhead));
    const text = String(value);
    if (!this.retagged.has(value)) return code.text(text, { keepsEdits: control === 'text' });
    const tagged = withTag(text, step.sent.tag);
    return tagged === text
      ? code.runtime('withTag', jsString(text), code.text(step.sent.tag))
      : code.text(tagged);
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

function textsOf({ sent }: FormStep): Input[] {
  return sent.parts
    .flatMap(({ inputs }) => inputs)
    .filter(({ control, value }) => control === 'text' && value);
}

function hasOwnTag(step: FormStep): boolean {
  return textsOf(step).some(({ value }) => String(value).toLowerCase().includes(step.sent.tag));
}

function toRetag(step: FormStep): Input[] {
  if (!ADDING.includes(step.action.permit)) return [];
  const texts = textsOf(step).filter(({ label }) => label !== caseOf(step)?.field);
  // An IP address or a version has been varied by the tag, and does not hold it.
  const varied = texts.filter(({ value }) => withTag(String(value), step.sent.tag) === value);
  const name = texts.slice(0, 1).filter(({ topic = '', value, maxLength = Infinity }) => {
    const length = String(value).length + 1 + FORM_TAG_LENGTH;
    return (
      NAME_TOPIC.test(topic) &&
      length <= Math.min(maxLength, MAX_TAGGED_LENGTH) &&
      !String(value).includes(MASK)
    );
  });
  return [...varied, ...(hasOwnTag(step) ? [] : name)];
}
