import type { Faker } from '@faker-js/faker';
import type { Form } from '../../page/form.js';
import type { FormAnswer } from '../topics/answer.js';
import { bankIn } from './banks.js';
import { localeOf } from './countries.js';
import type { FieldValue } from './field-value.js';
import { FormFiller } from './form-filler.js';
import { Memo } from '../../text/memo.js';
import { makePerson, type Person } from './person.js';
import { calendarOf, CARDS, type TestDates } from './profile.js';
import type { ValueSettings } from '../../workspace/settings/values.js';

/**
 * Makes test values: right for each field's topic, valid for its control, and all of one person.
 *
 * ```ts
 * const values = await new ValueMaker(loadFaker, { locale: 'de' }).fill(form, classifier.classify(form));
 * ```
 */
export class ValueMaker {
  private readonly calendar: TestDates;
  private readonly people = new Memo<Promise<Person>>();

  /** `loadFaker` is the one in `fakers.ts`, or one with fewer languages where size counts. */
  constructor(
    private readonly loadFaker: (language: string) => Promise<Faker>,
    private readonly settings: ValueSettings = {},
    now = new Date(),
  ) {
    this.calendar = calendarOf(settings.today, now);
  }

  /** The values, in the order of the form's fields. */
  async fill(form: Form, answer: FormAnswer): Promise<FieldValue[]> {
    const { locale, seed = 1 } = this.settings;
    const { language, country, explicit } = localeOf(locale ?? form.language);
    const profile = {
      person: await this.people.get(language, () => this.makePerson(language, seed)),
      language,
      country,
      place: country.places[Math.abs(seed) % country.places.length],
      card: CARDS[0],
      bank: bankIn(country.code),
      calendar: this.calendar,
    };
    const mayMove = locale === undefined && !explicit;
    return new FormFiller(form, answer, this.settings, profile, mayMove).fill();
  }

  /** A name that the project gives is the person's, so that full names agree with it. */
  private async makePerson(language: string, seed: number): Promise<Person> {
    const person = makePerson(await this.loadFaker(language), seed);
    const { 'first-name': firstName, 'last-name': lastName } = this.settings.topics ?? {};
    return {
      ...person,
      ...(typeof firstName === 'string' && { firstName }),
      ...(typeof lastName === 'string' && { lastName }),
    };
  }
}
