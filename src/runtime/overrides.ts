import type { Field, Form } from '../page/form.js';
import { spacedWords } from '../text/words.js';
import type { FormAnswer } from '../analysis/topics/answer.js';
import { loadFaker } from '../analysis/values/fakers.js';
import type { FieldValue } from '../analysis/values/field-value.js';
import type { ValueSettings } from '../workspace/settings/values.js';
import { ValueMaker } from '../analysis/values/value-maker.js';
import { IDENTITY_TOPICS } from './intents.js';

/** Values by a field's name, id, label or topic. Null leaves a field alone. */
export type Overrides = Record<string, string | number | boolean | null>;

/** Makes the values of one fill: the caller's own first, then the project's, then generated ones. */
export class OverriddenValues {
  private readonly maker: ValueMaker;
  private readonly unmatched: Set<string>;
  private readonly keysByLabel: Map<string, string>;
  private readonly ownKeys: Set<string>;
  private readonly givenKeys: Set<string>;

  constructor(overrides: Overrides, { login, topics, fields, ...settings }: ValueSettings = {}) {
    const keys = Object.keys(overrides);
    this.unmatched = new Set(keys);
    this.ownKeys = new Set(keys);
    this.givenKeys = new Set([...keys, ...Object.keys({ ...topics, ...fields })]);
    this.keysByLabel = new Map(keys.map((key) => [spacedWords(key), key]));
    this.maker = new ValueMaker(loadFaker, {
      today: new Date().toISOString().slice(0, 10),
      ...settings,
      login: {
        username: IDENTITY_TOPICS.some((topic) => keys.includes(topic)) ? undefined : login?.username,
        password: keys.includes('password') ? undefined : login?.password,
      },
      topics: { ...topics, ...overrides },
      fields: { ...fields, ...overrides },
    });
  }

  for(form: Form, answer: FormAnswer): Promise<FieldValue[]> {
    const fields = form.fields.map((field, index): Field => {
      for (const key of this.keysOf(field, answer.fields[index].topic)) this.unmatched.delete(key);
      // A live field has no model path, so that key is free to carry its label.
      return { ...field, binding: this.keyOfLabel(field) };
    });
    // A form for a forgotten password takes only an account that exists.
    const namesAccount = answer.kind === 'recovery' && fields.every(({ type }) => type !== 'password');
    return this.maker.fill({ ...form, fields }, namesAccount ? { ...answer, kind: 'login' } : answer);
  }

  /** Whether the caller has a value for the field. */
  overrides(field: Field, topic: string): boolean {
    return this.keysOf(field, topic).some((key) => this.ownKeys.has(key));
  }

  /** Whether the caller or the project has a value for it. */
  isGiven(field: Field, topic: string): boolean {
    return this.keysOf(field, topic).some((key) => this.givenKeys.has(key));
  }

  /** A misspelt key would otherwise pass for a test of the value that it holds. */
  checkAllMatched(): void {
    const [key] = this.unmatched;
    if (key !== undefined) throw new Error(`No field has the name, id, label or topic "${key}".`);
  }

  private keysOf(field: Field, topic: string): string[] {
    const topics = topic === 'username-or-email' ? IDENTITY_TOPICS : [topic];
    return [field.attributes.name, field.attributes.id, this.keyOfLabel(field), ...topics];
  }

  private keyOfLabel({ label }: Field): string {
    return (label && this.keysByLabel.get(spacedWords(label))) || '';
  }
}
