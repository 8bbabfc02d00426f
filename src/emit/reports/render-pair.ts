import type { PageParts } from '../../analysis/states/compare.js';
import { formatSimilarity } from '../../analysis/states/options.js';
import { counted } from '../../text/counted.js';
import { markup, type Html } from './html.js';
import type { Row } from './side-by-side.js';
import type { Line } from './sketch.js';
import type { PagePair } from './state-report.js';

const MAX_LISTED = 12;

/** The verdict, with what weighed most for it. */
export function renderVerdict({ verdict, similarity, reasons }: PagePair): Html {
  return markup`<span class="chip ${verdict}">${verdict} ${formatSimilarity(similarity)}</span> <span class="quiet">${reasons.join(', ')}</span>`;
}

/** Two snapshots side by side, under what each has that the other lacks. */
export function renderPair(
  { a, b, onlyInA, onlyInB, rows }: PagePair,
  fileLink: (path: string) => Html,
): Html {
  return markup`<table class="pair">
    <thead>
      <tr><th scope="col">${fileLink(a)}</th><th scope="col">${fileLink(b)}</th></tr>
    </thead>
    <tbody>
      <tr class="only"><td>${renderOnly(onlyInA)}</td><td>${renderOnly(onlyInB)}</td></tr>
      ${rows.map(renderRow)}
    </tbody>
  </table>`;
}

function renderOnly({ regions, controls, words }: PageParts): Html {
  const items = [...regions.slice(0, MAX_LISTED), ...controls.slice(0, MAX_LISTED)];
  if (items.length === 0 && words.length > 0) items.push(`words: ${words.slice(0, MAX_LISTED).join(' ')}`);
  if (items.length === 0) return markup`<span class="quiet">No words, controls or regions of its own</span>`;
  return markup`<span class="quiet">Only here</span> ${items.map((item) => markup`<span class="chip">${item}</span> `)}`;
}

function renderRow(row: Row): Html {
  if ('folded' in row) {
    const rest = row.count - row.folded.length;
    return markup`<tr class="gap"><td colspan="2"><details><summary>${counted(row.count, row.changed ? 'more line' : 'equal line')}</summary>
      <table class="pair">${row.folded.map(renderRow)}</table>${rest > 0 && markup`<p>The files have ${counted(rest, 'further line')} here.</p>`}</details></td></tr>`;
  }
  const cell = (line: Line | undefined, side: string): Html =>
    markup`<td class="${row.changed ? (line ? side : 'absent') : 'equal'}">${line?.map(([role, text]) => (role === 'text' ? `${text} ` : markup`<span class="as-${role}">${text}</span> `))}</td>`;
  return markup`<tr>${cell(row.left, 'left')}${cell(row.right, 'right')}</tr>`;
}
