// What to try next in a field that the app has complained of.
import { realOptions } from '../analysis/values/choices.js';
import { helpRules } from '../analysis/values/follow-help.js';
import { isTyped } from '../analysis/values/groups.js';
import { freshTag, obeyRules, withTag } from '../analysis/values/obey-rules.js';
import {
  joinRules,
  readRules,
  shapesValue,
  type Format,
  type StatedRules,
} from '../analysis/values/stated-rules.js';
import { spacedWords, words } from '../text/words.js';
import type { FilledSlot } from './filler.js';
import { ANY_OFFERED, entryOf, isIdentity, isOccupied, isReference } from './intents.js';
import type { Entry } from './live-field.js';
import { tailOf } from './match-plan.js';

/** What a repair knows beyond the field. */
export interface RepairContext {
  links: { path: string; text: string }[];
  /** The form shows a record that exists already. */
  holdsData: boolean;
}

export const EMPTY: Entry = { text: '' };

const FORMAT_SAMPLES: Record<Format, string[]> = {
  email: ['sample@example.com'],
  url: ['https://example.com/sample'],
  number: ['2', '10'],
  date: ['2035-06-05', '06/05/2035', '05.06.2035'],
  past: ['2020-06-05', '06/05/2020', '05.06.2020'],
  json: ['{}', '[]'],
  identifier: [],
  commas: ['one,two'],
};
/** What to try where the app says no more than "invalid". */
const BLIND_SAMPLES = ['1', 'https://example.com/sample', 'sample@example.com', 'sample.example.com'];
/** After so many refusals, further variants of the field's own values are not worth a try. */
const MAX_OWN_REFUSALS = 2;
const NUMBER = /^[\d.,]+$/;
const ZERO = /^[0.,]+$/;
const DATE = /^\d+\D\d+\D\d+$/;
const RECORD_PATH = /\/([a-z_-]+)\/(\d+)\/?$/i;
/** Most tables have rows with these keys. */
const FIRST_IDS = ['1', '2'];

/** Keeps what the app has said of one field so far. */
export class Mender {
  private rules: StatedRules;
  private readonly refused: string[] = [];
  /** The app has been asked what it offers for this field. */
  private wasAsked = false;

  constructor({ field }: FilledSlot) {
    this.rules = helpRules(field);
  }

  /** Undefined where nothing is left to try. */
  next(slot: FilledSlot, message: string, around: RepairContext): Entry | undefined {
    const said = readRules(withoutCaption(message, slot), { isPassword: slot.field.type === 'password' });
    this.rules = joinRules(this.rules, said);
    return isTyped(slot.field) ? this.nextText(slot, said, around) : this.nextChoice(slot, around);
  }

  private nextText(slot: FilledSlot, said: StatedRules, around: RepairContext): Entry | undefined {
    const held = heldText(slot);
    if (!wasEntered(slot)) {
      if ((held === '' || slot.field.hidden) && ownTexts(slot).length > 0)
        return this.firstText(slot, around);
      if (!mayReplaceFound(slot, said, around)) return undefined;
    }
    this.refused.push(held);
    if (said.faults.includes('taken')) return this.uniqueText(slot);
    return (
      this.statedText(slot, said) ??
      (this.mayGoWithout(slot) ? EMPTY : undefined) ??
      (mayWantReference(slot, said) ? this.reference(slot, around) : undefined) ??
      this.blindText(slot)
    );
  }

  /** For a field that was left empty. */
  private firstText(slot: FilledSlot, around: RepairContext): Entry | undefined {
    return (
      (isReference(slot) ? this.reference(slot, around) : undefined) ?? this.obeying(slot, ownTexts(slot))
    );
  }

  private uniqueText(slot: FilledSlot): Entry | undefined {
    const limit = this.rules.maxLength ?? (Number(slot.field.attributes.maxlength) || undefined);
    return this.obeying(slot, [withTag(heldText(slot), freshTag(), limit)]);
  }

  /** Where the message says how the text must look. */
  private statedText(slot: FilledSlot, said: StatedRules): Entry | undefined {
    const isStated = shapesValue(said) || said.formats.length > 0;
    if (!isStated || said.faults.includes('unknown')) return undefined;
    return this.obeying(slot, inFormats(said.formats, [heldText(slot), ...ownTexts(slot)]));
  }

  private mayGoWithout(slot: FilledSlot): boolean {
    const isNeeded =
      slot.isRequired || this.rules.faults.includes('missing') || slot.field.type === 'password';
    return wasEntered(slot) && !isNeeded;
  }

  /** What the app offers as one types, and then the records that the page links to. */
  private reference(slot: FilledSlot, { links }: RepairContext): Entry | undefined {
    const wasAsked = this.wasAsked || slot.memory.entry === ANY_OFFERED;
    this.wasAsked = true;
    if (!wasAsked) return ANY_OFFERED;
    const text = shownReferences(slot, links).find((one) => !this.refused.includes(one));
    return text === undefined ? undefined : { text };
  }

  private blindText(slot: FilledSlot): Entry | undefined {
    const texts = [heldText(slot), ...ownTexts(slot).slice(0, MAX_OWN_REFUSALS), ...BLIND_SAMPLES];
    // By then, the held text and its variants have had their turn.
    return this.obeying(
      slot,
      this.refused.length > MAX_OWN_REFUSALS ? texts.slice(1 + MAX_OWN_REFUSALS) : texts,
    );
  }

  private obeying({ field }: FilledSlot, texts: string[]): Entry | undefined {
    const text = obeyRules(field, this.rules, texts, this.refused);
    return text === undefined ? undefined : { text };
  }

  private nextChoice(slot: FilledSlot, { holdsData }: RepairContext): Entry | undefined {
    const { field, live, memory } = slot;
    const isFoundChoice = !memory.entry && isOccupied(slot);
    if (isFoundChoice && holdsData) return undefined;
    const options = realOptions(field);
    if (options.length === 0 || (!memory.entry && !isFoundChoice)) {
      if (this.wasAsked) return undefined;
      this.wasAsked = true;
      return entryOf(slot) ?? (field.type === 'select' ? ANY_OFFERED : undefined);
    }
    this.refused.push(String(live.value));
    const other = options.find(({ value }) => !this.refused.includes(value));
    return other && { choices: [other.value], orAny: false };
  }
}

function wasEntered({ memory }: FilledSlot): boolean {
  return memory.entry !== undefined && memory.entry !== EMPTY;
}

/** The page may have emptied the field since, as it does a password. */
function heldText({ live, memory: { entry } }: FilledSlot): string {
  return String(live.value) || (entry && 'text' in entry ? entry.text : '');
}

function ownTexts({ value: { value, alternatives = [] } }: FilledSlot): string[] {
  return typeof value === 'string' ? [value, ...alternatives] : [];
}

/** What the page held is changed only to make a new record unique, or where it is a number that the form starts with. */
function mayReplaceFound(slot: FilledSlot, said: StatedRules, { holdsData }: RepairContext): boolean {
  if (slot.memory.found === '') return true;
  if (said.faults.includes('taken')) return !isIdentity(slot);
  return (holdsData ? ZERO : NUMBER).test(heldText(slot));
}

function mayWantReference(slot: FilledSlot, { faults }: StatedRules): boolean {
  return faults.includes('unknown') || faults.includes('missing') || isReference(slot);
}

/** "Start date is invalid" states no rule about dates. */
function withoutCaption(message: string, { field }: FilledSlot): string {
  const caption = field.label.replace(/[\s*:]+$/, '');
  return caption ? message.replaceAll(caption, ' ') : message;
}

/** The texts that are in one of the formats already, and then samples of those. */
function inFormats(formats: Format[], texts: string[]): string[] {
  const samples = formats.flatMap((format) => FORMAT_SAMPLES[format]);
  if (samples.length === 0) return texts;
  if (formats.includes('past')) return samples;
  const fits = (text: string): boolean => {
    if (formats.includes('email')) return text.includes('@');
    if (formats.includes('url')) return text.startsWith('http');
    return formats.includes('date') && DATE.test(text);
  };
  return [...texts.filter(fits), ...samples];
}

/** The ids and names in links such as `/issues/12`, where the field's own words say "issue". */
function shownReferences({ field }: FilledSlot, links: RepairContext['links']): string[] {
  const own = words(`${tailOf(field.attributes.name)} ${field.label}`).filter(({ length }) => length > 2);
  const records = links.flatMap(({ path, text }) => {
    const [, kind = '', id] = RECORD_PATH.exec(path) ?? [];
    return own.some((word) => kind.includes(word)) ? { id, text } : [];
  });
  const wantsNumber = field.type === 'number' || / ids?$/.test(spacedWords(field.attributes.name ?? ''));
  return wantsNumber
    ? [...records.map(({ id }) => id), ...FIRST_IDS]
    : records.flatMap(({ id, text }) => [text, id]);
}
