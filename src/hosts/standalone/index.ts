// `runtime.cjs`, which the Playwright and katana targets and a crawl's suite have beside them. It needs no file or package.
import type { FilledField } from '../../runtime/filler.js';
import type { Overrides } from '../../runtime/overrides.js';
import type { FormPlan } from '../../runtime/plan.js';
import { fillPage, submitPage, type PageForm, type SubmitOptions } from '../../runtime/playwright/forms.js';
import type { Target } from '../../runtime/playwright/remote-agent.js';
import type { Submitted } from '../../runtime/submitted.js';
import type { ValueSettings } from '../../workspace/settings/values.js';
import { model } from '../browser/model.js';

export { withTag } from '../../analysis/values/obey-rules.js';
export { dateInDays } from '../../crawl/replay/dates.js';
export { choose, enter, submit, trySubmit } from './form-steps.js';
export { addressLike, addressOfLink, ensureAdded, routeTo, watchFaults } from './page-steps.js';
export { runKatana } from './crawlers/katana.js';
export { reacher } from './reacher.js';
export { oneTimeCode, passwordLike, uniqueTag, variable } from './test-values.js';
export type { FormPlan, Overrides, Submitted, ValueSettings };

export type FormFunction<Result> = (
  target: Target,
  overrides?: Overrides,
  options?: Omit<SubmitOptions, 'plan'>,
) => Promise<Result>;

/** Makes a function that waits for the planned form, fills it and reads each field back. */
export function filler(plan: FormPlan, values: ValueSettings = {}): FormFunction<PageForm<FilledField>[]> {
  return async (target, overrides = {}, options = {}) =>
    fillPage(target, overrides, { ...options, classifier: await model(), plan, values });
}

/** Makes a function that also sends the form, and says whether the app accepted it. */
export function submitter(plan: FormPlan, values: ValueSettings = {}): FormFunction<Submitted> {
  return async (target, overrides = {}, options = {}) =>
    submitPage(target, overrides, { ...options, classifier: await model(), plan, values });
}
