// The names of the forms' functions. A test that calls one must never come to work on another form.
//
// Each form claims a list of names that follows from itself and its path alone, and gets the first that no other
// form claims. So a new form can take a name out of use, which the compiler reports, but cannot take it over.
// With the earlier output at hand, the form that had a name keeps it.
import { FORM_KINDS, isTaskKind } from '../../analysis/topics/catalog.js';
import { looksGenerated } from '../../page/selectors.js';
import type { FormPlan } from '../../runtime/plan.js';
import { addToGroup } from '../../text/group-by.js';
import { hashText } from '../../text/hash.js';
import { capitalised, words } from '../../text/words.js';
import { formPlan } from './form-plan.js';
import { commentText } from './literals.js';
import type { PlannedForm } from './plan.js';

/** Forms that are alike, and so share their functions. */
interface Namesakes {
  forms: PlannedForm[];
  plan: FormPlan;
  /** Best first. */
  claims: string[];
  name?: string;
}

/** File names that say less than their folder's does. */
const BLAND_NAMES = new Set(['index', 'page', 'form', 'new', 'edit', 'show', 'default']);
/** A route's parameter or group, a step up, or a folder that says what kind of file it holds. */
const BLAND_FOLDER = /^([[($.].*|_*(components|partials|includes|snippets|forms))$/i;
const VIEWS_ROOT = /^(src|app|views?|templates?|pages|routes|resources)$/i;
const FILLER_WORD = /^(form|frm|aspnet|\d+)$/;
/** Translation keys start with these. */
const KEY_WORD = /^(button|btn|label|field|text)$/;
/** Ends the name of a form that nothing else tells from another. */
const MARK = /_[\da-f]{8}$/;
const KIND_ENDING = new RegExp(
  `(?:${FORM_KINDS.map((kind) => identifier(words(kind), Infinity)).join('|')})$`,
);
const MAX_FOLDERS = 6;
const SHORT_NAME_WORDS = 5;
const LONG_NAME_WORDS = 9;
const DETAIL_WORDS = 3;
const FIELDS_TO_NAME_BY = 4;

interface EarlierFunction {
  /** What follows `fill` and `submit`. */
  name: string;
  /** The form's file, as its comment gives it. */
  file: string;
  /** Its kind and the strings in its code, as they are written. */
  texts: string[];
}

/** The comment above a form's first export, with the form's kind and file, and then that export's name. */
const FORM_START =
  /^\/\*\* The ([\w-]+ )?form in (.+)\. \*\/\r?\nexport (?:const plan|(?:async )?function fill)(\w+)/gm;
const STRING = /(['"])(?:\\.|(?!\1)[^\\\n])*\1/g;
/** Release 0.1.0 numbered the forms that shared a name: `Create`, `Create_2`. None of them has a right to it. */
const NUMBERED = /_\d{1,4}$/;

/** Gives each form that is not omitted its `function`. `earlierCode` is the file of functions that is being replaced. */
export function nameForms(forms: PlannedForm[], earlierCode = ''): PlannedForm[] {
  const groups = groupAlike(forms.filter(({ omitted }) => !omitted));
  const claimants = new Map<string, Namesakes[]>();
  for (const group of groups) for (const name of group.claims) addToGroup(claimants, name, group);
  const earlier = earlierFunctions(earlierCode);
  keepNames(earlier, claimants);
  keepNamesOfOtherKinds(earlier, claimants);
  const names = new Map<PlannedForm, string | undefined>();
  for (const { forms: alike, claims, name } of groups) {
    const own = name ?? claims.find((claim) => claimants.get(claim)?.length === 1);
    for (const form of alike) names.set(form, own);
  }
  return forms.map((form) => (form.omitted ? form : { ...form, function: names.get(form) }));
}

function groupAlike(forms: PlannedForm[]): Namesakes[] {
  const groups = new Map<string, Namesakes>();
  for (const form of forms) {
    const plan = formPlan(form);
    // Without fields, equal plans do not show that two files hold one form.
    const likeness = JSON.stringify([
      plan,
      form.selector,
      form.values,
      plan.fields.length > 0 || form.projectFile,
    ]);
    const group = groups.get(likeness) ?? { forms: [], plan, claims: [] };
    groups.set(likeness, group);
    group.forms.push(form);
    group.claims.push(...claimsOf(form, plan, likeness));
  }
  return [...groups.values()].map((group) => ({ ...group, claims: [...new Set(group.claims)] }));
}

/**
 * For `app/views/admin/users/new.html.erb`: `UsersNew`, `AdminUsersNew`, then those with its button or a
 * field's name, and last one with a hash. Only their order may depend on the other forms of the file.
 */
function claimsOf(form: PlannedForm, plan: FormPlan, likeness: string): string[] {
  const [file, ...folders] = form.projectFile.split(/[\\/]/).reverse();
  const own = ownWords(form);
  const inFile = words(file.split('.')[0]);
  // A file's name mostly says what its form does, so a task only tells namesakes apart.
  const task = isTaskKind(form.kind) ? [words(form.kind)] : [];
  const kind = form.kind === 'other' || task.length > 0 ? [] : [form.kind];
  const byFile = BLAND_NAMES.has(inFile.join(''))
    ? [...words(folders[0] ?? ''), ...inFile.filter((word) => word !== 'index')]
    : inFile;
  const short = (parts: string[]): string =>
    identifier(parts, SHORT_NAME_WORDS) || identifier(kind, SHORT_NAME_WORDS) || 'Form';
  const [plain, withKind] = own ? [short(own), short(own)] : [short(byFile), short([...byFile, ...kind])];

  const stem = [...inFile.filter((word) => word !== 'page'), ...(own ?? [])];
  const { near, far } = placesOf(folders, stem);
  const details = [kind, ...task, ...detailsOf(plan, form.traits)];
  const detailed = (homes: string[][]): string[][] =>
    homes.flatMap((home) => details.map((detail) => [...home, ...detail]));
  // A form's id says more after its file's name, but a file's name says little before its folder's.
  const homes = own ? [stem, ...near] : near;
  const isTelling = !own && byFile.length > 1;
  const longer = [
    ...homes,
    ...detailed(isTelling ? [own ?? byFile] : [...homes.slice(0, 1), own ?? byFile]),
    ...far,
    ...detailed([...homes, ...far]),
  ];
  const mark = (hashText(likeness) >>> 0).toString(16).padStart(8, '0');
  return [
    form.hasNeighbours ? withKind : plain,
    ...longer.map((parts) => identifier(parts, LONG_NAME_WORDS)).filter(Boolean),
    plain,
    withKind,
    `${plain}_${mark}`,
  ];
}

/** A file's words after ever more of its folders: `near` within the folder of views, and `far` beyond it. */
function placesOf(folders: string[], stem: string[]): { near: string[][]; far: string[][] } {
  const places: ReturnType<typeof placesOf> = { near: [], far: [] };
  let [list, place] = [places.near, stem];
  for (const folder of folders.slice(0, MAX_FOLDERS)) {
    if (VIEWS_ROOT.test(folder)) list = places.far;
    else if (!BLAND_FOLDER.test(folder)) list.push((place = [...words(folder), ...place]));
  }
  return places;
}

function ownWords({ attributes }: PlannedForm): string[] | undefined {
  return [attributes['data-testid'], attributes.id, attributes.name]
    .map((name) =>
      name && !looksGenerated(name) ? words(name).filter((word) => !FILLER_WORD.test(word)) : [],
    )
    .find(({ length }) => length > 0);
}

/** What tells a form from the others of its file. */
function detailsOf({ action = '', button = '', fields }: FormPlan, traits: string[]): string[][] {
  const telling = (text = ''): string[] =>
    words(text).filter((word) => !FILLER_WORD.test(word) && !KEY_WORD.test(word));
  // A caption starts with what matters, and a path ends with it.
  const ofCaption = (text?: string): string[] => telling(text).slice(0, DETAIL_WORDS);
  const ofPath = (text?: string): string[] => telling(text).slice(-DETAIL_WORDS);
  const first = fields.slice(0, FIELDS_TO_NAME_BY);
  return [
    ofCaption(button),
    ofPath(action.replace(/[?#].*/, '').replace(/\.\w+$/, '')),
    ...first.map(({ name, id }) => ofPath(name ?? id)),
    ...first.map(({ label }) => ofCaption(label)),
    ...traits.map(ofPath),
  ];
}

function identifier(parts: string[], maxWords: number): string {
  const usable = [...new Set(parts)].filter((word) => /^[a-z\d]+$/.test(word)).slice(0, maxWords);
  return usable.map(capitalised).join('');
}

/** Gives each earlier name to the form that its function was written for. The surest pairs are settled first. */
function keepNames(earlier: EarlierFunction[], claimants: Map<string, Namesakes[]>): void {
  const pairs = earlier.flatMap(({ name, file, texts }) => {
    const known = new Set(texts.flatMap(words));
    // A mark changes with any edit of its form.
    const [best, next] = (claimants.get(name) ?? claimants.get(name.replace(MARK, '')) ?? [])
      .filter((group) => isInFile(group, file))
      .map((group) => ({ group, name, share: sharedWords(known, group.plan) }))
      .sort((a, b) => b.share - a.share);
    return best && best.share !== next?.share ? best : [];
  });
  for (const { group, name } of pairs.sort((a, b) => b.share - a.share)) group.name ??= name;
}

/**
 * A name may end in a kind that its form is no longer taken for, as `ProfileRegistration` does for a change of password.
 * The form keeps it if its fields and its button are those that the function was written for.
 */
function keepNamesOfOtherKinds(earlier: EarlierFunction[], claimants: Map<string, Namesakes[]>): void {
  const kept = new Set([...claimants.values()].flat().map(({ name }) => name));
  for (const { name, file, texts } of earlier) {
    if (kept.has(name) || !KIND_ENDING.test(name)) continue;
    const known = new Set(texts.flatMap(words));
    const isKnown = (text = ''): boolean => words(text).every((word) => known.has(word));
    const isSame = ({ button, fields }: FormPlan): boolean =>
      fields.length > 0 &&
      isKnown(button) &&
      fields.every((field) => isKnown(field.name ?? field.id ?? field.label));
    const heirs = (claimants.get(name.replace(KIND_ENDING, '')) ?? []).filter(
      (group) => !group.name && isInFile(group, file) && isSame(group.plan),
    );
    if (heirs.length !== 1) continue;
    heirs[0].name = name;
    // No other form may take it now.
    claimants.delete(name);
  }
}

function isInFile({ forms }: Namesakes, file: string): boolean {
  return forms.some(({ projectFile }) => commentText(projectFile) === file);
}

function sharedWords(known: Set<string>, { fields, ...finders }: FormPlan): number {
  const texts = [finders, ...fields].flatMap(Object.values).filter((value) => typeof value === 'string');
  const own = new Set(texts.flatMap(words));
  const shared = [...own].filter((word) => known.has(word)).length;
  return shared / (own.size + known.size - shared || 1);
}

/**
 * Reads back which form each function of a generated file was written for. It knows the Playwright and Cypress
 * files of every release, since each has the comment of `sourceComment` above a form's first export.
 */
function earlierFunctions(code: string): EarlierFunction[] {
  const starts = [...code.matchAll(FORM_START)];
  const found = starts.map(({ 0: start, 1: kind = '', 2: file, 3: name, index }, place) => {
    const rest = code.slice(index + start.length, starts[place + 1]?.index);
    // Helpers may follow the last form's `submit` function.
    const end = rest.indexOf('\n}', Math.max(0, rest.indexOf(`function submit${name}(`)));
    return { name, file, texts: [kind, ...(rest.slice(0, end).match(STRING) ?? [])] };
  });
  const shared = new Set(
    found.flatMap(({ name }) => (NUMBERED.test(name) ? name.replace(NUMBERED, '') : [])),
  );
  return found.filter(({ name }) => !shared.has(name));
}
