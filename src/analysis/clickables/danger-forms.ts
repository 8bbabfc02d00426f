import type { Danger } from './clickable.js';
import { because, type DangerSigns } from './danger-signs.js';
import { isField } from './declared.js';
import { attribute, hasAttribute, type ClickSurvey } from './survey.js';
import { attributeOf, type TreeElement } from '../../page/tree.js';

/** The name of a field that tells the server what to do: `_method`, `bulk_action`. */
const COMMAND_FIELD =
  /^(?:_?method|(?:\w*[_-])?action\d?|do|op|operation|cmd|command|task|mode|act|intent)$/i;
const TABLE_FRAME = new Set(['table', 'tbody', 'tr']);
const FLAG_VALUE = /^(?:1|true|yes)$/;

/** Finds, for each clickable that may send a form, the harm in sending it. */
export function submissionDangers(survey: ClickSurvey, signs: DangerSigns): Map<TreeElement, Danger> {
  const owners = formOwners(survey.elements);
  const dangers = new Map<TreeElement, Danger | undefined>();
  const filledIn = new Set<TreeElement>();
  for (const [element, form] of owners) {
    if (!dangers.get(form))
      dangers.set(form, element === form ? inForm(form, signs) : inField(element, signs));
    if (isField(element)) filledIn.add(form);
  }
  // With nothing to fill in, a form's text is its question: "Really delete this page?"
  for (const [form, danger] of dangers) {
    if (danger || filledIn.has(form)) continue;
    const question = survey.ownText(form);
    dangers.set(form, because(signs.phrases.inText(question), `asks "${question}"`));
  }

  const found = new Map<TreeElement, Danger>();
  for (const [element, form] of owners) {
    const danger = survey.evidence.has(element) && submits(element) && dangers.get(form);
    if (danger) found.set(element, { kind: danger.kind, reason: `submits a form that ${danger.reason}` });
  }
  return found;
}

/** The form of each element that has one. A form is its own. */
function formOwners(elements: TreeElement[]): Map<TreeElement, TreeElement> {
  const byId = new Map(
    elements.filter(({ tag }) => tag === 'form').map((form) => [attribute(form, 'id'), form]),
  );
  const owners = new Map<TreeElement, TreeElement>();
  if (byId.size === 0) return owners;
  for (const element of elements) {
    const named = attribute(element, 'form');
    const outerForm = named ? byId.get(named) : element.parent && owners.get(element.parent);
    const form = element.tag === 'form' ? element : outerForm;
    if (form) owners.set(element, form);
    if (element !== form) continue;
    // A form that opens between a table's rows stays empty, and owns the controls that follow.
    for (let outer = element.parent; outer && TABLE_FRAME.has(outer.tag); outer = outer.parent) {
      owners.set(outer, form);
      if (outer.tag === 'table') break;
    }
  }
  return owners;
}

function inForm(form: TreeElement, signs: DangerSigns): Danger | undefined {
  return signs.inTag(form) ?? (attribute(form, 'action') ? undefined : signs.inPageAddress());
}

function inField(element: TreeElement, signs: DangerSigns): Danger | undefined {
  if (element.tag !== 'input' && element.tag !== 'select') return undefined;
  const [name, type] = [attribute(element, 'name'), attribute(element, 'type').toLowerCase()];
  const isCommand = COMMAND_FIELD.test(name);
  // Whoever fills the form may choose any of these.
  if (element.tag === 'select')
    return because(isCommand ? signs.inCode(optionsOf(element)) : undefined, `offers it as its ${name}`);
  const value = attribute(element, 'value');
  // A box counts if it is checked already, or is one of a list such as `delete[]`.
  const isSentBox = type === 'checkbox' && (name.endsWith(']') || hasAttribute(element, 'checked'));
  if (type !== 'hidden' && type !== 'radio' && !isSentBox) return undefined;
  const isFlag = type === 'checkbox' || FLAG_VALUE.test(value);
  return because(
    isCommand ? signs.inCode(value) : signs.phrases.inName(isFlag ? name : ''),
    `sends ${name}=${value}`,
  );
}

function optionsOf(element: TreeElement): string {
  const texts = element.children.map((child) => (typeof child === 'string' ? child : optionsOf(child)));
  return [attributeOf(element, 'value') ?? '', ...texts].join(' ');
}

/** A link without a real address may well submit by script. So may a plain button, unless it says that it unfolds something. */
function submits(element: TreeElement): boolean {
  if (/^button$/i.test(attribute(element, 'type'))) return !hasAttribute(element, 'aria-expanded');
  if (element.tag === 'a') return /^(?:#?$|javascript:)/.test(attribute(element, 'href'));
  return !/^(?:checkbox|radio|reset)$/i.test(attribute(element, 'type'));
}
