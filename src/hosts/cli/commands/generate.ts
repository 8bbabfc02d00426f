import path from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { generate, type GenerateOptions, type GenerateResult } from '../../library/generate.js';
import { NO_FORMS } from '../../../emit/targets/ownership.js';
import type { NeutralField, NeutralForm } from '../../../emit/targets/plan.js';
import { functionSummary, noticeLines } from '../../../emit/targets/summary.js';
import { TARGET_NAMES, TARGETS, writesFunctions } from '../../../emit/targets/target.js';
import { counted } from '../../../text/counted.js';
import { LANGUAGE_TAG } from '../../../workspace/settings/values.js';
import { reportLabelFaults } from '../label-report.js';
import { EXIT, harmless, printError, printJson, printLines } from '../output.js';
import { INCOMPLETE, NOTHING_WRITTEN, reportProblems, withPaths, type CommonFlags } from '../paths.js';
import { withProgress } from '../progress.js';
import { placeCell } from '../scan-report.js';
import { alignRows, colors, type Cell } from '../table.js';
import { tuneForShortJob } from '../v8-flags.js';

type Flags = CommonFlags & GenerateOptions;

const MAX_CELL_WIDTH = 48;

/** What `--check` says of a file. */
const FILE_STATES = {
  missing: 'is missing',
  stale: 'is stale',
  edited: 'was edited',
  foreign: 'was not written by Crawlsense',
  obsolete: 'is no longer generated',
};

export function define(command: Command): void {
  command.hook('preAction', tuneForShortJob);
  const targets = TARGET_NAMES.map((name) => `  ${name.padEnd(12)}${TARGETS[name].summary}`);
  withPaths(command)
    .addOption(new Option('--target <name>', 'the format to write').choices(TARGET_NAMES))
    .option('--out <folder>', "where to write the target's files (default: standard output)")
    .option('--check', 'write nothing, and exit with 1 if the files in --out are stale')
    .option('--force', 'replace files that were edited, are from other sources, or are not by Crawlsense')
    .option('--cases', 'add boundary and invalid values for each constraint')
    .option('--locale <tag>', "the person's language and country (default: each page's own)", languageTag)
    .option('--seed <number>', 'another seed gives another person', wholeNumber)
    .option('--allow-dangerous', 'let a crawler log out and use destructive controls')
    .option('--write-secrets', "put environment variables into katana's files, which cannot read them")
    .addHelpText('after', ['', 'Targets:', ...targets].join('\n'))
    .action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const result = await withProgress('Generating', (onProgress) =>
    generate(paths, { ...flags, onProgress, confirm: confirmReplacing }),
  );
  const { forms, files, notices, problems, filesRead, labelFaults } = result;
  if (flags.check && files.some(({ state }) => state !== 'current')) process.exitCode = EXIT.finding;
  reportProblems(problems, filesRead, flags.out !== undefined && !flags.check ? NOTHING_WRITTEN : INCOMPLETE);
  if (forms.length === 0 && problems.length === 0) printError(NO_FORMS);
  reportLabelFaults(labelFaults ?? []);

  if (flags.json)
    return printJson({
      forms,
      files: files.map(({ path, state }) => ({ path, state })),
      notices,
      problems,
      labelFaults,
    });
  if (flags.out !== undefined) printLines(folderReport(files, flags.out, flags));
  else if (flags.target) printFiles(files);
  else if (filesRead > 0 || problems.length === 0) printLines(planReport(forms));
  // The plan's table gives each field's reason already.
  const isTable = flags.out === undefined && !flags.target;
  for (const line of noticeLines(notices.filter(({ kind }) => !isTable || kind === 'unread')))
    printError(line);

  if (!flags.target || !writesFunctions(flags.target) || files.length === 0 || forms.length === 0) return;
  const summary = functionSummary(forms).map(harmless);
  // Without a folder, standard output is the code itself.
  if (flags.out === undefined) process.stderr.write(`${summary.join('\n')}\n`);
  else printLines(summary);
}

/** Asks on a terminal. Where nobody is there to answer, the answer is no. */
async function confirmReplacing(reasons: string[]): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY || process.stdin.readableEnded) return false;
  for (const reason of reasons) printError(reason);
  const { createInterface } = await import('node:readline/promises');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D close it, and leave the question unanswered.
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  try {
    const answer = await Promise.race([terminal.question('Replace? [y/N] ').catch(() => ''), closed]);
    return /^y(es)?$/i.test(answer.trim());
  } finally {
    terminal.close();
  }
}

function printFiles(all: GenerateResult['files']): void {
  const files = all.filter(({ shipped }) => !shipped);
  printLines(files.map(({ path, text }) => (files.length > 1 ? `==> ${path} <==\n${text}` : text.trimEnd())));
  const shipped = all.filter(({ shipped }) => shipped).map(({ path }) => path);
  if (shipped.length > 0)
    printError(`this code needs ${shipped.join(' and ')} beside it, which --out writes`);
}

function folderReport(files: GenerateResult['files'], out: string, { check }: Flags): string[] {
  return files.map(({ path: name, state = 'missing' }) => {
    const file = harmless(path.join(out, name));
    if (state === 'current') return `${file} is up to date`;
    if (check) return `${file} ${FILE_STATES[state]}`;
    return `${state === 'obsolete' ? 'removed' : 'wrote'} ${file}`;
  });
}

function planReport(forms: NeutralForm[]): string[] {
  const tables = forms.flatMap((form) => {
    const title = { text: form.kind === 'other' ? 'form' : `${form.kind} form`, paint: colors.bold };
    const rows = form.fields.flatMap((field) => fieldRows(form.file, field));
    return [...alignRows([[placeCell(form.file, form), title], ...rows]), ''];
  });
  const filled = forms.flatMap(({ fields }) => fields).filter(({ value, env }) => value !== null || env);
  return [
    ...tables,
    `${counted(filled.length, 'value')} for ${counted(forms.length, 'form')}; --target and --out write them to files`,
  ];
}

function fieldRows(file: string, field: NeutralField): Cell[][] {
  const { topic, selector, value, env, status, reason, cases = [] } = field;
  const shown = env ? `$${env}` : value === null ? status : JSON.stringify(value);
  const row = [
    placeCell(file, field),
    { text: `  ${topic}`, paint: colors.cyan },
    { text: selector ?? '(no selector)', maxWidth: MAX_CELL_WIDTH },
    { text: shown, maxWidth: MAX_CELL_WIDTH, paint: value === null ? colors.dim : undefined },
    { text: reason ?? '', paint: status === 'left-alone' ? colors.dim : colors.yellow },
  ];
  const blank = { text: '' };
  return [
    row,
    ...cases.map(({ name, value }) => [
      blank,
      blank,
      { text: `  ${name}`, paint: colors.dim },
      { text: JSON.stringify(value), maxWidth: MAX_CELL_WIDTH },
    ]),
  ];
}

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number of up to nine digits.');
  return Number(text);
}

function languageTag(text: string): string {
  if (!LANGUAGE_TAG.test(text)) throw new InvalidArgumentError('Give a language tag such as de or en-GB.');
  return text;
}
