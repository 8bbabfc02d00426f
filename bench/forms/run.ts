// Counts the forms of real apps that Crawlsense gets accepted. See bench/README.md.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import type { App } from '../apps/app.js';
import { launchBrowser } from '../apps/browser.js';
import { findApps } from '../apps/catalog.js';
import { confineToLoopback } from '../apps/loopback.js';
import { installApp, startApp } from '../apps/server.js';
import { copiedSubmitter, generatedSubmitter, liveSubmitter } from './product.js';
import { describeLeftAlone, describeTrial, totalsTable } from './report.js';
import { specSubmitter } from './spec.js';
import { tryForm, type Trial } from './trial.js';

interface Options {
  form?: RegExp;
  mode: 'copied' | 'generated' | 'live' | 'spec';
  product: string;
  heldOut?: boolean;
  json?: string;
  shots?: string;
  keep?: string;
  atLeast?: number;
}

const command = new Command('npm run bench:forms --')
  .argument('[apps...]', 'folders of bench/apps (default: all that are not held out)')
  .option('--form <regex>', 'only the forms whose name matches', (pattern) => new RegExp(pattern, 'i'))
  .addOption(
    new Option(
      '--mode <mode>',
      "the editor's copied steps, generated code, submitForm, or the generated spec",
    )
      .choices(['copied', 'generated', 'live', 'spec'])
      .default('live'),
  )
  .option('--product <checkout>', 'the built checkout to measure', resolve(import.meta.dirname, '../..'))
  .option('--held-out', 'also run the held-out apps')
  .option('--json <file>', 'write the results there')
  .option('--shots <folder>', 'save a screenshot of each miss there')
  .option('--keep <folder>', 'keep the generated code there')
  .option('--at-least <count>', 'fail unless so many forms are accepted, with verdicts that agree', Number)
  .parse();
const options = command.opts<Options>();

const apps = (await findApps(command.args, options))
  .map((app) => ({ ...app, forms: app.forms.filter(({ name }) => options.form?.test(name) ?? true) }))
  .filter(({ forms }) => forms.length > 0);
if (apps.length === 0) command.error('No form matches.');
await confineToLoopback(() => apps.forEach(installApp));
// Exiting stops the app, which a signal alone would leave running.
process.on('SIGTERM', () => process.exit(1));

const trials: Trial[] = [];
/** What the bench itself could not do. These forms are in no total, and the run fails. */
const faults: string[] = [];
for (const app of apps) await measure(app).catch((error: Error) => fault(app.name, error));

const leftAlone = trials.filter(({ alters }) => alters && options.mode === 'spec');
const counted = trials.filter((trial) => !leftAlone.includes(trial));
console.log(`\nMode: ${options.mode}\n\n${totalsTable(counted)}`);
if (leftAlone.length > 0) console.log(`\n${describeLeftAlone(leftAlone)}`);
if (options.json)
  writeFileSync(options.json, JSON.stringify({ version: 1, mode: options.mode, trials, faults }, null, 2));
if (faults.length > 0) console.error(`\nNot measured:\n${faults.join('\n')}`);
const passed = counted.filter(({ accepted, agrees }) => accepted && agrees).length;
const fallsShort = !(passed >= (options.atLeast ?? 0));
if (fallsShort) console.error(`\nOnly ${passed} forms passed, and ${options.atLeast} must.`);
// Code that timed out may still be waiting.
process.exit(faults.length > 0 || fallsShort ? 1 : 0);

async function measure(app: App): Promise<void> {
  if (options.mode !== 'live' && app.source().folders.length === 0) {
    console.log(`${app.name} is left out: its package has no source to generate from.`);
    return;
  }
  const cleanUps: (() => unknown)[] = [];
  try {
    const parent = resolve(options.keep ?? tmpdir());
    mkdirSync(parent, { recursive: true });
    const scratch = mkdtempSync(join(parent, `${app.name}-`));
    if (!options.keep) cleanUps.push(() => rmSync(scratch, { recursive: true }));
    const checkout = resolve(options.product);
    const instance = await startApp(app);
    cleanUps.push(instance.stop);
    const submitter = await {
      copied: () => copiedSubmitter(checkout, app),
      live: () => liveSubmitter(checkout, app),
      generated: () => generatedSubmitter(checkout, app, scratch),
      spec: () => specSubmitter(checkout, app, scratch, instance),
    }[options.mode]();
    const browser = await launchBrowser();
    cleanUps.push(() => browser.close());
    for (const form of app.forms) {
      try {
        const trial = await tryForm(form, { browser, app, instance, submitter, shots: options.shots });
        trials.push(trial);
        console.log(describeTrial(trial));
      } catch (error) {
        fault(`${app.name}: ${form.name}`, error as Error);
      }
    }
  } finally {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
  }
}

function fault(subject: string, error: Error): void {
  faults.push(subject);
  console.error(`${subject} could not be measured: ${error.message}`);
}
