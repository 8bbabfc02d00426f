// Texts and locators as code. Whatever a page or a user wrote goes through `jsString`, and so stays text.
import { MASK } from '../../crawl/redactor.js';
import { tagPattern, tagsIn } from '../../crawl/replay/tags.js';
import type { Sign, TestLocator } from '../../crawl/trace.js';
import { escapedForPattern } from '../../text/patterns.js';
import { jsString } from '../targets/literals.js';

/** Why a step has no test. It goes on from "No test was written:". */
export class Unrepeatable extends Error {}

const MAX_IMPORT_LENGTH = 110;

/** The names that a file has to import, by their modules. */
export class Imports {
  private readonly names = new Map<string, Set<string>>();

  add(module: string, name: string): string {
    this.names.set(module, (this.names.get(module) ?? new Set()).add(name));
    return name;
  }

  lines(): string[] {
    return [...this.names]
      .sort(([a], [b]) => Number(a.startsWith('.')) - Number(b.startsWith('.')) || (a < b ? -1 : 1))
      .flatMap(([module, names]) => {
        const [sorted, end] = [[...names].sort(), `} from ${jsString(module)};`];
        const line = `import { ${sorted.join(', ')} ${end}`;
        return line.length <= MAX_IMPORT_LENGTH
          ? line
          : ['import {', ...sorted.map((name) => `  ${name},`), end];
      });
  }
}

const GETTERS = { label: 'getByLabel', placeholder: 'getByPlaceholder', text: 'getByText' };
/** Counts, ids, dates, times, and what was masked. */
const CHANGING = [
  String.raw`\S*\d\S*`,
  String.raw`\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\p{L}*\.?(?= \d)`,
  escapedForPattern(MASK),
];
/** What is left at the ends of a part once its neighbours are gone, as in `» Summary`. */
const LOOSE_ENDS = /^[^\p{L}\p{N}]+|[\s,'"“‘(»:–-]+$/gu;

/** What the crawl has typed, longest first. */
export interface EnteredTexts {
  /** The texts with a tag. A test gives its records the same names, with their digits. */
  names: string[];
  /** The others. A test may vary them, or lack the record that holds them. */
  values: string[];
}

/** Writes the expressions of one function. */
export class Code {
  /** The variable that stands for each tag of the crawl's. */
  readonly variables = new Map<string, string>();
  /** The variables that an expression has used. */
  readonly used = new Set<string>();

  private readonly changing: RegExp;

  constructor(
    readonly imports: Imports,
    private readonly crawlTag: string,
    private readonly entered: EnteredTexts,
  ) {
    const values = entered.values.map((value) => String.raw`(?<!\p{L})${escapedForPattern(value)}(?!\p{L})`);
    this.changing = new RegExp([...values, ...CHANGING].join('|'), 'u');
  }

  /** A call of a function of `runtime.cjs`. */
  runtime(name: string, ...values: (string | undefined)[]): string {
    const given = values.filter((value) => value !== undefined);
    return `${this.imports.add('./runtime.cjs', name)}(${given.join(', ')})`;
  }

  tagsIn(text: string): string[] {
    return tagsIn(text, this.crawlTag);
  }

  /** A text, with a variable in the place of each tag. What edits added is dropped, unless the text is such an edit. */
  text(text: string, { keepsEdits = false } = {}): string {
    const pieces: string[] = [];
    let end = 0;
    for (const { 0: whole, 1: tag, index } of text.matchAll(tagPattern(this.crawlTag))) {
      const variable = this.variables.get(tag.toLowerCase());
      if (!variable) throw new Unrepeatable('it needs a record that no test can make');
      this.used.add(variable);
      const cased = tag === tag.toUpperCase() ? `${variable}.toUpperCase()` : variable;
      if (text === (keepsEdits ? tag : whole)) return cased;
      pieces.push(templateText(text.slice(end, index)), `\${${cased}}`);
      end = index + (keepsEdits ? tag : whole).length;
    }
    return pieces.length === 0 ? jsString(text) : `\`${pieces.join('')}${templateText(text.slice(end))}\``;
  }

  /** The longest part of a text that another run will show too. Undefined where that says too little. */
  lastingPart(text: string): string | undefined {
    return this.lastingParts(text).at(0);
  }

  /** All such parts, longest first. */
  lastingParts(text: string): string[] {
    const { names } = this.entered;
    const isUnknown = (part: string): boolean => this.tagsIn(part).some((tag) => !this.variables.has(tag));
    const known = names
      .filter(isUnknown)
      .reduce((rest, name) => rest.replaceAll(name, MASK), text)
      .replace(tagPattern(this.crawlTag), (tag) => (isUnknown(tag) ? MASK : tag));
    const name = names.find((each) => known.includes(each));
    const parts = (name ? known.split(name) : [known]).map((piece) => piece.split(this.changing));
    // The parts on both sides of a name last along with it.
    const joined = parts.reduce((all, [first, ...rest]) => [
      ...all.slice(0, -1),
      `${all.at(-1)}${name}${first}`,
      ...rest,
    ]);
    return joined
      .map((part) => part.replace(LOOSE_ENDS, ''))
      .filter((part) => /\p{L}{2}/u.test(part))
      .sort((a, b) => b.length - a.length);
  }

  /** As `crawl/replay/finders.ts` has tried it out. */
  locator({ frames, selector, role = '', finder, scope = {}, nth }: TestLocator): string {
    const frame = ['page', ...frames.map((each) => `frameLocator(${this.text(each)})`)].join('.');
    const isMasked = finder?.name.includes(MASK);
    const name = isMasked ? this.lastingPart(finder?.name ?? '') : finder?.name;
    if (!finder || name === undefined) {
      if (selector.includes(MASK)) throw new Unrepeatable('only a secret would find its control');
      // A list may come to hold a record twice, each time with its button.
      const mayRepeat = ['button', 'link'].includes(role) && !selector.includes('#');
      return `${frame}.locator(${this.text(selector)})${mayRepeat ? '.first()' : ''}`;
    }
    const row = scope.tag ? `.filter({ hasText: ${this.text(scope.tag)} })` : '';
    const within = scope.role
      ? `.getByRole(${jsString(scope.role)})${row}`
      : scope.selector
        ? `.locator(${this.text(scope.selector)})`
        : '';
    const exact = finder.exact && !isMasked ? 'exact: true' : '';
    const options = (...members: string[]): string =>
      members.some(Boolean) ? `, { ${members.filter(Boolean).join(', ')} }` : '';
    const call =
      finder.by === 'role'
        ? `getByRole(${jsString(role)}${options(name && `name: ${this.text(name)}`, exact)})`
        : `${GETTERS[finder.by]}(${this.text(name)}${options(exact)})`;
    const place = nth ? `.nth(${nth})` : nth === 0 || isMasked ? '.first()' : '';
    return `${frame}${within}.${call}${place}`;
  }

  /** Undefined where the sign is all data. */
  expectSign(sign: Sign | undefined): string | undefined {
    const name = sign && this.lastingPart(sign.name);
    if (!name) return undefined;
    if (!sign.role) return this.expectText(this.text(name));
    return `await expect(page.getByRole(${jsString(sign.role)}, { name: ${this.text(name)} }).first()).toBeVisible();`;
  }

  expectText(expression: string): string {
    return `await expect(page.getByText(${expression}).filter({ visible: true }).first()).toBeVisible();`;
  }
}

/** For the inside of a template literal. */
function templateText(text: string): string {
  return jsString(text)
    .slice(1, -1)
    .replace(/\\.|`|\$(?=\{|$)/g, (found) =>
      found === '\\"' ? '"' : found.length > 1 ? found : `\\${found}`,
    );
}
