import { eastAsianWidth } from 'get-east-asian-width';
import picocolors from 'picocolors';
import { harmless } from './output.js';

/** On a terminal only: picocolors alone would also colour a pipe on Windows and in CI. */
export const colors = picocolors.createColors(
  picocolors.isColorSupported && Boolean(process.stdout.isTTY || process.env.FORCE_COLOR),
);

export interface Cell {
  text: string;
  paint?: (text: string) => string;
  /** Longer text is cut short. */
  maxWidth?: number;
  alignRight?: boolean;
}

/** Printable ASCII, in which each character takes one column. */
const NARROW = /^[ -~]*$/;
const GAP = '  ';

/** Lines up cells in columns, and makes their text safe for a terminal. A row's last cell may run on. */
export function alignRows(rows: readonly (readonly Cell[])[]): string[] {
  const texts = rows.map((row) => row.map(({ text, maxWidth }) => shorten(harmless(text), maxWidth)));
  const widths: number[] = [];
  for (const row of texts) {
    row
      .slice(0, -1)
      .forEach((text, column) => (widths[column] = Math.max(widths[column] ?? 0, widthOf(text))));
  }
  return rows.map((row, index) =>
    row
      .map(({ paint = String, alignRight }, column) => {
        const text = texts[index][column];
        const padding = ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(text)));
        return alignRight ? padding + paint(text) : (text && paint(text)) + padding;
      })
      .join(GAP)
      .trimEnd(),
  );
}

export function percent(share: number): string {
  return `${Math.floor(share * 100)}%`;
}

function widthOf(text: string): number {
  if (NARROW.test(text)) return text.length;
  const spacing = [...text.replace(/[\p{Mn}\p{Cf}]/gu, '')];
  return spacing.reduce((width, character) => width + eastAsianWidth(character.codePointAt(0) ?? 0), 0);
}

function shorten(text: string, maxWidth = Infinity): string {
  if (widthOf(text) <= maxWidth) return text;
  const kept = [...text].slice(0, maxWidth - 1);
  while (widthOf(kept.join('')) >= maxWidth) kept.pop();
  return `${kept.join('')}…`;
}
