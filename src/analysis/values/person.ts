import type { Faker } from '@faker-js/faker';

/** Who fills the forms. Where the person lives depends on the form, and is kept apart. */
export interface Person {
  sex: 'female' | 'male';
  firstName: string;
  middleName: string;
  lastName: string;
  /** Lower-case ASCII letters, for addresses and handles. */
  plainFirstName: string;
  plainLastName: string;
  /** Two digits that tell the person from namesakes. */
  tag: string;
  birthDate: Date;
  password: string;
  newPassword: string;
  organization: string;
  jobTitle: string;
  streetName: string;
  houseNumber: string;
  addressLine2: string;
  sentences: string[];
  /** Four digits to end phone numbers with. */
  digits: string;
}

/** The same seed and language give the same person, whatever the form and whatever the day. */
export function makePerson(faker: Faker, seed: number): Person {
  faker.seed(seed);
  const sex = faker.helpers.arrayElement(['female', 'male'] as const);
  const firstName = simplest(() => faker.person.firstName(sex));
  const lastName = simplest(() => faker.person.lastName(sex));
  // `username` spells other alphabets in ASCII.
  const plain = (name: string): string =>
    faker.internet
      .username({ firstName: name, lastName: ' ' })
      .toLowerCase()
      .replace(/[^a-z]/g, '') || 'test';
  // Two of each class of character, and no runs or words: what the strictest common rules ask for.
  const password = (): string =>
    faker.helpers.fromRegExp('[B-H][j-n][2-4]![P-T][v-z][7-9]@[b-h][p-t][2-5][j-n]');
  const between = (min: number, max: number): number => faker.number.int({ min, max });

  return {
    sex,
    firstName,
    middleName: simplest(() => faker.person.firstName(sex)),
    lastName,
    plainFirstName: plain(firstName),
    plainLastName: plain(lastName),
    tag: String(between(10, 99)),
    // A day up to the 12th stays a real date where a server swaps day and month.
    birthDate: new Date(Date.UTC(between(1975, 1995), between(0, 11), between(10, 12))),
    password: password(),
    newPassword: password(),
    organization: simplest(() => faker.company.name()),
    jobTitle: faker.person.jobTitle(),
    streetName: simplest(() => faker.location.street()),
    houseNumber: String(between(10, 99)),
    addressLine2: faker.location.secondaryAddress(),
    sentences: [8, 6, 7].map((length) => faker.lorem.sentence(length)),
    digits: faker.string.numeric(4),
  };
}

const DRAWS = 8;
const SIMPLE_NAME = /^[\p{L} ]{4,24}$/u;

/** Servers often refuse names with punctuation, and very short ones: the best of a few draws. */
function simplest(draw: () => string): string {
  const draws = Array.from({ length: DRAWS }, draw);
  return draws.find((text) => SIMPLE_NAME.test(text)) ?? draws[0];
}
