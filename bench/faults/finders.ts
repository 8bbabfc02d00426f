// The crawlers that look for faults, and how their reports are read.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bombadil, bombadilTraces } from '../crawl/crawlers/bombadil/index.js';
import type { Crawler } from '../crawl/crawlers/crawler.js';
import { CRAWL_FOLDER, crawlsense } from '../crawl/crawlers/crawlsense.js';
import type { CrawlResult } from '../../src/crawl/crawl-result.js';
import type { Trace } from '../../src/crawl/trace.js';
import type { Fault, FaultKind } from './planting.js';

export interface Finder extends Crawler {
  /** Each distinct finding in its output, as one line with the address of its page. */
  reports(folder: string): string[];
}

interface BombadilEntry {
  state: { url: string };
  snapshots: { name: string | null; value: unknown }[];
  violations: { name: string }[];
}

/** What each of Bombadil's default properties looks at. */
const EVIDENCE: Record<string, string> = {
  noHttpErrorCodes: 'responseStatus',
  noUncaughtExceptions: 'uncaughtExceptions',
  noUnhandledPromiseRejections: 'uncaughtExceptions',
  noConsoleErrors: 'consoleErrors',
};

const SERVER_ERROR = /server-error|\b5\d\d\b/;

/** These faults are known by an address, which a finding of another kind may name too. */
const SYMPTOMS: Partial<Record<FaultKind, RegExp>> = {
  '5xx on a page': SERVER_ERROR,
  '5xx on a form': SERVER_ERROR,
  '5xx in the background': SERVER_ERROR,
  'crash on a boundary': SERVER_ERROR,
  'error page with 200': /error-page/,
  'accepts what it forbids': /accepts-invalid/,
};

export const isAbout = ({ kind, sign }: Fault, report: string): boolean =>
  sign.test(report) && (SYMPTOMS[kind]?.test(report) ?? true);

export const finders = (checkout: string): Finder[] => [
  { ...crawlsense(checkout, () => ['--cases']), reports: crawlsenseReports },
  { ...bombadil('defaults.js'), reports: bombadilReports },
];

function crawlsenseReports(folder: string): string[] {
  const read = (file: string) => JSON.parse(readFileSync(join(folder, CRAWL_FOLDER, file), 'utf8'));
  const { problems }: CrawlResult = read('crawl.json');
  const { steps }: Trace = read('trace.json');
  return problems.map((problem) => {
    const step = problem.step === undefined ? undefined : steps[problem.step];
    // A form's step has the address that it led to, and the step before it the form's own.
    const page = step?.action.kind === 'form' && step.from !== undefined ? steps[step.from] : step;
    // Numbers are left out, since a step's or a count's might pass for a status.
    return `${page?.url ?? ''} ${JSON.stringify({ ...problem, step: undefined, count: undefined })}`;
  });
}

function bombadilReports(folder: string): string[] {
  // The last line is empty, or was cut short.
  const lines = bombadilTraces(folder).flatMap((file) => readFileSync(file, 'utf8').split('\n').slice(0, -1));
  const reports = lines.flatMap((line) => {
    const { state, snapshots, violations }: BombadilEntry = JSON.parse(line);
    return violations.map(({ name }) => {
      const evidence = snapshots.find((snapshot) => snapshot.name === EVIDENCE[name])?.value;
      return `${state.url} ${name} ${JSON.stringify(evidence, (key, value) => (key === 'timestamp' ? undefined : value))}`;
    });
  });
  return [...new Set(reports)];
}
