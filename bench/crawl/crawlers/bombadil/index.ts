import { copyFileSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { browserPath, VIEWPORT } from '../../../apps/browser.js';
import { AVOIDED_WORDS, type Crawler } from '../crawler.js';
import { installPeer, peerFolder, runProgram } from '../program.js';

/** Bombadil goes on after a violation, and ends with this status. */
const VIOLATED = 2;

/** Its driver may lose track of a busy browser. It is then started again, for the time that is left. */
const MAX_STARTS = 10;

/** One for each start. */
export const bombadilTraces = (folder: string): string[] =>
  readdirSync(folder)
    .map((name) => join(folder, name, 'trace.jsonl'))
    .filter(existsSync);

/** With `coverage.js` it checks nothing, and with `defaults.js` its default properties. */
export const bombadil = (specification: 'coverage.js' | 'defaults.js'): Crawler => ({
  name: 'bombadil',
  install: () => installPeer('bombadil'),
  async crawl({ session, seconds, folder, signal }) {
    for (const file of [specification, 'exploration.js'])
      copyFileSync(join(import.meta.dirname, file), join(folder, file));
    writeFileSync(join(folder, 'avoided.json'), JSON.stringify(AVOIDED_WORDS));
    const command = [
      join(peerFolder('bombadil'), 'node_modules', '.bin', 'bombadil'),
      ...['browser', 'test', session.url, specification],
      ...['--headless', '--no-sandbox'],
      ...['--width', String(VIEWPORT.width), '--height', String(VIEWPORT.height)],
      // Rewriting the app's scripts to count their branches only costs time here.
      '--instrument-javascript=',
      ...session.cookies.flatMap(({ name, value, path }) => ['--cookie', `${name}=${value}; Path=${path}`]),
    ];
    const options = { folder, signal, env: { CHROME: browserPath() }, findingStatus: VIOLATED };
    const end = Date.now() + 1000 * seconds;
    for (let start = 1; Date.now() < end; start++) {
      const left = Math.ceil((end - Date.now()) / 1000);
      try {
        return await runProgram(
          [...command, '--output-path', `trace-${start}`, '--time-limit', `${left}s`],
          options,
        );
      } catch (error) {
        if (start === MAX_STARTS) throw error;
      }
    }
  },
});
