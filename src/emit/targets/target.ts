import { joinPath } from '../../text/paths.js';
import type { FileSystem } from '../../workspace/file-system.js';
import type { Notice, Plan, PlannedForm } from './plan.js';

export interface GeneratedFile {
  /** Relative to the output folder, with `/` between its parts. */
  path: string;
  text: string;
  /** Copied from the package, the same for every project and not meant to be read. */
  shipped?: boolean;
}

export interface Output {
  files: GeneratedFile[];
  /** Conflicts, and what the format cannot express. */
  notices: Notice[];
}

export interface WriteOptions {
  /** The environment, only where the user has asked for secrets in formats that cannot read it themselves. */
  secrets?: Readonly<Record<string, string | undefined>>;
}

/** What a host reads on behalf of `writeTarget`. */
export interface TargetSources {
  /** Where the files are to be saved. The functions that are there keep their names. */
  output?: { files: FileSystem; folder: string };
  /** A file of the package, by its path from the package's root. Without this, shipped files are left out. */
  readShipped?(path: string): Promise<string>;
}

type TargetWriter = (plan: Plan, options: WriteOptions) => Output;

interface TargetInfo {
  summary: string;
  /** It needs a plan with `controls`. */
  crawls: boolean;
  /** The kinds of notice that do not hold for it, since its code settles them on the running page. */
  settles?: readonly Notice['kind'][];
  /** Its file of functions, whose names the next run keeps. */
  functionsFile?: string;
  /** The files of `SHIPPED_FOLDER` that its code needs beside it. */
  ships?: readonly string[];
  load(): Promise<{ write: TargetWriter }>;
}

export const SHIPPED_FOLDER = 'dist/standalone';

const SETTLED_ON_PAGE = ['no-options', 'no-selector', 'unread'] as const;

export const TARGETS = {
  json: { summary: 'The neutral plan', crawls: false, load: () => import('./json.js') },
  playwright: {
    summary: 'Playwright functions and a test for each form',
    crawls: false,
    settles: SETTLED_ON_PAGE,
    functionsFile: 'forms.ts',
    ships: ['runtime.cjs', 'runtime.d.cts'],
    load: () => import('./playwright.js'),
  },
  crawlee: {
    summary: 'The crawl, with the values, exclusions and routes of the source',
    crawls: true,
    settles: SETTLED_ON_PAGE,
    ships: ['crawler.mjs'],
    load: () => import('./crawlee.js'),
  },
  cypress: {
    summary: 'Cypress functions for each form',
    crawls: false,
    settles: SETTLED_ON_PAGE,
    functionsFile: 'forms.js',
    ships: ['page.cjs'],
    load: () => import('./cypress.js'),
  },
  crawljax: {
    summary: 'Crawljax, with states, values and exclusions',
    crawls: true,
    settles: SETTLED_ON_PAGE,
    ships: ['CrawlsenseRules.java', 'pom.xml', 'page.cjs'],
    load: () => import('./crawljax.js'),
  },
  zap: {
    summary: "ZAP's Value Generator settings and an automation plan",
    crawls: true,
    load: () => import('./zap.js'),
  },
  katana: {
    summary: 'katana, with a login, values and exclusions',
    crawls: true,
    settles: SETTLED_ON_PAGE,
    ships: ['katana.mjs', 'runtime.cjs', 'page.cjs'],
    load: () => import('./katana.js'),
  },
} as const satisfies Record<string, TargetInfo>;

export type TargetName = keyof typeof TARGETS;

export const TARGET_NAMES = Object.keys(TARGETS) as TargetName[];

export function writesFunctions(target: TargetName): boolean {
  return 'functionsFile' in TARGETS[target];
}

/** A plan as one target's files, with the plan's notices and the target's own. */
export async function writeTarget(
  unnamed: Plan,
  target: TargetName,
  options: WriteOptions & TargetSources = {},
): Promise<Output & { forms: PlannedForm[] }> {
  const { load, settles = [], functionsFile, ships = [] }: TargetInfo = TARGETS[target];
  const { output, readShipped } = options;
  const { nameForms } = await import('./names.js');
  const earlier =
    functionsFile && output && (await textOf(output.files, joinPath(output.folder, functionsFile)));
  const plan = { ...unnamed, forms: nameForms(unnamed.forms, earlier) };
  const { files, notices } = (await load()).write(plan, options);
  const hasCases = target !== 'json' && plan.forms.some(({ fields }) => fields.some(({ cases }) => cases));
  if (hasCases) files.push((await import('./json.js')).casesFile(plan));
  if (readShipped) {
    for (const path of ships)
      files.push({ path, text: await readShipped(`${SHIPPED_FOLDER}/${path}`), shipped: true });
  }
  const standing = plan.notices.filter(({ kind }) => !settles.includes(kind));
  return { files, notices: standing.concat(notices), forms: plan.forms };
}

async function textOf(files: FileSystem, path: string): Promise<string | undefined> {
  return (await files.stat(path))?.kind === 'file'
    ? new TextDecoder().decode(await files.read(path))
    : undefined;
}
