// Follows an expression to the code that gives its value: through names, imports, members and calls. Nothing is run.

import type { Class, Node } from '@babel/types';
import type { Span } from '../../page/tree.js';
import type { Codebase } from '../codebase.js';
import {
  assignedIn,
  classAround,
  declarationOf,
  exporterOf,
  exportOf,
  isClass,
  wholeExport,
  type Binding,
} from './declarations.js';
import { importedFile } from './imports.js';
import {
  codeOf,
  findAll,
  isCall,
  isFunction,
  nameOf,
  scriptOf,
  SINGLE_FILE_COMPONENT,
  type Script,
} from './scripts.js';

/** An expression where it is written. A module's value is its `Program`. */
export interface JsValue {
  script: Script;
  node: Node;
  /** The arguments of the functions around it, where a call led here. */
  calls?: ReadonlyMap<Node, readonly JsValue[]>;
}

type Maybe = JsValue | undefined;

/** Ends cycles, and keeps a search linear. Real ones take a few hundred steps. */
const MAX_STEPS = 20_000;
/** Library functions that stand for their first argument. */
const PASSING =
  /^(?:memo|forwardRef|observer|styled|with[A-Z]\w*|markRaw|(?:shallow)?[rR]ef|reactive|readonly|freeze|useCallback|inject|\$state|\$derived)$/;
/** Those that stand for what their first argument returns. */
const DEFERRING = /^(?:\w*[lL]azy\w*|dynamic|[lL]oadable|defineAsyncComponent|useMemo|computed|by)$/;

export function spanOfValue({ script, node }: JsValue): Span {
  return { file: script.path, start: node.start ?? 0, end: node.end ?? 0 };
}

/** Another node of the same place. */
export function at(value: JsValue, node: Node): JsValue {
  return { ...value, node };
}

export function argumentsOf(value: JsValue): JsValue[] {
  return isCall(value.node) ? value.node.arguments.map((node) => at(value, node)) : [];
}

/** `a` in `a.b` and in `a.b()`. */
export function receiverOf(value: JsValue): Maybe {
  const member = isCall(value.node) ? value.node.callee : value.node;
  return 'object' in member ? at(value, member.object) : undefined;
}

/** One search. Of a condition's branches it takes the first. */
export class Values {
  private steps = 0;

  constructor(readonly codebase: Codebase) {}

  get isSpent(): boolean {
    return this.steps > MAX_STEPS;
  }

  /** The last expression that the value can be followed to. */
  async resolve(value: JsValue): Promise<JsValue> {
    const seen = new Set<Node>();
    while (this.steps++ < MAX_STEPS) {
      const next = await this.step(value);
      if (!next || seen.has(next.node)) break;
      seen.add(next.node);
      value = next;
    }
    return value;
  }

  /** The same, but no call is followed. */
  async written(value: JsValue): Promise<JsValue> {
    const next = isCall(value.node) || this.steps++ > MAX_STEPS ? undefined : await this.step(value);
    return next ? this.written(next) : value;
  }

  async module(path: string): Promise<JsValue> {
    const script = await this.codebase.fact(scriptOf, path);
    return { script, node: script.program };
  }

  /** A property, an export, a class's member or a JSX attribute, as it is written. */
  async member(owner: Maybe, key: string): Promise<Maybe> {
    if (!owner || this.isSpent) return undefined;
    const value = await this.resolve(owner);
    const { node, script } = value;
    if (node.type === 'Program') {
      if (key === 'default' && SINGLE_FILE_COMPONENT.test(script.path)) return value;
      const exporter = await this.codebase.fact(exporterOf, `${script.path}\0${key}`);
      return exporter && this.declared({ script: exporter, node }, exportOf(exporter, key));
    }
    if (isClass(node)) return this.classMember(value, node, key);
    if (node.type === 'NewExpression') return this.member(at(value, node.callee), key);
    if (node.type === 'ArrayExpression') return (await this.items(value))[Number(key)];
    return (await this.entries(value)).get(key);
  }

  /** The properties of an object, with its spreads, or the attributes of an element, or the members of an enum. */
  async entries(owner: Maybe): Promise<Map<string, JsValue>> {
    const entries = new Map<string, JsValue>();
    if (!owner || this.isSpent) return entries;
    const value = await this.resolve(owner);
    for (const part of partsOf(value.node)) {
      const isSpread = 'argument' in part || (nameOf(value.node) === 'assign' && isCall(value.node));
      if (isSpread) {
        const spread = at(value, 'argument' in part && part.argument ? part.argument : part);
        for (const [key, entry] of await this.entries(spread)) entries.set(key, entry);
        continue;
      }
      const key =
        'computed' in part && part.computed && 'key' in part
          ? await this.text(at(value, part.key))
          : nameOf(part);
      const written =
        part.type === 'TSEnumMember' ? part.initializer : 'value' in part ? (part.value as Node) : part;
      if (key !== undefined) entries.set(key, at(value, written ?? part));
    }
    return entries;
  }

  /** The items of an array, with its spreads, or the keys or the values of an object. */
  async items(owner: Maybe): Promise<JsValue[]> {
    if (!owner || this.isSpent) return [];
    const value = await this.resolve(owner);
    const { node } = value;
    if (isCall(node) && /^(?:concat|filter)$/.test(nameOf(node))) {
      const lists = [receiverOf(value), ...argumentsOf(value)];
      return (await Promise.all(lists.map((list) => this.items(list)))).flat();
    }
    if (isCall(node) && /^Object\.(?:keys|values)$/.test(codeOf(value.script, node.callee))) {
      return [...(await this.entries(argumentsOf(value)[0]))].map(([key, entry]) =>
        nameOf(node) === 'keys' ? at(entry, { type: 'StringLiteral', value: key }) : entry,
      );
    }
    const items: JsValue[] = [];
    for (const item of node.type === 'ArrayExpression' ? node.elements : []) {
      if (item?.type === 'SpreadElement') items.push(...(await this.items(at(value, item.argument))));
      else if (item) items.push(at(value, item));
    }
    return items;
  }

  /** A string, a number or a boolean that the source settles, as text. `unknown` stands for a part that it does not. */
  async text(owner: Maybe, unknown?: string): Promise<string | undefined> {
    if (!owner || this.isSpent) return undefined;
    const value = await this.resolve(owner);
    const { node } = value;
    if (/^(?:String|Numeric|Boolean)Literal$/.test(node.type) && 'value' in node) return String(node.value);
    if (node.type === 'UnaryExpression' && node.operator === '-' && node.argument.type === 'NumericLiteral')
      return String(-node.argument.value);
    const isSum = node.type === 'BinaryExpression' && node.operator === '+';
    const holes = isSum
      ? [node.left, node.right]
      : node.type === 'TemplateLiteral'
        ? node.expressions
        : undefined;
    if (!holes) return undefined;
    const texts = await Promise.all(
      holes.map(async (hole) => (await this.text(at(value, hole), unknown)) ?? unknown),
    );
    if (texts.includes(undefined)) return undefined;
    if (node.type === 'TemplateLiteral')
      return node.quasis.map(({ value }, index) => value.cooked + (texts[index] ?? '')).join('');
    const sum = Number(texts[0]) + Number(texts[1]);
    return Number.isNaN(sum) ? texts.join('') : String(sum);
  }

  /** What a function returns last. Undefined for any other value. */
  async result(callee: Maybe, given: readonly JsValue[] = []): Promise<Maybe> {
    const value = callee && (await this.resolve(callee));
    if (!value || !isFunction(value.node)) return undefined;
    const { body } = value.node;
    const returns = findAll(
      body,
      (node) => node.type === 'ReturnStatement',
      (node) => !isFunction(node),
    );
    const node = body.type === 'BlockStatement' ? returns.at(-1)?.argument : body;
    return node
      ? { script: value.script, node, calls: new Map(value.calls).set(value.node, given) }
      : undefined;
  }

  private async step(value: JsValue): Promise<Maybe> {
    const { node, script } = value;
    switch (node.type) {
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSNonNullExpression':
      case 'TSTypeAssertion':
      case 'TSInstantiationExpression':
      case 'JSXExpressionContainer':
        return at(value, node.expression);
      case 'TSTypeAnnotation':
      case 'TSTypeAliasDeclaration':
        return at(value, node.typeAnnotation);
      case 'TSTypeQuery':
        return at(value, node.exprName);
      case 'TSTypeReference':
        // `z.infer<typeof schema>` stands for its schema.
        return at(value, node.typeParameters?.params[0] ?? node.typeName);
      case 'AwaitExpression':
        return at(value, node.argument);
      case 'AssignmentExpression':
        return at(value, node.right);
      case 'ConditionalExpression':
        return at(value, node.consequent);
      case 'LogicalExpression':
        return at(value, node.operator === '&&' ? node.right : node.left);
      case 'TaggedTemplateExpression':
        return isCall(node.tag) ? at(value, node.tag) : undefined;
      case 'Identifier':
      case 'JSXIdentifier':
        return this.declared(value, declarationOf(script, node.name, node.start ?? 0));
      case 'ThisExpression': {
        const owner = classAround(script, node.start ?? 0);
        return owner && at(value, owner);
      }
      case 'MemberExpression':
      case 'OptionalMemberExpression':
      case 'JSXMemberExpression': {
        const key =
          'computed' in node && node.computed ? await this.text(at(value, node.property)) : nameOf(node);
        const owner = await this.resolve(at(value, node.object));
        const found = key === undefined ? undefined : await this.member(owner, key);
        // A compound component is often put together as `Card.Header = Header`.
        const added =
          !found &&
          isFunction(owner.node) &&
          assignedIn(owner.script, (target) => target.endsWith(`.${key}`));
        return added ? at(owner, added) : found;
      }
      case 'CallExpression':
      case 'OptionalCallExpression':
        return this.called(value, node.callee);
      default:
        return undefined;
    }
  }

  private async called(value: JsValue, callee: Node): Promise<Maybe> {
    const name = nameOf(callee);
    const given = argumentsOf(value);
    if (callee.type === 'Import' || (name === 'require' && callee.type === 'Identifier')) {
      const module = await this.imported(value, await this.text(given[0]));
      const whole = module && wholeExport(module.script);
      return whole ? at(module, whole) : module;
    }
    const receiver = receiverOf(value);
    if (name === 'then' && receiver) return this.result(given[0], [receiver]);
    if (name === 'catch' || name === 'bind') return receiver;
    // `connect(mapState)(Page)`
    if (PASSING.test(name) || (isCall(callee) && name === 'connect')) return given[0];
    if (DEFERRING.test(name)) {
      const loader = (await this.member(given[0], 'loader')) ?? given[0];
      const loaded = (await this.result(loader)) ?? loader;
      const exported = await this.text(given[1]);
      return (exported && (await this.member(loaded, exported))) || loaded;
    }
    return this.result(at(value, callee), given);
  }

  private async imported({ script }: JsValue, specifier: string | undefined): Promise<Maybe> {
    const file = specifier && (await importedFile(this.codebase, specifier, script.path));
    return file ? this.module(file) : undefined;
  }

  private async declared(place: JsValue, declaration: Binding | undefined): Promise<Maybe> {
    if (!declaration) return undefined;
    const { node, module, parameter, keys, fallback } = declaration;
    let value = parameter
      ? place.calls?.get(parameter.of)?.[parameter.position]
      : node
        ? at(place, node)
        : await this.imported(place, module);
    for (const key of keys) value = await this.member(value, key);
    return value ?? (fallback && at(place, fallback));
  }

  /** A member without a value of its own, such as an injected service, stands for its type. */
  private async classMember(value: JsValue, owner: Class, key: string): Promise<Maybe> {
    const members = owner.body.body.flatMap((member): Node[] =>
      member.type === 'ClassMethod' && member.kind === 'constructor'
        ? member.params.flatMap((each) => (each.type === 'TSParameterProperty' ? each.parameter : []))
        : [member],
    );
    const member = members.find((each) => nameOf(each) === key);
    if (member?.type === 'ClassMethod')
      return member.kind === 'get' ? this.result(at(value, member)) : at(value, member);
    if (member?.type === 'ClassProperty' && member.value) return at(value, member.value);
    const isAssignment = (node: Node): boolean =>
      node.type === 'AssignmentExpression' && codeOf(value.script, node.left) === `this.${key}`;
    const isAssigned = member && value.script.source.includes(`this.${key} =`);
    const [assignment] = isAssigned ? findAll(owner, isAssignment) : [];
    const found = assignment ?? (member && 'typeAnnotation' in member ? member.typeAnnotation : undefined);
    if (found) return at(value, found);
    return owner.superClass ? this.member(at(value, owner.superClass), key) : undefined;
  }
}

function partsOf(node: Node): Node[] {
  if (node.type === 'ObjectExpression') return node.properties;
  if (node.type === 'JSXElement') return node.openingElement.attributes;
  if (node.type === 'TSEnumDeclaration') return node.members;
  return isCall(node) && nameOf(node) === 'assign' ? node.arguments : [];
}
