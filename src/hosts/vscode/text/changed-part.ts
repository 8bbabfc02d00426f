import type { TextEdit } from '../../../analysis/scan/start-tag.js';

/** The smallest single edit from one text to another, which leaves cursors and folds elsewhere in place. */
export function changedPart(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let head = sharedLength(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  const fromEnd = (text: string, from: number, to: number): string =>
    text.slice(text.length - to, text.length - from);
  let tail = sharedLength(
    shorter - head,
    (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to),
  );
  // An editor cannot cut between the halves of a line end or of a character.
  const isFirstHalf = (character = ''): boolean => /[\r\ud800-\udbff]/.test(character);
  if (isFirstHalf(before[head - 1])) head--;
  if (tail > 0 && [before, after].some((text) => isFirstHalf(text.at(-1 - tail)))) tail--;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}

export function edited(before: string, { start, end, text }: TextEdit): string {
  return before.slice(0, start) + text + before.slice(end);
}

/** How much longer an edit makes its text. */
export function growthOf({ start, end, text }: TextEdit): number {
  return text.length - (end - start);
}

/** By halving, since the engine compares stretches far sooner than a loop does their characters. */
function sharedLength(most: number, isShared: (from: number, to: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (isShared(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
