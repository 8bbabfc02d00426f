import { diffArrays } from 'diff';
import type { Line } from './sketch.js';

interface Facing {
  changed: boolean;
  left?: Line;
  right?: Line;
}

/** A run of lines that opens on request. A long one holds only the start of its `count` lines. */
interface Fold {
  changed: boolean;
  count: number;
  folded: Facing[];
}

export type Row = Facing | Fold;

/** The rows that stay in sight: at each end of an equal run, at the start of a changed one, and in all. */
const CONTEXT = 3;
const MAX_RUN = 14;
const MAX_ROWS = 60;
/** The rows that one fold holds. */
const MAX_FOLDED = 200;
/** Pages that differ in more lines than this are shown whole, as aligning them takes quadratic time. */
const MAX_EDITS = 600;

/** Aligns two sketches, and folds long runs of rows. */
export function sideBySide(left: Line[], right: Line[]): Row[] {
  const [leftKeys, rightKeys] = [left, right].map((lines) => lines.map((line) => JSON.stringify(line)));
  const changes = diffArrays(leftKeys, rightKeys, { maxEditLength: MAX_EDITS }) ?? [];
  const rows: Row[] = [];
  let leftAt = 0;
  let rightAt = 0;
  let removed = 0;
  let added = 0;

  function take(leftCount: number, rightCount: number, changed: boolean): void {
    const run = Array.from({ length: Math.max(leftCount, rightCount) }, (_, index) => ({
      changed,
      left: index < leftCount ? left[leftAt + index] : undefined,
      right: index < rightCount ? right[rightAt + index] : undefined,
    }));
    rows.push(...(changed ? shortened(run, MAX_RUN, 0) : shortened(run, CONTEXT, CONTEXT)));
    leftAt += leftCount;
    rightAt += rightCount;
  }

  for (const change of changes) {
    if (change.removed) removed += change.count;
    else if (change.added) added += change.count;
    else {
      take(removed, added, true);
      take(change.count, change.count, false);
      removed = added = 0;
    }
  }
  take(left.length - leftAt, right.length - rightAt, true);
  return shortened(rows, MAX_ROWS, 0);
}

function shortened(rows: Row[], head: number, tail: number): Row[] {
  if (rows.length <= head + tail + 1) return rows;
  const middle = rows.slice(head, rows.length - tail);
  const count = middle.reduce((sum, row) => sum + ('folded' in row ? row.count : 1), 0);
  const folded = middle.flatMap((row) => ('folded' in row ? row.folded : row)).slice(0, MAX_FOLDED);
  const changed = middle.some((row) => row.changed);
  return [...rows.slice(0, head), { changed, count, folded }, ...rows.slice(rows.length - tail)];
}
