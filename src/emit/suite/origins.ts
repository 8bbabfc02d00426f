// Which step of a crawl made the record that a name or an id stands for. A fresh copy of the app has none of these.
import { ID, namesRecord, partsOf, shapeOf, shapeText, withoutIds } from '../../crawl/address.js';
import type { CrawlResult } from '../../crawl/crawl-result.js';
import { MASK } from '../../crawl/redactor.js';
import { tagsIn } from '../../crawl/replay/tags.js';
import { inputsOf, type Permit, type Step, type Trace } from '../../crawl/trace.js';
import { leadsOn } from '../../page/submit-button.js';
import type { EnteredTexts } from './code.js';
import { nounsIn } from './nouns.js';

export const ADDING: Permit[] = ['add', 'create', 'sign-up'];
/** Parts an address into its steps and values, and keeps what stands between them. */
const ADDRESS_JOINT = /([/?&=#;])/;
/** A short random key, such as `gq41vb`, with a digit among its letters. */
const RANDOM_KEY = /^(?=.*\d[a-z])(?=.*[a-z]\d)[a-z\d]{6,}$/i;
/** A shorter value may be one of the app's own words. */
const LEAST_VALUE_LENGTH = 5;
const CHECKOUT = /check.?out/i;
const PUBLISH = /\bpublish/i;

/** An id in an address. `key` tells it from the same number of another kind of record. */
interface Reference {
  key: string;
  noun: string;
  /** The step or the parameter's value that holds it. */
  part: string;
}

export class Origins {
  readonly entered: EnteredTexts;
  /** For each id, the step that made its record. Those that the app had before have none. */
  private readonly makers = new Map<string, number | undefined>();
  private readonly byTag = new Map<string, number>();
  /** The step that entered each slug, which then stands for its record as an id does. */
  private readonly bySlug = new Map<string, number>();
  private readonly passed = new Set<number>();
  private readonly adding = new Set<number>();
  private readonly writing: Set<number | undefined>;

  constructor(
    { forms, writes }: CrawlResult,
    private readonly trace: Trace,
  ) {
    const { steps } = trace;
    this.entered = enteredIn(trace);
    this.writing = new Set(writes.map(({ step }) => step));
    steps.forEach((step, index) => {
      const { action, form, sent } = step;
      // A button that is named as if it created may only open a page.
      const outcome = sent ? forms[form ?? -1]?.outcome : 'unknown';
      const wasTaken = outcome === 'passed' || (outcome === 'unknown' && this.writes(index));
      if (outcome === 'passed') this.passed.add(index);
      const isNextStep = this.firstStepOf(index) !== index;
      if (wasTaken && (ADDING.includes(action.permit) || isNextStep)) this.adding.add(index);
      if (sent && !this.byTag.has(sent.tag)) this.byTag.set(sent.tag, index);
      for (const { topic, value } of this.adds(index) ? inputsOf(step) : [])
        if (topic === 'slug' || topic === 'url') this.bySlug.set(String(value), index);
    });
    // An id is judged where it first came up. A link did so half a step after the page that offered it.
    const sightings = steps.flatMap(({ action, from = -1, url }, index) => [
      ...(action.kind === 'link' ? [{ time: from + 0.5, index, url: action.url, isLink: true }] : []),
      { time: index, index, url, isLink: false },
    ]);
    for (const { index, url, isLink } of sightings.sort((a, b) => a.time - b.time))
      for (const { key, noun, part } of this.referencesIn(url))
        if (!this.makers.has(key))
          this.makers.set(key, this.bySlug.get(part) ?? this.likelyMaker(index, noun, isLink));
  }

  /** Whether a step has added something that later pages may rest on. */
  adds(index: number): boolean {
    return this.adding.has(index);
  }

  /** Whether a step sent a request that writes. */
  writes(index: number): boolean {
    return this.writing.has(index);
  }

  /** Whether a step is a click that added something and stayed on its page. An app may offer that only once. */
  addsInPlace(index: number): boolean {
    const { action, from = 0, url } = this.trace.steps[index];
    return this.adds(index) && action.kind === 'click' && url === this.trace.steps[from].url;
  }

  /** Whether a form adds to a record that the app had before, and would not be offered to a second test. */
  isUsedUp(index: number): boolean {
    const { sent, from = 0 } = this.trace.steps[index];
    const isOnSeed = namesRecord(this.trace.steps[from].url) && this.parentOf(index) === undefined;
    return sent?.isOneTime === true && isOnSeed;
  }

  /** A page like this step's, for a record that the crawl made. */
  ownTwinOf(index: number): number | undefined {
    const { steps } = this.trace;
    const shape = shapeText(steps[index].url);
    const twin = steps.findIndex(
      ({ action, url, role }, other) =>
        action.kind === 'link' &&
        role === steps[index].role &&
        shapeText(url) === shape &&
        this.parentOf(other) !== undefined,
    );
    return twin < 0 ? undefined : twin;
  }

  /** The step that began a form's wizard. That is the form's own, if it is no later step of one. */
  firstStepOf(index: number): number {
    const { steps } = this.trace;
    const { sent, from = -1 } = steps[index];
    return sent && this.adds(from) && leadsOn(steps[from].action.caption) ? this.firstStepOf(from) : index;
  }

  /** The later steps of a step's wizard. */
  nextStepsOf(maker: number): number[] {
    const isNext = (index: number): boolean =>
      this.trace.steps[index].from === maker && this.firstStepOf(index) !== index;
    const next = [...this.adding].find(isNext);
    return next === undefined ? [] : [next, ...this.nextStepsOf(next)];
  }

  /** What else was done to a record that may make other pages show it: publishing it, and adding nameless parts such as comments. */
  historyOf(maker: number): number[] {
    return [...this.passed].filter((index) => {
      const step = this.trace.steps[index];
      if (this.editedBy(index) === maker) return PUBLISH.test(step.sent?.parts.at(-1)?.sender?.name ?? '');
      return index !== maker && this.adds(index) && isNameless(step) && this.parentOf(index) === maker;
    });
  }

  /** For a form that edits, the step that made its record. */
  editedBy(index: number): number | undefined {
    const step = this.trace.steps[index];
    if (step.action.permit !== 'edit') return undefined;
    return this.makersOfNames(inputsOf(step).filter(({ control }) => control === 'text'))[0];
  }

  /** The step that made the latest of the records in the address of a step's page. For a form, of the page that has it. */
  parentOf(index: number): number | undefined {
    const { action, from = 0 } = this.trace.steps[index];
    const { url } = this.trace.steps[action.kind === 'form' ? from : index];
    return this.makersOf(url).find((maker) => maker !== this.editedBy(index));
  }

  /**
   * The last step that added something on the way to a page, if the page may be different without it: it shows that
   * record, or it follows on from a nameless one, as a checkout does from a cart.
   */
  basisOf(index: number): number | undefined {
    const { steps } = this.trace;
    const way: Step[] = [];
    let maker: number | undefined = index;
    for (; maker !== undefined && !this.adds(maker); maker = steps[maker].from) way.unshift(steps[maker]);
    if (maker === undefined) return this.changerOf(index);
    if (maker === index) return maker;
    if (steps[index].shows?.includes(steps[maker].sent?.tag ?? '')) return maker;
    const followsOn = way
      .slice(1)
      .every(
        ({ action }) => action.kind !== 'link' || leadsOn(action.caption) || CHECKOUT.test(action.caption),
      );
    return isNameless(steps[maker]) && followsOn ? maker : undefined;
  }

  /** Where an address has shown another screen before, as a cart does: the last click since that added to it. */
  private changerOf(index: number): number | undefined {
    const { steps } = this.trace;
    const { action, url, state, role, isAddressable } = steps[index];
    const first = steps.findIndex((other) => other.isAddressable && other.url === url && other.role === role);
    if (!isAddressable || steps[first].state === state) return undefined;
    const nouns = nounsIn(action.caption);
    const namesPage = (caption: string): boolean => nounsIn(caption).some((noun) => nouns.includes(noun));
    const changer = steps.findLastIndex(
      (other, place) =>
        place < index && other.role === role && this.addsInPlace(place) && namesPage(other.action.caption),
    );
    return changer > first ? changer : undefined;
  }

  /** The steps that made the records whose names some data holds. */
  makersOfNames(data: unknown): number[] {
    return tagsIn(JSON.stringify(data) ?? '', this.trace.tag).flatMap((tag) => this.byTag.get(tag) ?? []);
  }

  makersOfIds(url: string): number[] {
    return this.referencesIn(url).flatMap(({ key }) => this.makers.get(key) ?? []);
  }

  /** Whether an address can be written down: it holds no token, and no id of a crawl's record. */
  isLasting(url: string): boolean {
    return url.startsWith('http') && !url.includes(MASK) && this.makersOfIds(url).length === 0;
  }

  /** An address with `*` for each part that does not last. */
  patternOf(url: string, address: string): string {
    const changing = this.referencesIn(url).flatMap(({ key, part }) =>
      this.makers.get(key) === undefined ? [] : part,
    );
    const isChanging = (part: string): boolean =>
      part.includes(MASK) ||
      changing.includes(part) ||
      changing.includes(new URLSearchParams(`_=${part}`).get('_') ?? '');
    return address
      .split(ADDRESS_JOINT)
      .map((part) => (isChanging(part) ? '*' : part))
      .join('');
  }

  private likelyMaker(index: number, noun: string, isLink: boolean): number | undefined {
    const { steps } = this.trace;
    const { action, from, locator, shows } = steps[index];
    if (!isLink && this.adds(index)) return index;
    // The account's own name links to the account, even in the row of a new record.
    if (from === undefined || (isLink && action.caption === MASK)) return undefined;
    const [named] = this.makersOfNames(
      action.kind === 'link' ? [action.record, action.url] : [locator, action.caption],
    );
    // What first shows on a record's own page is a part of that record.
    const [owner] = this.makersOf(steps[from].url);
    if (named !== undefined || owner !== undefined) return named ?? owner;
    // A confirmation may link to the new record, in no row and without its name.
    if (this.adds(from) && shows?.includes(steps[from].sent?.tag ?? '')) return from;
    // A record without a name is known only by its kind, and by coming up after a form for that kind.
    return [...this.adding].findLast(
      (maker) =>
        maker <= from && isNameless(steps[maker]) && (maker === from || kindsOf(steps[maker]).includes(noun)),
    );
  }

  /** The steps that made the records in an address, the latest first. */
  private makersOf(url: string): number[] {
    return [...this.makersOfIds(url), ...this.makersOfNames(url)].sort((a, b) => b - a);
  }

  private referencesIn(url: string): Reference[] {
    if (!URL.canParse(url)) return [];
    const [{ steps, parameters }, shape] = [partsOf(url), shapeOf(url).steps];
    // In `/pages/update/1`, the id is a page's.
    const kindBefore = (place: number): string => shape.slice(0, place).map(kindIn).findLast(Boolean) ?? '';
    const reference = (noun: string, part: string): Reference => ({ key: `${noun} ${part}`, noun, part });
    const isKey = (step: string, place: number): boolean =>
      shape[place] === ID ||
      (!step.toLowerCase().includes(this.trace.tag) && (RANDOM_KEY.test(step) || this.bySlug.has(step)));
    return [
      ...steps.flatMap((step, place) => (isKey(step, place) ? reference(kindBefore(place), step) : [])),
      ...parameters.flatMap(([name, value]): Reference[] => {
        // An address to come back to has ids of its own.
        if (/^(?:\/|https?:)/.test(value))
          return this.referencesIn(URL.parse(value, url)?.href ?? '').map((inner) => ({
            ...inner,
            part: value,
          }));
        const noun = kindIn(name) || (/^id$/i.test(name) ? kindBefore(steps.length) : name);
        return withoutIds(value) === '0' ? [reference(noun, value)] : [];
      }),
    ];
  }
}

function enteredIn({ steps, tag }: Trace): EnteredTexts {
  const typed = steps.flatMap(inputsOf).filter(({ control, value }) => control === 'text' && value);
  const texts = [...new Set(typed.map(({ value }) => String(value)))].sort((a, b) => b.length - a.length);
  const isName = (text: string): boolean => text.toLowerCase().includes(tag);
  return {
    names: texts.filter(isName),
    values: texts.filter((text) => !isName(text) && text.length >= LEAST_VALUE_LENGTH),
  };
}

/** The page that followed the step showed no name that it gave. */
function isNameless({ shows, sent }: Step): boolean {
  return !shows?.includes(sent?.tag ?? '');
}

function kindsOf({ action }: Step): string[] {
  return (action.kind === 'link' ? [] : action.page.split(ADDRESS_JOINT)).map(kindIn);
}

/** `issues`, `issue_id` and `issueId` all give `issue`. */
function kindIn(name: string): string {
  return nounsIn(name).join(' ');
}
