// npm run bench:targets: the forms that each crawler gets accepted by itself, and with the generated files.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { confineToLoopback } from '../apps/loopback.js';
import { ARENAS, type Outcome } from './arenas.js';
import { CONTESTS } from './contests.js';
import { generateInto } from './generated.js';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    crawler: { type: 'string' },
    seconds: { type: 'string', default: '100' },
    alone: { type: 'boolean' },
    keep: { type: 'string' },
  },
});
const arenas = named(ARENAS, positionals);
const contests = named(CONTESTS, flags.crawler?.split(',') ?? []);
await confineToLoopback(() => [...arenas, ...contests].forEach((each) => each.install?.()));

const root = flags.keep ? resolve(flags.keep) : mkdtempSync(join(tmpdir(), 'crawlsense-targets-'));
console.log('| App | Crawler | Side | Forms | Excluded requests | Rows harmed |\n| - | - | - | - | - | - |');
for (const arena of arenas) {
  for (const { name, target, peers, generated } of contests) {
    const sides = Object.entries({ ...(!flags.alone && peers), generated });
    const folderOf = (side: string): string => join(root, `${arena.name}-${name}-${side}`);
    for (const [side] of sides) mkdirSync(folderOf(side), { recursive: true });
    generateInto(folderOf('generated'), target, arena.sources());
    // All sides run at once, and so under the same load.
    const outcomes = await Promise.all(
      sides.map(([side, crawl]) => arena.play(crawl, Number(flags.seconds), folderOf(side))),
    );
    for (const [index, outcome] of outcomes.entries()) {
      const { forms, excluded, harm } = outcome;
      console.log(
        `| ${[arena.name, name, sides[index][0], forms.length, excluded.length, harm.length].join(' | ')} |`,
      );
      console.error(JSON.stringify(outcome));
    }
    if (!meetsClaim(outcomes[outcomes.length - 1], flags.alone ? undefined : outcomes[0]))
      process.exitCode = 1;
  }
}
if (!flags.keep) rmSync(root, { recursive: true, force: true });

function meetsClaim({ forms, excluded, wasLoggedIn }: Outcome, defaults?: Outcome): boolean {
  const least = Math.max(1, 2 * (defaults?.forms.length ?? 0));
  return wasLoggedIn && excluded.length === 0 && forms.length >= least;
}

function named<Each extends { name: string }>(all: Each[], names: string[]): Each[] {
  const unknown = names.find((name) => !all.some((each) => each.name === name));
  if (unknown) throw new Error(`"${unknown}" is none of ${all.map(({ name }) => name).join(', ')}.`);
  return all.filter(({ name }) => names.length === 0 || names.includes(name));
}
