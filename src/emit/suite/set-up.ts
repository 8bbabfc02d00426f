// The files around the tests: Playwright's configuration, the login, and the fixtures that hand it to each test.
import { MASK } from '../../crawl/redactor.js';
import { inputsOf } from '../../crawl/trace.js';
import { GENERATED_BY, indented, jsString, paragraphs } from '../targets/literals.js';
import type { GeneratedFile } from '../targets/target.js';
import { Imports } from './code.js';
import { FormCode } from './form-code.js';
import { type Crawled, formStep, Journey, loginStepOf, URL_VARIABLE } from './journey.js';

/**
 * How a test comes by the account's session. `worker`: each of Playwright's workers logs in once, since an app keeps
 * its flash messages and wizards in the session. `once`: a one-time code serves one login, so all share it.
 * `test`: nothing that Playwright can store holds the login. `file`: the user has saved a session.
 */
export type Sharing = 'none' | 'worker' | 'once' | 'test' | 'file';

/** What the user's machine has. */
export interface Installed {
  /** The module that has Playwright Test. */
  playwright: string;
  /** The path of a browser other than Playwright's own. */
  browser?: string;
}

export const HEADER = `// ${GENERATED_BY}`;
const STATE_VARIABLE = 'CRAWLSENSE_STORAGE_STATE';
/** Playwright empties this folder at the start of each run. */
const SESSION_FILE = "path.join(testInfo.project.outputDir, 'session.json')";

export function sharingOf({ result, trace }: Crawled): Sharing {
  if (result.account.by === 'storage-state') return 'file';
  const login = loginStepOf(result, trace);
  if (login === undefined) return 'none';
  if (trace.access?.keptIn !== 'storage') return 'test';
  return usesCodes({ result, trace }) ? 'once' : 'worker';
}

function usesCodes({ result, trace }: Pick<Crawled, 'result' | 'trace'>): boolean {
  const login = loginStepOf(result, trace);
  return login !== undefined && inputsOf(trace.steps[login]).some(({ secret }) => secret?.kind === 'code');
}

export function setUpFiles(crawled: Crawled, installed: Installed): GeneratedFile[] {
  const { playwright } = installed;
  const sharing = sharingOf(crawled);
  const files = [
    { path: 'playwright.config.ts', text: configuration(crawled, sharing, installed) },
    { path: 'fixtures.ts', text: fixtures(crawled, sharing, playwright) },
    { path: '.gitignore', text: 'test-results/\nplaywright-report/\n' },
  ];
  if (sharing === 'none' || sharing === 'file') return files;
  files.push({ path: 'login.ts', text: login(crawled, playwright) });
  return [
    ...files,
    { path: sharing === 'once' ? 'login.setup.ts' : 'login.spec.ts', text: loginTest(crawled, sharing) },
  ];
}

function configuration(crawled: Crawled, sharing: Sharing, { playwright, browser }: Installed): string {
  const { origin } = new URL(crawled.result.url);
  const { http } = crawled.trace.access ?? {};
  const fromEnvironment = (name: string): string =>
    /^[A-Z_]\w*$/i.test(name) ? `process.env.${name} ?? ''` : `process.env[${jsString(name)}] ?? ''`;
  const projects = [
    'projects: [',
    '  // A second run within 30 seconds finds its code used, and the retry waits for the next.',
    "  { name: 'login', testMatch: 'login.setup.ts' },",
    "  { name: 'app', testMatch: '*.spec.ts', dependencies: ['login'] },",
    '],',
  ];
  const use = [
    'baseURL,',
    ...(http
      ? [
          `httpCredentials: { username: ${fromEnvironment(http.username)}, password: ${fromEnvironment(http.password)}, origin: baseURL },`,
        ]
      : []),
    'launchOptions: { executablePath: browser },',
    'viewport: { width: 1400, height: 900 },',
    "contextOptions: { reducedMotion: 'reduce' },",
    'actionTimeout: 20_000,',
    "screenshot: 'only-on-failure',",
  ];
  return paragraphs(
    [
      HEADER,
      ...(browser ? ["import { existsSync } from 'node:fs';"] : []),
      `import { defineConfig } from ${jsString(playwright)};`,
    ],
    [
      `const baseURL = new URL(process.env.${URL_VARIABLE} || ${jsString(origin)}).origin;`,
      "// Without one, Playwright's own browser is used.",
      `const browser = process.env.CRAWLSENSE_BROWSER || ${browser ? `[${jsString(browser)}].find(existsSync)` : 'undefined'};`,
    ],
    [
      'export default defineConfig({',
      ...indented([
        'fullyParallel: true,',
        ...(sharing === 'test' && usesCodes(crawled)
          ? ['// Each test logs in, and a code serves once.', 'workers: 1,']
          : []),
        '// A test server on SQLite may refuse one of two writes that come at once.',
        'retries: 1,',
        'timeout: 120_000,',
        'expect: { timeout: 15_000 },',
        "outputDir: 'test-results',",
        "build: { external: ['**/runtime.cjs'] },",
        'use: {',
        ...indented(use),
        '},',
        ...(sharing === 'once' ? projects : []),
      ]),
      '});',
    ],
  );
}

const SESSION_FIXTURES: Record<Sharing, string[]> = {
  none: [],
  file: [`storageState: ({ loggedIn }, use) => use(loggedIn ? variable('${STATE_VARIABLE}') : undefined),`],
  once: [`storageState: ({ loggedIn }, use, testInfo) => use(loggedIn ? ${SESSION_FILE} : undefined),`],
  test: [
    '// Playwright cannot store this login, so each test has its own.',
    'page: async ({ page, loggedIn }, use) => {',
    '  if (loggedIn) await logIn(page);',
    '  await use(page);',
    '},',
  ],
  worker: [
    'storageState: ({ loggedIn }, use) => use(loggedIn ? session : undefined),',
    'page: async ({ page, context, loggedIn }, use) => {',
    '  if (loggedIn && !session) await logIn(page);',
    '  await use(page);',
    '  // The app may have renewed its tokens.',
    '  if (loggedIn) session = await context.storageState();',
    '},',
  ],
};

function fixtures({ result }: Crawled, sharing: Sharing, playwright: string): string {
  const imports = new Imports();
  imports.add(playwright, 'test as base');
  if (sharing === 'worker') imports.add(playwright, 'type BrowserContextOptions');
  if (sharing === 'worker' || sharing === 'test') imports.add('./login.js', 'logIn');
  const startsWithToken = sharing === 'none' && result.url.includes(MASK);
  if (sharing === 'file' || startsWithToken) imports.add('./runtime.cjs', 'variable');
  const members = [
    ...(sharing === 'none' ? [] : ['loggedIn: [true, { option: true }],']),
    ...SESSION_FIXTURES[sharing],
    ...(startsWithToken
      ? [
          'page: async ({ page }, use) => {',
          `  await page.goto(variable('${URL_VARIABLE}'));`,
          '  await use(page);',
          '},',
        ]
      : []),
  ];
  return paragraphs(
    [HEADER, ...(sharing === 'once' ? ["import path from 'node:path';"] : []), ...imports.lines()],
    [`export { expect } from ${jsString(playwright)};`],
    sharing === 'worker'
      ? [
          "/** Each worker has its own, so that no test sees another's messages or half-filled steps. */",
          "let session: BrowserContextOptions['storageState'];",
        ]
      : [],
    members.length === 0
      ? ['export const test = base;']
      : [
          `export const test = base.extend${sharing === 'none' ? '' : '<{ loggedIn: boolean }>'}({`,
          ...indented(members),
          '});',
        ],
  );
}

function login(crawled: Crawled, playwright: string): string {
  const { result, trace } = crawled;
  const index = loginStepOf(result, trace) ?? 0;
  const imports = new Imports();
  for (const name of ['expect', 'type Page']) imports.add(playwright, name);
  const journey = new Journey(crawled, imports, index);
  const step = formStep(trace.steps[index]);
  journey.approach(index);
  const form = new FormCode(journey.code, step, trace.access);
  const asked = inputsOf(step).findLast(({ secret }) => secret);
  journey.lines.push(
    ...form.filling(),
    ...form.sending(),
    ...(asked
      ? [`await expect(${journey.code.locator(asked.locator)}, 'The login should pass').toBeHidden();`]
      : []),
  );
  const parameters = usesCodes(crawled) ? 'page: Page, isRetry = false' : 'page: Page';
  return paragraphs(
    [HEADER, ...imports.lines()],
    [`export async function logIn(${parameters}): Promise<void> {`, ...indented(journey.finish()), '}'],
  );
}

function loginTest(crawled: Crawled, sharing: Sharing): string {
  const { result, trace, titles, origins } = crawled;
  const index = loginStepOf(result, trace) ?? 0;
  const journey = new Journey(crawled, new Imports(), index);
  const sign = journey.code.expectSign(titles.signOf(index));
  // Where an app goes after a login depends on the way to it, which the test has cut short.
  const { url, isAddressable } = trace.steps[index];
  if (sign && isAddressable && trace.access?.keptIn === 'storage' && origins.isLasting(url))
    journey.load(jsString(journey.relative(url)));
  const isSetUp = sharing === 'once';
  return paragraphs(
    [
      HEADER,
      ...(isSetUp ? ["import path from 'node:path';"] : []),
      `import { ${sign ? 'expect, ' : ''}test } from './fixtures.js';`,
      "import { logIn } from './login.js';",
    ],
    ['test.use({ loggedIn: false });'],
    [
      `test(${jsString(titles.ofForm(index))}, async ({ page }${isSetUp ? ', testInfo' : ''}) => {`,
      ...indented([
        `await logIn(page${isSetUp ? ', testInfo.retry > 0' : ''});`,
        ...journey.finish(),
        ...(sign ? [sign] : []),
        ...(isSetUp ? [`await page.context().storageState({ path: ${SESSION_FILE} });`] : []),
      ]),
      '});',
    ],
  );
}
