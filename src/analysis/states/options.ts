/** `default` is Crawlsense's own. The others are the three that the paper compares. */
export const STATE_METHODS = ['default', 'paper', 'whitespace', 'tag-attr'] as const;
export type StateMethod = (typeof STATE_METHODS)[number];

/** Templates are not snapshots: only a rendered page is in a state. */
export const SNAPSHOT_EXTENSIONS = ['html', 'htm', 'xhtml'];

export interface SortingOptions {
  /** From 0 to 1: pages at least this similar are one state. Higher is stricter. */
  threshold?: number;
  /** CSS selectors of elements that do not count. */
  ignore?: readonly string[];
}

export interface PageOptions extends MethodOptions {
  /** The page's address, where it is known. */
  url?: string;
}

export interface MethodOptions extends SortingOptions {
  method?: StateMethod;
}

export type StateVerdict = 'same' | 'near-duplicate' | 'different';

/** Pages at least this similar are one state. */
export const DEFAULT_THRESHOLD = 0.8;

/** Keeps pages that are not the same below 1, so that a threshold of 1 parts them. */
export const ALMOST_ONE = 0.9999;

export function verdictFor(similarity: number, threshold: number): StateVerdict {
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
