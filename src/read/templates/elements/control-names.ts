// What the name of a component, a helper or a partial says about the element that it renders.

import componentWords from '../../../../model/words/components.json' with { type: 'json' };
import { anyOf, firstMatching } from '../../../text/patterns.js';
import { words } from '../../../text/words.js';

interface NamedControl {
  /** An input type, `select` or `textarea`. */
  control: string;
  /** False where the name alone could mean something else (`Switch`, `Dropdown`, `Field`). */
  certain: boolean;
}

/** From each control or tag with its words, to each word with its control or tag. */
function table(entries: Record<string, string>): Map<string, string> {
  return new Map(
    Object.entries(entries).flatMap(([value, keys]) => keys.split(' ').map((key) => [key, value] as const)),
  );
}

/** Last words that name a control whatever its props are. */
const CONTROL_WORDS = table(componentWords.certain);

/** Last words that name a control when it has a control's props. */
const LIKELY_WORDS = table(componentWords.likely);

/** Words that give an input its type: `PasswordField`, `InputDate`. */
const TYPE_WORDS = table(componentWords.types);

/** Last words that name an element which is no field. */
const TAG_WORDS = table(componentWords.tags);

/** Words after the one that tells what a thing is. */
const TRAILING_WORDS = /^(?:component|primitive|base|root|widget|native|for|tag|html|v|\d+)$/;
const COMPOUND =
  anyOf(`text(?:area|box|field|input) (?:check|combo|search|list|select)box checkbox(?:es|group)
  radio(?:buttons?|group) select(?:item|list) dropdown(?:list)? (?:date|time|datetime)picker datetime(?:local)?
  slidetoggle toggleswitch autocomplete fieldset searchbar`);

/** A name's words, with compounds such as `check box` joined, and without a tail such as `WithLabel`. */
export function nameWords(name: string): string[] {
  const found: string[] = [];
  for (const word of words(name)) {
    if (word === 'with' && found.length > 0) break;
    if (COMPOUND.test(found.at(-1) + word)) found[found.length - 1] += word;
    else found.push(word);
  }
  while (found.length > 1 && TRAILING_WORDS.test(found[found.length - 1])) found.pop();
  return found;
}

/** The control that a word such as `password` or `textarea` stands for. */
export function controlOfWord(word: string): string | undefined {
  return TYPE_WORDS.get(word) ?? CONTROL_WORDS.get(word) ?? LIKELY_WORDS.get(word);
}

export function controlNamed(parts: string[]): NamedControl | undefined {
  const [last, previous] = [parts.at(-1) ?? '', parts.at(-2) ?? ''];
  // JSF says `selectOneMenu` and `selectManyListbox`.
  if (/^(?:one|many)$/.test(previous) && parts.at(-3) === 'select')
    return { control: 'select', certain: true };
  const control = controlOfWord(last);
  if (!control) return undefined;
  // `PasswordInput` and `SelectField` take their kind from the word before; `InputText` has it last.
  const isGeneral = control === 'text' && !TYPE_WORDS.has(last);
  const qualifier = isGeneral ? controlOfWord(previous) : undefined;
  const certain =
    CONTROL_WORDS.has(last) || previous === 'input' || (last === 'field' && qualifier !== undefined);
  // The range of a `DateRangePicker` is no slider's.
  const isOfDates = qualifier === 'range' && (last === 'picker' || parts.includes('date'));
  return { control: isOfDates ? 'date' : (qualifier ?? control), certain };
}

/** The control that a name has before its last word: `SelectCountry`, `input-tags`. */
export function innerControlWord(parts: string[]): string | undefined {
  return parts.map((word) => (word === 'dropdown' ? 'select' : CONTROL_WORDS.get(word))).findLast(Boolean);
}

/** The HTML element, other than a field, that a component of this name stands for. */
export function tagNamed(parts: string[]): string | undefined {
  return TAG_WORDS.get(parts.at(-1) ?? '');
}

/** The widgets that properties with such words nearly always have. The first that matches counts. */
const WIDGETS: [RegExp, string][] = [
  // `is admin` and `email enabled`, but not `send at` or `notify to`.
  [
    /^(?:is|has|can|allow|enable|show|hide|use|remember|accept|agree|notify|send)\b(?!.* (?:at|date|time|to)$)|(?:enabled|allowed|\bactive|\bpublished)$/,
    'checkbox',
  ],
  [/\b(?:password|passwd|pwd?)(?: (?:confirm\w*|again|repeat))?$/, 'password'],
  [/\bemail$/, 'email'],
  [/\b(?:message|body|bio|about|about me|description|content|comments?|notes?)$/, 'textarea'],
  [/\b(?:date|date of birth|birthday|birthdate|dob|\w+(?:ed|s) (?:at|on))$/, 'date'],
  [/\b(?:avatar|photo|logo|file|attachment)$/, 'file'],
];

/** For a helper that leaves the widget to the model: the control that a property of this name is likely to get. */
export function controlForProperty(property: string): string {
  const phrase = words(property)
    .filter((word) => !/^\d+$/.test(word))
    .join(' ');
  return firstMatching(WIDGETS, phrase) ?? 'text';
}

/** Whether a component or a file of this name is a dialog. */
export function namesDialog(name: string): boolean {
  return /(?:dialog|modal|drawer|sheet|slideover)$/i.test(name) && !/style/i.test(name);
}

/** Whether a tag is that of one of HTML's own fields. */
export function isFieldTag(tag: string): boolean {
  return tag === 'input' || tag === 'select' || tag === 'textarea';
}

/** `sl-input` is a custom element, and `x-input` a Blade component. */
export function namesCustomElement(tag: string): boolean {
  return /^(?!x-)[a-z]+-/.test(tag);
}
