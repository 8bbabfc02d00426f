// What a page or an answer shows of a crash, whatever its status.
import failureWords from '../../../model/words/failures.json' with { type: 'json' };
import traces from '../../../model/words/traces.json' with { type: 'json' };
import { attribute } from '../../analysis/clickables/survey.js';
import type { CopiedElement } from '../../read/live/copy-tree.js';
import { WordList } from '../../text/word-list.js';
import { collapseSpaces } from '../../text/words.js';
import { commandsIn } from '../address.js';
import type { Screen } from '../screen.js';

const FAILURE_WORDS = new WordList(failureWords);
const patternsOf = (sources: Record<string, string>): RegExp[] =>
  Object.values(sources).map((source) => new RegExp(source));
/** What a framework says of any crash, whatever its cause. */
const BANNERS = patternsOf(traces.banner);
const TRACES = [...patternsOf(traces.debugPage), ...BANNERS, ...patternsOf(traces.output)];
const BARE_CLASS = /^[\w.]*(?:Error|Exception)$/;
/** Of a longer text, so much of its start and of its end is read. */
const READ_LENGTH = 50_000;
/** People quote errors in these, in a bug tracker or a manual. */
const QUOTING_TAG = /^(?:article|blockquote|code|samp|textarea|select)$/;
const QUOTING_CLASS = /wiki|markdown|comment|description|prose|highlight|post-|entry-|\bcode\b|\bdiff\b/i;
const TITLE_SEPARATOR = /\s[-–—|·]\s/;
const MAX_TITLES = 3;

/** The message of a stack trace, a language's warning or a framework's debug page. */
export function crashIn(text: string): string | undefined {
  const read =
    text.length > 2 * READ_LENGTH ? `${text.slice(0, READ_LENGTH)} ${text.slice(-READ_LENGTH)}` : text;
  const plain = collapseSpaces(read);
  for (const pattern of TRACES) {
    const match = pattern.exec(plain);
    if (match) return match.groups?.message ?? match[0];
  }
  return undefined;
}

/** Whether a message says only that something has failed, as it would for any other cause. */
export function isGeneric(message: string): boolean {
  return (
    BARE_CLASS.test(message) ||
    BANNERS.some((pattern) => pattern.test(message)) ||
    !FAILURE_WORDS.among(message, 'other').includes('other')
  );
}

/** Leaves out what the page merely quotes, unless its status says that it has failed. */
export function crashOn({ signature, tree, url, controls }: Screen, status = 200): string | undefined {
  const trace = crashIn(signature.text);
  if (!trace || status >= 500) return trace;
  // A log has the app's links around it, where a page that has crashed may have nothing else.
  const showsLog =
    controls.length > 0 && commandsIn(url).some((command) => FAILURE_WORDS.in(command).includes('log'));
  return showsLog ? undefined : crashIn(ownTextOf(tree));
}

/** The title or a first heading, where it says no more than that the app has crashed, or lacks the page. */
export function titleSaying(concept: 'crash' | 'missing', { headings }: Screen): string | undefined {
  const titles = [...headings.slice(0, -1).slice(0, MAX_TITLES), ...headings.slice(-1)];
  return titles
    .flatMap((title) => title.split(TITLE_SEPARATOR))
    .find((title) => {
      const terms = FAILURE_WORDS.among(title, 'other');
      return terms.includes(concept) && !terms.includes('other');
    });
}

/** A wiki links to pages that nobody has written yet. */
export function invitesToCreate({ signature, controls }: Screen): boolean {
  const texts = [signature.text, ...controls.map(({ caption }) => caption)];
  return texts.some((text) => FAILURE_WORDS.in(text).includes('invitation'));
}

function ownTextOf(element: CopiedElement): string {
  const isWhole = element.tag === 'html' || element.tag === 'body';
  const isQuote =
    QUOTING_TAG.test(element.tag) ||
    QUOTING_CLASS.test(attribute(element, 'class')) ||
    element.attributes.includes('contenteditable');
  if (element.rendering?.concealed || (isQuote && !isWhole)) return '';
  return element.children.map((child) => (typeof child === 'string' ? child : ownTextOf(child))).join(' ');
}
