import { createBirpc, type BirpcReturn } from 'birpc';
import * as vscode from 'vscode';
import { hostFiles, isInWorkspace, originOf, pathOf, uriAt, type FileEvent } from './host-files.js';
import { MODEL_FILE } from '../../workspace/packed-data.js';
import type { FileAt, FileChange, HostCalls, ProjectRef } from './protocol.js';
import { readFromExtension } from './packed-files.js';
import { changedPart } from './text/edits.js';
import type { WorkerCalls } from './worker/calls.js';

/** Starts a thread in the way of the extension host at hand. */
export type Spawn = (
  script: vscode.Uri,
  onMessage: (message: unknown) => void,
  onError: (error: Error) => void,
) => Promise<{ postMessage(message: unknown): void; terminate(): unknown }>;

/** How long changes to files gather before a thread that has no work is told of them. */
const QUIET_TIME = 200;

/** A worker thread, started on first use. It holds only caches, so it may be stopped at any time. */
export class Analyst implements vscode.Disposable {
  private running?: {
    calls: BirpcReturn<WorkerCalls, HostCalls>;
    thread: ReturnType<Spawn>;
    /** The unsaved texts that the thread has, so that only the edits to them need be sent. */
    held: Map<string, string>;
  };
  private readonly outdated = new vscode.EventEmitter<FileAt[]>();
  /** Names the files that it has read, and would now read otherwise, since something that they rest on has changed. */
  readonly onDidOutdate = this.outdated.event;
  private readonly untold = new Map<string, FileEvent>();
  private told: Promise<void> = Promise.resolve();
  private timer?: ReturnType<typeof setTimeout>;
  private listener?: vscode.Disposable;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly spawn: Spawn,
    private readonly onFile: vscode.Event<FileEvent>,
    private readonly projectOf: (folder: vscode.Uri) => Promise<ProjectRef>,
    private readonly onProgress: HostCalls['progress'] = () => {},
  ) {}

  get calls(): BirpcReturn<WorkerCalls, HostCalls> {
    const { calls } = (this.running ??= this.start());
    // Messages keep their order, so no call is answered from files as they were.
    void this.catchUp();
    return calls;
  }

  /** Starts the thread ahead of a call that is sure to come. */
  warmUp(): void {
    this.running ??= this.start();
  }

  /** Tells the thread of the changes so far. Resolves after `onDidOutdate` has named what they outdate. */
  catchUp(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.running || this.untold.size === 0) return this.told;
    const unsaved = new Map(unsavedDocuments().map((document) => [document.uri.toString(), document]));
    const { held } = this.running;
    const changes = [...this.untold].map(([key, { uri, isEntry }]): FileChange => {
      const [before, text] = [held.get(key), unsaved.get(key)?.getText()];
      if (text === undefined) held.delete(key);
      else held.set(key, text);
      const told = before === undefined || text === undefined ? text : changedPart(before, text);
      return { origin: originOf(uri), path: pathOf(uri), unsaved: told, isEntry };
    });
    this.untold.clear();
    // A thread that has stopped has nothing left to outdate.
    return (this.told = this.running.calls.filesChanged(changes).then(
      (files) => this.outdated.fire(files),
      () => {},
    ));
  }

  /** Stops the thread in the middle of whatever it does. Its open calls reject. */
  dispose(reason: Error = new vscode.CancellationError()): void {
    this.running?.calls.$close(reason);
    this.running?.thread.then(
      (thread) => thread.terminate(),
      () => {},
    );
    this.running = undefined;
    this.listener?.dispose();
    clearTimeout(this.timer);
  }

  private note({ uri, isEntry }: FileEvent): void {
    const key = uri.toString();
    this.untold.set(key, { uri, isEntry: isEntry || this.untold.get(key)?.isEntry });
    this.timer ??= setTimeout(() => this.catchUp(), QUIET_TIME);
  }

  private start(): NonNullable<Analyst['running']> {
    this.listener = this.onFile((event) => this.note(event));
    for (const { uri } of unsavedDocuments()) this.note({ uri });
    const ownFile = (path: string): vscode.Uri => vscode.Uri.joinPath(this.extensionUri, path);
    const read = (path: string): Promise<Uint8Array> =>
      readFromExtension(path, (own) => vscode.workspace.fs.readFile(ownFile(own)));
    let receive: (message: unknown) => void;
    const thread = this.spawn(
      ownFile('dist/extension/worker.js'),
      (message) => receive(message),
      (error) => this.dispose(error),
    );
    // Nearly every call needs the model, so it is fetched while the thread starts.
    let model: Promise<Uint8Array> | undefined = read(MODEL_FILE);
    model.catch(() => {});
    const host: HostCalls = {
      ...hostFiles,
      async ownFile(path) {
        const fetched = path === MODEL_FILE && model;
        if (fetched) model = undefined;
        return fetched || read(path);
      },
      project: (origin, folder) => this.projectOf(uriAt(origin, folder)),
      progress: this.onProgress,
    };
    const calls = createBirpc<WorkerCalls, HostCalls>(host, {
      post: async (message) => (await thread).postMessage(message),
      on: (listener) => void (receive = listener),
      timeout: -1,
    });
    return { calls, thread, held: new Map() };
  }
}

function unsavedDocuments(): vscode.TextDocument[] {
  return vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && isInWorkspace(uri));
}
