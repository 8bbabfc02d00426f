// Puts a form's fields in the place of `form_row`, `form_widget`, `form_rest`, `form_end` and `form`.

import { propsOf } from '../../read/templates/elements/attributes.js';
import type { Placed, StartTag, TemplateNode } from '../../read/templates/nodes.js';
import type { TemplateField } from '../../read/templates/outline.js';
import { asWords, computed, type Text } from '../../read/templates/text.js';
import { definedTag, placeOf, printedElement } from '../conventions/definitions.js';
import { UNKNOWN_NAME, type FormNode } from './widgets.js';

/** A form or one of its fields, with the names of all from the outermost form down to it. */
interface Located {
  node: FormNode;
  names: string[];
  /** For a field that the code does not show: the nearest one around it that it does. */
  within?: FormNode;
}

const BUTTON = /^(?:submit|button|reset)$/;

/** `forms` are by the variables that hold them. */
export function withForms(
  nodes: readonly TemplateNode[],
  fields: TemplateField[],
  forms: Map<string, FormNode>,
): TemplateNode[] {
  const locate = (node: TemplateNode): Located | undefined => {
    const path =
      node.type === 'start'
        ? [node.subject, asWords(node.member).trim()].filter(Boolean).join('.')
        : node.type === 'unread'
          ? node.subject
          : '';
    return locatedAt(path?.split('.') ?? [], forms);
  };
  // Symfony renders a field once, so those that the template places are no part of any loop or rest.
  const placed = new Map<number, Located>();
  const byHand = new Map(fields.filter(({ tag }) => !locate(tag)).map((field) => [field.index, field]));
  let open: Located | undefined;
  nodes.forEach((node, index) => {
    if (node.type !== 'start' || node.name === 'label') return;
    if (node.name === 'form') return void (open = locate(node));
    const field = byHand.get(index);
    const located = field ? open && leavesOf(open).find((leaf) => isWrittenFor(field, leaf)) : locate(node);
    if (located) placed.set(index, located);
  });
  const done = new Set([...placed.values()].flatMap(leavesOf).map(({ node, within }) => within ?? node));
  // A template that several forms share tests for the fields that only some have. A prototype is markup for a script.
  const tests = nodes
    .flatMap((node) => (node.type === 'code' && / is defined/.test(node.code) ? node.code : []))
    .join(' ');
  const isAbsent = ({ names, within }: Located): boolean =>
    within !== undefined &&
    (names.includes('vars') ||
      names.some(
        (name) =>
          tests.includes(`.${name} is defined`) && !within.children?.some((child) => child.name === name),
      ));

  let isInForm = false;
  return nodes.flatMap((node, index): TemplateNode | TemplateNode[] => {
    if ((node.type === 'start' || node.type === 'end') && node.name === 'form')
      isInForm = node.type === 'start';
    const located = placed.get(index) ?? locate(node);
    if (!located) return node;
    if (isAbsent(located) && (node.type !== 'start' || node.selfClosing)) return [];
    if (node.type === 'start') return asPlaced(node, located, byHand.has(index));
    if (node.type !== 'unread' || node.name === 'form_start') return [];
    const rest = leavesOf(located).filter((leaf) => !done.has(leaf.node));
    for (const leaf of rest) done.add(leaf.node);
    const tags = rest.flatMap((leaf) => nodesOf(leaf, node, node.name));
    if (isInForm || node.name !== 'form') return tags;
    const [form, ...content] = printedElement('form', node, tags, { method: 'post' });
    return [...asPlaced(form, located, false), ...content];
  });
}

/** Whether most of the fields that a template names are not in the forms. It then shows them for another view only. */
export function isMisfit(fields: TemplateField[], forms: Map<string, FormNode>): boolean {
  const located = fields.flatMap(({ tag }) => locatedAt(tag.subject?.split('.') ?? [], forms) ?? []);
  return located.filter(({ within }) => within?.children).length > located.length / 2;
}

/** A library's type has fields that are not in the project. Their names still follow from the template's path. */
function locatedAt(path: string[], forms: Map<string, FormNode>): Located | undefined {
  // A controller may give its forms in an array: `forms.login.email`.
  const root = path.findIndex((name) => forms.has(name));
  let node = forms.get(path[root]);
  if (!node) return undefined;
  const names = [node.name, ...path.slice(root + 1)];
  let known = node;
  for (const name of names.slice(1))
    known = (node = node?.children?.find((child) => child.name === name)) ?? known;
  if (node) return { node, names: names.filter(Boolean) };
  const unknown = { name: names[names.length - 1], source: known.source, rules: [] };
  return { node: unknown, names: names.filter(Boolean), within: known };
}

function leavesOf({ node, names }: Located): Located[] {
  return (
    node.children?.flatMap((child) => leavesOf({ node: child, names: [...names, child.name] })) ?? [
      { node, names },
    ]
  );
}

/** `<input name="{{ field_name(form.email) }}">`, or a field that the template reaches through a variable of its own. */
function isWrittenFor({ name, tag }: TemplateField, leaf: Located): boolean {
  const path = (tag.subject ?? name).replace(/\.vars\b.*/, '');
  return name === nameOf(leaf) || path.split(/[. ]/).at(-1) === leaf.node.name;
}

function nameOf({ node, names: [first, ...rest] }: Located): Text {
  const name =
    first + rest.map((each) => `[${each}]`).join('') + (node.attributes?.multiple === undefined ? '' : '[]');
  return first === UNKNOWN_NAME ? computed(rest.join('.')) : name;
}

function idOf({ names }: Located): Text | undefined {
  return names[0] === UNKNOWN_NAME ? undefined : names.join('_').replace(/^[_\d]+/, '');
}

function asPlaced(tag: StartTag, located: Located, isByHand: boolean): TemplateNode[] {
  const props = propsOf(tag);
  const { node } = located;
  if (tag.name === 'form')
    return [
      located.names[0] && node.name !== UNKNOWN_NAME
        ? { ...tag, props: props.set('name', props.first('name') || node.name) }
        : tag,
    ];
  if (tag.name === 'label') return [{ ...tag, props: props.set('for', idOf(located) ?? '') }];
  if (tag.name === 'button') return [tag];
  if (isByHand && !tag.origin)
    return [{ ...tag, definition: node, props: props.set('name', nameOf(located)) }];
  if (node.children || BUTTON.test(node.control ?? '') || node.control === 'hidden' || isExpanded(node))
    return leavesOf(located).flatMap((leaf) => nodesOf(leaf, tag, tag.origin ?? tag.name));
  // The helper labels a field by its name, unless the template gives a label.
  const isLabelled =
    tag.attributes.filter(({ name }) => name === 'label').length > (tag.origin === 'form_row' ? 1 : 0);
  if (!isLabelled && node.label) props.set('label', node.label);
  props.set('name', nameOf(located)).set('id', props.literal('id') || (idOf(located) ?? ''));
  return [
    { ...tag, props, control: props.literal('type') || (node.control ?? tag.control), definition: node },
  ];
}

function isExpanded({ control, options }: FormNode): boolean {
  return Boolean(options?.length) && (control === 'radio' || control === 'checkbox');
}

function nodesOf(located: Located, place: Placed, origin: string): TemplateNode[] {
  const { node } = located;
  if (node.control === 'hidden') return [];
  const [name, id] = [nameOf(located), idOf(located)];
  if (BUTTON.test(node.control ?? '')) {
    const caption: TemplateNode = { ...placeOf(place), type: 'text', text: node.label ?? '' };
    return printedElement('button', place, [caption], { type: node.control ?? '', name });
  }
  if (!isExpanded(node)) return [definedTag(node, { name, id, origin }, place)];
  return (node.options ?? []).map(({ value, text }, position) =>
    definedTag(
      { ...node, label: text, attributes: { value } },
      { name, id: id && `${asWords(id)}_${position}`, origin },
      place,
    ),
  );
}
