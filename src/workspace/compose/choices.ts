// Which branches of an included file or of a loop's body are rendered, given what a caller or an item says.

import type { Block, Include } from '../../frameworks/project-reader.js';
import { readArguments } from '../../read/templates/code/arguments.js';
import {
  conditionOf,
  substituted,
  truthOf,
  UNKNOWN,
  type Condition,
} from '../../read/templates/code/condition.js';
import { isGroup, tokenize, type Token } from '../../read/templates/code/tokens.js';
import type { Props } from '../../read/templates/elements/props.js';
import type { StartTag, TemplateNode } from '../../read/templates/nodes.js';
import { asWords, isLiteral } from '../../read/templates/text.js';
import { argumentKey } from './arguments.js';

type Conditions = readonly Condition[];
type Values = Map<string, Condition>;

const NONE: Conditions = [];
/** An attribute whose value is code, with the prop that it sets. */
const BOUND = /^(?:(?:v-bind)?:([\w-]+)|\[([\w-]+)\])$/;
const TWO_WAY = /^(?:v-model:|bind:|\[\()([\w-]+)/;
const SPREAD = /^(?:\.\.\.|v-bind)$/;
/** Form libraries and frameworks give these without an attribute of that name. */
const IMPLIED_PROP = /^(?:children|id|checked|(?:model)?value|onchange|field|form|ref)$/;

export class Choices {
  /** Nodes in one branch share one list of conditions. These keep that sharing, since it tells which fields go together. */
  private readonly lists = new Map<Conditions, Conditions | undefined>();
  private readonly settled = new Map<Condition, Condition>();

  private constructor(
    private readonly valueOf: (name: string) => Condition | undefined,
    private readonly outer: Conditions,
  ) {}

  /** `site` is the call, and `content` what it holds. */
  static ofCall(
    site: TemplateNode,
    content: TemplateNode[],
    { declared }: Pick<Include, 'declared'>,
    parameters: Block['parameters'] = [],
  ): Choices {
    let values: Values | undefined;
    // A variable that is not given is the file's own, and must not be taken for one of a caller further out.
    const valueOf = (name: string): Condition => {
      values ??=
        site.type === 'start' ? propsGiven(site, content, declared) : argumentsGiven(site, parameters);
      const [first, ...rest] = name.split('.');
      const value = values.get(argumentKey(first)) ?? UNKNOWN;
      if (rest.length === 0) return value;
      return value.kind === 'variable' ? { ...value, name: [value.name, ...rest].join('.') } : UNKNOWN;
    };
    return new Choices(valueOf, site.conditions ?? NONE);
  }

  static ofItem(item: Props): Choices {
    return new Choices((name) => {
      const text = item.get(name);
      if (!isLiteral(text)) return undefined;
      return { kind: 'constant', value: /^(?:true|false)$/.test(text) ? text === 'true' : text };
    }, NONE);
  }

  /** The conditions that are still open for a node. Undefined where it is not rendered. */
  leftFor({ conditions }: TemplateNode): Conditions | undefined {
    if (!conditions) return this.outer;
    if (!this.lists.has(conditions)) {
      const own = conditions.map((condition) => this.settle(condition));
      const left = [...this.outer, ...own.filter((condition) => truthOf(condition) === undefined)];
      this.lists.set(conditions, own.some((condition) => truthOf(condition) === false) ? undefined : left);
    }
    return this.lists.get(conditions);
  }

  private settle(condition: Condition): Condition {
    const settled = this.settled.get(condition) ?? substituted(condition, this.valueOf);
    this.settled.set(condition, settled);
    return settled;
  }
}

function propsGiven(
  { attributes }: StartTag,
  content: TemplateNode[],
  declared: Include['declared'],
): Values {
  const values: Values = new Map();
  const hasSpread = attributes.some(({ name }) => SPREAD.test(name));
  for (const [name, { fallback }] of (!hasSpread && declared) || [])
    if (fallback && !IMPLIED_PROP.test(argumentKey(name)))
      values.set(argumentKey(name), conditionOf(tokenize(fallback)));
  for (const { name, value, code } of attributes) {
    const [bound, twoWay] = [BOUND.exec(name)?.slice(1).find(Boolean), TWO_WAY.exec(name)?.[1]];
    const written = code ?? (bound && isLiteral(value) ? value : undefined);
    if (twoWay) values.delete(argumentKey(twoWay));
    else if (written !== undefined) values.set(argumentKey(bound ?? name), conditionOf(tokenize(written)));
    // Blazor's parameters are capitalised, and take code in plain quotes.
    else if (!isLiteral(value) || /^[A-Z]/.test(name)) values.delete(argumentKey(bound ?? name));
    // An attribute without a value is read as an empty text, and means `true`.
    else values.set(argumentKey(name), { kind: 'constant', value: asWords(value) || true });
  }
  for (const [name, { isChanged }] of declared ?? []) if (isChanged) values.delete(argumentKey(name));
  for (const node of content) if (node.type === 'block') values.delete(argumentKey(node.name));
  return values;
}

function argumentsGiven(site: TemplateNode, parameters: NonNullable<Block['parameters']>): Values {
  const tokens = site.type === 'code' ? tokenize(site.code) : [];
  const list: Token[] = tokens.findLast((token) => isGroup(token, '('))?.children ?? [];
  const values: Values = new Map();
  const { positional, named } = readArguments(list);
  // Where a hash or a spread is among the arguments, their positions are not known.
  const isPlain = !list.some((token) => token.text === '*' || isGroup(token, '{'));
  parameters.forEach(({ name, fallback }, position) => {
    const value = positional[position] ?? fallback;
    if (value && isPlain) values.set(argumentKey(name), conditionOf(value));
  });
  const isEnclosed = tokens.length === 2;
  for (const [name, value] of isEnclosed ? named : readArguments(tokens).named)
    values.set(argumentKey(name), conditionOf(value));
  return values;
}
