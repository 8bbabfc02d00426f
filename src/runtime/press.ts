// Pressing the button that sends a form, and waiting for what follows.
import { dangerPhrases } from '../analysis/clickables/danger-phrases.js';
import { BUTTON_WORDS, chooseSubmit, goesAhead } from '../page/submit-button.js';
import { click as clickOn } from './drivers/handling.js';
import type { FilledForm } from './filler.js';
import type { Button, Captioned, FormElements } from './in-page/scene-agent.js';
import { isGone, type LivePage } from './live-page.js';
import { elementsOf } from './read-forms.js';
import { settle, until } from './settle.js';
import { uncover } from './uncover.js';

/** The Enter key sends a form from these. */
export const ENTER_TYPES = ['text', 'search', 'email', 'password', 'tel', 'url', 'number'];

/** All times are in milliseconds. A page may check its fields before it enables its button. */
const ENABLING_TIME = 1500;
/** It may also check them between the click and the request. */
const SENDING_TIME = 1200;
/** Notices and a change of route come a little after the answer. */
const AFTER_SENDING = { quiet: 250, requests: 20_000 };

export const STAYED_DISABLED = 'its button stayed disabled';

/** The elements of a filled form, which tell its own button from those of its neighbours. */
export function filledElements({ read, slots }: FilledForm): FormElements {
  const filled = slots.filter(({ memory, field }) => memory.entered && !field.hidden);
  return { ...elementsOf(read), filled: filled.map(({ live }) => live.element) };
}

/** For each form, the button that sends it. `planned` is its caption in the source, and `before` are the buttons before the filling. */
export async function submitButtons(
  page: LivePage,
  forms: FormElements[],
  planned?: string,
  before: Button[] = [],
): Promise<(Button | undefined)[]> {
  const wereDisabled = new Set(before.filter(({ isDisabled }) => isDisabled).map(({ element }) => element));
  const buttons = (await page.scene.buttons(forms)).map((own) =>
    own.map((button) => ({
      ...button,
      wasAwaitingFields: wereDisabled.has(button.element) && !button.isDisabled,
    })),
  );
  const choose = (some: Button[]): Button | undefined => chooseSubmit(some, dangerPhrases(), planned);
  // A row that is edited in place has buttons of its own, inside a larger form.
  return buttons.map(
    (own) =>
      choose(own.filter(({ isWanted, caption, submits }) => isWanted && (submits || goesAhead(caption)))) ??
      choose(own),
  );
}

/** Presses the button, or Enter where there is none. Returns why it could not. */
export async function press(
  page: LivePage,
  form: FilledForm,
  button: Button | undefined,
  isSent: () => boolean,
): Promise<string | undefined> {
  if (button) {
    const isEnabled = async (): Promise<boolean> =>
      (await page.scene.buttons([elementsOf(form.read)]))[0].some(
        ({ element, isDisabled }) => element === button.element && !isDisabled,
      );
    if (button.isDisabled && !(await until(isEnabled, ENABLING_TIME))) return STAYED_DISABLED;
    await click(page, button.element, isSent);
  } else {
    const last = form.slots.findLast(
      ({ field }) => ENTER_TYPES.includes(field.type) && !field.hidden && !field.disabled,
    );
    if (!last) return 'it has no button';
    await unlessGone(async () => {
      await page.scene.focus(last.live.element);
      await page.hands.press('Enter');
    });
  }
  await awaitAnswer(page, isSent);
  return undefined;
}

/** The button that says yes, where the press has only brought up a question, with buttons that were not there `before`. */
export async function yesButton(page: LivePage, before: Captioned[]): Promise<Captioned | undefined> {
  const dangers = dangerPhrases();
  const known = new Set(before.map(({ element }) => element));
  const buttons = (await page.scene.allButtons()).filter(({ element }) => !known.has(element));
  // A question has a button that backs out. Without one, the page only tells something.
  if (!buttons.some(({ caption }) => dangers.backsOut(caption))) return undefined;
  const onward = buttons.filter(({ caption }) => !dangers.backsOut(caption) && goesAhead(caption));
  // "Publish" rather than "Publish: at once", which opens a setting.
  const [plainest] = onward
    .filter(({ caption }) => BUTTON_WORDS.in(caption)[0] === 'send')
    .sort((a, b) => a.caption.length - b.caption.length);
  return plainest ?? onward.at(-1);
}

export async function sayYes(page: LivePage, yes: Captioned, isSent: () => boolean): Promise<void> {
  await click(page, yes.element, isSent);
  await awaitAnswer(page, isSent);
}

function click(page: LivePage, element: number, isSent: () => boolean): Promise<void> {
  return unlessGone(async () => {
    const isClear = await uncover(page, element);
    if (isClear && (await clickOn(page, element))) return;
    // A click that timed out may have reached a page that was busy with it.
    if (isClear) await settle(page);
    if (!isSent()) await page.scene.activate(element);
  });
}

/** The press itself may replace the document. Whether anything was sent shows in the requests. */
async function unlessGone(act: () => Promise<void>): Promise<void> {
  try {
    await act();
  } catch (error) {
    if (!isGone(error as Error)) throw error;
  }
}

async function awaitAnswer(page: LivePage, isSent: () => boolean): Promise<void> {
  await settle(page, AFTER_SENDING);
  if (!isSent() && (await until(async () => isSent(), SENDING_TIME))) await settle(page, AFTER_SENDING);
}
