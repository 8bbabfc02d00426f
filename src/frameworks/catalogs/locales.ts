// Which of a project's files are catalogs, and which of those its pages are shown in.

import type { Codebase } from '../codebase.js';
import { FORMATS } from './formats.js';

export interface CatalogFile {
  path: string;
  /** Such as `en` or `pt-br`. Empty for the catalog that all others fall back on. */
  locale: string;
  /** What a key may start with to name this file: `auth` for `lang/en/auth.php`. */
  namespace: string;
}

const CATALOG_FOLDER =
  /(?:^|\/)_?(?:locales?|langs?|languages?|i18n|l10n|intl|translations?|messages|dictionaries|po)(?=[/._-])/i;
/** Java's and .NET's catalogs need no folder of their own, and those of the default language no locale. */
const BUNDLE =
  /\.(?:resx|xlf|xliff|po)$|(?:messages?|labels?|resources|strings|texts?|bundle)[\w-]*\.properties$/i;
const LOCALE = /^([a-z]{2})(?:[-_]([a-z]{2}|[a-z]{4}))?$/i;
const LOCALE_AT_END = /^(.+?)[._-]([a-z]{2}(?:[-_][A-Z]{2})?)$/;
/** Two-letter names of folders and files that are no languages in a codebase. */
const NOT_LOCALES = new Set(['js', 'ts', 'ui', 'db', 'po']);

/** What may be a language of three letters, or have a variant: `ast`, `es_419`, `sr@latin` or `de_Formal`. */
const RARE_LOCALE_AT_END = /(?:^|[._-])([a-z]{2,3})(?:[-_@](?:[A-Z\d]\w*|(?<=@)\w+))*$/;

const SETTINGS_FILE =
  /\/(?:settings(?:\/\w+)?\.py|config\.py|config\/(?:application\.rb|app\.php)|(?:translation|framework)\.ya?ml|application\.properties|(?:i18n|nuxt|next|next-i18next)(?:\.config)?\.[cm]?[jt]s|i18n\/(?:index|config|routing)\.[jt]s)$/;
/** How Django, Flask, Rails, Laravel, Symfony, Spring and the JavaScript libraries state the default. */
const DEFAULT_LOCALE =
  /^(?![ \t]*(?:#|\/\/)).{0,80}?(?:LANGUAGE_CODE|default_?locale|'locale'|web\.locale|\blng|\blocale)[ \t]*(?:=>|[=:])[ \t]*(?:env\('\w+',[ \t]*)?['":]?([a-z]{2})(?:[-_][a-z]{2})?(?:['"]|[ \t]*$)/im;
/** A locale that is less likely to be its language's default: any but `de` and `en-us`. */
const REGIONAL = /^(?!..(?:-us)?$)/;
const FALLBACK_LANGUAGE = 'en';

/** The catalogs to look a key up in, best first: the app's default language, those without one, and English. */
export async function catalogFiles(codebase: Codebase): Promise<CatalogFile[]> {
  const { all } = await codebase.files();
  const catalogs = all.flatMap((path) => catalogAt(path, path.slice(codebase.root.length)) ?? []);
  if (catalogs.length === 0) return [];
  const wanted = [...new Set([await defaultLanguage(codebase), '', FALLBACK_LANGUAGE])];
  const chosen = wanted.flatMap((language) =>
    catalogs
      .filter(({ locale }) => locale.split('-')[0] === language)
      .sort((a, b) => Number(REGIONAL.test(a.locale)) - Number(REGIONAL.test(b.locale))),
  );
  // Gettext's and XLIFF's keys are texts themselves. Other keys need some catalog, so the app uses those that it has.
  const keyed = catalogs.filter(({ path }) => !/\.(?:po|xlf|xliff)$/.test(path));
  return chosen.length > 0 ? chosen : keyed.filter(({ locale }) => locale === keyed[0].locale);
}

function catalogAt(path: string, inRoot: string): CatalogFile | undefined {
  const dot = inRoot.lastIndexOf('.');
  const isBundle = BUNDLE.test(inRoot);
  if (!FORMATS.has(inRoot.slice(dot + 1)) || !(isBundle || CATALOG_FOLDER.test(inRoot))) return undefined;
  const [name, ...folders] = inRoot.slice(0, dot).split('/').reverse();
  const [, stem, ending = ''] = LOCALE_AT_END.exec(name) ?? [];
  const inFolder = folders.find(isLocale);
  // `en.json`, `en/auth.php` and `messages_en.properties`.
  const readings = [
    [name, ''],
    [inFolder ?? '', name],
    [ending, stem],
  ];
  const [locale, namespace] = readings.find(([each]) => isLocale(each)) ?? ['', name];
  if (locale) return { path, locale: locale.toLowerCase().replace('_', '-'), namespace };
  // Gettext has no catalog that the others fall back on.
  const isDefault = isBundle && !inRoot.endsWith('.po') && !endsInLanguage(name);
  return isDefault ? { path, locale, namespace } : undefined;
}

function endsInLanguage(name: string): boolean {
  const code = RARE_LOCALE_AT_END.exec(name)?.[1];
  return Boolean(code && new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(code));
}

function isLocale(name: string): boolean {
  return LOCALE.test(name) && !NOT_LOCALES.has(name);
}

async function defaultLanguage(codebase: Codebase): Promise<string> {
  for (const path of (await codebase.files()).matching(SETTINGS_FILE)) {
    const stated = DEFAULT_LOCALE.exec(await codebase.text(path))?.[1];
    if (stated) return stated.toLowerCase();
  }
  return FALLBACK_LANGUAGE;
}
