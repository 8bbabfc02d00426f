import { checkCount, checkSize } from './checks.js';
import { rowCount, type SparseMatrix } from './matrix.js';
import { checkFinite, compute } from './workspace.js';

export interface LinearWeights {
  /** Features × classes. */
  weights: Float32Array;
  /** One value per class. */
  bias: Float32Array;
}

export interface QuantizedWeights {
  /** Features × classes. The real weight is this times its feature's scale. */
  weights: Int8Array;
  scales: Float32Array;
  bias: Float32Array;
}

/** The kernel scores this many classes at a time. */
export const CLASS_BLOCK = 16;

/** A linear layer with 8-bit weights. Its three arrays are all there is to store; do not change them. */
export class LinearModel implements QuantizedWeights {
  readonly weights: Int8Array;
  readonly scales: Float32Array;
  readonly bias: Float32Array;

  constructor({ weights, scales, bias }: QuantizedWeights) {
    checkCount('The number of classes', bias.length, 1);
    checkSize('The number of weights', weights.length, scales.length * bias.length);
    checkFinite('The scales', scales);
    checkFinite('The bias', bias);
    this.weights = weights;
    this.scales = scales;
    this.bias = bias;
  }

  /** Weights are rounded to `leastStep` at the finest, which turns the small ones into zeros. */
  static quantize({ weights, bias }: LinearWeights, leastStep = 0): LinearModel {
    const features = weights.length / bias.length;
    checkCount('The number of weights per class', features);
    return new LinearModel(
      compute((workspace) => {
        const source = workspace.putFinite('The weights', weights);
        const integers = workspace.reserve(Int8Array, weights.length);
        const scales = workspace.reserve(Float32Array, features);
        workspace.kernels.quantizeLinear(features, bias.length, source, integers, scales, leastStep);
        return {
          weights: workspace.view(Int8Array, integers, weights.length).slice(),
          scales: workspace.view(Float32Array, scales, features).slice(),
          bias,
        };
      }),
    );
  }

  get features(): number {
    return this.scales.length;
  }

  get classes(): number {
    return this.bias.length;
  }

  /** Logits, rows × classes. */
  score(rows: SparseMatrix): Float32Array {
    return compute((workspace) => {
      const weights = workspace.keep(this.weights);
      const scales = workspace.keep(this.scales);
      const bias = workspace.keep(this.bias);
      const matrix = workspace.putSparse(rows, this.features);
      const length = rowCount(rows) * this.classes;
      const logits = workspace.reserve(Float32Array, length + CLASS_BLOCK);
      workspace.kernels.scoreLinear(matrix, this.classes, weights, scales, bias, logits);
      return workspace.view(Float32Array, logits, length).slice();
    });
  }
}
