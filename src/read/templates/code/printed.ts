// What an expression that no helper knows adds to the page: a caption, a message, or markup from elsewhere.

import { anyOf } from '../../../text/patterns.js';
import { spacedWords, words } from '../../../text/words.js';
import type { Range, TemplateNode, UnreadNode } from '../nodes.js';
import { computed, type Text } from '../text.js';
import { isTranslator, textOfTokens, translationIn } from './hints.js';
import { isOperator, segmentsOf, type Token } from './tokens.js';

const ERROR = /error/i;
/** Names of output that is no caption. */
const NO_CAPTION =
  /error|csrf|token|flash|render|partial|include|template|yield|slot|hook|valid|icon|svg|hidden/i;
/** `errorEmailLabel` and `labels.validUntil` say that they are captions. `errors.label` does not. */
const CAPTION = /^(?!.*\berrors?\b)(?:.*(?:label|caption)$|.*\b(?:labels|captions|strings|i18n)\b)/i;
/** An entry of a catalog, as in `formatMessage(messages.errorReportEmail)`, unless its name ends as an error's does. */
const CATALOG_ENTRY =
  /^(?!.*(?:error|message|msg|icon)s?$|.*\berrors?\b)\$?(?:m|t|messages|translations?|texts|dict(?:ionary)?)\./i;
/** What a field may be about. Before another word, it says whose caption that is: `tokenName`, `validUntil`. */
const SUBJECT = /^(?:token|template|(?:web)?hook|slot|valid)$/;
/** The last words of names for markup, messages and data. */
const NO_CAPTION_END = /^(?:html|markup|content|part|tag|form|field|input|value|message|msg|feedback)s?$/;
/** `errorReportKey` is the key of a text about errors. `errorKey` and `errorMessageKey` are those of an error. */
const KEY_ABOUT_ERRORS =
  /^error (?!(?:message|msg|text|code|type|translation|required|invalid) )(?:\w+ )+key$/;
const PROSE = /^\p{Lu}|\s/u;
/** Longer code does more than print a caption. */
const MAX_CODE_LENGTH = 400;

/** Calls and variables that put another file's markup, or a caller's, in their place. */
const INCLUDE = anyOf(
  String.raw`include\w* require(?:_once)? render\w* partial\w* template embed component element yield block slot children
  caller \w+_fields \w+_template_part do_settings_\w+`,
  'i',
);
/** What forms include besides their fields. */
const NO_FIELDS = /error|flash|csrf|token|nonce|hidden|button|submit|action|icon|spinner|^settings_fields/i;
const FIELDS = /^(?:form|fields)$/;
/** The includes that name a file of markup. Blocks and slots name none, and `require_once` loads code. */
const FILE_INCLUDE =
  /^(?:include(?!_once)|require$|render|partial|template|embed|component|\w+_template_part)/i;
const FILE_ENDINGS =
  /(?:\.(?:html?|twig|njk|liquid|ejs|j2|jinja2?|php|tpl|erb|hbs|cshtml|jspf?|ftlh?|pug|tmpl|gohtml))+$/;
/** What a folder of forms holds besides whole ones. */
const FORM_PART =
  /^(?:field|input|select|checkbox|textarea|row|group|label|help|widget|macro|header|footer|style|script|media)s?$/;
/** `form`, `$form`, `@login_form`. */
const FORM_VARIABLE = /^[$@]?(?:\w+_)?form$/;

/** The nodes for code whose value is printed, or for a statement, which prints only what it translates or includes. */
export function printedBy(tokens: Token[], isOutput: boolean, { start, end }: Range): TemplateNode[] {
  const leaves = leavesOf(tokens);
  const text = end - start < MAX_CODE_LENGTH ? captionOf(tokens, leaves, isOutput) : undefined;
  const nodes: TemplateNode[] =
    text !== undefined || isOutput ? [{ type: 'text', text: text ?? computed(''), start, end }] : [];
  const include = includeIn(tokens, isOutput);
  if (!include) return nodes;
  const given = leaves.slice(leaves.indexOf(include) + 1);
  const isPartial = isOperator(tokens[0], '>');
  // A controller's `return $this->render('form')` prints nothing here.
  const includesFile =
    (isOutput || include === tokens[0]) && FILE_INCLUDE.test(segmentsOf(include.text).at(-1) ?? '');
  const file = isPartial ? include : includesFile && given.find(({ kind }) => kind === 'string');
  const isGivenForm = given.some(({ text }) => FORM_VARIABLE.test(text));
  const unread =
    (file && includedForm(include.text, file.text, { start, end }, isGivenForm)) ||
    unreadMarkup(include.text, leaves.map(({ text }) => text).join(' '), { start, end });
  return unread ? [...nodes, unread] : nodes;
}

/** An include of a whole form: `users/_form`, `LoginForm.cshtml`, `forms/login.html`, or a file that is given one. */
export function includedForm(
  name: string,
  file: string,
  { start, end }: Range,
  isGivenForm = false,
): UnreadNode | undefined {
  const path = withoutEndings(file).split(/[./\\:]+/);
  const stem = words(path.at(-1) ?? '');
  const isPart = NO_FIELDS.test(stem.join(' ')) || stem.some((word) => FORM_PART.test(word));
  const isForm = stem.at(-1) === 'form' || (!isPart && (isGivenForm || path.at(-2) === 'forms'));
  return isForm ? { type: 'unread', name, fields: 'likely', isForm, start, end } : undefined;
}

/** `form` for `form.html.twig`. */
export function withoutEndings(template: string): string {
  return template.replace(FILE_ENDINGS, '');
}

/** Markup from elsewhere, unless the names in its `description` show that it holds no fields. */
export function unreadMarkup(
  name: string,
  description: string,
  { start, end }: Range,
): UnreadNode | undefined {
  if (NO_FIELDS.test(description)) return undefined;
  const fields = words(description).some((word) => FIELDS.test(word)) ? 'likely' : 'possible';
  return { type: 'unread', name, fields, start, end };
}

/**
 * Undefined where its names say that it prints something else: `csrf_token`, `errors.email`. A string that
 * reads as prose is no name.
 */
function captionOf(tokens: Token[], leaves: Token[], isOutput: boolean): Text | undefined {
  const isExcused = ({ kind, text }: Token): boolean =>
    CAPTION.test(text) ||
    CATALOG_ENTRY.test(text) ||
    (kind === 'name' ? namesSubject(text) || isCaptionKey(text, leaves) : PROSE.test(text));
  const names = (pattern: RegExp, kind: Token['kind']): boolean =>
    leaves.some((leaf) => leaf.kind === kind && pattern.test(leaf.text) && !isExcused(leaf));
  const translation = translationIn(tokens);
  if (translation && !names(ERROR, 'name')) return translation;
  if (!isOutput) return undefined;
  const isNoCaption = names(NO_CAPTION, 'name') || (tokens.length > 1 && names(NO_CAPTION, 'string'));
  return isNoCaption ? undefined : textOfTokens(tokens);
}

/** Whether a word such as `token` only says what a caption is about, as in `tokenName`. */
function namesSubject(name: string): boolean {
  const all = words(name);
  const last = all.at(-1) ?? '';
  if (SUBJECT.test(last) || NO_CAPTION_END.test(last)) return false;
  return !all.some((word) => NO_CAPTION.test(word) && !SUBJECT.test(word));
}

/** Where nothing translates it, `errorApiKey` is the error of a field for a key. */
function isCaptionKey(name: string, leaves: Token[]): boolean {
  const segments = segmentsOf(name);
  const isKey = KEY_ABOUT_ERRORS.test(spacedWords(segments.pop() ?? ''));
  return isKey && !segments.some((owner) => ERROR.test(owner)) && leaves.some(isTranslator);
}

/** The name of an include. Only output can do without arguments: `{children}`, `<%= yield %>`. */
function includeIn(tokens: Token[], isOutput: boolean): Token | undefined {
  // Handlebars writes `{{> name}}`.
  if (isOperator(tokens[0], '>')) return tokens[1];
  return tokens.find(({ kind, text }, index) => {
    const next: Token | undefined = tokens[index + 1];
    const isCalled = next ? next.kind !== 'operator' && next.text !== '[' : isOutput && index === 0;
    return kind === 'name' && isCalled && INCLUDE.test(segmentsOf(text).at(-1) ?? '');
  });
}

/** The names and strings of an expression, at any depth. */
function leavesOf(tokens: Token[], leaves: Token[] = []): Token[] {
  for (const token of tokens) {
    if (token.kind === 'group') leavesOf(token.children, leaves);
    else if (token.kind === 'name' || token.kind === 'string') leaves.push(token);
  }
  return leaves;
}
