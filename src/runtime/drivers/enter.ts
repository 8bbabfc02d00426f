import type { SampleFile } from '../../analysis/values/sample-files.js';
import type { Field } from '../../page/form.js';
import type { Entered, Entry, LiveField } from '../live-field.js';
import { isGone, type LivePage } from '../live-page.js';
import { chooseInWidget, chooseNative } from './choice.js';
import { enterDate, enterSegments } from './date.js';
import { click, comesToHold, COVERED, HELD, NOT_KEPT, reaction } from './handling.js';
import {
  chooseForTextBox,
  enterCode,
  enterInEditor,
  enterTag,
  enterText,
  enterWithSuggestions,
} from './text.js';

export interface EntryTask {
  field: Field;
  live: LiveField;
  entry: Entry;
}

/** A shorter run is entered one by one, so that the page's timers and rendering come between its fields. */
const LONG_RUN = 10;
/** Bounds the data that is sent in vain when a run is cut short. */
const MAX_RUN = 500;

/**
 * Enters values in order, and gives what came of each: undefined where the field has left the page. A long run of
 * plain text boxes goes in at once, since the browser draws the whole form anew between two calls.
 */
export async function enterAll(page: LivePage, tasks: EntryTask[]): Promise<(Entered | undefined)[]> {
  const results: (Entered | undefined)[] = [];
  while (results.length < tasks.length) {
    try {
      const run = plainRun(tasks, results.length);
      const kept = run.length < LONG_RUN ? 0 : await page.fields.writeAll(run);
      results.push(...Array<Entered>(kept).fill(HELD));
      if (kept === 0 || kept < run.length) results.push(await enter(page, tasks[results.length]));
    } catch (error) {
      if (!isGone(error as Error)) throw error;
      results.push(undefined);
    }
  }
  return results;
}

function plainRun(tasks: EntryTask[], start: number): [element: number, text: string][] {
  const run: [number, string][] = [];
  for (let place = start; place < tasks.length && run.length < MAX_RUN; place++) {
    const { live, entry } = tasks[place];
    if (live.widget || live.control === 'choice' || !('text' in entry)) break;
    run.push([live.element, entry.text]);
  }
  return run;
}

/** Enters one value with the driver that suits the control, and reads back what the page holds. */
async function enter(page: LivePage, { field, live, entry }: EntryTask): Promise<Entered> {
  if ('file' in entry) return attach(page, live, entry.file);
  if ('checked' in entry) return toggle(page, live, entry.checked);
  if (live.control === 'choice') {
    const wish =
      'choices' in entry ? entry : { choices: [entry.text, ...(entry.alternatives ?? [])], orAny: false };
    return live.widget
      ? chooseInWidget(page, field, live, wish)
      : chooseNative(page, field, live.element, wish);
  }
  const suggests = field.tag === 'input' && live.control === 'text' && live.widget !== 'code-boxes';
  if ('choices' in entry && suggests) return chooseForTextBox(page, field, live, entry.choices, entry.orAny);

  const spellings =
    'text' in entry ? [...new Set([entry.text, ...(entry.alternatives ?? [])])] : entry.choices;
  const [text = '', ...others] = spellings;
  switch (live.widget) {
    case 'suggestions':
      return enterWithSuggestions(page, field, live, text);
    case 'tags':
      return enterTag(page, field, live, text);
    case 'code-boxes':
      return enterCode(page, live, text);
    case 'editor':
      return enterInEditor(page, live, text);
    case 'picker':
      return enterDate(page, field, live, [text, ...others]);
    case 'segments':
      return enterSegments(page, field, live, [text, ...others]);
    default:
      return enterText(page, field, live.element, [text, ...others]);
  }
}

async function toggle(page: LivePage, { element, widget }: LiveField, checked: boolean): Promise<Entered> {
  const comesToState = (): Promise<boolean> => comesToHold(page, element, (value) => value === checked);
  if (!widget) {
    const reading = await page.fields.write(element, checked);
    return reading?.value === checked || (await comesToState()) ? HELD : NOT_KEPT;
  }
  if ((await page.fields.read(element)).value === checked) return HELD;
  if (!(await click(page, element))) return COVERED;
  if (await comesToState()) return HELD;
  const { backing } = await page.fields.parts(element);
  if (backing !== undefined) await page.fields.sendClick(backing);
  return backing !== undefined && (await comesToState()) ? HELD : NOT_KEPT;
}

/** An uploader may empty its input, or replace it. That the page answers at all then shows that it took the file. */
async function attach(page: LivePage, { element }: LiveField, file: SampleFile): Promise<Entered> {
  const { changes } = await page.activity();
  const isInInput = await page.fields.attach(element, file);
  if (!isInInput && !(await reaction(page, async () => (await page.activity()).changes !== changes)))
    return NOT_KEPT;
  await page.fields.noteUpload(element, file.name);
  return HELD;
}
