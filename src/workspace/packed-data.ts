// A bundle that must need no file holds its data as strings: `packed:NAME:` and then gzip in base64.
// The name lets the npm package keep each string in one bundle, and take it from there for the others.

export const MODEL_FILE = 'model/topics.bin';

export function packedPrefix(name: string): string {
  return `packed:${name}:`;
}

export async function unpack(packed: string): Promise<Uint8Array> {
  const binary = atob(packed.slice(packed.lastIndexOf(':') + 1));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
