// The neutral plan: what to enter where, and what to click. Every target is a writer over it.
import type { Field } from '../../page/form.js';
import { looksGenerated } from '../../page/selectors.js';
import type { Position } from '../../text/lines.js';
import type { Place } from '../../analysis/scan/surroundings.js';
import type { View } from '../../frameworks/codebase.js';
import type { FormKind } from '../../analysis/topics/catalog.js';
import type { Case } from '../../analysis/values/cases.js';
import type { FieldValue } from '../../analysis/values/field-value.js';
import type { CoverageStatus } from '../../crawl/crawl-result.js';
import type { FieldPlan, Opening } from '../../runtime/plan.js';
import type { ValueSettings } from '../../workspace/settings/values.js';

export type { Place };

/** A route with no parameter, and nothing that a crawler's settings would read as syntax. */
const PLAIN_PATH = /^\/[\p{L}\p{N}/#._~@-]*$/u;
const MAX_NAME_LENGTH = 60;

export interface ProjectPlace extends Place {
  /** The file relative to the project, which is the same on every machine. */
  projectFile: string;
}

/** Something that the user should know about the plan, or about what a target made of it. */
export interface Notice extends Place {
  kind:
    | 'unsolved'
    | 'no-options'
    | 'unread'
    | 'needs-person'
    | 'doubtful'
    | 'no-selector'
    | 'conflict'
    | 'unsupported';
  message: string;
}

export interface PlannedField extends Place, FieldValue {
  /** Plain CSS that matches this element alone, or null where there is none. */
  selector: string | null;
  topic: string;
  field: Field;
  /** The partials, wrappers and code that make it, outermost first. */
  sources: ProjectPlace[];
  /** Nothing but their words ties that code to it. */
  isGuess?: boolean;
  /** A crawl got its value accepted without a tag. */
  exact?: boolean;
  /** Only some data, rights or answers bring it. */
  isConditional?: boolean;
  cases?: Case[];
}

/** Why a form has no function. */
export type Omission = 'test' | 'primitive' | 'dangerous';

/** What a crawl of the running app has found of a form. */
export interface CrawledWay {
  status: CoverageStatus;
  /** Where it was shown, from the origin on. Absent where that was a record of the crawl's own. */
  address?: string;
  opening?: Opening[];
  /** The crawl was logged in there. */
  needsLogin?: boolean;
}

export interface PlannedForm extends ProjectPlace {
  kind: FormKind;
  /** Whether it has a `form` element. */
  hasElement: boolean;
  /** Where that element is written, if in another file. */
  sources: ProjectPlace[];
  /** It was read through a caller, whose arguments change it. */
  isCalled: boolean;
  /** It gets fields from code that could not be read. */
  hasUnreadObject: boolean;
  /** The handlers and client routes that show it. */
  views: View[];
  /** Its own file shows it in a dialog. */
  isInDialog: boolean;
  /** The `form` element's attributes that tell it from others, where source gives them as plain text. */
  attributes: Partial<Record<'data-testid' | 'id' | 'name' | 'action', string>>;
  /** Other words that may name it: its action, computed or not, its class and its method. */
  traits: string[];
  /** Whether its file has another form with fields. */
  hasNeighbours: boolean;
  /** What follows `fill` and `submit` in the names of its functions. `nameForms` gives it. */
  function?: string;
  omitted?: Omission;
  /** Its project's settings, for fields that only the running page has. */
  values: ValueSettings;
  /** The `form` element's selector, where it rests on a name. */
  selector?: string;
  fields: PlannedField[];
  /** For crawlers: sending it would destroy data, log out or change an account's access. */
  isDangerous?: boolean;
  submit?: { selector: string | null; caption: string };
  crawled?: CrawledWay;
  /** The fields that only the running page had, with the values that a crawl got accepted. */
  liveFields?: FieldPlan[];
}

/** A rule that finds a control, and those like it, on any page of the site. */
export interface ControlRule extends Place {
  /** `*` for a component, whose rendered tag is not known. */
  tag: string;
  /** With upper-case names, which ZAP's Crawljax needs and browsers accept. */
  xpath: string;
  reason: string;
}

export interface UnexcludedControl extends Place {
  /** A link's or a form's address is computed, or harmless pages share it. A script's is not known. */
  sentBy: 'link' | 'form' | 'script';
  /** One of the `exclusions` finds it. */
  hasRule: boolean;
}

export interface Plan {
  forms: PlannedForm[];
  /** The routes of the app's pages, where they were asked for. */
  routes: string[];
  /** For crawlers: the app's paths that have no parameter, less those that are excluded. */
  seeds: string[];
  /** The controls that log out, destroy data, change an account's access or leave the app. */
  exclusions: ControlRule[];
  /** Regular expressions, to be found anywhere in a URL and in any letter case, for the addresses of those controls. */
  excludedUrls: string[];
  /** The same, for the pages whose dangerous forms have no such address. A crawler that posts all that it sees must not see them. */
  excludedPages: string[];
  /** The dangerous controls that neither list covers. */
  unexcluded: UnexcludedControl[];
  allowDangerous: boolean;
  notices: Notice[];
}

export interface NeutralField extends Position, Pick<FieldValue, 'value' | 'status' | 'env' | 'reason'> {
  selector: string | null;
  topic: string;
  type: string;
  name: string;
  /** The model path, for a field that is rendered without a name. */
  binding?: string;
  label: string;
  sources?: Place[];
  guessedRules?: boolean;
  /** Only some data, rights or answers bring it. */
  conditional?: boolean;
  cases?: Case[];
}

export interface NeutralForm extends Place {
  kind: FormKind;
  /** What follows `fill` and `submit` in generated code. Forms that are alike share it. */
  function?: string;
  /** Why it has no function. */
  omitted?: Omission;
  /** Where its `form` element is written, if in other files: each further call, and last the element. */
  sources?: Place[];
  /** The paths at which it appears, such as `/projects/:id/edit`. Empty where they are not known. */
  routes: string[];
  /** Absent where the source does not tell. */
  needsLogin?: boolean;
  /** A dialog must be opened first. */
  inDialog?: boolean;
  /** With a crawl's folder among the paths, where that crawl has met it. */
  crawled?: CrawledWay;
  /** The selector of the button that submits it. */
  submit: string | null;
  fields: NeutralField[];
}

/** The forms as `generate --json` prints them. */
export function neutralForms(forms: PlannedForm[]): NeutralForm[] {
  return forms.map((form) => ({
    ...placeOf(form),
    kind: form.kind,
    ...(form.function && { function: form.function }),
    ...(form.omitted && { omitted: form.omitted }),
    ...(form.sources.length > 0 && { sources: form.sources.map(placeOf) }),
    ...wayTo(form),
    ...(form.crawled && { crawled: form.crawled }),
    submit: form.submit?.selector ?? null,
    fields: form.fields.map(neutralField),
  }));
}

function neutralField(planned: PlannedField): NeutralField {
  const { offset, line, column, selector, topic, value, status, env, reason, field, sources, cases } =
    planned;
  return {
    offset,
    line,
    column,
    selector,
    type: field.type,
    name: field.attributes.name ?? '',
    ...(!field.attributes.name && fieldPath(field) && { binding: fieldPath(field) }),
    label: field.label,
    topic,
    value,
    status,
    ...(env && { env }),
    ...(reason && { reason }),
    ...(sources.length > 0 && { sources: sources.map(placeOf) }),
    ...(planned.isGuess && { guessedRules: true }),
    ...(planned.isConditional && { conditional: true }),
    ...(cases && { cases }),
  };
}

/** Where a form appears, and what it takes to get there. */
export function wayTo({
  views,
  isInDialog,
}: Pick<PlannedForm, 'views' | 'isInDialog'>): Pick<NeutralForm, 'routes' | 'needsLogin' | 'inDialog'> {
  const routed = views.filter(({ routes }) => routes.length > 0);
  const logins = routed.flatMap(({ needsLogin }) => needsLogin ?? []);
  const isBehindDialogs = routed.length > 0 && routed.every((view) => view.isInDialog);
  return {
    routes: [...new Set(routed.flatMap(({ routes }) => routes))],
    ...(logins.length > 0 && { needsLogin: logins.every(Boolean) }),
    ...((isInDialog || isBehindDialogs) && { inDialog: true }),
  };
}

/** Those of some paths that a crawler may be given. */
export function seedsAmong(paths: string[], excludedUrls: string[]): string[] {
  const excluded = excludedUrls.map((url) => new RegExp(url, 'i'));
  return [...new Set(paths)]
    .filter((path) => PLAIN_PATH.test(path) && !excluded.some((url) => url.test(path)))
    .sort();
}

/** The files that gave the plan a form, or a control that crawlers must keep off. */
export function usedFiles({ forms, exclusions }: Plan): string[] {
  return [...new Set([...forms, ...exclusions].map(({ file }) => file))];
}

/** Whether a test acts on the field. Choosing one radio button clears the rest of its group. */
export function isEntered({ value, env, field }: PlannedField): boolean {
  return env !== undefined || (value !== null && (value !== false || field.type !== 'radio'));
}

/** A field's rendered name, or else its model path. A partial's helpers know only the last part of the name. */
export function fieldPath({ attributes, computed, binding }: Field): string | undefined {
  // A computed `rows[{{ index }}][name]` reads `rows[ index ][name]`.
  const withoutIndices = computed.name?.replace(/\[ [^[\]]* \]/g, '[]');
  return attributes.name || binding || /^[\w.[\]]+$/.exec(withoutIndices ?? '')?.[0];
}

/** The `form` element's id or name, unless a program made it up. */
export function stableIdOf({ attributes }: PlannedForm): string | undefined {
  return [attributes.id, attributes.name].find((one) => one && !looksGenerated(one));
}

/** What messages call a field. */
export function fieldTitle({ field, topic }: PlannedField): string {
  const { attributes, binding, label } = field;
  return (attributes.name || attributes.id || binding || label || topic).slice(0, MAX_NAME_LENGTH);
}

function placeOf({ file, offset, line, column }: Place): Place {
  return { file, offset, line, column };
}

export function noticeAt(place: Place, kind: Notice['kind'], message: string): Notice {
  return { ...placeOf(place), kind, message };
}

export function noticeOn(field: PlannedField, kind: Notice['kind'], message: string): Notice {
  return noticeAt(field, kind, `${fieldTitle(field)}: ${message}`);
}

/** For a crawler that sends requests without clicking. */
export function unexcludedNotices(controls: UnexcludedControl[], crawler: string): Notice[] {
  const message = `${crawler} may trigger this dangerous control: it has no address of its own to exclude`;
  return controls.map((place) => noticeAt(place, 'unsupported', message));
}

/** The forms whose values a crawler may have. */
export function harmlessForms({ forms }: Plan): PlannedForm[] {
  return forms.filter(({ isDangerous }) => !isDangerous);
}
