import type { Locator } from '../../../analysis/scan/surroundings.js';
import { Codebases } from '../../../workspace/codebase/codebases.js';
import type { CodebaseAccess } from '../../../workspace/codebase/project-files.js';
import { hasExtension } from '../../../workspace/find-files.js';
import type { Settings } from '../../../workspace/project.js';
import type { FileAt, FileChange, ProjectRef } from '../protocol.js';
import { edited } from '../text/edits.js';
import { Listings } from './listings.js';

interface Opened {
  origin: string;
  /** The settings that reading depends on. */
  key: string;
  listings: Listings;
  codebases: Codebases;
}

/** What a thread has read of whole projects. It outlasts a change of labels, and follows the editor's files. */
export class OpenCodebases {
  private readonly byProject = new Map<string, Opened>();
  private readonly unsaved = new Map<string, FileAt & { text: string }>();
  private readonly outdated = new Map<string, FileAt>();
  private lastTurn: Promise<unknown> = Promise.resolve();

  locatorFor(
    { origin, root }: ProjectRef,
    { components, ignore }: Settings,
    access: CodebaseAccess,
  ): Locator {
    const key = JSON.stringify([components, ignore]);
    return async (path) => {
      // A codebase tells a file's syntax by its ending, and knows no language that the user has picked for it.
      if (!hasExtension(path)) return undefined;
      let opened = this.byProject.get(origin + root);
      if (opened?.key !== key) {
        const listings = new Listings(access.files, root);
        opened = {
          origin,
          key,
          listings,
          codebases: new Codebases({ ...access, files: listings, components }),
        };
        this.byProject.set(origin + root, opened);
        for (const file of this.unsaved.values())
          if (file.origin === origin) opened.codebases.changed(file.path, file.text);
      }
      const outdate = (): void => void this.outdated.set(origin + path, { origin, path });
      return { codebase: (await opened.codebases.of(path)).watched(path, outdate), path };
    };
  }

  /** Reading a file gives its codebase that text, which another reading must not change meanwhile. */
  inTurn<Result>(read: () => Promise<Result>): Promise<Result> {
    const turn = this.lastTurn.then(read);
    this.lastTurn = turn.catch(() => {});
    return turn;
  }

  /** Returns the files whose last reading no longer holds. */
  change(changes: FileChange[]): FileAt[] {
    for (const { origin, path, unsaved, isEntry } of changes) {
      const text =
        typeof unsaved === 'object' ? edited(this.unsaved.get(origin + path)?.text ?? '', unsaved) : unsaved;
      if (text === undefined) this.unsaved.delete(origin + path);
      else this.unsaved.set(origin + path, { origin, path, text });
      for (const { codebases, listings } of [...this.byProject.values()].filter(
        (each) => each.origin === origin,
      )) {
        codebases.changed(path, text);
        const mayList = isEntry || listings.isFolder(path) || path.endsWith('/.gitignore');
        if (mayList && listings.forget(path)) codebases.replaced(path);
      }
    }
    // The editor rereads a changed file by itself. It must be told only if other files changed too.
    if (changes.length === 1 && !changes[0].isEntry)
      this.outdated.delete(changes[0].origin + changes[0].path);
    const outdated = [...this.outdated.values()];
    this.outdated.clear();
    return outdated;
  }
}
