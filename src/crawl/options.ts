import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import type { ProjectOptions } from '../workspace/node/open-project.js';
import type { CrawledState, Progress } from './crawl-result.js';
import type { Observer } from './observers.js';
import type { StorageState } from './session.js';
import type { Site } from './source/site.js';

export const SUBMIT_POLICIES = ['all', 'login', 'none'] as const;

/** Which forms may be sent. */
export type SubmitPolicy = (typeof SUBMIT_POLICIES)[number];

/** Times are in seconds. */
export interface Limits {
  maxPages: number;
  maxDepth: number;
  maxTime: number;
  pageTimeout: number;
  /** The pages that are explored at once. By default, so many for each browser. */
  workers: number;
}

/** A worker spends much of its time waiting, so there are more of them than cores. More still would strain a test server. */
const USUAL_WORKERS = Math.min(availableParallelism() + 1, 4);

export const DEFAULT_LIMITS: Limits = {
  maxPages: 5000,
  maxDepth: 20,
  maxTime: 600,
  pageTimeout: 30,
  workers: USUAL_WORKERS,
};

export const DEFAULT_FOLDER = 'crawlsense-crawl';

export interface ExplorerOptions extends Partial<Limits>, ProjectOptions {
  /** The folder for snapshots and the report. */
  out?: string;
  /** The folder for the Playwright suite, or false for none. By default `tests` in `out`. */
  tests?: string | false;
  /** Goes on with the crawl in that folder. The limits count anew. */
  resume?: boolean;
  /** By default `all` on loopback. Elsewhere it is `login` where credentials are given, and else `none`. */
  submit?: SubmitPolicy;
  /** Also changes and deletes what the crawl did not make. The account's own access stays closed. */
  allowDangerous?: boolean;
  /** Other origins that the app may reach, such as those of its API and its login. */
  allowOrigin?: string[];
  /** Globs for the only addresses to follow links to, and for those never to request. */
  include?: string[];
  exclude?: string[];
  /** More addresses to start from, whole or relative to the first. */
  seeds?: string[];
  /** The app's source: folders, files or globs. It gives routes to start from, rules for values, and `coverage`. */
  source?: string | string[];
  /** In place of `source`: the content of the `site.json` that `generate` wrote. It also gives values and exclusions. */
  site?: Site;
  /** Each is by default `CRAWLSENSE_USERNAME`, `CRAWLSENSE_TOTP_SECRET` and so on, or else in the project's `values.login`. */
  credentials?: {
    username?: string;
    password?: string;
    totpSecret?: string;
    httpUsername?: string;
    httpPassword?: string;
  };
  /** A logged-in session that Playwright has saved, or its file. */
  storageState?: string | StorageState;
  /** Loads nothing from other origins, not even scripts and images. */
  isolated?: boolean;
  /** Loads every image. Otherwise each is loaded once at most, and a placeholder stands for it after that. */
  pictures?: boolean;
  /** Also sends boundary and invalid values in each form that has taken new ones. */
  cases?: boolean;
  /** The folder of an earlier crawl to compare with. Without it, that is the crawl in `out`, if there is one. */
  baseline?: string;
  /** False takes none. */
  screenshots?: boolean;
  /** They watch each tab, for bugs of further kinds. */
  observers?: Observer[];
  /** Ends the crawl at once. What it has found is kept. */
  signal?: AbortSignal;
  onState?: (state: CrawledState, index: number) => void;
  /** Is called after each visit. */
  onProgress?: (progress: Progress) => void;
}

/** The options, with the project's settings where they say nothing. What either excludes stays excluded. */
export function withSettings(options: ExplorerOptions, settings: ExplorerOptions = {}): ExplorerOptions {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return {
    ...settings,
    ...Object.fromEntries(given),
    exclude: [settings.exclude ?? [], options.exclude ?? []].flat(),
  };
}

export function limitsOf(options: Partial<Limits>): Limits {
  const limits = { ...DEFAULT_LIMITS };
  for (const key of Object.keys(limits) as (keyof Limits)[]) limits[key] = options[key] ?? limits[key];
  return limits;
}

/** No message quotes the file, which holds a session. */
export async function readStorageState(
  given: ExplorerOptions['storageState'],
): Promise<StorageState | undefined> {
  if (typeof given !== 'string') return given;
  const text = await readFile(given).then(
    (bytes) => new TextDecoder().decode(bytes),
    (cause) => Promise.reject(new Error(`cannot read the storage state ${given}`, { cause })),
  );
  try {
    const { cookies, origins = [] } = JSON.parse(text);
    return { cookies: [...cookies], origins: [...origins] };
  } catch {
    throw new Error(`${given} is not a storage state that Playwright has saved`);
  }
}

/** Takes `localhost:3000` for `http://localhost:3000/`. No message quotes the text, which may hold a password. */
export function startAddress(text: string): URL {
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (!url || !['http:', 'https:'].includes(url.protocol))
    throw new Error('the address must be an http or https URL, such as http://localhost:3000');
  if (url.username || url.password)
    throw new Error('put credentials in CRAWLSENSE_USERNAME and CRAWLSENSE_PASSWORD, not in the address');
  return url;
}
