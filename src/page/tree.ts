// The one tree. Every reader (HTML, templates, JSX) emits it, and all that asks about a page reads it.
//
//   <TextField name="row_{{ index }}" v-model="user.city" />
//
// gives { tag: 'input', attributes: ['name', 'row_ index '], origin: 'TextField', binding: 'user.city',
// computed: { name: ['row_', { words: 'index' }] } }. So attributes and texts are always plain strings, in which
// a computed part stands as its words. That is right for reading what they mean. Whoever needs the value that a
// browser will get (a selector, a flag, an option's value) asks `literalOf` or `isComputed`.

/** A part of a value that a template works out when it runs. */
export interface Computed {
  /** What its expression says: `user.city`, or a translation key's words. May be empty. */
  readonly words: string;
  /** For a message: the keys to look it up by, best first. */
  readonly keys?: readonly string[];
}

/** A text or an attribute's value, as its literal and computed parts in turn. */
export type Parts = readonly (string | Computed)[];

/** What a template says of an element beyond its HTML. Plain HTML and live pages have none of it. */
export interface TemplateFacts {
  /** The component or helper call that stands for the element, as written: `TextField`, `f.email_field`. */
  readonly origin?: string;
  /** The model path that a control is bound to (`user.email`), which names it without being its `name`. */
  readonly binding?: string;
  /** The attributes whose value, or whose presence, is decided at run time. */
  readonly computed?: ReadonlyMap<string, Parts>;
  /** Whether a text directly inside it has a computed part. */
  readonly hasComputedText?: boolean;
  /** For an element from another file, which stands where its call does: each further call, and last the element itself. */
  readonly writtenAt?: readonly Span[];
  /** What else makes a field: the control inside its wrapper, and the code that defines it. */
  readonly definedAt?: readonly Span[];
  /** What code demands of a field. Its attributes say the same, as far as they can. */
  readonly rules?: readonly Rule[];
  /** Nothing but their words ties the code to the field. */
  readonly isGuess?: boolean;
  /** One object for each branch and loop around it that the source does not decide. */
  readonly conditions?: readonly object[];
}

/**
 * A demand on a field's value. Most are named and valued as HTML's attributes are. A `pattern` is searched for,
 * a `format` is an `inputmode` (or `json`, `past` or `future`), and `choices` has one value on each line.
 */
export interface Rule {
  readonly kind:
    'required' | 'minlength' | 'maxlength' | 'min' | 'max' | 'step' | 'pattern' | 'format' | 'choices';
  readonly value: string;
  readonly source: Span;
}

/** A stretch of a source file. Offsets count UTF-16 code units of its decoded text. */
export interface Span {
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

/**
 * An element of a file or of a live page. The tree is light: a DOM costs ten times as much.
 * It is never deeper than `LIMITS.depth`, so recursion over it is safe.
 */
export interface TreeElement extends TemplateFacts {
  /** Lower case. The root, which stands for a whole file, is `#root`. */
  readonly tag: string;
  /** Lower-case names and decoded values in turn: `[name, value, name, value, …]`. */
  readonly attributes: readonly string[];
  readonly parent: TreeElement | undefined;
  /** Strings are text. Comments and the content of scripts and styles are left out. Each call may give a new array. */
  readonly children: readonly TreeNode[];
  /** In a file: the traits of all the elements in it (`tag-traits.ts`). A search can pass it by without reading them. */
  readonly holds?: number;
  /** On a live page. */
  readonly rendering?: Rendering;
}

export type TreeNode = TreeElement | string;

/**
 * An element as a file has it, from its start tag or helper call to the end of its end tag or content.
 * An implied element (`tbody`) starts where its first child does.
 */
export interface SourceElement extends TreeElement, Span {
  /** Just past the start tag's `>`, or past the helper call. */
  readonly startTagEnd: number;
  readonly parent: SourceElement | undefined;
  readonly children: readonly SourceNode[];
  /** Those that hold a field, or may describe one. Reading only these spares making the others. */
  readonly childrenNearFields: readonly SourceNode[];
  /** For a control, the `form` that was open at its start tag: in a table, that need not be an ancestor. */
  readonly form: SourceElement | undefined;
}

export type SourceNode = SourceElement | string;

/** Tells users what the source holds at a place that the tree cannot show. */
export interface Note extends Span {
  readonly message: string;
  /** Where the note says that a form has fields which could not be read: that form, which may hold no other. */
  readonly form?: SourceElement;
  /** Those fields are a form object's, and so are sure to be there. */
  readonly isFormObject?: boolean;
}

/** The root of a file's tree. */
export interface SourceTree extends SourceElement {
  readonly notes: readonly Note[];
  /** Whether the file was read as a browser reads it, with no template syntax and no components. */
  readonly isPlainHtml: boolean;
}

/** What only a browser knows of an element. */
export interface Rendering {
  /** Neither it nor anything in it can be seen. */
  readonly concealed: boolean;
  /** It has a visible box of its own. Without one, its children may still be seen. */
  readonly takesRoom: boolean;
  readonly transparent: boolean;
  readonly behindModal: boolean;
  /** Its computed cursor is a hand. */
  readonly pointer: boolean;
  /** The page's own records (an `onclick` property, a framework's table) hold a click handler for it. */
  readonly handler: boolean;
  /** The number of its document or shadow root, within which ids refer to each other. */
  readonly idScope: number;
}

type Attributed = Pick<SourceElement, 'attributes' | 'computed'>;

/** An attribute's value, with the words of any computed part. */
export function attributeOf({ attributes }: Attributed, name: string): string | null {
  for (let index = 0; index < attributes.length; index += 2) {
    if (attributes[index] === name) return attributes[index + 1];
  }
  return null;
}

/** False where no element in it has any of these traits. */
export function mayHold({ holds }: TreeElement, traits: number): boolean {
  return holds === undefined || (holds & traits) !== 0;
}

export function isComputed({ computed }: TemplateFacts, name: string): boolean {
  return computed?.has(name) ?? false;
}

/** An attribute's value where the source settles it. Null where it is absent or computed. */
export function literalOf(element: Attributed, name: string): string | null {
  const value = attributeOf(element, name);
  return value !== null && isComputed(element, name) ? null : value;
}

/** An element and all those in it, in the order of the source. */
export function elementsUnder(element: SourceElement, all: SourceElement[] = []): SourceElement[] {
  all.push(element);
  for (const child of element.children) if (typeof child !== 'string') elementsUnder(child, all);
  return all;
}

/** All the text in a node, as the DOM's `textContent` gives it. */
export function textContentOf(node: TreeNode): string {
  if (typeof node === 'string') return node;
  const { children } = node;
  let text = '';
  for (let index = 0; index < children.length; index++) text += textContentOf(children[index]);
  return text;
}

export const WILDCARD = '*';

/** A computed attribute with a wildcard for each computed part: `/users/*` for `/users/{{ id }}`. */
export function patternOf({ computed }: TemplateFacts, name: string): string | undefined {
  const parts = computed?.get(name);
  return parts?.map((part) => (typeof part === 'string' ? part : WILDCARD)).join('');
}
