import { controlType } from './form.js';
import { attributeOf, literalOf, type TreeElement } from './tree.js';

// The tests hold these tables against aria-query, which is too large to send to every page.
const ROLES = new Set(
  `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox
  complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid
  gridcell group heading img insertion link list listbox listitem log main mark marquee math menu menubar menuitem
  menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio radiogroup
  region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript
  superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem`.split(
    /\s+/,
  ),
);

const ROLE_OF_TAG = new Map(
  Object.entries({
    aside: 'complementary',
    button: 'button',
    details: 'group',
    dialog: 'dialog',
    fieldset: 'group',
    footer: 'contentinfo',
    form: 'form',
    header: 'banner',
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, 'heading'])),
    img: 'img',
    li: 'listitem',
    main: 'main',
    nav: 'navigation',
    ol: 'list',
    optgroup: 'group',
    option: 'option',
    output: 'status',
    progress: 'progressbar',
    search: 'search',
    table: 'table',
    td: 'cell',
    textarea: 'textbox',
    th: 'columnheader',
    tr: 'row',
    ul: 'list',
  }),
);

/** ARIA gives the other types (password, date, file) no role. */
const ROLE_OF_INPUT = new Map(
  Object.entries({
    button: 'button',
    checkbox: 'checkbox',
    email: 'textbox',
    image: 'button',
    number: 'spinbutton',
    radio: 'radio',
    range: 'slider',
    reset: 'button',
    search: 'searchbox',
    submit: 'button',
    tel: 'textbox',
    text: 'textbox',
    url: 'textbox',
  }),
);

/** The landmarks around a page's own content. */
export const MARGIN_ROLES = new Set(['banner', 'navigation', 'search', 'contentinfo', 'complementary']);

/** An element's ARIA role. Undefined for one that only lays out or styles text. */
export function roleOf(element: TreeElement): string | undefined {
  return declaredRoleOf(element) ?? nativeRoleOf(element);
}

/** The first word of its `role` attribute that is a role. */
export function declaredRoleOf(element: TreeElement): string | undefined {
  const listed = attributeOf(element, 'role')?.toLowerCase().split(/\s+/);
  return listed?.find((role) => ROLES.has(role));
}

/** The role that its tag gives it. For a control, the browser itself then does what that role promises. */
export function nativeRoleOf(element: TreeElement): string | undefined {
  const { tag } = element;
  const has = (name: string): boolean => attributeOf(element, name) !== null;
  if (tag === 'a' || tag === 'area') return has('href') || has('xlink:href') ? 'link' : undefined;
  if (tag === 'select')
    return has('multiple') || Number(literalOf(element, 'size')) > 1 ? 'listbox' : 'combobox';
  if (tag !== 'input') return ROLE_OF_TAG.get(tag);
  const role = ROLE_OF_INPUT.get(inputTypeOf(element));
  return (role === 'textbox' || role === 'searchbox') && has('list') ? 'combobox' : role;
}

/** An input's type as a browser reads it, or else the tag. */
export function inputTypeOf(element: TreeElement): string {
  return controlType(element.tag, literalOf(element, 'type'));
}
