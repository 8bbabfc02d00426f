import type { Address } from './kernels.js';
import { Orthonormalizer } from './orthonormalizer.js';
import { PANEL, Panels } from './panels.js';
import { Random } from './random.js';
import type { Workspace } from './workspace.js';

/** Writes S × `panel` to `result`, for a symmetric S whose eigenvalues are not negative and sum to 1. */
export type Operator = (panel: Address, result: Address) => void;

const STEPS = 4;
/** Keeps the columns independent even where the rank of S is below their number. */
const LEAST_SHIFT = 1e-7;
/** Columns this independent can take one more step before they are made orthonormal. */
const SAFE_INDEPENDENCE = 0.25;
/** Q is read from memory once for so many columns of S Q. */
const IMAGE_COLUMNS = 4 * PANEL;

function setIdentity(basis: Panels): void {
  for (let index = 0; index < basis.rows; index++) {
    const lane = index % PANEL;
    basis.workspace.view(Float32Array, basis.at(index - lane), basis.rows * PANEL)[index * PANEL + lane] = 1;
  }
}

/**
 * Multiplies random columns by S − shift·I again and again, and leaves them orthonormal. The shift is half the smallest
 * eigenvalue in reach. It centres the unwanted eigenvalues on zero, so that they fade sooner.
 */
function iterate(basis: Panels, apply: Operator, image: Address, random: Random): void {
  const { workspace, rows, columns } = basis;
  const { kernels } = workspace;
  // Values spread evenly up to this limit give columns of about unit length.
  const limit = Math.sqrt(3 / rows);
  for (let column = 0; column < columns; column += PANEL) {
    kernels.fillRandom(basis.at(column), rows * PANEL, random.below(2 ** 32), limit);
  }

  const orthonormalizer = new Orthonormalizer(basis, random);
  let shift = LEAST_SHIFT;
  /** The lengths that the columns have before a step, if those are not 1. */
  let before: Float64Array | undefined;
  for (let step = 1; step <= STEPS; step++) {
    for (let column = 0; column < columns; column += PANEL) {
      apply(basis.at(column), image);
      kernels.takeShifted(basis.at(column), image, shift, rows * PANEL);
    }
    const rough = step < STEPS;
    orthonormalizer.measure({ rough });
    const canWait: boolean = rough && !before && orthonormalizer.independence >= SAFE_INDEPENDENCE;
    if (!canWait) orthonormalizer.apply();

    // The column that grew least tells the smallest eigenvalue in reach, less the shift.
    const { lengths } = orthonormalizer;
    const leastGrowth = Math.min(...lengths.map((length, column) => length / (before?.[column] ?? 1)));
    shift = Math.max(shift, (shift + leastGrowth) / 2);
    before = canWait ? lengths : undefined;
  }
}

/** Finds orthonormal columns Q that nearly span the leading eigenvectors of S, and the upper triangle of Qᵀ S Q. */
export function dominantSubspace(
  workspace: Workspace,
  apply: Operator,
  size: number,
  width: number,
  seed: number,
): { basis: Panels; reduced: Panels } {
  const { kernels } = workspace;
  const basis = new Panels(workspace, size, width);
  // S Q is only ever needed a few panels at a time, which halves the memory.
  const image = new Panels(workspace, size, Math.min(width, IMAGE_COLUMNS));
  // Where the whole space fits, the identity is an exact basis.
  if (size <= width) setIdentity(basis);
  else iterate(basis, apply, image.at(0), new Random(seed));

  const reduced = basis.square();
  for (let first = 0; first < width; first += IMAGE_COLUMNS) {
    for (let column = first; column < Math.min(first + IMAGE_COLUMNS, width); column += PANEL) {
      apply(basis.at(column), image.at(column - first));
    }
    kernels.multiplyTransposed(basis.address, image.address, first, reduced.address);
  }
  return { basis, reduced };
}
