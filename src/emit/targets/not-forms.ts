// Source holds markup that no user of the app meets as a form: in tests, and in the parts that forms are built from.
import componentWords from '../../../model/words/components.json' with { type: 'json' };
import { attributeText, isCheckable, type Field } from '../../page/form.js';
import { spacedWords, words } from '../../text/words.js';
import { relativePath } from '../../text/paths.js';
import { anyOf } from '../../text/patterns.js';
import type { PlannedField, PlannedForm } from './plan.js';

const TEST_FILE = /\.(test|spec|cy|e2e|stories|story|fixture)\.\w+$/i;
const TEST_ONLY_FOLDER = /^(__\w+__|\.storybook|cypress|e2e|testdata)$/i;
/** Below a folder of views, these name the app's own screens: its tests, specs or fixtures. */
const TEST_FOLDER = /^(tests?|specs?|fixtures?)$/i;
const VIEWS_FOLDER = /^(views?|templates?|pages|routes|components|features|modules)$/i;
const ROUTE_FILE = /^\+?page\./;

/** What a wrapper calls the things that it is handed. They say nothing of what a field asks for. */
const PLUMBING = new Set(words(componentWords.plumbing));
/** The last word in the name of a file that is one control: `DatePicker.vue`. */
const CONTROL_NAME = anyOf(componentWords.controlFiles);
/** Where shadcn/ui and its kin copy their controls to. */
const PRIMITIVES_FOLDER = /(?:^|[\\/])components[\\/]ui[\\/]/;
/** The words of a table's box for choosing rows: "Select all", `row.getIsSelected()`. */
const ROW_SELECTION =
  /\b(?:select(?:ed)? (?:all|rows?)|rows? (?:get )?(?:is )?select\w*|all (?:selected|checked)|is selected|^selected$)\b/;
/** A table or a card that is made for any data. */
const GENERIC_TABLE =
  /(?:(?:data|advanced|base|generic)-?table[\w-]*|\/table|card-?item)(?:\.component)?\.\w+$/i;
/** The name of a field that is built from data: `customField.name`. */
const BUILT_FROM_DATA = /(?:[fF]ield|[aA]rg|[pP]aram|[cC]ontrol)\.(?:name|key)$/;
const PAGE_SIZE = /\b(?:page size|per page)\b/;
/** As in `f.text_field`, which names a field of the caller's form. */
const BUILDER_CALL = /^[a-z_]\w*\./;
const FORM_WRAPPER = /^(base|app|ui)?[-_]?form\.(vue|svelte|[jt]sx?)$/i;

/**
 * Returns a function that tells whether a file is a test, a fixture or a story that the user did not ask for.
 * `named` has the files, folders and globs that the user gave. All paths are absolute.
 */
export function testsAmong(named: string[]): (file: string) => boolean {
  const namedFiles = new Set(named);
  const namesTests = (path: string): boolean =>
    path.includes('*') && isTestPath(path.slice(path.indexOf('*')));
  return (file) =>
    !namedFiles.has(file) && named.every((path) => isTestPath(relativePath(path, file)) && !namesTests(path));
}

function isTestPath(path: string): boolean {
  const folders = path.split(/[\\/]/);
  const file = folders.pop() ?? '';
  if (TEST_FILE.test(file) || folders.some((folder) => TEST_ONLY_FOLDER.test(folder))) return true;
  const deciding = folders.find((folder) => TEST_FOLDER.test(folder) || VIEWS_FOLDER.test(folder));
  return TEST_FOLDER.test(deciding ?? '') && !ROUTE_FILE.test(file);
}

/** Whether it is a reusable input or `form` wrapper, whose callers say what it asks for. */
export function isPrimitive({ projectFile, attributes, fields, submit, hasElement }: PlannedForm): boolean {
  const file = projectFile.split(/[\\/]/).at(-1) ?? '';
  if (hasElement)
    return FORM_WRAPPER.test(file) && fields.length === 0 && !submit && Object.keys(attributes).length === 0;
  if (submit || fields.some(({ field }) => field.attributes.name || BUILDER_CALL.test(field.origin)))
    return false;
  const isControl = CONTROL_NAME.test(words(file.split('.')[0]).at(-1) ?? '');
  return (
    isControl ||
    PRIMITIVES_FOLDER.test(projectFile) ||
    fields.every((field) => saysNothing(field) || servesTable(field) || isBuiltFromData(field))
  );
}

/** Leaves out a table's own controls, what stands for fields that only data gives, and mere repeats. */
export function ownFields(fields: PlannedField[], hasElement: boolean): PlannedField[] {
  const asked = fields.filter(
    (field) => !isBuiltFromData(field) && !isOfGenericTable(field) && (hasElement || !servesTable(field)),
  );
  const own = asked.length > 0 ? asked : fields;
  const seen = new Set(own.map(({ field }) => `${field.attributes.name}#`));
  return own.filter((field) => {
    const model = modelOf(field);
    return !model || (!seen.has(model) && seen.add(model));
  });
}

/**
 * What a field without a name shares with its repeats: those in other branches of a condition, of which one is
 * rendered, and the parts of one widget. Checkboxes share a model without being repeats.
 */
function modelOf(planned: PlannedField): string | undefined {
  const { attributes, binding } = planned.field;
  if (attributes.name || !binding) return undefined;
  // A plain `value` is another variable in each component, and `field.name` stands for the items of one loop.
  if (isPlumbing(binding) && !binding.includes('.')) return undefined;
  if (saysNothing(planned)) return `${binding}#${planned.sources[0]?.file ?? ''}`;
  return isCheckable(planned.field) ? undefined : `${binding}#${attributes.id ?? ''}`;
}

function isBuiltFromData({ field }: PlannedField): boolean {
  return (
    !field.attributes.name &&
    BUILT_FROM_DATA.test(field.binding || (field.computed.name ?? '')) &&
    !hasCaption(field)
  );
}

function isOfGenericTable({ field, sources }: PlannedField): boolean {
  return (
    field.type === 'checkbox' &&
    !field.attributes.name &&
    sources.some(({ file }) => GENERIC_TABLE.test(file))
  );
}

function servesTable(planned: PlannedField): boolean {
  const { type, binding, label } = planned.field;
  const phrase = spacedWords(`${binding} ${label}`);
  if (type === 'select') return PAGE_SIZE.test(phrase);
  return type === 'checkbox' && (isOfGenericTable(planned) || ROW_SELECTION.test(phrase));
}

/** A caption "Name" was written for people; a `name` or a `label` is a variable's. */
function hasCaption({ label }: Field): boolean {
  return /^\p{Lu}/u.test(label);
}

function isPlumbing(text: string): boolean {
  return words(text).every((word) => PLUMBING.has(word));
}

function saysNothing({ field }: PlannedField): boolean {
  if (hasCaption(field)) return false;
  const texts = ['name', 'id', 'placeholder'].map((name) => attributeText(field, name));
  return isPlumbing([...texts, field.binding, field.label].join(' '));
}
