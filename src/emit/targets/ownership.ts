// What saving generated files would do to an output folder, for the command line, the library and the editor alike.
// Crawlsense may replace the files that it wrote from the same sources, while they are unedited. All else needs consent.
import { counted } from '../../text/counted.js';
import { folderOf, foldersUpFrom, joinPath, relativePath, resolvePath } from '../../text/paths.js';
import type { FileSystem } from '../../workspace/file-system.js';
import {
  losesMostEntries,
  MANIFEST_FILE,
  parseManifest,
  serializeManifest,
  sourcesNamedIn,
  type Manifest,
} from './manifest.js';
import type { GeneratedFile } from './target.js';

export const NO_FORMS = 'no forms found';

/** One target's files, and what they were made from. The paths of sources are absolute. */
export interface Generated {
  target: string;
  files: GeneratedFile[];
  /** Every source that was read. */
  read: string[];
  /** Those that gave forms or exclusions. */
  used: string[];
  hasForms: boolean;
}

/**
 * `current`: the file is as it would be written. `stale`: Crawlsense wrote it from other input.
 * `edited`: it has changed since. `foreign`: Crawlsense never wrote it.
 * `obsolete`: Crawlsense wrote it for this target, which has it no longer. Its text is empty, and saving removes it.
 */
export type FileState = 'missing' | 'current' | 'stale' | 'edited' | 'foreign' | 'obsolete';

export interface ComparedFile extends GeneratedFile {
  state: FileState;
  /** The hash of what the folder holds under this name. */
  found?: string;
}

/** Why a file should not be replaced unasked. */
export interface FileObjection {
  path: string;
  /** Goes on from the file's name: "was edited after Crawlsense wrote it". */
  reason: string;
  /** Stands for the content at risk. Consent holds for that content alone. */
  content?: string;
}

export interface Comparison {
  files: ComparedFile[];
  objections: FileObjection[];
  /** The manifest to write once the files are written, unless it is the same already. */
  manifest?: GeneratedFile;
  /** To write before the files. It owns their old and new texts alike, so that a run that is killed can be repeated. */
  interimManifest?: GeneratedFile;
}

const MOST_ENTRIES_LOST = 'seems to be from other sources: most of its fields or exclusions would be lost';
const REASONS: Partial<Record<FileState, string>> = {
  edited: 'was edited after Crawlsense wrote it',
  foreign: 'was not written by Crawlsense',
};

export async function compareWithFolder(
  generated: Generated,
  fileSystem: FileSystem,
  folder: string,
): Promise<Comparison> {
  const read = async (name: string): Promise<string | undefined> => {
    const path = joinPath(folder, name);
    return (await fileSystem.stat(path)) && asWritten(await fileSystem.read(path));
  };
  const hashOfAny = async (text?: string): Promise<string | undefined> =>
    text === undefined ? undefined : hashOf(text);
  const manifestText = await read(MANIFEST_FILE);
  const earlier = parseManifest(manifestText);
  const hashes = new Map(earlier.hashes);
  const interimHashes = new Map(earlier.hashes);

  const files: ComparedFile[] = [];
  const replacedTexts: string[] = [];
  for (const file of generated.files) {
    const [existing, hash] = [await read(file.path), await hashOf(file.text)];
    const found = await hashOfAny(existing);
    const state = stateOf(found, hash, hashes.get(file.path));
    files.push({ ...file, state, found });
    if (existing && state === 'stale') replacedTexts.push(existing);
    interimHashes.set(file.path, state === 'stale' ? `${found} ${hash}` : hash);
    hashes.set(file.path, hash);
  }
  // A dropped file that was edited stays, and is the user's from now on.
  const dropped = droppedFiles(generated, earlier);
  for (const path of dropped) {
    const found = await hashOfAny(await read(path));
    if (isRecorded(found, hashes.get(path))) files.push({ path, text: '', state: 'obsolete', found });
    hashes.delete(path);
  }

  const earlierSources =
    earlier.targets.get(generated.target)?.sources ??
    (await locateSources(replacedTexts.flatMap(sourcesNamedIn), generated, fileSystem, folder));
  const texts = generated.files.map(({ text }) => text);
  const loss =
    (await lossOfForms(generated, earlierSources, fileSystem, folder)) ??
    (!earlierSources && losesMostEntries(replacedTexts, texts) ? MOST_ENTRIES_LOST : undefined);
  const objections = objectionsTo(files, loss);
  const names = generated.files.map(({ path }) => path);
  const sources = generated.used.map((path) => relativePath(folder, path)).sort();
  const manifestOf = (owned: Manifest['hashes'], listed: string[]): GeneratedFile => {
    const targets = new Map(earlier.targets).set(generated.target, { files: listed, sources });
    return { path: MANIFEST_FILE, text: serializeManifest({ hashes: owned, targets }) };
  };
  const manifest = manifestOf(hashes, names);
  if (manifest.text === manifestText) return { files, objections };
  return { files, objections, manifest, interimManifest: manifestOf(interimHashes, [...names, ...dropped]) };
}

/**
 * Gives a comparison whose objections have all been overruled, or undefined if `ask` says no. Files may change while
 * a question is open, so it compares again after each answer, and asks again if more is at risk.
 */
export async function withConsent(
  compare: () => Promise<Comparison>,
  ask: (objections: FileObjection[]) => boolean | PromiseLike<boolean>,
): Promise<Comparison | undefined> {
  const overruled = new Set<string>();
  for (;;) {
    const comparison = await compare();
    const keys = comparison.objections.map((objection) => JSON.stringify(objection));
    if (keys.every((key) => overruled.has(key))) return comparison;
    if (!(await ask(comparison.objections))) return undefined;
    for (const key of keys) overruled.add(key);
  }
}

/** Throws unless a file still holds what the comparison found. */
export async function checkUnchanged({ found }: ComparedFile, existing: Uint8Array): Promise<void> {
  if ((await hashOf(asWritten(existing))) !== found) throw new Error('it changed just now, and was kept');
}

function objectionsTo(files: ComparedFile[], loss: string | undefined): FileObjection[] {
  const firstReplaced = files.find(({ state }) => state === 'stale');
  return files.flatMap((file) => {
    const reason = file === firstReplaced ? loss : REASONS[file.state];
    return reason ? [{ path: file.path, reason, content: file.found }] : [];
  });
}

/** Says how the earlier output's forms would be lost, if they would. A source that is gone has taken its forms along. */
async function lossOfForms(
  { read, used, hasForms }: Generated,
  sources: string[] | undefined,
  fileSystem: FileSystem,
  folder: string,
): Promise<string | undefined> {
  const wasRead = new Set(read);
  const leftOut: string[] = [];
  for (const source of sources ?? []) {
    const path = resolvePath(folder, source);
    if (!wasRead.has(path) && (await fileSystem.stat(path))) leftOut.push(source);
  }
  const isUsed = new Set(used);
  const usesAllAgain = sources?.every((source) => isUsed.has(resolvePath(folder, source)));
  if (!hasForms && !usesAllAgain) return `would lose its forms: ${NO_FORMS}`;
  if (leftOut.length === 0) return undefined;
  const more = leftOut.length > 1 ? ` and ${counted(leftOut.length - 1, 'more file')}` : '';
  return `was generated from other sources, and would lose what came from ${leftOut[0]}${more}`;
}

/**
 * Stands in for the sources that a manifest of version 1 lacks. The names start at the project's folder, which lies
 * above the output or above the sources. Undefined where none is found.
 */
async function locateSources(
  names: string[],
  { read }: Generated,
  fileSystem: FileSystem,
  folder: string,
): Promise<string[] | undefined> {
  const roots = new Set([folder, ...read.slice(0, 1).map(folderOf)].flatMap((start) => foldersUpFrom(start)));
  const sources: string[] = [];
  for (const name of names) {
    for (const root of roots) {
      const path = resolvePath(root, name);
      if (!(await fileSystem.stat(path))) continue;
      sources.push(relativePath(folder, path));
      break;
    }
  }
  return sources.length > 0 ? sources : undefined;
}

/** The files that this target had, and that neither it nor another has now. */
function droppedFiles({ target, files }: Generated, { targets }: Manifest): string[] {
  const others = [...targets].flatMap(([name, record]) => (name === target ? [] : record.files));
  const wanted = new Set([...files.map(({ path }) => path), ...others]);
  return (targets.get(target)?.files ?? []).filter((path) => !wanted.has(path));
}

function stateOf(found: string | undefined, generated: string, recorded: string | undefined): FileState {
  if (found === undefined) return 'missing';
  if (found === generated) return 'current';
  if (recorded === undefined) return 'foreign';
  return isRecorded(found, recorded) ? 'stale' : 'edited';
}

function isRecorded(found: string | undefined, recorded = ''): boolean {
  return found !== undefined && recorded.split(' ').includes(found);
}

/** A checkout on Windows changes line ends, and that is no edit. Nor is a byte order mark, which the decoder drops. */
function asWritten(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
}

async function hashOf(text: string): Promise<string> {
  const bytes = new TextEncoder().encode(text.replaceAll('\r\n', '\n'));
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
