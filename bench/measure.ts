import { spawnSync } from 'node:child_process';

/** One row of a suite's table: the same work, done by Crawlsense and by a peer in the same run. */
export interface Comparison {
  work: string;
  ours: number;
  peer: string;
  /** Undefined when the peer is not installed. */
  theirs: number | undefined;
  /** Milliseconds by default. Less is better in every unit. */
  unit?: string;
  /** At least so many times faster than the peer, or at most so many times slower. */
  goal?: { faster: number } | { within: number };
  /** What else was measured, such as the quality of the result. */
  note?: string;
}

/** The best time of several runs in milliseconds, after one run to warm up. Other load only ever adds time. */
export async function time(work: () => unknown, { runs = 5 } = {}): Promise<number> {
  await work();
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

const REPORT_TIME = `data:text/javascript,process.on('exit', () => { const { user, system } = process.cpuUsage(); console.error('\\n' + (user + system)); })`;

/** The milliseconds that a Node program takes on all cores together, its start included. Status 1 is a finding. */
export function processorTime(program: string[], cwd: string): number {
  const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_TIME, ...program], {
    cwd,
    // Extra certificates treble the time that Node takes to start, which would flatter every ratio.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    encoding: 'utf8',
    maxBuffer: Infinity,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0 && status !== 1) throw new Error(`${program.join(' ')} failed: ${stderr}`);
  return Number(stderr.trim().split('\n').at(-1)) / 1000;
}

/** The times of one work on a small input, a large one, and ten times the large one. */
export function growth(work: string, [small, large, tenTimes]: number[]): Comparison {
  const note = `small input: ${Math.round(small)} ms`;
  return { work, ours: tenTimes, peer: 'a tenth of it', theirs: large, goal: { within: 10 }, note };
}
