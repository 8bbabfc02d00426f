import assert from 'node:assert/strict';
import { Matrix, QrDecomposition } from 'ml-matrix';
import { svd } from '../../../src/engine/index.js';
import {
  assertClose,
  assertOrthonormal,
  between,
  dense,
  forAll,
  randomRows,
  referenceSingularValues,
  toMatrix,
} from './matrices.js';

function assertDecomposes(rows) {
  const { u, singularValues, v } = svd(dense(rows, Float64Array));
  const tolerance = 1e-12 * singularValues[0];
  const product = toMatrix(u)
    .mulRowVector([...singularValues])
    .mmul(toMatrix(v).transpose());
  assertClose(product.to1DArray(), rows.flat(), tolerance);
  assertOrthonormal(toMatrix(u), 1e-11);
  assertOrthonormal(toMatrix(v), 1e-11);
  assertClose(singularValues, referenceSingularValues(rows), tolerance);
}

const product = (left, right) => new Matrix(left).mmul(new Matrix(right)).to2DArray();
const orthonormal = (rows, columns, seed) =>
  new QrDecomposition(randomRows(rows, columns, seed)).orthogonalMatrix;
const withSingularValues = (rows, values, seed) =>
  orthonormal(rows, values.length, seed)
    .mulRowVector(values)
    .mmul(orthonormal(values.length, values.length, seed + 1))
    .to2DArray();
const shapes = { rows: between(1, 30), columns: between(1, 30), seed: between(0, 1e6) };

describe('svd', () => {
  it('decomposes tall, square and wide matrices', () => {
    forAll(shapes, ({ rows, columns, seed }) => assertDecomposes(randomRows(rows, columns, seed)));
  });

  it('decomposes matrices of low rank', () => {
    forAll({ ...shapes, rank: between(1, 6) }, ({ rows, columns, rank, seed }) =>
      assertDecomposes(product(randomRows(rows, rank, seed), randomRows(rank, columns, seed + 1))),
    );
  });

  it('decomposes matrices of zeros and ones, with their empty and repeated rows', () => {
    forAll({ ...shapes, percent: between(1, 100) }, ({ rows, columns, percent, seed }) =>
      assertDecomposes(
        randomRows(rows, columns, seed, percent / 100).map((row) => row.map((value) => Number(value !== 0))),
      ),
    );
  });

  it('decomposes matrices whose singular values span many orders of magnitude', () => {
    forAll({ ...shapes, decay: between(2, 100) }, ({ rows, columns, decay, seed }) => {
      const graded = randomRows(rows, columns, seed).map((row) =>
        row.map((value, column) => value / decay ** column),
      );
      assertDecomposes(graded);
      assertDecomposes(product(graded, randomRows(columns, columns, seed + 1)));
    });
  });

  it('is as accurate on both sides of the condition at which it stops using the Gram matrix', () => {
    const sizes = { rows: between(40, 300), columns: between(2, 40), seed: between(0, 1e6) };
    forAll({ ...sizes, condition: between(10, 300), large: between(1, 39) }, (matrix) => {
      const { rows, columns, seed, condition, large } = matrix;
      const values = Array.from({ length: columns }, (_, rank) => (rank < large ? 1 : 1 / condition));
      assertDecomposes(withSingularValues(rows, values, seed));
    });
  });

  it('tells apart singular values that nearly coincide', () => {
    forAll(
      { columns: between(2, 40), digits: between(1, 16), seed: between(0, 1e6) },
      ({ columns, digits, seed }) => {
        const values = Array.from({ length: columns }, (_, rank) => 1 + (rank % 3) + rank / 10 ** digits);
        assertDecomposes(withSingularValues(50, values, seed));
      },
    );
  });

  it('decomposes Kahan’s matrix, whose pivots hide that it is nearly singular', () => {
    const [sine, cosine] = [Math.sin(1.35), Math.cos(1.35)];
    const entry = (row, column) => sine ** row * (row === column ? 1 : row < column ? -cosine : 0);
    assertDecomposes(
      Matrix.eye(90)
        .to2DArray()
        .map((values, row) => values.map((_, column) => entry(row, column))),
    );
  });

  for (const [name, rows] of Object.entries({
    'a zero matrix': randomRows(5, 3, 1, 0),
    'one row': [[3, 0, -4]],
    'one column': [[3], [0], [-4]],
    'equal singular values': Matrix.eye(9).to2DArray(),
    'a larger matrix': randomRows(150, 70, 1),
    'a very wide matrix': randomRows(11, 700, 1),
  })) {
    it(`decomposes ${name}`, () => assertDecomposes(rows));
  }

  it('neither overflows nor underflows', () => {
    for (const scale of [1e300, 1e-300]) {
      const { singularValues } = svd(dense([[3 * scale, 4 * scale]], Float64Array));
      assertClose([singularValues[0] / scale], [5], 1e-14);
    }
  });

  it('gives the same vectors for huge and tiny values as for ordinary ones', () => {
    forAll({ ...shapes, exponent: between(-950, 1015) }, ({ rows, columns, seed, exponent }) => {
      const ordinary = dense(randomRows(rows, columns, seed), Float64Array);
      const scaled = (values) => values.map((value) => value * 2 ** exponent);
      const expected = svd(ordinary);
      assert.deepEqual(svd({ ...ordinary, values: scaled(ordinary.values) }), {
        ...expected,
        singularValues: scaled(expected.singularValues),
      });
    });
  });

  it('gives no singular values for no rows', () => {
    assert.equal(svd(dense([], Float64Array, 3)).singularValues.length, 0);
  });

  it('refuses NaN, infinity and wrong sizes', () => {
    assert.throws(() => svd(dense([[NaN, 1]], Float64Array)), /must not contain NaN/);
    assert.throws(() => svd(dense([[1, -Infinity]], Float64Array)), /or infinity/);
    assert.throws(
      () => svd({ rows: 2, columns: 2, values: new Float64Array(3) }),
      /2×2 matrix must be 4, not 3/,
    );
  });
});
