/** The environment variable that holds a value when the test runs. */
export interface Variable {
  env: string;
}

/** `null` leaves the field alone. */
export type ProjectValue = string | number | boolean | null | Variable;

export interface ValueSettings {
  /** Another seed gives another person. */
  seed?: number;
  /** The person's language and country, such as `en-GB`. Without it, each page's own. */
  locale?: string;
  /** `YYYY-MM-DD`. Dates to come follow this day; without it, they lie years ahead. */
  today?: string;
  /** The test account, for login forms. */
  login?: { username?: Variable; password?: Variable };
  topics?: Record<string, ProjectValue>;
  /** By a field's name, id or model path. These win over all others. */
  fields?: Record<string, ProjectValue>;
}

export const LANGUAGE_TAG = /^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*$/;

/** The environment variables that the settings name. */
export function variablesIn({ login, topics, fields }: ValueSettings = {}): string[] {
  const values = [login, topics, fields].flatMap((table) => Object.values(table ?? {}));
  return values.flatMap((value) => (value && typeof value === 'object' ? value.env : []));
}
