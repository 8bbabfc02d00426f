// What the HTML standard's tree construction needs to know about a tag, as bit flags.

export const VOID = 1 << 0;
/** An inline element's end tag does not reach past it. */
export const SPECIAL = 1 << 1;
export const CLOSES_PARAGRAPH = 1 << 2;
/** No end tag reaches past it, other than a table's. */
export const SCOPE = 1 << 3;
export const TABLE_PART = 1 << 4;
export const HEADING = 1 << 5;
export const FORMATTING = 1 << 6;
export const CONTROL = 1 << 7;
export const HEAD_CONTENT = 1 << 8;
/** Its content is code, not text. */
export const CODE = 1 << 9;
/** In SVG or MathML, its start tag leads back to HTML. */
export const LEAVES_FOREIGN = 1 << 10;
/** Its end tag may be left out. */
export const ENDS_ITSELF = 1 << 11;
export const LIST = 1 << 12;
/** What it holds is SVG or MathML. */
export const FOREIGN = 1 << 13;
export const ANCHOR = 1 << 14;
/** Not a tag's: it stands for an `id` in `TreeElement.unread`. */
export const IDENTIFIED = 1 << 15;

const HEADINGS = 'h1 h2 h3 h4 h5 h6';
const TABLE_PARTS = 'caption col colgroup tbody td tfoot th thead tr';
const BLOCKS = `address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure
  footer form header hgroup hr li listing main menu nav ol p pre search section summary table ul ${HEADINGS}`;
/** A browser that runs scripts and shows frames reads their content as text. */
const FALLBACKS = 'iframe noembed noframes noscript';
const SCOPES = `applet caption html marquee object select table td template th ${FALLBACKS}`;

const TAGS_WITH_TRAIT: [number, string][] = [
  [
    VOID,
    'area base basefont bgsound br col embed frame hr image img input keygen link meta param source track wbr',
  ],
  [SPECIAL, `${BLOCKS} ${TABLE_PARTS} ${SCOPES} body button head`],
  [CLOSES_PARAGRAPH, `${BLOCKS} xmp`],
  [SCOPE, SCOPES],
  [TABLE_PART, TABLE_PARTS],
  [HEADING, HEADINGS],
  [FORMATTING, 'a b big code em font i nobr s small strike strong tt u'],
  [CONTROL, 'button input select textarea'],
  [HEAD_CONTENT, 'base link meta noscript script style template title'],
  [CODE, 'script style'],
  [
    LEAVES_FOREIGN,
    `b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu meta nobr ol p pre ruby s
    small span strike strong sub sup table tt u ul var ${HEADINGS}`,
  ],
  [ENDS_ITSELF, 'dd dt li optgroup option p rb rp rt rtc'],
  [FOREIGN, 'math svg'],
  [LIST, 'ol ul'],
  [ANCHOR, 'a'],
];

const TRAITS = new Map<string, number>();
for (const [trait, tags] of TAGS_WITH_TRAIT) {
  for (const tag of tags.split(/\s+/)) TRAITS.set(tag, traitsOf(tag) | trait);
}

export function traitsOf(tag: string): number {
  return TRAITS.get(tag) ?? 0;
}

export function tagsWithTraits(): Iterable<string> {
  return TRAITS.keys();
}

/** Whether `/>` closes an HTML element. */
export function obeysSlash(tag: string, traits: number): boolean {
  return tag === 'textarea' || tag === 'iframe' || !(traits & (SPECIAL | FORMATTING));
}
