// A bundle that must need no file holds its data as strings: `packed:NAME:` and then base64.
// The data is gzipped, but for the engine, which must load without waiting.
// The name lets a package keep each string once, and put it back into a bundle when that is asked for.

export const MODEL_FILE = 'model/topics.bin';
/** In a script. Where the data is left out, the prefix stays. */
export const PACKED_STRING = /(?<=")packed:(\w+):[\w+/=]*/g;

export function packedPrefix(name: string): string {
  return `packed:${name}:`;
}

export function withoutPackedData(script: string): string {
  return script.replace(PACKED_STRING, (_whole, name) => packedPrefix(name));
}

/** `stringOf` gives a whole packed string. */
export async function withPackedData(
  script: string,
  stringOf: (name: string) => string | Promise<string>,
): Promise<string> {
  const strings = new Map<string, string>();
  for (const [prefix, name] of script.matchAll(PACKED_STRING)) strings.set(prefix, await stringOf(name));
  return script.replace(PACKED_STRING, (prefix) => strings.get(prefix) ?? prefix);
}

export function base64Of(packed: string): string {
  return packed.slice(packed.lastIndexOf(':') + 1);
}

export async function unpack(packed: string): Promise<Uint8Array> {
  const binary = atob(base64Of(packed));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
