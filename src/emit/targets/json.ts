import { neutralForms, type NeutralForm, type Plan, type ProjectPlace } from './plan.js';
import type { GeneratedFile, Output } from './target.js';

export function write(plan: Plan): Output {
  return { files: [jsonFile('plan.json', { version: 1, forms: portableForms(plan) })], notices: [] };
}

/** The cases of all fields as one list, for a test that loops over them. */
export function casesFile(plan: Plan): GeneratedFile {
  const cases = portableForms(plan).flatMap(({ file, fields }, form) =>
    fields.flatMap(({ selector, name: field, cases = [] }) =>
      cases.map((one) => ({ file, form, field, selector, ...one })),
    ),
  );
  return jsonFile('cases.json', { version: 1, cases });
}

function portableForms({ forms }: Plan): NeutralForm[] {
  const portable = <Each extends ProjectPlace>(place: Each): Each => ({ ...place, file: place.projectFile });
  return neutralForms(
    forms.map((form) => ({
      ...portable(form),
      sources: form.sources.map(portable),
      fields: form.fields.map((field) => ({ ...field, sources: field.sources.map(portable) })),
    })),
  );
}

export function jsonFile(path: string, content: unknown): GeneratedFile {
  return { path, text: `${JSON.stringify(content, null, 2)}\n` };
}
