// Rails as a whole project. The fields and labels that builders print get their rendered names, captions and rules.

import pluralize from 'pluralize';
import { keyText, translatable } from '../../read/templates/code/hints.js';
import type { FieldDefinition } from '../../read/templates/definition.js';
import { propsOf } from '../../read/templates/elements/attributes.js';
import type { Props } from '../../read/templates/elements/props.js';
import type { StartTag } from '../../read/templates/nodes.js';
import { asWords, computed, isLiteral, type Text } from '../../read/templates/text.js';
import { capitalised } from '../../text/words.js';
import type { Codebase } from '../codebase.js';
import type { Page, ProjectReader } from '../project-reader.js';
import { buildersOf, type Builder } from './builders.js';
import { views } from './controllers.js';
import { idOf, isOwn, radioId } from './helpers.js';
import type { ModelAttribute } from './models.js';
import { directives } from './renders.js';

/** What simple_form and Formtastic show for a column's type. */
const CONTROLS = new Map([
  ...['integer', 'bigint', 'decimal', 'float'].map((type) => [type, 'number'] as const),
  ['boolean', 'checkbox'],
  ['text', 'textarea'],
  ['file', 'file'],
  ['date', 'date'],
  ['datetime', 'date'],
]);
const UNITS = ['year', 'month', 'day', 'hour', 'minute'];
const DATE_PARTS = new Map([
  ['date_select', UNITS.slice(0, 3)],
  ['time_select', UNITS.slice(3)],
  ['datetime_select', UNITS],
]);
/** A string column's name may still choose these. */
const BY_NAME = /^(?:password|email|file|select)$/;

export const reader: ProjectReader = { directives, views, complete };

async function complete(codebase: Codebase, page: Page): Promise<Page[]> {
  if (!page.nodes.some((node) => node.type === 'start' && node.member)) return [page];
  const nodes = [...page.nodes];
  const selects = new Map<number, StartTag[]>();
  const labelled = new Set(
    nodes.map((node) => node.type === 'start' && node.name === 'label' && node.member),
  );
  const builders = await buildersOf(codebase, page);
  for (const [index, builder] of builders) {
    const [tag, caption] = [nodes[index], nodes[index + 1]];
    if (tag.type !== 'start') continue;
    const props = propsOf(tag);
    // A partial may have been given the attribute's name.
    const member = isLiteral(tag.member) ? tag.member : props.literal(tag.name === 'label' ? 'for' : 'name');
    if (!member) continue;
    const isDefault = (text: Text | undefined): boolean => asWords(text) === asWords(keyText(member));
    if (tag.name !== 'label') {
      const needsLabel =
        builder.addsLabels && !props.has('label') && tag.control !== 'radio' && !labelled.has(member);
      if (needsLabel || isDefault(props.get('label'))) props.set('label', captionOf(builder, member));
      const parts = builder.prefix ? DATE_PARTS.get(tag.origin?.replace(/.*\./, '') ?? '') : undefined;
      if (parts)
        selects.set(
          index,
          parts.map((part) => selectOf(tag, props, `${builder.prefix}[${member}`, part)),
        );
      else nodes[index] = fieldOf(tag, props, builder, member);
      continue;
    }
    if (!isWritten(tag, 'for'))
      props.set(
        'for',
        builder.prefix === undefined ? computed(member) : idOf(nameOf(builder.prefix, member)),
      );
    nodes[index] = { ...tag, props };
    if (caption?.type === 'text' && isDefault(caption.text))
      nodes[index + 1] = { ...caption, text: captionOf(builder, member) };
  }
  const prefixes = new Set([...builders.values()].map(({ prefix }) => prefix && asWords(computed(prefix))));
  const shown = nodes.flatMap((node, index) => selects.get(index) ?? node);
  return [
    { ...page, nodes: shown.filter((node) => node.type !== 'start' || !isNamedAsRecord(node, prefixes)) },
  ];
}

/** An app's own helper that is given the record's name, as in `custom_value_field_tag :user, value`, prints fields that only data names. */
function isNamedAsRecord(tag: StartTag, prefixes: Set<string | undefined>): boolean {
  const { origin, member, control } = tag;
  if (!origin || !control || member || !isOwn({ method: origin })) return false;
  const name = asWords(propsOf(tag).get('name'));
  return name !== '' && prefixes.has(name);
}

/** `date_select :born` gives `user[born(1i)]` for the year, and so on. */
function selectOf(tag: StartTag, props: Props, nameStart: string, unit: string): StartTag {
  const name = `${nameStart}(${UNITS.indexOf(unit) + 1}i)]`;
  const own = props
    .copy()
    .set('name', name)
    .set('id', idOf(name.replace('(', '_').replace(')', '')));
  return { ...tag, props: own.set('aria-label', unit), control: 'select' };
}

function fieldOf(tag: StartTag, props: Props, builder: Builder, member: string): StartTag {
  const { prefix, model } = builder;
  const method = tag.origin?.replace(/.*\./, '') ?? '';
  const isMany =
    method === 'association' && (model?.associations.get(member)?.isMany ?? pluralize.isPlural(member));
  const key =
    method !== 'association' ? member : isMany ? `${pluralize.singular(member)}_ids` : `${member}_id`;
  const attribute =
    model?.attributes.get(key) ?? model?.attributes.get(key.replace(/_(?:confirmation|id)$/, ''));
  const control = tag.isInferred && attribute ? controlOf(attribute, tag.control) : tag.control;
  // A date's selects have names of their own.
  const isSplit = DATE_PARTS.has(method) || (tag.isInferred && attribute?.type?.startsWith('date'));
  const name = prefix === undefined || isSplit ? undefined : nameOf(prefix, key);
  const isList =
    isMany ||
    props.has('multiple') ||
    /check_?boxes/.test(method) ||
    (control === 'checkbox' && (key.endsWith('_ids') || props.options !== ''));
  if (!isWritten(tag, 'name')) props.set('name', name ? name + (isList ? '[]' : '') : computed(key));
  if (!isWritten(tag, 'id')) {
    const id =
      name && (control === 'radio' ? radioId(idOf(name), props.get('value') ?? computed('')) : idOf(name));
    props.set('id', id || computed(key));
  }
  return { ...tag, props, control, definition: attribute && definitionOf(key, attribute, control) };
}

function controlOf({ type = '' }: ModelAttribute, guessed: string | undefined): string | undefined {
  return CONTROLS.get(type) ?? (type === 'string' && !BY_NAME.test(guessed ?? '') ? 'text' : guessed);
}

function definitionOf(
  name: string,
  { source, rules }: ModelAttribute,
  control: string | undefined,
): FieldDefinition {
  // What is picked from a list has no length or format to keep to.
  const isPicked = /^(?:select|radio|checkbox|file)$/.test(control ?? '');
  const kept = rules.filter(({ kind }) => !isPicked || kind === 'required' || kind === 'choices');
  return { name, source, rules: kept };
}

function nameOf(prefix: string, member: string): string {
  return prefix ? `${prefix}[${member.replace(/\?$/, '')}]` : member;
}

/** Whether the call's own options set an attribute. The helper adds its own after them. */
function isWritten({ attributes }: StartTag, name: string): boolean {
  return attributes.filter((attribute) => attribute.name === name).length > 1;
}

/** The keys that Rails and simple_form try, and then the attribute's name in words. */
function captionOf({ prefix = '', model }: Builder, member: string): Text {
  const scope = model?.path ?? prefix;
  const keys = [
    `helpers.label.${prefix}`,
    `simple_form.labels.${prefix}`,
    'simple_form.labels.defaults',
    `activerecord.attributes.${scope}`,
    `activemodel.attributes.${scope}`,
    'attributes',
  ];
  const words = member.replace(/_id$/, '').replaceAll('_', ' ');
  return translatable(
    keys.map((key) => `${key}.${member}`),
    capitalised(words),
  );
}
