// Site-wide XPaths, for crawlers that pick controls by rule on pages that were not among the sources.
import { isQuotable, looksGenerated, TEST_ID_ATTRIBUTES } from './selectors.js';
import { attributeOf, literalOf, type SourceElement, type TreeElement, type TreeNode } from './tree.js';

/** What a rule may find a control by where it has no test id or id, best first. */
export const CONTROL_CLUES = ['href', 'aria-label', 'title', 'text', 'value', 'name', 'form', 'class'];

const MAX_TEXT_NODES = 40;
const IDENTIFYING = [...TEST_ID_ATTRIBUTES, 'id'];
const MAX_TEXT_LENGTH = 60;
const HTML_TAGS = new Set(
  `a abbr area article b button dd div dt em figure footer h1 h2 h3 h4 h5 h6 header i img input label li p section
  small span strong summary td th tr u`.split(/\s+/),
);

/** `f.submit` and its like render a `button` or an `input`, as their framework and its version have it. */
export function isSubmitHelper(origin: string | undefined): boolean {
  return /submit|button_to/i.test(origin ?? '');
}

/** The tag to search for, or `*` where a helper or a component may render another. */
export function renderedTag(element: SourceElement, isTemplate: boolean): string {
  const { tag } = element;
  if (isSubmitHelper(element.origin)) return '*';
  return HTML_TAGS.has(tag) || (!isTemplate && /^[a-z][a-z\d-]*$/.test(tag)) ? tag : '*';
}

/** The XPaths that find an element by a test id, by its id, or by one of the `clues`, best first. */
export function xpathsOf(element: TreeElement, tag: string, clues: string[], form?: TreeElement): string[] {
  const step = `//${tag.toUpperCase()}`;
  return [...IDENTIFYING, ...clues].flatMap((clue) => {
    if (clue === 'form') {
      const conditions = ['id', 'action', 'name'].flatMap(
        (name) => (form && attributeCondition(form, name)) ?? [],
      );
      return conditions.map((condition) => `//FORM[${condition}]${step}`);
    }
    const condition =
      clue === 'text'
        ? captionCondition(shortText(element) ?? '', isSubmitHelper(element.origin))
        : attributeCondition(element, clue);
    return condition ? `${step}[${condition}]` : [];
  });
}

/** Every XPath that `xpathsOf` may have made from the source of this rendered element. So no XPath need be evaluated. */
export function xpathsOfRendered(element: TreeElement): string[] {
  let form = element.parent;
  while (form && form.tag !== 'form') form = form.parent;
  const caption = element.tag === 'input' ? attributeOf(element, 'value') : shortText(element);
  const asHelper = captionCondition(caption ?? '', true);
  return [
    ...[element.tag, '*'].flatMap((tag) => xpathsOf(element, tag, CONTROL_CLUES, form)),
    ...(asHelper ? [`//*[${asHelper}]`] : []),
  ];
}

/** Finds the short controls whose caption has one of the phrases. A translation's key has them in lower case. */
export function xpathOfWords(tag: string, phrases: string[]): string | undefined {
  const spellings = new Set(phrases.flatMap((phrase) => [phrase, phrase[0].toUpperCase() + phrase.slice(1)]));
  const caption = 'normalize-space(concat(@value,.))';
  const says = [...spellings].map((phrase) => `contains(${caption},${xpathLiteral(phrase)})`).join(' or ');
  // What holds a control has its words too.
  const isControl = `string-length(${caption})<=${MAX_TEXT_LENGTH} and not(.//A|.//BUTTON)`;
  return says ? `//${tag.toUpperCase()}[(${says}) and ${isControl}]` : undefined;
}

function attributeCondition(element: TreeElement, name: string): string | undefined {
  const value = literalOf(element, name);
  if (!isQuotable(value) || (name !== 'class' && looksGenerated(value))) return undefined;
  const scheme = name === 'href' ? /^(mailto|tel|sms):/.exec(value)?.[0] : undefined;
  if (scheme) return `starts-with(@href,'${scheme}')`;
  // An address with a number in it is that of one row among many.
  const isGeneral = name !== 'href' || !/^(#?$|javascript:)|\d/.test(value);
  return isGeneral ? `@${name}=${xpathLiteral(value)}` : undefined;
}

/** An `input` has its caption as its value. */
function captionCondition(caption: string, mayBeInput: boolean): string | undefined {
  const text = caption.replace(/[ \t\r\n]+/g, ' ').replace(/^ | $/g, '');
  if (!isQuotable(text) || text.length > MAX_TEXT_LENGTH) return undefined;
  const asValue = mayBeInput ? ` or @value=${xpathLiteral(text)}` : '';
  return `normalize-space(.)=${xpathLiteral(text)}${asValue}`;
}

/** XPath 1.0 has no escapes. */
function xpathLiteral(text: string): string {
  return text.includes("'") ? `concat('${text.replaceAll("'", `',"'",'`)}')` : `'${text}'`;
}

/** An element's text as XPath matches it, or undefined for one whose text is too long to name it, or computed. */
function shortText(element: TreeElement): string | undefined {
  const pending: TreeNode[] = [element];
  let text = '';
  for (let visited = 0, node; (node = pending.pop()) !== undefined; visited++) {
    if (typeof node === 'string') text += node;
    else if (node.hasComputedText || visited + node.children.length > MAX_TEXT_NODES) return undefined;
    else pending.push(...node.children.toReversed());
  }
  return text;
}
