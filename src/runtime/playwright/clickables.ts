import type { Locator } from 'playwright-core';
import type { Destination } from '../in-page/agent.js';
import type { ElementAddress } from '../../read/live/selector.js';
import { shownClickables, type ShownFacts } from '../shown.js';
import { RemoteAgent, type Target } from './remote-agent.js';

export interface PageClickable extends ShownFacts, Destination, ElementAddress {
  locator: Locator;
  /** Clicks this very element, at a point clear of the clickables in it. Fails at once where it is covered or gone. */
  click(options?: { timeout?: number }): Promise<void>;
}

/** What can be clicked now, in document order. */
export async function clickables(target: Target): Promise<PageClickable[]> {
  // The agent stays for `click`, until the page navigates.
  const agent = await RemoteAgent.open(target);
  const found = shownClickables(await agent.call('document'));
  const numbers = found.map(({ element }) => element);
  const [addresses, destinations] = await Promise.all([
    agent.call('addresses', numbers),
    agent.call('destinations', numbers),
  ]);

  return found.map(({ element, ...facts }, index) => ({
    ...facts,
    ...destinations[index],
    ...addresses[index],
    locator: agent.locate(addresses[index]),
    async click(options) {
      const position = await agent.call('clickPoint', element, numbers);
      if (!position)
        throw new Error(`Cannot click ${addresses[index].selector}: it is covered, or has left the page.`);
      await (await agent.element(element)).click({ ...options, position });
    },
  }));
}
