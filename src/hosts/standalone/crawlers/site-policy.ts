// What another crawler may send to an app, and with which values: the crawl's own rules, with the site's plan.
import type { FieldValue } from '../../../analysis/values/field-value.js';
import { conceptsIn } from '../../../crawl/action-words.js';
import { commandsIn } from '../../../crawl/address.js';
import type { Ruling } from '../../../crawl/policy/control-policy.js';
import { isLoginForm, rulingOnForm, type Surroundings } from '../../../crawl/policy/form-policy.js';
import type { Rules } from '../../../crawl/policy/request-policy.js';
import { Scope } from '../../../crawl/policy/scope.js';
import { Redactor } from '../../../crawl/redactor.js';
import type { ScreenForm } from '../../../crawl/screen.js';
import { RouteTable, usualMount } from '../../../crawl/source/route-table.js';
import { checkedSite, type Site } from '../../../crawl/source/site.js';
import { FormTies, marksOf } from '../../../crawl/source/ties.js';
import type { Permit } from '../../../crawl/trace.js';
import type { DescribedForm } from '../../../runtime/live-field.js';
import { OverriddenValues } from '../../../runtime/overrides.js';
import type { ReadForm } from '../../../runtime/read-forms.js';
import type { ValueSources } from '../../../runtime/slots.js';

/** One crawl, as plain data. */
export interface Job {
  site: Site;
  /** The start address. */
  url: string;
  /** `OWN_VARIABLES` and the site's, as far as they are set. */
  variables: Record<string, string | undefined>;
  /** What the names of this crawl's records end in. */
  tag: string;
}

const USERNAME = 'CRAWLSENSE_USERNAME';
const PASSWORD = 'CRAWLSENSE_PASSWORD';
const ALLOWED_ORIGINS = 'CRAWLSENSE_ALLOW_ORIGIN';
export const OWN_VARIABLES = [USERNAME, PASSWORD, ALLOWED_ORIGINS];

export class SitePolicy {
  readonly rules: Rules;
  readonly hasAccount: boolean;
  private readonly variables: Job['variables'];
  private ties: FormTies | undefined;

  constructor(readonly job: Job) {
    const { site, url, variables } = job;
    const { login } = checkedSite(site).values;
    const username = variables[USERNAME] || variables[login?.username?.env ?? ''];
    const password = variables[PASSWORD] || variables[login?.password?.env ?? ''];
    this.variables = { ...variables, [USERNAME]: username, [PASSWORD]: password };
    this.hasAccount = Boolean(username || password);
    this.rules = {
      scope: new Scope(new URL(url), {
        site,
        allowOrigin: variables[ALLOWED_ORIGINS]?.match(/[^\s,]+/g) ?? [],
      }),
      submit: 'all',
      allowDangerous: site.allowDangerous,
      secrets: new Redactor({ username, password }),
      sessionTokens: new Set(),
    };
  }

  get seeds(): string[] {
    return this.job.site.seeds.map((seed) => this.addressOf(seed));
  }

  /** Where to look for the login form. */
  get loginPages(): string[] {
    return this.hasAccount
      ? [...this.job.site.loginRoutes.map((route) => this.addressOf(route)), this.job.url]
      : [];
  }

  /** Undefined for a form that must not be sent. */
  permitFor(form: ScreenForm, page: Pick<Surroundings, 'url' | 'heading' | 'opener'>): Permit | undefined {
    if (isLoginForm(form, page.url)) return this.hasAccount ? 'login' : undefined;
    const rule = (isSignedIn: boolean): Ruling =>
      rulingOnForm(
        form,
        { ...page, isSignedIn, isTouched: page.opener !== '', tag: this.job.tag },
        this.rules,
      );
    // These crawlers have no second session for a guest, so a sign-up that says what it is goes from the account's.
    const saysSignUp = [form.caption, ...commandsIn(page.url)].flatMap(conceptsIn).includes('signUp');
    const ruling = saysSignUp && rule(false) === 'sign-up' ? 'sign-up' : rule(this.hasAccount);
    // A form that is sent as it stands tries no value, and may still rewrite its row.
    return typeof ruling === 'string' && ruling !== 'keep' ? ruling : undefined;
  }

  /** The account goes into login forms alone. */
  sourcesFor({ read, caption }: ScreenForm, url: string, permit: Permit): ValueSources {
    const { site, tag } = this.job;
    const reveal = (value: FieldValue, form: DescribedForm): FieldValue => this.reveal(value, form);
    if (permit === 'login') {
      const login = { username: { env: USERNAME }, password: { env: PASSWORD } };
      return { values: new OverriddenValues({}, { ...site.values, login }), reveal };
    }
    this.ties ??= new FormTies(site.forms, new RouteTable(site.routes, this.job.url));
    const source = this.ties.sourceOf(marksOf(read, url, caption));
    return {
      values: new OverriddenValues({}, { ...site.values, login: undefined }),
      plan: source && { fields: source.fields },
      reveal,
      tag,
    };
  }

  private reveal(value: FieldValue, { actions }: DescribedForm): FieldValue {
    if (!value.env) return value;
    const staysHome = actions.every(
      (action) => !action.startsWith('http') || this.rules.scope.allowsOrigin(action),
    );
    const secret = staysHome ? this.variables[value.env] : undefined;
    return secret === undefined ? { value: null, status: 'unsolved' } : { ...value, value: secret };
  }

  private addressOf(route: string): string {
    return new URL(usualMount(new URL('.', this.job.url).href, route) + route).href;
  }
}

/** Only a form of that kind is given the account, and the model may have taken this one for another. */
export function asPermitted(read: ReadForm, permit: Permit): ReadForm {
  return permit === 'login' ? { ...read, answer: { ...read.answer, kind: 'login' } } : read;
}
