import type { Command } from 'commander';
import type { WrittenTests } from '../../../crawl/crawl-result.js';
import { DEFAULT_FOLDER } from '../../../crawl/options.js';
import { counted } from '../../../text/counted.js';
import type { TestOptions } from '../../crawlee/tests.js';
import { EXIT, harmless, printJson, printLines } from '../output.js';

export function define(command: Command): void {
  command
    .argument('[crawl]', "a crawl's folder", DEFAULT_FOLDER)
    .option('--out <folder>', "where to write the suite (default: tests in the crawl's folder)")
    .option('--force', 'replace files that were edited, or are not by Crawlsense')
    .option('--json', 'print the result as JSON')
    .action(async (folder: string, flags: TestOptions & { json?: boolean }) => {
      const { writeTests } = await import('../../crawlee/tests.js');
      const tests = await writeTests(folder, flags);
      if (flags.json) printJson(tests);
      else printLines(testLines(tests).map(harmless));
      if (!tests.isWritten) process.exitCode = EXIT.error;
    });
}

export function testLines(tests: WrittenTests): string[] {
  const { folder, forms, bugs, screens, leftOut, kept } = tests;
  if (!tests.isWritten)
    return [
      `Tests: ${folder} has your own ${kept.join(', ')}, so none were written. Run "crawlsense tests" with another --out, or with --force.`,
    ];
  const counts = [counted(forms, 'form'), counted(bugs, 'bug'), counted(screens, 'screen')].join(', ');
  return [
    `Tests: ${counts}${leftOut.length > 0 ? `; ${leftOut.length} left to you` : ''}. Run: npx playwright test --config ${folder}`,
    ...(kept.length > 0 ? [`Kept as you had them: ${kept.join(', ')}.`] : []),
  ];
}
