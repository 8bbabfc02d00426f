// Whether the names of a route's guards, wrappers and groups say that it needs a login.

import type { Node } from '@babel/types';
import { spacedWords } from '../../text/words.js';
import { findAll, isCall, nameOf, propertiesIn, type Script } from './scripts.js';

// Both are sought in the code's words, so `requiresAuth: false` reads "requires auth false".
const OPEN =
  /\b(?:guest|anonymous|unauth\w*|(?:no|not|non|un) (?:auth\w*|logged|signed)|logged out|signed out|public(?! false)|(?:auth\w*|login|protected|private)(?: required)? false)\b/;
const CLOSED =
  /\b(?:protected|private|authed|authenticated|authori[sz]ed|(?:logged|signed) in|(?:requires?|ensure|needs?|check|with|is) (?:auth\w*|login|user|admin|session|role)|(?:auth\w*|login) (?:required|true|middleware|gate)|(?:auth\w*|admin|role|permission|login) guard|route access|(?:middleware|before enter) auth\w*)\b/;
const AUTH_MIDDLEWARE = /next-auth|\bwithAuth\b|\bauth as (?:middleware|proxy)\b/;
/** `requireUser(`, `middleware: 'auth'` and `<AuthGuard`. */
const GUARD_CODE =
  /\b(?:(?:require|ensure|with)[A-Z]\w+(?=\()|(?:middleware|auth)\s*:.{0,40})|<\w+(?:Guard|Route)\b/g;
const LOGIN_REDIRECT = /(?:redirect|navigateTo|<Navigate|destination)\b[^;)]{0,60}\/(?:log|sign)[-_]?in\b/i;
const ENTRANCE = /\/(?:(?:log|sign)[-_]?(?:in|up)|register|forgot[\w-]*|reset-?password|password-?reset)$/i;

/** Undefined where the words do not tell. */
export function loginNeedIn(code: string): boolean | undefined {
  const phrase = spacedWords(code);
  return OPEN.test(phrase) ? false : CLOSED.test(phrase) || undefined;
}

/** What a page's or a layout's own code says: its guards, and a redirect to the login page. */
export function loginNeedOfPage(source: string): boolean | undefined {
  const guards = source.match(GUARD_CODE);
  return loginNeedIn(guards?.join(' ') ?? '') ?? (redirectsToLogin(source) || undefined);
}

export function redirectsToLogin(source: string): boolean {
  return LOGIN_REDIRECT.test(source);
}

/** The pages through which one gets a login. A guard around all pages spares them. */
export function isEntrance(route: string): boolean {
  return ENTRANCE.test(route);
}

interface PathList {
  isClosed: boolean;
  prefixes: string[];
}

/** What middleware or a server hook says of a route, by the paths that it lists as open or closed, tests or matches. */
export function loginNeedByLists({ program, source }: Script): (route: string) => boolean | undefined {
  const listOf = (node: Node, isClosed: boolean | undefined): PathList[] => {
    const prefixes = findAll(node, ({ type }) => type === 'StringLiteral')
      .flatMap((literal) => /^\/(?!\()[\w/-]*/.exec(nameOf(literal)) ?? [])
      .map((path) => path.replace(/\/$/, ''));
    return isClosed === undefined || prefixes.length === 0 ? [] : [{ isClosed, prefixes }];
  };
  const saysClosed = (name: string): boolean | undefined =>
    loginNeedIn(name.replace(/^is/, '').replace('unAuth', 'unauth'));
  const variables = findAll(program, (node) => node.type === 'VariableDeclarator');
  const lists = variables.flatMap((list) => listOf(list, saysClosed(nameOf(list))));
  for (const node of findAll(program, (each) => each.type === 'IfStatement')) {
    if (!redirectsToLogin(source.slice(node.start ?? 0, node.consequent.end ?? 0))) continue;
    // A negated test spares its paths.
    const tests = findAll(node.test, isCall, ({ type }) => type !== 'UnaryExpression');
    lists.push(...tests.flatMap((test) => listOf(test, true)));
  }
  if (lists.length === 0 && (redirectsToLogin(source) || AUTH_MIDDLEWARE.test(source)))
    lists.push(...propertiesIn(program, /^matcher$/).flatMap((matcher) => listOf(matcher, true)));
  return (route) => {
    const isListed = (prefix: string): boolean =>
      prefix ? `${route}/`.startsWith(`${prefix}/`) : route === '/';
    const list = lists.find(({ prefixes }) => prefixes.some(isListed));
    return list ? list.isClosed : lists.some(({ isClosed }) => !isClosed) || undefined;
  };
}
