import type { DescribedForm } from '../live-field.js';
import type { FieldValue } from '../../analysis/values/field-value.js';
import type { ValueSettings } from '../../workspace/settings/values.js';
import { withoutSecrets } from '../without-secrets.js';
import type { RemotePage } from './remote-page.js';

export interface Credentials {
  username?: string;
  password?: string;
  /** The only origin, or origins, to get these and the project's other secrets. By default, that of the page's main frame. */
  origin?: string | string[];
}

// No environment variable can have these names.
export const USERNAME = 'the given username';
export const PASSWORD = 'the given password';

/** Keeps secrets out of the value maker, and hands them to one origin alone. */
export class Secrets {
  private readonly origins: string[];
  private readonly given: Map<string, string | undefined>;
  private readonly revealed = new Set<string>();

  constructor(
    private readonly page: RemotePage,
    { username, password, origin }: Credentials = {},
  ) {
    this.origins = [origin ?? page.agent.frame.page().url()].flat().flatMap((each) => originOf(each) ?? []);
    this.given = new Map([
      [USERNAME, username],
      [PASSWORD, password],
    ]);
  }

  /** The project's settings, in which the given credentials stand as variables. */
  inSettings(settings: ValueSettings = {}): ValueSettings {
    const variable = (env: string): { env: string } | undefined =>
      this.given.get(env) === undefined ? undefined : { env };
    const { username, password } = settings.login ?? {};
    return {
      ...settings,
      login: { username: variable(USERNAME) ?? username, password: variable(PASSWORD) ?? password },
    };
  }

  reveal(planned: FieldValue, { actions, sandboxed }: DescribedForm): FieldValue {
    const { env } = planned;
    if (!env) return planned;
    const withheld = (reason: string): FieldValue => ({ value: null, status: 'unsolved', reason });
    const addresses = [this.page.agent.url, ...actions.filter((action) => !action.startsWith('javascript:'))];
    if (sandboxed || addresses.some((address) => !this.origins.includes(originOf(address) ?? ''))) {
      return withheld(
        `${env} goes only to ${this.origins.join(' and ') || 'a page with an http or https origin'}`,
      );
    }
    const value = this.given.get(env) ?? process.env[env];
    if (value === undefined) return withheld(`${env} is not set`);
    if (value) this.revealed.add(value);
    return { ...planned, value };
  }

  /** A page's text or address without the secrets that were given or entered. */
  hide(text: string): string {
    return withoutSecrets(text, [...this.revealed, ...this.given.values()]);
  }
}

/** Undefined for `about:`, `data:` and `file:` addresses, whose origin equals no other. */
function originOf(address: string): string | undefined {
  const origin = URL.parse(address)?.origin;
  return origin === 'null' ? undefined : origin;
}
