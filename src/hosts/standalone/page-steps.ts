// What a crawl's suite needs to get around an app whose ids it does not know, and to see a bug.
import type { Frame, Locator, Page } from 'playwright-core';
import { RemotePage } from '../../runtime/playwright/remote-page.js';
import { settle, until } from '../../runtime/settle.js';
import { escapedForPattern } from '../../text/patterns.js';
import { collapseSpaces } from '../../text/words.js';
import { ownTags } from './test-values.js';

/** All times are in milliseconds. */
const LINK_TIME = 20_000;
const BUTTON_TIME = 3000;
/** A bug that has not shown for so long is taken for fixed. */
const FAULT_TIME = 10_000;

interface ShownLink {
  href: string;
  /** Its address, its names and the text of its row, in lower case. */
  about: string;
}

export interface Faults {
  /** The uncaught errors, console errors and GraphQL errors that hold a text. */
  errors(text?: string): Promise<string[]>;
  /** The requests to such a path that failed, or got a status of 400 or more. */
  requests(pattern: string): Promise<string[]>;
  /** The text, if the page or its title shows it. */
  texts(text: string): Promise<string[]>;
}

/** Matches the addresses that end in a pattern, in which `*` stands for one step or value: `/issues/*`. */
export function addressLike(pattern: string): RegExp {
  const literals = pattern.split('*').map(escapedForPattern);
  const origin = pattern.startsWith('/') ? '[^/]*//[^/]*' : '';
  return new RegExp(`^${origin}${literals.join('[^/?&#]*')}(?:#(?![/!]).*)?$`);
}

/**
 * Waits for a link to such an address, in sight or not. With `text`, it must show that text, or its row must. Of several
 * it takes one that shares an id with the open page, then one to the test's own record, and then the highest id.
 */
export const addressOfLink = blamingCaller(
  async (page: Page, pattern: string, text = ''): Promise<string> => {
    const like = addressLike(pattern);
    const found = await until(async () => {
      // The page before this one may still be unloading.
      const all = (await Promise.all(page.frames().map((frame) => linksIn(frame).catch(() => [])))).flat();
      const links = all.filter(({ href, about }) => like.test(href) && about.includes(text.toLowerCase()));
      const openIds = idsIn(page.url());
      const sharedIds = ({ href }: ShownLink): number =>
        idsIn(href).filter((id) => openIds.includes(id)).length;
      const latestTag = ({ about }: ShownLink): number => ownTags.findLastIndex((tag) => about.includes(tag));
      return links.sort(
        (a, b) =>
          sharedIds(b) - sharedIds(a) ||
          latestTag(b) - latestTag(a) ||
          idsIn(b.href).length - idsIn(a.href).length ||
          b.href.localeCompare(a.href, 'en', { numeric: true }),
      )[0];
    }, LINK_TIME);
    if (!found)
      throw new Error(`${page.url().split('?')[0]} has no link to ${pattern}${text && ` for "${text}"`}.`);
    return found.href;
  },
);

function linksIn(frame: Frame): Promise<ShownLink[]> {
  return frame.locator('a[href]').evaluateAll((links: HTMLAnchorElement[]) =>
    links.map((link) => {
      const row =
        link.closest('tr, [role=row]') ?? link.closest('li, article, [role=listitem], [role=article]');
      const about = `${link.href} ${link.ariaLabel} ${link.title} ${(row ?? link).textContent}`.toLowerCase();
      return { href: link.href, about };
    }),
  );
}

/** The steps and values of an address that hold a digit. */
function idsIn(address: string): string[] {
  const { pathname, search, hash } = new URL(address);
  return (pathname + search + hash).split(/[/?&=#]/).filter((part) => /\d/.test(part));
}

/**
 * Presses a button such as "Add to cart", and waits for the answer. An app stops offering some of these once the
 * account has used them, as for a product that is on the wish list, and then nothing is pressed.
 */
export const ensureAdded = blamingCaller((button: Locator): Promise<void> => {
  return RemotePage.using(button.page(), async (live) => {
    const isOffered = async (): Promise<boolean> => (await button.isVisible()) && button.isEnabled();
    await settle(live);
    if (await until(isOffered, BUTTON_TIME)) await button.click();
    await settle(live);
  });
});

/** Goes to an address as the app's own router would, since loading it would end the login. */
export const routeTo = blamingCaller((page: Page, address: string): Promise<void> => {
  return RemotePage.using(page, async (live) => {
    await live.controls.route(new URL(address, page.url()).href, true);
    await settle(live);
  });
});

/** Notes what goes wrong from now on. Each question waits for a while for its first answer. */
export function watchFaults(page: Page): Faults {
  const errors: string[] = [];
  const requests: { url: string; failure: string }[] = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('requestfailed', (request) =>
    requests.push({ url: request.url(), failure: request.failure()?.errorText ?? '' }),
  );
  page.on(
    'response',
    (response) =>
      response.status() >= 400 && requests.push({ url: response.url(), failure: String(response.status()) }),
  );
  page.on('requestfinished', async (request) => {
    const isQuery = request.postData()?.includes('"query"');
    const body =
      isQuery &&
      (await request
        .response()
        .then((response) => response?.json())
        .catch(() => undefined));
    if (Array.isArray(body?.errors))
      errors.push(...body.errors.map((error: Partial<Error>) => String(error?.message)));
  });
  const first = async (list: () => string[] | Promise<string[]>): Promise<string[]> => {
    await until(async () => (await list()).length > 0, FAULT_TIME);
    return list();
  };
  const pageText = (): Promise<string> =>
    page.evaluate(() => `${document.title} ${document.documentElement.innerText}`).catch(() => '');
  return {
    errors: (text = '') => first(() => errors.filter((error) => collapseSpaces(error).includes(text))),
    texts: (text) =>
      first(async () =>
        collapseSpaces(await pageText())
          .toLowerCase()
          .includes(text.toLowerCase())
          ? [text]
          : [],
      ),
    requests: (pattern) =>
      first(() =>
        requests.flatMap(({ url, failure }) => {
          const [path] = url.split('?');
          return addressLike(pattern).test(path) ? `${path}: ${failure}` : [];
        }),
      ),
  };
}

/** Playwright prints the source around a failure, which is to be the test's line and not this bundle's. */
export function blamingCaller<Step extends (...values: never[]) => Promise<unknown>>(step: Step): Step {
  const blaming = (...values: never[]): Promise<unknown> => {
    const failure = new Error();
    Error.captureStackTrace(failure, blaming);
    const frames = failure.stack?.slice('Error'.length);
    return step(...values).catch(({ message }: Error) => {
      throw Object.assign(failure, { message, stack: `Error: ${message}${frames}` });
    });
  };
  return blaming as Step;
}
