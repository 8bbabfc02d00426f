// Turns each router's way of writing a path into one: `/projects/:id/edit`. Optional parts are left out.

/** `<int:pk>` and `<any(a, b):kind>`, in Django and Flask. */
const ANGLED = /<(?:[^<>]*:)?(\w+)>/g;
/** `{id}`, `{id?}`, `{id:\d{3}}`, `{id<\d+>?1}`, `{*rest}` and `{page=1}`, with the dot of a format suffix. */
const BRACED = /(\.?)\{[*!]*(\w+)((?:[^{}]|\{[^{}]*\}|\{\{[^{}]*\}\})*)\}/g;
/** What follows the name of an optional one. */
const OPTIONAL_IN_BRACES = /^(?:<.*>)?\?|\?$|^(?::\w+)*=/;
/** `:id`, `:id?`, `:id(\d+)` and `:rest(.*)*`. A bracket that opens with `/`, `.:` or `:` is an optional part of Rails. */
const COLONED = /:(\w+)(?:\((?!\/|\.?:)(?:[^()]|\([^()]*\))*\))?(\?|[*+](?!\w))?/g;
/** `(/:locale)` in Rails, and `{/:id}` in Express. */
const OPTIONAL_PART = /\([^()]*\)|\{[^{}]*\}/g;
/** A class of characters, or an escaped bracket. */
const CLASS_OR_BRACKET = /\\[()]|(?<!\\)\[(?:[^\]\\]|\\.)*\]/g;
/** Anchors, optional characters and backslashes. */
const REGEX_SYNTAX = /\\[AZ]|[$^]|\\?.\?|\\/g;

/** Joins prefixes and a path, written in the syntax of any router that is set up in code. It ends in no slash. */
export function routePath(...parts: string[]): string {
  return exactRoutePath(...parts).replace(/(?<=.)\/$/, '');
}

/** The same for a router to which a last slash matters. */
export function exactRoutePath(...parts: string[]): string {
  const path = parts
    .filter(Boolean)
    .join('/')
    .replace(BRACED, (_, dot: string, name: string, rest: string) =>
      OPTIONAL_IN_BRACES.test(rest) || name === '_format' ? '' : `${dot}:${name}`,
    )
    .replace(ANGLED, ':$1')
    .replace(COLONED, (_, name: string, count = '') => (count === '?' || count === '*' ? '' : `:${name}`));
  const required = innermostFirst(path, OPTIONAL_PART, () => '')
    // A named wildcard is a parameter. A bare one, an optional step and a format are left out.
    .replace(/\*(\w+)/g, ':$1')
    .replace(/\*|[^/]*\?(?=\/|$)|\.:format$/g, '');
  return `/${required}`.replace(/\/{2,}/g, '/');
}

/**
 * The path of a page in a file-based router, from its folders and its name without the ending. The caller leaves
 * out what only its own router ignores, such as `index`, `+page` and `_layout`.
 */
export function fileRoutePath(segments: readonly string[]): string {
  const written = segments.map((segment) =>
    segment
      // Groups, slots and optional parameters: `(shop)`, `@modal`, `($lang)`, `[[lang]]`, `{-$lang}`.
      .replace(/^\(.*\)$|^@\w+$|\[\[.*?\]\]|\{-\$\w+\}/g, '')
      .replace(
        /\[(?:\.{3})?([a-z_][\w-]*)(?:=\w+)?\]/gi,
        (_, name: string) => `:${name.replaceAll('-', '_')}`,
      )
      .replace(/\{\$(\w+)\}|\$(\w+)/g, ':$1$2')
      .replace(/^\$$/, ':splat')
      .replace(/\[(.)\]/g, '$1'),
  );
  return routePath(...written);
}

/** An innermost group of a regular expression, with its kind (`?P<pk>`, `?:`), its content and its count. */
const GROUP = /\((\?P?<\w+>|\?<?[:=!]|\?[a-z]+(?=\)))?([^()]*)\)([?*]?)\+?/g;
/** A class of characters with its count, once brackets have been taken out of the way. */
const WILDCARD = /(?:\\[dwS]|(?<!\\)\.(?=[*+]))([*+?]|\{[\d,]*\})?\??/g;

/** The piece of a path that a regular expression matches: `^(?P<pk>\d+)/edit/$` gives `:pk/edit/`. */
export function regexRoutePart(expression: string): string {
  const plain = expression.replace(CLASS_OR_BRACKET, '\\w');
  const ungrouped = innermostFirst(plain, GROUP, (_, kind = '', inner, count) => {
    const name = /<(\w+)>/.exec(kind)?.[1];
    if (count || (kind && !name && kind !== '?:')) return '';
    if (name) return `:${name}`;
    return kind || /^[\w|-]+$/.test(inner) ? inner.split('|')[0] : ':id';
  });
  return ungrouped
    .replace(WILDCARD, (_, count) => (count === '*' || count === '?' ? '' : ':id'))
    .replace(/\/\?/g, '/')
    .replace(REGEX_SYNTAX, '');
}

/** Replaces brackets from the inside out, until none is left. */
function innermostFirst(text: string, brackets: RegExp, replace: (...match: string[]) => string): string {
  const replaced = text.replace(brackets, replace);
  return replaced === text ? text : innermostFirst(replaced, brackets, replace);
}
