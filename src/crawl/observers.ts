// Observers watch a crawl's tabs for what goes wrong. They take no part in its choices.
import type { Page } from 'playwright-core';
import type { Problem } from './crawl-result.js';
import type { Effects } from './tab.js';
import type { Step } from './trace.js';

export type Finding = Omit<Problem, 'step' | 'cause' | 'count'>;

/** Is called after each step in its tab, while that still shows what the step led to. */
export type Witness = (step: Step, effects: Effects) => Finding[] | Promise<Finding[]>;

/** Is called for each new tab, before that loads anything. */
export type Observer = (page: Page) => Witness;

/** A refusal of these is an app's right answer to a user who lacks the rights, or to a link that is meant for a script. */
const RIGHT_REFUSALS = [401, 403, 405, 406, 429];

const scriptErrors: Observer = (page) => {
  const errors: Finding[] = [];
  page.on('pageerror', ({ message }) =>
    errors.push({ kind: 'exception', what: page.url(), reason: `a script threw: ${message.split('\n')[0]}` }),
  );
  // A script whose request the guard has stopped may fail in any way.
  return (_, { refusals }) => errors.splice(0).filter(() => !refusals.some(({ kind }) => kind === 'call'));
};

const failedRequests: Observer =
  () =>
  ({ action }, { exchanges }) =>
    exchanges.flatMap(({ url, status, isPage }): Finding[] => {
      const reason = `the server answered ${status}`;
      if (status >= 500) return [{ kind: 'server-error', what: url, reason }];
      const isBroken = isPage && action.kind === 'link' && status >= 400 && !RIGHT_REFUSALS.includes(status);
      return isBroken ? [{ kind: 'broken-link', what: url, reason }] : [];
    });

export const OBSERVERS: Observer[] = [scriptErrors, failedRequests];
