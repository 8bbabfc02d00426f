// What a view function or the methods of a view class render, and with which forms.

import type { Codebase, CodeName, View } from '../codebase.js';
import { findTemplate } from '../jinja/project.js';
import { lastName, type PyExpression } from './expressions.js';
import type { PyValue, Resolver } from './resolver.js';
import { modulesWith, PyScope, spanKey } from './scope.js';

/** A form class, or the call that makes one. */
export interface FormName extends CodeName {
  /** For `valueAt`. A library's own form has none. */
  key?: string;
  prefix?: string;
}

/** A template by its name, and the forms that it is given. */
export interface Rendered {
  template: string;
  models: Record<string, FormName>;
}

const TEMPLATE_NAME = /^[\w./-]+\.(?:html?|jinja2?|j2|djhtml)$/;
/** A name in a known folder, of which code computes one part. */
const FAMILY = /^[\w-]+\/[\w/-]*\*[\w-]*\.html$/;
/** `login_required`, `PermissionRequiredMixin`, `requires_auth` and `user_passes_test`, but not `login_not_required`. */
export const LOGIN_CHECK =
  /(?<!not_?|no_?)(?:login|auth\w*|permissions?|admin[a-z]*|moderator|user|member|owner|manager|staff\w*|superuser|roles?)_?(?:required|accepted)|requires?_(?:login|auth|admin|role|perm)|passes_?test/i;
const FORM_LIKE = /form|filter/i;
/** How many calls may lie between a view and the code that makes its form or renders its template. */
const MAX_CALLS = 4;
const FORM_BASE = /(?:Form|Form[sS]et|FilterSet|_factory|model_form)$/;
/** `%s`, `%(name)s` and `{name}`. */
const FORMAT_SLOT = /%(?:\(\w+\))?[sd]|\{\w*\}/g;

export function formNamed(value: PyValue, prefix?: string): FormName {
  const isOwn = value.kind === 'class' || value.kind === 'call';
  return isOwn
    ? { file: value.file, name: lastName(value), key: spanKey(value), prefix }
    : { name: value.text, prefix };
}

/** The form that an expression makes, or whose class it names. */
export async function formIn(
  resolver: Resolver,
  given: PyValue | undefined,
  calls = 0,
): Promise<FormName | undefined> {
  if (!given || calls > MAX_CALLS) return undefined;
  const value = await resolver.resolve(given);
  if (value.kind === 'function')
    return formIn(
      resolver,
      value.returned.findLast(({ text }) => text !== 'None'),
      calls + 1,
    );
  if (value.kind !== 'call') {
    const isForm = (await resolver.lineage(value)).some((base) => FORM_BASE.test(base.text));
    return isForm ? formNamed(value) : undefined;
  }
  if (/form(?:set)?_factory$|^model_form$/.test(lastName(value))) return formNamed(value);
  const form = await formIn(resolver, await resolver.callee(value), calls + 1);
  return form && { ...form, prefix: (await resolver.constant(value.named.get('prefix'))) ?? form.prefix };
}

/** The forms that these functions hold under a name: in a variable, a dict or a keyword argument. Earlier ones count first. */
export async function formsIn(resolver: Resolver, functions: PyScope[]): Promise<Record<string, FormName>> {
  const entries = functions.flatMap(({ expressions, body }) => [
    ...expressions.flatMap(({ named }) => [...named]),
    ...expressions.flatMap(({ text, items }) =>
      text.endsWith('.setdefault') && items[1] ? [[items[0].text, items[1]] as const] : [],
    ),
    ...body.statements.map(({ target, value }) => [lastName({ text: target }), value] as const),
  ]);
  return namedForms(resolver, entries);
}

async function namedForms(
  resolver: Resolver,
  entries: (readonly [string, PyExpression])[],
): Promise<Record<string, FormName>> {
  const forms = new Map<string, FormName>();
  for (const [name, value] of entries) {
    const isLikely =
      FORM_LIKE.test(name) || (/^(?:call|name)$/.test(value.kind) && FORM_LIKE.test(value.text));
    const form = name && isLikely && !forms.has(name) ? await formIn(resolver, value) : undefined;
    if (form) forms.set(name, form);
  }
  return Object.fromEntries(forms);
}

/** The functions, and those of the project whose results they return. */
export async function withDelegates(resolver: Resolver, functions: PyScope[]): Promise<PyScope[]> {
  const reached = new Set(functions);
  for (const { returned } of reached) {
    for (const call of returned.filter(({ kind }) => kind === 'call')) {
      const callee = await resolver.callee(call);
      if (callee.kind === 'function' && reached.size < functions.length + MAX_CALLS) reached.add(callee);
    }
  }
  return [...reached];
}

/** The templates that these functions name. A call's own arguments count before the functions' other forms. */
export async function renderedBy(
  resolver: Resolver,
  functions: PyScope[],
  models: Rendered['models'],
): Promise<Rendered[]> {
  const rendered: Rendered[] = [];
  for (const { expressions } of functions) {
    const calls = expressions.filter(({ kind, text }) => kind === 'call' && /render|Template/.test(text));
    const computed = calls
      .flatMap(({ items }) => items.slice(0, 2))
      .filter((item) => (item.kind === 'name' && /templ/i.test(item.text)) || patternOf(item));
    for (const name of [...expressions.filter(({ kind }) => kind === 'string'), ...computed]) {
      const template =
        name.kind === 'string' ? name.text : ((await resolver.constant(name)) ?? patternOf(name));
      if (!TEMPLATE_NAME.test(template) && !FAMILY.test(template)) continue;
      const call = calls.find(({ items }) => items.includes(name));
      const given = call ? [call, ...call.items].flatMap((part) => [...part.named]) : [];
      rendered.push({ template, models: { ...models, ...(await namedForms(resolver, given)) } });
    }
  }
  return rendered;
}

/** A string that is made by `+`, `%`, `format` or interpolation, with `*` for what is put in. */
function patternOf({ kind, text, items, head }: PyExpression): string {
  if (kind === 'sum')
    return items.map((item) => (item.kind === 'string' ? item.text : patternOf(item) || '*')).join('');
  const format = text === 'binary_operator' ? items[0] : text === '().format' ? head : undefined;
  return format?.kind === 'string' ? format.text.replace(FORMAT_SLOT, '*') : '';
}

/** The templates that fit a computed name, without partials and those that code names in full. */
async function familyOf(codebase: Codebase, pattern: string): Promise<string[]> {
  const fitting = new RegExp(`(?<=/templates/)${pattern.replace('.', '\\.').replace('*', '(?!_)[\\w-]+')}$`);
  const names = (await codebase.files()).matching(fitting).map((path) => fitting.exec(path)?.[0] ?? '');
  const namers = await Promise.all(names.map((name) => modulesWith(codebase, new RegExp(`['"]${name}['"]`))));
  return names.filter((_, index) => namers[index].length === 0);
}

/** One view for each template that exists. `from` is the file of the handler. */
export async function viewsShowing(
  codebase: Codebase,
  rendered: Rendered[],
  from: string,
  access: Pick<View, 'routes' | 'needsLogin'>,
): Promise<View[]> {
  const files = await codebase.files();
  const views = new Map<string, View>();
  for (const { template, models } of rendered) {
    for (const name of FAMILY.test(template) ? await familyOf(codebase, template) : [template]) {
      const file = findTemplate(files, name, from);
      if (file) views.set(JSON.stringify([file, models]), { ...access, files: [file], models });
    }
  }
  return [...views.values()];
}

export function methodsOf(lineage: PyValue[]): PyScope[] {
  return lineage.flatMap((base) =>
    base instanceof PyScope ? base.body.scopes.filter(({ kind }) => kind === 'function') : [],
  );
}
