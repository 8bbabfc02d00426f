/** `1 field`, `2,000 fields`. */
export function counted(count: number, noun: string): string {
  // `toLocaleString` would load the locale data, which takes longer than a small scan.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first items of a list, and then `and 3 more` behind `lead` if it goes on. */
export function firstOf<Item>(items: Item[], limit: number, lead = '… '): (Item | string)[] {
  return items.length > limit ? [...items.slice(0, limit), `${lead}and ${items.length - limit} more`] : items;
}
