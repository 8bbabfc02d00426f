import type { Address } from './kernels.js';
import type { Workspace } from './workspace.js';

// The integers of an `Entry` in `assembly/features.ts`: a hash, an origin, and two for the value.
export const ENTRY_SIZE = 4;
const ORIGIN = 1;
/** An entry with no higher origin starts a channel. */
const LAST_CHANNEL_KIND = 2;

/** One example's hashed features, as the kernels list them. */
export class FeatureList {
  /** @param origins For each feature, the page's words that it came from, or ''. */
  constructor(
    readonly entries: Int32Array,
    readonly origins?: string[],
  ) {}

  /** Copies out the lists that a kernel's reply points to. */
  static listedIn(reply: Float64Array, workspace: Workspace, hasOrigins = false): FeatureList[] {
    const strings = new Map<Address, string>();
    const stringAt = (address: Address): string => {
      if (!strings.has(address)) strings.set(address, workspace.stringAt(address));
      return strings.get(address) as string;
    };
    return Array.from({ length: reply.length / 2 }, (_, index) => {
      const entries = workspace.view(Int32Array, reply[2 * index], ENTRY_SIZE * reply[2 * index + 1]).slice();
      return new FeatureList(entries, hasOrigins ? ofFeatures(entries, ORIGIN).map(stringAt) : undefined);
    });
  }

  /** The hash of each feature, with its channel's mixed in: what a model stores. */
  featureHashes(): Int32Array {
    return Int32Array.from(ofFeatures(this.entries, 0));
  }
}

function ofFeatures(entries: Int32Array, field: number): number[] {
  const values = [];
  for (let at = 0; at < entries.length; at += ENTRY_SIZE)
    if (entries[at + ORIGIN] > LAST_CHANNEL_KIND) values.push(entries[at + field]);
  return values;
}
