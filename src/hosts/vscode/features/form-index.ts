import * as vscode from 'vscode';
import { messageOf } from '../../../workspace/problem.js';
import { groupBy } from '../../../text/group-by.js';
import { counted } from '../../../text/counted.js';
import { folderOf, foldersUpFrom } from '../../../text/paths.js';
import type { Analyst } from '../analyst.js';
import { asOpened } from '../documents.js';
import { baseName, originOf, pathOf, uriAt, type FileEvent } from '../host-files.js';
import type { IndexedFields } from '../protocol.js';
import type { Services } from '../services.js';

export interface IndexedFile {
  uri: vscode.Uri;
  scanned: IndexedFields;
}

type Definition = IndexedFields['definitions'][number] & { template: vscode.Uri };

interface Entry {
  origin: string;
  path: string;
  /** Undefined for a file with no fields, and before its first scan. */
  indexed?: IndexedFile;
  /** The project's `readingKey` at the last scan. Undefined once the file has changed. */
  readingKey?: string;
}

/** Small enough that taking in one batch's results never holds the extension host up. */
const BATCH = 50;
const QUIET_TIME = 500;

/** The fields of the whole workspace. It is built on first use, on a thread of its own, and then kept current. */
export class FormIndex {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly definitionsChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeDefinitions = this.definitionsChanged.event;
  private definitions?: Map<string, Definition[]>;
  private hasNewDefinitions = false;
  private readonly analyst: Analyst;
  /** Every template, in the order of the folders, by its origin and path. */
  private entries = new Map<string, Entry>();
  private readonly stale = new Set<Entry>();
  /** The changed paths that are no template. Any may be a folder. */
  private readonly touched = new Set<string>();
  private isListStale = true;
  private updating?: Promise<void>;
  private timer?: ReturnType<typeof setTimeout>;
  private isWatching = false;

  constructor(private readonly services: Services) {
    this.analyst = services.newAnalyst();
    services.keep(this.analyst, { dispose: () => clearTimeout(this.timer) });
  }

  get files(): IndexedFile[] {
    return [...this.entries.values()].flatMap(({ indexed }) => indexed ?? []);
  }

  /** The fields that a file of code defines, each with the template that shows it. */
  definitionsIn(code: vscode.Uri): Definition[] {
    this.definitions ??= groupBy(
      this.files.flatMap(({ uri, scanned }) =>
        scanned.definitions.map((each) => ({ ...each, template: uri })),
      ),
      ({ template, path }) => originOf(template) + path,
    );
    return this.definitions.get(originOf(code) + pathOf(code)) ?? [];
  }

  /** Resolves when every change so far is in `files`. */
  current(): Promise<void> {
    if (!this.isWatching) this.watch();
    return (this.updating ??= this.update().finally(() => (this.updating = undefined)));
  }

  /** Starts to build the index, and does not wait for it. */
  keepCurrent(): void {
    if (!this.isWatching) this.updateSoon();
  }

  private followSettings(): void {
    for (const entry of this.entries.values()) this.stale.add(entry);
    this.isListStale = true;
    this.updateSoon();
  }

  private watch(): void {
    this.isWatching = true;
    this.services.keep(
      this.services.onFile((event) => this.follow(event)),
      this.services.projects.onDidChange(() => this.followSettings()),
      this.analyst.onDidOutdate((files) => {
        for (const { origin, path } of files) this.markChanged(this.entries.get(origin + path));
        if (files.length > 0) this.updateSoon();
      }),
    );
  }

  private follow({ uri, isEntry, isTyped }: FileEvent): void {
    const key = originOf(uri) + pathOf(uri);
    if (this.entries.has(key)) this.markChanged(this.entries.get(key));
    else this.touched.add(key);
    this.isListStale ||= Boolean(isEntry) || baseName(uri) === '.gitignore';
    // Reading a file again and again while it is typed in would take the processor from its hints.
    if (isTyped) {
      clearTimeout(this.timer);
      this.timer = undefined;
    }
    this.updateSoon();
  }

  private markChanged(entry: Entry | undefined): void {
    if (!entry) return;
    entry.readingKey = undefined;
    this.stale.add(entry);
  }

  private updateSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.current().catch((error) => this.services.log.error(error));
    }, QUIET_TIME);
  }

  private async update(): Promise<void> {
    let changes = 0;
    let scans = 0;
    while (await this.hasWork()) {
      if (this.isListStale) changes += await this.list();
      const batch: Entry[] = [];
      for (const entry of this.stale) {
        this.stale.delete(entry);
        if (batch.push(entry) === BATCH) break;
      }
      await this.scan(batch);
      scans += batch.length;
    }
    if (this.hasNewDefinitions) this.definitionsChanged.fire();
    this.hasNewDefinitions = false;
    if (scans > 1) this.services.log.info(`Scanned ${counted(scans, 'file')}.`);
    if (changes + scans > 0) this.changed.fire();
  }

  private async hasWork(): Promise<boolean> {
    await this.analyst.catchUp();
    for (const entry of this.touched.size > 0 ? this.entries.values() : []) {
      const folders = foldersUpFrom(folderOf(entry.path));
      if (!folders.some((folder) => this.touched.has(entry.origin + folder))) continue;
      this.markChanged(entry);
      this.isListStale = true;
    }
    this.touched.clear();
    return this.isListStale || this.stale.size > 0;
  }

  /** Returns the number of files that have gone. */
  private async list(): Promise<number> {
    this.isListStale = false;
    const entries = new Map<string, Entry>();
    for (const { uri } of vscode.workspace.workspaceFolders ?? []) {
      const origin = originOf(uri);
      for (const path of await this.templatesIn(uri)) {
        const known = this.entries.get(origin + path) ?? entries.get(origin + path);
        const entry = known ?? { origin, path };
        if (!known) this.stale.add(entry);
        entries.set(origin + path, entry);
      }
    }
    const gone = [...this.entries].filter(([key]) => !entries.has(key));
    for (const [, entry] of gone) {
      this.stale.delete(entry);
      this.setIndexed(entry, undefined);
    }
    this.entries = entries;
    return gone.length;
  }

  private async templatesIn(folder: vscode.Uri): Promise<string[]> {
    const { projects, log } = this.services;
    try {
      const { files, problems } = await this.analyst.calls.findTemplates(
        await projects.ofFolder(folder),
        pathOf(folder),
      );
      this.services.logProblems(problems);
      return files.map(({ path }) => path);
    } catch (error) {
      log.warn(`${folder.path}: ${messageOf(error)}`);
      return [];
    }
  }

  private async scan(batch: Entry[]): Promise<void> {
    const entryOf = new Map(batch.map((entry) => [uriAt(entry.origin, entry.path), entry]));
    const entryAt = (uri: vscode.Uri): Entry => entryOf.get(uri) as Entry;
    for (const [project, all] of await this.services.projects.group([...entryOf.keys()])) {
      // A new label cannot give fields to a file that has none, and most files have none.
      const readingKey = await this.analyst.calls.readingKey(project);
      const uris = all.filter((uri) => entryAt(uri).indexed || entryAt(uri).readingKey !== readingKey);
      for (const uri of uris) entryAt(uri).readingKey = readingKey;
      const { results, problems } = await this.analyst.calls.scan(project, uris.map(asOpened));
      this.services.logProblems(problems);
      for (const uri of uris) {
        const scanned = results.find(({ path, fields }) => path === entryAt(uri).path && fields.length > 0);
        this.setIndexed(entryAt(uri), scanned && { uri, scanned });
      }
    }
  }

  private setIndexed(entry: Entry, indexed: IndexedFile | undefined): void {
    if ([entry.indexed, indexed].some((each) => each?.scanned.definitions.length))
      [this.definitions, this.hasNewDefinitions] = [undefined, true];
    entry.indexed = indexed;
  }
}
