// Takes a generated spec to a form: it logs in, fills in the route and opens a dialog. The crawl's rules say what may be sent.
import type { Cookie, Page } from 'playwright-core';
import { dangerPhrases } from '../../analysis/clickables/danger-phrases.js';
import { credentialsOf } from '../../crawl/account.js';
import { addsRecord } from '../../crawl/policy/control-policy.js';
import { isLoginForm, rulingOnForm } from '../../crawl/policy/form-policy.js';
import { Scope } from '../../crawl/policy/scope.js';
import { Redactor } from '../../crawl/redactor.js';
import type { ScreenForm } from '../../crawl/screen.js';
import { freshTag } from '../../analysis/values/obey-rules.js';
import { chooseForm } from '../../runtime/choose-form.js';
import { isGone } from '../../runtime/live-page.js';
import { matchPlan } from '../../runtime/match-plan.js';
import type { FormPlan, Opening } from '../../runtime/plan.js';
import { submitPage, type SubmitOptions } from '../../runtime/playwright/forms.js';
import { RemotePage } from '../../runtime/playwright/remote-page.js';
import { submitButtons } from '../../runtime/press.js';
import { elementsOf, readForms, type ReadForm } from '../../runtime/read-forms.js';
import { settle, until } from '../../runtime/settle.js';
import type { ValueSettings } from '../../workspace/settings/values.js';
import { model } from '../browser/model.js';
import { resolveRoute } from './route-address.js';

export interface SpecSettings {
  loginRoutes: string[];
  values?: ValueSettings;
  /** Ends the test as skipped. */
  skip(reason: string): void;
}

export interface WayToForm {
  /** They are tried in turn. */
  routes: string[];
  needsLogin?: boolean;
  /** What brought the form up in a crawl. */
  opening?: Opening[];
}

export type Reach = (
  page: Page,
  baseURL: string | undefined,
  plan: FormPlan,
  way: WayToForm,
) => Promise<SubmitOptions>;

/** How long a page that has come to rest still gets to show a form, in milliseconds. */
const LATE_FORM_TIME = 2500;
const CLICK_TIME = 3000;
/** A control that is known to come is given longer. */
const OPENING_TIME = 10_000;
/** How many buttons are tried for one that opens the form's dialog. */
const MAX_OPENERS = 3;
/** The least cosine of a form's fields with those of the plan. */
const LEAST_LIKENESS = 0.4;
const HARMLESS = new Set(['search', 'add', 'create', 'sign-up']);
const NO_ACCOUNT = 'It needs a login: set CRAWLSENSE_USERNAME and CRAWLSENSE_PASSWORD.';

/** Makes the function that a test starts with. It gives the options to submit the form with. */
export function reacher(settings: SpecSettings): Reach {
  // Tests share a session where cookies carry it, since apps limit how often one may log in.
  const session: Cookie[] = [];
  return async (page, baseURL, plan, way) => {
    const base = process.env.CRAWLSENSE_URL || baseURL;
    if (!base) throw new Error("Set CRAWLSENSE_URL, or Playwright's baseURL, to the app's address.");
    const approach = new Approach(page, base, plan, settings, session);
    const reasons: string[] = [];
    for (const route of way.routes) {
      const reason = await approach.by(route, way);
      if (reason === undefined) return { credentials: approach.credentials, unique: true };
      reasons.push(reason);
    }
    settings.skip(reasons[0]);
    throw new Error(reasons[0]);
  };
}

interface Shown {
  own?: ScreenForm;
  login?: ScreenForm;
}

class Approach {
  readonly credentials: { username?: string; password?: string };
  private session: 'none' | 'borrowed' | 'own' = 'none';
  private opener = '';

  constructor(
    private readonly page: Page,
    private readonly base: string,
    private readonly plan: FormPlan,
    private readonly settings: SpecSettings,
    private readonly cookies: Cookie[],
  ) {
    const { username, password } = credentialsOf({}, settings.values);
    this.credentials = { username, password };
  }

  /** Leaves the page at the form. Otherwise it gives the reason why the form is not to be sent. */
  async by(route: string, { needsLogin, opening = [] }: WayToForm): Promise<string | undefined> {
    if (this.plan.kind === 'login' && !this.hasAccount) return NO_ACCOUNT;
    if (needsLogin || !this.isForVisitors) await this.logIn();
    const resolved = await resolveRoute(this.base, route, (address) => this.linksAt(address));
    if ('missing' in resolved) return `Set ${resolved.missing} to the value for ${route}.`;

    let shown = await this.visit(resolved.address, opening.length > 0 ? 0 : LATE_FORM_TIME);
    // A form that adds a user looks like a sign-up.
    if (!shown.own && (await this.logIn())) shown = await this.visit(resolved.address);
    if (!shown.own && shown.login && !this.hasAccount) return NO_ACCOUNT;
    const form = shown.own ?? (await this.behind(opening)) ?? (await this.behindOpener(resolved.address));
    return form
      ? this.objectionTo(form)
      : `${route} does not show it. In a test of your own, open it and submit it.`;
  }

  private get isForVisitors(): boolean {
    return ['login', 'registration', 'recovery'].includes(this.plan.kind ?? '');
  }

  private get hasAccount(): boolean {
    return this.credentials.password !== undefined;
  }

  /** Returns whether this call has begun a session. */
  private async logIn(): Promise<boolean> {
    if (this.session !== 'none' || !this.hasAccount) return false;
    if (this.cookies.length > 0) {
      await this.page.context().addCookies(this.cookies);
      this.session = 'borrowed';
      return true;
    }
    for (const route of [...this.settings.loginRoutes, '/']) {
      const resolved = await resolveRoute(this.base, route, async () => []);
      if ('address' in resolved) await this.page.goto(resolved.address);
      if ((await this.look(({ login }) => login)).login) return this.sendLogin();
    }
    return false;
  }

  private async sendLogin(): Promise<true> {
    const { page, credentials } = this;
    const options = { classifier: await model(), credentials, plan: { kind: 'login', fields: [] } };
    const { outcome, errors, evidence } = await submitPage(page, {}, options);
    if (outcome === 'failed') throw new Error(`The login failed: ${[evidence.reason, ...errors].join('; ')}`);
    this.cookies.splice(0, Infinity, ...(await page.context().cookies()));
    this.session = 'own';
    return true;
  }

  /** Logs in where the page asks for it in the place of the form. */
  private async visit(address: string, time = LATE_FORM_TIME): Promise<Shown> {
    const response = await this.page.goto(address);
    if ((response?.status() ?? 0) >= 500) throw new Error(`${address} answered ${response?.status()}.`);
    const shown = await this.look(({ own, login }) => own ?? login, response?.ok() === false ? 0 : time);
    if (shown.own || !shown.login || !this.hasAccount || this.session === 'own') return shown;
    await this.sendLogin();
    return this.visit(address, time);
  }

  private async linksAt(address: string): Promise<string[]> {
    await this.visit(address, 0);
    return this.page
      .locator('a[href]')
      .evaluateAll((links: HTMLAnchorElement[]) => links.map(({ href }) => href));
  }

  private async behind(opening: Opening[]): Promise<ScreenForm | undefined> {
    if (opening.length === 0) return undefined;
    for (const step of opening) {
      const controls =
        'role' in step
          ? this.page.getByRole(step.role as Parameters<Page['getByRole']>[0], {
              name: step.name,
              exact: true,
            })
          : this.page.locator(step.selector);
      // What it opens may be open already.
      const [control, timeout] = [controls.first(), OPENING_TIME];
      await (step.hover ? control.hover({ timeout }) : control.click({ timeout })).catch(() => undefined);
      if ('name' in step) this.opener = step.name;
    }
    return (await this.look(({ own }) => own)).own;
  }

  /** Tries the buttons and tabs whose captions say that they add something. */
  private async behindOpener(address: string): Promise<ScreenForm | undefined> {
    const { page } = this;
    const controls = page
      .locator('button:not([type=submit], form button:not([type])), a, [role=button], [role=tab], summary')
      .filter({ visible: true });
    const captions = await controls.evaluateAll((all) =>
      all.map((one) => one.ariaLabel ?? one.textContent?.trim() ?? ''),
    );
    const openers = [...captions.entries()].filter(
      ([, caption]) => addsRecord(caption) && !dangerPhrases().inText(caption),
    );
    for (const [tries, [index, caption]] of openers.slice(-MAX_OPENERS).reverse().entries()) {
      if (tries > 0) await this.visit(address, 0);
      // One that is covered or disabled opens nothing.
      await controls
        .nth(index)
        .click({ timeout: CLICK_TIME })
        .catch(() => undefined);
      const { own } = await this.look((shown) => shown.own);
      this.opener = caption;
      if (own) return own;
    }
    return undefined;
  }

  /** A link that was clicked, or a script, may replace the page while it is read. */
  private look(isEnough: (shown: Shown) => unknown, time = LATE_FORM_TIME): Promise<Shown> {
    return this.read(isEnough, time).catch(async (error: Error) => {
      if (!isGone(error)) throw error;
      await this.page.waitForLoadState();
      return this.read(isEnough, time);
    });
  }

  private async read(isEnough: (shown: Shown) => unknown, time: number): Promise<Shown> {
    const classifier = await model();
    let shown: Shown = {};
    await RemotePage.using(this.page, (live) =>
      until(async () => {
        await settle(live);
        const all = (await readForms(live, classifier)).filter((form) => form.shown.length > 0);
        const buttons = await submitButtons(live, all.map(elementsOf));
        const forms = all.map((read, index) => ({ read, caption: buttons[index]?.caption ?? '' }));
        const login = forms.find((form) => isLoginForm(form, this.page.url()));
        const chosen = await chooseForm(live, all, this.plan);
        const own = forms.find(({ read }) => read === chosen && this.fits(read));
        shown = { login, own: own === login && this.plan.kind !== 'login' ? undefined : own };
        return isEnough(shown);
      }, time),
    );
    return shown;
  }

  /** A field or two in common do not make it the planned form. */
  private fits(read: ReadForm): boolean {
    const { fields } = this.plan;
    const matched = matchPlan(fields, read).filter(Boolean).length;
    return matched >= LEAST_LIKENESS * Math.sqrt(fields.length * read.shown.length);
  }

  private async objectionTo(form: ScreenForm): Promise<string | undefined> {
    if (this.plan.kind === 'login' && isLoginForm(form, this.page.url())) return undefined;
    const headings = await this.page.getByRole('heading').allInnerTexts();
    const setting = {
      url: this.page.url(),
      heading:
        (form.read.dialog === undefined ? (headings.find(addsRecord) ?? headings[0]) : headings.at(-1)) ?? '',
      opener: this.opener,
      isSignedIn: this.session !== 'none' || !this.isForVisitors,
      isTouched: false,
      tag: freshTag(),
    };
    const ruling = rulingOnForm(form, setting, {
      scope: new Scope(new URL(this.base), {}),
      submit: 'all',
      allowDangerous: false,
      secrets: new Redactor(this.credentials),
      sessionTokens: new Set(),
    });
    if (typeof ruling === 'string' && HARMLESS.has(ruling)) return undefined;
    return `It ${typeof ruling === 'string' ? 'would alter existing data' : ruling.reason}. Submit it in a test of your own.`;
  }
}
