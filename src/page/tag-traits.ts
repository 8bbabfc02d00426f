// What the HTML standard's tree construction needs to know about each tag.
import * as is from '../engine/trait-bits.js';

export * from '../engine/trait-bits.js';

const HEADINGS = 'h1 h2 h3 h4 h5 h6';
const TABLE_PARTS = 'caption col colgroup tbody td tfoot th thead tr';
const BLOCKS = `address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure
  footer form header hgroup hr li listing main menu nav ol p pre search section summary table ul ${HEADINGS}`;
/** A browser that runs scripts and shows frames reads their content as text. */
const FALLBACKS = 'iframe noembed noframes noscript';
const SCOPES = `applet caption html marquee object select table td template th ${FALLBACKS}`;

const TAGS_WITH_TRAIT: [number, string][] = [
  [
    is.VOID,
    'area base basefont bgsound br col embed frame hr image img input keygen link meta param source track wbr',
  ],
  [is.SPECIAL, `${BLOCKS} ${TABLE_PARTS} ${SCOPES} body button head`],
  [is.CLOSES_PARAGRAPH, `${BLOCKS} xmp`],
  [is.SCOPE, SCOPES],
  [is.TABLE_PART, TABLE_PARTS],
  [is.HEADING, HEADINGS],
  [is.FORMATTING, 'a b big code em font i nobr s small strike strong tt u'],
  [is.CONTROL, 'button input select textarea'],
  [is.HEAD_CONTENT, 'base link meta noscript script style template title'],
  [is.CODE, 'script style'],
  [
    is.LEAVES_FOREIGN,
    `b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu meta nobr ol p pre ruby s
    small span strike strong sub sup table tt u ul var ${HEADINGS}`,
  ],
  [is.ENDS_ITSELF, 'dd dt li optgroup option p rb rp rt rtc'],
  [is.FOREIGN, 'math svg'],
  [is.LIST, 'ol ul'],
  [is.HOLDS_HTML, 'foreignobject desc title mi mo mn ms mtext'],
  [is.FORM_PART, 'form label legend button input select textarea'],
  [is.RAW_TEXT, 'script style textarea title xmp'],
  [is.SKIPS_NEWLINE, 'listing pre textarea'],
  [is.PASSES_ITEMS, 'address dialog div p search'],
  [is.COLUMN_GROUP, 'colgroup'],
  [is.ROW_GROUP, 'tbody tfoot thead'],
  [is.ROW, 'tr'],
  [is.CELL, 'td th'],
  [is.WORDLESS, 'datalist script style svg title'],
  [is.BUTTON, 'button'],
];

export const TRAITS = new Map<string, number>();
for (const [trait, tags] of TAGS_WITH_TRAIT) {
  for (const tag of tags.split(/\s+/)) TRAITS.set(tag, traitsOf(tag) | trait);
}

export function traitsOf(tag: string): number {
  return TRAITS.get(tag) ?? 0;
}
