import { formFunctions } from './form-functions.js';
import { header } from './literals.js';
import type { Plan } from './plan.js';
import type { Output } from './target.js';

const HEADER = header('//', [
  "In a Cypress test, visit a form's page, and call `fill…()`, or `submit…()` to press its button too.",
  "Both take values of your own by a field's name, label or topic: `submitLogin({ email: 'ada@example.com' })`.",
  'Run the test with `npx cypress run`, and give each secret NAME as CYPRESS_NAME.',
]);

export function write({ forms }: Plan): Output {
  const text = formFunctions(forms, { header: HEADER, runtime: './page.cjs', isTyped: false });
  return { files: [{ path: 'forms.js', text }], notices: [] };
}
