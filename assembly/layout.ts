/** A typed view of an address. It has no length and no bounds checks, and compiles to plain loads and stores. */
@unmanaged
export class Span<T> {
  [key: number]: T;

  @inline address(index: i32): usize {
    return changetype<usize>(this) + (usize(index) << alignof<T>());
  }

  /** The span that starts at `index`. */
  @inline from(index: i32): Span<T> {
    return changetype<Span<T>>(this.address(index));
  }

  /** The 16 bytes that start at `index`. */
  @inline lanes(index: i32): v128 {
    return v128.load(this.address(index));
  }

  @inline setLanes(index: i32, lanes: v128): void {
    v128.store(this.address(index), lanes);
  }

  @inline clear(length: i32): void {
    memory.fill(this.address(0), 0, usize(length) << alignof<T>());
  }

  @inline copy(source: Span<T>, length: i32): void {
    memory.copy(this.address(0), source.address(0), usize(length) << alignof<T>());
  }

  @inline swap(first: i32, second: i32): void {
    const value = this[first];
    this[first] = this[second];
    this[second] = value;
  }

  @inline @operator('[]') get(index: i32): T {
    return load<T>(this.address(index));
  }

  @inline @operator('[]=') set(index: i32, value: T): void {
    store<T>(this.address(index), value);
  }
}

/** Rounds up to a multiple of a power of two. */
export function roundUp(value: i32, multiple: i32): i32 {
  return (value + multiple - 1) & -multiple;
}

/** Compressed sparse rows: row `r` has the entries from `offsets[r]` up to `offsets[r + 1]`. */
@unmanaged
export class Sparse {
  rows: i32;
  columns: i32;
  offsets: Span<i32>;
  indices: Span<i32>;
  values: Span<f32>;
}

/** The bytes in a cache line. */
export const LINE = 64;
export const DOUBLES_PER_LINE = LINE / sizeof<f64>();

export function copyLine(source: usize, target: usize): void {
  v128.store(target, v128.load(source));
  v128.store(target, v128.load(source, 16), 16);
  v128.store(target, v128.load(source, 32), 32);
  v128.store(target, v128.load(source, 48), 48);
}

/**
 * `count` vectors of doubles, one after another. Each is padded with zeros to `stride` values, which fill whole lines.
 * Vectors of zeros follow, up to a multiple of 4, for the kernels that take four at a time.
 */
@unmanaged
export class Vectors {
  count: i32;
  stride: i32;
  values: Span<f64>;

  @inline at(index: i32): Span<f64> {
    return this.values.from(index * this.stride);
  }
}

/**
 * A tall matrix, cut into panels that are one cache line wide and lie one after another. A whole panel stays in cache
 * while a sparse matrix picks rows from it. With floats:
 *
 *     | row 0, columns 0–15 | row 1, columns 0–15 | … | row 0, columns 16–31 | row 1, columns 16–31 | …
 *
 * `rows` is a multiple of 4 and `columns` of `panelColumns`; padding is zero.
 */
@unmanaged
export class Panels {
  rows: i32;
  columns: i32;
  /** 4 for floats, or 8 for doubles. */
  valueBytes: i32;
  /** 16 floats, or 8 doubles. */
  panelColumns: i32;
  values: usize;

  @inline get holdsDoubles(): bool {
    return this.valueBytes === sizeof<f64>();
  }

  /** The address of a value. The one below it is a line further. */
  @inline at(row: i32, column: i32): usize {
    const panelStart = (column & -this.panelColumns) * this.rows;
    return this.values + row * LINE + (panelStart + (column & (this.panelColumns - 1))) * this.valueBytes;
  }

  @inline read(address: usize): f64 {
    return this.holdsDoubles ? load<f64>(address) : load<f32>(address);
  }

  @inline write(address: usize, value: f64): void {
    if (this.holdsDoubles) store<f64>(address, value);
    else store<f32>(address, f32(value));
  }
}
