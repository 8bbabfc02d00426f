import { folderOf, joinPath, relativePath } from '../../../text/paths.js';
import type { FileSystem } from '../../../workspace/file-system.js';
import { findFiles } from '../../../workspace/find-files.js';
import { messageOf, type Problem } from '../../../workspace/problem.js';
import type { IgnoreList } from '../../../workspace/ignore-rules.js';
import { SETTINGS_FILE, type Settings } from '../../../workspace/project.js';
import { ownTopicsOf } from '../../../workspace/settings/own-topics.js';
import { labelKey } from '../../../workspace/settings/label.js';
import { checkIsNoArchive, readSourceText } from '../../../workspace/source-text.js';
import { createScanner, Scanner, type Analysis, type SourceFile } from '../../../analysis/scan/scanner.js';
import type { Locator } from '../../../analysis/scan/surroundings.js';
import type { Classifier } from '../../../analysis/topics/answer.js';
import { loadFaker } from '../../../analysis/values/fakers.js';
import type { ValueMaker } from '../../../analysis/values/value-maker.js';
import { CRAWL_FOLDER, type FileRef, type HostCalls, type ProjectRef } from '../protocol.js';
import { Readings, withRecentAnswers } from './after-edit.js';
import { Listings } from './listings.js';
import { loadSettings, type SettingsFault } from './load-settings.js';
import type { OpenCodebases } from './open-codebases.js';

/** How many files are on their way from the editor while one is worked on. */
const READ_AHEAD = 25;

/** A project with its settings read. Broken settings leave the defaults, and a `fault`. */
export class OpenProject {
  readonly readings = new Readings();
  private maker?: Promise<ValueMaker>;

  private constructor(
    private readonly host: HostCalls,
    /** The project of a folder's nearest settings: this one, or one inside it. */
    private readonly projectAt: (folder: string) => Promise<OpenProject>,
    readonly files: FileSystem,
    readonly ref: ProjectRef,
    readonly settings: Settings,
    /** Without what the project teaches. */
    readonly model: Classifier,
    readonly scanner: Scanner,
    private readonly codebases: OpenCodebases,
    readonly locate: Locator,
    readonly fault?: SettingsFault,
  ) {}

  static async open(
    host: HostCalls,
    ref: ProjectRef,
    builtInModel: () => Promise<Classifier>,
    openOther: (ref: ProjectRef) => Promise<OpenProject>,
    codebases: OpenCodebases,
  ): Promise<OpenProject> {
    const files: FileSystem = {
      stat: (path) => host.stat(ref.origin, path),
      list: (path) => host.list(ref.origin, path),
      read: (path) => host.read(ref.origin, path),
    };
    const { settings, model, fault } = await loadSettings(files, ref);
    const base = withRecentAnswers(model ?? (await builtInModel()));
    const labels = [...(settings.labels ?? []), ...(ref.draftLabels ?? [])];
    const moves = new Map(labels.map((label) => [label, ref.moves?.[labelKey(label)]]));
    const projectAt = async (folder: string): Promise<OpenProject> =>
      openOther(await host.project(ref.origin, folder));
    const locate = codebases.locatorFor(ref, settings, {
      files,
      readShipped: (path) => host.ownFile(path),
      ignoreListOf: async (folder) => (await projectAt(folder)).ignoreList,
    });
    const scanner = await createScanner(
      base,
      { ...settings, labels, ownTopics: ownTopicsOf(settings) },
      (path) => relativePath(ref.root, path),
      moves,
      locate,
    );
    return new OpenProject(host, projectAt, files, ref, settings, base, scanner, codebases, locate, fault);
  }

  get ignoreList(): IgnoreList {
    return { folder: this.ref.root, patterns: this.settings.ignore ?? [] };
  }

  /** The files in and below a folder that their projects do not ignore. By default, pages and templates. */
  async find(
    folder: string,
    unsaved: FileRef[] = [],
    accepts?: (path: string) => boolean,
  ): Promise<{ files: FileRef[]; problems: Problem[] }> {
    const ignoreListOf = async (inner: string): Promise<IgnoreList> =>
      (await this.projectAt(inner)).ignoreList;
    const { paths, problems } = await findFiles(new Listings(this.files, folder), folder, {
      ignoreListOf,
      accepts,
      // A crawl's snapshots are not the app's source.
      enters: (path) => accepts !== undefined || path.split('/').at(-1) !== CRAWL_FOLDER,
    });
    return { files: paths.map((path) => unsaved.find((file) => file.path === path) ?? { path }), problems };
  }

  /** The project of a file's nearest settings. Throws if they are broken: the defaults would give other results. */
  async projectOf(path: string): Promise<OpenProject> {
    const project = await this.projectAt(folderOf(path));
    project.checkSettings();
    return project;
  }

  checkSettings(): void {
    if (this.fault) throw new Error(`${joinPath(this.ref.root, SETTINGS_FILE)}: ${this.fault.reason}`);
  }

  async load(file: FileRef): Promise<SourceFile> {
    if (file.text) checkIsNoArchive(file.text);
    return { ...file, text: file.text ?? (await readSourceText(this.files, file.path)) };
  }

  /** Gives one analysis for each form class that the file is rendered with. An `excerpt` is read in its text's place. */
  async analyze(ref: FileRef, excerpt?: string): Promise<Analysis[]> {
    const file = await this.load(ref);
    const read = { ...file, text: excerpt ?? file.text };
    const { classifier, toProjectPath } = this.scanner;
    if (ref.isAlone)
      return new Scanner(classifier, this.settings.components, toProjectPath).analyzeEach(read);
    return this.codebases.inTurn(async () => {
      try {
        return await this.scanner.analyzeEach(read);
      } finally {
        if (excerpt !== undefined) await (await this.locate(file.path))?.codebase.edit(file.path, file.text);
      }
    });
  }

  async shippedFile(path: string): Promise<string> {
    return new TextDecoder().decode(await this.host.ownFile(path));
  }

  valueMaker(): Promise<ValueMaker> {
    return (this.maker ??= import('../../../analysis/values/value-maker.js').then(
      ({ ValueMaker }) => new ValueMaker(loadFaker, this.settings.values),
    ));
  }

  /** Works on one file after another. One that fails is a problem, and the rest are still done. */
  async each<Result>(
    files: FileRef[],
    work: (file: SourceFile) => Result | Promise<Result>,
  ): Promise<{ results: Result[]; problems: Problem[] }> {
    const results: Result[] = [];
    const problems: Problem[] = [];
    for (let done = 0; done < files.length; done += READ_AHEAD) {
      this.host.progress(done, files.length);
      const batch = files.slice(done, done + READ_AHEAD);
      for (const [index, loaded] of (
        await Promise.allSettled(batch.map((file) => this.load(file)))
      ).entries()) {
        try {
          if (loaded.status === 'rejected') throw loaded.reason;
          results.push(await work(loaded.value));
        } catch (error) {
          problems.push({ path: batch[index].path, message: messageOf(error) });
        }
      }
    }
    return { results, problems };
  }
}
