// Selects, drop-downs and lists.
import { ChoiceIndex, realOptions, type ListChoice } from '../../analysis/values/choices.js';
import type { Field } from '../../page/form.js';
import type { Entered, LiveField, Offer } from '../live-field.js';
import type { LivePage } from '../live-page.js';
import {
  unmasked,
  click,
  comesToHold,
  confirmPopup,
  COVERED,
  HELD,
  NOT_KEPT,
  reaction,
  retype,
  withPopups,
} from './handling.js';
import { OfferPicker, type Wish } from './offers.js';

const NOT_OFFERED: Entered = { held: false, reason: 'the value is not among its options' };
const NOTHING_OFFERED: Entered = { held: false, reason: 'it offers nothing to choose' };

export async function chooseNative(
  page: LivePage,
  field: Field,
  element: number,
  wish: Wish,
): Promise<Entered> {
  const option = knownOption(field, wish.choices) ?? (wish.orAny ? realOptions(field)[0] : undefined);
  if (!option) return wish.orAny ? NOTHING_OFFERED : NOT_OFFERED;
  const reading = await page.fields.write(element, option.value);
  // A list of several gives its first choice.
  const isHeld = reading?.value === option.value || ('multiple' in field.attributes && reading?.value !== '');
  return isHeld ? HELD : NOT_KEPT;
}

export async function chooseInWidget(
  page: LivePage,
  field: Field,
  live: LiveField,
  wish: Wish,
): Promise<Entered> {
  const { shell, backing, shown, inputs } = await page.fields.parts(live.element);
  const { value: before } = await page.fields.read(live.element);
  const known = knownOption(field, wish.choices);
  const choices = known ? [known.text] : wish.choices;
  // A click on an option that is chosen may take it back.
  const isHeldAlready = known
    ? known.value === before
    : before !== '' && choices.some((choice) => [shown, before].map(unmasked).includes(unmasked(choice)));
  if (isHeldAlready || (before !== '' && wish.orAny && choices.length === 0)) return HELD;

  let isCovered = false;
  const picked = await withPopups(page, live.element, async () => {
    const picker = new OfferPicker(page, field);
    const isDropDown = live.widget === 'drop-down';
    isCovered = live.widget !== 'list' && !(await click(page, shell));
    if (isCovered) return undefined;
    const offer = await opened(page, picker, isDropDown ? (inputs[0]?.element ?? live.element) : undefined);
    const text = await picker.pick({ choices, orAny: wish.orAny }, offer);
    const changes = (): Promise<boolean> =>
      comesToHold(page, live.element, (value) => value !== before && value !== '');
    if (text !== undefined && !(await changes()) && (await confirmPopup(page))) await changes();
    if (text === undefined && offer.search !== undefined)
      await retype(page, offer.search, isDropDown ? (inputs[0]?.text ?? '') : String(before));
    return text;
  });
  if (isCovered) return COVERED;

  if (picked !== undefined) {
    const after = await page.fields.parts(live.element);
    const { value } = await page.fields.read(live.element);
    const [wanted, drawn] = [unmasked(picked), unmasked(after.shown)];
    const showsPick = wanted.includes(drawn) || drawn.includes(wanted);
    if (value !== '' && (value !== before || showsPick)) return HELD;
  }
  // The form sends the native select, even if what is drawn over it does not answer.
  if (backing !== undefined && field.options.length > 0) return chooseNative(page, field, backing, wish);
  return picked !== undefined ? NOT_KEPT : wish.orAny ? NOTHING_OFFERED : NOT_OFFERED;
}

/** What is offered once the pop-up is open. Some open by a key only, and some only once there is text. */
async function opened(page: LivePage, picker: OfferPicker, keyTarget: number | undefined): Promise<Offer> {
  const opens = (): Promise<boolean> => reaction(page, async () => (await page.fields.offer()).isOpen);
  let isOpen = await opens();
  if (!isOpen && keyTarget !== undefined && (await page.fields.focus(keyTarget))) {
    await page.hands.press('ArrowDown');
    isOpen = await opens();
  }
  return isOpen ? picker.answer() : page.fields.offer();
}

function knownOption(field: Field, choices: string[]): ListChoice | undefined {
  const exact = field.options.find(({ value, disabled }) => value === choices[0] && !disabled);
  return (exact as ListChoice | undefined) ?? new ChoiceIndex(realOptions(field)).match(choices);
}
