// What tree construction needs to know about a tag, as bit flags. `src/page/tag-traits.ts` says which tags have them.
// The kernels import this file too, so it holds nothing but constants.

export const VOID = 1 << 0;
/** An inline element's end tag does not reach past it. */
export const SPECIAL = 1 << 1;
export const CLOSES_PARAGRAPH = 1 << 2;
/** No end tag reaches past it, other than a table's. */
export const SCOPE = 1 << 3;
export const HEADING = 1 << 4;
export const FORMATTING = 1 << 5;
export const CONTROL = 1 << 6;
/** A form, a control, or what names one. */
export const FORM_PART = 1 << 7;
export const HEAD_CONTENT = 1 << 8;
/** Its content is not markup. */
export const RAW_TEXT = 1 << 9;
/** Its content is code, which the tree has no use for. */
export const CODE = 1 << 10;
/** A line end straight after its start tag is only layout. */
export const SKIPS_NEWLINE = 1 << 11;
/** Its end tag may be left out. */
export const ENDS_ITSELF = 1 << 12;
export const LIST = 1 << 13;
/** Though it is special, a list item inside it ends the item around it. */
export const PASSES_ITEMS = 1 << 14;

export const TABLE_PART = 1 << 15;
export const COLUMN_GROUP = 1 << 16;
export const ROW_GROUP = 1 << 17;
export const ROW = 1 << 18;
export const CELL = 1 << 19;

/** What it holds is SVG or MathML. */
export const FOREIGN = 1 << 20;
/** In SVG or MathML, its start tag leads back to HTML. */
export const LEAVES_FOREIGN = 1 << 21;
/** In SVG or MathML, its content is HTML. */
export const HOLDS_HTML = 1 << 22;

/** Its content is never read as the page's text. */
export const WORDLESS = 1 << 23;
/** A `button`, or an `input` whose type makes it one. */
export const BUTTON = 1 << 24;

// These are an element's own, and not its tag's.
export const HIDDEN_INPUT = 1 << 25;
/** It has an `id`. */
export const IDENTIFIED = 1 << 26;
/** The root, or the nearest row around a field. */
export const HAS_FIELD = 1 << 27;
/** A table with such a row. */
export const HAS_FIELD_ROWS = 1 << 28;

// A text's record has traits of another kind. A text with neither of the last two is blank.
/** Every text has it, which makes its first integer negative. */
export const TEXT_NODE = 1 << 31;
/** Its first line end does not count. */
export const TEXT_AFTER_PRE = 1 << 0;
/** It has more than white space and character references. */
export const TEXT_WORDS = 1 << 1;
export const TEXT_REFERENCES = 1 << 2;
