// Gives each node of a template the conditions under which it is rendered.

import {
  conditionOf,
  negated,
  substituted,
  UNKNOWN,
  type Condition,
} from '../../read/templates/code/condition.js';
import { tokenize } from '../../read/templates/code/tokens.js';
import type { CodeNode, StartTag, TemplateNode } from '../../read/templates/nodes.js';
import { asWords } from '../../read/templates/text.js';
import { addToGroup } from '../../text/group-by.js';
import { firstMatching } from '../../text/patterns.js';

/** A block's keyword, and the rest of its head: `} else if (a) {` gives `else if` and `(a)`. */
const HEAD = /^[@#:<}\s]*(else\s+if\b|[\w:]*)\s*(.*?)\s*(?:[:{]|\bthen)?$/s;
/** The keyword that `endif`, `@endforeach` and `/each` close. `end` and `}` close any. */
const CLOSED = /^(?:@?end|\/)([a-z]+)/;
const NEXT_BRANCH = /^(?:else\s*if|elif|elsif)$/;
/** Blocks whose content is rendered as often as data says, or for some users only. */
const UNDECIDED = /^(?:for|foreach|forelse|each|while|case|default|isset|can|c:\w+)$/;
const RUBY_LOOP = /\.(?:each\w*|map|times)\s+do\b/;
/** The attributes of Vue, Alpine, Angular and Thymeleaf, by the keyword that each stands for. */
const KEYWORDS: [RegExp, string][] = [
  [/^(?:[vx]-if|\*ngIf|ng-if)$/, 'if'],
  [/^v-else-if$/, 'else if'],
  [/^v-else$/, 'else'],
  [/^\[ngSwitch\]$/, 'switch'],
  [/^\*ngSwitchCase$/, 'case'],
  [/^(?:[vx]-(?:for|show)|\*ng(?:For|SwitchDefault)|ng-(?:repeat|show)|th:(?:if|unless|each|case))$/, 'for'],
];
const ANY_KEYWORD = new RegExp(KEYWORDS.map(([{ source }]) => source).join('|'));
/** The variable in `a = 1`, `a ||= 1` and `a ??= 1`. */
const ASSIGNED = /(?<![\w.-])(\w+)\s*(?:\|\||\?\?)?=(?![=>])/g;
const HANDLER = /^(?:@|\(|v-on:|on)/;
const TWO_WAY = /^(?:v-model|bind:|\[\()/;
/** Branches that lie deeper, or further down one chain, are left open. That keeps the work linear. */
const MAX_CONDITIONS = 32;
/** A longer head is cut, and marked with an operator that leaves it open. */
const MAX_HEAD_LENGTH = 500;

interface Branch {
  keyword: string;
  /** Those around it, and its own. */
  conditions?: readonly Condition[];
  /** What the branches of its `if` have asked so far. */
  asked: Condition[];
  /** What the `switch` around it compares. */
  subject?: Condition;
  /** For a tag: the index of its last node. */
  last?: number;
}

/** `isListed` tells the loops whose items are known. A template whose blocks do not match is left as it is. */
export function withConditions(nodes: TemplateNode[], isListed: (index: number) => boolean): TemplateNode[] {
  const reader = new BranchReader(nodes);
  const read = nodes.map((node, index) => {
    const conditions = reader.read(node, index, isListed(index));
    return conditions ? { ...node, conditions } : node;
  });
  return reader.isBalanced ? read : nodes;
}

class BranchReader {
  /** Code and tags nest apart from each other, but seldom across each other. */
  private readonly open: Branch[] = [{ keyword: '', asked: [] }];
  /** The tag that has just ended, which a `v-else` goes on from. */
  private ended?: Branch;
  private assigned?: Set<string>;
  private ends?: Map<number, number>;

  constructor(private readonly nodes: readonly TemplateNode[]) {}

  get isBalanced(): boolean {
    return this.open.length === 1;
  }

  private get innermost(): Branch {
    return this.open[this.open.length - 1];
  }

  read(node: TemplateNode, index: number, isListed: boolean): Branch['conditions'] {
    if (node.type === 'code') return this.readCode(node, isListed);
    if (node.type === 'start' && !isListed) this.readTag(node, index);
    const { conditions } = this.innermost;
    while (this.innermost.last === index) this.ended = this.open.pop();
    return conditions;
  }

  /** A block's own code lies outside it. */
  private readCode({ role, code }: CodeNode, isListed: boolean): Branch['conditions'] {
    const isInBlock = !this.isBalanced && this.innermost.last === undefined;
    const closes =
      role === 'close' && (CLOSED.exec(code)?.[1] ?? this.innermost.keyword) === this.innermost.keyword;
    const previous = isInBlock && (closes || role === 'branch') ? this.open.pop() : undefined;
    const { conditions } = this.innermost;
    if (role === 'open' || (role === 'branch' && previous)) {
      const [, keyword = '', head = ''] =
        HEAD.exec(code.length > MAX_HEAD_LENGTH ? `${code.slice(0, MAX_HEAD_LENGTH)} ?` : code) ?? [];
      const meaning = isListed ? '' : RUBY_LOOP.test(code) ? 'for' : keyword;
      this.open.push({ ...this.branch(meaning, head, previous), keyword: previous?.keyword ?? keyword });
    }
    return conditions;
  }

  private readTag(tag: StartTag, index: number): void {
    for (const { name, value } of tag.attributes) {
      const keyword = ANY_KEYWORD.test(name) && firstMatching(KEYWORDS, name);
      if (!keyword) continue;
      const previous = keyword.startsWith('else') ? (this.ended ?? { keyword, asked: [] }) : undefined;
      const branch = this.branch(keyword, asWords(value).split(';')[0], previous);
      this.open.push({ ...branch, last: (this.ends ??= endsIn(this.nodes)).get(index) ?? index });
    }
  }

  private branch(keyword: string, head: string, previous?: Branch): Branch {
    const { conditions: outer, subject } = this.innermost;
    const under = (own: Condition, asked: Condition[] = []): Branch => ({
      keyword,
      asked: asked.length > MAX_CONDITIONS ? [] : asked,
      subject,
      conditions: [...(outer ?? []), own].slice(0, MAX_CONDITIONS),
    });
    if (keyword === 'if' || keyword === 'unless') {
      const own = keyword === 'if' ? this.conditionIn(head) : negated(this.conditionIn(head));
      return under(own, [own]);
    }
    if (previous?.asked.length && (keyword === 'else' || NEXT_BRANCH.test(keyword))) {
      const own = head ? [this.conditionIn(head)] : [];
      const operands = [...previous.asked.map(negated), ...own];
      return under({ kind: 'and', operands }, [...previous.asked, ...own]);
    }
    if (keyword === 'switch')
      return { keyword, asked: [], conditions: outer, subject: this.conditionIn(head) };
    if (keyword === 'case' && subject)
      return under({ kind: 'equal', operands: [subject, this.conditionIn(head)] });
    return previous || UNDECIDED.test(keyword)
      ? under(UNKNOWN)
      : { keyword, asked: [], conditions: outer, subject };
  }

  /** A variable that the template changes need not hold what it was given. */
  private conditionIn(code: string): Condition {
    const assigned = (this.assigned ??= assignedIn(this.nodes));
    return substituted(conditionOf(tokenize(code)), (name) =>
      assigned.has(name.split('.')[0]) ? UNKNOWN : undefined,
    );
  }
}

/** The index of each start tag's end tag. One that is never closed, such as `input`, has none. */
function endsIn(nodes: readonly TemplateNode[]): Map<number, number> {
  const ends = new Map<number, number>();
  const open = new Map<string, number[]>();
  nodes.forEach((node, index) => {
    const start = node.type === 'end' ? open.get(node.name)?.pop() : undefined;
    if (start !== undefined) ends.set(start, index);
    if (node.type === 'start' && !node.selfClosing) addToGroup(open, node.name, index);
  });
  return ends;
}

function assignedIn(nodes: readonly TemplateNode[]): Set<string> {
  const names = new Set<string>();
  const add = (code: string): void => {
    if (code.includes('=')) for (const [, name] of code.matchAll(ASSIGNED)) names.add(name);
  };
  for (const node of nodes) {
    if (node.type === 'code' && node.role !== 'output' && !node.code.startsWith('macro ')) add(node.code);
    for (const { name, value, code } of node.type === 'start' ? node.attributes : []) {
      if (TWO_WAY.test(name)) names.add((code ?? asWords(value)) || name.slice(name.indexOf(':') + 1));
      else if (HANDLER.test(name)) add(code ?? asWords(value));
    }
  }
  return names;
}
