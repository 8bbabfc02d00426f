// A form that no browser shows, in source or in a server's answer, as the runtime and the crawl's policy read one.
import type { FormAnswer } from '../analysis/topics/answer.js';
import type { FoundForm } from '../page/find-forms.js';
import { isCheckable, type Field } from '../page/form.js';
import { textOf } from '../page/name.js';
import { MARGIN_ROLES, roleOf } from '../page/role.js';
import { literalOf, type TreeElement } from '../page/tree.js';
import type { ControlKind, LiveField } from './live-field.js';
import type { ReadForm } from './read-forms.js';

/** Its fields' `element` numbers are their places in the form. `url` is the page's address. */
export function unrenderedForm({ form, element }: FoundForm, answer: FormAnswer, url: string): ReadForm {
  const action = URL.parse(literalOf(element, 'action') ?? '', url);
  return {
    form,
    answer,
    element: -1,
    fields: form.fields.map((field, index) => ({
      element: index,
      control: controlOf(field),
      value: initialValue(field),
      message: '',
      wanted: true,
    })),
    shown: [...form.fields.keys()].filter((index) => !form.fields[index].hidden),
    actions: action ? [action.href] : [],
    sandboxed: false,
    isInMargin: isInMargin(element),
    starred: [],
  };
}

/** The first heading outside the page's margins, or ''. */
export function headingOf(element: TreeElement): string {
  const role = roleOf(element) ?? '';
  if (role === 'heading') return textOf(element);
  if (MARGIN_ROLES.has(role)) return '';
  for (const child of element.children) {
    const heading = typeof child === 'string' ? '' : headingOf(child);
    if (heading) return heading;
  }
  return '';
}

function isInMargin(element: TreeElement | undefined): boolean {
  const role = (element && roleOf(element)) ?? '';
  return element !== undefined && role !== 'main' && (MARGIN_ROLES.has(role) || isInMargin(element.parent));
}

function controlOf(field: Field): ControlKind {
  if (isCheckable(field)) return 'toggle';
  return field.type === 'select' ? 'choice' : field.type === 'file' ? 'file' : 'text';
}

function initialValue(field: Field): LiveField['value'] {
  const { attributes, options, tag, content } = field;
  if (isCheckable(field)) return 'checked' in attributes;
  if (tag !== 'select') return tag === 'textarea' ? content : (attributes.value ?? '');
  const first = 'multiple' in attributes ? undefined : options.find(({ disabled }) => !disabled);
  return (options.findLast(({ selected }) => selected) ?? first)?.value ?? '';
}
