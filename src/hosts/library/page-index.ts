import { readFile } from 'node:fs/promises';
import { within } from '../../workspace/problem.js';
import type { SortingOptions } from '../../analysis/states/options.js';
import { PageReader } from '../../analysis/states/page-reader.js';
import type { SignatureOptions } from '../../analysis/states/signature.js';
import { type Match, type Placement, StateIndex } from '../../analysis/states/state-index.js';
import { parseIndex, serializeIndex, type StoredIndex } from '../../analysis/states/stored-index.js';
import { systemCause } from '../../workspace/node/node-files.js';
import { writeOwnFile } from '../../workspace/node/write-file.js';

const WHOLE_ADDRESS = /^https?:\/\//i;

/**
 * Tells, page by page, whether a state is new.
 *
 * @example
 * const index = await PageIndex.create({ ignore: ['.advert'] });
 * const { isNew, nearest } = index.add(await page.content(), page.url());
 * await index.save('states.json');
 */
export class PageIndex {
  private constructor(
    private readonly stored: StoredIndex,
    private readonly reader: PageReader,
  ) {}

  static create({ threshold, ignore = [] }: SortingOptions = {}): Promise<PageIndex> {
    return PageIndex.open({ index: new StateIndex(threshold), ignore });
  }

  /** The index goes on with the threshold and selectors that it was made with. */
  static async load(file: string): Promise<PageIndex> {
    const bytes = await readFile(file).catch((error: unknown) => {
      throw new Error(`cannot read ${file}: ${systemCause(error)}`, { cause: error });
    });
    return PageIndex.open(await within(file, async () => readIndex(bytes)));
  }

  private static async open(stored: StoredIndex): Promise<PageIndex> {
    return new PageIndex(stored, await PageReader.ignoring(stored.ignore));
  }

  /** The names of each state's pages. */
  get states(): string[][] {
    return this.stored.index.states;
  }

  /** A name that is a whole `http` or `https` address also serves as the `url`. */
  add(html: string, name = '', { url = WHOLE_ADDRESS.exec(name)?.input }: SignatureOptions = {}): Placement {
    return this.stored.index.add(this.reader.signature(html, { url }), name);
  }

  /** The state that a page would join, or else the most similar one. Changes nothing. */
  nearest(html: string, options?: SignatureOptions): Match | undefined {
    return this.stored.index.nearest(this.reader.signature(html, options));
  }

  /** Replaces only an index that `load` could read, so that a damaged, newer or unrelated file is not lost. */
  async save(file: string): Promise<void> {
    await writeOwnFile(file, serializeIndex(this.stored), readIndex);
  }
}

function readIndex(bytes: Uint8Array): StoredIndex {
  return parseIndex(new TextDecoder().decode(bytes));
}
