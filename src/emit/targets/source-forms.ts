// A planned form, as a crawl is told of it.
import { isRequired } from '../../analysis/values/constraints.js';
import type { SourceField, SourceForm } from '../../crawl/source/app-source.js';
import type { Field } from '../../page/form.js';
import { fieldPath, stableIdOf, wayTo, type PlannedField, type PlannedForm } from './plan.js';

/** Under a validator's name, a rule holds beside the page's own. Under its own, it holds where the page has none. */
const RULE_ATTRIBUTES = {
  minlength: ['data-rule-minlength'],
  maxlength: ['data-rule-maxlength', 'maxlength'],
  min: ['data-rule-min'],
  max: ['data-rule-max'],
  pattern: ['data-rule-pattern'],
  step: ['step'],
  inputmode: ['inputmode'],
};

/** Undefined for a form that no page of the app has. */
export function sourceForm(form: PlannedForm): SourceForm | undefined {
  const { file, line, kind, omitted, hasElement, hasUnreadObject, attributes, submit, traits, fields } = form;
  if (omitted === 'test' || omitted === 'primitive') return undefined;
  const { routes, inDialog = false } = wayTo(form);
  return {
    file: withSlashes(file),
    line,
    name: form.function ?? withSlashes(file).replace(/.*\//, ''),
    kind,
    routes,
    hasElement,
    isInDialog: inDialog,
    isDoubtful: fields.length === 0 ? !hasUnreadObject : !hasElement && !submit,
    id: stableIdOf(form),
    action: /^[^?#]*\w/.test(attributes.action ?? '') ? attributes.action : undefined,
    caption: submit?.caption ?? '',
    traits,
    fields: fields.map(sourceField),
  };
}

function sourceField({ field, topic, sources, ...place }: PlannedField): SourceField {
  const { attributes, label } = field;
  // The last of its sources is where it is written out, or defined.
  const { file, line } = sources.at(-1) ?? place;
  return {
    file: withSlashes(file),
    line,
    name: fieldPath(field),
    id: attributes.id,
    label: label || attributes.placeholder,
    topic,
    rules: rulesOf(field),
  };
}

function rulesOf(field: Field): SourceField['rules'] {
  const rules = Object.entries(RULE_ATTRIBUTES).flatMap(([rule, names]) =>
    field.attributes[rule] ? names.map((name) => [name, field.attributes[rule]]) : [],
  );
  // A template may compute whether it is required.
  if (isRequired(field) && !('required' in field.computed)) rules.push(['required', '']);
  return rules.length > 0 ? Object.fromEntries(rules) : undefined;
}

function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}
