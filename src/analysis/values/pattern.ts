import { RegExpParser, type AST } from '@eslint-community/regexpp';
import { Memo } from '../../text/memo.js';

/** A node that matches without choices: a character, a class or set of them, or a boundary. */
export type Atom = Exclude<AST.Element, AST.Group | AST.CapturingGroup | AST.Quantifier | AST.Backreference>;

/** Matches the rest of the pattern from a position. Where that fails, the caller backtracks. */
type Then = (position: number) => boolean;

const MAX_SOURCE_LENGTH = 20_000;
const MAX_BUILT_IN_LENGTH = 1000;
const BASE_STEPS = 20_000;
const STEPS_PER_CHARACTER = 50;
/** The built-in engine tries this many ways through a pattern in well under a millisecond. */
const HARMLESS_WAYS = 20_000;

const compiled = new Memo<Pattern | undefined>();

/**
 * A page's regular expression. The built-in engine cannot be interrupted, so it gets the whole pattern
 * only where that has few ways to match. Otherwise it gets single atoms, and the backtracking around
 * them is done here, within a budget of steps.
 */
export class Pattern {
  /** The steps that all its matches have taken, by which a search can limit its own work. */
  stepsTaken = 0;
  private readonly builtIn: RegExp | undefined;
  private readonly atoms = new Map<string, RegExp>();

  private constructor(
    readonly source: string,
    readonly tree: AST.Pattern,
    readonly flags: string,
    /** It must match the whole value, like a `pattern` attribute, rather than some part of it. */
    readonly whole: boolean,
  ) {
    this.builtIn = builtInFor(whole ? `^(?:${source})$` : source, flags);
  }

  /** Undefined where the source is no regular expression under these flags. */
  static compile(source: string, flags: string, whole: boolean): Pattern | undefined {
    if (source.length > MAX_SOURCE_LENGTH) return undefined;
    return compiled.get(`${whole} ${flags} ${source}`, () => Pattern.parse(source, flags, whole));
  }

  private static parse(source: string, flags: string, whole: boolean): Pattern | undefined {
    try {
      const modes = { unicode: flags.includes('u'), unicodeSets: flags.includes('v') };
      const tree = new RegExpParser({ ecmaVersion: 2024 }).parsePattern(source, 0, source.length, modes);
      return new Pattern(source, tree, flags, whole);
    } catch {
      return undefined;
    }
  }

  /** Undefined where the answer takes too long: such a value would stall a browser too. */
  test(text: string): boolean | undefined {
    const { builtIn, tree, whole } = this;
    const starts = whole ? 1 : text.length + 1;
    if (builtIn && starts * waysThrough(tree.alternatives, text.length) <= HARMLESS_WAYS)
      return builtIn.test(text);
    try {
      return new MatchAttempt(this, text).run();
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }

  /** Where the atom ends if it matches at `position`, or -1. */
  endOfAtom({ raw }: Atom, text: string, position: number): number {
    let regExp = this.atoms.get(raw);
    if (!regExp) this.atoms.set(raw, (regExp = new RegExp(raw, `${this.flags}y`)));
    regExp.lastIndex = position;
    return regExp.test(text) ? regExp.lastIndex : -1;
  }
}

/** Node 20 gets `(?:[^a]b){1,2}` wrong under the `v` flag. `u` means the same, short of the set syntax of `v`. */
function builtInFor(source: string, flags: string): RegExp | undefined {
  if (source.length > MAX_BUILT_IN_LENGTH || (flags.includes('v') && /&&|--/.test(source))) return undefined;
  try {
    return new RegExp(source, flags.replace('v', 'u'));
  } catch {
    return undefined;
  }
}

/** An upper bound on the ways in which a backtracking engine can try alternatives on a text of this length. */
function waysThrough(alternatives: AST.Alternative[], length: number): number {
  const waysOf = (node: AST.Element): number => {
    if ('alternatives' in node) return waysThrough(node.alternatives, length);
    if (node.type !== 'Quantifier') return 1;
    const rounds = Math.min(node.max, node.min + length);
    if (isCharacter(node.element)) return rounds - node.min + 1;
    return (rounds + 1) * waysOf(node.element) ** rounds;
  };
  return alternatives.reduce(
    (sum, { elements }) => sum + elements.reduce((product, node) => product * waysOf(node), 1),
    0,
  );
}

/** One attempt to match a text. Throws a RangeError when it runs out of steps or of stack. */
class MatchAttempt {
  private steps: number;
  private readonly captures = new Map<AST.CapturingGroup, string | undefined>();

  constructor(
    private readonly pattern: Pattern,
    private readonly text: string,
  ) {
    this.steps = BASE_STEPS + STEPS_PER_CHARACTER * text.length;
  }

  run(): boolean {
    const { tree, whole } = this.pattern;
    if (whole) return this.any(tree.alternatives, 0, (end) => end === this.text.length);
    return this.fromAnyStart(tree.alternatives, this.text.length, () => true);
  }

  private fromAnyStart(alternatives: AST.Alternative[], lastStart: number, then: Then): boolean {
    for (let start = 0; start <= lastStart; start++) if (this.any(alternatives, start, then)) return true;
    return false;
  }

  private any(alternatives: AST.Alternative[], position: number, then: Then): boolean {
    return alternatives.some(({ elements }) => this.sequence(elements, 0, position, then));
  }

  private sequence(elements: AST.Element[], index: number, position: number, then: Then): boolean {
    this.spendStep();
    if (index === elements.length) return then(position);
    return this.element(elements[index], position, (end) => this.sequence(elements, index + 1, end, then));
  }

  private element(node: AST.Element, position: number, then: Then): boolean {
    if (node.type === 'Group') return this.any(node.alternatives, position, then);
    if (node.type === 'CapturingGroup') return this.capture(node, position, then);
    if (node.type === 'Backreference') {
      const captured = [node.resolved]
        .flat()
        .map((group) => this.captures.get(group) ?? '')
        .join('');
      return this.text.startsWith(captured, position) && then(position + captured.length);
    }
    if (node.type === 'Quantifier') {
      return isCharacter(node.element)
        ? this.repeatCharacter(node, node.element, position, then)
        : this.repeat(node, 0, position, then);
    }
    if (node.type === 'Assertion' && 'alternatives' in node) {
      const found =
        node.kind === 'lookahead'
          ? this.any(node.alternatives, position, () => true)
          : this.fromAnyStart(node.alternatives, position, (end) => end === position);
      return found !== node.negate && then(position);
    }
    const end = this.pattern.endOfAtom(node, this.text, position);
    return end >= 0 && then(end);
  }

  private capture(group: AST.CapturingGroup, start: number, then: Then): boolean {
    const previous = this.captures.get(group);
    return this.any(group.alternatives, start, (end) => {
      this.captures.set(group, this.text.slice(start, end));
      if (then(end)) return true;
      this.captures.set(group, previous);
      return false;
    });
  }

  private repeat(node: AST.Quantifier, count: number, position: number, then: Then): boolean {
    this.spendStep();
    const more = (): boolean =>
      count < node.max &&
      this.element(node.element, position, (end) => {
        return (end > position || count < node.min) && this.repeat(node, count + 1, end, then);
      });
    if (count < node.min) return more();
    return node.greedy ? more() || then(position) : then(position) || more();
  }

  /** The same as `repeat`, without a stack frame for each character of a long value. */
  private repeatCharacter(node: AST.Quantifier, atom: Atom, position: number, then: Then): boolean {
    const ends: number[] = [];
    for (let end = position; end >= 0 && ends.length <= node.max;) {
      this.spendStep();
      ends.push(end);
      end = this.pattern.endOfAtom(atom, this.text, end);
    }
    const allowed = ends.slice(node.min);
    return (node.greedy ? allowed.reverse() : allowed).some((end) => then(end));
  }

  private spendStep(): void {
    this.pattern.stepsTaken++;
    if (--this.steps < 0) throw new RangeError('The pattern takes too many steps.');
  }
}

export function isCharacter(node: AST.Element): node is Exclude<Atom, AST.Assertion> {
  return node.type.includes('Character');
}
