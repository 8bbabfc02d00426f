// What to change in a form that the app refused.
import { isTyped } from '../analysis/values/groups.js';
import { LEFT_BY_SETTINGS } from '../analysis/values/project-values.js';
import { readRules, shapesValue } from '../analysis/values/stated-rules.js';
import { isCheckable } from '../page/form.js';
import { addParts } from './add-parts.js';
import type { FilledForm, FilledSlot, Filler, Memory } from './filler.js';
import { isHarmfulBox, isOccupied } from './intents.js';
import type { Entry } from './live-field.js';
import type { LivePage } from './live-page.js';
import { EMPTY, Mender, type RepairContext } from './mender.js';
import type { Complaint } from './remarks.js';
import { SlotFinder } from './slot-finder.js';
import type { Slot } from './slots.js';

/** The topics whose values an app is likeliest to hold only once. */
const KEY_TOPIC = /^(username|email|slug|code|title)/;

export class Repairer {
  private readonly menders = new Map<Memory, Mender>();
  private hasAddedParts = false;

  constructor(
    private readonly page: LivePage,
    private readonly filler: Filler,
  ) {}

  /** Changes what the fields are to hold. Returns false where nothing is left to try. */
  async repair(form: FilledForm, complaints: Complaint[], isButtonDisabled: boolean): Promise<boolean> {
    const { slots } = form;
    // What is missing and has no name is among the empty fields, so it is no reason to suspect the filled ones.
    const isUnnamedLack = complaints.every(({ slot }) => !slot) && complaints.some(saysMissing);
    if (isUnnamedLack && this.fillMore(slots, complaints)) return true;
    const blamed = blamedGroups(slots, complaints);
    // A given value is what the test is about, so its refusal is the answer.
    if (blamed.some(({ group }) => wasGiven(group[0]))) return false;
    const around = { links: await this.page.scene.links(), holdsData: this.filler.holdsData };
    const mended = blamed.filter(({ group, texts }) => this.mend(group, texts.join('\n'), around));
    return (
      mended.length > 0 ||
      (isButtonDisabled && reenterText(slots)) ||
      this.fillMore(slots, complaints) ||
      (isButtonDisabled && (await this.addParts(form))) ||
      this.fillLess(slots)
    );
  }

  private mend(group: FilledSlot[], message: string, around: RepairContext): boolean {
    const [leader] = group;
    if (isCheckable(leader.field)) {
      const isRecordsChoice = around.holdsData && group.some(({ memory }) => memory.found === true);
      return !isRecordsChoice && tick(group);
    }
    const mender = this.menders.get(leader.memory) ?? new Mender(leader);
    this.menders.set(leader.memory, mender);
    const entry = mender.next(leader, message, around);
    if (entry) for (const { memory } of group) assign(memory, entry);
    return entry !== undefined;
  }

  private async addParts({ read, slots }: FilledForm): Promise<boolean> {
    if (this.hasAddedParts || !slots.some(({ memory }) => memory.entered && !memory.isRepaired)) return false;
    this.hasAddedParts = true;
    this.filler.effort = 'all';
    return addParts(this.page, read);
  }

  /** With no field to blame, and something missing or nothing to take back, it fills the optional fields too. */
  private fillMore(slots: FilledSlot[], complaints: Complaint[]): boolean {
    const lacksSome = complaints.length === 0 || complaints.some(saysMissing);
    const hasUnfilled = madeSlots(slots).some(
      (slot) =>
        !slot.memory.entry && !slot.memory.isRepaired && !isOccupied(slot) && !isCheckable(slot.field),
    );
    if (this.filler.effort !== 'sparing' || !hasUnfilled || (!lacksSome && optionalTexts(slots).length > 0))
      return false;
    this.filler.effort = 'all';
    return true;
  }

  /** The last resort is the required fields alone. */
  private fillLess(slots: FilledSlot[]): boolean {
    const optional = this.filler.effort === 'required' ? [] : optionalTexts(slots);
    this.filler.effort = 'required';
    for (const { memory } of optional) assign(memory, EMPTY);
    return optional.length > 0;
  }
}

function saysMissing({ text }: Complaint): boolean {
  return readRules(text).faults.includes('missing');
}

/** The fields that were complained of, each with those that go with it, and with what was said. */
function blamedGroups(
  slots: FilledSlot[],
  complaints: Complaint[],
): { group: FilledSlot[]; texts: string[] }[] {
  const finder = new SlotFinder(slots);
  const byMemory = new Map<Memory | undefined, FilledSlot>(slots.map((slot) => [slot.memory, slot]));
  const said = new Map<Slot[], string[]>();
  for (const { slot, text } of complaints) {
    // In a tab that has been opened since, a widget may have taken the place of a hidden control.
    const named = byMemory.get(slot?.memory) ?? finder.namedIn(text);
    for (const { group } of named ? [named] : suspectsOf(text, slots))
      said.set(group, [...(said.get(group) ?? []), text]);
  }
  return [...said].map(([members, texts]) => ({
    group: members.flatMap(({ live }) => finder.at(live.element) ?? []),
    texts,
  }));
}

/** The caller or the project gave it a value, or said to leave it alone. */
function wasGiven({ value }: FilledSlot): boolean {
  return value.status === 'project' || value.reason === LEFT_BY_SETTINGS;
}

/** Those in sight whose value Crawlsense makes. */
function madeSlots(slots: FilledSlot[]): FilledSlot[] {
  return slots.filter(({ field, value }) => !field.hidden && value.status === 'generated');
}

/** The texts that were entered and that the form may do without. Where it marks nothing, the first is taken for required. */
function optionalTexts(slots: FilledSlot[]): FilledSlot[] {
  const typed = madeSlots(slots).filter(({ field }) => isTyped(field));
  const doubtful = slots.some(({ isRequired }) => isRequired) ? typed : typed.slice(1);
  return doubtful.filter(
    ({ memory, isRequired, field }) =>
      memory.entered && !memory.isRepaired && !isRequired && field.type !== 'password',
  );
}

function assign(memory: Memory, entry: Entry | undefined): void {
  Object.assign(memory, { entry, isRepaired: true, entered: undefined });
}

/** A form that holds a record may not be sent until it has been edited. Entering a text again is an edit that changes nothing. */
function reenterText(slots: FilledSlot[]): boolean {
  const isUntouched = slots.every(({ memory }) => !memory.entered);
  const held = slots.find(
    ({ field, live, value }) =>
      (field.type === 'text' || field.type === 'number') &&
      !live.widget &&
      live.value !== '' &&
      value.status === 'generated',
  );
  if (isUntouched && held) assign(held.memory, { text: String(held.live.value) });
  return isUntouched && held !== undefined;
}

/** For a message that names no field: those that its rule could be about. */
function suspectsOf(text: string, slots: FilledSlot[]): FilledSlot[] {
  const rules = readRules(text);
  const typed = slots.filter(
    ({ field, memory, value }) => isTyped(field) && memory.entered && value.status === 'generated',
  );
  if (rules.faults.includes('taken'))
    return typed.filter(
      ({ field, topic }, place) => field.type !== 'password' && (place === 0 || KEY_TOPIC.test(topic)),
    );
  return typed.length === 1 && (shapesValue(rules) || rules.faults.length + rules.formats.length > 0)
    ? typed
    : [];
}

/** Ticks the next box or button of a group that the app finds wanting. */
function tick(group: FilledSlot[]): boolean {
  const last = group.findLastIndex(
    ({ memory }) => memory.entry && 'checked' in memory.entry && memory.entry.checked,
  );
  const next = group
    .slice(last + 1)
    .find((slot) => !slot.field.disabled && slot.live.value !== true && !isHarmfulBox(slot));
  if (!next) return false;
  if (last >= 0) assign(group[last].memory, next.field.type === 'radio' ? undefined : { checked: false });
  assign(next.memory, { checked: true });
  return true;
}
