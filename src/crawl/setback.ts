// Why a visit was given up. Such a visit is no step of the trace.
import type { Exchange } from '../runtime/live-page.js';
import { messageOf } from '../workspace/problem.js';

export interface Setback {
  /**
   * - `cut-short`: the crawl ended.
   * - `slow`: the time ran out while answers were still coming, as on a busy machine.
   * - `silence`: no answer came, or only a gateway's. The server may be down.
   * - `breakdown`: the request failed in another way, or the page crashed.
   * - `other`: the crawl itself may be at fault.
   */
  kind: 'cut-short' | 'slow' | 'silence' | 'breakdown' | 'other';
  reason: string;
  /** A gateway's. */
  status?: number;
}

export const GATEWAY_FAILURES = [502, 503, 504];
export const CUT_SHORT = 'the crawl ended first';
/** How the reason for a visit that ran out of time starts. */
export const TOOK_TOO_LONG = 'it took more than';
const NETWORK_ERROR = /net::\w+/;
const NO_SERVER = /net::ERR_(?:CONNECTION|EMPTY_RESPONSE|NAME_NOT|ADDRESS|TIMED_OUT)/;

export class OutOfTime extends Error {
  /** Without `allowedSeconds`, it is the crawl's own time that is up. */
  constructor(readonly allowedSeconds?: number) {
    super(allowedSeconds === undefined ? CUT_SHORT : `${TOOK_TOO_LONG} ${allowedSeconds} s`);
  }
}

/** For a visit that threw. */
export function setbackOf(error: unknown, isStillLoading: boolean): Setback {
  const message = messageOf(error);
  if (error instanceof OutOfTime) {
    if (error.allowedSeconds === undefined) return { kind: 'cut-short', reason: message };
    return isStillLoading
      ? { kind: 'slow', reason: `${message}, and was still loading` }
      : { kind: 'silence', reason: message };
  }
  const [failure] = NETWORK_ERROR.exec(message) ?? [];
  if (failure) return { kind: NO_SERVER.test(failure) ? 'silence' : 'breakdown', reason: failure };
  // Playwright puts the name of the call before its message, and the call's log after it.
  const reason = message.split(' Call log:')[0].replace(/^\w+\.\w+: /, '');
  return { kind: reason.includes('crashed') ? 'breakdown' : 'other', reason };
}

/** For a visit that ended, where the app did not answer its last request for a page. */
export function silenceIn(exchanges: readonly Exchange[]): Setback | undefined {
  const { status = 0, failure = '' } = exchanges.findLast(({ isPage }) => isPage) ?? {};
  if (GATEWAY_FAILURES.includes(status))
    return { kind: 'silence', reason: `the server answered ${status}`, status };
  return NO_SERVER.test(failure) ? { kind: 'silence', reason: failure } : undefined;
}
