// What a page said after a press, sorted into praise and complaints. The verdict weighs it.
import { joinedWords } from '../text/words.js';
import type { Carrier } from './carrier.js';
import type { FilledForm } from './filler.js';
import type { Message } from './in-page/messages.js';
import type { Said } from './in-page/scene-agent.js';
import type { Exchange } from './live-page.js';
import { soundsRefused, toneOf, type Complaint, type MessageTone } from './remarks.js';
import { SlotFinder } from './slot-finder.js';

/** One press of a form's button, and what followed. */
export interface Attempt {
  sent: FilledForm;
  /** The form afterwards, where the page still shows it. */
  remains: FilledForm | undefined;
  /** What the page said when the form was found, just before the press, and after it. */
  said: { atFirst: Said; before: Said; after: Said };
  alerts: string[];
  /** The requests that began after the press. */
  exchanges: Exchange[];
  /** Why nothing was pressed. */
  obstacle?: string;
  hasMoved: boolean;
  /** The page now asks for a login. */
  asksForLogin: boolean;
}

export interface Findings {
  /** What the page said in praise. What it marks as a message comes first. */
  confirmations: string[];
  /** Some of that is marked as a message, and is no mere content. */
  isConfirmed: boolean;
  /** The texts that are marked as errors. */
  errors: Complaint[];
  /** Those, and all else that speaks against the form. */
  doubts: Complaint[];
  /** The errors in a closed tab. */
  hiddenErrors: Complaint[];
  /** A flash or a toast refuses something. */
  hasRefusingFlash: boolean;
  /** Finds the fields that other complaints are about. */
  finder: SlotFinder;
}

type Remark = Message<number> & { tone: MessageTone };

/** An alert box is no element of the page. */
const NO_ELEMENT = -1;

export function findingsOf(attempt: Attempt, { request, isSure }: Carrier): Findings {
  const finder = new SlotFinder((attempt.remains ?? attempt.sent).slots);
  const remarks = remarksOf(attempt, request);
  const withTone = (wanted: MessageTone): Remark[] => remarks.filter(({ tone }) => tone === wanted);
  // A summary above the form may stand at its first field, and still be about another.
  const complaintOf = ({ text, field }: Message<number>): Complaint => ({
    text,
    slot: finder.at(field) ?? finder.namedIn(text),
  });
  const errors = withTone('error').map(complaintOf);
  return {
    confirmations: withTone('success')
      .sort((a, b) => Number(!a.mark) - Number(!b.mark))
      .map(({ text }) => text),
    isConfirmed: withTone('success').some(({ mark }) => mark),
    errors,
    doubts: [...errors, ...withTone('doubt').map(complaintOf), ...fieldComplaints(attempt, isSure)],
    hiddenErrors: hiddenErrors(attempt).map((error) => ({ ...complaintOf(error), hiddenAt: error.element })),
    hasRefusingFlash: withTone('error').some((remark) => remark.isNotice && soundsRefused(remark)),
    finder,
  };
}

/** What the page has said since the press. Where nothing was sent, all that it has said since the form was found. */
function remarksOf(attempt: Attempt, request: Exchange | undefined): Remark[] {
  const { said, alerts, sent, remains } = attempt;
  const placed = ({ element, text }: Message<number>): string => `${element} ${text}`;
  const standing = new Set(shownIn(request ? said.before : said.atFirst).map(placed));
  const known = new Set(shownIn(said.atFirst).map(({ text }) => text));
  const captionsAndValues = new Set(
    [...sent.slots, ...(remains?.slots ?? [])].flatMap(({ field, live }) =>
      // A field without a label is given the text before it as its caption, and that may be the error.
      [field.labelSource === 'nearby' ? '' : field.label, String(live.value)].map(joinedWords),
    ),
  );
  // A form that comes straight back with the error that it had before has been refused again.
  const cameBack = remains !== undefined && request !== undefined && request.status < 300;
  const isSaidAgain = ({ mark }: Message<number>): boolean =>
    cameBack && (mark === 'error' || mark === 'success');
  const messages = shownIn(said.after).filter(
    (message) =>
      !standing.has(placed(message)) &&
      (!known.has(message.text) || isSaidAgain(message)) &&
      !captionsAndValues.has(joinedWords(message.text)),
  );
  for (const text of alerts) messages.push({ element: NO_ELEMENT, text, mark: 'notice', isShown: true });
  return messages.flatMap((message) => {
    const tone = toneOf(message);
    return tone ? { ...message, tone } : [];
  });
}

export function shownIn({ messages }: Said): Message<number>[] {
  return messages.filter(({ isShown }) => isShown);
}

/** The fields that the browser held the form back for, and those that the page has marked since it was found. */
function fieldComplaints({ remains, said }: Attempt, wasSent: boolean): Complaint[] {
  const [flaggedAtFirst, flagged] = [new Set(said.atFirst.flagged), new Set(said.after.flagged)];
  return (remains?.slots ?? []).flatMap((slot) => {
    const { element, message } = slot.live;
    if (message && !wasSent) return { text: message, slot };
    return flagged.has(element) && !flaggedAtFirst.has(element) ? { text: '', slot } : [];
  });
}

function hiddenErrors({ remains, said }: Attempt): Message<number>[] {
  if (!remains) return [];
  const known = new Set(said.atFirst.messages.map(({ text }) => text));
  return said.after.messages.filter(({ isShown, text }) => !isShown && !known.has(text));
}
