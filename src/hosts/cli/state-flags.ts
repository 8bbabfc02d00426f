import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_THRESHOLD, STATE_METHODS, type MethodOptions } from '../../analysis/states/options.js';
import { type CommonFlags, repeatable } from './paths.js';

export type StateFlags = CommonFlags & MethodOptions;

/** The flags that `states` and `compare` share. */
export function withStateFlags(command: Command): Command {
  return command
    .option(
      '--threshold <number>',
      `the similarity, from 0 to 1, that makes pages one state (default: ${DEFAULT_THRESHOLD})`,
      parseThreshold,
    )
    .option(
      '--ignore <selector>',
      'a CSS selector of elements that do not count; may be repeated',
      repeatable,
    )
    .addOption(new Option('--method <name>', "one of the paper's methods instead").choices(STATE_METHODS));
}

function parseThreshold(text: string): number {
  const threshold = text.trim() ? Number(text) : NaN;
  if (!(threshold >= 0 && threshold <= 1)) throw new InvalidArgumentError('It must be a number from 0 to 1.');
  return threshold;
}
