import * as vscode from 'vscode';
import { messageOf, type Problem } from '../../workspace/problem.js';
import { Analyst, type Spawn } from './analyst.js';
import { Documents } from './documents.js';
import { watchFiles, type FileEvent } from './host-files.js';
import { Projects } from './projects.js';

/** How long a message stays in the status bar, in milliseconds. */
const STATUS_TIME = 4000;

/** What the features share. */
export class Services {
  readonly log = vscode.window.createOutputChannel('Crawlsense', { log: true });
  private readonly fileEvents = new vscode.EventEmitter<FileEvent>();
  readonly onFile = this.fileEvents.event;
  /** Answers for open documents. Long work goes to other threads, so that this one stays quick. */
  readonly analyst: Analyst;
  readonly projects: Projects;
  readonly documents: Documents;

  constructor(
    readonly context: vscode.ExtensionContext,
    private readonly spawn: Spawn,
  ) {
    this.analyst = this.newAnalyst();
    this.projects = new Projects(this.analyst, this.onFile);
    this.documents = new Documents(this.analyst, this.projects, this.log);
    this.keep(
      this.analyst,
      this.projects,
      this.log,
      watchFiles((event) => this.fileEvents.fire(event)),
    );
  }

  /** Takes every file for changed, where the watcher may have missed one. */
  rereadAllFiles(): void {
    for (const { uri } of vscode.workspace.workspaceFolders ?? [])
      this.fileEvents.fire({ uri, isEntry: true });
  }

  newAnalyst(onProgress?: (done: number, total: number) => void): Analyst {
    return new Analyst(
      this.context.extensionUri,
      this.spawn,
      this.onFile,
      (folder) => this.projects.ofFolder(folder),
      onProgress,
    );
  }

  keep(...disposables: vscode.Disposable[]): void {
    this.context.subscriptions.push(...disposables);
  }

  logProblems(problems: Problem[]): void {
    for (const { path, message } of problems) this.log.warn(`${path}: ${message}`);
  }

  /** Registers `crawlsense.NAME`. */
  command<Args extends unknown[]>(name: string, run: (...args: Args) => unknown): void {
    this.keep(
      vscode.commands.registerCommand(`crawlsense.${name}`, (...args: Args) =>
        this.guard(() => run(...args)),
      ),
    );
  }

  /** Does what the user asked for. A failure becomes one message, and a cancellation none. */
  async guard(work: () => unknown): Promise<unknown> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof vscode.CancellationError) return undefined;
      this.log.error(error as Error);
      void vscode.window.showErrorMessage(withoutLinks(`Crawlsense: ${messageOf(error)}`));
      return undefined;
    }
  }

  /** Runs long work on a thread of its own, with progress. Cancelling ends the thread. */
  async job<Result>(title: string, work: (calls: Analyst['calls']) => Promise<Result>): Promise<Result> {
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    return vscode.window.withProgress(options, async (progress, token) => {
      let shown = 0;
      const analyst = this.newAnalyst((done, total) => {
        progress.report({ message: `${done} of ${total} files`, increment: ((done - shown) / total) * 100 });
        shown = done;
      });
      const cancelled = new Promise<never>((_, reject) =>
        token.onCancellationRequested(() => reject(new vscode.CancellationError())),
      );
      try {
        return await Promise.race([work(analyst.calls), cancelled]);
      } finally {
        analyst.dispose();
      }
    });
  }
}

/** Notifications and a view's message render Markdown links, which a file's name or content could hold. */
export function withoutLinks(message: string): string {
  return message.replaceAll('](', '] (');
}

export function tell(message: string, ...actions: string[]): Thenable<string | undefined> {
  return vscode.window.showInformationMessage(withoutLinks(message), ...actions);
}

export function showStatus(message: string): void {
  vscode.window.setStatusBarMessage(message, STATUS_TIME);
}

/** What the user has picked or typed. A question that was dismissed cancels the command. */
export function answered<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

export async function pickWorkspaceFolder(): Promise<vscode.Uri> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Error('open a folder first.');
  return answered(folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick()).uri;
}

export function isEnabled(
  feature: 'hints' | 'hover' | 'codeLens' | 'advice',
  document: vscode.TextDocument,
): boolean {
  return vscode.workspace.getConfiguration('crawlsense', document).get(`${feature}.enabled`, true);
}
