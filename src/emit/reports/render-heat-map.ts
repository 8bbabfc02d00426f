import { formatSimilarity } from '../../analysis/states/options.js';
import { markup, type Html } from './html.js';
import type { StateReport } from './state-report.js';

const CELL = 10;
/** The room for the states' numbers, as a share of the map's side. */
const MARGIN = 0.05;
/** A number's largest size, as a share of its block's side. */
const NUMBER_SIZE = 0.7;
/** The opacity for a similarity of 0, at which a square can still be seen. */
const FAINTEST = 0.04;

/** One square for each pair of snapshots. States are the outlined blocks on the diagonal, and link to their cards. */
export function renderHeatMap({ heatMap: { pages, similarities }, states }: StateReport): Html {
  const side = pages.length * CELL;
  const margin = side * MARGIN;
  const cells = similarities.flatMap((row, y) =>
    row.map(
      (similarity, x) =>
        markup`<rect x="${x * CELL}" y="${y * CELL}" width="${CELL}" height="${CELL}" opacity="${shade(similarity)}"><title>States ${pages[y].state + 1} and ${pages[x].state + 1}: ${formatSimilarity(similarity)}</title></rect>`,
    ),
  );
  const blocks = [...new Set(pages.map(({ state }) => state))].map((state) => {
    const start = pages.findIndex((page) => page.state === state) * CELL;
    const length = (pages.findLastIndex((page) => page.state === state) + 1) * CELL - start;
    const size = Math.min(margin / 2, length * NUMBER_SIZE);
    // The list beside the map has the same links, in a form that suits the keyboard better.
    return markup`<a href="#state-${state + 1}" tabindex="-1" font-size="${size}"><title>${states[state].name}</title>
      <rect class="block" x="${start}" y="${start}" width="${length}" height="${length}"/>
      <text x="${-margin / 2}" y="${start + length / 2}">${state + 1}</text>
      <text x="${start + length / 2}" y="${-margin / 2}">${state + 1}</text></a>`;
  });
  return markup`<svg class="heat" viewBox="${-margin} ${-margin} ${side + 1.1 * margin} ${side + 1.1 * margin}" role="img"
      aria-label="The similarity of ${pages.length} snapshots with each other"><g class="cells">${cells}</g>${blocks}</svg>
    <p class="legend quiet">different <span class="ramp"></span> same</p>`;
}

/** The threshold lies high on the scale, so that is where the shades are spread. */
function shade(similarity: number): string {
  return (FAINTEST + (1 - FAINTEST) * similarity ** 2).toFixed(2);
}
