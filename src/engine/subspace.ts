import type { Address } from './kernels.js';
import { Orthonormalizer } from './orthonormalizer.js';
import { FLOAT_PANEL, Panels } from './panels.js';
import { Random } from './random.js';
import type { Workspace } from './workspace.js';

/** Writes S × `panel` to `result`, for a symmetric S whose eigenvalues are not negative and sum to 1. */
export type Operator = (panel: Address, result: Address) => void;

/** Three steps capture about 2% less of a corpus's weight than four. */
const STEPS = 4;
/** Keeps the columns independent even where the rank of S is below their number. */
const LEAST_SHIFT = 1e-7;
/** The image S Q is made so many columns at a time, and Q is read from memory once for each such part. */
const IMAGE_COLUMNS = 4 * FLOAT_PANEL;

function setIdentity(basis: Panels): void {
  for (let index = 0; index < basis.rows; index++) {
    const lane = index % FLOAT_PANEL;
    const panel = basis.workspace.view(Float32Array, basis.at(index - lane), basis.rows * FLOAT_PANEL);
    panel[index * FLOAT_PANEL + lane] = 1;
  }
}

/**
 * Multiplies random columns by S − shift·I again and again, and leaves them orthonormal. The shift is half the smallest
 * eigenvalue of the subspace so far. That centres the unwanted eigenvalues on zero, so that they fade sooner. Say the
 * smallest is 1 and a wanted one is 2: a step favours it by 2 / 1 with no shift, and by 1.5 / 0.5 with one.
 */
function iterate(basis: Panels, apply: Operator, image: Address, random: Random): void {
  const { workspace, rows, columns } = basis;
  const { kernels } = workspace;
  // Values spread evenly up to this limit give columns of about unit length.
  const limit = Math.sqrt(3 / rows);
  for (let column = 0; column < columns; column += FLOAT_PANEL) {
    kernels.fillRandom(basis.at(column), rows * FLOAT_PANEL, random.below(2 ** 32), limit);
  }

  const orthonormalizer = new Orthonormalizer(basis, random);
  let shift = LEAST_SHIFT;
  /** The lengths that the columns have before a step, if those are not 1. */
  let before: Float64Array | undefined;
  for (let step = 1; step <= STEPS; step++) {
    for (let column = 0; column < columns; column += FLOAT_PANEL) {
      apply(basis.at(column), image);
      kernels.applyShift(basis.at(column), image, shift, rows * FLOAT_PANEL);
    }
    // Waiting any later would leave the last step with columns that need two passes.
    const { lengths, waited } = orthonormalizer.run({ rough: step < STEPS, mayWait: step === 1 });

    // The column that grew least tells the subspace's smallest eigenvalue, less the shift.
    const leastGrowth = Math.min(...lengths.map((length, column) => length / (before?.[column] ?? 1)));
    shift = Math.max(shift, (shift + leastGrowth) / 2);
    before = waited ? lengths : undefined;
  }
}

/** Finds orthonormal columns Q that nearly span the leading eigenvectors of S, and the upper triangle of Qᵀ S Q. */
export function dominantSubspace(
  workspace: Workspace,
  apply: Operator,
  size: number,
  columns: number,
  seed: number,
): { basis: Panels; reduced: Panels } {
  const { kernels } = workspace;
  const basis = new Panels(workspace, size, columns);
  const image = new Panels(workspace, size, Math.min(columns, IMAGE_COLUMNS));
  // Where the whole space fits, the identity is an exact basis.
  if (size <= columns) setIdentity(basis);
  else iterate(basis, apply, image.at(0), new Random(seed));

  const reduced = basis.squareMatrix();
  for (let first = 0; first < columns; first += IMAGE_COLUMNS) {
    for (let column = first; column < Math.min(first + IMAGE_COLUMNS, columns); column += FLOAT_PANEL) {
      apply(basis.at(column), image.at(column - first));
    }
    kernels.multiplyTransposed(basis.address, image.address, first, reduced.address);
  }
  return { basis, reduced };
}
