// Text boxes, with and without masks, and the widgets that take free text.
import { ChoiceIndex } from '../../analysis/values/choices.js';
import type { Field } from '../../page/form.js';
import type { Entered, LiveField, Offer, OfferedOption } from '../live-field.js';
import type { LivePage } from '../live-page.js';
import { chooseInWidget } from './choice.js';
import {
  unmasked,
  click,
  comesToHold,
  COVERED,
  HELD,
  leave,
  NOT_KEPT,
  reaction,
  retype,
  withPopups,
} from './handling.js';
import { OfferPicker } from './offers.js';

/** How many ways to write a value are tried on a mask. */
const MAX_SPELLINGS = 4;
/** The browser draws these itself, so that keys mean something else in them. */
const UNTYPED = /^(date|time|month|week|datetime-local|color|range)$/;
/** A mask shows this where a character is still missing: `(555) ___-____`. */
const MASK_BLANK = /_/;
/** As in `12.00` and `12,00 €`. */
const ZERO_DECIMALS = /[.,]0+\D*$/;
/** An editor may draw only the lines in view, so only so many last characters are looked for. */
const CHECKED_END_LENGTH = 20;

/** Sets the text by script, which is quick. Real keys follow where the page does not take that. */
export async function enterText(
  page: LivePage,
  field: Field,
  element: number,
  spellings: string[],
): Promise<Entered> {
  const [text] = spellings;
  const written = await page.fields.write(element, text);
  if (written && holdsText(written.value, text)) return HELD;
  if (UNTYPED.test(field.type)) return NOT_KEPT;

  return withPopups(page, element, async () => {
    for (const spelling of spellings.slice(0, MAX_SPELLINGS)) {
      if (!(await page.fields.focus(element))) return COVERED;
      await emptyMask(page, element);
      await (spelling.includes('\n') ? page.hands.insert(spelling) : page.hands.type(spelling));
      await page.fields.dismiss('blur');
      if (holdsText((await page.fields.read(element)).value, spelling)) return HELD;
    }
    // What the page makes of the first spelling says most about what it refuses.
    if (spellings.length > 1) await page.fields.write(element, text);
    return NOT_KEPT;
  });
}

/** A mask that keeps its own state takes one character away for each key. */
async function emptyMask(page: LivePage, element: number): Promise<void> {
  let text = await page.fields.textOf(element);
  if (text === '') return;
  await page.hands.selectAll();
  let previous = '';
  while (unmasked(text) !== '' && text !== previous) {
    previous = text;
    await page.hands.press('Backspace');
    text = await page.fields.textOf(element);
  }
}

/** A mask may put a dialling code or a currency before the text, and decimals after it. */
function holdsText(value: string | boolean, text: string): boolean {
  if (value === text) return true;
  const [held, wanted] = [unmasked(value), unmasked(text)];
  if (wanted === '' || (MASK_BLANK.test(String(value)) && !MASK_BLANK.test(text))) return false;
  if (held === wanted) return true;
  const withoutDecimals = unmasked(String(value).replace(ZERO_DECIMALS, ''));
  return /^\d+$/.test(wanted) && (held.endsWith(wanted) || withoutDecimals === wanted);
}

/** Types the text, and picks from the list that this brings up. Without a list, the text stays. */
export async function enterWithSuggestions(
  page: LivePage,
  field: Field,
  live: LiveField,
  text: string,
): Promise<Entered> {
  const isSearch = field.type === 'search';
  const picked = await withPopups(page, live.element, async () => {
    const picker = new OfferPicker(page, field);
    const best = (offer: Offer): OfferedOption | undefined =>
      new ChoiceIndex(picker.real(offer)).match([text]) ?? picker.real(offer)[0];
    if (!(await page.fields.focus(live.element))) return undefined;
    if (isSearch || text === '') return void (await retype(page, live.element, text));
    const offer = await picker.search(live.element, text, best);
    return best(offer) && picker.take(best);
  });
  const { value } = await page.fields.read(live.element);
  return (picked !== undefined && value !== '') || holdsText(value, text) ? HELD : NOT_KEPT;
}

/** Takes something that the app offers for a text box. */
export async function chooseForTextBox(
  page: LivePage,
  field: Field,
  live: LiveField,
  choices: string[],
  orAny: boolean,
): Promise<Entered> {
  const { suggested } = await page.fields.parts(live.element);
  if (suggested.length === 0) return chooseInWidget(page, field, live, { choices, orAny });
  const offered = suggested.map((value) => ({ value, text: value, selected: false }));
  const text = new ChoiceIndex(offered).match(choices)?.value ?? (orAny ? suggested[0] : choices[0]);
  return enterText(page, field, live.element, [text]);
}

/** A tag is ended by a comma, by Enter or by leaving the box. */
export async function enterTag(
  page: LivePage,
  field: Field,
  live: LiveField,
  text: string,
): Promise<Entered> {
  const [{ element: box }] = (await page.fields.parts(live.element)).inputs;
  const { value: before } = await page.fields.read(live.element);
  const tag = text.replace(/\s*,\s*/g, ' ');
  if (unmasked(before).includes(unmasked(tag))) return HELD;
  const isEnded = (): Promise<boolean> =>
    reaction(page, async () => unmasked(await page.fields.textOf(box)) === '');
  const isTyped = await withPopups(page, live.element, async () => {
    if (!(await retype(page, box, `${tag},`))) return false;
    await page.fields.offer();
    if (await isEnded()) return true;
    if ((await page.fields.textOf(box)).endsWith(',')) await page.hands.press('Backspace');
    await page.fields.sendEnter(box);
    if (!(await isEnded())) await leave(page);
    return true;
  });
  if (!isTyped) return COVERED;
  const isAdded = await comesToHold(page, live.element, (value) => value !== before);
  if (isAdded || unmasked(await page.fields.textOf(box)) === unmasked(tag)) return HELD;
  return chooseInWidget(page, field, live, { choices: [tag], orAny: true });
}

export async function enterCode(page: LivePage, live: LiveField, text: string): Promise<Entered> {
  const { inputs } = await page.fields.parts(live.element);
  const characters = [...(text.length > inputs.length ? text.replace(/[\s-]/g, '') : text)];
  for (const [index, { element }] of inputs.entries()) {
    if (!(await retype(page, element, characters[index] ?? ''))) return COVERED;
  }
  return (await comesToHold(page, live.element, (value) => unmasked(value) === unmasked(text)))
    ? HELD
    : NOT_KEPT;
}

/** Rich text and code. */
export async function enterInEditor(page: LivePage, live: LiveField, text: string): Promise<Entered> {
  const [{ element: content }] = (await page.fields.parts(live.element)).inputs;
  const { value: before } = await page.fields.read(live.element);
  if (!(await click(page, live.element)) || !(await page.fields.focus(content))) return COVERED;
  if (before !== '') {
    await page.hands.selectAll();
    await page.hands.press('Backspace');
  }
  if (text !== '') await page.hands.insert(text);
  // Some copy their text to the form when a key goes up, and some when they are left.
  await page.hands.press('End');
  const isHeld = await comesToHold(page, live.element, (value) =>
    text === ''
      ? value === ''
      : value !== '' && unmasked(value).includes(unmasked(text).slice(-CHECKED_END_LENGTH)),
  );
  await page.fields.blur(content);
  return isHeld ? HELD : NOT_KEPT;
}
