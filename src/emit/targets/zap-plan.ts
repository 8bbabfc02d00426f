// The plan for ZAP's Automation Framework. It has only the jobs that can be kept off every dangerous control.
import { clickedTags } from './control-rules.js';
import { noticeAt, unexcludedNotices, type Notice, type Plan } from './plan.js';
import { loginRoutesOf, seedsOf } from './site.js';
import { blindExclusions } from './url-patterns.js';

const CONTEXT = 'app';
const USER = 'tester';

interface Login {
  path: string;
  /** The names of their environment variables. */
  username: string;
  password: string;
}

export function automationPlan(plan: Plan, configs: (readonly [string, string])[]): unknown {
  const login = loginOf(plan);
  const user = login && { user: USER };
  const excluded = blindExclusions(plan);
  // The requestor keeps to no exclusion.
  const seeds = seedsOf(plan).filter((seed) => !excluded.some((url) => new RegExp(url, 'i').test(seed)));
  const requests = seeds.map((path) => ({ url: `\${TARGET_URL}${path}` }));
  const common = { context: CONTEXT, ...user, logoutAvoidance: !plan.allowDangerous };
  // The spider posts every form that it finds, and only an address can keep it from one.
  const postForm = !plan.unexcluded.some(({ sentBy }) => sentBy === 'form');
  return {
    env: {
      contexts: [
        {
          name: CONTEXT,
          urls: ['${TARGET_URL}'],
          excludePaths: excluded.map((url) => `(?i).*${url}.*`),
          ...(login && authentication(login)),
        },
      ],
      ...(configs.length > 0 && { configs: Object.fromEntries(configs) }),
    },
    jobs: [
      // The spider also starts from each address that ZAP has requested.
      ...(requests.length > 0 ? [{ type: 'requestor', ...(user && { parameters: user }), requests }] : []),
      { type: 'spider', parameters: { ...common, processForm: true, postForm } },
      ...browserJobs(plan, common),
      { type: 'passiveScan-wait' },
      { type: 'report', parameters: { template: 'traditional-html', reportFile: 'zap-report.html' } },
    ],
  };
}

export function loginUsage(plan: Plan): string[] {
  const login = loginOf(plan);
  return login ? [`It logs in with ${login.username} and ${login.password}.`] : [];
}

export function dangerNotices({ unexcluded }: Plan): Notice[] {
  const fault = 'this dangerous control has no address of its own to exclude, so the plan';
  return unexcluded.flatMap((control) => {
    const { sentBy, hasRule } = control;
    const losses = [
      ...(sentBy === 'form' ? ['posts no form'] : []),
      hasRule ? 'cannot use spiderClient' : 'starts no spider in a browser',
    ];
    return [
      noticeAt(control, 'unsupported', `${fault} ${losses.join(' and ')}; see --allow-dangerous`),
      ...(sentBy === 'link' ? unexcludedNotices([control], 'ZAP') : []),
    ];
  });
}

/**
 * `spiderClient` types the values and finds custom clickables, but clicks all that has no excluded address.
 * `spiderAjax` takes no values, but leaves elements alone. It gets no further tags to click: it would click each `div`,
 * and so the button in the middle of one.
 */
function browserJobs({ unexcluded, exclusions }: Plan, parameters: object): object[] {
  if (unexcluded.length === 0) return [{ type: 'spiderClient', parameters }];
  if (unexcluded.some(({ hasRule }) => !hasRule)) return [];
  const excludedElements = exclusions
    .flatMap(({ tag, xpath }) =>
      clickedTags(tag).map((element) => ({ element, xpath: withPathsParted(xpath) })),
    )
    // ZAP refuses two exclusions with one description.
    .map((one, index) => ({ description: `Dangerous control ${index + 1}`, ...one }));
  return [{ type: 'spiderAjax', parameters: { ...parameters, randomInputs: false, excludedElements } }];
}

/**
 * The Crawljax in `spiderAjax` capitalises each word between two slashes, in a quoted address too.
 * So `@href='/my/account'` becomes `@href=concat('/my','/account')`.
 */
function withPathsParted(xpath: string): string {
  return xpath.replace(/(?<==)'[^']*'/g, (literal) => {
    const parts = literal.split(/(?<=[/|:][a-z_]+)(?=[/|[])/i);
    return parts.length > 1 ? `concat(${parts.join("','")})` : literal;
  });
}

/** Undefined where the sources have no login form. */
function loginOf(plan: Plan): Login | undefined {
  const form = plan.forms.find(({ kind, omitted }) => kind === 'login' && !omitted);
  return (
    form && {
      path: loginRoutesOf(plan)[0] ?? '/',
      username: form.values.login?.username?.env ?? 'CRAWLSENSE_USERNAME',
      password: form.values.login?.password?.env ?? 'CRAWLSENSE_PASSWORD',
    }
  );
}

/** The Authentication Helper add-on finds the form's fields in a browser, and works out how the session is kept. */
function authentication({ path, username, password }: Login): object {
  return {
    authentication: {
      method: 'browser',
      parameters: { loginPageUrl: `\${TARGET_URL}${path}` },
      verification: { method: 'autodetect' },
    },
    sessionManagement: { method: 'autodetect' },
    users: [{ name: USER, credentials: { username: `\${${username}}`, password: `\${${password}}` } }],
  };
}
