import { detached } from './detached.js';

const MAX_TEXTS = 20_000;

/** Remembers results by key. When it is full it starts afresh, so that a long-lived process does not grow. */
export class Memo<Value> {
  private readonly known = new Map<string, Value>();

  constructor(private readonly capacity = 1000) {}

  get(key: string, make: () => Value): Value {
    if (!this.known.has(key)) {
      if (this.known.size >= this.capacity) this.known.clear();
      this.known.set(key, make());
    }
    return this.known.get(key) as Value;
  }
}

/** The same for a function of the start of a page's text. It holds on to no page. */
export function remembering<Value>(
  maxLength: number,
  read: (start: string) => Value,
): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    const start = text.length > maxLength ? text.slice(0, maxLength) : text;
    let value = known.get(start);
    if (value === undefined) {
      if (known.size >= MAX_TEXTS) known.clear();
      const copy = detached(start);
      known.set(copy, (value = read(copy)));
    }
    return value;
  };
}
