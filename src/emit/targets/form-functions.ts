// A module with a plan and two functions for each form. Playwright and Cypress each have a runtime that makes them.
import { groupBy } from '../../text/group-by.js';
import { formPlan, planLines } from './form-plan.js';
import { commentText, GENERATED_BY, indented, jsMembers, paragraphs } from './literals.js';
import type { PlannedForm } from './plan.js';

interface Module {
  header: string[];
  /** The path of the module that exports `filler` and `submitter`. */
  runtime: string;
  isTyped: boolean;
}

/** A form that many pages repeat is given once. */
export function formFunctions(forms: PlannedForm[], { header, runtime, isTyped }: Module): string {
  const named = formsByFunction(forms).map(([first]) => first);
  if (named.length === 0) return paragraphs([`// ${GENERATED_BY}`, 'export {};']);

  // The sources may be those of several projects.
  const settings = [...new Set(named.map(settingsOf))].filter(Boolean);
  const constantOf = (members: string): string => `values${settings.indexOf(members) || ''}`;
  const typed = (type: string): string => (isTyped ? `: ${type}` : '');
  const types = settings.length > 0 ? ', type FormPlan, type ValueSettings' : ', type FormPlan';
  return paragraphs(
    [...header, `import { filler, submitter${isTyped ? types : ''} } from '${runtime}';`],
    ...settings.map((members) => [
      "/** The project's settings, for fields that only the page has. */",
      `const ${constantOf(members)}${typed('ValueSettings')} = {`,
      members,
      '};',
    ]),
    ...named.map((form) => {
      const [name, members] = [form.function, settingsOf(form)];
      const given = members ? `plan${name}, ${constantOf(members)}` : `plan${name}`;
      return [
        `/** ${sourceComment(form)} */`,
        `export const plan${name}${typed('FormPlan')} = {`,
        ...indented(planLines(formPlan(form))),
        '};',
        `export const fill${name} = filler(${given});`,
        `export const submit${name} = submitter(${given});`,
      ];
    }),
  );
}

/** The forms that have functions, in groups of those that share them. */
export function formsByFunction(forms: PlannedForm[]): PlannedForm[][] {
  const named = forms.filter((form) => form.function);
  return [...groupBy(named, (form) => form.function).values()];
}

/** `earlierFunctions` reads it back. */
function sourceComment({ kind, projectFile }: PlannedForm): string {
  return `${kind === 'other' ? 'The' : `The ${kind}`} form in ${commentText(projectFile)}.`;
}

function settingsOf({ values }: PlannedForm): string {
  return indented(jsMembers(values).map((member) => `${member},`)).join('\n');
}
