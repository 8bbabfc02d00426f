// A bundle with no `node_modules` has this in the place of `engine/binary.generated.ts`, so that the binary has a name.
import packed from 'packed:engine';
import { base64Of } from '../../workspace/packed-data.js';

export const BINARY: string = base64Of(packed);
