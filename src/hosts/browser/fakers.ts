// Bundles have this in the place of `analysis/values/fakers.ts`. It gives the same people from a tenth of the data.
import { Faker, type LocaleDefinition } from '@faker-js/faker';
import packed from 'packed:locales';
import { unpack } from '../../workspace/packed-data.js';

let locales: Promise<Map<string, LocaleDefinition>> | undefined;

export async function loadFaker(language: string): Promise<Faker> {
  locales ??= unpack(packed).then((bytes) => new Map(JSON.parse(new TextDecoder().decode(bytes))));
  const byLanguage = await locales;
  return new Faker({ locale: [language, 'en'].map((name) => byLanguage.get(name) ?? {}) });
}
