/** One derived fact, and the facts that it was derived from. */
export interface FactEntry {
  value: Promise<unknown>;
  isPending: boolean;
  needs: Set<FactEntry>;
  neededBy: Set<FactEntry>;
  /** The table that holds it, and its key there. */
  table: Map<string, FactEntry>;
  key: string;
  onForget?: () => void;
}

/** Remembers facts with what each rests on, so that a change to one file costs only what depends on it. */
export class Facts {
  private readonly tables = new Map<unknown, Map<string, FactEntry>>();

  /** The entry for a kind of fact and a key, which `asker` now rests on. Undefined where it is waiting for `asker`. */
  entry(
    kind: unknown,
    key: string,
    asker: FactEntry | undefined,
    derive: (entry: FactEntry) => Promise<unknown>,
  ): FactEntry | undefined {
    const table = this.tables.get(kind) ?? new Map<string, FactEntry>();
    this.tables.set(kind, table);
    const entry = table.get(key) ?? started(table, key, derive);
    if (!asker) return entry;
    entry.neededBy.add(asker);
    if (waitsFor(entry, asker, new Set())) return undefined;
    asker.needs.add(entry);
    return entry;
  }

  known(kind: unknown, key: string): Promise<unknown> | undefined {
    return this.tables.get(kind)?.get(key)?.value;
  }

  keys(kind: unknown): string[] {
    return [...(this.tables.get(kind)?.keys() ?? [])];
  }

  /** Forgets a fact, and all that rest on it. */
  forget(kind: unknown, key: string): void {
    const first = this.tables.get(kind)?.get(key);
    const stale = new Set(first ? [first] : []);
    for (const entry of stale) {
      if (entry.table.get(entry.key) === entry) entry.table.delete(entry.key);
      for (const needed of entry.needs) needed.neededBy.delete(entry);
      for (const dependent of entry.neededBy) stale.add(dependent);
      entry.onForget?.();
    }
  }
}

function started(
  table: Map<string, FactEntry>,
  key: string,
  derive: (entry: FactEntry) => Promise<unknown>,
): FactEntry {
  // It starts a moment later, when its entry is in the table and its asker is known.
  const value = Promise.resolve()
    .then(() => derive(entry))
    .finally(() => (entry.isPending = false));
  const entry: FactEntry = { value, isPending: true, needs: new Set(), neededBy: new Set(), table, key };
  table.set(key, entry);
  return entry;
}

function waitsFor(entry: FactEntry, other: FactEntry, seen: Set<FactEntry>): boolean {
  if (entry === other) return true;
  if (!entry.isPending || seen.has(entry)) return false;
  seen.add(entry);
  for (const needed of entry.needs) if (waitsFor(needed, other, seen)) return true;
  return false;
}
