// Turns a route such as `/projects/:id/issues/new` into an address.
import { namesRecord, shapeText, tokensIn } from '../../crawl/address.js';
import { meaningOf } from '../../crawl/policy/request-meaning.js';
import { KEY_WORD, SeenLinks } from '../../crawl/source/parameters.js';
import { usualMount } from '../../crawl/source/route-table.js';
import { words } from '../../text/words.js';

/** Goes to an address, and gives those of the page's links. */
export type LinkReader = (address: string) => Promise<string[]>;

export type Resolved = { address: string } | { missing: string };

/** How many pages are searched for one parameter's value. */
const MAX_PAGES = 6;

/**
 * A parameter's value comes from its environment variable, or else from a link: on the page above it, on the
 * home page, or on a record's page that those lead to. `missing` is the variable of the first that has none.
 */
export async function resolveRoute(base: string, route: string, linksAt: LinkReader): Promise<Resolved> {
  let address = usualMount(base, route);
  const home = address;
  const steps = route.split('/').slice(1);
  for (const [index, step] of steps.entries()) {
    const name = /:(\w+)/.exec(step)?.[1];
    if (name === undefined) {
      address += `/${step}`;
      continue;
    }
    const variable = variableFor(name, steps[index - 1]);
    const given = process.env[variable];
    let value = given && step.replace(/:\w+/, () => encodeURIComponent(given));
    value ||= await findValue(
      [address, home],
      linksAt,
      (links) => new SeenLinks(links).valuesFor(address, step)[0],
    );
    if (!value) return { missing: variable };
    address += `/${value}`;
  }
  return { address };
}

/** A bare `:id` is named after the step before it: `CRAWLSENSE_PROJECTS_ID`. */
function variableFor(name: string, before = ''): string {
  const parts = KEY_WORD.test(name.toLowerCase()) ? `${before} ${name}` : name;
  return ['crawlsense', ...words(parts)].join('_').toUpperCase();
}

async function findValue(
  starts: string[],
  linksAt: LinkReader,
  valueIn: (links: string[]) => string | undefined,
): Promise<string | undefined> {
  const pages = new Map(starts.map((page) => [shapeText(page), page]));
  for (const page of pages.values()) {
    const links = (await linksAt(page)).filter((link) => URL.parse(link)?.origin === new URL(page).origin);
    const value = valueIn(links);
    if (value) return value;
    for (const link of links.filter(onlyShowsRecord)) {
      if (pages.size < MAX_PAGES && !pages.has(shapeText(link))) pages.set(shapeText(link), link);
    }
  }
  return undefined;
}

/** It ends in a record's key, and says nothing of what to do with the record. */
function onlyShowsRecord(url: string): boolean {
  const { effect, concepts } = meaningOf({ url, method: 'GET', kind: 'page', headers: {}, body: '' });
  const endsInKey =
    !url.includes('?') && namesRecord(new URL(url.replace(/\/$/, '').replace(/.*\//, '/'), url).href);
  return endsInKey && effect === 'read' && concepts.length === 0 && tokensIn(url).length === 0;
}
