// The flags, arguments and messages that commands share.
import type { Command } from 'commander';
import { NOT_FOUND, type Problem } from '../../workspace/problem.js';
import { SETTINGS_FILE } from '../../workspace/project.js';
import { EXIT, printError } from './output.js';

export interface CommonFlags {
  json?: boolean;
  config?: string;
}

export function withCommonFlags(command: Command): Command {
  return command
    .option('--json', 'print JSON')
    .option('--config <file>', 'the settings file (default: the nearest crawlsense.json)');
}

export function withPaths(command: Command): Command {
  return withCommonFlags(command).argument('<path...>', 'files, folders, globs, or - for standard input');
}

/** Parses a flag that may be given several times. */
export function repeatable(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export const NOTHING_WRITTEN = 'nothing was written';
export const INCOMPLETE = 'the result is incomplete';

/**
 * Names each problem on standard error. The run fails if a PATH names nothing, or if no file could be done.
 * A run that writes files or passes a verdict needs every source: it gives the `consequence` of a problem, and fails on any.
 */
export function reportProblems(problems: readonly Problem[], filesDone: number, consequence?: string): void {
  for (const { path, message } of problems) printError(`${path}: ${message}`);
  if (problems.some(({ message }) => filesDone === 0 || message === NOT_FOUND)) process.exitCode = EXIT.error;
  else if (consequence && problems.length > 0) {
    printError(`${consequence}: mend what cannot be read, or list it under "ignore" in ${SETTINGS_FILE}`);
    process.exitCode = EXIT.error;
  }
}
