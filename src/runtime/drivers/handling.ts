// The steps that all drivers share.
import type { Entered } from '../live-field.js';
import { isGone, type LivePage } from '../live-page.js';
import { settle, until } from '../settle.js';

/** The milliseconds within which a widget starts to answer a click or a key. */
const REACTION_TIME = 350;

export const HELD: Entered = { held: true };
export const NOT_KEPT: Entered = { held: false, reason: 'the page did not keep the value' };
export const COVERED: Entered = { held: false, reason: 'something covers it' };

/**
 * A mask may add spaces, dashes or brackets to what was entered, and change its letter case. Unlike `joinedWords`,
 * this keeps accents: a page that drops one has changed the value.
 */
export function unmasked(text: string | boolean): string {
  return String(text)
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}

/** Waits for a widget to answer. On a busy machine, it gives up only once the page is at rest. */
export async function reaction<Answer>(page: LivePage, ask: () => Promise<Answer>): Promise<Answer> {
  const answer = await until(ask, REACTION_TIME);
  if (answer) return answer;
  await settle(page, { requests: 0 });
  return ask();
}

/** False where the element is covered, or does not hold still. */
export async function click(page: LivePage, element: number): Promise<boolean> {
  const point = await reaction(page, () => page.fields.pointOn(element));
  if (!point) return false;
  try {
    await page.hands.click(element, point);
    return true;
  } catch (error) {
    if (isGone(error as Error) || (error as Error).name !== 'TimeoutError') throw error;
    return false;
  }
}

/** As `click`, for an option or a day, which a new rendering may replace at any time. */
export async function clickInPopup(page: LivePage, element: number): Promise<boolean> {
  try {
    return await click(page, element);
  } catch (error) {
    if (isGone(error as Error)) return false;
    throw error;
  }
}

/** Presses the OK button of the watched widget's pop-up. False where it has none. */
export async function confirmPopup(page: LivePage): Promise<boolean> {
  const button = await page.fields.confirmation();
  return button !== undefined && clickInPopup(page, button);
}

/** Replaces the text of a box, key by key. False where it does not take the focus. */
export async function retype(page: LivePage, element: number, text: string): Promise<boolean> {
  if (!(await page.fields.focus(element))) return false;
  if (await page.fields.textOf(element)) {
    await page.hands.selectAll();
    await page.hands.press('Backspace');
  }
  // A line break would be typed as Enter.
  await page.hands.type(text.replace(/[\r\n]+/g, ' '));
  return true;
}

/** Does the work with the widget's pop-ups watched, and leaves none of them open. */
export async function withPopups<Result>(
  page: LivePage,
  element: number,
  work: () => Promise<Result>,
): Promise<Result> {
  await page.fields.watch(element);
  try {
    const { shell } = await page.fields.parts(element);
    if (!(await page.fields.pointOn(shell))) {
      // An earlier field's pop-up may have opened late, or not have faded yet.
      await page.fields.dismiss('click-outside');
      await reaction(page, () => page.fields.pointOn(shell));
      await page.fields.unwatch();
      await page.fields.watch(element);
    }
    const result = await work();
    await leave(page);
    return result;
  } finally {
    await page.fields.unwatch();
  }
}

/** Takes the focus from the watched widget, and closes its pop-ups. */
export async function leave(page: LivePage): Promise<void> {
  for (const way of ['blur', 'click-outside', 'escape'] as const) {
    await page.fields.dismiss(way);
    if (await reaction(page, async () => !(await page.fields.hasOpenPopup()))) return;
  }
}

/** Waits for a field's value to pass a test. */
export function comesToHold(
  page: LivePage,
  element: number,
  test: (value: string | boolean) => boolean,
): Promise<boolean> {
  return reaction(page, async () => test((await page.fields.read(element)).value));
}
