// A form's values as plain data, to paste into a test or a request.
import { groupBy } from '../../text/group-by.js';
import { fieldPath, isEntered, type PlannedField, type PlannedForm } from './plan.js';

type Datum = string | boolean | null | string[];

/** Each name stands once: a radio group has its choice, and a list of boxes the values of the checked ones. */
export function testDataOf({ fields }: PlannedForm): Record<string, Datum> {
  const entered = fields.filter(isEntered);
  const byKey = [...groupBy(entered, (field) => keyOf(field, /[\w$]+$/))].flatMap(([key, namesakes]) =>
    // `billing.city` and `shipping.city` are two fields.
    new Set(namesakes.map(({ field }) => fieldPath(field))).size > 1
      ? [...groupBy(namesakes, (field) => keyOf(field, /(?:[\w$]+\.)?[\w$]+$/))]
      : [[key, namesakes] as const],
  );
  return Object.fromEntries(byKey.map(([key, namesakes]) => [key, datumOf(namesakes)]));
}

/** Only the `ending` of a model path counts: it starts with the variable that holds the data, which no request has. */
function keyOf({ field, topic }: PlannedField, ending: RegExp): string {
  const { attributes, label } = field;
  return attributes.name || ending.exec(fieldPath(field) ?? '')?.[0] || label || attributes.id || topic;
}

function datumOf(namesakes: PlannedField[]): Datum {
  const [{ field, value, env }] = namesakes;
  const choiceOf = (one: PlannedField): string => one.field.attributes.value ?? one.field.label;
  if (env) return `$${env}`;
  if (field.type === 'radio') return choiceOf(namesakes[0]);
  const isList = field.type === 'checkbox' && new Set(namesakes.map(choiceOf)).size > 1;
  return isList ? namesakes.filter((one) => one.value).map(choiceOf) : value;
}
