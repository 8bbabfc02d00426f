// A codebase over a file system. Everything that it is asked is a fact, so it knows what each answer rests on.

import type { Codebase, Derivation, SyntaxNode, Template, View } from '../../frameworks/codebase.js';
import { FileList } from '../../frameworks/file-list.js';
import { readNodes } from '../../frameworks/read-source.js';
import { LIMITS } from '../../page/limits.js';
import { decodeSource } from '../../read/decode.js';
import type { DeclaredComponents } from '../../read/templates/elements/components.js';
import { viewsOf } from '../compose/views.js';
import type { FileSystem } from '../file-system.js';
import { findFiles, type FindOptions } from '../find-files.js';
import { Facts, type FactEntry } from './facts.js';
import { parseCode, type ShippedReader } from './grammars.js';

/** What a host gives for reading whole projects. */
export interface CodebaseAccess extends Pick<FindOptions, 'ignoreListOf'> {
  files: FileSystem;
  readShipped: ShippedReader;
  components?: DeclaredComponents;
}

interface Store extends CodebaseAccess {
  facts: Facts;
  /** Texts that take the place of what is on disk. */
  edits: Map<string, string>;
}

export class ProjectFiles implements Codebase {
  private constructor(
    readonly root: string,
    private readonly store: Store,
    /** The fact that is being derived through this object. */
    private readonly asker?: FactEntry,
  ) {}

  static open(root: string, access: CodebaseAccess): ProjectFiles {
    return new ProjectFiles(root, { ...access, facts: new Facts(), edits: new Map() });
  }

  files(): Promise<FileList> {
    return this.remember('files', '', async () => {
      const { files, ignoreListOf } = this.store;
      // The root may lie above what the user asked for, and be closed to them or have damaged settings.
      const found = await findFiles(files, this.root, { ignoreListOf, accepts: () => true }).catch(
        () => undefined,
      );
      return new FileList(found?.paths ?? []);
    });
  }

  bytes(path: string): Promise<Uint8Array> {
    return this.remember('bytes', path, async () => {
      const edited = this.store.edits.get(path);
      return edited === undefined ? this.read(path) : new TextEncoder().encode(edited);
    });
  }

  text(path: string): Promise<string> {
    return this.remember(
      'text',
      path,
      async () => this.store.edits.get(path) ?? decodeSource(await this.read(path)),
    );
  }

  syntaxTree(path: string): Promise<SyntaxNode | undefined> {
    return this.remember('syntax', path, async (codebase) =>
      parseCode(path, await codebase.text(path), this.store.readShipped),
    );
  }

  parse(code: string, ending: string): Promise<SyntaxNode | undefined> {
    return parseCode(`.${ending}`, code, this.store.readShipped);
  }

  template(path: string): Promise<Template> {
    return this.remember('template', path, async (codebase) => {
      const source = await codebase.text(path);
      return { path, source, ...(await readNodes(source, { path, components: this.store.components })) };
    });
  }

  viewsOf(path: string): Promise<View[]> {
    return this.fact(viewsOf, path, []);
  }

  fact<Fact>(derive: Derivation<Fact>, key = '', whileCircular?: Fact): Promise<Fact> {
    return this.remember(derive, key, derive, whileCircular);
  }

  /** Takes `text` for the file's, until the next change to it. */
  async edit(path: string, text: string): Promise<void> {
    if ((await this.store.facts.known('text', path)) !== text) this.changed(path, text);
  }

  /** The file has another content: `text`, or else what is on disk. */
  changed(path: string, text?: string): void {
    const { edits, facts } = this.store;
    if (text === undefined) edits.delete(path);
    else edits.set(path, text);
    facts.forget('text', path);
    facts.forget('bytes', path);
  }

  /** Files have been made, removed or renamed. */
  relist(): void {
    this.store.facts.forget('files', '');
  }

  /** The files whose content has been asked for. */
  filesRead(): string[] {
    return ['text', 'bytes'].flatMap((kind) => this.store.facts.keys(kind));
  }

  /** The same codebase, which tells when anything that was asked through it has changed. */
  watched(key: string, onChange: () => void): ProjectFiles {
    const entry = this.store.facts.entry('watcher', key, undefined, async () => {}) as FactEntry;
    entry.onForget = onChange;
    return new ProjectFiles(this.root, this.store, entry);
  }

  private remember<Fact>(
    kind: unknown,
    key: string,
    derive: Derivation<Fact>,
    whileCircular?: Fact,
  ): Promise<Fact> {
    const entry = this.store.facts.entry(kind, key, this.asker, (own) =>
      derive(new ProjectFiles(this.root, this.store, own), key),
    );
    return entry ? (entry.value as Promise<Fact>) : Promise.resolve(whileCircular as Fact);
  }

  /** A file that is gone, locked or far larger than any that a person wrote has nothing to add. */
  private async read(path: string): Promise<Uint8Array> {
    const { files } = this.store;
    const info = await files.stat(path).catch(() => undefined);
    const isReadable = info?.kind === 'file' && info.size <= LIMITS.templateSize;
    return isReadable ? files.read(path).catch(() => new Uint8Array()) : new Uint8Array();
  }
}
