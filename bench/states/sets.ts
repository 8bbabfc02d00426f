// The labelled pages that the decision is fitted and scored on.
import { scorePairs, type PairScore } from '../../src/analysis/evaluation/states.js';
import type { Judge } from '../../src/analysis/states/judge.js';
import { DEFAULT_THRESHOLD } from '../../src/analysis/states/options.js';
import { PageReader } from '../../src/analysis/states/page-reader.js';
import type { Signature } from '../../src/analysis/states/signature.js';
import { StateIndex } from '../../src/analysis/states/state-index.js';
import { dataFolder } from '../../test/support/data.js';
import { captureFolder, readSet } from './captured.js';

export const PUBLIC_SETS = ['dimeshift', 'petclinic-angular', 'phoenix', 'retroboard'];
export const RULES = ['addressed', 'plain'] as const;

/** An app's pages, read with their addresses and without. */
export type LabelledApp = { name: string } & Record<
  (typeof RULES)[number],
  (Signature & { label: string })[]
>;

export async function readApp(name: string): Promise<LabelledApp> {
  const reader = await PageReader.ignoring();
  const pages = readSet(PUBLIC_SETS.includes(name) ? dataFolder('states', name) : captureFolder(name));
  const read = (withAddress: boolean): LabelledApp['plain'] =>
    pages.map(({ html, url, label }) => ({ label, ...reader.signature(html, withAddress ? { url } : {}) }));
  return { name, addressed: read(true), plain: read(false) };
}

export function scoreApp(app: LabelledApp, judge?: Judge): PairScore[] {
  return RULES.map((rule) => {
    const index = new StateIndex(DEFAULT_THRESHOLD, [], judge);
    for (const page of app[rule]) index.add(page, page.label);
    return scorePairs(index.states);
  });
}

export function printScores(apps: LabelledApp[], scores: PairScore[][]): void {
  const cells = (own: Pick<PairScore, 'precision' | 'f'>[]): string =>
    own.flatMap(({ precision, f }) => [precision.toFixed(3), f.toFixed(3)]).join(' | ');
  const mean = (rule: number, figure: keyof PairScore): number =>
    scores.reduce((sum, own) => sum + own[rule][figure], 0) / scores.length;
  console.log('| App | Pages | Screens | Precision | F | Precision, no address | F, no address |');
  apps.forEach(({ name, plain }, app) =>
    console.log(
      `| ${name} | ${plain.length} | ${new Set(plain.map(({ label }) => label)).size} | ${cells(scores[app])} |`,
    ),
  );
  console.log(
    `| Mean | | | ${cells(RULES.map((_, rule) => ({ precision: mean(rule, 'precision'), f: mean(rule, 'f') })))} |\n`,
  );
}
