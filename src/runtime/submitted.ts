// What a caller is told of a form that was sent.
import type { FilledField, FilledSlot } from './filler.js';
import type { SubmitResult } from './submit.js';
import { withoutSecrets } from './without-secrets.js';

/** What a verdict rests on. */
export interface Evidence {
  /** The verdict's grounds, in a few words. */
  reason: string;
  /** The caption of the button that was pressed last. */
  button?: string;
  /** The request that carried the values. Its address has no query, since that may hold them. */
  request?: { method: string; url: string; status: number };
  /** Where the page ended up. */
  url: string;
  /** What the page said in confirmation. */
  confirmations: string[];
  /** How often the last step was sent. More than once means that values were repaired. */
  tries: number;
}

export interface Submitted {
  /** `unknown`: there is no evidence either way. `skipped`: it was filled, but not sent. */
  outcome: 'passed' | 'failed' | 'unknown' | 'skipped';
  /** What the app or the browser said against the last try. */
  errors: string[];
  evidence: Evidence;
  /** The fields of all steps, as they were last sent. */
  fields: FilledField[];
}

const MAX_MESSAGES = 10;

/** `hideGiven` takes the caller's secrets out of a text. */
export function reportOf(
  submission: SubmitResult,
  url: string,
  hideGiven: (text: string) => string,
): Submitted {
  const { outcome, reason, complaints, confirmations, request, button, tries, steps } = submission;
  const slots = lastSeen(steps.flatMap((step) => step.slots));
  const heldPasswords = slots.flatMap(({ field, memory }) =>
    field.type === 'password' ? String(memory.found) : [],
  );
  const hide = (text: string): string => withoutSecrets(hideGiven(text), heldPasswords);
  const listed = (texts: string[]): string[] =>
    [...new Set(texts.filter(Boolean))].slice(0, MAX_MESSAGES).map(hide);
  const refusals = new Map(complaints.toReversed().map(({ slot, text }) => [slot?.memory, text]));
  const fieldOf = ({ memory, result }: FilledSlot): FilledField => {
    const field = { ...result, label: hide(result.label) };
    const refusal = refusals.get(memory);
    return refusal === undefined
      ? field
      : { ...field, status: 'rejected', reason: hide(refusal) || 'the page marks it as invalid' };
  };
  return {
    outcome,
    errors: listed(complaints.map(({ text }) => text)),
    evidence: {
      reason: hide(reason),
      button: button && hide(button),
      request: request && {
        method: request.method,
        url: hide(request.url.split('?')[0]),
        status: request.status,
      },
      url: hide(url),
      confirmations: listed(confirmations),
      tries,
    },
    fields: slots.map(fieldOf),
  };
}

/** Each field once. A wizard in one form shows a field in its own step, and hides it in the others. */
function lastSeen(slots: FilledSlot[]): FilledSlot[] {
  const inSight = slots.filter(({ field }) => !field.hidden);
  return [...new Map([...slots, ...inSight].map((slot) => [slot.live.element, slot])).values()];
}
