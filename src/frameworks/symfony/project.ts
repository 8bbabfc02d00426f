// Joins Symfony's controllers to the templates that they render, and to the forms that they give those.

import { tokenize } from '../../read/templates/code/tokens.js';
import { propsOf } from '../../read/templates/elements/attributes.js';
import { subjectOf, type TemplateNode } from '../../read/templates/nodes.js';
import { outlineOf } from '../../read/templates/outline.js';
import { groupBy } from '../../text/group-by.js';
import { words } from '../../text/words.js';
import { annotationsNamed, type Class, type ClassMethod } from '../classes/declarations.js';
import { needsLoginAt } from '../classes/endpoints.js';
import { callsAmong, expressionsIn, itemOf, literalIn } from '../classes/expressions.js';
import {
  classesIn,
  filesWith,
  lineageNamed,
  lineageOf,
  methodIn,
  reachedFrom,
  textsOf,
} from '../classes/lookup.js';
import type { Codebase, CodeName, Template, View } from '../codebase.js';
import { pagesByModels } from '../conventions/definitions.js';
import { exactRoutePath } from '../conventions/route-paths.js';
import { findTemplate } from '../jinja/project.js';
import { DEFAULT_BLOCK, type DirectiveReader, type Page, type ProjectReader } from '../project-reader.js';
import { formMadeBy, makerOf, type Maker } from './form-types.js';
import { guessedForm } from './guessed-forms.js';
import { isMisfit, withForms } from './rendering.js';
import { actionPaths, needsLoginFor, routingOf } from './routes.js';
import type { FormNode } from './widgets.js';

export const reader: ProjectReader = { directives, views, complete };

const HANDLER_FILE = /(?:Controller|Action|Components?)\b.*\.php$/;
const MAY_RENDER = /\.twig|Template\b|Route\b|AsLiveComponent/;
const RENDER = /^(?:render(?:Form|View|Response|Block)?|stream)$/;
/** What the two-factor bundle gives its template, unless the firewall says otherwise. */
const BUNDLE_NAMES = new Map([
  ['authCodeParameterName', '_auth_code'],
  ['trustedParameterName', '_trusted'],
]);
const THEME_BLOCK = /^block \w+_(?:widget|row)\b/;
const EMBEDDED = /\bcontroller\(\s*['"]([\w\\]+)::(\w+)/;

/** Twig components, and the actions that a template embeds. */
async function directives(codebase: Codebase, { nodes, path }: Template): Promise<DirectiveReader> {
  const files = await codebase.files();
  const embedded = new Map<unknown, string | undefined>();
  for (const node of nodes) {
    const [, name, action] = (node.type === 'code' && EMBEDDED.exec(node.code)) || [];
    // The name is looked up as PHP code would write it.
    const lineage = await lineageNamed(codebase, name?.replaceAll('\\\\', '\\'), `${path}.php`);
    const method = methodIn(lineage, action);
    if (method) embedded.set(node, (await templatesOf(codebase, lineage, method))[0]);
  }
  const component = (name: string): string | undefined =>
    findTemplate(files, `components/${name.replaceAll(':', '/')}.html.twig`, path);
  return (node) => {
    if (node.type === 'code') {
      const called = node.code.startsWith('component(')
        ? tokenize(node.code)[1].children[0]?.text
        : undefined;
      const file = called ? component(called) : embedded.get(node);
      if (file) return { kind: 'include', file };
      return /^block content\b/.test(node.code) && path.includes('/components/')
        ? { kind: 'block', name: DEFAULT_BLOCK, hasContent: true }
        : undefined;
    }
    if (node.name === 'twig:block') return { kind: 'block', name: propsOf(node).literal('name') };
    const file = node.name.startsWith('twig:') && component(node.name.slice('twig:'.length));
    return file ? { kind: 'include', file, arguments: propsOf(node) } : undefined;
  };
}

async function views(codebase: Codebase): Promise<View[]> {
  const files = await codebase.files();
  const { declared, access } = await codebase.fact(routingOf);
  const found: View[] = declared.flatMap(({ path, template }) => {
    const [file, route] = [template && findTemplate(files, template, ''), exactRoutePath(path)];
    return file ? { files: [file], routes: [route], needsLogin: needsLoginAt(access, route) } : [];
  });
  for (const path of await filesWith(codebase, HANDLER_FILE, MAY_RENDER))
    found.push(...(await codebase.fact(viewsIn, path)));
  return found;
}

/** A derivation. */
async function viewsIn(codebase: Codebase, path: string): Promise<View[]> {
  const found: View[] = [];
  for (const controller of await classesIn(codebase, path)) {
    const lineage = await lineageOf(codebase, controller);
    for (const method of controller.methods) {
      if (/private|protected/.test(method.modifiers) && method.name !== 'instantiateForm') continue;
      const files = await templatesOf(codebase, lineage, method);
      if (files.length === 0) continue;
      const routes = await actionPaths(codebase, lineage, method);
      const names = [...formsOf(lineage, method).keys()];
      const models = Object.fromEntries(
        names.map((name) => [name, { file: path, name: `${method.name} ${name}` }]),
      );
      const needsLogin = await needsLoginFor(codebase, controller, method, routes[0]);
      found.push({ files, routes, models, needsLogin });
    }
  }
  return found;
}

async function templatesOf(codebase: Codebase, lineage: Class[], method: ClassMethod): Promise<string[]> {
  const [controller] = lineage;
  const parts = reachedFrom(lineage, method);
  const isComponent = method.name === 'instantiateForm';
  const annotations = isComponent
    ? annotationsNamed(controller, /^AsLiveComponent$/)
    : annotationsNamed(method, /^Template$/);
  const given = [...callsAmong(parts, RENDER), ...annotations].map((call) =>
    itemOf(call, 'view', 'template', 0),
  );
  // A name may also be passed to a method that renders it.
  const written = [
    ...given,
    ...parts.filter((part) => literalIn(part)?.endsWith('.html.twig') && !/mail/i.test(part.text)),
  ];
  const names = (
    await Promise.all(written.map((name) => textsOf(codebase, name, { lineage, parts })))
  ).flat();
  const stems = [controller.name.replace(/Controller$/, ''), method.name.replace(/Action$/, '')];
  // An annotation without a name takes it from the class and the method.
  const usual = isComponent
    ? [`components/${controller.name}`]
    : [stems.map((stem) => words(stem).join('_')).join('/'), stems.join('/')];
  if (annotations.length > 0) names.push(...usual.map((name) => `${name}.html.twig`));
  const files = await codebase.files();
  // Symfony 2 wrote `AppBundle:Post:new.html.twig`.
  const paths = names.map((name) => name.replace(/^\w*:+/, '').replace(':', '/'));
  return [...new Set(paths.flatMap((path) => findTemplate(files, path, controller.source.file) ?? []))];
}

/** The forms that an action makes, by the keys and the variables that hold them. A key counts before a variable. */
function formsOf(lineage: Class[], method: ClassMethod): Map<string, Maker> {
  const scope = { lineage, parts: reachedFrom(lineage, method) };
  const variables = scope.parts.flatMap(({ kind, text, items }) =>
    kind === 'assign' && items[0] ? { ...items[0], key: text.slice(1) } : [],
  );
  // A live component's template knows what `instantiateForm` gives as `form`.
  const returned =
    method.name === 'instantiateForm'
      ? expressionsIn(scope.parts.findLast(({ kind }) => kind === 'return'))
          .slice(1, 2)
          .map((value) => ({ ...value, key: 'form' }))
      : [];
  const forms = new Map<string, Maker>();
  for (const entry of [...variables, ...scope.parts, ...returned]) {
    const maker = entry.key && makerOf(entry, scope);
    if (entry.key && maker) forms.set(entry.key, maker);
  }
  return forms;
}

/** A derivation, whose key is the name that `viewsIn` gives a form. */
async function formNamed(codebase: Codebase, key: string): Promise<FormNode | undefined> {
  const { file = '', name } = JSON.parse(key) as CodeName;
  const [action, variable] = name.split(' ');
  const lineage = await lineageOf(
    codebase,
    (await classesIn(codebase, file)).find((each) => methodIn([each], action)),
  );
  const method = methodIn(lineage, action);
  const maker = method && formsOf(lineage, method).get(variable);
  return maker && formMadeBy(codebase, maker, method.parameters);
}

async function complete(codebase: Codebase, whole: Page): Promise<Page[]> {
  const { nodes, template } = whole;
  // A form theme says how any field is drawn, and has none of its own.
  const isTheme =
    template.nodes.some((node) => node.type === 'code' && THEME_BLOCK.test(node.code)) &&
    /\bblock\(['"]\w*(?:widget|attributes)/.test(template.source) &&
    !template.source.includes('form_theme');
  if (isTheme) return [{ ...whole, nodes: [] }];
  if (!nodes.some(subjectOf)) return [{ ...whole, nodes: nodes.map(withBundleName) }];
  // The template of an embedded action knows nothing of the forms of the pages around it.
  const all = await codebase.viewsOf(template.path);
  const direct = all.filter(
    ({ files, models = {} }) => files.includes(template.path) && Object.keys(models).length > 0,
  );
  const givers = direct.length > 0 ? direct : all;
  const pages = await pagesByModels(codebase, { ...whole, views: givers });
  const { fields } = outlineOf(nodes, template.components);
  const variables = new Set(nodes.flatMap((node) => subjectOf(node)?.split('.') ?? []));
  const paths = fields.map(({ tag }) => tag.subject?.split('.') ?? []);
  const named = groupBy(
    paths.filter(([, name]) => /^\w+$/.test(name ?? '')),
    ([variable]) => variable,
  );
  const completed: Page[] = [];
  for (const page of pages) {
    const forms = new Map<string, FormNode>();
    // A form that one view does not give is read as another gives it.
    for (const [variable, name] of [...(page.views ?? []), ...givers].flatMap(({ models }) =>
      Object.entries(models ?? {}),
    )) {
      const form =
        forms.has(variable) || !variables.has(variable)
          ? undefined
          : await codebase.fact(formNamed, JSON.stringify(name));
      if (form) forms.set(variable, form);
    }
    for (const [variable, paths] of named) {
      const names = [...new Set(paths.map(([, name]) => name))];
      const form = forms.size > 0 ? undefined : await guessedForm(codebase, names, template.path);
      if (form) forms.set(variable, form);
    }
    if (pages.length > 1 && isMisfit(fields, forms)) continue;
    const ownViews = pages.length > 1 ? page.views : undefined;
    completed.push({ template, nodes: withForms(nodes, fields, forms), views: ownViews });
  }
  return completed.length > 0 ? completed : [whole];
}

function withBundleName(node: TemplateNode): TemplateNode {
  const name =
    node.type === 'start' && node.name === 'input' && BUNDLE_NAMES.get(propsOf(node).words('name'));
  return name ? { ...node, props: propsOf(node).set('name', name) } : node;
}
