// Runs inside an extension host. `mocha` is Node's module in one host, and its browser build in the other.
import Mocha from 'mocha';
import { print } from '../support/print.js';

declare const RUN: { host: 'node' | 'web'; grep: string };

export async function run() {
  const options = {
    ui: 'bdd',
    reporter: 'spec',
    timeout: 300_000,
    slow: 4000,
    color: false,
    grep: RUN.grep,
    failZero: true,
  };
  const mocha = RUN.host === 'web' ? globalThis.mocha.setup(options) : new Mocha(options);
  (RUN.host === 'web' ? globalThis.Mocha : Mocha).reporters.Base.consoleLog = print;
  if (RUN.host === 'node') mocha.suite.emit('pre-require', globalThis, '', mocha);

  await import('./annotations.js');
  await import('./fixes.js');
  await import('./teaching.js');
  await import('./generate.js');
  await import('./projects.js');
  await import('./snapshots.js');
  await import('./crawl.js');
  await import('./forms-view.js');

  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures) throw new Error(`${failures} of the editor tests failed.`);
}
