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
