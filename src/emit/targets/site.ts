// What Crawlee, Crawljax and katana are told of an app. Code that is the same for all projects reads it.
import { ACTION_WORDS } from '../../crawl/action-words.js';
import { meaningOf } from '../../crawl/policy/request-meaning.js';
import type { SourceForm } from '../../crawl/source/app-source.js';
import { SITE_VERSION, type Site } from '../../crawl/source/site.js';
import { variablesIn } from '../../workspace/settings/values.js';
import { mayBeEnabledLater, plannedValue } from './form-plan.js';
import { jsonFile } from './json.js';
import { GENERATED_BY } from './literals.js';
import { fieldPath, wayTo, type Plan, type PlannedField, type PlannedForm } from './plan.js';
import { sourceForm } from './source-forms.js';
import type { GeneratedFile } from './target.js';

/** Signing up or logging in comes last, as it may end the account's session. */
const SEED_RANK = { creating: 0, withForm: 1, other: 2, access: 3 };

/** `usage` stands at the file's top, since JSON has no comments. */
export function siteFile(plan: Plan, usage: string[]): GeneratedFile {
  const values = plan.forms.find(({ omitted }) => !omitted)?.values ?? {};
  const planned = plan.forms.flatMap(({ fields }) => fields.flatMap(({ env }) => env ?? []));
  const site: Site = {
    version: SITE_VERSION,
    allowDangerous: plan.allowDangerous,
    values,
    variables: [...new Set([...variablesIn(values), ...planned])],
    loginRoutes: loginRoutesOf(plan),
    seeds: seedsOf(plan),
    routes: plan.routes,
    dangerousUrls: plan.excludedUrls,
    excludedControls: plan.exclusions.map(({ xpath }) => xpath),
    forms: plan.forms.flatMap(siteForm),
    unread: [],
  };
  return jsonFile('site.json', { about: [GENERATED_BY, ...usage], ...site });
}

/** A login form in a layout is on every page, so those that say "login" come first. */
export function loginRoutesOf({ forms, seeds }: Plan): string[] {
  const logins = forms.filter(({ kind }) => kind === 'login');
  const shown = logins.flatMap((form) => [...wayTo(form).routes, form.attributes.action ?? '']);
  const saysLogin = (route: string): boolean => ACTION_WORDS.in(route).includes('login');
  const plain = seeds.filter((seed) => shown.includes(seed)).sort((a, b) => a.length - b.length);
  return [...plain.filter(saysLogin), ...plain.filter((route) => !saysLogin(route)).slice(0, 1)];
}

/** Best first. */
export function seedsOf({ forms, seeds }: Plan): string[] {
  const routesOf = (some: PlannedForm[]): Set<string> => new Set(some.flatMap((form) => wayTo(form).routes));
  const withForms = routesOf(forms.filter(({ kind, isDangerous }) => kind !== 'search' && !isDangerous));
  const rankOf = (seed: string): number => {
    const concepts = ACTION_WORDS.in(seed);
    if (concepts.includes('signUp') || concepts.includes('login')) return SEED_RANK.access;
    if (concepts.includes('create')) return SEED_RANK.creating;
    return withForms.has(seed) ? SEED_RANK.withForm : SEED_RANK.other;
  };
  return seeds.filter(onlyReads).sort((a, b) => rankOf(a) - rankOf(b));
}

function onlyReads(path: string): boolean {
  const request = { url: `http://app${path}`, method: 'GET', kind: 'page', headers: {}, body: '' } as const;
  return meaningOf(request).effect === 'read';
}

/**
 * A login's fields get no values here: a sign-up with fields of the same names would get the account's password.
 * Nor do those of a form that must not be sent.
 */
function siteForm(form: PlannedForm): SourceForm | [] {
  // The chosen radio button stands for its group.
  const groupOf = ({ field }: PlannedField): string | undefined =>
    field.type === 'radio' ? fieldPath(field) : undefined;
  const chosen = new Set(form.fields.flatMap((field) => (field.value === true && groupOf(field)) || []));
  const fields = form.fields.filter((field) => field.value === true || !chosen.has(groupOf(field) ?? ''));
  const source = sourceForm({ ...form, fields });
  if (!source) return [];
  const hasValues = form.kind !== 'login' && !form.isDangerous;
  return {
    ...source,
    file: form.projectFile,
    fields: [
      ...source.fields.map((field, index) => ({
        ...field,
        file: fields[index].sources.at(-1)?.projectFile ?? form.projectFile,
        ...(hasValues && !mayBeEnabledLater(fields[index]) && plannedValue(fields[index])),
      })),
      ...(hasValues ? (form.liveFields ?? []) : []).map((field) => ({
        ...field,
        file: form.projectFile,
        line: form.line,
      })),
    ],
  };
}
