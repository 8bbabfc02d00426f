import { formatSimilarity } from '../../analysis/states/options.js';
import { counted } from '../../text/counted.js';
import { markup, type Html } from './html.js';
import { renderHeatMap } from './render-heat-map.js';
import { renderPair, renderVerdict } from './render-pair.js';
import { type FileLink, linksAmong, renderPage, type RenderOptions } from './report-page.js';
import { MAX_DETAILED_STATES, type PagePair, type ReportedState, type StateReport } from './state-report.js';

const FILES_IN_SIGHT = 12;
const HEADLINES = { same: 'The same', 'near-duplicate': 'Near-duplicates', different: 'Different' };

export function renderStateReport(report: StateReport, options: RenderOptions = {}): string {
  const { states, method, threshold } = report;
  const paths = states.flatMap(({ files }) => files.map(({ path }) => path));
  const { folder, fileLink } = linksAmong(paths, options);
  const onlyPair =
    paths.length === 2 && method === 'default' ? (states[0].nearest ?? states[0].farthest) : undefined;
  const title = onlyPair
    ? `${HEADLINES[onlyPair.verdict]}: similarity ${formatSimilarity(onlyPair.similarity)}`
    : `${counted(states.length, 'state')} in ${counted(paths.length, 'snapshot')}`;
  const rule =
    method === 'default'
      ? `Snapshots with a similarity of ${threshold} or more are one state.`
      : `Grouped by the ${method} method; the similarities and verdicts are the default method's.`;
  const reasons = onlyPair?.reasons.length ? `Parted by: ${onlyPair.reasons.join(', ')}. ` : '';
  const lead = markup`${reasons}${folder && markup`In <span class="file">${folder}</span>. `}${rule}`;
  const content = onlyPair
    ? markup`<section class="card">${renderPair(onlyPair, fileLink)}</section>`
    : renderStates(report, fileLink);
  return renderPage({ title, lead, content, hasSearch: !onlyPair }, options);
}

function renderStates(report: StateReport, fileLink: FileLink): Html {
  const { states } = report;
  const cards = states
    .slice(0, MAX_DETAILED_STATES)
    .map((state, index) => renderState(state, index + 1, fileLink));
  return markup`${states.length > 0 && renderOverview(report)}${cards}${renderRest(states.slice(MAX_DETAILED_STATES), fileLink)}`;
}

function renderOverview(report: StateReport): Html {
  const listed = report.states.slice(0, MAX_DETAILED_STATES);
  const largest = Math.max(...listed.map(({ files }) => files.length));
  const items = listed.map(
    ({ name, files }, index) => markup`<li><a href="#state-${index + 1}">
      <span class="number">${index + 1}</span><span class="name">${name}</span>
      <svg class="bar" aria-hidden="true"><rect width="${Math.max(3, (100 * files.length) / largest).toFixed()}%" height="100%" rx="3"/></svg>
      <span class="count">${files.length}</span></a></li>`,
  );
  const rest = report.states.length - listed.length;
  return markup`<div class="overview">
    <nav class="card" aria-labelledby="states"><h2 id="states">States</h2><ol>${items}</ol>
      ${rest > 0 && markup`<p><a href="#more">${counted(rest, 'more state')}</a></p>`}</nav>
    <section class="card"><h2>Similarity</h2>${renderHeatMap(report)}</section>
  </div>`;
}

function renderState(
  { name, files, nearest, farthest }: ReportedState,
  number: number,
  fileLink: FileLink,
): Html {
  const items = files.map(({ path, similarity }, index) => {
    const note =
      index === 0
        ? 'first'
        : similarity === 1
          ? 'same'
          : similarity !== undefined && formatSimilarity(similarity);
    return markup`<li>${fileLink(path)}${note && markup` <span class="quiet">${note}</span>`}</li>`;
  });
  const more = items.slice(FILES_IN_SIGHT);
  const difference = (caption: string, pair: PagePair, open: boolean): Html =>
    markup`<details ${open && 'open'}><summary>${caption} ${renderVerdict(pair)}</summary>${renderPair(pair, fileLink)}</details>`;

  return markup`<section class="card state" id="state-${number}" tabindex="-1" data-found>
    <h2><span class="number">${number}</span><span class="name">${name}</span><span class="quiet">${counted(files.length, 'snapshot')}</span></h2>
    <ul class="files">${items.slice(0, FILES_IN_SIGHT)}</ul>
    ${more.length > 0 && markup`<details><summary>${counted(more.length, 'more snapshot')}</summary><ul class="files">${more}</ul></details>`}
    ${nearest && difference(`Beside the nearest other state, ${nearest.state + 1}`, nearest, number === 1)}
    ${farthest && difference('Beside its least similar member', farthest, !nearest)}
  </section>`;
}

function renderRest(states: ReportedState[], fileLink: FileLink): Html | undefined {
  if (states.length === 0) return undefined;
  const items = states.map(
    ({ name, files }, index) =>
      markup`<li value="${MAX_DETAILED_STATES + index + 1}" data-found><span class="name">${name}</span> <span class="files">${files.map(({ path }) => markup`${fileLink(path)} `)}</span></li>`,
  );
  return markup`<section class="card" id="more" tabindex="-1"><h2>${counted(states.length, 'more state')}</h2>
    <ol class="rest">${items}</ol></section>`;
}
