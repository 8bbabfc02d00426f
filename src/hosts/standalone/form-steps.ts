// What a crawl's suite cannot do to a form with Playwright's own calls: work a drawn widget, and judge the app's answer.
import type { Locator } from 'playwright-core';
import { freshTag } from '../../analysis/values/obey-rules.js';
import { sampleFile } from '../../analysis/values/sample-files.js';
import { readRules } from '../../analysis/values/stated-rules.js';
import { chooseForm } from '../../runtime/choose-form.js';
import { enterAll } from '../../runtime/drivers/enter.js';
import { HELD } from '../../runtime/drivers/handling.js';
import { type FilledSlot, Filler } from '../../runtime/filler.js';
import { entryOf } from '../../runtime/intents.js';
import type { Entry } from '../../runtime/live-field.js';
import { OverriddenValues } from '../../runtime/overrides.js';
import { RemotePage } from '../../runtime/playwright/remote-page.js';
import { submitButtons } from '../../runtime/press.js';
import { elementsOf, readForms, type ReadForm } from '../../runtime/read-forms.js';
import { saidAround, FormSender } from '../../runtime/sender.js';
import { settle, until } from '../../runtime/settle.js';
import { uncover } from '../../runtime/uncover.js';
import type { Verdict } from '../../runtime/verdict.js';
import { model } from '../browser/model.js';
import { blamingCaller } from './page-steps.js';

/** How many milliseconds a widget gets to be drawn, and to offer its options. */
const WIDGET_TIME = 10_000;

/** Enters a text, a checkbox's state or a sample file's name, whatever draws the field. Without one, it makes one up. */
export const enter = blamingCaller((field: Locator, value?: string | boolean): Promise<void> => {
  return work(field, (slot) => {
    if (typeof value !== 'string') return value === undefined ? entryOf(slot) : { checked: value };
    const file = slot.field.type === 'file' && sampleFile(value);
    return file ? { file } : { text: value };
  });
});

/** Chooses an option by its text. Where the list lacks it, or none is named, any will do. */
export const choose = blamingCaller((field: Locator, option?: string): Promise<void> => {
  return work(field, () => ({ choices: option === undefined ? [] : [option], orAny: true }));
});

/** Presses a form's button, or Enter in a field. It throws unless the app took the form, and gives its confirmations. */
export const submit = blamingCaller(async (sender: Locator): Promise<string> => {
  const { outcome, reason, complaints, confirmations } = await send(sender);
  if (outcome === 'passed') return confirmations.join('\n');
  const said = complaints.flatMap(({ text }) => text || []);
  throw new Error([`The app did not accept the form: ${reason}.`, ...new Set(said)].join('\n'));
});

/**
 * Presses it likewise, waits for the answer, and says what came of it. `taken` is the refusal of a value that the app
 * holds already, perhaps from an earlier run, and says nothing of whether the value is valid.
 */
export const trySubmit = blamingCaller(
  async (sender: Locator): Promise<'passed' | 'failed' | 'taken' | 'unknown'> => {
    const { outcome, complaints } = await send(sender);
    return complaints.some(({ text }) => readRules(text).faults.includes('taken')) ? 'taken' : outcome;
  },
);

async function work(labelled: Locator, entryFor: (slot: FilledSlot) => Entry | undefined): Promise<void> {
  // A widget may give its label to the parts that it draws, too.
  const field = labelled.first();
  await field.waitFor({ state: 'attached' });
  await RemotePage.using(field.page(), async (page) => {
    let reason = 'it is no field';
    const isHeld = await until(async () => {
      await settle(page);
      const slot = await slotAt(page, await page.agent.numberOf(field));
      const entry = slot && entryFor(slot);
      if (!entry) return false;
      await uncover(page, slot.live.element);
      const [entered] = await enterAll(page, [{ ...slot, entry }]);
      reason = entered?.reason ?? 'the page did not keep the value';
      return entered?.held;
    }, WIDGET_TIME);
    if (!isHeld) throw new Error(`Cannot fill ${field}: ${reason}.`);
    await settle(page);
  });
}

/** The field that an element is, or stands behind. */
async function slotAt(page: RemotePage, element: number): Promise<FilledSlot | undefined> {
  for (const read of await readForms(page, await model())) {
    for (const live of read.fields) {
      const backing = live.widget && (await page.fields.parts(live.element)).backing;
      if (live.element !== element && backing !== element) continue;
      const [{ slots }] = await (await fillerFor(page)).decide([read]);
      return slots.find((slot) => slot.live === live);
    }
  }
  return undefined;
}

async function send(sender: Locator): Promise<Verdict> {
  await sender.waitFor();
  return RemotePage.using(sender.page(), async (page) => {
    await settle(page);
    page.answerDialogs();
    const element = await page.agent.numberOf(sender);
    const forms = (await readForms(page, await model())).filter(({ shown }) => shown.length > 0);
    const buttons = await page.scene.buttons(forms.map(elementsOf));
    const usual = await submitButtons(page, forms.map(elementsOf));
    // Forms that have no element of their own may share their buttons.
    const claims: ((form: ReadForm, place: number) => boolean)[] = [
      ({ fields }) => fields.some((field) => field.element === element),
      (_, place) => usual[place]?.element === element,
      (_, place) => buttons[place].some((button) => button.element === element),
    ];
    const read = await chooseForm(
      page,
      claims.map((claim) => forms.filter(claim)).find(({ length }) => length > 0) ?? [],
    );
    if (!read) throw new Error(`${sender} belongs to no form.`);

    const filler = await fillerFor(page);
    const [form] = await filler.decide([read]);
    // The request that holds these texts is the one that carries the form.
    for (const { field, live, memory } of form.slots)
      if (
        live.control === 'text' &&
        !field.hidden &&
        live.value !== (field.attributes.value ?? field.content)
      )
        memory.entered = HELD;
    const button = buttons[forms.indexOf(read)].find((each) => each.element === element);
    const judge = new FormSender(page, await model(), filler, await saidAround(page, read));
    return (await judge.send(form, button, page.exchanges.length)).verdict;
  });
}

/** It reads a form's fields and values for them, and enters none by itself. */
async function fillerFor(page: RemotePage): Promise<Filler> {
  const sources = {
    values: new OverriddenValues({}),
    reveal: <Value>(value: Value): Value => value,
    tag: freshTag(),
  };
  return new Filler(page, await model(), sources, 'none');
}
