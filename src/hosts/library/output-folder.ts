import { chmod } from 'node:fs/promises';
import path from 'node:path';
import { parseManifest } from '../../emit/targets/manifest.js';
import {
  checkUnchanged,
  compareWithFolder,
  withConsent,
  type ComparedFile,
  type Comparison,
  type Generated,
  type FileObjection,
} from '../../emit/targets/ownership.js';
import type { GeneratedFile } from '../../emit/targets/target.js';
import { absolutePath, nodeFiles } from '../../workspace/node/node-files.js';
import { OWNER_ONLY, removeOwnFile, writeOwnFile } from '../../workspace/node/write-file.js';
import { within } from '../../workspace/problem.js';

export interface SaveOptions {
  /** Compares the files with those in `out`, and writes nothing. */
  check?: boolean;
  /** Replaces files that Crawlsense did not write, that were edited since, or that it made from other sources. */
  force?: boolean;
  /** Is asked before such files are replaced, with a sentence on each. Without it and `force`, the answer is no. */
  confirm?: (reasons: string[]) => boolean | Promise<boolean>;
  /** Puts the values of environment variables into katana's files, which cannot read them. */
  writeSecrets?: boolean;
}

/** Gives each file with the state in which it was found. Rejects, and writes nothing, where work would be lost. */
export async function saveOutput(
  generated: Generated,
  out: string,
  { check, force, confirm, writeSecrets: isPrivate }: SaveOptions,
): Promise<ComparedFile[]> {
  const compare = (): Promise<Comparison> =>
    within(out, () => compareWithFolder(generated, nodeFiles, absolutePath(out)));
  if (check) return (await compare()).files;

  let reasons: string[] = [];
  const comparison = await withConsent(compare, async (objections: FileObjection[]) => {
    reasons = objections.map((objection) => `${path.join(out, objection.path)} ${objection.reason}`);
    return force || ((await confirm?.(reasons)) ?? false);
  });
  if (!comparison) throw new Error(`${reasons.join('; ')}; nothing was written (--force replaces it)`);

  // With secrets, the manifest is private too: a hash lets a guess be checked.
  const saveManifest = async (manifest?: GeneratedFile): Promise<void> =>
    manifest && writeOwnFile(path.join(out, manifest.path), manifest.text, checkIsManifest, { isPrivate });
  await saveManifest(comparison.interimManifest);
  for (const file of comparison.files) {
    const target = path.join(out, file.path);
    const checkOwner = (existing: Uint8Array): Promise<void> => checkUnchanged(file, existing);
    if (file.state === 'obsolete') await removeOwnFile(target, checkOwner);
    else if (file.state !== 'current') await writeOwnFile(target, file.text, checkOwner, { isPrivate });
    else if (isPrivate) await chmod(target, OWNER_ONLY);
  }
  await saveManifest(comparison.manifest);
  return comparison.files;
}

function checkIsManifest(existing: Uint8Array): void {
  parseManifest(new TextDecoder().decode(existing));
}
