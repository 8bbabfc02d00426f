import { isCheckable } from '../../page/form.js';
import { header, paragraphs, propertyValue } from './literals.js';
import {
  harmlessForms,
  isEntered,
  noticeOn,
  type Notice,
  type Plan,
  type PlannedField,
  type PlannedForm,
} from './plan.js';
import { sharedTable, type TableEntry } from './shared-table.js';
import type { Output } from './target.js';
import { blindExclusions } from './url-patterns.js';
import { yamlFile } from './yaml.js';
import { automationPlan, dangerNotices, loginUsage } from './zap-plan.js';

/** zap.sh changes to its own folder, so the paths are whole. `-dir` keeps the values out of the user's profile. */
const COMMAND =
  'TARGET_URL=http://localhost:3000 zap.sh -cmd -silent -notel -dir "$(mktemp -d)" -configfile "$PWD/zap.properties" -autorun "$PWD/zap-plan.yaml"';
const FIELD = 'formhandler.fields.field';
const EXCLUSION = 'network.globalExclusions.exclusions.exclusion';

/**
 * ZAP logs and saves all that `-configfile` gives it, and logs what each key held before with its variables expanded.
 * So a secret is only named, and in the plan, whose settings are logged as they are written. Its value is looked up
 * in ZAP's environment when the Value Generator reads it. Logins are left to the plan's authentication: in the table,
 * the account's password would also go into every other field of that name.
 */
export function write(plan: Plan): Output {
  const forms = harmlessForms(plan)
    .filter(({ kind }) => kind !== 'login')
    .map(asSubmitted);
  const table = sharedTable(forms, { name: 'ZAP', keyOf });
  const nameless = forms.flatMap(({ fields }) => fields.filter((field) => isEntered(field) && !keyOf(field)));

  // Secrets come first, so that their keys stay theirs as forms come and go.
  const secrets = table.entries.filter(({ env }) => env);
  const notices = [
    ...table.notices,
    ...nameless.map(whyLeftOut),
    ...new Map(secrets.map((entry) => [entry.env, howToPass(entry)])).values(),
  ];
  const settings = [...secrets, ...table.entries.filter(({ env }) => !env)].map(({ key, value, env }) => ({
    fieldId: asText(key),
    ...(!env && { value: asText(String(value)) }),
    enabled: 'true',
    regex: 'false',
  }));
  // A context's exclusions are matched without the query, and global ones with it.
  const exclusions = blindExclusions(plan).map((url, index) => ({
    name: `Crawlsense ${index + 1}`,
    value: asText(`(?i).*${url}.*`),
    enabled: 'true',
  }));
  const variables = [...new Set(secrets.map(({ env }) => env))];
  const usage = [
    'Start a test copy of the app, and run in this folder:',
    `  ${COMMAND}`,
    ...loginUsage(plan),
    ...(variables.length > 0 ? [`It takes values from ${variables.join(', ')}.`] : []),
  ];
  const properties = paragraphs(
    header('#', usage),
    ...settings.map((field, index) => propertyLines(`${FIELD}(${index})`, field)),
    ...exclusions.map((exclusion, index) => propertyLines(`${EXCLUSION}(${index})`, exclusion)),
  );
  const configs = secrets.map(({ env }, index) => [`${FIELD}(${index}).value`, `\${env:${env}}`] as const);
  const files = [
    { path: 'zap.properties', text: properties },
    yamlFile('zap-plan.yaml', automationPlan(plan, configs), usage),
  ];
  return { files, notices: notices.concat(dangerNotices(plan)) };
}

function propertyLines(owner: string, members: Record<string, string>): string[] {
  return Object.entries(members).map(([key, value]) => `${owner}.${key}=${propertyValue(value)}`);
}

/** ZAP's configuration library expands `${api.key}` and `${env:HOME}` as it reads them, and reads `$${` as `${`. */
function asText(text: string): string {
  return text.replaceAll('${', () => '$${');
}

/** ZAP's spider sends requests, in which a checked box is its value and an unchecked one is absent. */
function asSubmitted(form: PlannedForm): PlannedForm {
  const names = new Set<string>();
  const submitted = (planned: PlannedField): PlannedField => {
    const { field, value } = planned;
    if (!isCheckable(field) || value === null) return planned;
    const { name, value: own = 'value' in field.computed ? null : 'on' } = field.attributes;
    const isFirst = value === true && !names.has(name);
    if (isFirst) names.add(name);
    return { ...planned, value: isFirst ? own : null };
  };
  return { ...form, fields: form.fields.map(submitted) };
}

function keyOf({ field }: PlannedField): string | undefined {
  return field.type === 'file' ? undefined : field.attributes.name?.toLowerCase() || undefined;
}

/** ZAP's configuration library reads a variable as a list, and takes its first item. */
function howToPass({ fields: [field], env }: TableEntry): Notice {
  const how = `ZAP reads ${env} from its own environment, where a comma or backslash needs a backslash before it`;
  return noticeOn(field, 'unsupported', how);
}

function whyLeftOut(field: PlannedField): Notice {
  const why =
    field.field.type === 'file'
      ? 'ZAP cannot be given a file'
      : 'ZAP finds fields by name alone, and it has none';
  return noticeOn(field, 'unsupported', why);
}
