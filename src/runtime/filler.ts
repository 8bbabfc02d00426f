// Filling, round by round, until no field is new or has lost its value.
import type { Classifier } from '../analysis/topics/answer.js';
import type { FieldValue } from '../analysis/values/field-value.js';
import { isTyped } from '../analysis/values/groups.js';
import { isCheckable } from '../page/form.js';
import { enterAll } from './drivers/enter.js';
import { isHeld, resultOf } from './field-result.js';
import {
  entryOf,
  hasGoodValue,
  isOccupied,
  isWorthFilling,
  mannerOf,
  type Effort,
  type Manner,
} from './intents.js';
import type { Entered, Entry } from './live-field.js';
import type { LivePage } from './live-page.js';
import { fieldIdentity, readForms, type ReadForm } from './read-forms.js';
import { settle } from './settle.js';
import { slotsOf, type Slot, type ValueSources } from './slots.js';
import { uncover } from './uncover.js';

export interface FilledField {
  name: string;
  label: string;
  topic: string;
  /** What the field held afterwards. Null where it was left alone, and for a secret. */
  value: string | boolean | null;
  /** `rejected`: the page changed the value, or finds it invalid. `unsolved`: no valid value was found. */
  status: 'filled' | 'rejected' | Exclude<FieldValue['status'], 'generated' | 'project'>;
  reason?: string;
}

/** What has been done to one field. It outlasts the field's element. */
export interface Memory {
  /** What the page held when the field was first seen. */
  found: string | boolean;
  /** What the field is to hold. */
  entry?: Entry;
  /** A repair chose the entry, or chose that there be none. */
  isRepaired?: boolean;
  /** What came of entering it, once that was tried. */
  entered?: Entered;
  element?: number;
  writes: number;
}

export interface FilledSlot extends Slot {
  memory: Memory;
  result: FilledField;
}

export interface FilledForm {
  read: ReadForm;
  /** Those of the wanted fields. */
  slots: FilledSlot[];
}

const MAX_ROUNDS = 10;
/** A field may be cleared by one filled after it, as a state is by its country. */
const MAX_WRITES = 3;

export class Filler {
  private readonly memories = new Map<string, Memory>();
  private readonly byElement = new Map<number, Memory>();
  private readonly manners: Manner[] = [];
  beforeEntering?: (slots: FilledSlot[]) => Promise<void>;

  constructor(
    private readonly page: LivePage,
    private readonly classifier: Classifier,
    private readonly sources: ValueSources,
    public effort: Effort = 'usual',
  ) {}

  /** One of its forms showed a record that exists already. */
  get holdsData(): boolean {
    return this.manners.some(({ holdsData }) => holdsData);
  }

  /** Fills `forms`, and then what `follow` finds of them among the page's forms after each round. */
  async fill(forms: ReadForm[], follow: (all: ReadForm[]) => ReadForm[]): Promise<FilledForm[]> {
    for (const memory of this.memories.values()) memory.writes = 0;
    for (let round = 0; ; round++) {
      const filled = await this.decide(forms);
      const due = filled.map(({ slots }) => firstDue(slots));
      if (due.every(({ length }) => length === 0) || round === MAX_ROUNDS) return filled;
      for (const slots of due) await this.enterAll(slots, round === 0 && forms.length === 1);
      await settle(this.page);
      forms = follow(await readForms(this.page, this.classifier));
    }
  }

  /** The forms' fields as they stand, with what each is to hold. It enters nothing. */
  async decide(forms: ReadForm[]): Promise<FilledForm[]> {
    const occurrences = new Map<string, number>();
    const filled: FilledForm[] = [];
    for (const [place, read] of forms.entries()) {
      const wanted = (await slotsOf(read, this.sources)).filter(({ live }) => live.wanted);
      const manner = (this.manners[place] ??= mannerOf(wanted));
      const memories = this.recall(wanted, occurrences);
      const naming = wanted.find(mayNameRecord);
      const slots = wanted.map((slot, index): FilledSlot => {
        const memory = memories[index];
        memory.entry = this.entryFor(slot, memory, manner, slot === naming);
        return { ...slot, memory, result: resultOf(slot, memory) };
      });
      filled.push({ read, slots });
    }
    return filled;
  }

  /** What is known of each field. `occurrences` counts those of one identity, across all forms. */
  private recall(slots: Slot[], occurrences: Map<string, number>): Memory[] {
    const filledRows = new Set<string>();
    return slots.map((slot) => {
      const identity = fieldIdentity(slot.field);
      const occurrence = (occurrences.get(identity) ?? 0) + 1;
      occurrences.set(identity, occurrence);
      const key = `${identity} ${occurrence}`;
      // `items[0][name]` and `items[1][name]` are one field in two rows.
      const row = identity.replace(/\d+/g, '0');
      const isAddedRow =
        filledRows.has(row) && !this.byElement.has(slot.live.element) && !this.memories.has(key);
      const memory = this.memoryOf(key, slot);
      if (memory.entered) filledRows.add(row);
      // A page that adds a row for each one filled would never end.
      if (isAddedRow && !slot.isRequired && !isCheckable(slot.field)) memory.isRepaired = true;
      return memory;
    });
  }

  /** A given value always counts. Any other stays as it is, once it has been entered or repaired. */
  private entryFor(slot: Slot, memory: Memory, manner: Manner, isFirst: boolean): Entry | undefined {
    if (slot.value.status === 'project') return entryOf(slot);
    if (memory.isRepaired || memory.entered) return memory.entry;
    return !isOccupied(slot) && isWorthFilling(slot, manner, this.effort, isFirst)
      ? entryOf(slot)
      : undefined;
  }

  private memoryOf(key: string, { live }: Slot): Memory {
    const memory = this.byElement.get(live.element) ??
      this.memories.get(key) ?? { found: live.value, writes: 0 };
    if (!this.byElement.has(live.element)) this.memories.set(key, memory);
    this.byElement.set(live.element, memory);
    return memory;
  }

  private async enterAll(slots: FilledSlot[], mayUncover: boolean): Promise<void> {
    if (mayUncover) await uncover(this.page, slots[0].live.element);
    await this.beforeEntering?.(slots);
    const tasks = slots.flatMap((slot) => (slot.memory.entry ? { ...slot, entry: slot.memory.entry } : []));
    for (const [place, entered] of (await enterAll(this.page, tasks)).entries()) {
      const { live, memory } = tasks[place];
      memory.writes++;
      // Without it, an earlier entry had the page rendered anew. The next round finds the field again.
      if (entered) Object.assign(memory, { entered, element: live.element });
    }
  }
}

function mayNameRecord({ field, value, topic }: Slot): boolean {
  return isTyped(field) && value.value !== null && !topic.startsWith('search');
}

/** Fields without a good value wait a round, since the page may derive them from the others, as a slug from a title. */
function firstDue(slots: FilledSlot[]): FilledSlot[] {
  const due = slots.filter(isDue);
  const first = slots.find(({ field, memory }) => isTyped(field) && memory.entry);
  const mayBeDerived = (slot: FilledSlot): boolean =>
    slot !== first &&
    slot.field.type === 'text' &&
    slot.value.status === 'generated' &&
    !slot.memory.entered &&
    (!hasGoodValue(slot) || slot.topic === 'slug');
  const now = due.filter((slot) => !mayBeDerived(slot));
  return now.length > 0 ? now : due;
}

function isDue({
  field,
  live,
  memory: { entry, entered, element, writes, isRepaired },
}: FilledSlot): boolean {
  // A hidden list or box that the form insists on is drawn as something that no driver knows, such as stars.
  const isReachable = !field.hidden || (isRepaired && !isTyped(field));
  if (!entry || !isReachable || field.disabled || writes >= MAX_WRITES) return false;
  // A repair may enter the very same text, to have the page see an edit.
  if (isHeld(entry, live.value))
    return isRepaired === true && !entered && live.value !== '' && 'text' in entry;
  if (!entered) return true;
  // An upload empties its input once it has the file.
  if ('file' in entry) return element !== live.element && entered.held && live.value === '' && writes === 0;
  // A list may get its options late. A widget has been given its time already.
  if (!entered.held)
    return (
      element !== live.element ||
      (writes <= 1 && 'choices' in entry && !live.widget && field.type === 'select')
    );
  return (
    'checked' in entry || live.value === '' || (writes === 0 && 'text' in entry && element !== live.element)
  );
}
