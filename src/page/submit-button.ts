// Which button sends a form. Source and live pages give the same facts, and get the same choice.
import buttonWords from '../../model/words/buttons.json' with { type: 'json' };
import { WordList } from '../text/word-list.js';
import { words } from '../text/words.js';

export interface ButtonFacts {
  /** Its accessible name, or else the words of its icon. */
  caption: string;
  /** The browser would send this form with it. */
  submits: boolean;
  /** It has no `type`, so that it may submit by oversight, as "Add row" often does. */
  isUntyped?: boolean;
  /** It looks like the main button, by its class. */
  isPrimary: boolean;
  /** It sends the form to another address, or without validating it. */
  diverts: boolean;
  /** It lies outside the form, or the element that holds its fields. */
  isOutside?: boolean;
  /** How many levels above the fields it branches off. */
  distance: number;
  /** The share of the form's fields that come after it. */
  fieldsAfter: number;
  /** The fields nearest to it are not those that were filled. */
  isBesideOthers?: boolean;
  /** It was disabled until the fields were filled. */
  wasAwaitingFields?: boolean;
}

/** Tells the captions that lead back or do harm. */
export interface Dangers {
  backsOut(caption: string): boolean;
  inText(caption: string): string | undefined;
}

export const BUTTON_WORDS = /* @__PURE__ */ new WordList(buttonWords);

/** What each fact adds to a button's score. */
const SCORES = {
  planned: 2,
  submits: 4,
  primary: 2,
  awaitedFields: 5,
  diverts: -3,
  /** "Search" beside one of the first fields serves that field. */
  amongFields: -2,
  /** "Apply" beside a list of bulk actions serves that list. */
  besideOthers: -4,
  perLevel: -0.25,
  /** "Save" rather than "Save and add another". */
  perWord: -0.05,
  dangerous: -20,
};
/** What a caption's first concept in `model/words/buttons.json` adds. Each later one that scores below 0 takes off 1. */
const CAPTION_SCORES = {
  send: 5,
  next: 4,
  act: 2.5,
  add: 2.5,
  media: 0,
  choose: -6,
  search: 1.5,
  agree: 1,
  draft: -1,
  aside: -6,
  decline: -9,
};
/** A greater `distance` costs no more. */
const MAX_LEVELS = 5;
/** Outside the form, only a button that says or shows that it sends can be the one. */
const LEAST_OUTSIDE = 2;

const PRIMARY_CLASSES = new Set(['primary', 'submit', 'success', 'save', 'cta', 'positive']);

export function looksPrimary(classes: string): boolean {
  return words(classes).some((word) => PRIMARY_CLASSES.has(word));
}

/** The button that a person would press to send the form. A dangerous one is the last resort. `planned` is its caption in the source. */
export function chooseSubmit<Button extends ButtonFacts>(
  buttons: readonly Button[],
  dangers: Dangers,
  planned = '',
): Button | undefined {
  let best: { button: Button; score: number } | undefined;
  for (const button of buttons) {
    const score = scoreOf(button, dangers, planned);
    // Of two alike, the browser's Enter key takes the first that submits, and a dialog puts its main button last.
    const isBetter =
      score !== undefined && (!best || score > best.score || (score === best.score && !button.submits));
    if (isBetter) best = { button, score };
  }
  return best?.button;
}

/** Its words say that it sends a form or does its work. */
export function goesAhead(caption: string): boolean {
  return ['send', 'next', 'act', 'add', 'search'].includes(BUTTON_WORDS.in(caption)[0]);
}

/** It leads to a further step rather than finishing. */
export function leadsOn(caption: string): boolean {
  return BUTTON_WORDS.in(caption)[0] === 'next';
}

/** All words of one caption are in the other: source may give `button_save` where the page says "Save". */
export function isSameCaption(first: string, second: string): boolean {
  const [shorter, longer] = [words(first), words(second)].sort((a, b) => a.length - b.length);
  return shorter.length > 0 && shorter.every((word) => longer.includes(word));
}

/** Undefined for a button that cannot be the one. */
function scoreOf(button: ButtonFacts, dangers: Dangers, planned: string): number | undefined {
  const { caption, submits, isPrimary, diverts, isOutside, distance, fieldsAfter, isBesideOthers } = button;
  if (dangers.backsOut(caption)) return undefined;
  const [lead, ...rest] = BUTTON_WORDS.in(caption);
  const said =
    (lead ? CAPTION_SCORES[lead] : 0) - rest.filter((concept) => CAPTION_SCORES[concept] < 0).length;
  const shown =
    said +
    (isPrimary ? SCORES.primary : 0) +
    (isSameCaption(caption, planned) && said >= 0 ? SCORES.planned : 0);
  const isDangerous = dangers.inText(caption) !== undefined;
  // A plain button of no known meaning must at least have words, and follow the fields.
  const isLikely = isOutside
    ? shown >= LEAST_OUTSIDE
    : shown > 0 || (said === 0 && caption !== '' && fieldsAfter === 0);
  if (!submits && !isLikely) return undefined;
  return (
    shown +
    (submits && !(button.isUntyped && lead === 'add') ? SCORES.submits : 0) +
    (diverts ? SCORES.diverts : 0) +
    (isBesideOthers ? SCORES.besideOthers : 0) +
    (button.wasAwaitingFields && said > 0 ? SCORES.awaitedFields : 0) +
    (isDangerous ? SCORES.dangerous : 0) +
    (fieldsAfter > 0 && fieldsAfter < 1 ? SCORES.amongFields : 0) +
    SCORES.perLevel * Math.min(distance, MAX_LEVELS) +
    SCORES.perWord * words(caption).length
  );
}
