import { attributeText, type Field, type Option } from '../../page/form.js';
import { spacedWords, words } from '../../text/words.js';

/** An option of a select, or a radio button of a group. */
export interface ListChoice {
  value: string;
  text: string;
  selected: boolean;
}

const PROMPT_WORDS = new Set(
  words(`select choose please pick bitte wählen auswählen choisir choisissez sélectionner sélectionnez veuillez
    seleccione selecciona seleccionar elige elija seleziona selezionare scegli selecione escolha kies selecteer
    wybierz välj vælg velg valitse vyberte válasszon alege выберите оберіть seçiniz pilih 選 选`),
);
const EMPTY_VALUES = new Set(['0', '-1', 'none', 'null', 'undefined', 'default', '?']);
/** How Angular and AngularJS render an option that is bound to nothing. */
const UNBOUND_VALUE = /^(\d+: |object:)(null|undefined)$|^\? .* \?$/;
const DIVIDER = /^[-–—_=.*─\s]+$/;
/** As in "-- Country --", "Country…" and "Country:". */
const PROMPT_PUNCTUATION = /^(--|—|–)|(\.\.\.|…|:)$/;
/** A number or four characters. A shorter word, such as "IN", turns up among others by chance. */
const DISTINCTIVE = /\d|.{4}/;

/** The options that a person would take for real ones: not the prompt, a divider or a disabled one. */
export function realOptions(field: Field): ListChoice[] {
  const [first] = field.options;
  const prompt = first && isPrompt(first, field) ? first.value : '';
  return field.options.filter(
    (option): option is Option & ListChoice =>
      !option.disabled &&
      option.value !== null &&
      option.value !== prompt &&
      option.value.trim() !== '' &&
      !UNBOUND_VALUE.test(option.value) &&
      !DIVIDER.test(option.text),
  );
}

/** Whether a list wants a choice: it starts on "Choose…" rather than on "None", or shows its options only when opened. */
export function asksToChoose(field: Field): boolean {
  return field.tag === 'select' && (field.options.length === 0 || asks(field.options[0].text));
}

/** "Pick one" asks for a choice, and "Pick up" is one. */
function asks(text: string): boolean {
  const said = words(text);
  return said.some((word, index) => PROMPT_WORDS.has(word) && said[index + 1] !== 'up');
}

function isPrompt({ value, text }: Option, field: Field): boolean {
  const { label, options } = field;
  const said = words(text);
  if (asks(text) || PROMPT_PUNCTUATION.test(text)) return true;
  if (said.length === 0 || said.join(' ') === spacedWords(label))
    return said.length > 0 || options.length > 1;
  if (/\d/.test(text)) return false;
  // "Month" in `expiryMonth`, with no value of its own.
  const name = words(attributeText(field, 'name') || field.binding);
  if (value === text && options.length > 1 && said.length === 1 && said[0] === name.at(-1)) return true;
  // "Year" above 2030, 2031 and so on.
  const headsNumbers = options.length > 2 && options.slice(1).every((option) => /^\d+$/.test(option.text));
  // Alone in its list, "New address" with the value 0 is all that there is to choose.
  return headsNumbers || (options.length > 1 && EMPTY_VALUES.has(value?.toLowerCase() ?? ''));
}

/** A select whose options a template or a script adds: only the running page shows them. */
export function lacksOptions(field: Field): boolean {
  return field.tag === 'select' && realOptions(field).length === 0;
}

/** Letter case, accents, punctuation and leading zeros do not tell choices apart. */
function key(text: string): string {
  return spacedWords(text).replace(/\b0+(?=\d)/g, '');
}

/** Finds the choice that says one of the candidates: exactly, or else among other words, as in "CA - California". */
export class ChoiceIndex<Item extends ListChoice> {
  private readonly keys: { item: Item; text: string; value: string }[];

  constructor(readonly choices: Item[]) {
    this.keys = choices.map((item) => ({ item, text: key(item.text), value: key(item.value) }));
  }

  match(candidates: string[]): Item | undefined {
    const wanted = candidates.map(key).filter(Boolean);
    // The text comes first: a month's value may count from 0, and a state's may be a row number.
    const tests: ((choice: { text: string; value: string }, candidate: string) => boolean)[] = [
      ({ text }, candidate) => text === candidate,
      ({ value }, candidate) => value === candidate && !/^\d+$/.test(value),
      ({ text }, candidate) => DISTINCTIVE.test(candidate) && ` ${text} `.includes(` ${candidate} `),
      ({ text, value }, candidate) => value === candidate && text === '',
    ];
    for (const test of tests) {
      for (const candidate of wanted) {
        const found = this.keys.find((choice) => test(choice, candidate));
        if (found) return found.item;
      }
    }
    return undefined;
  }
}

/** The choice whose number is nearest to a target, where the choices are numbers. */
export function nearestNumber<Item extends ListChoice>(choices: Item[], target: number): Item | undefined {
  // A year may be written with two digits.
  const distance = ({ text }: ListChoice): number =>
    Math.abs(+text - (text.length <= 2 ? target % 100 : target));
  const numbers = choices.filter(({ text }) => /^\d+$/.test(text));
  return numbers.reduce<Item | undefined>(
    (best, item) => (best && distance(best) <= distance(item) ? best : item),
    undefined,
  );
}
