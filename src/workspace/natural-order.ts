const DIGITS = /\d+/g;
const NUMBER_WIDTH = 20;

/** Orders names as people do: `page2` before `Page10`. Unlike a collator, it is the same in every locale. */
export function inNaturalOrder<Entry extends { name: string }>(entries: readonly Entry[]): Entry[] {
  return entries
    .map((entry) => ({ entry, key: sortKey(entry.name) }))
    .sort((a, b) => compare(a.key, b.key) || compare(a.entry.name, b.entry.name))
    .map(({ entry }) => entry);
}

function sortKey(name: string): string {
  return name.toLowerCase().replace(DIGITS, (digits) => digits.padStart(NUMBER_WIDTH, '0'));
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
