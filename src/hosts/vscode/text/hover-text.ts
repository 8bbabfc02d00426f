// The Markdown of hovers. Text from a page or from settings goes into code spans only, where it cannot become a link.
import { topicInfo } from '../../../analysis/topics/catalog.js';
import { groupBy } from '../../../text/group-by.js';
import type { ClickableDetail, FieldDetail, FieldRef, FilePlace } from '../protocol.js';
import { percent } from './wording.js';

const MAX_LENGTH = 80;
const MAX_RUNNERS_UP = 3;

const DECIDED_BY = {
  label: 'Labelled in crawlsense.json',
  'similar-label': 'Like a field labelled in crawlsense.json',
  rule: 'Set by a rule in crawlsense.json',
};

/** The only commands that a hover's links may run. */
export const HOVER_COMMANDS = [
  'crawlsense.copyValue',
  'crawlsense.changeTopic',
  'crawlsense.showSource',
] as const;

const RULE_WORDS = {
  required: 'required',
  minlength: 'length at least',
  maxlength: 'length at most',
  min: 'at least',
  max: 'at most',
  step: 'in steps of',
  pattern: 'matches',
  format: 'format',
  choices: 'one of',
};

/** One field in full, or a line for each of those that one call prints. `uriOf` takes a source's path. */
export function fieldsHover(details: FieldDetail[], uri: string, uriOf: (path: string) => string): string {
  const linkTo = ({ path, line, column }: FilePlace): string =>
    link(
      code(`${path.slice(path.lastIndexOf('/') + 1).replace(/[[\]\\]/g, ' ')}:${line}`),
      'crawlsense.showSource',
      { uri: uriOf(path), line, column },
    );
  if (details.length === 1) return fieldHover(details[0], { uri, ...details[0].field }, linkTo);
  const lines = details.map(({ caption, answer, definitions, field }) =>
    [
      `- ${code(caption)} ${headingOf(answer)}`,
      ...definitions.map(linkTo),
      link('Change topic', 'crawlsense.changeTopic', { uri, ...field }),
    ].join(' · '),
  );
  return `**${details.length} fields.** Each one's hint has its rules and a value.\n\n${lines.join('\n')}`;
}

function headingOf({ topic, confidence, guess }: FieldDetail['answer']): string {
  const title = topicInfo(topic)?.title ?? 'Project topic';
  return `**${title}** ${code(topic)} · ${percent(confidence)}${guess ? ' · a guess' : ''}`;
}

/** A line for each source. */
function rulesText(rules: FieldDetail['rules'], linkTo: (source: FilePlace) => string): string {
  const bySource = groupBy(rules, ({ source }) => source && `${source.path} ${source.line}`);
  const lines = [...bySource.values()].map((own) => {
    const demands = own.map(({ kind, value }) =>
      kind === 'required'
        ? RULE_WORDS[kind]
        : `${RULE_WORDS[kind]} ${code(kind === 'choices' ? value.replaceAll('\n', ', ') : value)}`,
    );
    return `- ${[...new Set(demands)].join(', ')} · ${own[0].source ? linkTo(own[0].source) : 'by the framework'}`;
  });
  return lines.length > 0 ? `Rules:\n${lines.join('\n')}` : '';
}

function fieldHover(
  { answer, words, sample, rules, definitions, isGuess }: FieldDetail,
  field: FieldRef,
  linkTo: (source: FilePlace) => string,
): string {
  const runnersUp = answer.runnersUp
    .slice(0, MAX_RUNNERS_UP)
    .map(({ topic, confidence }) => `${code(topic)} ${percent(confidence)}`);
  const facts = [
    answer.decidedBy !== 'model' && DECIDED_BY[answer.decidedBy],
    words.length > 0 && `Decided by ${words.map(code).join(' ')}`,
    runnersUp.length > 0 && `Runners-up: ${runnersUp.join(', ')}`,
    `Sample value: ${sampleText(sample)}`,
    definitions.length > 0 &&
      `Defined in ${definitions.map(linkTo).join(', ')}${isGuess ? ' (a guess, by its name)' : ''}`,
  ];
  const links = [
    typeof sample.value === 'string' &&
      sample.value !== '' &&
      link('Copy value', 'crawlsense.copyValue', field),
    link('Change topic', 'crawlsense.changeTopic', field),
  ];
  return [
    headingOf(answer),
    facts.filter(Boolean).join('  \n'),
    rulesText(rules, linkTo),
    links.filter(Boolean).join(' · '),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function clickableHover({ confidence, reason, danger }: ClickableDetail): string {
  const facts = [`Decided by ${code(reason)}`, danger && `A crawler should leave it alone: ${code(danger)}`];
  return `**Clickable** · ${percent(confidence)}\n\n${facts.filter(Boolean).join('  \n')}`;
}

function sampleText({ value, env, reason }: FieldDetail['sample']): string {
  if (env) return `from the environment variable ${code(env)}`;
  if (typeof value === 'boolean') return value ? 'checked' : 'unchecked';
  return value ? code(value) : `none${reason ? ` ${code(reason)}` : ''}`;
}

function code(text: string): string {
  const characters = [...text.replace(/\s+/g, ' ').replaceAll('`', "'")];
  return `\` ${characters.slice(0, MAX_LENGTH).join('')}${characters.length > MAX_LENGTH ? '…' : ''} \``;
}

function link(title: string, command: (typeof HOVER_COMMANDS)[number], field: FieldRef): string {
  // The editor decodes a command link's arguments twice, so they must hold no percent sign of their own.
  const json = JSON.stringify([field]).replace(/[%()]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
  return `[${title}](command:${command}?${encodeURIComponent(json)})`;
}
