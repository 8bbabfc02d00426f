// Which step of a crawl made the record that a name or an id stands for. A fresh copy of the app has none of these.
import { ID, partsOf, shapeOf, withoutIds } from '../../crawl/address.js';
import type { CrawlResult } from '../../crawl/crawl-result.js';
import { MASK } from '../../crawl/redactor.js';
import { tagsIn } from '../../crawl/replay/tags.js';
import type { Permit, Step, Trace } from '../../crawl/trace.js';
import { words } from '../../text/words.js';

export const ADDING: Permit[] = ['add', 'create', 'sign-up'];
/** Parts an address into its steps and values, and keeps what stands between them. */
export const ADDRESS_JOINT = /([/?&=#;])/;

/** An id in an address. `key` tells it from the same number of another kind of record. */
interface Reference {
  key: string;
  noun: string;
  /** The step or the parameter's value that holds it. */
  part: string;
}

export class Origins {
  /** The texts with a tag that the crawl entered, longest first. */
  readonly names: string[];
  /** For each id, the step that made its record. Those that the app had before have none. */
  private readonly makers = new Map<string, number | undefined>();
  private readonly byTag = new Map<string, number>();
  private readonly adding = new Set<number>();

  constructor(
    { forms, writes }: CrawlResult,
    private readonly trace: Trace,
  ) {
    const { steps } = trace;
    this.names = steps
      .flatMap(
        ({ sent }) => sent?.parts.flatMap(({ inputs }) => inputs.map(({ value }) => String(value))) ?? [],
      )
      .filter((value) => value.toLowerCase().includes(trace.tag))
      .sort((a, b) => b.length - a.length);
    const writing = new Set(writes.map(({ step }) => step));
    steps.forEach(({ action, form, sent }, index) => {
      // A button that is named as if it created may only open a page.
      const outcome = sent ? forms[form ?? -1]?.outcome : 'unknown';
      const wasTaken = outcome === 'passed' || (outcome === 'unknown' && writing.has(index));
      if (wasTaken && ADDING.includes(action.permit)) this.adding.add(index);
      if (sent && !this.byTag.has(sent.tag)) this.byTag.set(sent.tag, index);
    });
    // An id is judged where it first came up: in a link when that was offered, and else when a step led to it.
    const sightings = steps.flatMap(({ action, from = -1, url }, index) => [
      ...(action.kind === 'link' ? [{ time: from + 0.5, index, url: action.url, isLink: true }] : []),
      { time: index, index, url, isLink: false },
    ]);
    for (const { index, url, isLink } of sightings.sort((a, b) => a.time - b.time))
      for (const { key, noun } of referencesIn(url))
        if (!this.makers.has(key)) this.makers.set(key, this.likelyMaker(index, noun, isLink));
  }

  /** Whether a step has added something that later pages may rest on. */
  adds(index: number): boolean {
    return this.adding.has(index);
  }

  /** The steps that made the records whose names some data holds. */
  makersOfNames(data: unknown): number[] {
    return tagsIn(JSON.stringify(data) ?? '', this.trace.tag).flatMap((tag) => this.byTag.get(tag) ?? []);
  }

  makersOfIds(url: string): number[] {
    return referencesIn(url).flatMap(({ key }) => this.makers.get(key) ?? []);
  }

  /** Whether an address can be written down: it holds no token, and no id of a crawl's record. */
  isLasting(url: string): boolean {
    return url.startsWith('http') && !url.includes(MASK) && this.makersOfIds(url).length === 0;
  }

  /** An address with `*` for each part that does not last. */
  patternOf(url: string, address: string): string {
    const passing = referencesIn(url).flatMap(({ key, part }) =>
      this.makers.get(key) === undefined ? [] : part,
    );
    const isPassing = (part: string): boolean =>
      part.includes(MASK) ||
      passing.includes(part) ||
      passing.includes(new URLSearchParams(`_=${part}`).get('_') ?? '');
    return address
      .split(ADDRESS_JOINT)
      .map((part) => (isPassing(part) ? '*' : part))
      .join('');
  }

  private likelyMaker(index: number, noun: string, isLink: boolean): number | undefined {
    const { steps } = this.trace;
    const { action, from, locator } = steps[index];
    if (!isLink && this.adds(index)) return index;
    if (from === undefined) return undefined;
    const [named] = this.makersOfNames(
      action.kind === 'link' ? [action.record, action.url] : [locator, action.caption],
    );
    // What first shows on a record's own page is a part of that record.
    const [owner] = [...this.makersOfIds(steps[from].url), ...this.makersOfNames(steps[from].url)].sort(
      (a, b) => b - a,
    );
    if (named !== undefined || owner !== undefined) return named ?? owner;
    // A record without a name is known only by its kind, and by coming up after a form for that kind.
    const isNameless = (step: Step): boolean => !step.shows?.includes(step.sent?.tag ?? '');
    return [...this.adding].findLast(
      (maker) =>
        maker <= from && isNameless(steps[maker]) && (maker === from || nounsOf(steps[maker]).includes(noun)),
    );
  }
}

function nounsOf({ action }: Step): string[] {
  return (action.kind === 'link' ? [] : action.page.split(ADDRESS_JOINT)).map(nounIn);
}

/** `issues`, `issue_id` and `issueId` all give `issue`. */
function nounIn(name: string): string {
  return words(name)
    .filter((word) => word !== 'id')
    .join(' ')
    .replace(/(?:ies|y|s)$/, '');
}

function referencesIn(url: string): Reference[] {
  if (!URL.canParse(url)) return [];
  const [{ steps, parameters }, shape] = [partsOf(url), shapeOf(url).steps];
  const nounBefore = (place: number): string =>
    nounIn(shape.slice(0, place).findLast((step) => step !== ID) ?? '');
  const reference = (noun: string, part: string): Reference => ({ key: `${noun} ${part}`, noun, part });
  return [
    ...steps.flatMap((step, place) => (shape[place] === ID ? reference(nounBefore(place), step) : [])),
    ...parameters.flatMap(([name, value]): Reference[] => {
      // An address to come back to has ids of its own.
      if (/^(?:\/|https?:)/.test(value))
        return referencesIn(URL.parse(value, url)?.href ?? '').map((inner) => ({ ...inner, part: value }));
      return withoutIds(value) === '0' ? [reference(nounIn(name) || nounBefore(steps.length), value)] : [];
    }),
  ];
}
