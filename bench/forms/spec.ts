// The generated spec, run by Playwright Test with no more than the app's address and account.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { JSONReport } from '@playwright/test/reporter';
import type { App, Instance } from '../apps/app.js';
import { browserPath, variablesFor, VIEWPORT } from '../apps/browser.js';
import { formShownBy, generatedForms, type Submit, type Submitter, type Verdict } from './product.js';

const RUNNER = createRequire(import.meta.url).resolve('@playwright/test/cli');
/** The runner's start, and the two minutes that the spec gives a test. */
const TEST_TIME = 180_000;

/** Runs the test of the form that `generate` found at a form's place in the source. */
export function specSubmitter(checkout: string, app: App, scratch: string, { url }: Instance): Submitter {
  const formsAt = generatedForms(checkout, app, scratch);
  const use = {
    viewport: VIEWPORT,
    launchOptions: { executablePath: browserPath(), args: ['--no-proxy-server'] },
  };
  writeFileSync(join(scratch, 'playwright.config.mjs'), `export default ${JSON.stringify({ use })};\n`);
  const env = { ...process.env, ...variablesFor(app.account), CRAWLSENSE_URL: url };

  const run = (name: string | undefined): Promise<Verdict> => {
    const words = [RUNNER, 'test', '--reporter', 'json', '--grep', `\\.ts ${name}( |$)`];
    return new Promise((done) =>
      execFile(process.execPath, words, { cwd: scratch, env, maxBuffer: Infinity }, (_, json) =>
        done(verdictOf(JSON.parse(json))),
      ),
    );
  };
  return (form) => {
    const named = formsAt(form).filter((each) => each.function);
    if (named.length === 0) return undefined;
    // Where a template serves several forms, the bench opens its page only to learn which test is meant.
    const needsNoPage = new Set(named.map((each) => each.function)).size === 1;
    const submit: Submit = (page) => run(formShownBy(page, named).function);
    return Object.assign(submit, { needsNoPage, timeLimit: TEST_TIME });
  };
}

function verdictOf({ suites, stats }: JSONReport): Verdict {
  const tests = suites.flatMap(({ specs }) => specs.flatMap((spec) => spec.tests));
  const errors = tests.flatMap(({ annotations, results }) => [
    ...annotations.map(({ description }) => description),
    ...results.flatMap(({ error }) => error?.message ?? []),
  ]);
  return { outcome: stats.expected > 0 ? 'passed' : stats.unexpected > 0 ? 'failed' : 'skipped', errors };
}
