// Angular's components, and the form groups in their classes.

import type { Class } from '@babel/types';
import { propsOf } from '../../read/templates/elements/attributes.js';
import type { Props } from '../../read/templates/elements/props.js';
import { writtenValue, type StartTag } from '../../read/templates/nodes.js';
import { asWords, computed } from '../../read/templates/text.js';
import { addToGroup } from '../../text/group-by.js';
import { folderOf } from '../../text/paths.js';
import type { Codebase, Template } from '../codebase.js';
import { nearestFirst } from '../file-list.js';
import {
  componentOf,
  componentsPassedIn,
  decoratorOf,
  includesFor,
  type Component,
} from '../javascript/components.js';
import { isClass } from '../javascript/declarations.js';
import { mentionsIn, withSchemas, type SchemaMention } from '../javascript/form-rules.js';
import { loopsIn } from '../javascript/loops.js';
import { tableViews } from '../javascript/route-tables.js';
import { Schemas, shapeDefinition } from '../javascript/schemas.js';
import { findAll, nameOf, scriptOf, scriptPaths } from '../javascript/scripts.js';
import { at, Values, type JsValue } from '../javascript/values.js';
import { DEFAULT_BLOCK, type DirectiveReader, type ProjectReader } from '../project-reader.js';
import { withOutlets } from './outlets.js';

export const reader: ProjectReader = {
  directives,
  views: tableViews,
  async shows(codebase, { path }) {
    const [owner] = await codebase.fact(ownersOf, path);
    return owner ? componentsPassedIn(codebase, owner.code.script) : new Map();
  },
  complete: (codebase, page) => withSchemas(codebase, page, formGroupsFor),
};

interface Declared extends Component {
  selectors: string[];
}

const SELECTOR_TEXT = /\bselector\s*:\s*['"`]([^'"`]*)/g;
/** An input that takes a form control: `[control]`, `[nameCtrl]`, but not `[showControl]`. */
const CONTROL_INPUT = /^\[(?!show|hide|has|is[A-Z])\w*(?:control|ctrl)\]$/i;
const PATH_TO_CONTROL = /form|group|control|ctrl/i;
const PIPE = /\|\s*\w+/g;
const MAX_ANCESTORS = 5;
/** A tag with a dash that is none of Angular's or Angular Material's. */
const OWN_TAG = /^(?!ng-|mat-|router-)\w+-/;

async function directives(codebase: Codebase, template: Template): Promise<DirectiveReader | undefined> {
  const [owner] = await codebase.fact(ownersOf, template.path);
  if (!owner) return undefined;
  const tags = template.nodes.filter(
    (node): node is StartTag => node.type === 'start' && OWN_TAG.test(node.name),
  );
  const includes = await includesFor(tags, ({ name }) => componentFor(codebase, name, owner));
  for (const [tag, include] of includes) if (include.arguments) addGivenControl(tag, include.arguments);
  const found = withOutlets(template.nodes, includes);
  const { script, node: declared } = owner.code;
  const loops = isClass(declared) ? await loopsIn(codebase, template, script, declared) : undefined;
  return (node) => {
    if (node.type !== 'start') return loops?.get(node);
    // Content that a selector would place elsewhere goes with the rest.
    const isSlot = node.name === 'ng-content' && !writtenValue(node, 'select');
    return isSlot ? { kind: 'block', name: DEFAULT_BLOCK } : (found.get(node) ?? loops?.get(node));
  };
}

/** A component that is given a form control, as in `[control]="form | get: 'city'"`, is bound to it. */
function addGivenControl(tag: StartTag, given: Props): void {
  const [input, other] = tag.attributes.filter(({ name }) => CONTROL_INPUT.test(name));
  const code = asWords(input?.value);
  if (!input || other || given.twoWay || !PATH_TO_CONTROL.test(code)) return;
  const attributes = [{ name: '[formControl]', value: code.replace(PIPE, '.') }];
  const { binding, twoWay } = propsOf({ ...tag, attributes });
  Object.assign(given, { binding, twoWay });
  given.set(input.name.slice(1, -1).toLowerCase(), computed(binding));
}

/** Files that are named after the tag are tried first, so that one template seldom needs the text of all. */
async function componentFor(codebase: Codebase, tag: string, user: Declared): Promise<Declared | undefined> {
  const files = await codebase.files();
  const among = async (paths: string[]): Promise<Declared | undefined> => {
    for (const path of nearestFirst(paths, user.file)) {
      const found = (await codebase.fact(componentsIn, path)).find(({ selectors }) =>
        selectors.includes(tag),
      );
      if (found) return found;
    }
    return undefined;
  };
  const stems = [tag, tag.slice(tag.indexOf('-') + 1)];
  const namesakes = stems
    .flatMap((stem) => [`${stem}.component.ts`, `${stem}.ts`])
    .flatMap((name) => files.endingIn(name));
  return (await among(namesakes)) ?? among((await codebase.fact(filesBySelector)).get(tag) ?? []);
}

/** A test of the text, which tells the files that are worth parsing. */
async function filesBySelector(codebase: Codebase): Promise<Map<string, string[]>> {
  const paths = (await scriptPaths(codebase)).filter((path) => /(?:\.component|\/[\w-]+)\.ts$/.test(path));
  const texts = await Promise.all(paths.map((path) => codebase.text(path)));
  const files = new Map<string, string[]>();
  texts.forEach((text, index) => {
    for (const selector of [...text.matchAll(SELECTOR_TEXT)].flatMap(([, list]) => selectorsIn(list)))
      addToGroup(files, selector, paths[index]);
  });
  return files;
}

function selectorsIn(list: string): string[] {
  return list.split(',').map((selector) => selector.trim());
}

async function componentsIn(codebase: Codebase, path: string): Promise<Declared[]> {
  if (!(await codebase.text(path)).includes('@Component')) return [];
  const script = await codebase.fact(scriptOf, path);
  const declared: Declared[] = [];
  for (const node of findAll(script.program, isClass, (each) => !isClass(each))) {
    const values = new Values(codebase);
    const selector = await values.text(
      await values.member(decoratorOf({ script, node }, 'Component'), 'selector'),
    );
    const component = await componentOf(values, { script, node });
    if (component) declared.push({ ...component, selectors: selectorsIn(selector ?? '') });
  }
  return declared;
}

/** The components whose template a file is or holds. */
async function ownersOf(codebase: Codebase, path: string): Promise<Declared[]> {
  const owners = async (script: string): Promise<Declared[]> =>
    (await codebase.fact(componentsIn, script)).filter(({ file }) => file === path);
  const files = await codebase.files();
  const namesake = path.replace(/\.html$/, '.ts');
  const found = files.has(namesake) ? await owners(namesake) : [];
  if (found.length > 0) return found;
  const neighbours = files.all.filter((each) => each.endsWith('.ts') && folderOf(each) === folderOf(path));
  return (await Promise.all(neighbours.map(owners))).flat();
}

/** The groups and single controls of a template's class, and of the classes that it extends. */
async function formGroupsFor(codebase: Codebase, path: string): Promise<SchemaMention[]> {
  const mentions: SchemaMention[] = [];
  const values = new Values(codebase);
  for (const { code } of await codebase.fact(ownersOf, path)) {
    let owner: JsValue | undefined = code;
    for (let depth = 0; owner && isClass(owner.node) && depth < MAX_ANCESTORS; depth++) {
      const node: Class = owner.node;
      const groups = [
        ...(await codebase.fact(mentionsIn, owner.script.path)),
        await controlsOf(values, owner, node),
      ];
      mentions.push(...groups.map(({ definitions }) => ({ definitions })));
      owner = node.superClass ? await values.resolve(at(owner, node.superClass)) : undefined;
    }
  }
  return mentions;
}

async function controlsOf(values: Values, owner: JsValue, { body }: Class): Promise<SchemaMention> {
  const definitions: SchemaMention['definitions'] = [];
  for (const member of body.body) {
    const made = member.type === 'ClassProperty' && member.value;
    if (made && /^control$|FormControl$/.test(nameOf(made)))
      definitions.push(shapeDefinition(nameOf(member), await new Schemas(values).rules(at(owner, made))));
  }
  return { definitions };
}
