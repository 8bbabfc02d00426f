import { formFunctions } from './form-functions.js';
import { formPlan, planLines } from './form-plan.js';
import { header, indented } from './literals.js';
import type { Plan, PlannedForm } from './plan.js';
import { specFile } from './spec.js';
import type { Output } from './target.js';

const HEADER = header('//', [
  "Open a form's page, and call `fill…(page)`, or `submit…(page)` to send it too and get the app's verdict.",
  "Both take values of your own by a field's name, label or topic: `submitLogin(page, { email: 'ada@example.com' })`.",
  'In a plan, a field without a value is decided on the page, `null` leaves it alone, and `fixed` insists on the value.',
]);

export function write({ forms }: Plan): Output {
  const text = formFunctions(forms, { header: HEADER, runtime: './runtime.cjs', isTyped: true });
  const spec = specFile(forms);
  return { files: [{ path: 'forms.ts', text }, ...(spec ? [spec] : [])], notices: [] };
}

/** A statement that fills one form, to paste into a test that has a `page`. It is JavaScript and TypeScript alike. */
export function playwrightSteps(form: PlannedForm): string[] {
  return [
    "// import { fillForm } from 'crawlsense/playwright';",
    'await fillForm(page, {}, {',
    ...indented(['plan: {', ...indented(planLines(formPlan(form))), '},']),
    '});',
  ];
}
