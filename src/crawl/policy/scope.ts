import picomatch from 'picomatch';
import type { TreeElement } from '../../page/tree.js';
import { xpathsOfRendered } from '../../page/xpaths.js';
import type { ExplorerOptions } from '../options.js';

/** Where a crawl may go. */
export class Scope {
  readonly origins: string[];
  private readonly included: ((text: string) => boolean) | undefined;
  private readonly excluded: (text: string) => boolean;
  private readonly dangerous: RegExp[];
  private readonly excludedXpaths: Set<string>;

  constructor(
    readonly start: URL,
    {
      allowOrigin = [],
      include = [],
      exclude = [],
      site,
    }: Pick<ExplorerOptions, 'allowOrigin' | 'include' | 'exclude' | 'site'>,
  ) {
    this.origins = [start.origin, ...allowOrigin.map(checkedOrigin)];
    this.included = include.length > 0 ? matcherOf(include) : undefined;
    this.excluded = matcherOf(exclude);
    this.dangerous = site?.dangerousUrls.map((url) => new RegExp(url, 'i')) ?? [];
    this.excludedXpaths = new Set(site?.excludedControls);
  }

  /** A socket counts as of the origin that has its host and port. */
  allowsOrigin(url: string): boolean {
    return this.origins.includes(URL.parse(url.replace(/^ws/, 'http'))?.origin ?? '');
  }

  isHome(url: string): boolean {
    return URL.parse(url)?.origin === this.start.origin;
  }

  excludes(url: string): boolean {
    const { pathname, search, hash } = new URL(url);
    return (
      spellingsOf(url).some(this.excluded) ||
      this.dangerous.some((each) => each.test(pathname + search + hash))
    );
  }

  /** The source may know that a control is dangerous where its page does not show it, as under a translated caption. */
  excludesControl(element: TreeElement): boolean {
    const { excludedXpaths } = this;
    return excludedXpaths.size > 0 && xpathsOfRendered(element).some((xpath) => excludedXpaths.has(xpath));
  }

  includes(url: string): boolean {
    return !this.included || spellingsOf(url).some(this.included);
  }
}

function checkedOrigin(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` && !text.includes('*'))
    return url.origin;
  throw new Error('an allowed origin is a scheme, a host and a port, such as http://localhost:4000');
}

/** A glob without its leading slash may start at any step of the path. */
function matcherOf(globs: string[]): (text: string) => boolean {
  const whole = globs.map((glob) => (/^(?:\/|\*\*|https?:)/.test(glob) ? glob : `**/${glob}`));
  return picomatch(whole, { dot: true, nocase: true, nonegate: true });
}

/** A glob may be written for the path, for that with its query, for a route after `#`, or for the whole address. */
function spellingsOf(url: string): string[] {
  const { origin, pathname, search, hash } = new URL(url);
  const paths = [pathname, pathname.replace(/(?<=.)\/$/, ''), pathname + search, pathname + hash];
  const route = /^#!?(\/[^?]*)/.exec(hash)?.[1] ?? [];
  return paths.flatMap((path) => [path, origin + path]).concat(route);
}
