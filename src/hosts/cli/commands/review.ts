import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { openProject } from '../../../workspace/node/open-project.js';
import { review, type ReviewGroup } from '../../library/teach.js';
import { Teacher } from '../../library/teacher.js';
import { counted } from '../../../text/counted.js';
import { TOPIC_IDS } from '../../../analysis/topics/catalog.js';
import { harmless, printError, printJson, printLines } from '../output.js';
import { reportProblems, withPaths, type CommonFlags } from '../paths.js';
import { withProgress } from '../progress.js';
import { captionCells, placeCell } from '../scan-report.js';
import { alignRows, colors, percent } from '../table.js';
import { printSaved } from '../label-report.js';

interface Flags extends CommonFlags {
  all?: boolean;
  ask?: boolean;
}

/** A group with this mean confidence is left out, unless `--all` is given. */
const SURE = 0.9;
const HELP =
  'Type a topic (Tab completes), y to agree, Enter to skip or q to stop. "1 3 city" labels only those fields, and "city only" lets no others follow.';

export function define(command: Command): void {
  withPaths(command)
    .option('--all', `also show the groups that are ${percent(SURE)} sure or more`)
    .option('--ask', 'ask for the topic of each group (default on a terminal)')
    .option('--no-ask', 'only list the groups')
    .action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const found = await withProgress('Scanning', (onProgress) => review(paths, { ...flags, onProgress }));
  const groups = found.groups.filter(({ confidence }) => flags.all || confidence < SURE);
  reportProblems(found.problems, found.fileCount);

  if (flags.json) printJson({ ...found, groups });
  else if (groups.length === 0) printLines([`Nothing to review in ${counted(found.fileCount, 'file')}.`]);
  else if (flags.ask ?? (process.stdin.isTTY && process.stdout.isTTY)) await ask(groups, paths, flags);
  else
    printLines([...groups.flatMap(groupLines), '', 'Settle a group with: crawlsense label PLACE... TOPIC']);
}

function groupLines(
  { topic, confidence, fields }: ReviewGroup,
  index: number,
  groups: ReviewGroup[],
): string[] {
  const heading = `${index + 1}/${groups.length}  ${counted(fields.length, 'field')}: ${topic}? ${percent(confidence)}`;
  const rows = fields.map((field, row) => [
    { text: `  ${row + 1}`, alignRight: true },
    placeCell(field.path, field),
    ...captionCells(field),
  ]);
  return [...(index > 0 ? [''] : []), colors.bold(harmless(heading)), ...alignRows(rows)];
}

/** Saves after each answer, so that stopping loses nothing. */
async function ask(groups: ReviewGroup[], paths: string[], flags: Flags): Promise<void> {
  const { settings } = await openProject(paths, flags);
  const topics = new Set<string>([...TOPIC_IDS, ...(settings.labels ?? []).map(({ topic }) => topic)]);
  const terminal = createInterface({
    input: process.stdin,
    output: process.stdout,
    prompt: 'Topic: ',
    completer(line: string) {
      const start = line.slice(line.lastIndexOf(' ') + 1);
      return [[...topics].filter((topic) => topic.startsWith(start)), start];
    },
  });
  const teacher = new Teacher(flags);
  const answers = terminal[Symbol.asyncIterator]();
  printLines([HELP, '']);
  try {
    for (const [index, group] of groups.entries()) {
      printLines(groupLines(group, index, groups));
      for (const open = new Set(group.fields); open.size > 0;) {
        terminal.prompt();
        const { value: answer = 'q' } = await answers.next();
        const words: string[] = answer.split(/[\s,]+/).filter(Boolean);
        const only = words.length > 1 && words.at(-1) === 'only';
        if (only) words.pop();
        const word = words.pop();
        if (word === 'q') return;
        if (word === undefined || word === 'n') break;

        const fields = words.length > 0 ? words.map((number) => group.fields[Number(number) - 1]) : [...open];
        if (fields.some((field) => !field) || /^\d+$/.test(word)) {
          printError(HELP);
          continue;
        }
        const topic = word === 'y' ? group.topic : word;
        printSaved(await teacher.label(fields, topic, { only }), topic);
        topics.add(topic);
        for (const field of fields) open.delete(field);
      }
    }
  } finally {
    terminal.close();
  }
}
