// Runs katana on an app: it logs in, opens the gateway, and gives katana's output the app's own addresses.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { freshTag } from '../../../analysis/values/obey-rules.js';
import { leadsToLogin } from '../../../crawl/offers.js';
import { startAddress } from '../../../crawl/options.js';
import { AppSession } from './app-session.js';
import { Gateway, htmlOf, sendingOf } from './gateway.js';
import type { GuideJob } from './guide.js';
import { readServedPage, type FormRequest, type ServedPage } from './served-page.js';
import { OWN_VARIABLES, SitePolicy } from './site-policy.js';

/** Flags that come later win over these. The page of seeds takes one step of the depth, and each form another. */
const FLAGS = [
  '-automatic-form-fill',
  '-disable-update-check',
  '-depth',
  '10',
  '-strategy',
  'breadth-first',
  '-filter-similar',
];
/** By default, its browser gives up after ten links in a row that are out of sight. */
const BROWSER_FLAGS = ['-max-failure-count', '0'];
const BROWSER_MODE = /^--?(?:headless|hl|hybrid|hh)$/;
/** A link, a name and a password may each have a page. */
const MAX_LOGIN_STEPS = 3;

/** Gives katana's exit status. `files` has the texts of site.json and page.cjs. */
export async function runKatana(
  url: string,
  flags: string[],
  files: { site: string; guide: string },
): Promise<number> {
  const start = startAddress(url);
  const site = JSON.parse(files.site);
  const variables = Object.fromEntries(
    [...OWN_VARIABLES, ...site.variables].map((name) => [name, process.env[name]]),
  );
  const policy = new SitePolicy({ site, url: start.href, variables, tag: freshTag() });
  const session = new AppSession(start.origin);
  const hasBrowser = flags.some((flag) => BROWSER_MODE.test(flag));
  await session
    .load(start.href)
    .catch((cause) => Promise.reject(new Error(`cannot reach ${start.origin}`, { cause })));
  // In a browser, the guide fills a login form that a script renders.
  if (policy.hasAccount && !(await logIn(policy, session)) && !hasBrowser)
    throw new Error('no page has a login form; if a script renders it, pass -headless');

  const gateway = new Gateway(policy, session, () => {
    session.end();
    return logIn(policy, session);
  });
  const entrance = await gateway.open();
  const job: GuideJob = { ...policy.job, url: gateway.inward(start.href), isEager: true };
  if (hasBrowser) gateway.guide = guideScript(files.guide, job);
  const scope = ['-crawl-scope', `^${gateway.origin}/`];
  const katana = spawn(
    'katana',
    ['-u', entrance, ...scope, ...FLAGS, ...(hasBrowser ? BROWSER_FLAGS : []), ...flags],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  createInterface({ input: katana.stdout }).on('line', (line) => {
    if (!gateway.isOwnResult(line)) console.log(gateway.outward(line));
  });
  const stop = (): boolean => katana.kill();
  process.once('SIGTERM', stop);
  try {
    const [status] = await once(katana, 'close').catch((cause) =>
      Promise.reject(new Error('cannot start katana, which must be on the PATH', { cause })),
    );
    return status ?? 1;
  } finally {
    process.off('SIGTERM', stop);
    gateway.close();
  }
}

/** page.cjs is a CommonJS module, so it is given a `module` to fill. */
function guideScript(module: string, job: GuideJob): string {
  return `(module => {${module}\nmodule.exports.installGuide(${JSON.stringify(job)})})({})`;
}

/** Returns whether it found a form to log in with. Throws if the app refused the account. */
async function logIn(policy: SitePolicy, session: AppSession): Promise<boolean> {
  const read = async (response: Response): Promise<ServedPage> =>
    readServedPage(await htmlOf(response), response.url, policy);
  for (const address of policy.loginPages) {
    let page = await read(await session.load(address));
    for (let step = 0; step < MAX_LOGIN_STEPS; step++) {
      const [form, link] = [loginIn(page, session), page.links.find(leadsToLogin)];
      const next = form ?? link;
      if (!next) break;
      const response = await session.load(next.url, form && sendingOf(form));
      page = await read(response);
      if (!form?.hasPassword) continue;
      // A second try may lock the account.
      const isRefused = loginIn(page, session) !== undefined || (!response.ok && response.url === form.url);
      if (isRefused) throw new Error('the app refused the login');
      return true;
    }
  }
  return false;
}

function loginIn({ forms }: ServedPage, { origin }: AppSession): FormRequest | undefined {
  return forms
    .map(({ request }) => request)
    .find((request) => request?.permit === 'login' && new URL(request.url).origin === origin);
}
