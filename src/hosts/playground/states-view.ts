import { formatSimilarity, type StateVerdict } from '../../analysis/states/options.js';
import { type Html, markup } from '../../emit/reports/html.js';
import { renderPair } from '../../emit/reports/render-pair.js';
import { buildStateReport } from '../../emit/reports/state-report.js';

const VERDICTS: Record<StateVerdict, [title: string, meaning: string]> = {
  same: ['Same', 'They differ only in noise, if at all.'],
  'near-duplicate': ['Near-duplicate', 'One screen with other data. A crawler need not explore both.'],
  different: ['Different', 'A crawler should explore both.'],
};

/** The verdict on two pages, above both side by side. */
export async function renderVerdict(a: string, b: string): Promise<Html> {
  const { states } = await buildStateReport([['Page A'], ['Page B']], (name) => (name === 'Page A' ? a : b));
  const pair = states[0].nearest;
  if (!pair || !a.trim() || !b.trim()) return markup`<p class="quiet">Paste two pages to compare them.</p>`;
  const [title, meaning] = VERDICTS[pair.verdict];
  return markup`<p class="verdict ${pair.verdict}"><strong>${title}</strong>
      <span class="chip">similarity ${formatSimilarity(pair.similarity)}</span><span class="quiet">${meaning}</span></p>
    ${renderPair(pair, (name) => markup`${name}`)}`;
}
