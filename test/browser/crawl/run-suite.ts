import { assert } from 'chai';
import { execFile } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { chromiumPath } from '../../support/chromium.js';
import { REPOSITORY } from '../../support/cli.js';

/** Runs a crawl's suite, with `CRAWLSENSE_TOTP_SECRET` for `totpSecret` and so on. Gives each title with `ok` or its error. */
export async function runSuite(suite: string, variables: Record<string, string>, ...flags: string[]) {
  const modules = path.join(suite, '../node_modules');
  if (!existsSync(modules)) symlinkSync(path.join(REPOSITORY, 'node_modules'), modules, 'junction');
  const env = { ...process.env, CRAWLSENSE_BROWSER: chromiumPath() };
  for (const [name, value] of Object.entries(variables))
    env[`CRAWLSENSE_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`] = value;
  const words = [
    path.join(REPOSITORY, 'node_modules/playwright/cli.js'),
    'test',
    '--reporter=json',
    '--retries=0',
    ...flags,
  ];
  const report = JSON.parse(
    await new Promise<string>((done) =>
      execFile(process.execPath, words, { cwd: suite, env }, (_, json) => done(json)),
    ),
  );
  assert.deepEqual(
    report.errors.map(({ message }) => message),
    [],
  );
  const specsIn = ({ specs = [], suites = [] }) => [...specs, ...suites.flatMap(specsIn)];
  const tests = specsIn(report).flatMap(({ title, tests }) => tests.map((test) => ({ title, ...test })));
  return tests.map(({ title, status, results }) => [
    title,
    status === 'expected'
      ? 'ok'
      : stripVTControlCharacters(
          results[0]?.error?.message ?? (status === 'skipped' ? status : 'passed unexpectedly'),
        ),
  ]);
}

export const failures = (results: string[][]) => results.filter(([, outcome]) => outcome !== 'ok');
