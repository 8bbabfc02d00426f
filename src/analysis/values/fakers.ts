import type { Faker } from '@faker-js/faker';

/** Each is loaded on first use. All of faker's locales together would be ten times the size. */
const FAKERS = new Map<string, () => Promise<{ faker: Faker }>>([
  ['de', () => import('@faker-js/faker/locale/de')],
  ['es', () => import('@faker-js/faker/locale/es')],
  ['fr', () => import('@faker-js/faker/locale/fr')],
  ['it', () => import('@faker-js/faker/locale/it')],
  ['ja', () => import('@faker-js/faker/locale/ja')],
  ['nl', () => import('@faker-js/faker/locale/nl')],
  ['pl', () => import('@faker-js/faker/locale/pl')],
  ['pt', () => import('@faker-js/faker/locale/pt_BR')],
  ['ru', () => import('@faker-js/faker/locale/ru')],
  ['sv', () => import('@faker-js/faker/locale/sv')],
]);

export const FAKER_LANGUAGES = [...FAKERS.keys()];

/** The source of names and streets for a language: English where it has none of its own. */
export async function loadFaker(language: string): Promise<Faker> {
  return (await (FAKERS.get(language)?.() ?? import('@faker-js/faker/locale/en'))).faker;
}
