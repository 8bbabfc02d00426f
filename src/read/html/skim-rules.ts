// Which content of a page can wait until it is asked for. It has no part of a form, and `TreeBuilder` nests it the
// same wherever it stands: no tag in it ends an element without naming it.
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { Parts, Skimmer, type TagRule } from '../../engine/index.js';
import { LIMITS } from '../../page/limits.js';
import * as is from '../../page/tag-traits.js';

/** No more levels lie in such content, with a `tbody` implied in each. */
export const MAX_UNREAD_DEPTH = 128;
/** Shorter content is read sooner than it is set aside. */
const MIN_UNREAD_LENGTH = 100;

/** A page with room for fewer parts is read sooner than it is skimmed. */
const MIN_PARTS = 30;
/** Skimming takes two more copies of the text, for which the largest pages leave no room. */
const MAX_SKIMMED_LENGTH = 5_000_000;

const FORM_PARTS = 'form label legend button input select textarea datalist option optgroup';
/** These have rules of their own for nesting, and are too rare to be worth one here. */
const ODD_TAGS = 'html body col colgroup nobr rp rt math xmp';
/** The tokenizer takes these for `title`, `textarea` and `xmp`. */
const MISREAD_TAGS = 'xitle xextarea tmp';
const IRREGULAR = new Set(`${FORM_PARTS} ${ODD_TAGS} ${MISREAD_TAGS}`.split(' '));
const RAW_TEXT = ['script', 'style', 'title'];

// What a tag counts as among the children of another.
const [FLOW, HEADING, METADATA, CODE, ITEM, TERM, ROW_GROUP, ROW, CELL, HEAD] = Array.from(
  { length: 10 },
  (_, bit) => 1 << bit,
);
const ANY_FLOW = FLOW | HEADING;
const ROW_GROUP_RULE = { place: ROW_GROUP, admits: ROW | CODE };

const OWN_RULES: Record<string, Partial<TagRule>> = {
  head: { place: HEAD, admits: METADATA },
  ul: { admits: ANY_FLOW | ITEM },
  ol: { admits: ANY_FLOW | ITEM },
  li: { place: ITEM },
  dl: { admits: ANY_FLOW | TERM },
  dt: { place: TERM },
  dd: { place: TERM },
  table: { admits: ROW_GROUP | ROW | CODE },
  caption: { place: ROW_GROUP },
  thead: ROW_GROUP_RULE,
  tbody: ROW_GROUP_RULE,
  tfoot: ROW_GROUP_RULE,
  tr: { place: ROW, admits: CELL | CODE },
  td: { place: CELL },
  th: { place: CELL },
  p: { forbids: is.CLOSES_PARAGRAPH },
  a: { forbids: is.ANCHOR },
  svg: { forbids: is.VOID | is.SPECIAL | is.LEAVES_FOREIGN },
};

function ruleOf(tag: string): TagRule {
  const traits = is.traitsOf(tag);
  const place = traits & is.HEADING ? HEADING : FLOW;
  return {
    traits,
    place: place | (traits & is.HEAD_CONTENT ? METADATA : 0) | (traits & is.CODE ? CODE : 0),
    admits: traits & is.HEADING ? FLOW : ANY_FLOW,
    forbids: 0,
    syntax: syntaxOf(tag, traits),
    ...OWN_RULES[tag],
    ...(IRREGULAR.has(tag) && { place: 0 }),
  };
}

function syntaxOf(tag: string, traits: number): TagRule['syntax'] {
  if (traits & is.VOID) return 'empty';
  if (RAW_TEXT.includes(tag)) return 'raw text';
  return is.obeysSlash(tag, traits) ? 'obeys slash' : undefined;
}

/** A page that could pass a limit has no parts, so it is read whole, and refused as ever. */
export function partFinder(minLength = MIN_UNREAD_LENGTH): (html: string) => Parts {
  let skimmer: Skimmer | undefined;
  return (html) => {
    if (html.length < MIN_PARTS * minLength || html.length > MAX_SKIMMED_LENGTH) return new Parts();
    skimmer ??= new Skimmer({
      tags: new Map([...is.tagsWithTraits(), ...IRREGULAR].map((tag) => [tag, ruleOf(tag)])),
      otherTags: ruleOf(''),
      idTrait: is.IDENTIFIED,
      minLength,
      maxHeight: MAX_UNREAD_DEPTH / 2,
      maxAttributes: LIMITS.attributes,
      maxNames: LIMITS.names,
    });
    return skimmer.partsOf(utf16fromStringLoose(html));
  };
}
