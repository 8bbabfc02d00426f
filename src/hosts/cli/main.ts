import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { messageOf } from '../../workspace/problem.js';
import { EXIT, printError } from './output.js';
import { packageFile } from '../../workspace/node/package-file.js';

/** A command's module adds its arguments, options and action. It loads only when the command is named. */
type Loader = () => Promise<{ define(command: Command): void }>;

// prettier-ignore
const COMMANDS: [name: string, summary: string, load: Loader][] = [
  ['scan', 'say what each field asks for', () => import('./commands/scan.js')],
  ['states', 'sort snapshots into states', () => import('./commands/states.js')],
  ['compare', 'say how two snapshots, or two runs, differ', () => import('./commands/compare.js')],
  ['generate', 'make test values, and crawler configuration from them', () => import('./commands/generate.js')],
  ['label', 'set the topic of a field, for it and for fields like it', () => import('./commands/label.js')],
  ['review', 'label uncertain fields, a group at a time', () => import('./commands/review.js')],
  ['clickables', 'say what can be clicked, and what is dangerous to click', () => import('./commands/clickables.js')],
  ['crawl', 'explore a running app: fill its forms, and save each state', () => import('./commands/crawl.js')],
  ['tests', 'write the Playwright suite of a crawl anew, or elsewhere', () => import('./commands/tests.js')],
  ['train', 'train a model on labelled pages', () => import('./commands/train.js')],
  ['eval', 'measure methods on labelled pages', () => import('./commands/eval.js')],
];

async function run(words: string[]): Promise<void> {
  const manifest = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  const program = new Command('crawlsense')
    .description(manifest.description)
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ outputError: (message) => printError(messageOf(message).replace(/^error: /, '')) });
  const named = words.find((word) => word !== 'help' && !word.startsWith('-'));
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).summary(summary).description(summary);
    if (name === named) (await load()).define(command);
  }
  await program.parseAsync(words, { from: 'user' });
}

function fail(error: unknown): void {
  // Commander has printed its own message, or the help that was asked for.
  if (!(error instanceof CommanderError)) printError(messageOf(error));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.done : EXIT.error;
}

process.on('uncaughtException', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` closes the pipe once it has seen enough.
  if (error.code !== 'EPIPE') fail(error);
  process.exit();
});

run(process.argv.slice(2)).catch(fail);
