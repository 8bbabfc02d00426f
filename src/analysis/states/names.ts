// Gives each state a name of its own, from what its first page shows and the others do not.
import { groupBy } from '../../text/group-by.js';
import type { Signature } from './signature.js';

export type Named = Pick<Signature, 'regions' | 'controls' | 'title' | 'url'>;

/** A region or a control as an outline describes it: `button "Save"`. */
const DESCRIBED = /^(.*?) "(.*)"$/s;
/** What parts "Users – Admin | Shop" and "Login [Wiki]". */
const TITLE_SEPARATOR = /\s+[-–—|·•‹›»/]+\s+|\s*::\s*|\s+(?=\[)/;
const LETTER = /\p{L}/u;
const MAX_PART = 48;
const MAX_QUALIFIERS = 2;
/** A title or a heading that a larger share of the states have is the site's name, or part of its layout. */
const MAX_SHARE = { title: 0.7, heading: 0.35 };

/** A copy, which lets go of the page that its texts were cut from. */
export function namedPartOf({ regions, controls, title, url }: Named): Named {
  return structuredClone({ regions, controls, title, url });
}

function textsOf(descriptions: string[], what: string): string[] {
  return descriptions.flatMap((description) => {
    const [, kind, text] = DESCRIBED.exec(description) ?? [];
    return kind === what && LETTER.test(text) ? text : [];
  });
}

function holdersOf(lists: string[][]): Map<string, number> {
  const holders = new Map<string, number>();
  for (const list of lists) for (const item of new Set(list)) holders.set(item, (holders.get(item) ?? 0) + 1);
  return holders;
}

function joined(parts: string[]): string {
  return parts
    .map((part) => (part.length > MAX_PART ? `${part.slice(0, MAX_PART).trimEnd()}…` : part))
    .join(' · ');
}

export function nameStates(pages: readonly Named[]): string[] {
  const parts = leadsOf(pages);
  for (let round = 0; round < MAX_QUALIFIERS; round++) {
    const namesakes = groupBy(parts.keys(), (state) => joined(parts[state]));
    for (const states of namesakes.values()) if (states.length > 1) qualify(states, pages, parts);
  }
  const names = new Set<string>();
  const counts = new Map<string, number>();
  for (const own of parts) {
    const plain = joined(own);
    let name = plain;
    let count = counts.get(plain) ?? 1;
    while (names.has(name)) name = `${plain} (${++count})`;
    counts.set(plain, count);
    names.add(name);
  }
  return [...names];
}

/** The screen's heading or title, unless that is the whole site's, and then its dialog. */
function leadsOf(pages: readonly Named[]): string[][] {
  const read = pages.map(({ regions, title }) => {
    const [dialog] = textsOf(regions, 'dialog');
    const headings = textsOf(regions, 'heading').filter((heading) => heading !== dialog);
    return { dialog, headings, titles: title.split(TITLE_SEPARATOR).filter((part) => LETTER.test(part)) };
  });
  const holders = holdersOf(read.map(({ headings, titles }) => [...headings, ...titles]));
  const isOwn = (text: string, share: number): boolean =>
    (holders.get(text) ?? 0) <= Math.max(1, share * pages.length);
  return read.map(({ dialog, headings, titles }) => {
    const [ownTitle] = titles.filter((title) => isOwn(title, MAX_SHARE.title));
    const ownHeadings = headings.filter((heading) => isOwn(heading, MAX_SHARE.heading));
    const lead = ownHeadings.find((heading) => ownTitle?.includes(heading)) ?? ownTitle ?? ownHeadings[0];
    const screen = lead ?? headings[0] ?? titles[0] ?? 'Untitled';
    return dialog && dialog !== screen ? [screen, dialog] : [screen];
  });
}

/** Adds to the name of each of the states something that not all of them have. The first may stay as it is. */
function qualify(states: number[], pages: readonly Named[], parts: string[][]): void {
  const offers = states.map((state) => qualifiersOf(pages[state]));
  const holders = holdersOf(offers.map(({ marked, other }) => [...marked, ...other]));
  states.forEach((state, index) => {
    const name = parts[state].join(' ').toLowerCase();
    const { marked, other } = offers[index];
    const qualifier = [...marked, ...(index > 0 ? other : [])].find(
      (text) => (holders.get(text) ?? 0) < states.length && !name.includes(text.toLowerCase()),
    );
    if (qualifier) parts[state].push(qualifier);
  });
}

/** Best first. `marked` has the modes that a page is in, and `other` whatever else may differ. */
function qualifiersOf({ regions, controls, url }: Named): { marked: string[]; other: string[] } {
  const faults = ['error', 'invalid field'].flatMap((what) =>
    textsOf(regions, what).map((text) => (text.toLowerCase().startsWith(what) ? text : `${what}: ${text}`)),
  );
  const captions = ['current menu item', 'heading', 'panel', 'remark'].flatMap((what) =>
    textsOf(regions, what),
  );
  const path = url && URL.canParse(url) ? [new URL(url).pathname] : [];
  const parts = [...controls, ...regions.filter((text) => /^(form|column) /.test(text))].filter((text) =>
    DESCRIBED.test(text),
  );
  return { marked: [...textsOf(regions, 'active tab'), ...faults], other: [...captions, ...path, ...parts] };
}
