// What a form class, a model or a schema says of a field, and the attributes that say the same in HTML.

import type { Rule, Span } from '../../page/tree.js';
import { escapedForPattern } from '../../text/patterns.js';
import type { Props } from './elements/props.js';
import type { Text } from './text.js';

export interface TemplateOption {
  value: Text;
  text: Text;
}

export interface FieldDefinition {
  /** Its name in the class or the schema, with dots where it is nested. */
  name: string;
  source: Span;
  rules: Rule[];
  /** Where code chooses the widget: an input type, `select` or `textarea`. */
  control?: string;
  label?: Text;
  help?: Text;
  options?: TemplateOption[];
  /** More attributes that code gives the widget, such as `autocomplete`. */
  attributes?: Record<string, Text>;
  /** Nothing but its words ties it to the field. */
  isGuess?: boolean;
}

/** Of two bounds, the stricter counts. */
const BOUNDS = { minlength: Math.max, min: Math.max, maxlength: Math.min, max: Math.min };
const ANCHORED = /^\^.*(?<!\\)\$$/s;

/** Adds the attributes that a definition implies. Those of the template stay, unless a rule is stricter. */
export function applyDefinition(
  props: Props,
  { rules, help, attributes }: FieldDefinition,
  isTextBox: boolean,
): void {
  for (const [name, value] of Object.entries({ ...attributes, 'aria-description': help })) {
    if (value !== undefined && !props.has(name)) props.set(name, value);
  }
  for (const { kind, value } of rules) {
    const name = kind === 'format' ? 'inputmode' : kind;
    const written = props.literal(name);
    if (kind === 'pattern' || kind === 'choices') continue;
    if (!written) props.set(name, value);
    else if (kind in BOUNDS && Number.isFinite(Number(written) + Number(value)))
      props.set(name, String(BOUNDS[kind as keyof typeof BOUNDS](Number(written), Number(value))));
  }
  const patterns = rules
    .filter(({ kind }) => kind === 'pattern' || (kind === 'choices' && isTextBox))
    .map(({ kind, value }) =>
      kind === 'pattern' ? wholeValuePattern(value) : escapedForPattern(value).replaceAll('\n', '|'),
    );
  // All must match, so `a` and `b` give `(?=(?:b)$)(?:a)`.
  const [last, ...others] = [props.literal('pattern'), ...patterns].filter(Boolean);
  const lookaheads = others.map((other) => `(?=(?:${other})$)`).join('');
  if (patterns.length > 0) props.set('pattern', lookaheads ? `${lookaheads}(?:${last})` : last);
}

/** HTML's `pattern` must match the whole value. */
function wholeValuePattern(searched: string): string {
  return ANCHORED.test(searched) ? searched : `.*(?:${searched}).*`;
}

/** The options that a field's choices give it. */
export function definedOptions({ options, rules }: FieldDefinition): TemplateOption[] {
  const choices = rules.find(({ kind }) => kind === 'choices')?.value.split('\n') ?? [];
  return options ?? choices.map((value) => ({ value, text: value }));
}
