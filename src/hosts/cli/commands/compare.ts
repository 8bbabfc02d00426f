import type { Command } from 'commander';
import { formatSimilarity } from '../../../analysis/states/options.js';
import { firstOf } from '../../../text/counted.js';
import { partLines } from '../../library/page-parts.js';
import { compare, compareFolders } from '../../library/states.js';
import type { PageParts } from '../../../analysis/states/compare.js';
import { CHANGES, describeChanges } from '../../../analysis/states/runs.js';
import { absolutePath, nodeFiles } from '../../../workspace/node/node-files.js';
import { EXIT, harmless, printJson, printLines } from '../output.js';
import { withCommonFlags } from '../paths.js';
import { type StateFlags, withStateFlags } from '../state-flags.js';

const MAX_FILES = 4;

type Flags = StateFlags & { report?: string };

export function define(command: Command): void {
  withStateFlags(withCommonFlags(command))
    .argument('<a>', 'a snapshot, - for standard input, or the folder of an older run')
    .argument('<b>', 'the snapshot or the folder to compare it with')
    .option('--report <file>', 'for two folders: also write an HTML report')
    .action(async (a: string, b: string, flags: Flags) => {
      const folders = await Promise.all(
        [a, b].map(async (path) => (await nodeFiles.stat(absolutePath(path)))?.kind === 'folder'),
      );
      if (folders[0] && folders[1]) return compareTwoRuns(a, b, flags);
      if (folders[0] || folders[1])
        throw new Error(`${folders[0] ? a : b} is a folder, and ${folders[0] ? b : a} is not`);
      if (flags.report !== undefined)
        throw new Error('--report is for two folders. For two files, use states A B --report FILE.');
      const result = await compare(a, b, flags);
      if (result.verdict === 'different') process.exitCode = EXIT.finding;
      if (flags.json) return printJson(result);
      const headline = `${result.verdict} (similarity ${formatSimilarity(result.similarity)})`;
      const reasons = result.reasons.length > 0 ? ['', `Parted by: ${result.reasons.join(', ')}`] : [];
      printLines(
        [headline, ...explain(a, result.onlyInA), ...explain(b, result.onlyInB), ...reasons].map(harmless),
      );
    });
}

async function compareTwoRuns(older: string, newer: string, flags: Flags): Promise<void> {
  const result = await compareFolders(older, newer, flags);
  if (CHANGES.some((change) => result[change].length > 0)) process.exitCode = EXIT.finding;
  if (flags.json) return printJson(result);
  const lines = CHANGES.flatMap((change) =>
    result[change].flatMap(({ name, oldFiles, newFiles, difference }) => {
      const only = difference && [
        ...(change === 'new' ? [] : explain(difference.a, difference.onlyInA)),
        ...(change === 'gone' ? [] : explain(difference.b, difference.onlyInB)),
      ];
      const details = [
        firstOf([...oldFiles, ...newFiles], MAX_FILES).join(', '),
        ...(only ?? []).filter(Boolean),
      ];
      return [`${change}: ${name}`, ...details.map((line) => `  ${line}`), ''];
    }),
  );
  printLines([...lines, `${describeChanges(result)}; ${result.unchanged} unchanged`].map(harmless));
}

function explain(path: string, parts: PageParts): string[] {
  return partLines(`Only in ${path}:`, parts);
}
