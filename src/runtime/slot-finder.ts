// Which field a message is about.
import { spacedWords, words } from '../text/words.js';
import type { FilledSlot } from './filler.js';
import { tailOf } from './match-plan.js';

/** A shorter value turns up in any message by chance. */
const LEAST_QUOTED_LENGTH = 4;
/** A longer name or value is told by its first words. */
const MAX_NAME_WORDS = 12;
/** Less than one character, so that it only decides between names of the same length. */
const HIDDEN_PENALTY = 0.5;

/** It looks fields up by their words, since a long form may have a message for each. */
export class SlotFinder {
  private readonly byElement = new Map<number | undefined, FilledSlot>();
  private readonly byName = new Map<string, FilledSlot>();
  private readonly byTopic = new Map<string, FilledSlot>();
  private readonly byKey = new Map<string, FilledSlot>();

  constructor(slots: FilledSlot[]) {
    for (const slot of slots) {
      const { field, live, topic } = slot;
      this.byElement.set(live.element, slot);
      for (const name of namesOf(slot)) {
        const rival = this.byName.get(name);
        if (!rival || (rival.field.hidden && !field.hidden)) this.byName.set(name, slot);
      }
      if (!field.hidden && topic !== 'other' && !this.byTopic.has(topic)) this.byTopic.set(topic, slot);
      for (const key of [
        tailOf(field.attributes.name),
        tailOf(field.attributes.id),
        spacedWords(field.label),
      ])
        if (key && !this.byKey.has(key)) this.byKey.set(key, slot);
    }
  }

  at(element: number | undefined): FilledSlot | undefined {
    return this.byElement.get(element);
  }

  /** The field that a server's error names by its key. */
  withKey(key: string | undefined): FilledSlot | undefined {
    return this.byKey.get(tailOf(key));
  }

  /** The field whose caption, name or value a text quotes, the longest first: "Password confirmation" before "Password". */
  namedIn(text: string): FilledSlot | undefined {
    const said = words(text);
    let best: { slot: FilledSlot; rank: number } | undefined;
    for (const start of said.keys()) {
      for (let end = start + 1; end <= Math.min(said.length, start + MAX_NAME_WORDS); end++) {
        const name = said.slice(start, end).join(' ');
        const slot = this.byName.get(name);
        // A field without a label may have been given this very message as its caption.
        if (!slot || (end - start === said.length && slot.field.labelSource === 'nearby')) continue;
        // What a message starts with is its subject: "Due date must be after the start date".
        const rank = name.length + (start === 0 ? text.length : 0) - (slot.field.hidden ? HIDDEN_PENALTY : 0);
        if (!best || rank > best.rank) best = { slot, rank };
      }
    }
    return best?.slot ?? this.withTopicIn(said);
  }

  private withTopicIn(said: string[]): FilledSlot | undefined {
    const spaced = ` ${said.join(' ')} `.replace(' e mail ', ' email ');
    return [...this.byTopic].find(([topic]) => spaced.includes(` ${topic} `))?.[1];
  }
}

function namesOf({ field, live, memory }: FilledSlot): string[] {
  const held = String(live.value);
  return [
    field.label.replace(/\(.*\)/, ''),
    tailOf(field.attributes.name).replace(/ ids?$/, ''),
    memory.entered && held.length >= LEAST_QUOTED_LENGTH ? held : '',
  ]
    .map((name) => words(name).slice(0, MAX_NAME_WORDS).join(' '))
    .filter(Boolean);
}
