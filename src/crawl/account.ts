// The account that a crawl is given, and logging in with it.
import { setTimeout as pause } from 'node:timers/promises';
import { TOTP } from 'otpauth';
import { attributeText } from '../page/form.js';
import { type Knowledge, submitRead } from '../runtime/playwright/forms.js';
import type { Submitted } from '../runtime/submitted.js';
import type { ValueSettings } from '../workspace/settings/values.js';
import { tokensIn } from './address.js';
import type { AccountReport } from './crawl-result.js';
import { leadsToLogin, showsLogout } from './offers.js';
import type { ExplorerOptions } from './options.js';
import { isLoginForm, isPassword, shownFields } from './policy/form-policy.js';
import { FormRecorder } from './replay/recorder.js';
import type { Control, Screen, ScreenForm } from './screen.js';
import type { Session, StorageState } from './session.js';
import type { Access, Route, SentPart } from './trace.js';

export type Credentials = NonNullable<ExplorerOptions['credentials']>;

/** A name, a password and a code may each have a page. */
const MAX_LOGIN_STEPS = 3;
/** What the only field of a page that asks for a one-time code may be taken for. */
const CODE_TOPICS = ['one-time-code', 'code', 'number', 'other'];

/** The given ones, or else those of the environment, or else the project's. */
export function credentialsOf(given: Credentials = {}, { login = {} }: ValueSettings = {}): Credentials {
  const { env } = process;
  const inProject = (value: typeof login.username): string | undefined =>
    typeof value === 'object' ? env[value.env] : value;
  return {
    username: given.username ?? (env.CRAWLSENSE_USERNAME || inProject(login.username)),
    password: given.password ?? (env.CRAWLSENSE_PASSWORD || inProject(login.password)),
    totpSecret: given.totpSecret ?? (env.CRAWLSENSE_TOTP_SECRET || undefined),
    httpUsername: given.httpUsername ?? (env.CRAWLSENSE_HTTP_USERNAME || undefined),
    httpPassword: given.httpPassword ?? (env.CRAWLSENSE_HTTP_PASSWORD || undefined),
  };
}

export class Account {
  readonly report: AccountReport;
  readonly access: Access;
  /** Where the login form is, once that is known. */
  way: Route | undefined;
  /** The fields of the form that first logged it in. Another form that merely looks like a login may be for settings. */
  private knownFields: string | undefined;
  private readonly codes: TOTP | undefined;
  private lastCode: string | undefined;
  /** The app has shown a logout control. If its login link then comes back in place of that, the session has ended. */
  private hasLogout = false;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    readonly credentials: Credentials,
    hasStoredSession: boolean,
    private readonly origins: string[],
    private readonly knowledge: Knowledge,
  ) {
    this.report = hasStoredSession
      ? { status: 'logged-in', by: 'storage-state', logins: 0 }
      : { status: this.hasCredentials ? 'unused' : 'none', logins: 0 };
    this.access = {
      username: variableOf('username', knowledge),
      password: variableOf('password', knowledge),
    };
    this.codes = credentials.totpSecret === undefined ? undefined : codesOf(credentials.totpSecret);
  }

  get hasCredentials(): boolean {
    return this.credentials.username !== undefined || this.credentials.password !== undefined;
  }

  /** A code serves once, so further sessions start as copies of the first. */
  get usesCodes(): boolean {
    return this.lastCode !== undefined;
  }

  /** The answer to an HTTP challenge. The account's own credentials serve where it has none for that. */
  readonly answerChallenge = (isRepeated: boolean): { username: string; password: string } | undefined => {
    const { credentials, report } = this;
    const { httpUsername: username = credentials.username, httpPassword: password = credentials.password } =
      credentials;
    if (username === undefined || password === undefined) return undefined;
    this.access.http = {
      username: credentials.httpUsername === undefined ? this.access.username : 'CRAWLSENSE_HTTP_USERNAME',
      password: credentials.httpPassword === undefined ? this.access.password : 'CRAWLSENSE_HTTP_PASSWORD',
    };
    // Otherwise the challenge is only a gate before the app's own login.
    const isTheLogin = credentials.httpUsername === undefined || !this.hasCredentials;
    if (isRepeated && (report.by ?? 'http') === 'http')
      Object.assign(report, {
        status: 'refused',
        by: 'http',
        reason: 'the server asked for other credentials',
      });
    else if (isTheLogin && !report.by) Object.assign(report, { status: 'logged-in', by: 'http' });
    return isRepeated ? undefined : { username, password };
  };

  /** Whether a page that a logged-in session has come to shows that it is so no longer. */
  hasLapsed(screen: Screen | undefined, status: number | undefined): boolean {
    if (status === 401) return true;
    if (!screen) return false;
    if (showsLogout(screen)) {
      this.hasLogout = true;
      return false;
    }
    const asksForLogin = screen.forms.some(
      (form) => isLoginForm(form, screen.url) && this.isOwnLogin(form, screen),
    );
    const isLoginLink = (control: Control): boolean =>
      !control.isHidden && control.url === this.way?.url && leadsToLogin(control);
    return asksForLogin || (this.hasLogout && screen.controls.some(isLoginLink));
  }

  /** One at a time, since a refusal of several at once could lock the account. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => 'The next one has its own try.');
    return result;
  }

  /** Sends the login form that the session shows, and those that follow it. Undefined where it shows none. `parts` gains each. */
  async logIn(session: Session, parts?: SentPart[]): Promise<Submitted | undefined> {
    const before = parts && (await storedBy(session));
    let last: Submitted | undefined;
    const asked = new Set<string>();
    for (let steps = 0; steps <= MAX_LOGIN_STEPS; steps++) {
      const form = this.formIn(session.screen, steps > 0);
      if (!form || last?.outcome === 'failed' || last?.outcome === 'skipped') break;
      const fields = shownFields(form.read);
      const question = fields.some(isPassword) ? 'password' : codeField(form) ? 'code' : 'name';
      if (last && (asked.has(question) || (question === 'code' && !this.codes)))
        return refusal(
          last,
          asked.has(question) ? 'the form came back' : 'it asks for a code: set CRAWLSENSE_TOTP_SECRET',
        );
      asked.add(question);
      this.knownFields ??= fieldsOf(form);
      last = await this.send(session, form, parts);
    }
    if (before) this.access.keptIn = await holderOfLogin(session, before);
    if (last?.outcome === 'passed' || last?.outcome === 'unknown') {
      const hasPassed = asked.has('password') || this.credentials.password === undefined;
      return hasPassed ? { ...last, outcome: 'passed' } : refusal(last, 'it never asked for the password');
    }
    return last;
  }

  private isOwnLogin(form: ScreenForm, { url }: Screen): boolean {
    const isFirst = this.knownFields === undefined && this.report.by !== 'storage-state';
    return isFirst || fieldsOf(form) === this.knownFields || leadsToLogin({ caption: form.caption, url });
  }

  private formIn(screen: Screen | undefined, isLaterStep: boolean): ScreenForm | undefined {
    if (!screen) return undefined;
    const login = screen.forms.find((form) => isLoginForm(form, screen.url));
    if (!isLaterStep) return login && this.isOwnLogin(login, screen) ? login : undefined;
    const asksForCode = (form: ScreenForm): boolean =>
      !form.read.isInMargin && codeField(form)?.topic === 'one-time-code';
    return screen.forms.find(asksForCode) ?? (showsLogout(screen) ? undefined : login);
  }

  private async send(session: Session, form: ScreenForm, parts?: SentPart[]): Promise<Submitted> {
    const { username, password } = this.credentials;
    const field = this.codes && codeField(form);
    const overrides = field ? { [field.topic]: await this.freshCode() } : {};
    // Whatever it was taken for, it is to get the credentials.
    const read = { ...form.read, answer: { ...form.read.answer, kind: 'login' as const } };
    const options = {
      ...this.knowledge,
      credentials: { username, password, origin: this.origins },
      isOneStep: true,
      watcher: parts && new FormRecorder(session.tab.live, undefined, field?.topic),
    };
    const sent = await session.act('login', () => submitRead(session.tab.live, read, overrides, options));
    parts?.push(...(options.watcher?.parts ?? []));
    return { ...sent, fields: sent.fields.map((each) => ({ ...each, value: null })) };
  }

  private async freshCode(): Promise<string> {
    const codes = this.codes as TOTP;
    if (codes.generate() === this.lastCode) await pause(codes.remaining());
    return (this.lastCode = codes.generate());
  }
}

/** The variable that a test is to read a credential from. */
function variableOf(part: 'username' | 'password', { values }: Knowledge): string {
  const [usual, inProject] = [`CRAWLSENSE_${part.toUpperCase()}`, values?.login?.[part]];
  return typeof inProject === 'object' && !process.env[usual] ? inProject.env : usual;
}

/** All that Playwright can carry over to another session, and the number of the tab's document. */
async function storedBy({ context, tab }: Session): Promise<{ state: StorageState; document: number }> {
  return { state: await context.storageState(), document: tab.live.navigations };
}

/** What holds a login that has just passed. One that has outlasted a page load must be stored, even if nothing shows it. */
async function holderOfLogin(
  session: Session,
  before: Awaited<ReturnType<typeof storedBy>>,
): Promise<Access['keptIn']> {
  const { state, document } = await storedBy(session);
  const isStored =
    state.cookies.some(({ httpOnly }) => httpOnly) || JSON.stringify(state) !== JSON.stringify(before.state);
  const links = session.screen?.controls.flatMap(({ url }) => url ?? []) ?? [];
  const withToken = links.filter((url) => tokensIn(url).length > 0);
  if (withToken.length > links.length / 2) return 'address';
  const hasSessionStorage = await session.tab.page
    .evaluate(() => sessionStorage.length > 0)
    .catch(() => false);
  return isStored || (document !== before.document && !hasSessionStorage) ? 'storage' : 'page';
}

function fieldsOf({ read }: ScreenForm): string {
  return shownFields(read)
    .map(({ field }) => attributeText(field, 'name') || field.label)
    .join();
}

function codeField({ read }: ScreenForm): { topic: string } | undefined {
  const fields = shownFields(read).filter(({ live }) => live.control === 'text');
  return (
    fields.find(({ topic }) => topic === 'one-time-code') ??
    (fields.length === 1 && CODE_TOPICS.includes(fields[0].topic) && !isPassword(fields[0])
      ? fields[0]
      : undefined)
  );
}

function refusal(sent: Submitted, reason: string): Submitted {
  return { ...sent, outcome: 'failed', evidence: { ...sent.evidence, reason } };
}

/** No message quotes the secret. */
export function codesOf(secret: string): TOTP {
  try {
    return new TOTP({ secret: secret.replace(/[\s-]/g, '').toUpperCase() });
  } catch {
    throw new Error('the TOTP secret must be in Base32, as an app shows it beside its QR code');
  }
}
