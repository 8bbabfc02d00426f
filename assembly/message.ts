import { Span } from './layout';

/** Numbers and strings, which are read in the order in which `src/engine/message.ts` wrote them. */
@unmanaged
export class Message {
  numbers: Span<f64>;
  units: Span<u16>;

  number(): f64 {
    const number = this.numbers[0];
    this.numbers = this.numbers.from(1);
    return number;
  }

  integer(): i32 {
    return i32(this.number());
  }

  boolean(): bool {
    return this.number() !== 0;
  }

  string(): string {
    const length = this.integer();
    if (length === 0) return '';
    const text = String.UTF16.decodeUnsafe(this.units.address(0), 2 * length);
    this.units = this.units.from(length);
    return text;
  }

  /** A string of words with a space between them. */
  words(): string[] {
    const length = this.integer();
    const units = this.units;
    const words = new Array<string>();
    for (let start = 0, end = 1; end <= length; end++) {
      if (end < length && units[end] !== SPACE) continue;
      words.push(String.UTF16.decodeUnsafe(units.address(start), 2 * (end - start)));
      start = end + 1;
    }
    this.units = units.from(length);
    return words;
  }
}

const SPACE = 0x20;

/** What a kernel answers. The wrapper finds its length where the runtime keeps it. */
export type Reply = StaticArray<f64>;
