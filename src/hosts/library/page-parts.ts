import type { PageParts } from '../../analysis/states/compare.js';
import { firstOf } from '../../text/counted.js';

const MAX_LINES = 12;
const MAX_WORDS = 30;

/** What only one of two pages has, as a paragraph under `title` whose lines start with `mark`. None if it has nothing. */
export function partLines(title: string, { regions, controls, words }: PageParts, mark = ' '): string[] {
  const lines = [...firstOf(regions, MAX_LINES), ...firstOf(controls, MAX_LINES)];
  if (words.length > 0) lines.push(`words: ${firstOf(words, MAX_WORDS).join(' ')}`);
  return lines.length > 0 ? ['', title, ...lines.map((line) => `${mark} ${line}`)] : [];
}
