// `forms.spec.ts`: a test for each form that goes to it and submits it, or says why it does not.
import { ACTION_WORDS } from '../../crawl/action-words.js';
import { words } from '../../text/words.js';
import { formsByFunction } from './form-functions.js';
import { header, indented, jsMembers, jsString, paragraphs } from './literals.js';
import { wayTo, type PlannedForm } from './plan.js';
import type { GeneratedFile } from './target.js';

const HEADER = [
  ...header('//', [
    'Start a test copy of the app, and run:',
    '  CRAWLSENSE_URL=http://localhost:3000 CRAWLSENSE_USERNAME=… CRAWLSENSE_PASSWORD=… npx playwright test',
    "Playwright's `baseURL` does for the first. The tests add records, and change none that they find.",
  ]),
  "import { expect, test } from '@playwright/test';",
  "import * as forms from './forms.js';",
  "import { reacher } from './runtime.cjs';",
];

/** A form in a layout is on every page, and any will do. */
const MAX_ROUTES = 4;
/** A route that says that it creates is worth one more parameter, but not two. */
const CREATING_BONUS = 1.5;
const TEST_TIME = '120_000';

/** Undefined where no form has a route. Forms that are alike share a test. */
export function specFile(forms: PlannedForm[]): GeneratedFile | undefined {
  const named = formsByFunction(forms).map((alike) => ({
    ...alike[0],
    crawled: alike.find(({ crawled }) => crawled)?.crawled,
    views: alike.flatMap(({ views }) => views),
  }));
  if (named.every((form) => routesOf(form).length === 0)) return undefined;

  const logins = named.filter(({ kind }) => kind === 'login');
  const loginRoutes = [...new Set(logins.flatMap((form) => routesToTry(form).filter(isPlain).slice(0, 1)))];
  const site = [
    `loginRoutes: ${listOf(loginRoutes.sort(loginPagesFirst))}`,
    ...jsMembers({ values: named[0].values }),
  ];
  const text = paragraphs(
    HEADER,
    [`test.describe.configure({ timeout: ${TEST_TIME} });`],
    [
      '/** Goes to a form, logging in where the app asks for it. It skips the test if the form must not be sent. */',
      'const reach = reacher({',
      ...indented([...site, 'skip: (reason) => test.skip(true, reason)'].map((member) => `${member},`)),
      '});',
    ],
    ...named.map(testOf),
  );
  return { path: 'forms.spec.ts', text };
}

function testOf(form: PlannedForm): string[] {
  const name = form.function ?? '';
  const routes = routesToTry(form);
  const reason = whySkipped(form, routes);
  const shown = routes.length > 0 ? routes : routesOf(form).slice(0, MAX_ROUTES);
  const title = jsString(shown.length > 0 ? `${name} at ${shown[0]}` : name);
  const { opening, needsLogin = wayTo(form).needsLogin } = form.crawled ?? {};
  const members = [
    `routes: ${listOf(shown)}`,
    ...jsMembers({ needsLogin: needsLogin || undefined, opening }),
  ];
  const way = `{ ${members.join(', ')} }`;
  const steps = [
    `const options = await reach(page, baseURL, forms.plan${name}, ${way});`,
    `const { outcome, errors, evidence } = await forms.submit${name}(page, {}, options);`,
    "expect(outcome, [evidence.reason, ...errors].join('\\n')).toBe('passed');",
  ];
  return [
    `test(${title}, async ({ page, baseURL }) => {`,
    ...indented([...(reason ? [`test.skip(true, ${jsString(reason)});`] : []), ...steps]),
    '});',
  ];
}

function whySkipped(form: PlannedForm, routes: string[]): string | undefined {
  const byHand = `In a test of your own, open it and call submit${form.function}.`;
  if (form.kind === 'confirm-deletion') return `It would delete data or log out. ${byHand}`;
  if (form.kind === 'change-password') return `It would change a password. ${byHand}`;
  if (routesOf(form).length === 0) return `Its route is not known. ${byHand}`;
  if (routes.length === 0) return `It would alter existing data. ${byHand}`;
  const needsPerson = form.fields.some(({ status }) => status === 'needs-person');
  return needsPerson
    ? `It has a captcha or a one-time code, which needs a value from you. ${byHand}`
    : undefined;
}

/** The address at which a crawl found it comes first. A colon there is no parameter's. */
function routesOf(form: PlannedForm): string[] {
  return [...new Set([form.crawled?.address?.replaceAll(':', '%3A') ?? [], wayTo(form).routes].flat())];
}

/** After a crawl's address come those that say that they create, and then those with few parameters. None says that it alters. */
function routesToTry(form: PlannedForm): string[] {
  const conceptsOf = (route: string): string[] =>
    ACTION_WORDS.in(route.split('/').findLast((step) => words(step).length > 0 && isPlain(step)) ?? '');
  const creates = (route: string): boolean => conceptsOf(route).includes('create');
  const alters = (route: string): boolean =>
    !creates(route) &&
    conceptsOf(route).some((concept) => ['edit', 'save', 'switch', 'rework'].includes(concept));
  const cost = (route: string): number => route.split(':').length - (creates(route) ? CREATING_BONUS : 0);
  const routes = routesOf(form);
  const crawled = routes.splice(0, form.crawled?.address ? 1 : 0);
  return [...crawled, ...routes.sort((a, b) => cost(a) - cost(b))]
    .filter((route) => !alters(route))
    .slice(0, MAX_ROUTES);
}

function isPlain(route: string): boolean {
  return !/[:*]/.test(route);
}

function loginPagesFirst(first: string, second: string): number {
  const isLogin = (route: string): number => Number(ACTION_WORDS.in(route).includes('login'));
  return isLogin(second) - isLogin(first) || first.length - second.length;
}

function listOf(texts: string[]): string {
  return `[${texts.map(jsString).join(', ')}]`;
}
