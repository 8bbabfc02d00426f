// The npm package has this in the place of `engine/binary.generated.ts`, so that it holds the engine once.
import { packedBase64 } from './packed-files.js';

export const BINARY: string = /* @__PURE__ */ packedBase64('engine');
