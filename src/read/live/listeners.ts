// What a page has asked to be told of. A browser does not say, so a script that runs before the page's own takes notes.

import { isSelector } from './nodes.js';

export interface Notes {
  /** The listeners of each element, document and window, by the type of their event. */
  listeners: WeakMap<EventTarget, Map<string, unknown[]>>;
  /** When the last timer ends, by `performance.now()`: of all, and of those that the mouse has set off. */
  due: { any: number; mouse: number };
  /** The latest timers that end within moments. */
  timers: { handler: unknown; delay: number; end: number }[];
}

/** How a listener on a container asks which of its parts was clicked, and the selector that stands for each way. */
const TARGET_TESTS: [RegExp, (text: string) => string][] = [
  [/\.(?:closest|matches)\(\s*(["'`])(.+?)\1\s*\)/g, (selector) => selector],
  [/\.classList\.contains\(\s*(["'`])([\w-]+)\1/g, (name) => `.${name}`],
  [/\.id\s*===?\s*(["'`])([\w-]+)\1/g, (id) => `#${id}`],
  [/target\.(?:get|has)Attribute\(\s*(["'`])(data-[\w-]+)\1/g, (name) => `[${name}]`],
  [/target\.(dataset)\.(\w+)/g, (key) => `[data-${key.replace(/[A-Z]/g, '-$&').toLowerCase()}]`],
];

const NOTES = Symbol.for('crawlsense.notes');
const selectorsByListener = new WeakMap<object, string[]>();

/** Runs in each new document, as its own text, and so uses nothing from outside itself. */
export function takeNotes(): void {
  const notes: Notes = { listeners: new WeakMap(), due: { any: 0, mouse: 0 }, timers: [] };
  const [ofMouse, longestWait, longestReaction] = [/^(?:click|mouse|pointer)/, 15_000, 2000];
  const [leastDelay, maxTimers] = [50, 50];
  Reflect.set(globalThis, Symbol.for('crawlsense.notes'), notes);
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(listen, target, values) {
      if (target && ofMouse.test(values[0])) {
        const byType = notes.listeners.get(target) ?? new Map();
        notes.listeners.set(target, byType.set(values[0], [...(byType.get(values[0]) ?? []), values[1]]));
      }
      return Reflect.apply(listen, target, values);
    },
  });
  globalThis.setTimeout = new Proxy(setTimeout, {
    apply(start, target, values) {
      const delay = Number(values[1]) || 0;
      const end = performance.now() + delay;
      if (delay <= longestWait) notes.due.any = Math.max(notes.due.any, end);
      if (delay <= longestReaction && ofMouse.test(window.event?.type ?? ''))
        notes.due.mouse = Math.max(notes.due.mouse, end);
      if (delay >= leastDelay && delay <= longestReaction)
        notes.timers = [...notes.timers, { handler: values[0], delay, end }]
          .filter((timer) => timer.end > end - delay)
          .slice(-maxTimers);
      return Reflect.apply(start, target, values);
    },
  });
}

/** Undefined where `takeNotes` has not run. */
export function notes(): Notes | undefined {
  return Reflect.get(globalThis, NOTES);
}

export function notedListeners(target: EventTarget, types: readonly string[]): unknown[] {
  const byType = notes()?.listeners.get(target);
  return byType ? types.flatMap((type) => byType.get(type) ?? []) : [];
}

/** The selectors that a listener's own code tests its event's target with. */
export function selectorsIn(listener: unknown): string[] {
  if (typeof listener !== 'function') return [];
  let selectors = selectorsByListener.get(listener);
  if (!selectors) {
    const code = String(listener);
    selectors = TARGET_TESTS.flatMap(([test, spell]) => [...code.matchAll(test)].map((hit) => spell(hit[2])));
    selectors = selectors.filter(isSelector);
    selectorsByListener.set(listener, selectors);
  }
  return selectors;
}
