// Texts and locators as code. Whatever a page or a user wrote goes through `jsString`, and so stays text.
import { MASK } from '../../crawl/redactor.js';
import { tagPattern } from '../../crawl/replay/tags.js';
import type { Sign, TestLocator } from '../../crawl/trace.js';
import { jsString } from '../targets/literals.js';

/** Why a step has no test. It goes on from "No test was written:". */
export class Unrepeatable extends Error {}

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
      .map(([module, names]) => `import { ${[...names].sort().join(', ')} } from ${jsString(module)};`);
  }
}

const GETTERS = { label: 'getByLabel', placeholder: 'getByPlaceholder', text: 'getByText' };
/** Counts, ids, dates, times, and what was masked. */
const PASSING = new RegExp(String.raw`\S*\d\S*|${MASK.replace('[', '\\[')}`);

/** Writes the expressions of one function. */
export class Code {
  /** The variable that stands for each tag of the crawl's. */
  readonly variables = new Map<string, string>();
  /** The variables that an expression has used. */
  readonly used = new Set<string>();

  constructor(
    readonly imports: Imports,
    private readonly crawlTag: string,
    /** The names that the crawl gave its records. A test gives the same, with their digits. */
    private readonly names: string[],
  ) {}

  /** A call of a function of `runtime.cjs`. */
  runtime(name: string, ...values: (string | undefined)[]): string {
    const given = values.filter((value) => value !== undefined);
    return `${this.imports.add('./runtime.cjs', name)}(${given.join(', ')})`;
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
      if (whole === text && !keepsEdits) return cased;
      pieces.push(templateText(text.slice(end, index)), `\${${cased}}`);
      end = index + (keepsEdits ? tag : whole).length;
    }
    return pieces.length === 0 ? jsString(text) : `\`${pieces.join('')}${templateText(text.slice(end))}\``;
  }

  /** The longest part of a text that another run will show too. Undefined where that says too little. */
  lastingPart(text: string): string | undefined {
    const known = text.replace(tagPattern(this.crawlTag), (whole, tag: string) =>
      this.variables.has(tag.toLowerCase()) ? whole : MASK,
    );
    const name = this.names.find((each) => known.includes(each));
    const parts = (name ? known.split(name) : [known]).map((piece) => piece.split(PASSING));
    // The parts on both sides of a name last along with it.
    const joined = parts.reduce((all, [first, ...rest]) => [
      ...all.slice(0, -1),
      `${all.at(-1)}${name}${first}`,
      ...rest,
    ]);
    const [longest] = joined.map((part) => part.trim()).sort((a, b) => b.length - a.length);
    return /\p{L}{2}/u.test(longest) ? longest : undefined;
  }

  /** As `crawl/replay/finders.ts` has tried it out. */
  locator({ frames, selector, role = '', finder, scope = {}, nth }: TestLocator): string {
    const frame = ['page', ...frames.map((each) => `frameLocator(${this.text(each)})`)].join('.');
    const isMasked = finder?.name.includes(MASK);
    const name = isMasked ? this.lastingPart(finder?.name ?? '') : finder?.name;
    if (!finder || name === undefined) {
      if (selector.includes(MASK)) throw new Unrepeatable('only a secret would find its control');
      return `${frame}.locator(${this.text(selector)})`;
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
