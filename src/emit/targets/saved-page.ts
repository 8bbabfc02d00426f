import type { Analysis } from '../../analysis/scan/scanner.js';
import { languageOf } from '../../read/templates/languages.js';

/** A browser builds no elements from these, whatever templates they hold. */
const UNRENDERED = /<(script|style)\b[^]*?(?:<\/\1|$)|<!--[^]*?(?:-->|$)/gi;
/** What makes, repeats or removes elements. `{{ name }}` only stands for text. */
const LOGIC = [
  // Jinja, ERB, PHP and Smarty
  /\{%|<%|<\?(?:php|=)|\{\/\w+\}/,
  // Handlebars and Go
  /\{\{[-~\s]*(?:[#/>^]|(?:end|template)\b)/,
  // Thymeleaf, Vue, AngularJS, Alpine and Angular
  /\s(?:th:\w+|v-(?:if|for|model)|(?:data-)?ng-(?:if|repeat|model)|x-(?:if|for)|\*ng\w+|\[[\w.()]+\]|formControlName)=/,
];

/** Whether a browser has the file's elements where its source has them, so that positions can name them. */
export function readsAsPage({ file, tree }: Analysis): boolean {
  if (tree.isPlainHtml) return true;
  const isWholePage = languageOf(file.path, file.languageId) === 'html' && /<html\b/i.test(file.text);
  if (!isWholePage) return false;
  const markup = file.text.replace(UNRENDERED, '');
  return !LOGIC.some((sign) => sign.test(markup));
}
