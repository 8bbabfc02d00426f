import { setTimeout as pause } from 'node:timers/promises';
import type { PageComparison } from '../../analysis/states/compare.js';
import type { Signature } from '../../analysis/states/signature.js';
import { isGone } from '../../runtime/live-page.js';
import type { Target } from '../../runtime/playwright/remote-agent.js';
import { partLines } from '../library/page-parts.js';
import { compare, isSignature, type StateOptions } from './states.js';

const RETRY_TIME = 100;

/** For `expect.extend(matchers)`. */
export const matchers = {
  /** Passes for the same screen, even with other data. It waits, up to `timeout`, for the page to get there. */
  async toBeSameState(
    this: { isNot?: boolean; timeout?: number },
    received: Target | Signature,
    expected: Target | Signature,
    { timeout = this.timeout ?? 0, ...options }: StateOptions & { timeout?: number } = {},
  ): Promise<{ name: string; pass: boolean; message: () => string }> {
    const deadline = Date.now() + timeout;
    for (;;) {
      const isLast = Date.now() >= deadline || (isSignature(received) && isSignature(expected));
      const comparison = await compare(received, expected, options).catch((error: Error) => {
        if (isLast || !isGone(error)) throw error;
      });
      const pass = comparison?.verdict !== 'different';
      if (comparison && (isLast || pass !== Boolean(this.isNot)))
        return { name: 'toBeSameState', pass, message: () => explain(comparison) };
      await pause(RETRY_TIME);
    }
  },
};

function explain({ verdict, similarity, reasons, onlyInA, onlyInB }: PageComparison): string {
  const expectation = verdict === 'different' ? 'the same state' : 'another state';
  return [
    `Expected ${expectation}, but the verdict is "${verdict}" (similarity ${similarity.toFixed(2)}).`,
    ...(reasons.length > 0 ? [`Parted by: ${reasons.join(', ')}.`] : []),
    ...partLines('Only in the received page:', onlyInA, '+'),
    ...partLines('Only in the expected page:', onlyInB, '-'),
  ].join('\n');
}
