// Reads the syntaxes that are HTML with holes in it. The holes are masked, so that an ordinary HTML
// tokenizer sees past their quotes and angle brackets, and its offsets are still those of the source.

import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { computed, isLiteral, joined, type Text } from '../text.js';
import { textOfCode } from '../code/hints.js';
import type { Printer } from './printer.js';
import type { Hole } from '../holes/hole.js';
import type { Attribute, TemplateNode } from '../nodes.js';
import { TEMPLATE_SCRIPT } from '../signs.js';

const MASK = '\x01';
const NO_HOLES: Hole[] = [];
const FLAGS = /\b(?:disabled|readonly|required|checked|selected|multiple|hidden)\b/g;

/** Code that ends in a condition on what follows it: `; if ($on) echo`, `$on ?`. */
const ENDS_IN_CONDITION = /(?:\b(?:if|else)\b[^;]*(?:\becho|\bprint|\.=)|[?:])$/;
const CONDITION_LENGTH = 200;

type ScriptReader = (start: number, end: number) => void;

/** Adds the nodes of `source` to the printer's. `readScript` is given the range of each client-side template. */
export function readTags(source: string, holes: Hole[], printer: Printer, readScript?: ScriptReader): void {
  let masked = '';
  for (const { role, start, end } of holes) {
    masked += source.slice(masked.length, start);
    masked += (role === 'output' || role === 'statement' ? MASK : ' ').repeat(end - start);
  }
  masked += source.slice(masked.length);
  const tokenizer = new Tokenizer(
    { decodeEntities: false },
    new TagReader(source, masked, holes, printer, readScript),
  );
  tokenizer.write(masked);
  tokenizer.end();
}

/** An attribute that is there only at times is computed, whatever its value. */
function conditional({ name, value }: Attribute): Attribute {
  return { name, value: isLiteral(value) ? computed(value) : value };
}

class TagReader implements TokenizerCallbacks {
  private readonly nodes: TemplateNode[];
  /** The first hole that has not been read or passed. */
  private nextHole = 0;
  private tag = { name: '', start: 0, attributes: [] as Attribute[] };
  private attribute = { name: '', start: -1, end: -1 };
  /** How many blocks have been opened inside the current tag. */
  private conditions = 0;
  /** Whether the last hole in the current tag puts a condition on the attributes up to the next. */
  private isGuarded = false;
  /** How many attributes the current tag had at its last hole. */
  private settled = 0;
  private content: 'markup' | 'text' | 'code' | 'template' = 'markup';

  constructor(
    private readonly source: string,
    private readonly masked: string,
    private readonly holes: Hole[],
    private readonly printer: Printer,
    private readonly readScript?: ScriptReader,
  ) {
    this.nodes = printer.nodes;
  }

  ontext(start: number, end: number): void {
    if (this.content === 'template') this.readScript?.(start, end);
    if (this.content === 'template' || this.content === 'code') return;
    if (this.content === 'text') {
      return void this.nodes.push({ type: 'text', text: this.textBetween(start, end), start, end });
    }
    this.takeHoles(start);
    for (const hole of this.takeHoles(end)) {
      this.addText(start, hole.start);
      this.printer.print(hole);
      start = hole.end;
    }
    this.addText(start, end);
  }

  onopentagname(start: number, end: number): void {
    this.takeHoles(start);
    this.tag = { name: this.nameBetween(start, end), start: start - 1, attributes: [] };
    this.conditions = this.settled = 0;
    this.isGuarded = false;
  }

  onattribname(start: number, end: number): void {
    // A name may follow a statement without a space. After output, it is only the end of a name.
    while (start < end && this.masked[start] === MASK) start++;
    this.readBetweenAttributes(start);
    const last: Hole | undefined = this.holes[this.nextHole - 1];
    if (last?.end === start && last.role === 'output' && !this.isGuarded) start = end;
    this.attribute = { name: this.nameBetween(start, end), start: -1, end: -1 };
  }

  onattribdata(start: number, end: number): void {
    if (this.attribute.start < 0) this.attribute.start = start;
    this.attribute.end = end;
  }

  onattribend(): void {
    const { name, start, end } = this.attribute;
    if (!name) return;
    this.readBetweenAttributes(start);
    const first: Hole | undefined = this.holes[this.nextHole];
    const code = first?.start === start && first.end === end ? first.code : undefined;
    const value = start < 0 ? '' : this.textBetween(start, end);
    const isConditional = this.conditions > 0 || this.isGuarded;
    this.tag.attributes.push(isConditional ? conditional({ name, value }) : { name, value, code });
  }

  onopentagend(end: number): void {
    this.addStartTag(end + 1, false);
  }

  onselfclosingtag(end: number): void {
    this.addStartTag(end + 1, true);
  }

  onclosetag(start: number, end: number): void {
    const isMarkup = this.content === 'markup' || this.content === 'text';
    if (isMarkup)
      this.nodes.push({
        type: 'end',
        name: this.nameBetween(start, end),
        start: start - '</'.length,
        end: this.masked.indexOf('>', end) + 1 || this.masked.length,
      });
    this.content = 'markup';
  }

  private addStartTag(end: number, selfClosing: boolean): void {
    this.readBetweenAttributes(end);
    const { name, start, attributes } = this.tag;
    const tag = name.toLowerCase();
    if (tag !== 'script' && tag !== 'style') {
      this.nodes.push({ type: 'start', name, attributes, selfClosing, start, end });
      if (!selfClosing && (tag === 'textarea' || tag === 'title')) this.content = 'text';
    } else if (!selfClosing)
      this.content = TEMPLATE_SCRIPT.test(this.source.slice(start, end)) ? 'template' : 'code';
  }

  private addText(start: number, end: number): void {
    if (start < end) this.nodes.push({ type: 'text', text: this.source.slice(start, end), start, end });
  }

  /** Code between attributes makes them conditional, spreads an object, or prints a flag such as `disabled`. */
  private readBetweenAttributes(end: number): void {
    const { attributes } = this.tag;
    for (const { role, code, start } of this.takeHoles(end)) {
      if (role === 'open') this.conditions++;
      else if (role === 'close' && this.conditions > 0) this.conditions--;
      // Only its end shows that an unknown directive, such as `@auth`, opened a block.
      else if (role === 'close') attributes.push(...attributes.splice(this.settled).map(conditional));
      else if (code.startsWith('...'))
        attributes.push({ name: '...', value: '', code: code.slice('...'.length) });
      else if (/^\$attributes\b/.test(code)) attributes.push({ name: '...', value: '', code: '$attributes' });
      // Svelte's `{name}` stands for `name={name}`.
      else if (/^\{\w+\}$/.test(this.source.substr(start, code.length + 2)))
        attributes.push({ name: code, value: computed(code) });
      else if (role !== 'branch')
        for (const name of code.match(FLAGS) ?? []) attributes.push({ name, value: computed('') });
      if (role === 'comment') continue;
      this.isGuarded = role !== 'close' && ENDS_IN_CONDITION.test(code.slice(-CONDITION_LENGTH));
      this.settled = attributes.length;
    }
  }

  private nameBetween(start: number, end: number): string {
    const name = this.masked.slice(start, end);
    return name.includes(MASK) ? name.slice(0, name.indexOf(MASK)) : name;
  }

  private textBetween(start: number, end: number): Text {
    this.takeHoles(start);
    const texts: Text[] = [];
    for (const hole of this.takeHoles(end)) {
      texts.push(this.source.slice(start, hole.start));
      if (hole.role === 'output' || hole.role === 'statement') texts.push(textOfCode(hole.code));
      else if (hole.role !== 'comment') texts.push(computed(''));
      start = hole.end;
    }
    const rest = this.source.slice(start, end);
    return texts.length === 0 ? rest : joined([...texts, rest]);
  }

  /** The holes that start before `end` and have not been taken yet. */
  private takeHoles(end: number): Hole[] {
    const first = this.nextHole;
    while (this.nextHole < this.holes.length && this.holes[this.nextHole].start < end) this.nextHole++;
    return first === this.nextHole ? NO_HOLES : this.holes.slice(first, this.nextHole);
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}
}
