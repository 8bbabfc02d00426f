// Cypress runs its tests in the browser, beside the app's frame. So the in-page runtime fills the form, as one command.
import { sampleFile } from '../../analysis/values/sample-files.js';
import { chooseForm } from '../../runtime/choose-form.js';
import { Filler } from '../../runtime/filler.js';
import { Agent } from '../../runtime/in-page/agent.js';
import { localPage } from '../../runtime/in-page/local-page.js';
import { OverriddenValues, type Overrides } from '../../runtime/overrides.js';
import type { FormPlan } from '../../runtime/plan.js';
import { filledElements, submitButtons } from '../../runtime/press.js';
import { readForms } from '../../runtime/read-forms.js';
import { until } from '../../runtime/settle.js';
import type { ValueSources } from '../../runtime/slots.js';
import { followed } from '../../runtime/submit.js';
import { type ValueSettings, variablesIn } from '../../workspace/settings/values.js';
import { model } from '../browser/model.js';

/** All of Cypress that is used. */
interface Chain<Subject> {
  then<Next>(options: { timeout?: number }, next: (subject: Subject) => Next): Chain<Awaited<Next>>;
  click(): void;
  type(keys: string): void;
  selectFile(path: string, options: { force: true }): void;
}
declare const cy: {
  env(names: string[]): Chain<Record<string, unknown>>;
  window(options: { log: false }): Chain<Window>;
  wrap(element: Element, options: { log: false }): Chain<Element>;
  log(message: string): void;
};
declare const Cypress: { config(name: 'defaultCommandTimeout'): number };

type FormCommand = (overrides?: Overrides) => void;

interface Filled {
  /** Its button, and else its last text box, for the Enter key. */
  button?: Element;
  lastBox?: Element;
  /** The project's own files, which only Cypress can read. */
  uploads: { element: Element; path: string }[];
  remarks: string[];
}

/** In milliseconds, beside the wait for the form. */
const FILLING_TIME = 60_000;
const QUIET = { log: false } as const;

/** Makes a function that waits for the planned form and fills it. */
export function filler(plan: FormPlan, values: ValueSettings = {}): FormCommand {
  return (overrides = {}) => enqueue(plan, values, overrides, () => undefined);
}

/** Makes a function that also presses the form's button. */
export function submitter(plan: FormPlan, values: ValueSettings = {}): FormCommand {
  return (overrides = {}) =>
    enqueue(plan, values, overrides, ({ button, lastBox }) => {
      if (button) cy.wrap(button, QUIET).click();
      else if (lastBox) cy.wrap(lastBox, QUIET).type('{enter}');
      else throw new Error('The form has no button.');
    });
}

function enqueue(
  plan: FormPlan,
  values: ValueSettings,
  overrides: Overrides,
  next: (filled: Filled) => void,
): void {
  const variables = [...new Set([...variablesIn(values), ...plan.fields.flatMap(({ env }) => env ?? [])])];
  let secrets: Record<string, unknown> = {};
  if (variables.length > 0) cy.env(variables).then({}, (given) => void (secrets = given));
  const sources: ValueSources = {
    plan,
    values: new OverriddenValues(overrides, values),
    reveal: (value) => {
      if (!value.env) return value;
      if (secrets[value.env] === undefined)
        throw new Error(`Set the environment variable CYPRESS_${value.env}.`);
      return { ...value, value: String(secrets[value.env]) };
    },
  };
  const wait = Cypress.config('defaultCommandTimeout');
  cy.window(QUIET)
    .then({ timeout: wait + FILLING_TIME }, (app) => fill(app, plan, sources, wait))
    .then({}, (filled) => {
      for (const remark of filled.remarks) cy.log(remark);
      // A drawn button often covers the input.
      for (const { element, path } of filled.uploads)
        cy.wrap(element, QUIET).selectFile(path, { force: true });
      next(filled);
    });
}

async function fill(app: Window, plan: FormPlan, sources: ValueSources, wait: number): Promise<Filled> {
  const classifier = await model();
  let agent = new Agent(app.document);
  try {
    let form = await until(async () => {
      // The page before this one may still have been there.
      if (agent.elements.root !== app.document) agent = new Agent(app.document);
      return chooseForm(localPage(agent), await readForms(localPage(agent), classifier), plan);
    }, wait);
    if (!form) throw new Error('The page does not show the form.');
    const page = localPage(agent);
    const [filled] = await new Filler(page, classifier, sources).fill([form], (all) =>
      form ? [(form = followed(form, all) ?? form)] : [],
    );
    sources.values.checkAllMatched();
    const [button] = await submitButtons(page, [filledElements(filled)], plan.button);
    const slots = filled.slots.map((slot) => ({ ...slot, element: agent.elements.get(slot.live.element) }));
    return {
      button: button && agent.elements.get(button.element),
      lastBox: slots.findLast(
        ({ field, live }) => field.tag === 'input' && live.control === 'text' && !field.hidden,
      )?.element,
      uploads: slots.flatMap(({ field, value: { value }, element }) =>
        field.type === 'file' && typeof value === 'string' && !sampleFile(value)
          ? { element, path: value }
          : [],
      ),
      remarks: slots.flatMap(({ result: { status, name, label, reason } }) =>
        status === 'filled' || status === 'left-alone' ? [] : `${name || label}: ${reason ?? status}`,
      ),
    };
  } finally {
    agent.changes.stop();
  }
}
