import { bombadil } from './bombadil/index.js';
import type { Crawler } from './crawler.js';
import { crawljax } from './crawljax/index.js';
import { crawlsense } from './crawlsense.js';
import { katana, katanaHybrid } from './katana.js';
import { linkWalk } from './link-walk.js';

/** The named crawlers, or all. Crawlsense is that of the built `checkout`. */
export function findCrawlers(names: string[] | undefined, checkout: string, maxPages?: number): Crawler[] {
  const limit = maxPages ? ['--max-pages', String(maxPages)] : [];
  const ours = crawlsense(checkout, () => limit);
  const withSource = crawlsense(checkout, ({ source }) => [
    ...limit,
    ...source.flatMap((path) => ['--source', path]),
  ]);
  const known = [
    ours,
    { ...withSource, name: 'crawlsense-source' },
    linkWalk,
    crawljax,
    katana,
    katanaHybrid,
    bombadil('coverage.js'),
    { ...ours, name: 'under-load', underLoad: true },
  ];
  const knownNames = known.map(({ name }) => name);
  const unknown = names?.find((name) => !knownNames.includes(name));
  if (unknown)
    throw new Error(`There is no crawler "${unknown}". The crawlers are ${knownNames.join(', ')}.`);
  return known.filter(({ name }) => names?.includes(name) ?? true);
}
