import assert from 'node:assert/strict';
import { CosineIndex, Lsi, Random, SparseBuilder, TfIdf } from '../../../src/engine/index.js';
import {
  assertClose,
  assertOrthonormal,
  between,
  forAll,
  randomRows,
  referenceSingularValues,
  sparse,
  toMatrix,
} from './matrices.js';

const basisOf = ({ basis, dimensions }) =>
  toMatrix({ rows: basis.length / dimensions, columns: dimensions, values: basis });
const squares = (values) => values.reduce((sum, value) => sum + value * value, 0);

describe('the worked example of Lin, Wang and Chu', () => {
  // text, last, name, 35, email, 25, password, verify, check
  const counts = sparse([
    [1, 3, 3, 1, 0, 0, 0, 0, 0],
    [1, 0, 0, 1, 3, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 1, 4, 0, 0],
    [0, 0, 0, 0, 0, 1, 4, 1, 2],
  ]);
  const tfIdf = TfIdf.fit(counts);
  const corpus = tfIdf.transform(counts);
  const FOUR_DECIMALS = 1e-4;

  it('has the tf-idf vectors of Fig. 7', () => {
    const expected = [
      0.1162, 0.6975, 0.6975, 0.1162, 0.1622, 0.1622, 0.9733, 0.2425, 0.9701, 0.1644, 0.6576, 0.3288, 0.6576,
    ];
    assertClose(corpus.values, expected, FOUR_DECIMALS);
  });

  it('has its singular values', () => {
    assertClose(
      Lsi.fit(corpus, { dimensions: 4 }).singularValues,
      [1.2953, 1.0187, 0.981, 0.5676],
      FOUR_DECIMALS,
    );
  });

  it('has its query’s coordinates and cosines', () => {
    const lsi = Lsi.fit(corpus, { dimensions: 3 });
    const query = lsi.project(tfIdf.transform(sparse([[1, 0, 1, 0, 0, 0, 0, 0, 0]])), { inverse: true });
    assertClose(query.values.map(Math.abs), [0, 0.51, 0.4433], FOUR_DECIMALS);

    const index = new CosineIndex(3);
    index.add(lsi.project(corpus, { inverse: true }));
    const neighbours = index.search(query, 4)[0].sort((a, b) => a.index - b.index);
    assertClose(
      neighbours.map(({ similarity }) => similarity),
      [0.9976, 0.0697, 0, 0],
      FOUR_DECIMALS,
    );
  });
});

describe('Lsi', () => {
  const shapes = {
    rows: between(1, 90),
    columns: between(1, 90),
    dimensions: between(1, 40),
    seed: between(0, 1e6),
  };

  it('has an orthonormal basis that captures 99% of what the best one does', () => {
    forAll(shapes, ({ rows, columns, dimensions, seed }) => {
      const documents = randomRows(rows, columns, seed, 0.2);
      documents[0][0] = 1;
      const lsi = Lsi.fit(sparse(documents), { dimensions, seed });
      const best = squares(referenceSingularValues(documents).slice(0, dimensions));
      assertOrthonormal(basisOf(lsi), 2e-5);
      assertClose(
        [squares(lsi.project(sparse(documents)).values), squares(lsi.singularValues)],
        [best, best],
        0.01 * best,
      );
    });
  });

  it('finds the exact rank and values of a corpus of repeated documents', () => {
    forAll({ ...shapes, distinct: between(1, 12) }, ({ rows, columns, distinct, seed }) => {
      const random = new Random(seed);
      const originals = randomRows(distinct, columns + 24, seed);
      const documents = Array.from({ length: rows }, () => random.pick(originals));
      const lsi = Lsi.fit(sparse(documents), { dimensions: 20, seed });
      // n copies of a row weigh as much as one copy times √n.
      const merged = [...new Set(documents)].map((row) => {
        const copies = documents.filter((other) => other === row).length;
        return row.map((value) => value * Math.sqrt(copies));
      });
      const expected = referenceSingularValues(merged);
      assertClose(lsi.singularValues, expected, 1e-4 * expected[0]);
      assertOrthonormal(basisOf(lsi), 2e-5);
    });
  });

  it('keeps rare documents beside thousands of copies of one', () => {
    const documents = randomRows(3000, 60, 1, 0.1).fill(randomRows(1, 60, 2)[0], 100);
    const expected = referenceSingularValues(documents).slice(0, 20);
    assertClose(Lsi.fit(sparse(documents), { dimensions: 20 }).singularValues, expected, 0.03 * expected[19]);
  });

  it('finds the leading values of a corpus that is tall enough to be sketched, however steeply they fall', () => {
    // Each document has one word, so a word's singular value is its weight times the root of its documents.
    const [words, copies, dimensions] = [3000, 2, 56];
    for (const power of [0.3, 1, 1.6]) {
      const weight = (word) => (word < dimensions ? (word + 1) ** -power : 0.1 * word ** -power);
      const builder = new SparseBuilder();
      for (let document = 0; document < copies * words; document++) {
        builder.add(document % words, weight(document % words));
        builder.endRow();
      }
      const lsi = Lsi.fit(builder.build(words), { dimensions });
      const shares = lsi.singularValues.map((value, rank) => value / weight(rank) / Math.sqrt(copies));
      assertClose(shares, Array(dimensions).fill(1), 0.01);
      assertOrthonormal(basisOf(lsi), 2e-5);
    }
  });

  it('projects as a plain matrix product does', () => {
    forAll(shapes, ({ rows, columns, dimensions, seed }) => {
      const basis = new Float32Array(randomRows(columns, dimensions, seed).flat());
      const lsi = new Lsi({ basis, singularValues: new Float32Array(dimensions).fill(2) });
      const documents = randomRows(rows, columns, seed + 1, 0.2);
      const expected = toMatrix({ rows, columns, values: documents.flat() }).mmul(basisOf(lsi));
      assertClose(lsi.project(sparse(documents)).values, expected.to1DArray(), 1e-5);
      assertClose(
        lsi.project(sparse(documents), { inverse: true }).values,
        expected.div(2).to1DArray(),
        1e-5,
      );
    });
  });

  it('gives the same basis for the same seed', () => {
    const fit = (seed) => Lsi.fit(sparse(randomRows(80, 70, 1, 0.1)), { dimensions: 5, seed });
    assert.deepEqual(fit(7), fit(7));
    assert.notDeepEqual(fit(7), fit(8));
  });

  it('has no dimensions for a corpus without words', () => {
    for (const corpus of [sparse([], 3), sparse([[0, 0, 0]]), sparse([[], []])]) {
      const lsi = Lsi.fit(corpus, { dimensions: 5 });
      assert.equal(lsi.dimensions, 0);
      assert.equal(lsi.project(corpus).values.length, 0);
    }
  });

  it('refuses NaN and wrong sizes', () => {
    const lsi = Lsi.fit(sparse([[1, 2]]), { dimensions: 1 });
    assert.throws(() => Lsi.fit(sparse([[1, NaN]]), { dimensions: 1 }), /must not contain NaN/);
    assert.throws(
      () => Lsi.fit(sparse([[1]]), { dimensions: 0 }),
      /dimensions must be a whole number of at least 1/,
    );
    assert.throws(() => lsi.project(sparse([[1, 2, 3]])), /columns must be 2, not 3/);
    assert.throws(
      () => new Lsi({ singularValues: Float32Array.of(2, 1), basis: new Float32Array(3) }),
      /basis values/,
    );
    assert.throws(
      () => new Lsi({ singularValues: Float32Array.of(0), basis: lsi.basis }),
      /must be positive/,
    );
  });
});
