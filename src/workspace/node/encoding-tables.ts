// The npm package has the decoders of @exodus/bytes compiled in. Their tables for Chinese, Japanese and Korean stay
// in that package, which is pinned for this reason, and are read only for a page that needs them.
import { createRequire } from 'node:module';

export default function encodingTables(): unknown {
  const installed = createRequire(import.meta.url).resolve('@exodus/bytes/encoding.js');
  return createRequire(installed)('./fallback/multi-byte.encodings.json');
}
