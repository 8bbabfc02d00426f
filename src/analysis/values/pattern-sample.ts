import { visitRegExpAST, type AST } from '@eslint-community/regexpp';
import type { Random } from '../../engine/random.js';
import { isCharacter, type Atom, type Pattern } from './pattern.js';

export interface Sample {
  text: string;
  /** How many characters were dropped from the hint or made up. 0 where it was only laid out anew. */
  distance: number;
}

const ALPHANUMERIC = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789'];
const PUNCTUATION = [...' -.!@#$%&*+/=?_,:;()[]{}<>^`|~\\\'"'];
/** A letter or digit of each script that a property escape is likely to name, and some symbols. */
const OTHER_SCRIPTS = [...'éÉßжЖαΑאب١कกあア漢한€😀\t'];
const SEPARATOR = /[^\p{L}\p{N}]/u;
const MAX_STEPS = 50_000;
/** For each sample one is drawn: the chance that a loop ignores the hint, and goes on or stops at random. */
const FREEDOMS = [0, 0, 0.1, 0.3, 0.7];
/** A loop that must lengthen the text still stops once in about so many rounds, to leave room for later loops. */
const ROUNDS_PER_EARLY_STOP = 50;
/** The chances of the sampler's other choices, as `butOnceIn` takes them. */
const NEARLY_ALWAYS = 4;
const MOSTLY = 3;

/**
 * Writes texts in a pattern's shape, from the characters of a hint as far as they fit: the hint
 * `2065550143` and the pattern `\(\d{3}\) \d{3}-\d{4}` give `(206) 555-0143`. Assertions only steer
 * it, so the caller checks each sample.
 */
export class PatternSampler {
  private readonly members = new Map<string, string[]>();
  private readonly captures = new Map<AST.CapturingGroup, string>();
  /** The hint's characters that are still to be placed, last first. */
  private pending: string[] = [];
  private text = '';
  private distance = 0;
  private steps = MAX_STEPS;
  /** For this sample: how long loops are to make it, and how freely they and other choices vary. */
  private targetLength = 0;
  private freedom = 0;

  constructor(
    private readonly pattern: Pattern,
    private readonly random: Random,
  ) {}

  /** Undefined once the sampler's steps are spent, as they soon are on `a{1000000000}`. */
  sample(hint: string, minLength: number): Sample | undefined {
    this.pending = [...hint].reverse();
    this.text = '';
    this.distance = 0;
    this.captures.clear();
    this.targetLength = minLength - this.random.pick([0, 0, this.random.below(minLength)]);
    this.freedom = this.random.pick(FREEDOMS);
    this.choose(this.pattern.tree.alternatives);
    if (!this.pattern.whole && !this.pattern.source.endsWith('$')) {
      this.text += this.pending.splice(0).reverse().join('');
    }
    const dropped = this.pending.filter((character) => !SEPARATOR.test(character)).length;
    return this.steps > 0 ? { text: this.text, distance: this.distance + dropped } : undefined;
  }

  /** True, but for one time in `times` at random. */
  private butOnceIn(times: number): boolean {
    return this.random.below(times) > 0;
  }

  private choose(alternatives: AST.Alternative[]): void {
    for (const element of this.random.pick(alternatives).elements) this.write(element);
  }

  private write(node: AST.Element): void {
    if (--this.steps <= 0) return;
    if (isCharacter(node)) this.writeCharacter(node);
    else if (node.type === 'Quantifier') this.repeat(node);
    else if (node.type === 'Backreference') this.text += this.captures.get([node.resolved].flat()[0]) ?? '';
    else if (node.type !== 'Assertion') {
      const start = this.text.length;
      this.choose(node.alternatives);
      if (node.type === 'CapturingGroup') this.captures.set(node, this.text.slice(start));
    } else if (node.kind === 'lookahead' && !node.negate && this.butOnceIn(NEARLY_ALWAYS)) this.foresee(node);
  }

  /** Puts a text that satisfies a lookahead into the hint, for the rest of the pattern to place. */
  private foresee({ alternatives }: AST.LookaheadAssertion): void {
    const { text, pending, targetLength, freedom } = this;
    Object.assign(this, { text: '', pending: [], targetLength: 0, freedom: 0 });
    this.choose(alternatives);
    const needed = [...this.text].reverse();
    const merged = this.butOnceIn(MOSTLY) ? pending.concat(needed) : needed.concat(pending);
    Object.assign(this, { text, pending: merged, targetLength, freedom });
  }

  private repeat({ element, min, max }: AST.Quantifier): void {
    for (let count = 0; count < max && this.steps > 0; count++) {
      if (count >= min && !this.wantsMore(element)) return;
      this.write(element);
    }
  }

  private wantsMore(element: AST.Element): boolean {
    if (this.random.next() < this.freedom) return this.butOnceIn(NEARLY_ALWAYS);
    if (this.text.length < this.targetLength)
      return this.butOnceIn(ROUNDS_PER_EARLY_STOP + this.targetLength);
    if (this.pending.length === 0) return false;
    if (!isCharacter(element)) return this.butOnceIn(MOSTLY);
    if (this.fitting(element, 1) !== undefined) return true;
    return this.skipsSeparator(element) && this.butOnceIn(MOSTLY);
  }

  private writeCharacter(atom: Atom): void {
    if (this.fitting(atom, 1) === undefined && this.skipsSeparator(atom)) this.pending.pop();
    const fitting = this.fitting(atom, 1);
    if (fitting !== undefined) this.pending.pop();
    const members = fitting === undefined ? this.membersOf(atom) : [fitting];
    const character = members.length > 0 ? this.random.pick(members) : '';
    if (fitting === undefined) this.distance += SEPARATOR.test(character) ? 0 : 1;
    this.text += character;
  }

  private skipsSeparator(atom: Atom): boolean {
    return SEPARATOR.test(this.pending.at(-1) ?? '') && this.fitting(atom, 2) !== undefined;
  }

  /** The hint's next character (`ahead` 1) or the one after, in a letter case that the atom takes. */
  private fitting(atom: Atom, ahead: number): string | undefined {
    const character = this.pending.at(-ahead);
    if (character === undefined) return undefined;
    return [character, character.toUpperCase(), character.toLowerCase()].find((form) =>
      this.takes(atom, form),
    );
  }

  private takes(atom: Atom, character: string): boolean {
    return this.pattern.endOfAtom(atom, character, 0) === character.length;
  }

  /** The plainest characters that the atom takes. */
  private membersOf(atom: Atom): string[] {
    let members = this.members.get(atom.raw);
    if (members) return members;
    const named: string[] = [];
    visitRegExpAST(atom, { onCharacterEnter: ({ value }) => named.push(String.fromCodePoint(value)) });
    const pools = [ALPHANUMERIC, PUNCTUATION, named, OTHER_SCRIPTS];
    members =
      pools.map((pool) => pool.filter((one) => this.takes(atom, one))).find(({ length }) => length) ?? [];
    if (members.includes(' ')) members = members.filter((one) => ' -.'.includes(one));
    this.members.set(atom.raw, members);
    return members;
  }
}
