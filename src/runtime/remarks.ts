// What a page's messages mean.
import messageWords from '../../model/words/messages.json' with { type: 'json' };
import { soundsLikeFailure } from '../analysis/states/failure-words.js';
import { readRules, shapesValue } from '../analysis/values/stated-rules.js';
import { WordList } from '../text/word-list.js';
import { words } from '../text/words.js';
import type { FilledSlot } from './filler.js';
import type { Message } from './in-page/messages.js';

/** A refusal in the app's or the browser's words. A field that is only marked as refused has no text. */
export interface Complaint {
  text: string;
  slot?: FilledSlot;
  /** The message's element, where it lies in a closed tab. */
  hiddenAt?: number;
}

/** `doubt` is text that sounds or looks like an error without being marked as one. */
export type MessageTone = 'error' | 'doubt' | 'success';

type Wording = Pick<Message<number>, 'text' | 'mark' | 'isNotice' | 'field'>;

const MESSAGE_WORDS = new WordList(messageWords);
/** An unmarked text that is longer is content. */
const MAX_REMARK_LENGTH = 200;
/** "Created" alone heads a column. */
const LEAST_PRAISE_WORDS = 3;
/** A sentence that reports a success says so within its last words, as "was saved as draft" does. */
const CLOSING_WORDS = 3;

export function toneOf({ text, mark, isNotice, field }: Wording): MessageTone | undefined {
  if (!mark && text.length > MAX_REMARK_LENGTH) return undefined;
  const said = MESSAGE_WORDS.in(text);
  const isDenied = said.includes('negation');
  const soundsBad =
    soundsLikeFailure(text) || (isDenied && (said.includes('success') || readRules(text).faults.length > 0));
  const soundsGood = said.includes('success') && !isDenied;
  switch (mark) {
    case 'success':
      // "Looks good!" at a field is about that field alone.
      return soundsGood || isNotice || field === undefined ? 'success' : undefined;
    case 'error':
      // Words outweigh a class: "Settings saved." may stand in a `settings-error`.
      return soundsGood && !soundsBad && reportsSuccess(text) ? 'success' : 'error';
    case 'red':
      return soundsBad ? 'error' : 'doubt';
    case 'notice':
      if (soundsGood && (!soundsBad || /success/i.test(text))) return 'success';
      if (soundsBad) return 'error';
      return statesRule(text) ? 'doubt' : undefined;
    default:
      if (soundsBad) return 'doubt';
      return soundsGood && words(text).length >= LEAST_PRAISE_WORDS ? 'success' : undefined;
  }
}

/** Whether its words refuse something. A mere "not" does so only in a text that is marked as an error. */
export function soundsRefused({ text, mark }: Wording): boolean {
  return toneOf({ text }) === 'doubt' || (mark === 'error' && MESSAGE_WORDS.in(text).includes('negation'));
}

/** Whether it says what a value lacks, or how it must look. */
export function statesRule(text: string): boolean {
  const rules = readRules(text);
  return rules.faults.length > 0 || shapesValue(rules);
}

/** "The submitted file is empty" has a word of praise, too. */
function reportsSuccess(text: string): boolean {
  const [sentence] = text.split(/[.!]\s/);
  const close = words(sentence).slice(-CLOSING_WORDS).join(' ');
  return /success/i.test(text) || MESSAGE_WORDS.in(close).includes('success');
}
