// What a Django view renders: a function, or a class with the arguments of its `as_view`.

import type { Codebase } from '../codebase.js';
import { calledOn, lastName, pyExpressionsIn, type PyExpression } from '../python/expressions.js';
import {
  formIn,
  formNamed,
  formsIn,
  LOGIN_CHECK,
  methodsOf,
  renderedBy,
  withDelegates,
  type FormName,
  type Rendered,
} from '../python/handlers.js';
import { Resolver, type PyValue } from '../python/resolver.js';
import { PyScope, spanKey, valueAt } from '../python/scope.js';
import { builtInView } from './built-ins.js';

export interface DjangoHandler {
  /** The class or function. */
  view: PyValue;
  rendered: Rendered[];
  needsLogin?: boolean;
  /** It answers no GET request. */
  onlyPosts: boolean;
}

/** What a generic view adds to its model's name for its default template. */
const SUFFIXES: [RegExp, string][] = [
  [/(?:Create|Update)(?:WithInlines)?View$/, '_form'],
  [/DeleteView$/, '_confirm_delete'],
  [/DetailView$/, '_detail'],
  [/FilterView$/, '_filter'],
  [/ListView$/, '_list'],
];
/** The app's folder in `shop/models.py` and `shop/models/order.py`. */
const APP_OF_MODELS = /([^/]+)\/(?:\w*models\.py|models\/.*)$/;

/** A template reads such a method of its view as `view.login_form`, or as a variable that a decorator makes. */
const FORM_PROPERTY = /^(?!get_|_)\w+_form$/;

/** A derivation, whose key names a class, a function or a call of `as_view`. */
export async function handlerAt(codebase: Codebase, key: string): Promise<DjangoHandler | undefined> {
  const value = await valueAt(codebase, key);
  if (!value) return undefined;
  const call = value instanceof PyScope ? undefined : value;
  const view = call ? await new Resolver(codebase).resolve(calledOn(call)) : value;
  const resolver = new Resolver(codebase, view.kind === 'class' ? view : undefined);
  const lineage = await resolver.lineage(view);
  const functions = await withDelegates(resolver, view.kind === 'function' ? [view] : methodsOf(lineage));
  const models = await formsIn(resolver, functions);
  const decorators = [...lineage, ...functions].flatMap((each) =>
    each instanceof PyScope ? each.decorators.flatMap(pyExpressionsIn) : [],
  );
  const signs = [...lineage, ...decorators].map(lastName);
  const builtIn = lineage
    .map((base) => (base instanceof PyScope ? undefined : builtInView(base)))
    .find(Boolean);
  const needsLogin =
    signs.some((sign) => LOGIN_CHECK.test(sign)) ||
    (signs.includes('login_not_required') ? false : builtIn?.needsLogin);
  const onlyPosts = signs.includes('require_POST');
  // It may hand the request on to a class: `return Edit.as_view()(request)`.
  const handedOn: Rendered[] = [];
  const returned = functions.flatMap((each) => each.returned).filter(({ kind }) => kind === 'call');
  const callees = await Promise.all(returned.map((call) => resolver.callee(call)));
  for (const call of [...functions.flatMap(({ expressions }) => expressions), ...callees])
    if (call.kind === 'call' && lastName(call) === 'as_view')
      handedOn.push(...((await codebase.fact(handlerAt, spanKey(call)))?.rendered ?? []));
  if (view.kind === 'function') {
    const rendered = [...(await renderedBy(resolver, functions, models)), ...handedOn];
    return { view, rendered, needsLogin, onlyPosts };
  }

  const option = async (name: string): Promise<PyValue | undefined> => {
    const given = call?.named.get(name);
    return given ? resolver.resolve(given) : resolver.attribute(view, name);
  };
  const form =
    (await formIn(resolver, await option('get_form_class'))) ??
    (await formIn(resolver, (await option('authentication_form')) ?? (await option('form_class')))) ??
    (await formIn(resolver, await option('get_form'))) ??
    ((await option('fields')) && !signs.includes('DeleteView')
      ? formNamed(call?.named.has('fields') ? call : view)
      : builtIn && { name: builtIn.form });
  if (form)
    models.form = {
      ...form,
      prefix: (await prefixOf(resolver, functions, await option('prefix'))) ?? form.prefix,
    };
  for (const getter of functions.filter(({ text }) => FORM_PROPERTY.test(text))) {
    const held = await formIn(resolver, getter);
    if (held) models[getter.text] ??= held;
  }
  const filter = await formIn(resolver, await option('filterset_class'));
  if (filter) models.filter = filter;
  const named = await renderedBy(resolver, functions, models);
  const template =
    (await resolver.constant((await option('template_name')) ?? (await option('template')))) ??
    builtIn?.template ??
    (await defaultTemplate(resolver, lineage, option));
  const steps = await stepsOf(resolver, call?.items[0] ?? (await option('form_list')));
  const pages = steps.length > 0 ? steps.map((wizard) => ({ ...models, wizard })) : [models];
  const own: Rendered[] = template ? pages.map((each) => ({ template, models: each })) : [];
  for (const wizard of steps) {
    const shown = await stepTemplate(resolver, functions, wizard.prefix ?? '');
    if (shown) own.push({ template: shown, models: { ...models, wizard } });
  }
  return { view, rendered: [...own, ...named, ...handedOn], needsLogin, onlyPosts };
}

/** The forms of a wizard of django-formtools. Each has its step's name, or else its number, as its prefix. */
async function stepsOf(resolver: Resolver, list: PyValue | undefined): Promise<FormName[]> {
  const steps: FormName[] = [];
  for (const [position, step] of (await resolver.list(list)).entries()) {
    const [name, given] = step.kind === 'list' ? step.items : [undefined, step];
    const form = await formIn(resolver, given);
    if (form) steps.push({ ...form, prefix: (await resolver.constant(name)) ?? String(position) });
  }
  return steps;
}

/** A wizard may look its template up by the step: `return [TEMPLATES[self.steps.current]]`. */
async function stepTemplate(
  resolver: Resolver,
  methods: PyScope[],
  step: string,
): Promise<string | undefined> {
  const getter = methods.find(({ text }) => text === 'get_template_names');
  const entry = getter?.expressions.find(({ kind, text }) => kind === 'name' && text.endsWith('.*'));
  return entry && resolver.constant({ ...entry, text: entry.text.slice(0, -1) + step });
}

/** A view gives its form a prefix in `get_form_kwargs`, in `get_prefix`, or as an option. */
function prefixOf(
  resolver: Resolver,
  methods: PyScope[],
  option: PyValue | undefined,
): Promise<string | undefined> {
  const [kwargs, getter] = ['get_form_kwargs', 'get_prefix'].map((name) =>
    methods.find(({ text }) => text === name),
  );
  const given =
    kwargs?.body.statements.find(({ target }) => target.endsWith('.prefix'))?.value ??
    kwargs?.expressions.find(({ named }) => named.has('prefix'))?.named.get('prefix');
  return resolver.constant(given ?? getter?.returned.at(-1) ?? option);
}

async function defaultTemplate(
  resolver: Resolver,
  lineage: PyValue[],
  option: (name: string) => Promise<PyValue | undefined>,
): Promise<string | undefined> {
  const generic = lineage
    .map(({ kind, text }) => kind !== 'class' && SUFFIXES.find(([pattern]) => pattern.test(text)))
    .find(Boolean);
  const model =
    generic &&
    ((await option('model')) ??
      (await modelOfQuery(resolver, (await option('queryset')) ?? (await option('get_queryset')))));
  if (!generic || !model) return undefined;
  const app = model.kind === 'class' ? APP_OF_MODELS.exec(model.file)?.[1] : 'auth';
  const suffix = (await resolver.constant(await option('template_name_suffix'))) ?? generic[1];
  return `${app ? `${app}/` : ''}${lastName(model).toLowerCase()}${suffix}.html`;
}

/** `Order`, of `Order.objects.filter(…)`. */
async function modelOfQuery(resolver: Resolver, query: PyValue | undefined): Promise<PyValue | undefined> {
  const parts: PyExpression[] =
    query instanceof PyScope ? query.expressions : query ? pyExpressionsIn(query) : [];
  const manager = parts.find(({ text }) => text.includes('.objects'));
  return manager && resolver.resolve({ ...manager, kind: 'name', text: manager.text.split('.objects')[0] });
}
