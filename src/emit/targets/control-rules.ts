// Site-wide rules for dangerous controls: by XPath for crawlers that click, and by URL for those that only request.
import type { Clickable } from '../../analysis/clickables/clickable.js';
import { dangerPhrases } from '../../analysis/clickables/danger-phrases.js';
import type { View } from '../../frameworks/codebase.js';
import { attributeOf, literalOf, textContentOf, type SourceElement } from '../../page/tree.js';
import { CONTROL_CLUES, renderedTag, xpathOfWords, xpathsOf } from '../../page/xpaths.js';
import { noticeAt, type ControlRule, type Place, type Plan, type UnexcludedControl } from './plan.js';
import { addressOf, COMMON_DANGERS, routePattern, urlPattern } from './url-patterns.js';

/** The file that some controls are in. */
interface ControlsFile {
  isTemplate: boolean;
  views: View[];
  hasLogin: boolean;
  placeOf(element: SourceElement): Place;
}

interface Dangerous extends Omit<ControlRule, 'xpath'> {
  /** Those that find this very control, best first. */
  xpaths: string[];
  /** Finds it by the dangerous words of its caption, whatever a template makes of the rest. */
  byWords?: string;
  /** A translation may have other words than the source. */
  isCaptionComputed: boolean;
  /** Undefined for one that only leaves the app. */
  sentBy?: UnexcludedControl['sentBy'];
  url?: string;
  /** Patterns for all the pages that show it, where a crawl can do without them. */
  pages: string[];
}

/** The tags that a component may render as, and that crawlers click. */
const CLICKED_TAGS = ['a', 'button', 'input'];
/** A file on more routes is a part of a layout. */
const MAX_EXCLUDED_PAGES = 4;
const MAX_PHRASE_WORDS = 3;
/** The branches of a caption stand side by side in the tree, as no page shows them: `DeletingDelete account`. */
const BRANCHES = /[\p{Ll}.…]\p{Lu}/u;
/** A word, which also ends where a capital starts the next branch. */
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+/gu;
/** A path with no query, which is no file's. */
const PAGE_PATH = /^\/(?!\/)[^?#.]*(?:\.(?:html?|php|jsp|aspx))?$/;

export function clickedTags(tag: string): string[] {
  return tag === '*' ? CLICKED_TAGS : [tag];
}

/** Collects the clickables of many files, then picks for each dangerous one the rules that spare the harmless ones. */
export class ControlRules {
  private readonly dangerous: Dangerous[] = [];
  /** The XPaths and URL patterns that would catch a harmless control. */
  private readonly harmless = new Set<string | undefined>();
  private readonly links = new Set<string>();

  add(clickables: Clickable<SourceElement>[], file: ControlsFile): void {
    for (const clickable of clickables) {
      const { element, danger } = clickable;
      const tag = renderedTag(element, file.isTemplate);
      if (danger) {
        this.dangerous.push(describe(clickable, tag, file));
        continue;
      }
      for (const like of new Set([...clickedTags(tag), '*']))
        for (const xpath of xpathsOf(element, like, CONTROL_CLUES, element.form)) this.harmless.add(xpath);
      const address = addressOf(element);
      this.harmless.add(urlPattern(address?.text));
      if (address?.sentBy === 'link' && PAGE_PATH.test(literalOf(element, 'href') ?? ''))
        this.links.add(address.text);
    }
  }

  /** `links` are the paths that harmless links lead to. */
  finish(): Pick<Plan, 'exclusions' | 'excludedUrls' | 'excludedPages' | 'unexcluded' | 'notices'> & {
    links: string[];
  } {
    const exclusions = new Map<string, ControlRule>();
    const [urls, excludedPages] = [new Set([COMMON_DANGERS]), new Set<string>()];
    const [unexcluded, notices]: [UnexcludedControl[], Plan['notices']] = [[], []];
    for (const { xpaths, byWords, isCaptionComputed, sentBy, url, pages, ...rule } of this.dangerous) {
      const own = xpaths.find((xpath) => !this.harmless.has(xpath));
      for (const xpath of [own, byWords])
        if (xpath) exclusions.set(xpath, exclusions.get(xpath) ?? { ...rule, xpath });
      const hasRule = own !== undefined || (byWords !== undefined && !isCaptionComputed);
      if (!hasRule) notices.push(noticeAt(rule, 'no-selector', whyNoRule(byWords)));

      if (url && !this.harmless.has(url)) urls.add(url);
      else if (sentBy === 'form' && pages.length > 0) pages.forEach((page) => excludedPages.add(page));
      else if (sentBy) unexcluded.push({ ...rule, sentBy, hasRule });
    }
    return {
      exclusions: [...exclusions.values()],
      excludedUrls: [...urls],
      excludedPages: [...excludedPages],
      unexcluded,
      notices,
      links: [...this.links].sort(),
    };
  }
}

function describe(
  { element, text, danger }: Clickable<SourceElement>,
  tag: string,
  file: ControlsFile,
): Dangerous {
  const leaves = danger?.kind === 'leaves';
  const address = leaves ? undefined : addressOf(element);
  const phrases = file.isTemplate && !leaves ? dangerousPhrasesIn(text) : [];
  // A class such as `button` is also on controls of pages that were not read.
  const isTelling = (clue: string): boolean =>
    clue === 'class'
      ? dangerPhrases().inName(attributeOf(element, 'class') ?? '') !== undefined
      : clue !== 'text' || !(file.isTemplate && BRANCHES.test(textContentOf(element)));
  const routes = file.views.flatMap((view) => (view.routes.length > 0 ? view.routes : '/'));
  // A crawl cannot do without its login page, its start page or a layout.
  const isSpared = file.hasLogin || routes.includes('/') || routes.length > MAX_EXCLUDED_PAGES;
  return {
    ...file.placeOf(element),
    tag,
    reason: danger?.reason ?? '',
    xpaths: xpathsOf(element, tag, CONTROL_CLUES.filter(isTelling), element.form),
    byWords: xpathOfWords(tag, phrases),
    isCaptionComputed: hasComputedText(element),
    sentBy: leaves ? undefined : (address?.sentBy ?? 'script'),
    url: urlPattern(address?.text),
    pages: isSpared ? [] : routes.flatMap((route) => routePattern(route) ?? []),
  };
}

/** The shortest runs of a caption's words that say that it destroys or logs out. */
function dangerousPhrasesIn(caption: string): string[] {
  const words = [...caption.matchAll(WORD)];
  const runOf = (first: number, count: number): string => {
    const last = words[Math.min(first + count, words.length) - 1];
    return caption.slice(words[first].index, last.index + last[0].length);
  };
  const found: string[] = [];
  for (let count = 1; count <= MAX_PHRASE_WORDS; count++) {
    for (const first of words.keys()) {
      const run = runOf(first, count);
      if (!found.some((phrase) => run.includes(phrase)) && dangerPhrases().inText(run)) found.push(run);
    }
  }
  return found;
}

function hasComputedText({ hasComputedText: isComputed, children }: SourceElement): boolean {
  return isComputed || children.some((child) => typeof child !== 'string' && hasComputedText(child));
}

function whyNoRule(byWords: string | undefined): string {
  const fault = byWords
    ? 'its caption is computed, so its rule holds only where the page has the words of the source'
    : 'nothing tells it from harmless controls, so no rule covers it';
  return `this control is dangerous, but ${fault}; give it an id or a data-testid`;
}
