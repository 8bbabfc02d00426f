// Notes what the runtime does to a form, so that a test can do the same in one go: no value that the app refused.
import { realOptions } from '../../analysis/values/choices.js';
import { attributeText } from '../../page/form.js';
import type { FilledForm, FilledSlot, Memory } from '../../runtime/filler.js';
import type { Button } from '../../runtime/in-page/scene-agent.js';
import type { RemotePage } from '../../runtime/playwright/remote-page.js';
import { ENTER_TYPES } from '../../runtime/press.js';
import type { ReadForm } from '../../runtime/read-forms.js';
import type { SubmitWatcher } from '../../runtime/submit.js';
import type { Input, Scope, SentPart, TestLocator } from '../trace.js';
import { relativeDate } from './dates.js';
import { controlLocator, fieldLocator } from './finders.js';

interface Found {
  locator: TestLocator;
  /** The mouse does not reach it, as where a switch is drawn over a checkbox. */
  isCovered: boolean;
}

export class FormRecorder implements SubmitWatcher {
  /** Each step of the form, as it was last sent. */
  readonly parts: SentPart[] = [];
  /** The present step's fields, as they were before their first entry, and the tabs that were opened between them. */
  private done = new Map<Memory | number, Found>();
  private step = 0;
  private firstExchange: number | undefined;

  constructor(
    private readonly page: RemotePage,
    /** A login has none. */
    private readonly crawlTag: string | undefined,
    /** The topic of the field that gets a one-time code. */
    private readonly codeTopic?: string,
  ) {}

  async entering(step: number, read: ReadForm, slots: FilledSlot[]): Promise<void> {
    this.begin(step);
    this.firstExchange ??= this.page.exchanges.length;
    const scopes = await this.scopesOf(read);
    for (const slot of slots)
      if (!this.done.has(slot.memory)) this.done.set(slot.memory, await this.find(slot, scopes));
  }

  async opening(tab: number): Promise<void> {
    const locator = await this.page.controls.locateNumbered(tab);
    this.done.set(tab, {
      locator: await controlLocator(this.page.agent, locator, locator.name, [{}]),
      isCovered: false,
    });
  }

  async pressing(step: number, { read, slots }: FilledForm, button: Button | undefined): Promise<void> {
    this.begin(step);
    const { page } = this;
    const scopes = await this.scopesOf(read);
    const shown = slots.filter(({ field }) => !field.hidden && !field.disabled);
    for (const slot of shown.filter((each) => !this.done.has(each.memory) && this.wasSetByPage(each)))
      this.done.set(slot.memory, await this.find(slot, scopes));

    // A page that answers a choice with a request may draw the form anew, and lose what is entered meanwhile.
    const mayReload = this.parts[step]?.inputs.some(({ needsRuntime }) => needsRuntime) ?? this.hasAsked;
    const byMemory = new Map<Memory | number, FilledSlot>(slots.map((slot) => [slot.memory, slot]));
    const inputs: Input[] = [];
    for (const [key, found] of this.done) {
      const slot = byMemory.get(key);
      const input = slot && (await this.inputOf(slot, found, mayReload));
      if (input) inputs.push(input);
      else if (typeof key === 'number') inputs.push({ control: 'tab', label: '', locator: found.locator });
    }
    const last = shown.findLast(({ field }) => ENTER_TYPES.includes(field.type));
    const sender = button
      ? await controlLocator(
          page.agent,
          await page.controls.locateNumbered(button.element),
          button.caption,
          scopes,
        )
      : last && (this.done.get(last.memory) ?? (await this.find(last, scopes))).locator;
    this.parts[step] = { inputs, sender };
  }

  private get hasAsked(): boolean {
    return this.page.exchanges.length > (this.firstExchange ?? Infinity);
  }

  private begin(step: number): void {
    if (step !== this.step) [this.step, this.done, this.firstExchange] = [step, new Map(), undefined];
  }

  private async scopesOf({ element, dialog }: ReadForm): Promise<Scope[]> {
    const [{ selector }] = await this.page.agent.call('addresses', [element]);
    // A number in it is a place, or a record's id.
    const own = /\d|^:root$/.test(selector) ? [] : [{ selector }];
    return dialog === undefined ? [{}, ...own] : [{ role: 'dialog' }, {}, ...own];
  }

  private async find({ field, live }: FilledSlot, scopes: Scope[]): Promise<Found> {
    const { fields, controls, agent } = this.page;
    // The control behind a widget has the label and the name.
    const backing = live.widget && (await fields.parts(live.element)).backing;
    const locator = await fieldLocator(
      agent,
      await controls.locateNumbered(backing ?? live.element),
      field,
      scopes,
    );
    const isCovered = live.control === 'toggle' && !live.widget && !(await fields.pointOn(live.element));
    return { locator, isCovered };
  }

  /**
   * The page has set the field by itself, and may not do so in a test: it has chosen a record of the crawl's, or the
   * only record that there is so far, or has made a slug of a name.
   */
  private wasSetByPage(slot: FilledSlot): boolean {
    const { field, live, memory } = slot;
    const [only, another] = realOptions(field);
    if (slot.isRequired && !another && only?.value === live.value) return true;
    const isDerived =
      live.control === 'text' && live.value !== memory.found && !('readonly' in field.attributes);
    const showsRecord = this.crawlTag !== undefined && heldText(slot).toLowerCase().includes(this.crawlTag);
    return showsRecord && (isDerived || live.control === 'choice');
  }

  private async inputOf(
    slot: FilledSlot,
    { locator, isCovered }: Found,
    mayReload: boolean,
  ): Promise<Input | undefined> {
    const { field, live, memory, topic, value: made } = slot;
    const { entry, entered } = memory;
    const common = { locator, label: field.label || attributeText(field, 'name') };
    const isDrawn = live.widget !== undefined;
    if (entry && 'file' in entry)
      return entered?.held
        ? { ...common, control: 'file', value: entry.file.name, needsRuntime: true }
        : undefined;
    if (live.value === memory.found && !memory.isRepaired && !this.wasSetByPage(slot) && !made.env)
      return undefined;
    if (typeof live.value === 'boolean') {
      // A radio button goes off when another goes on.
      if (field.type === 'radio' && !live.value) return undefined;
      const needsRuntime = isDrawn || isCovered || field.hidden || mayReload;
      return { ...common, control: 'toggle', value: live.value, needsRuntime };
    }
    if (live.value === '' && memory.found === '') return undefined;
    if (live.control === 'choice' || (entry && 'choices' in entry)) {
      const isListed = field.options.some(({ value }) => value === live.value);
      const shown = isDrawn && !isListed ? (await this.page.fields.parts(live.element)).shown : '';
      const needsRuntime = isDrawn || !isListed || field.hidden || mayReload;
      return { ...common, control: 'choice', value: shown || heldText(slot), needsRuntime };
    }

    const given = entry && 'text' in entry ? entry.text : live.value;
    // A mask or a picker that rewrites a text may want real keys.
    const needsRuntime = isDrawn || given !== live.value;
    const text = { ...common, control: 'text' as const, topic, needsRuntime };
    if (topic === this.codeTopic) return { ...text, secret: { kind: 'code' } };
    if (made.env) return { ...text, secret: { kind: 'variable', variable: made.env } };
    if (field.type === 'password' || topic.startsWith('password'))
      return { ...text, secret: { kind: 'password', like: shapeOfPassword(given) } };
    return {
      ...text,
      value: given,
      maxLength: Number(field.attributes.maxlength) || undefined,
      ...relativeDate(given),
    };
  }
}

/** A list's choice goes by its text, since its value is often a record's id. */
function heldText({ field, live }: FilledSlot): string {
  return field.options.find(({ value }) => value === live.value)?.text ?? String(live.value);
}

/** Enough to make another that meets the same rules: `Aaaa-00`. */
function shapeOfPassword(password: string): string {
  return password
    .replace(/\p{Ll}/gu, 'a')
    .replace(/\p{Lu}/gu, 'A')
    .replace(/\d/g, '0');
}
