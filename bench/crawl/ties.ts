// Opens each form that the bench lists, and asks whether it is tied to the source that the bench names. See bench/README.md.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { Command } from 'commander';
import type { Page } from 'playwright-core';
import { openScanner } from '../../src/analysis/node/open-scanner.js';
import type { FormMarks } from '../../src/crawl/crawl-result.js';
import type { SourceForm } from '../../src/crawl/source/app-source.js';
import { RouteTable } from '../../src/crawl/source/route-table.js';
import { FormTies, marksOf } from '../../src/crawl/source/ties.js';
import readSource from '../../src/hosts/crawlee/source-worker.js';
import { chooseForm } from '../../src/runtime/choose-form.js';
import { RemotePage } from '../../src/runtime/playwright/remote-page.js';
import { submitButtons } from '../../src/runtime/press.js';
import { elementsOf, readForms } from '../../src/runtime/read-forms.js';
import { settle } from '../../src/runtime/settle.js';
import { openProject } from '../../src/workspace/node/open-project.js';
import type { App, AppForm } from '../apps/app.js';
import { launchBrowser, openPage, patiently } from '../apps/browser.js';
import { findApps } from '../apps/catalog.js';
import { confineToLoopback } from '../apps/loopback.js';
import { installApp, startApp } from '../apps/server.js';

interface Tie {
  app: string;
  form: string;
  expected: string;
  tied?: string;
  /** `unlisted`: it is tied to none, and the source's readers have no form in that file. */
  verdict: 'right' | 'wrong' | 'untied' | 'unlisted';
  marks?: FormMarks;
}

const command = new Command('npm run bench:ties --')
  .argument('[apps...]', 'folders of bench/apps (default: all that are not held out)')
  .option('--held-out', 'also run the held-out apps')
  .option(
    '--json <file>',
    'write the results there',
    join(import.meta.dirname, '../../build/ties-bench.json'),
  )
  .parse();
const options = command.opts<{ heldOut?: boolean; json: string }>();
const apps = (await findApps(command.args, options)).filter(({ forms }) =>
  forms.some(({ source }) => source),
);

await confineToLoopback(() => apps.forEach(installApp));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
const { classifier } = await openScanner(await openProject([], {}));
const ties: Tie[] = [];
for (const app of apps) {
  const own = await tiesOf(app);
  for (const { form, verdict, expected, tied } of own.filter(({ verdict }) => verdict !== 'right'))
    console.log(`  ${verdict}: ${form}, in ${expected}${tied ? `, was tied to ${tied}` : ''}`);
  console.log(`${app.name}: ${tally(own)}`);
  ties.push(...own);
  mkdirSync(dirname(options.json), { recursive: true });
  writeFileSync(options.json, JSON.stringify({ version: 1, ties }, null, 2));
}
console.log(`All: ${tally(ties)}`);
process.exit(0);

function tally(all: Tie[]): string {
  const counts = ['right', 'wrong', 'untied', 'unlisted'].map(
    (wanted) => `${all.filter(({ verdict }) => verdict === wanted).length} ${wanted}`,
  );
  return `${all.length} forms: ${counts.join(', ')}`;
}

async function tiesOf(app: App): Promise<Tie[]> {
  const { root, folders } = app.source();
  const source = await readSource({ paths: folders.map((folder) => resolve(root, folder)), crawls: [] });
  const { start, seen } = await openForms(app);
  const table = new RouteTable(source.routes, start);
  for (const { marks } of seen) if (marks) table.learn(marks.url);
  const formTies = new FormTies(source.forms, table);
  return seen.map(({ form: { name, source: file = '', line }, marks }) => {
    const tied = marks && formTies.sourceOf(marks);
    const inFile = source.forms.filter((form) => form.file === resolve(root, file));
    const distance = (form: SourceForm): number => (line === undefined ? 0 : Math.abs(form.line - line));
    const isRight = tied && inFile.includes(tied) && distance(tied) === Math.min(...inFile.map(distance));
    return {
      app: app.name,
      form: name,
      expected: line ? `${file}:${line}` : file,
      tied: tied && `${relative(root, tied.file)}:${tied.line}`,
      verdict: isRight ? 'right' : tied ? 'wrong' : inFile.length > 0 ? 'untied' : 'unlisted',
      marks,
    };
  });
}

async function openForms(app: App): Promise<{ start: string; seen: { form: AppForm; marks?: FormMarks }[] }> {
  const [instance, browser] = await Promise.all([startApp(app), launchBrowser()]);
  try {
    const seen = [];
    for (const form of app.forms.filter(({ source }) => source)) {
      await app.reset?.(instance);
      const page = await openPage(browser, app, instance, form);
      await patiently(page, () => form.open(page, instance));
      seen.push({ form, marks: await marksOn(page, form) });
      await page.close();
    }
    return { start: instance.url + app.startPath, seen };
  } finally {
    await browser.close();
    await instance.stop();
  }
}

function marksOn(page: Page, { within }: AppForm): Promise<FormMarks | undefined> {
  return RemotePage.using(within ? page.locator(within) : page, async (live) => {
    await settle(live);
    const read = await chooseForm(live, await readForms(live, classifier));
    const [button] = read ? await submitButtons(live, [elementsOf(read)]) : [];
    return read && marksOf(read, page.url(), button?.caption ?? '');
  });
}
