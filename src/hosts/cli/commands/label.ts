import type { Command } from 'commander';
import { label, repairLabels } from '../../library/teach.js';
import type { FieldPlace, LabelOptions } from '../../library/teacher.js';
import { printSaved, reportLabelFaults } from '../label-report.js';
import { EXIT, harmless, printJson, printLines } from '../output.js';
import { withCommonFlags, type CommonFlags } from '../paths.js';

interface Flags extends CommonFlags, LabelOptions {
  repair?: boolean;
  prune?: boolean;
}

/** `form.html:12`, `form.html:12:5` or `form.html:12#email`. */
const PLACE = /^(.+?):(\d+)(?::(\d+))?(?:#(.+))?$/s;
const MENDED = { moved: 'Recorded', unpinned: 'Pinned', lost: 'Removed' };

export function define(command: Command): void {
  withCommonFlags(command)
    .usage('[options] <file:line[:column][#name]...> <topic>')
    .argument(
      '[words...]',
      "the places that `scan` prints, then a built-in topic or one of the project's own",
    )
    .option('--only', 'keep the topic to these fields: similar ones do not follow')
    .option('--dry-run', 'say what would change, and write nothing')
    .option('--repair', 'record the new names of labelled files, and pin labels that go by position')
    .option('--prune', 'repair, and remove the labels that match no field')
    .action((given: string[], flags: Flags) =>
      flags.repair || flags.prune ? repair(given, flags) : teach(given, flags),
    );
}

async function teach(given: string[], flags: Flags): Promise<void> {
  const topic = given[given.length - 1];
  if (given.length < 2 || PLACE.test(topic)) {
    throw new Error('give a place and then a topic, as in: crawlsense label form.html:12 postal-code');
  }
  const saved = await label(given.slice(0, -1).map(parsePlace), topic, flags);
  if (flags.json) printJson({ saved });
  else printSaved(saved, topic, flags.dryRun);
}

async function repair(given: string[], flags: Flags): Promise<void> {
  if (given.length > 0) throw new Error('--repair and --prune take no place and no topic');
  const repairs = await repairLabels(flags);
  const { settingsPath, mended, left } = repairs;
  if (left.length > 0 || (flags.dryRun && mended.length > 0)) process.exitCode = EXIT.finding;
  if (flags.json) return printJson(repairs);
  reportLabelFaults([...(flags.dryRun ? mended : []), ...left].map((fault) => ({ ...fault, settingsPath })));
  if (mended.length + left.length === 0) printLines(['Every label is on its field.']);
  else if (!flags.dryRun)
    printLines(mended.map(({ kind, message }) => harmless(`${MENDED[kind]}: ${message}`)));
}

function parsePlace(text: string): FieldPlace {
  const [, path, line, column, name] = PLACE.exec(text) ?? [];
  if (!path) throw new Error(`${text}: give the field's line too, as in ${text}:12`);
  return { path, line: Number(line), column: column ? Number(column) : undefined, name };
}
