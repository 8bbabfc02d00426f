// A module with a plan and two functions for each form. Playwright and Cypress each have a runtime that makes them.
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
  const byName = new Map<string, PlannedForm>();
  for (const form of forms) if (form.function && !byName.has(form.function)) byName.set(form.function, form);
  if (byName.size === 0) return paragraphs([`// ${GENERATED_BY}`, 'export {};']);

  // The sources may be those of several projects.
  const settings = [...new Set([...byName.values()].map(settingsOf))].filter(Boolean);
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
    ...[...byName].map(([name, form]) => {
      const members = settingsOf(form);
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

/** `earlierFunctions` reads it back. */
function sourceComment({ kind, projectFile }: PlannedForm): string {
  return `${kind === 'other' ? 'The' : `The ${kind}`} form in ${commentText(projectFile)}.`;
}

function settingsOf({ values }: PlannedForm): string {
  return indented(jsMembers(values).map((member) => `${member},`)).join('\n');
}
