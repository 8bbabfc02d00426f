import * as vscode from 'vscode';
import { UNFINISHED } from '../../../crawl/crawl-result.js';
import { accountSentence, ENDINGS, isShutOut } from '../../../crawl/sentences.js';
import { counted } from '../../../text/counted.js';
import { messageOf } from '../../../workspace/problem.js';
import type { CrawlOptions } from '../../crawlee/crawl.js';
import { baseName, parentOf } from '../host-files.js';
import { CRAWL_FOLDER } from '../protocol.js';
import { answered, pickWorkspaceFolder, withoutLinks, type Services } from '../services.js';
import { unsavedSentence } from '../text/wording.js';
import { Accounts } from './accounts.js';
import type { CrawlEnd, Crawler, CrawlJob } from './crawler.js';
import type { Crawls, ShownCrawl } from './crawls.js';
import { showReport } from './report-panel.js';

/** What the user last answered for a folder. It is kept as a secret, since an address may hold a token. */
interface Answers {
  address: string;
  logsIn: boolean;
}

const USUAL_ADDRESS = 'http://localhost:3000';
/** How many of a folder's packages are searched for Playwright. */
const MOST_PACKAGES = 50;

/** "Crawl App": asks what to crawl, and runs that crawl. */
export class CrawlApp {
  private readonly accounts: Accounts;
  private isRunning = false;

  constructor(
    private readonly services: Services,
    private readonly crawls: Crawls,
    private readonly nodeCrawler: Crawler | undefined,
  ) {
    this.accounts = new Accounts(services);
    services.command('crawlApp', async (given?: unknown) => {
      // This throws where no crawl can run, before the user picks a folder.
      this.crawler();
      await this.start(given instanceof vscode.Uri ? given : await pickWorkspaceFolder());
    });
  }

  /** A crawl in a folder of another name may be a baseline, so it stays, and the new one goes to the usual folder. */
  async again({ folder, view }: ShownCrawl, token: vscode.CancellationToken): Promise<void> {
    const source =
      baseName(folder) === CRAWL_FOLDER ? parentOf(folder) : vscode.workspace.getWorkspaceFolder(folder)?.uri;
    await this.start(source ?? (await pickWorkspaceFolder()), view.url, token);
  }

  private crawler(): Crawler {
    if (!this.nodeCrawler)
      throw new Error(
        'a crawl needs Node, which VS Code lacks in a browser. Use a desktop or remote window.',
      );
    if (!vscode.workspace.isTrusted)
      throw new Error("a crawl loads the workspace's Playwright, so it needs a trusted workspace.");
    return this.nodeCrawler;
  }

  private async start(source: vscode.Uri, earlier?: string, token?: vscode.CancellationToken): Promise<void> {
    const crawler = this.crawler();
    if (source.scheme !== 'file') throw new Error('a crawl needs a folder on a disk, not a virtual one.');
    const job = await this.prepare(crawler, source, earlier);
    if (this.isRunning) throw new Error('a crawl is already running.');
    this.isRunning = true;
    const end = await this.run(crawler, job, token).finally(() => (this.isRunning = false));
    void this.services.guard(() => this.announce(crawler, job, end));
    await this.crawls.load(outputOf(job));
  }

  /** Asks nothing for a crawl of the app that the user last named. An address in a file is only a suggestion. */
  private async prepare(crawler: Crawler, source: vscode.Uri, earlier?: string): Promise<CrawlJob> {
    const playwright = await findPlaywright(crawler, source);
    const { secrets } = this.services.context;
    const key = `last crawl of ${source}`;
    const last: Answers | undefined = JSON.parse((await secrets.get(key)) ?? 'null') ?? undefined;
    const repeated = last && earlier && crawler.originOf(earlier) === crawler.originOf(last.address) && last;
    const suggested = earlier ?? last?.address ?? this.crawls.all[0]?.view.url ?? USUAL_ADDRESS;
    const address = repeated ? repeated.address : await askAddress(crawler, suggested);
    const origin = crawler.originOf(address) ?? '';

    let credentials = repeated && repeated.logsIn ? await this.accounts.of(origin) : undefined;
    if (!repeated || (repeated.logsIn && !credentials)) credentials = await this.accounts.choose(origin);
    await secrets.store(key, JSON.stringify({ address, logsIn: Boolean(credentials) } satisfies Answers));
    const settings = vscode.workspace.getConfiguration('crawlsense');
    const options = settings.get<Record<string, CrawlOptions>>('crawl.options')?.[origin];
    return {
      address,
      folder: source.fsPath,
      playwright,
      options: { ...options, credentials },
    };
  }

  private async run(crawler: Crawler, job: CrawlJob, token?: vscode.CancellationToken): Promise<CrawlEnd> {
    const title = withoutLinks(`Crawling ${crawler.originOf(job.address)}`);
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    return vscode.window.withProgress(options, async (progress, ownToken) => {
      const stopping = new AbortController();
      for (const each of [token, ownToken]) each?.onCancellationRequested(() => stopping.abort());
      progress.report({ message: 'reading the source' });
      try {
        return await crawler.run(job, {
          signal: stopping.signal,
          onProgress: ({ states, passed, waiting }) =>
            progress.report({
              message: `${counted(states, 'state')}, ${counted(passed, 'form')} accepted, ${waiting} waiting`,
            }),
          onOutput: (text) => this.services.log.warn(text.trimEnd()),
        });
      } catch (error) {
        if (stopping.signal.aborted) throw new vscode.CancellationError();
        throw new Error(inEditorTerms(messageOf(error)), { cause: error });
      }
    });
  }

  private async announce(
    crawler: Crawler,
    job: CrawlJob,
    { account, ending, setAside, unsaved = [] }: CrawlEnd,
  ): Promise<void> {
    const output = outputOf(job);
    this.services.logProblems(unsaved.map(({ what, reason }) => ({ path: what, message: reason })));
    const sentences = [
      setAside
        ? `This crawl ${setAside.reason}, so the results of the earlier one were kept.`
        : `${(await this.crawls.load(output))?.view.summary ?? 'The crawl is over'}. ${ENDINGS[ending]}`,
      isShutOut(account) && accountSentence(account, job.options.credentials?.username),
      unsaved.length > 0 && unsavedSentence(unsaved),
    ];
    const isTroubled = isShutOut(account) || setAside || unsaved.length > 0;
    const action = await vscode.window[isTroubled ? 'showWarningMessage' : 'showInformationMessage'](
      withoutLinks(sentences.filter(Boolean).join(' ')),
      isShutOut(account) ? 'Change Credentials' : 'Show Results',
      'Open Report',
    );
    if (action === 'Show Results') await vscode.commands.executeCommand('workbench.view.testing.focus');
    else if (action === 'Open Report')
      await showReport(setAside ? vscode.Uri.joinPath(output, UNFINISHED) : output);
    else if (action)
      await vscode.commands.executeCommand('crawlsense.changeCredentials', crawler.originOf(job.address));
  }
}

function outputOf({ folder }: CrawlJob): vscode.Uri {
  return vscode.Uri.joinPath(vscode.Uri.file(folder), CRAWL_FOLDER);
}

async function findPlaywright(crawler: Crawler, source: vscode.Uri): Promise<string> {
  const manifests = new vscode.RelativePattern(source, '**/package.json');
  const packages = await vscode.workspace.findFiles(manifests, '**/node_modules/**', MOST_PACKAGES);
  const found = await crawler.findPlaywright([source, ...packages.map(parentOf)].map(({ fsPath }) => fsPath));
  if (found) return found;
  throw new Error(
    `a crawl needs Playwright 1.51 or later. Run "npm install --save-dev playwright" in ${baseName(source)}, ` +
      'or "npm install --global playwright".',
  );
}

async function askAddress(crawler: Crawler, value: string): Promise<string> {
  const address = await vscode.window.showInputBox({
    title: 'Crawl App',
    prompt: 'Where does the app run? The crawl creates records, so use a test copy.',
    value,
    ignoreFocusOut: true,
    validateInput: (text) =>
      crawler.originOf(text.trim())
        ? undefined
        : `Give an address such as ${USUAL_ADDRESS}, with no password.`,
  });
  return answered(address).trim();
}

/** The crawl's own messages name flags: `use --allow-origin` becomes `use "allowOrigin" in the setting…`. */
function inEditorTerms(message: string): string {
  return message
    .replace('choose another folder with --out', 'rename that folder')
    .replace(/(?<=\b(?:see|use) )--([a-z]+)(?:-([a-z])([a-z]+))?\b/g, (_, first, initial = '', rest = '') => {
      return `"${first}${initial.toUpperCase()}${rest}" in the setting crawlsense.crawl.options`;
    });
}
