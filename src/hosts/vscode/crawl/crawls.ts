import * as vscode from 'vscode';
import { PREVIOUS, RESULT_FILE, UNFINISHED } from '../../../crawl/crawl-result.js';
import { TRACE_FILE } from '../../../crawl/trace.js';
import { isAtOrBelow } from '../../../text/paths.js';
import { messageOf } from '../../../workspace/problem.js';
import { baseName, parentOf, pathOf, statOf, type FileEvent } from '../host-files.js';
import { CRAWL_FOLDER } from '../protocol.js';
import type { Services } from '../services.js';
import type { CrawlView, LineTexts } from '../worker/crawl-calls.js';

export interface ShownCrawl {
  folder: vscode.Uri;
  /** When its `crawl.json` was written. */
  time: number;
  view: CrawlView;
}

/** A crawl writes its files one after another. */
const QUIET_TIME = 500;
/** The search for crawls in other folders than the usual one waits until a first file has its hints. */
const SEARCH_DELAY = 3000;
const MOST_CRAWLS = 20;

/** The crawls in the workspace, wherever they were started. Each is read from its folder. */
export class Crawls {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  /** Names the folder whose crawl is new, different or gone. */
  readonly onDidChange = this.changed.event;
  private readonly byFolder = new Map<string, ShownCrawl & { stamp: string }>();
  private readonly timers = new Map<string, ReturnType<typeof setTimeout>>();
  private lastLoad = Promise.resolve<ShownCrawl | undefined>(undefined);

  constructor(private readonly services: Services) {
    const search = setTimeout(() => this.search(), SEARCH_DELAY);
    services.keep(
      services.onFile((event) => this.follow(event)),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.search()),
      { dispose: () => [search, ...this.timers.values()].forEach((timer) => clearTimeout(timer)) },
    );
    for (const folder of usualFolders()) void this.load(folder);
  }

  /** The latest first. */
  get all(): ShownCrawl[] {
    return [...this.byFolder.values()].sort((a, b) => b.time - a.time);
  }

  at(folder: vscode.Uri | string): ShownCrawl | undefined {
    return this.byFolder.get(folder.toString());
  }

  async search(): Promise<void> {
    const known = [...usualFolders(), ...this.all.map(({ folder }) => folder)];
    await Promise.all(known.map((folder) => this.load(folder)));
    const found = await vscode.workspace.findFiles(`**/${RESULT_FILE}`, '**/node_modules/**', MOST_CRAWLS);
    await Promise.all(found.map((file) => this.load(parentOf(file))));
  }

  /** Reads a folder's crawl, if its files have changed. */
  load(folder: vscode.Uri): Promise<ShownCrawl | undefined> {
    return (this.lastLoad = this.lastLoad.then(async () => {
      const before = this.at(folder);
      const crawl = await this.read(folder).catch((error) => {
        // Another tool may use the same name.
        this.services.log.warn(
          `${vscode.workspace.asRelativePath(folder)}/${RESULT_FILE}: ${messageOf(error)}`,
        );
        return undefined;
      });
      if (crawl) this.byFolder.set(folder.toString(), crawl);
      else this.byFolder.delete(folder.toString());
      if (crawl !== before) this.changed.fire(folder);
      return crawl;
    }));
  }

  private follow({ uri, isEntry, isTyped }: FileEvent): void {
    if (isTyped) return;
    const name = baseName(uri);
    if (name === RESULT_FILE || name === TRACE_FILE) this.loadSoon(parentOf(uri));
    else if (isEntry && name === CRAWL_FOLDER) this.loadSoon(uri);
    else if (isEntry)
      for (const [key, { folder }] of this.byFolder)
        if (isAtOrBelow(uri.toString(), key)) this.loadSoon(folder);
  }

  private loadSoon(folder: vscode.Uri): void {
    clearTimeout(this.timers.get(folder.toString()));
    this.timers.set(
      folder.toString(),
      setTimeout(() => this.load(folder), QUIET_TIME),
    );
  }

  private async read(folder: vscode.Uri): Promise<(ShownCrawl & { stamp: string }) | undefined> {
    const { projects, context } = this.services;
    const [result, trace] = await Promise.all(
      [RESULT_FILE, TRACE_FILE].map((name) => statOf(vscode.Uri.joinPath(folder, name))),
    );
    const key = `lines of ${folder}`;
    if (
      !result ||
      [UNFINISHED, PREVIOUS].includes(baseName(folder)) ||
      !vscode.workspace.getWorkspaceFolder(folder)
    )
      return void (context.workspaceState.get(key) && context.workspaceState.update(key, undefined));
    const [time, stamp] = [result.mtime, JSON.stringify([result, trace])];
    const known = this.byFolder.get(folder.toString());
    if (known?.stamp === stamp) return known;

    // A crawl names lines by their numbers. Their texts are kept from the first reading, to find them after edits.
    const kept = context.workspaceState.get<{ time: number; texts: LineTexts }>(key);
    const analyst = this.services.newAnalyst();
    try {
      const project = await projects.ofFolder(folder);
      const view = await analyst.calls.crawlView(
        project,
        pathOf(folder),
        kept?.time === time ? kept.texts : {},
      );
      await context.workspaceState.update(key, { time, texts: view.lineTexts });
      return { folder, time, stamp, view };
    } finally {
      analyst.dispose();
    }
  }
}

function usualFolders(): vscode.Uri[] {
  return (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => vscode.Uri.joinPath(uri, CRAWL_FOLDER));
}
