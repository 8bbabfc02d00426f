// katana has no values by field and no login of its own, and its browser keeps to no exclusion. katana.mjs, which is
// shipped, runs it behind a gateway that adds these. The other two files are all that katana itself can be told.
import { ACCOUNT_USAGE, header } from './literals.js';
import {
  fieldTitle,
  harmlessForms,
  isEntered,
  noticeAt,
  noticeOn,
  unexcludedNotices,
  type Notice,
  type Plan,
  type PlannedField,
  type PlannedForm,
} from './plan.js';
import { sharedTable, withoutVariables, type TableEntry } from './shared-table.js';
import { siteFile } from './site.js';
import type { Output, WriteOptions } from './target.js';
import { blindExclusions } from './url-patterns.js';
import { yamlFile } from './yaml.js';

const USAGE = [
  'With katana and Node 20.19 installed, start a test copy of the app, and run in this folder:',
  '  node katana.mjs http://localhost:3000',
  ACCOUNT_USAGE,
];
/** katana also reads these lines as patterns, which match no address. */
const USAGE_ALONE = [
  'For katana without katana.mjs, which does more. It then has no login, and must not run -headless:',
  '  katana -u http://localhost:3000 -aff -fc form-config.yaml -cos out-of-scope.txt -duc',
];
const ALONE = 'without katana.mjs, katana';

/** The file replaces katana's own defaults, so it has every key, whether or not the site needs it. */
const DEFAULTS = {
  email: 'test@example.com',
  color: '#3366cc',
  password: 'Dm3!Px8@et4n',
  phone: '2065550143',
  placeholder: 'test',
};

const WITHHELD = `${ALONE} would also send the project's password in tel inputs; --write-secrets puts it in the file`;
const EXPRESSION = `${ALONE} would run a value with "(" as an expression, so it gets another`;
const MAX_NAMES = 5;

export function write(plan: Plan, options: WriteOptions): Output {
  const literal = withoutVariables(harmlessForms(plan), ALONE, options);
  const phones = literal.forms.flatMap(({ fields }) => fields.filter(getsPassword));
  const isWithheld = (field: PlannedField): boolean =>
    phones.length > 0 && !options.secrets && isOwnPassword(field);
  const table = sharedTable(literal.forms, {
    name: ALONE,
    keyOf: (field) => (isWithheld(field) ? undefined : keyOf(field)),
  });
  const entries = table.entries.filter((entry) => !isExpression(entry));
  const withheld = literal.forms.flatMap(({ fields }) => fields.filter(isWithheld));
  const hasOwnPassword = entries.some(({ fields }) => fields.some(isOwnPassword));
  const inPhones = `${ALONE} sends ${hasOwnPassword ? 'your' : 'the test'} password in it`;
  const config = { ...DEFAULTS, ...Object.fromEntries(entries.map(({ key, value }) => [key, value])) };
  const scope = [...header('#', USAGE_ALONE), ...blindExclusions(plan).map((url) => `(?i)${url}`)];
  const files = [
    siteFile(plan, USAGE),
    yamlFile('form-config.yaml', config, USAGE_ALONE),
    { path: 'out-of-scope.txt', text: `${scope.join('\n')}\n` },
  ];
  return {
    files,
    notices: [
      ...literal.notices,
      ...withheld.map((field) => noticeOn(field, 'unsupported', WITHHELD)),
      ...table.entries
        .filter(isExpression)
        .map(({ fields }) => noticeOn(fields[0], 'unsupported', EXPRESSION)),
      ...phones.map((field) => noticeOn(field, 'unsupported', inPhones)),
      ...table.notices,
      ...literal.forms.flatMap(unsupportedIn),
      ...unexcludedNotices(
        plan.unexcluded.filter(({ sentBy }) => sentBy !== 'script'),
        ALONE,
      ),
    ],
  };
}

/** From 1.6 on, katana runs such a value, as it does `rand_email()`. */
function isExpression({ value }: TableEntry): boolean {
  return String(value).includes('(');
}

/** An input's own value and its placeholder both beat the configuration. */
function takesConfiguration({ field: { attributes } }: PlannedField): boolean {
  return !attributes.value && !attributes.placeholder;
}

function keyOf(planned: PlannedField): string | undefined {
  const { type } = planned.field;
  return ['email', 'password', 'color'].includes(type) && takesConfiguration(planned) ? type : undefined;
}

/** katana fills `tel` inputs from `password`, and never from `phone`. */
function getsPassword(planned: PlannedField): boolean {
  return planned.field.type === 'tel' && takesConfiguration(planned);
}

/** A password from the settings, or the field that confirms it, may be a real one. */
function isOwnPassword(planned: PlannedField): boolean {
  return keyOf(planned) === 'password' && planned.status === 'project' && isEntered(planned);
}

/** katana checks every box, and takes a list's selected or first option and the last button of a radio group. */
function sendsAsPlanned({ field, value, topic, status }: PlannedField, { fields }: PlannedForm): boolean {
  const { type, options, attributes } = field;
  if (type === 'checkbox') return value === true;
  if (type === 'select') return value === (options.find(({ selected }) => selected) ?? options[0])?.value;
  if (type === 'radio')
    return fields.findLast((one) => one.field.attributes.name === attributes.name)?.field === field;
  const takesAnyText = status === 'generated' && ['search', 'other', 'title', 'description'].includes(topic);
  return takesAnyText && ['text', 'textarea', 'search'].includes(type);
}

function unsupportedIn(form: PlannedForm): Notice[] {
  const lost = form.fields.filter(
    (field) => isEntered(field) && !keyOf(field) && !getsPassword(field) && !sendsAsPlanned(field, form),
  );
  const more = lost.length > MAX_NAMES ? ` and ${lost.length - MAX_NAMES} more` : '';
  const names = lost.slice(0, MAX_NAMES).map(fieldTitle).join(', ') + more;
  return lost.length > 0
    ? [noticeAt(form, 'unsupported', `${ALONE} does not send the values of ${names}`)]
    : [];
}
