// The syntaxes that are HTML with holes in it, and how to tell which one a file has.

import { firstMatching } from '../../text/patterns.js';
import { BLADE_DIRECTIVES, BRACED_BLOCKS, RAZOR_CODE } from './holes/at-signs.js';
import {
  bracesRule,
  commentRule,
  expressionRule,
  holeFinder,
  markerRule,
  scriptletRule,
} from './holes/delimiters.js';
import type { HoleFinder } from './holes/hole.js';
import { PHP_CODE } from './holes/php.js';

export interface Syntax {
  holes: HoleFinder;
  /** Whether `<Input>` is a component, rather than HTML in capitals. */
  capitals?: boolean;
}

const MUSTACHES = expressionRule(/\{\{/, '}}', 'output');
const DOLLAR_BRACES = expressionRule(/[$#]\{/, '}', 'output');
const TAGS = [
  commentRule(
    /\{%[-\s]*(?:comment|schema|javascript|style|stylesheet|doc)\b/,
    /\{%[-\s]*end(?:comment|schema|javascript|style|stylesheet|doc)[-\s]*%\}/,
  ),
  expressionRule(/\{%/, '%}', 'statement'),
  MUSTACHES,
];
const JINJA = holeFinder(commentRule(/\{#/, /#\}/), ...TAGS);
const SCRIPTLETS = [
  commentRule(/<%--/, /--%>/),
  commentRule(/<%(?:-?\s?#|@|!--)/, /%>/),
  scriptletRule(/<%(?:==?|:)/, '%>', 'output'),
  scriptletRule(/<%/, '%>', 'statement'),
];
const SCRIPTS_AND_STYLES = [
  commentRule(/<script\b/, /<\/script>/),
  commentRule(/<style\b/, /<\/style>/),
  commentRule(/<!--/, /-->/),
];
const BRACES = [commentRule(/\{\s*\/\*/, /\*\/\s*\}/), bracesRule(/\{/)];

export const SYNTAXES = {
  jinja: { holes: JINJA },
  django: { holes: JINJA },
  twig: { holes: JINJA, capitals: true },
  liquid: { holes: holeFinder(commentRule(/\{%[-\s]*#/, /%\}/), ...TAGS) },
  go: { holes: holeFinder(commentRule(/\{\{-? ?\/\*/, /\*\/ ?-?\}\}/), MUSTACHES) },
  handlebars: {
    holes: holeFinder(
      commentRule(/\{\{~?!--/, /--~?\}\}/),
      commentRule(/\{\{~?!/, /\}\}/),
      expressionRule(/\{\{\{/, '}}}', 'output'),
      MUSTACHES,
    ),
    capitals: true,
  },
  erb: { holes: holeFinder(...SCRIPTLETS) },
  ejs: { holes: holeFinder(scriptletRule(/<%-/, '%>', 'output'), ...SCRIPTLETS) },
  php: { holes: holeFinder(PHP_CODE) },
  blade: {
    holes: holeFinder(
      commentRule(/\{\{--/, /--\}\}/),
      commentRule(/@php\b(?!\s*\()/, /@endphp/),
      expressionRule(/\{!!/, '!!}', 'output'),
      expressionRule(/@?\{\{/, '}}', 'output'),
      PHP_CODE,
      ...BLADE_DIRECTIVES,
    ),
  },
  smarty: {
    holes: holeFinder(
      commentRule(/\{\*/, /\*\}/),
      MUSTACHES,
      expressionRule(/\{(?=[$#/a-z_'"])/, '}', 'output'),
    ),
  },
  jsp: {
    holes: holeFinder(
      expressionRule(/<%@\s*(?=include\b)/, '%>', 'statement'),
      ...SCRIPTLETS,
      DOLLAR_BRACES,
      // These tags are logic, and may stand inside other tags.
      expressionRule(/<(?=c:(?:if|when|otherwise|choose|forEach)\b)/, '>', 'open'),
      markerRule(/<\/c:(?:if|when|otherwise|choose|forEach)>/, 'close'),
      expressionRule(
        /<(?:c:(?:out|url)|s:(?:text|url|date)|(?:fmt|spring|bean):(?:message|url))\s(?:\s*(?:key|code|value|name)=)?/,
        '>',
        'output',
      ),
      // Any library's tag may print an attribute's value: `action="<app:link page='login'/>"`.
      expressionRule(/(?<==["'])<(?=\w+:\w)/, '>', 'output'),
    ),
  },
  freemarker: {
    holes: holeFinder(
      commentRule(/<#--/, /-->/),
      markerRule(/<\/[#@][\w.]*>/, 'close'),
      expressionRule(/<[#@]/, '>', 'statement'),
      DOLLAR_BRACES,
    ),
  },
  razor: {
    holes: holeFinder(commentRule(/@\*/, /\*@/), ...RAZOR_CODE),
    capitals: true,
  },
  thymeleaf: { holes: holeFinder(expressionRule(/\[\[(?=[$#*]\{)/, ']]', 'output')) },
  angular: { holes: holeFinder(MUSTACHES, ...BRACED_BLOCKS) },
  vue: { holes: holeFinder(MUSTACHES), capitals: true },
  svelte: { holes: holeFinder(...SCRIPTS_AND_STYLES, ...BRACES), capitals: true },
  astro: {
    holes: holeFinder(commentRule(/^\s*---/, /\n---/), ...SCRIPTS_AND_STYLES, ...BRACES),
    capitals: true,
  },
  lit: { holes: holeFinder(bracesRule(/\$\{/)) },
  /** JSX that does not parse, as while it is typed: its tags are still read. */
  brokenJsx: {
    holes: holeFinder(
      commentRule(/\/\*/, /\*\//),
      markerRule(/(?<!\S)\/\/.*|(?<=\w)<(?!\/)/, 'comment'),
      bracesRule(/(?<==)\{|\{(?=\.\.\.)/),
    ),
    capitals: true,
  },
} satisfies Record<string, Syntax>;

export type TextSyntax = keyof typeof SYNTAXES;
export type IndentedSyntax = 'haml' | 'slim' | 'pug';
export type SyntaxName = TextSyntax | IndentedSyntax;

export const JINJA_FAMILY: SyntaxName[] = ['jinja', 'django', 'twig'];
export const RUBY_SYNTAXES: SyntaxName[] = ['erb', 'haml', 'slim'];

/** What gives away the syntax of a file whose name does not. The first that matches counts. */
const SIGNS: [RegExp, TextSyntax][] = [
  [/\{%\s*(?:csrf_token|load|url|trans(?:late)? ["'])/, 'django'],
  [/\{%[-\s]*\w/, 'jinja'],
  [/<\?(?:php|=)/, 'php'],
  [/\{\{-?\s*(?:\$?\.\w|\/\*|(?:define|template) "|end[\s-]*\}\})/, 'go'],
  [/\s(?:xmlns:th|(?:th:|data-th-|layout:)[a-z]+)=/, 'thymeleaf'],
  [/<%[@-]-?\s*(?:page|taglib|include|tag|attribute)\b|<[hc]:[a-z]/, 'jsp'],
  [/<%=?\s*(?:f\.|form_|end\b)/, 'erb'],
  [
    /\s(?:\*ng[A-Z]|\[\(?[\w.]+\)?\]=|\(\w+\)=|formControlName=|(?:data-)?ng-[a-z]+=)|@(?:if|for|switch) \(/,
    'angular',
  ],
  [/\sv-(?:model|if|for|bind|on)\b/, 'vue'],
  [/\{\{~?[#>!{]/, 'handlebars'],
  [/<%/, 'ejs'],
  [/\{\/(?:if|foreach)\}/, 'smarty'],
  [/\{\{|\{#\s/, 'jinja'],
  [/\{\$\w/, 'smarty'],
];

export function sniffSyntax(source: string): TextSyntax {
  return firstMatching(SIGNS, source) ?? 'vue';
}
