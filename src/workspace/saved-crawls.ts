// Finds what a crawl's folder knows of the files in it.
import { folderOf, joinPath } from '../text/paths.js';
import type { FileSystem } from './file-system.js';

export const RESULT_FILE = 'crawl.json';
export const REPORT_FILE = 'report.html';
/** Inside a crawl's folder: where the next crawl is written, and where the one before is kept. */
export const UNFINISHED = 'unfinished';
export const PREVIOUS = 'previous';

/** Takes absolute paths. It reads each crawl's record once. */
export class SavedCrawls {
  private readonly addresses = new Map<string, Promise<Map<string, string> | undefined>>();

  constructor(private readonly files: FileSystem) {}

  /** The address at which a crawl took a snapshot. */
  async urlOf(path: string): Promise<string | undefined> {
    return (await this.crawlIn(folderOf(folderOf(path))))?.get(path);
  }

  /** A crawl's report lies beside its snapshots, and is none of them. */
  async isReport(path: string): Promise<boolean> {
    return path.endsWith(`/${REPORT_FILE}`) && (await this.crawlIn(folderOf(path))) !== undefined;
  }

  private crawlIn(folder: string): Promise<Map<string, string> | undefined> {
    if (!this.addresses.has(folder)) this.addresses.set(folder, this.read(folder));
    return this.addresses.get(folder) as Promise<Map<string, string> | undefined>;
  }

  private async read(folder: string): Promise<Map<string, string> | undefined> {
    const file = joinPath(folder, RESULT_FILE);
    if ((await this.files.stat(file))?.kind !== 'file') return undefined;
    const text = new TextDecoder().decode(await this.files.read(file));
    let states: { snapshot?: unknown; url?: unknown }[] | undefined;
    try {
      states = JSON.parse(text)?.states;
    } catch (cause) {
      throw new Error(`its address cannot be read, since ${RESULT_FILE} is damaged`, { cause });
    }
    // Another tool may use the same name.
    if (!Array.isArray(states)) return undefined;
    const known = states.filter(
      (state) => typeof state?.snapshot === 'string' && typeof state.url === 'string',
    );
    return new Map(known.map(({ snapshot, url }) => [joinPath(folder, String(snapshot)), String(url)]));
  }
}
