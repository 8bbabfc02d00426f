// What a page shows that a test can assert: a sign of the screen, and the names of the crawl's records.
import { attribute } from '../../analysis/clickables/survey.js';
import { roleOf } from '../../page/role.js';
import type { CopiedElement } from '../../read/live/copy-tree.js';
import { collapseSpaces } from '../../text/words.js';
import { shownFields } from '../policy/form-policy.js';
import type { Screen } from '../screen.js';
import type { Effects } from '../tab.js';
import {
  type Input,
  inputsOf,
  type Sent,
  type ShownValue,
  type Sign,
  type Step,
  type Task,
  type Trace,
} from '../trace.js';
import type { Visit } from '../visitor.js';
import { tagPattern, tagsIn } from './tags.js';

/** The roles that tell a screen, best first. */
const SIGN_ROLES = ['heading', 'columnheader', 'button', 'tab', 'menuitem', 'link'];
/** What adds to a role's place in that list. A heading of the frame still beats a link, which is often data. */
const COSTS = { inOtherStates: [0, 0.5], inFrame: 4.5, hasNumber: 0.25 };
/** Playwright's locators by text find nothing in these. */
const UNREAD_TAGS = new Set('head title script style select textarea iframe frame svg'.split(' '));
const MAX_SIGNS = 5;
const MAX_SIGN_LENGTH = 80;
/** Six characters or more, with a letter. Any other value may stand in a page by chance. */
const TELLING_VALUE = /^(?=.*\p{L}).{6}/su;

interface ShownText {
  text: string;
  /** The role that it gives a name to. */
  role?: string;
  /** The table row that holds it. */
  row?: CopiedElement;
}

const textsOfScreens = new WeakMap<Screen, ShownText[]>();

export class Sights {
  /** What several states have is the app's frame, and no sign of any. */
  private readonly pagesWith = new Map<string, number>();

  /** What a step has to store for its test. */
  after(
    { sent, before }: Visit,
    screen: Screen | undefined,
    { refusals }: Effects,
    { isNew, task, trace }: { isNew: boolean; task: Task; trace: Trace },
  ): Pick<Step, 'sent' | 'signs' | 'shows' | 'wasHeldBack'> {
    const shows = screen ? tagsShown(screen, trace.tag) : [];
    return {
      sent: sent && {
        ...sent,
        ...(screen && valuesShown(screen, sent, trace.tag)),
        kept: task.action.permit === 'edit' && before ? keptLabels(before, sent, trace) : undefined,
        isOneTime: (screen && hasLostLink(screen, task, trace)) || undefined,
      },
      signs: screen && (isNew || sent) ? this.signsOf(screen, before, isNew) : undefined,
      shows: shows.length > 0 ? shows : undefined,
      wasHeldBack: (before && !sent && refusals.some(({ kind }) => kind !== 'part')) || undefined,
    };
  }

  /** The plainest things on a screen that the one before it lacked, and that few other states have. */
  private signsOf(screen: Screen, before: Screen | undefined, isNew: boolean): Sign[] {
    const keyOf = ({ role, text }: ShownText): string => `${role} ${text}`;
    const earlier = before && before !== screen ? textsOf(before) : [];
    // A test looks for a part of a name, in any case. The caption of a tab would thus pass for its panel's text.
    const wasThere = ({ role, text }: ShownText): boolean =>
      earlier.some(
        (other) => (!role || other.role === role) && other.text.toLowerCase().includes(text.toLowerCase()),
      );
    const texts = new Map(textsOf(screen).map((each) => [keyOf(each), each]));
    const cost = (each: ShownText): number =>
      (each.role ? SIGN_ROLES.indexOf(each.role) : SIGN_ROLES.length) +
      (COSTS.inOtherStates[this.pagesWith.get(keyOf(each)) ?? 0] ?? COSTS.inFrame) +
      (/\d/.test(each.text) ? COSTS.hasNumber : 0);
    const best: ShownText[] = [];
    for (const each of [...texts.values()].sort((a, b) => cost(a) - cost(b))) {
      const isFit = /\p{L}{2}/u.test(each.text) && each.text.length <= MAX_SIGN_LENGTH;
      if (best.length < MAX_SIGNS && isFit && !wasThere(each)) best.push(each);
    }
    for (const key of isNew ? texts.keys() : []) this.pagesWith.set(key, (this.pagesWith.get(key) ?? 0) + 1);
    return best.map(({ role, text }) => ({ role, name: text }));
  }
}

/** The fields that an edit has left alone, and that held what their namesakes got when the record was made. */
function keptLabels(editor: Screen, edit: Sent, { steps, tag }: Trace): string[] {
  const edited = inputsOf({ sent: edit });
  const [recordTag] = tagsIn(edited.map(({ value }) => value).join(' '), tag);
  const maker = steps.find(({ sent }) => sent?.tag === recordTag);
  return (maker ? inputsOf(maker) : [])
    .filter((input) => isHeldIn(editor, input) && !edited.some(({ label }) => label === input.label))
    .map(({ label }) => label);
}

/** Whether a screen has the input's field with its text, where the input's own locator will find it. */
function isHeldIn({ forms }: Screen, { label, value, locator, needsRuntime }: Input): boolean {
  if (locator.finder?.by !== 'label' || locator.scope?.selector || needsRuntime || !value) return false;
  const fields = forms.flatMap(({ read }) => shownFields(read));
  return fields.some(({ field, text }) => field.label === label && text === value);
}

/** Whether the screen that followed a form is the one that had linked to it, and no longer does. */
function hasLostLink({ url, controls }: Screen, form: Task, { steps }: Trace): boolean {
  const { action, from } = steps[form.from ?? 0];
  const isBack = action.kind === 'link' && from !== undefined && steps[from].url === url;
  return isBack && !controls.some((control) => control.url === action.url);
}

/** The tags of the crawl's records that a screen shows, outside of fields. */
function tagsShown(screen: Screen, crawlTag: string): string[] {
  if (!screen.html.toLowerCase().includes(crawlTag)) return [];
  return tagsIn(
    textsOf(screen)
      .map(({ text }) => text)
      .join(' '),
    crawlTag,
  );
}

/** Which entered texts the page that followed a form shows, apart from its confirmations. */
function valuesShown(screen: Screen, sent: Sent, crawlTag: string): Pick<Sent, 'shown' | 'alsoShown'> {
  const isUnique = (value: string): boolean => value.toLowerCase().includes(crawlTag);
  const found = inputsOf({ sent })
    .filter(({ control, value }) => control === 'text' && TELLING_VALUE.test(String(value ?? '')))
    .flatMap((input) => placeOf(input, screen, sent, crawlTag) ?? []);
  const shown = found.find(({ value }) => isUnique(value)) ?? found[0];
  if (!shown) return {};

  // In a list, other records may hold the same texts.
  const texts = textsOf(screen);
  const { row } =
    texts.find((each) => each.row && shown.in === 'text' && each.text.includes(shown.value)) ?? {};
  const isInRow = ({ value }: ShownValue): boolean =>
    texts.some((each) => each.row === row && each.text.includes(value));
  const others = found.filter(
    ({ value }, place) => value !== shown.value && place === found.findIndex((each) => each.value === value),
  );
  // Outside a table, a text belongs to the record that was last named before it.
  const isOwn = ({ value, in: place }: ShownValue): boolean =>
    place === 'field' ||
    texts.some(({ text }, at) => {
      if (!text.includes(value)) return false;
      const name = texts.slice(0, at + 1).findLast((each) => isUnique(each.text));
      return !name || name.text.toLowerCase().includes(sent.tag);
    });
  const alsoShown = row
    ? others.filter(isInRow).map(({ value }) => ({ value, in: 'row' as const }))
    : others.filter(isOwn);
  return { shown, alsoShown };
}

function placeOf(
  input: Input,
  screen: Screen,
  { confirmations }: Sent,
  crawlTag: string,
): ShownValue | undefined {
  const wanted = String(input.value);
  const isInText = (part: string): boolean =>
    textsOf(screen).filter(({ text }) => text.includes(part)).length >
    confirmations.filter((said) => said.includes(part)).length;
  if (isInText(wanted)) return { value: wanted, in: 'text' };
  if (isHeldIn(screen, input)) return { value: wanted, in: 'field' };
  // An app may render markup, or put spaces for underscores.
  const [tag] = wanted.match(tagPattern(crawlTag)) ?? [];
  return tag && isInText(tag) ? { value: tag, in: 'text' } : undefined;
}

/** Each run of text in sight. A dialog hides the page behind it. */
function textsOf(screen: Screen): ShownText[] {
  const known = textsOfScreens.get(screen);
  if (known) return known;
  const texts: ShownText[] = [];
  const visit = (
    element: CopiedElement,
    outerRole: string | undefined,
    isMute: boolean,
    row?: CopiedElement,
  ): void => {
    if (element.rendering?.concealed || UNREAD_TAGS.has(element.tag)) return;
    // `getByRole` does not find by its text what is hidden from screen readers, or has a name of its own.
    isMute ||= attribute(element, 'aria-hidden') === 'true';
    const own = roleOf(element) ?? '';
    if (own === 'row') row = element;
    const isRenamed = ['aria-label', 'aria-labelledby'].some((name) => attribute(element, name));
    const role =
      isRenamed || isMute ? undefined : (outerRole ?? (SIGN_ROLES.includes(own) ? own : undefined));
    for (const child of element.children) {
      if (typeof child !== 'string') visit(child, role, isMute, row);
      else if (child.trim()) texts.push({ text: collapseSpaces(child).trim(), role, row });
    }
  };
  visit(screen.dialog ?? screen.tree, undefined, false);
  textsOfScreens.set(screen, texts);
  return texts;
}
