import { copyFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { browserPath, VIEWPORT } from '../../../apps/browser.js';
import { AVOIDED_WORDS, type Crawler } from '../crawler.js';
import { installPeer, peerFolder, runProgram } from '../program.js';

/** Bombadil goes on after a violation, and ends with this status. */
const VIOLATED = 2;

export const BOMBADIL_TRACE = 'trace/trace.jsonl';

/** With `coverage.js` it checks nothing, and with `defaults.js` its default properties. */
export const bombadil = (specification: 'coverage.js' | 'defaults.js'): Crawler => ({
  name: 'bombadil',
  install: () => installPeer('bombadil'),
  crawl({ session, seconds, folder, signal }) {
    for (const file of [specification, 'exploration.js'])
      copyFileSync(join(import.meta.dirname, file), join(folder, file));
    writeFileSync(join(folder, 'avoided.json'), JSON.stringify(AVOIDED_WORDS));
    const command = [
      join(peerFolder('bombadil'), 'node_modules', '.bin', 'bombadil'),
      ...['browser', 'test', session.url, specification],
      ...[
        '--headless',
        '--no-sandbox',
        '--output-path',
        dirname(BOMBADIL_TRACE),
        '--time-limit',
        `${seconds}s`,
      ],
      ...['--width', String(VIEWPORT.width), '--height', String(VIEWPORT.height)],
      // Rewriting the app's scripts to count their branches only costs time here.
      '--instrument-javascript=',
      ...session.cookies.flatMap(({ name, value, path }) => ['--cookie', `${name}=${value}; Path=${path}`]),
    ];
    return runProgram(command, { folder, signal, env: { CHROME: browserPath() }, findingStatus: VIOLATED });
  },
});
