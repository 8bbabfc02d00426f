// Finds an option among those that a widget offers, searches for it where need be, and clicks it.
import { ChoiceIndex, realOptions } from '../../analysis/values/choices.js';
import type { Field } from '../../page/form.js';
import type { Offer, OfferedOption } from '../live-field.js';
import type { LivePage } from '../live-page.js';
import { settle, until } from '../settle.js';
import { unmasked, clickInPopup, reaction, retype } from './handling.js';

/** All times are in milliseconds. A search box may wait this long for more keys before it asks. */
const DEBOUNCE_TIME = 550;
const MAX_ANSWER_TIME = 3000;
/** No new search starts after this time. */
const MAX_SEARCH_TIME = 5000;
const MAX_SEARCHED_CHOICES = 2;
/** A list of fewer options is complete, so that a search finds no others. */
const LONG_LIST = 8;
const MAX_SCROLLS = 40;
const MAX_CLICKS = 3;
/** Searches that most lists have an answer to, by their length. A search box may ask for up to three characters. */
const SHORT_PROBES = ['a', 'e', '1'];
const LONG_PROBES = ['adm', 'tes', 'ing', 'and', 'ion'];
const PROBES = [SHORT_PROBES, ['an', 'er', 'in', 'te'], LONG_PROBES];

const PENDING = /^(loading|searching|please wait)\b/i;
const NOTHING_FOUND =
  /^(no (\w+ )?(results?|match\w*|options?|data|items?|records?|choices)\b|no .* (found|available)|nothing (found|match)|not found)/i;
const INSTRUCTION =
  /^((please )?(enter|type) .*(character|search)|start typing|(load|show) more|select all)/i;
const NOTICE_CLASS =
  /no-?(results?|data|options)|empty|message|notice|loading|header|divider|group-?(label|title|heading)/;
/** An option that makes a record of what was typed: `Create "Oslo"`, `Add new…`, `+ New`. */
const CREATION = /^\+?\s*(create|add)\b(\s+new\b|.*["“'…:]|.*\.\.\.|$)|^\+\s*new\b/i;
/** After so many scrolls in a row that bring no new option, a list has ended. */
const MAX_FRUITLESS_SCROLLS = 2;
/** As in "Enter 2 more characters" and "Type at least 3". */
const ASKS_FOR_MORE = /(?<more>\d) (or )?more char|at least (?<least>\d)/i;

export interface Wish {
  choices: string[];
  orAny: boolean;
}

export class OfferPicker {
  private readonly start = performance.now();
  /** What was last typed in the search box. */
  private query = '';

  constructor(
    private readonly page: LivePage,
    private readonly field: Field,
  ) {}

  /** Picks from a pop-up that is open, or that typing opens. Gives the text of the option that it clicked. */
  async pick({ choices, orAny }: Wish, first: Offer): Promise<string | undefined> {
    const matching = (offer: Offer): OfferedOption | undefined =>
      new ChoiceIndex(this.real(offer)).match(choices);
    const any = (offer: Offer): OfferedOption | undefined => this.real(offer)[0];
    const { search } = first;
    const count = this.real(first).length;
    if (matching(first)) return this.take(matching);

    if (search === undefined) {
      if (choices.length > 0 && (count >= LONG_LIST || !orAny) && (await this.scrollTo(matching)))
        return this.take(matching);
    } else if (!orAny || count === 0 || count >= LONG_LIST) {
      for (const choice of choices.slice(0, MAX_SEARCHED_CHOICES)) {
        const offer = await this.search(search, choice, matching);
        // A service that finds addresses answers in its own words.
        const finder = matching(offer) || !orAny || count > 0 ? matching : any;
        if (finder(offer)) return this.take(finder);
        if (!orAny && this.creation(offer)) return this.take((later) => this.creation(later));
      }
    }
    if (!orAny) return undefined;
    if (search === undefined || (count > 0 && this.query === '')) return this.take(any);
    return this.probe(search, count > 0 ? [''] : [], choices[0]);
  }

  /** Types in the search box, and waits for the answer. */
  async search(box: number, query: string, find: (offer: Offer) => unknown): Promise<Offer> {
    this.query = query;
    if (!(await retype(this.page, box, query))) return this.page.fields.offer();
    return this.answer(find);
  }

  /** Waits until the offer has what `find` looks for, or the widget has no more to say. */
  async answer(find: (offer: Offer) => unknown = (offer) => this.real(offer)[0]): Promise<Offer> {
    let offer = await this.page.fields.offer();
    let lastSign = performance.now();
    await until(async () => {
      const previous = offer.text;
      // A request that is older than the search is a poll.
      const isWaiting = (await this.page.activity()).waitingTime < performance.now() - this.start;
      offer = await this.page.fields.offer();
      const isChanging = isWaiting || offer.text !== previous || PENDING.test(offer.text);
      if (isChanging || (offer.isBusy && !find(offer))) lastSign = performance.now();
      return (!isChanging && find(offer)) || performance.now() - lastSign > DEBOUNCE_TIME;
    }, MAX_ANSWER_TIME);
    return offer;
  }

  /** Clicks the option that `find` gives, and looks again if the list is drawn anew meanwhile. */
  async take(find: (offer: Offer) => OfferedOption | undefined): Promise<string | undefined> {
    for (let clicks = 0; clicks < MAX_CLICKS; clicks++) {
      const option = find(clicks === 0 ? await this.page.fields.offer() : await this.answer(find));
      if (option && (await clickInPopup(this.page, option.element))) return option.text;
      if (!option && clicks > 0) break;
    }
    return undefined;
  }

  /** The options that stand for something that exists. */
  real({ options }: Offer): OfferedOption[] {
    const things = options.filter(
      ({ text, classes }) =>
        !PENDING.test(text) &&
        !NOTHING_FOUND.test(text) &&
        !INSTRUCTION.test(text) &&
        !NOTICE_CLASS.test(classes) &&
        !isCreation(text, classes),
    );
    const asOptions = things.map((option) => ({
      ...option,
      value: option.value || option.text,
      disabled: false,
    }));
    return realOptions({ ...this.field, options: asOptions }) as OfferedOption[];
  }

  private creation({ options }: Offer): OfferedOption | undefined {
    return options.find(
      ({ text, classes }) => isCreation(text, classes) && unmasked(text).includes(unmasked(this.query)),
    );
  }

  private async probe(box: number, queries: string[], name = 'sample'): Promise<string | undefined> {
    // A box that takes tags offers whatever is typed.
    const existing = (offer: Offer): OfferedOption | undefined =>
      this.real(offer).find(({ text }) => text !== this.query);
    let takesTags = false;
    for (let probes = [...queries, ...SHORT_PROBES, ...LONG_PROBES]; probes.length > 0 && this.hasTime();) {
      const offer = await this.search(box, probes.shift() as string, existing);
      if (existing(offer)) return this.take(existing);
      takesTags = this.query !== '' && Boolean(this.creation(offer) ?? this.real(offer)[0]);
      if (takesTags) break;
      const length = askedLength(offer.text, this.query);
      if (length > this.query.length)
        probes = [...PROBES[Math.min(length, PROBES.length) - 1]].filter(
          (probe) => probe.length > this.query.length,
        );
    }
    if (!takesTags) return undefined;
    const tag = (offer: Offer): OfferedOption | undefined =>
      this.creation(offer) ?? this.real(offer).find(({ text }) => text === name);
    await this.search(box, name, tag);
    return this.take(tag);
  }

  /** A long list may draw only the options that are in view. */
  private async scrollTo(find: (offer: Offer) => unknown): Promise<boolean> {
    await settle(this.page, { requests: 0 });
    let offer = await this.page.fields.offer();
    const lastOf = ({ options }: Offer): string | undefined => options.at(-1)?.text;
    let misses = 0;
    for (let scrolls = 0; scrolls < MAX_SCROLLS && misses < MAX_FRUITLESS_SCROLLS; scrolls++) {
      if (find(offer) || !(await this.page.fields.scrollOptions())) break;
      const last = lastOf(offer);
      const hasNew = await reaction(
        this.page,
        async () => lastOf((offer = await this.page.fields.offer())) !== last,
      );
      misses = hasNew ? 0 : misses + 1;
    }
    return Boolean(find(offer));
  }

  private hasTime(): boolean {
    return performance.now() - this.start < MAX_SEARCH_TIME;
  }
}

/** How long a search must be, by what its box says. NaN where it says nothing of that. */
function askedLength(notice: string, query: string): number {
  const { more, least } = ASKS_FOR_MORE.exec(notice)?.groups ?? {};
  return least ? Number(least) : query.length + Number(more);
}

function isCreation(text: string, classes: string): boolean {
  return CREATION.test(text) || /(^|[\s_-])create(\s|$)/.test(classes);
}
