// A crawl's result in sentences, for the command line, the report and the editor.
import { counted } from '../text/counted.js';
import {
  type AccountReport,
  COVERAGE_STATUSES,
  type CoverageStatus,
  type CoveredForm,
  type Ending,
} from './crawl-result.js';

export const ENDINGS: Record<Ending, string> = {
  done: 'Nothing was left to try.',
  'page-limit': 'It stopped at the page limit.',
  'time-limit': 'It stopped at the time limit.',
  interrupted: 'It was interrupted.',
  unreachable: 'The server stopped answering.',
  'logged-out': 'It was logged out, and could not log in again.',
};

/** The crawl was given an account, and did not get in or stay in. */
export function isShutOut({ status }: AccountReport): boolean {
  return status === 'unused' || status === 'refused' || status === 'lost';
}

/** Who the crawl was, in a sentence. `name` stands for the given account. */
export function accountSentence(
  { status, by, reason, signedUp }: AccountReport,
  name = 'the given account',
): string {
  const sentences = {
    none: 'It was not logged in.',
    unused: `It found no login for ${name}.`,
    refused:
      by === 'storage-state'
        ? 'The stored session was not accepted.'
        : `The login of ${name} was refused${reason ? `: ${reason.replace(/\.$/, '')}` : ''}.`,
    lost: `The session of ${name} ended.`,
    'logged-in':
      by === 'storage-state'
        ? 'It was logged in by the stored session.'
        : `It was logged in as ${name}${by === 'http' ? ', by HTTP authentication' : ''}.`,
  };
  return sentences[status] + (signedUp ? ' It also signed up a new user, in a session of its own.' : '');
}

/** As in "41 of 52 forms accepted; 4 refused; 7 not reached". */
export function coverageSentence({ forms }: { forms: Pick<CoveredForm, 'status'>[] }): string {
  const having = (wanted: CoverageStatus): number => forms.filter(({ status }) => status === wanted).length;
  const others = COVERAGE_STATUSES.filter((status) => status !== 'accepted' && having(status) > 0);
  return [
    `${having('accepted')} of ${counted(forms.length, 'form')} accepted`,
    ...others.map((status) => `${having(status)} ${status.replace('-', ' ')}`),
  ].join('; ');
}
