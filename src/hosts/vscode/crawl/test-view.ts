import * as vscode from 'vscode';
import { COVERAGE_STATUSES } from '../../../crawl/crawl-result.js';
import { positionOf } from '../documents.js';
import { originOf, uriAt } from '../host-files.js';
import type { LinePlace } from '../protocol.js';
import { answered, type Services } from '../services.js';
import { oneLine, STATUSES } from '../text/wording.js';
import type { CrawlEntry, FormEntry } from '../worker/crawl-calls.js';
import type { CrawlApp } from './crawl-app.js';
import type { Crawls, ShownCrawl } from './crawls.js';
import { openCrawlFile, showReport } from './report-panel.js';

const SORT_DIGITS = 6;

/** Each crawl's bugs and forms in the Testing view. A top item's id is its crawl's folder. */
export class TestView {
  /** It is made for the first crawl, since it adds the Testing view to the activity bar. */
  controller?: vscode.TestController;
  private readonly items = new WeakMap<CrawlEntry, vscode.TestItem>();
  private readonly entries = new WeakMap<vscode.TestItem, CrawlEntry>();

  constructor(
    private readonly services: Services,
    private readonly crawls: Crawls,
    private readonly app: CrawlApp,
  ) {
    services.keep(crawls.onDidChange((folder) => this.show(folder)));
    services.command('openCrawlReport', async (item?: vscode.TestItem) =>
      showReport((await this.chosenCrawl(item)).folder),
    );
    services.command('openCrawlScreenshot', async (item: vscode.TestItem) => {
      const screenshot = this.entries.get(item)?.screenshot;
      if (!screenshot) throw new Error('the crawl took no screenshot of this.');
      await openCrawlFile((await this.chosenCrawl(item)).folder, screenshot);
    });
  }

  itemOf(entry: CrawlEntry): vscode.TestItem | undefined {
    return this.items.get(entry);
  }

  private show(folder: vscode.Uri): void {
    const controller = (this.controller ??= this.newController());
    const crawl = this.crawls.at(folder);
    if (!crawl) return controller.items.delete(folder.toString());
    const { url, summary, bugs, forms } = crawl.view;
    const locationOf = (place?: LinePlace): vscode.Location | undefined =>
      place && new vscode.Location(uriAt(originOf(folder), place.path), positionOf(place));
    const add = (
      parent: vscode.TestItemCollection,
      id: string,
      entry: Partial<CrawlEntry>,
    ): vscode.TestItem => {
      // A click on an item shows its steps only if it has a place.
      const page = entry.snapshot && vscode.Uri.joinPath(folder, entry.snapshot);
      const location =
        locationOf(entry.place) ?? (page ? new vscode.Location(page, new vscode.Position(0, 0)) : undefined);
      const item = controller.createTestItem(id, oneLine(entry.name ?? id), location?.uri);
      // Without this, the view sorts items by their place in files.
      const sortText = String(parent.size).padStart(SORT_DIGITS, '0');
      parent.add(Object.assign(item, { description: entry.where, range: location?.range, sortText }));
      return item;
    };
    const addEntry = (group: vscode.TestItem, entry: CrawlEntry, where = entry.where): vscode.TestItem => {
      const item = add(group.children, `${group.id} ${group.children.size}`, { ...entry, where });
      this.items.set(entry, item);
      this.entries.set(item, entry);
      return item;
    };

    const where = `${summary} · ${vscode.workspace.asRelativePath(folder)}`;
    const root = add(controller.items, folder.toString(), {
      name: url.replace(/^https?:\/\/|\/$/g, ''),
      where,
    });
    // The folder keeps the results, so the editor need not.
    const request = new vscode.TestRunRequest([root], undefined, undefined, false, true);
    const run = controller.createTestRun(request, `Crawl of ${root.label}`, false);
    const bugGroup = add(root.children, 'Bugs', {
      where: bugs.length > 0 ? String(bugs.length) : 'none found',
    });
    if (bugs.length === 0) run.passed(bugGroup);
    for (const bug of bugs)
      run.failed(addEntry(bugGroup, bug), new vscode.TestMessage(bug.details.join('\n')));

    const formGroup = add(root.children, 'Forms', { where: String(forms.length) });
    for (const form of forms.toSorted((a, b) => rankOf(a) - rankOf(b))) {
      const { status, reason, messages, details } = form;
      const item = addEntry(
        formGroup,
        form,
        [STATUSES[status].title, form.where, reason].filter(Boolean).join(' · '),
      );
      const said = messages.length > 0 ? messages : [{ text: reason ?? 'The app refused it.' }];
      const failures = said.map(({ text, place }) =>
        Object.assign(new vscode.TestMessage([text, ...details].join('\n')), { location: locationOf(place) }),
      );
      if (status === 'accepted') run.passed(item);
      else if (status === 'refused') run.failed(item, failures);
      else run.skipped(item);
    }
    run.appendOutput(`${summary}\r\n`);
    run.end();
  }

  private newController(): vscode.TestController {
    const controller = vscode.tests.createTestController('crawlsense', 'Crawlsense');
    this.services.keep(controller);
    controller.refreshHandler = () => this.crawls.search();
    // No part of a crawl can be run alone: each step rests on the records of those before it.
    controller.createRunProfile('Crawl Again', vscode.TestRunProfileKind.Run, async (request, token) => {
      await this.services.guard(async () =>
        this.app.again(await this.chosenCrawl(request.include?.[0]), token),
      );
    });
    return controller;
  }

  /** The crawl that an item belongs to, or else the one that the user picks. */
  private async chosenCrawl(item?: vscode.TestItem): Promise<ShownCrawl> {
    if (item?.parent) return this.chosenCrawl(item.parent);
    const own = item?.id && this.crawls.at(item.id);
    if (own) return own;
    const choices = this.crawls.all.map((crawl) => ({
      label: vscode.workspace.asRelativePath(crawl.folder),
      description: crawl.view.url,
      crawl,
    }));
    if (choices.length === 0) throw new Error('the workspace has no crawl yet. Run Crawl App first.');
    if (choices.length === 1) return choices[0].crawl;
    return answered(await vscode.window.showQuickPick(choices, { placeHolder: 'Which crawl?' })).crawl;
  }
}

/** The refused ones come first. */
function rankOf({ status }: FormEntry): number {
  return status === 'refused' ? -1 : COVERAGE_STATUSES.indexOf(status);
}
