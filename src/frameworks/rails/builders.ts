// Which record each form builder of a page stands for, and what its fields' names start with.

import pluralize from 'pluralize';
import { split, stringOf, variablePath, type TokenRun } from '../../read/templates/code/arguments.js';
import { callIn, type Call } from '../../read/templates/code/call.js';
import { isGroup, segmentsOf } from '../../read/templates/code/tokens.js';
import type { CodeNode, StartTag } from '../../read/templates/nodes.js';
import type { Codebase } from '../codebase.js';
import type { Page } from '../project-reader.js';
import { modelOfChain, modelOfVariable } from './controllers.js';
import { modelNamed, type Model } from './models.js';
import { railsRoutes } from './routes.js';
import { templateName } from './templates.js';
import { namespaceOf } from './terms.js';

export interface Builder {
  /** `user[address_attributes]`, or '' for none. Undefined where only the running app knows. */
  prefix?: string;
  model?: Model;
  /** It is not Rails's own, and puts a label on each field. */
  addsLabels?: boolean;
}

interface Block {
  variable?: string;
  builder?: Builder;
  /** How many includes deep it is written. */
  depth: number;
  isForm?: boolean;
  addsLabels?: boolean;
}

const LABELLING = /\b(?:bootstrap|labell?ed)_(?:form|fields)_/;
const DEVISE_FOLDER = /devise|(?:session|registration|password|confirmation|unlock|invitation)s$/;

/** The builder of each tag that a builder prints, by the tag's index. */
export async function buildersOf(
  codebase: Codebase,
  { nodes, template }: Page,
): Promise<Map<number, Builder>> {
  const builders = new Map<number, Builder>();
  const blocks: Block[] = [];
  const records = new Records(codebase, template.path);
  // A partial may know its builder by any name, and then it is the innermost.
  const named = (variable: string, depth?: number): Builder | undefined =>
    (
      blocks.findLast((block) => block.variable === variable && (depth ?? block.depth) === block.depth) ??
      blocks.findLast(({ builder }) => builder)
    )?.builder;
  let code: CodeNode | undefined;
  for (const [index, node] of nodes.entries()) {
    const depth = node.writtenAt?.length ?? 0;
    if (node.type === 'code') {
      code = node;
      const isNesting = node.role === 'open' && node.code.includes('fields_for');
      const call = isNesting ? callIn(node.code, /fields_for$/) : undefined;
      if (call) {
        const parent = call.receiver ? (named(call.receiver, depth) ?? {}) : undefined;
        blocks.push(blockAt(node, depth, await records.nested(call, parent)));
      } else if (node.role === 'open') blocks.push({ depth });
      else if (node.role === 'close' && !blocks.at(-1)?.isForm) blocks.pop();
    } else if (node.type === 'start' && node.name === 'form' && node.origin && code?.role === 'open') {
      const call = callIn(code.code, /form_(?:for|with|tag|for_filterrific)$/);
      const builder = call && (await records.ofForm(call, node));
      blocks.splice(-1, 1, { ...blockAt(code, depth, builder), isForm: true });
    } else if (node.type === 'end' && node.name === 'form' && blocks.some(({ isForm }) => isForm)) {
      blocks.length = blocks.findLastIndex(({ isForm }) => isForm);
    } else if (node.type === 'start' && node.subject && node.member) {
      const isOfBuilder = node.origin?.includes('.');
      const builder = isOfBuilder ? named(node.subject) : await records.byName(node.subject);
      if (builder)
        builders.set(index, {
          ...builder,
          addsLabels: isOfBuilder && blocks.some(({ addsLabels }) => addsLabels),
        });
    }
  }
  return builders;
}

/** The block that a call such as `fields_for :address do |f|` opens. */
function blockAt({ code }: CodeNode, depth: number, builder: Builder | undefined): Block {
  return { depth, builder, variable: /\|\s*(\w+)\s*\|$/.exec(code)?.[1], addsLabels: LABELLING.test(code) };
}

/** The record in `[:admin, @post, @comment]` is the last. */
function recordIn(value: TokenRun = []): TokenRun {
  return value.length === 1 && isGroup(value[0], '[') ? (split(value[0].children).at(-1) ?? []) : value;
}

class Records {
  constructor(
    private readonly codebase: Codebase,
    private readonly template: string,
  ) {}

  async ofForm({ method, named, positional }: Call, { subject }: StartTag): Promise<Builder | undefined> {
    if (method.endsWith('_tag')) return undefined;
    if (method.endsWith('_filterrific')) return { prefix: 'filterrific' };
    const [first, second] = method.endsWith('_for') ? positional : [named.get('model')];
    const record = recordIn(stringOf(first) && second ? second : first);
    const scope =
      named.get('scope') ?? named.get('as') ?? (stringOf(first) === undefined ? undefined : first);
    // Ransack's search forms.
    if (method === 'search_form_for') return { prefix: stringOf(scope) ?? 'q' };
    if ([record, scope].some((value) => /^resource(?:_name)?$/.test(variablePath(value) ?? ''))) {
      const resource = await this.resource();
      return { ...resource, prefix: stringOf(scope) ?? resource.prefix };
    }
    const model = (await this.modelOf(record, subject)) ?? (await this.byName(stringOf(scope) ?? '')).model;
    if (scope) return { model, prefix: stringOf(scope) };
    if (record.length === 0 || /^(?:nil|false)$/.test(variablePath(record) ?? '')) return { prefix: '' };
    return { model, prefix: model?.paramKey ?? /^@(\w+)$/.exec(variablePath(record) ?? '')?.[1] };
  }

  /** `fields_for`, on a builder or on its own. */
  async nested({ positional: [first, second], named }: Call, parent: Builder | undefined): Promise<Builder> {
    const name = stringOf(first);
    const association = parent?.model?.associations.get(name ?? '');
    const own = await this.modelOf(recordIn(name === undefined ? first : second));
    const model =
      (parent?.model && name && association
        ? await modelOfChain(this.codebase, [name], this.template, '', parent.model)
        : undefined) ?? own;
    const key = name ?? model?.paramKey;
    if (!key || key.includes('#{') || key.endsWith('[]') || named.has('index')) return { model };
    if (!parent || parent.prefix === '')
      return { prefix: key, model: model ?? (await this.byName(key)).model };
    if (parent.prefix === undefined || (association && named.has('child_index'))) return { model };
    if (!association?.acceptsAttributes) return { model, prefix: `${parent.prefix}[${key}]` };
    return { model, prefix: `${parent.prefix}[${key}_attributes]${association.isMany ? '[0]' : ''}` };
  }

  /** `text_field :user, :name` shows `@user`. */
  async byName(name: string): Promise<Builder> {
    return {
      prefix: name,
      model: /^\w+$/.test(name) ? await modelOfVariable(this.codebase, name, this.template) : undefined,
    };
  }

  /** `given` is the caller's name for the variable that the value starts with. */
  private async modelOf(value: TokenRun, given?: string): Promise<Model | undefined> {
    const cast = value[0]?.text.endsWith('.becomes') ? value[1]?.children : undefined;
    const written = (cast ?? value)[0];
    if (!written || !/^(?:name|string)$/.test(written.kind)) return undefined;
    const [own, ...rest] = written.text.replace(/^@/, '').split(/&?\./);
    const [first, ...path] = [...(given && !cast && /^[a-z]/.test(own) ? segmentsOf(given) : [own]), ...rest];
    const variable = async (name: string): Promise<Model | undefined> =>
      /^[A-Z]/.test(name)
        ? modelOfChain(this.codebase, [name], this.template, '')
        : (await this.byName(name)).model;
    const start = (await variable(first)) ?? (first === own ? undefined : await variable(own));
    return modelOfChain(this.codebase, path, this.template, '', start);
  }

  /** The model that Devise, or else the controller's name, gives as `resource`. */
  private async resource(): Promise<Builder> {
    const folder = namespaceOf(templateName(this.template));
    const routes = (await this.codebase.fact(railsRoutes)).filter(({ devise }) => devise);
    const isOwn = routes.find(
      ({ controller, devise }) =>
        controller === folder || folder.startsWith(`${pluralize(devise?.scope ?? '')}/`),
    );
    const isDevise = DEVISE_FOLDER.test(folder);
    const devise = (isOwn ?? (isDevise ? routes[0] : undefined))?.devise;
    const model = await modelNamed(
      this.codebase,
      devise?.model ?? pluralize.singular(folder.replace(/.*\//, '')),
      this.template,
    );
    return { model, prefix: devise?.scope ?? model?.paramKey };
  }
}
