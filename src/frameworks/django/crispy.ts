// The layouts of django-crispy-forms.

import type { FieldDefinition } from '../../read/templates/definition.js';
import { sourceOf } from '../conventions/definitions.js';
import { lastName, type PyExpression } from '../python/expressions.js';
import type { Resolver } from '../python/resolver.js';
import type { PyScope } from '../python/scope.js';

/** What a form's helper prints: the fields that its layout names, or else all, and then its buttons. */
export async function crispyLayout(
  resolver: Resolver,
  methods: PyScope[],
  fields: FieldDefinition[],
): Promise<FieldDefinition[]> {
  const calls = methods.flatMap(({ expressions }) => expressions.filter(({ kind }) => kind === 'call'));
  const buttons: FieldDefinition[] = [];
  for (const call of calls.filter((each) => lastName(each) === 'Submit')) {
    const [name, label] = [await resolver.constant(call.items[0]), await resolver.caption(call.items[1])];
    if (name) buttons.push({ name, label, source: sourceOf(call), rules: [], control: 'submit' });
  }
  const layouts = calls.filter((call) => lastName(call) === 'Layout');
  const isChanged = methods.some(({ body }) =>
    body.statements.some(({ kind, target, value }) =>
      /render_\w+_fields|layout\./.test(kind === 'add' ? `${target}.` : target || value.text),
    ),
  );
  const names = layouts.length === 1 && !isChanged ? namesIn(layouts[0]) : [undefined];
  const named = names.flatMap((name) => fields.find((field) => field.name === name) ?? []);
  return [...(names.includes(undefined) || named.length === 0 ? fields : named), ...buttons];
}

/** The strings in a layout, with undefined for each part that code works out. */
function namesIn(part: PyExpression): (string | undefined)[] {
  if (part.kind === 'string') return [part.text];
  if (part.kind !== 'call') return [undefined];
  if (/^(?:HTML|\w*Button|Submit|Reset|Hidden|_|\w*gettext\w*)$/.test(lastName(part))) return [];
  return /^[A-Z]/.test(lastName(part)) ? part.items.flatMap(namesIn) : [undefined];
}
