// The extension holds the model once, as its packed string. The files for generated code are kept without theirs.
import type * as targets from '../../emit/targets/target.js';
import { MODEL_FILE, unpack, withPackedData } from '../../workspace/packed-data.js';

export const PACKED_FOLDER = 'dist/extension/packed';
/** Checked against the original, whose import would bring every target into the extension host. */
const SHIPPED_FOLDER: typeof targets.SHIPPED_FOLDER = 'dist/standalone';

/** A file by its path in a checkout. `read` takes a path from the extension's root. */
export async function readFromExtension(
  path: string,
  read: (path: string) => PromiseLike<Uint8Array>,
): Promise<Uint8Array> {
  const textOf = async (name: string): Promise<string> =>
    new TextDecoder().decode(await read(`${PACKED_FOLDER}/${name}`));
  if (path === MODEL_FILE) return unpack(await textOf('model'));
  if (!path.startsWith(SHIPPED_FOLDER)) return read(path);
  const text = await textOf(path.slice(SHIPPED_FOLDER.length + 1));
  return new TextEncoder().encode(await withPackedData(text, textOf));
}
