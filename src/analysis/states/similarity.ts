export type Verdict = 'same' | 'near-duplicate' | 'different';

/** Pages at least this similar are one state. */
export const DEFAULT_THRESHOLD = 0.8;

/** Keeps pages that are not the same below 1, so that a threshold of 1 parts them. */
export const ALMOST_ONE = 0.9999;

export function verdictFor(similarity: number, threshold: number): Verdict {
  if (similarity === 1) return 'same';
  return similarity >= threshold ? 'near-duplicate' : 'different';
}

export function checkThreshold(threshold: number): void {
  if (!(threshold >= 0 && threshold <= 1))
    throw new RangeError(`The threshold must be from 0 to 1, not ${threshold}.`);
}

/** Rounds down, so that a page below the threshold, or not quite the same, never looks as if it reached it. */
export function formatSimilarity(similarity: number): string {
  // In binary, 0.29 * 100 falls just short of 29.
  return (Math.floor(similarity * 100 + 1e-6) / 100).toFixed(2);
}
