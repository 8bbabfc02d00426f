// Quick tests of whether a file needs converting at all. Most files of a folder scan end here.

/** Where an Angular component's inline template or a Lit template starts. */
export const INLINE_TEMPLATE =
  /\btemplate\s*:\s*(?:\/\*[^*]{0,20}\*\/\s*)?[`'"]\s*[<@{]|(?<![`.])\bhtml`(?=\s*[<$])/;
/** The start tag of a `script` that holds a client-side template. */
export const TEMPLATE_SCRIPT =
  /<script\s[^<>]*type=["']?text\/(?:x-|ng-)?(?:[a-z-]{0,20}template|html|tmpl|handlebars|mustache)/;

/** A tag where an expression starts: `return <Form`, `(<div`, `=> <>`. */
const JSX_START = /(?:[(?:&|,=]|=>|\breturn|\bdefault)\s*<(?:[A-Za-z][\w.]*[\s/>]|>)/g;
/** The start of a line, up to a point inside a comment or a string. */
const NOT_CODE = /^\s*(?:\*|\/[/*])|\s\/\/|^[^'"`]*(?:(['"`])[^'"`]*\1[^'"`]*)*['"`][^'"`]*$/;
/** Only a minifier writes longer lines before a tag, and it leaves no JSX. */
const MAX_LINE_LENGTH = 300;
const JSX_END = /<\/[\w.]*>|\/>/;

/** A custom element that is plainly a field: named after a control, and with a caption or a name. */
const CONTROL = '(?:input|select|textarea|checkbox|radio|switch|toggle|text-?field|picker|combo-?box|range)';
const COMPONENT = new RegExp(
  String.raw`<[a-z]+[-:](?:${CONTROL}\s(?:[^<>]*\s)?(?:name|path)|[a-z-]{0,40}${CONTROL}\s(?:[^<>]*\s)?(?:label|placeholder))=`,
);
/** Each pattern is tried only where the page has the part before it, which is several times faster to find. */
const TEMPLATE_SIGNS: [part: string | RegExp, sign: RegExp][] = [
  // `{{`, `{%`, Smarty's `{$a}` and `{/if}`, Jinja's `{# `, and Thymeleaf's `th:text="${`.
  ['{', /\{[{%]|\{\$(?![.(])|\{\/(?:if|foreach)\}|\{#\s|\{(?<=(?:th[:-]|layout:)[a-z]{1,12}="[$*#@~]\{)/],
  ['%>', /<%/],
  [/:(?:replace|insert|include|decorat)/, /\s(?:th:(?:replace|insert|include)|layout:decorat\w+)=/],
  ['?>', /<\?(?:php|=)/],
  ['-model', /\s(?:v|x|ng|data-ng)-model[=.]/],
  [']=', /\s\[[\w.()]+\]=/],
  ['*ng', /\s\*ng[A-Z]/],
  ['ControlName=', /formControlName=/],
  [
    /type=["']?text\/(?!javascript["']|css["'])/,
    new RegExp(String.raw`${TEMPLATE_SCRIPT.source}[^<>]*>(?!\s*</)`),
  ],
  ['', COMPONENT],
];
/** What frameworks leave in the DOM that they render. */
const RENDERED = /\s(?:_ngcontent-|_nghost-|ng-reflect-|data-v-[\da-f]{6})|\bng-(?:pristine|scope)\b/;
/** The delimiters and attributes that only a template has. */
const TEMPLATE_CODE = /\{%|<%|<\?|\s(?:th:|data-th-|layout:|v-|ng-model|\[\(|formControl)/;

/** In plain JavaScript most tags are in strings and comments, so there one must also be seen in code. */
export function holdsJsx(script: string, isPlainJavaScript: boolean): boolean {
  if (!JSX_END.test(script)) return false;
  if (!isPlainJavaScript) return true;
  for (const { index } of script.matchAll(JSX_START)) {
    const before = script.slice(Math.max(index - MAX_LINE_LENGTH, 0), index);
    const line = before.slice(before.lastIndexOf('\n') + 1);
    if (line.length < MAX_LINE_LENGTH && !NOT_CODE.test(line)) return true;
  }
  return false;
}

/** Whether an `.html` file is a template, or uses components, rather than being a finished page. */
export function hasTemplateSigns(html: string): boolean {
  const has = (part: string | RegExp): boolean =>
    typeof part === 'string' ? html.includes(part) : part.test(html);
  return TEMPLATE_SIGNS.some(([part, sign]) => has(part) && has(sign)) && !RENDERED.test(html);
}

/** A whole page with no more of a template than a stray `{{`: its custom elements have been rendered. */
export function isFinishedPage(html: string): boolean {
  return /<html\b/i.test(html) && !COMPONENT.test(html) && !TEMPLATE_CODE.test(html);
}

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

/** Whether it is a whole page in which no template makes, repeats or removes elements. */
export function isFixedPage(html: string): boolean {
  if (!/<html\b/i.test(html)) return false;
  const markup = html.replace(UNRENDERED, '');
  return !LOGIC.some((sign) => sign.test(markup));
}
