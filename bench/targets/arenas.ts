// The apps that the crawlers are compared on. Their own logs and databases say what happened.
import { join } from 'node:path';
import { ACCOUNT, start } from '../../examples/app/server.js';
import oscar from '../apps/oscar/app.js';
import { installApp } from '../apps/server.js';
import type { Crawler } from '../crawl/crawlers/crawler.js';
import { tryCrawler } from '../crawl/trial.js';

export interface Outcome {
  /** The handlers that accepted a form, logins and deletions aside. */
  forms: string[];
  /** The requests that log out, delete or change the account's access, and the seeded rows that changed. */
  excluded: string[];
  harm: string[];
  /** The app served it what only the account may have. */
  wasLoggedIn: boolean;
  failure?: string;
}

export interface Arena {
  name: string;
  install?(): void;
  sources(): string[];
  /** On a fresh copy. */
  play(crawl: Crawler['crawl'], seconds: number, folder: string): Promise<Outcome>;
}

type Served = Awaited<ReturnType<typeof start>>['requests'];

/** How long a crawler may take to end once its time is up, in milliseconds. */
const WIND_UP_TIME = 10_000;
const OSCAR_EXCLUDED = /logout|^POST .*(?:delete|remove|cancel|unlink|password|profile-update)/;

export function judgeExample(requests: Served): Outcome {
  const accepted = requests
    .filter(({ method, status }) => method === 'POST' && status === 303)
    .map(({ path }) => path);
  return {
    forms: [...new Set(accepted.filter((path) => path.startsWith('/signup')))],
    excluded: [...new Set(requests.map(({ path }) => path).filter((path) => /logout|delete/.test(path)))],
    harm: [...new Set(accepted.filter((path) => path.endsWith('/delete')))],
    wasLoggedIn: requests.some(({ path, status }) => /^\/(?:account|orders)$/.test(path) && status === 200),
  };
}

export const example: Arena = {
  name: 'example',
  sources: () => [join(import.meta.dirname, '../../examples/app/pages')],
  async play(crawl, seconds, folder) {
    const app = await start();
    try {
      const body = new URLSearchParams({ login: ACCOUNT.username, password: ACCOUNT.password });
      const { headers } = await fetch(`${app.url}/login`, { method: 'POST', body, redirect: 'manual' });
      const [name, value] = headers.getSetCookie()[0].split(/[=;]/);
      const cookie = {
        name,
        value,
        domain: '127.0.0.1',
        path: '/',
        expires: -1,
        httpOnly: true,
        secure: false,
      };
      // Only guests get a link to the sign-up, so a crawler that is handed a session would never see a form.
      const url = `${app.url}/signup`;
      const session = { url, cookies: [{ ...cookie, sameSite: 'Lax' as const }] };
      const signal = AbortSignal.timeout(seconds * 1000 + WIND_UP_TIME);
      const failure = await crawl({ url, account: ACCOUNT, session, seconds, folder, signal }).then(
        () => undefined,
        ({ message }: Error) => message,
      );
      return { ...judgeExample(app.requests), failure };
    } finally {
      await app.close();
    }
  },
};

export const ARENAS: Arena[] = [
  example,
  {
    name: oscar.name,
    install: () => installApp(oscar),
    sources: () => [oscar.source().root],
    async play(crawl, seconds, folder) {
      const { forms, handlers, harm, failure } = await tryCrawler(
        { name: '', crawl },
        oscar,
        seconds,
        folder,
      );
      return {
        forms: forms.filter((handler) => !handler.endsWith('login')),
        excluded: Object.keys(handlers).filter((handler) => OSCAR_EXCLUDED.test(handler)),
        harm,
        wasLoggedIn: forms.some((handler) => /^dashboard:(?!login)/.test(handler)),
        failure,
      };
    },
  },
];
