// The names of a suite's tests, functions and variables. None holds an id or a tag, so that a new crawl gives the same.
import pluralize from 'pluralize';
import { ACTION_WORDS, ID, shapeOf } from '../../crawl/address.js';
import type { CrawlResult } from '../../crawl/crawl-result.js';
import { MASK } from '../../crawl/redactor.js';
import { tagPattern } from '../../crawl/replay/tags.js';
import { caseOf, type Permit, type Sign, type Trace } from '../../crawl/trace.js';
import { collapseSpaces, words } from '../../text/words.js';
import type { Origins } from './origins.js';

const EFFECTS: Partial<Record<Permit, string>> = {
  edit: 'saves a change',
  keep: 'saves the form as it is',
  search: 'searches',
  'sign-up': 'signs up',
  login: 'logs in',
};
/** They say what a form does, and not to what. */
const VERBS = ['create', 'edit', 'save', 'rework', 'switch'];
const FILLER = /^(?:an|the|to|from|of|as|and)$/;
const OWN_RECORD = 'new record';
const MAX_NAME_WORDS = 4;
const MAX_TITLE_LENGTH = 120;

export class Titles {
  private readonly names = new Map<string, string>();
  private readonly used = new Set<string>();

  constructor(
    private readonly result: CrawlResult,
    private readonly trace: Trace,
    private readonly origins: Origins,
  ) {}

  /** As in `Roadmap: "Create" adds a version`. */
  ofForm(index: number): string {
    const { action, from = 0, sent } = this.trace.steps[index];
    const press = action.caption
      ? `"${action.caption}"`
      : `Enter in "${sent?.parts[0]?.inputs[0]?.label ?? ''}"`;
    const noun = this.nounInAddress(index).join(' ');
    const adds = noun ? `adds ${/^[aeio]/.test(noun) ? 'an' : 'a'} ${noun}` : 'is accepted';
    return this.plain(`${this.screenOf(from)}: ${press} ${EFFECTS[action.permit] ?? adds}`);
  }

  ofScreen(index: number): string {
    const { action, from = 0, isAddressable } = this.trace.steps[index];
    if (isAddressable || action.kind === 'link') return this.plain(`shows ${this.screenOf(index)}`);
    const way = action.caption ? `"${action.caption}"` : `a ${action.kind}`;
    return this.plain(`${this.screenOf(from)}: ${way} shows ${this.signOf(index)?.name ?? 'more'}`);
  }

  ofBug(index: number, reason: string): string {
    const { action, from = 0 } = this.trace.steps[index];
    const odd = caseOf({ action });
    const cause = odd && !reason.includes(odd.why) ? `, for a "${odd.field}" that ${odd.why}` : '';
    return this.plain(`${this.screenOf(action.kind === 'form' ? from : index)}: ${reason}${cause}`);
  }

  /** What a step's page is best told by: a sign that is in its screen's name, and not the name of a record. */
  signOf(index: number): Sign | undefined {
    const screen = this.screenOf(index);
    const cost = ({ name }: Sign): number =>
      name.toLowerCase().includes(this.trace.tag) || name.includes(MASK) ? 2 : Number(!screen.includes(name));
    return this.trace.steps[index].signs?.toSorted((a, b) => cost(a) - cost(b))[0];
  }

  /** As in `/projects/:id/settings`. For a form, that of the page that has it. */
  routeOf(index: number): string {
    const { action, from = 0 } = this.trace.steps[index];
    const { url } = this.trace.steps[action.kind === 'form' ? from : index];
    return `/${(URL.canParse(url) ? shapeOf(url).steps : []).map((step) => (this.isData(step) ? ':id' : step)).join('/')}`;
  }

  /** As in `createProject`. */
  functionOf(index: number): string {
    const verb = this.origins.adds(index) ? 'create' : 'submit';
    return this.identifier(`function ${index}`, [verb, ...this.wordsOf(index)]);
  }

  /** As in `project`. It starts the names of variables. */
  nounOf(index: number): string {
    return this.identifier(`noun ${index}`, this.wordsOf(index));
  }

  /** What a form is about: by the address that it is sent to, or else by its button or its screen. */
  private wordsOf(index: number): string[] {
    const { action, from = 0 } = this.trace.steps[index];
    const candidates = [
      this.nounInAddress(index),
      nounsIn(this.plain(action.caption)),
      nounsIn(this.plain(this.screenOf(from))),
    ];
    return candidates.find(({ length }) => length > 0) ?? ['record'];
  }

  /** `issue category`, for `/projects/:id/issue_categories/new`. A script's name says nothing. */
  private nounInAddress(index: number): string[] {
    const { action } = this.trace.steps[index];
    // One that starts with a slash is the address of its page, which may be about anything.
    const steps = action.kind === 'form' && !action.page.startsWith('/') ? action.page.split('/') : [];
    const nouns = steps
      .filter((step) => !this.isData(step))
      .map((step) => (step.includes('.') ? ['.'] : nounsIn(step)));
    const noun = nouns.findLast(({ length }) => length > 0) ?? [];
    return noun.length === 0 || noun[0] === '.'
      ? []
      : noun.with(-1, pluralize.singular(noun[noun.length - 1]));
  }

  private isData(step: string): boolean {
    return step === ID || step.includes(MASK) || step.toLowerCase().includes(this.trace.tag);
  }

  private identifier(key: string, parts: string[]): string {
    const known = this.names.get(key);
    if (known) return known;
    const stem = parts.map((word, place) => (place ? word[0].toUpperCase() + word.slice(1) : word)).join('');
    let name = stem;
    for (let serial = 2; this.used.has(name); serial++) name = stem + serial;
    this.used.add(name);
    this.names.set(key, name);
    return name;
  }

  private screenOf(index: number): string {
    return this.result.states[this.trace.steps[index].state ?? -1]?.name ?? this.routeOf(index);
  }

  /** Playwright takes `@word` in a title for a tag of its own. */
  private plain(title: string): string {
    const unedited = title.replace(tagPattern(this.trace.tag), '$1');
    const bare = this.origins.names
      .reduce((text, name) => text.replaceAll(name, OWN_RECORD), unedited)
      .replace(tagPattern(this.trace.tag), '')
      .replaceAll(MASK, '…')
      .replace(/#\d+|@/g, ' ');
    return collapseSpaces(bare)
      .replace(/ ([:"](?= |$))/g, '$1')
      .trim()
      .slice(0, MAX_TITLE_LENGTH);
  }
}

/** Those that an identifier can hold. */
function nounsIn(text: string): string[] {
  const isNoun = (word: string): boolean =>
    /^[a-z]{2,}$/.test(word) &&
    !FILLER.test(word) &&
    !ACTION_WORDS.in(word).some((concept) => VERBS.includes(concept));
  return [...new Set(words(text).filter(isNoun))].slice(0, MAX_NAME_WORDS);
}
