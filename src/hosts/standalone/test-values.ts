// The values of a crawl's suite that differ from run to run.
import { setTimeout as pause } from 'node:timers/promises';
import { freshTag } from '../../analysis/values/obey-rules.js';
import { codesOf } from '../../crawl/account.js';
import { FORM_TAG_LENGTH } from '../../crawl/replay/tags.js';

let lastCode: string | undefined;
/** The tags that this process has made, the latest last. */
export const ownTags: string[] = [];

/** Letters for the end of a name, so that no other test or run has the same. */
export function uniqueTag(): string {
  const tag = freshTag(FORM_TAG_LENGTH);
  ownTags.push(tag);
  return tag;
}

/** An environment variable's value. It throws where there is none. */
export function variable(name: string): string {
  const value = process.env[name];
  if (value) return value;
  const failure = new Error(`Set the environment variable ${name}.`);
  Error.captureStackTrace(failure, variable);
  throw failure;
}

/** A random password with a small letter for each `a`, a capital for each `A` and a digit for each `0`. */
export function passwordLike(shape: string): string {
  const digit = (): string => String(crypto.getRandomValues(new Uint32Array(1))[0] % 10);
  return shape.replace(/[aA0]/g, (kind) =>
    kind === '0' ? digit() : kind === 'a' ? freshTag(1) : freshTag(1).toUpperCase(),
  );
}

/** The present code for a Base32 secret. It waits for the next where this process, or `isUsed`, says that it has served. */
export async function oneTimeCode(secret: string, isUsed = false): Promise<string> {
  const codes = codesOf(secret);
  if (isUsed || codes.generate() === lastCode) await pause(codes.remaining());
  return (lastCode = codes.generate());
}
