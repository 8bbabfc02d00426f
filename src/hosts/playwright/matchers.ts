import { setTimeout as pause } from 'node:timers/promises';
import type { PageParts, PageComparison } from '../../analysis/states/compare.js';
import type { Signature } from '../../analysis/states/signature.js';
import { isGone } from '../../runtime/live-page.js';
import type { Target } from '../../runtime/playwright/remote-agent.js';
import { compare, isSignature, type StateOptions } from './states.js';

const MAX_LISTED = 12;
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
    ...listed('Only in the received page:', '+', onlyInA),
    ...listed('Only in the expected page:', '-', onlyInB),
  ].join('\n');
}

function listed(title: string, sign: string, { regions, controls, words }: PageParts): string[] {
  const some = (items: string[]): string[] =>
    items.length > MAX_LISTED ? [...items.slice(0, MAX_LISTED), '…'] : items;
  const lines = [
    ...some(regions),
    ...some(controls),
    ...(words.length > 0 ? [`words: ${some(words).join(' ')}`] : []),
  ];
  return lines.length > 0 ? ['', title, ...lines.map((line) => `${sign} ${line}`)] : [];
}
