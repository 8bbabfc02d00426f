// The extension in both hosts of a real editor, against the budgets that keep it unnoticed.
import { execSync } from 'node:child_process';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { HOSTS } from '../../test/editor/support/code-server.js';
import { inScratchFolder, runInHost } from '../../test/editor/support/run-in-host.js';
import type { Timings } from '../editor/in-host.js';
import { cpuPerKeystroke } from '../editor/worker-time.js';
import type { Comparison } from '../measure.js';

const TEMPLATES = 5000;
const CAPTIONS = ['First name', 'Last name', 'Email', 'Phone', 'Street', 'City', 'Postal code', 'Project'];

/** 100 lines: a form of 8 fields, and other content. `hole` writes an expression. */
function section(index: number, hole: (code: string) => string) {
  const fields = CAPTIONS.map(
    (caption, field) => `<div id="row-${index}-${field}">
  <label>${caption}</label>
  <input name="f${index}_${field}" value=${hole(`item.f${field}`)} />
</div>`,
  );
  const rows = Array.from(
    { length: 63 },
    (_, row) => `  <li><a href=${hole('item.url')}>Order ${row} of the year</a></li>`,
  );
  return [
    `<form action="/save/${index}">`,
    ...fields,
    '<button>Save</button>',
    '</form>',
    '<ul>',
    ...rows,
    '</ul>',
  ].join('\n');
}

const sections = (count: number, hole: (code: string) => string) =>
  Array.from({ length: count }, (_, index) => section(index, hole)).join('\n');

const SYNTAXES: Record<string, (count: number) => string> = {
  html: (count) => sections(count, (code) => `"{{ ${code} }}"`),
  vue: (count) =>
    `<template>${sections(count, (code) => `"${code}"`).replace(/ (value|href)=/g, ' :$1=')}</template>`,
  jsx: (count) => `export const Page = ({ item }) => <>${sections(count, (code) => `{${code}}`)}</>;`,
};

function writeWorkspace(workspace: string) {
  const endings = Object.keys(SYNTAXES);
  mkdirSync(workspace);
  writeFileSync(path.join(workspace, 'package.json'), '{}');
  for (let index = 0; index < TEMPLATES; index++) {
    const folder = path.join(workspace, `part-${Math.floor(index / 50)}`);
    const ending = endings[index % endings.length];
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, `page-${index}.${ending}`), SYNTAXES[ending](1));
  }
  for (const ending of endings) writeFileSync(path.join(workspace, `long.${ending}`), SYNTAXES[ending](20));
  return endings.map((ending) => `long.${ending}`);
}

function percentile(times: number[], rank: number) {
  return Number(times.toSorted((a, b) => a - b)[Math.ceil((times.length * rank) / 100) - 1].toFixed(1));
}

function against(budget: number, work: string, ours: number, more: Partial<Comparison> = {}): Comparison {
  return { work, ours, peer: 'budget', theirs: budget, goal: { within: 1 }, ...more };
}

export function run(): Promise<Comparison[]> {
  return inScratchFolder(async (folder) => {
    const vsix = path.join(folder, 'crawlsense.vsix');
    execSync(`npm run package -- --out "${vsix}"`, { stdio: ['ignore', 'ignore', 'inherit'] });
    const rows = [against(5, 'Size of the .vsix', statSync(vsix).size / 1e6, { unit: 'MB' })];

    const workspace = path.join(folder, 'workspace');
    const constants = { edited: writeWorkspace(workspace), templates: TEMPLATES };
    for (const name of constants.edited)
      rows.push(
        against(
          16,
          `worker: CPU for an edit to 2,000 lines of ${path.extname(name)}`,
          await cpuPerKeystroke(workspace, name),
        ),
      );
    for (const host of HOSTS) {
      const entry = path.join(import.meta.dirname, '../editor/in-host.ts');
      await runInHost({ entry, host, workspace, home: path.join(folder, host), constants });
      const timings: Timings = JSON.parse(readFileSync(path.join(workspace, 'timings.json'), 'utf8'));
      rows.push(
        against(100, `${host} host: activation`, timings.activation),
        ...Object.entries(timings.firstHints).map(([name, { own, throughEditor }]) =>
          against(400, `${host} host: first hints in 2,000 lines of ${path.extname(name)}`, own, {
            note: `through the editor: ${Math.round(throughEditor)} ms`,
          }),
        ),
        ...Object.entries(timings.typing).map(([name, answers]) => {
          const at = (rank: number, key: keyof (typeof answers)[number]) =>
            percentile(
              answers.map((answer) => answer[key]),
              rank,
            );
          const work = `${host} host: hints after an edit to 2,000 lines of ${path.extname(name)}, 95th percentile`;
          return against(16, work, at(95, 'own'), {
            note: `median ${at(50, 'own')} ms; through the editor ${at(95, 'throughEditor')} ms, and ${at(95, 'again')} ms with no edit`,
          });
        }),
        against(30, `${host} host: longest block while 5,000 templates are scanned`, timings.longestBlock, {
          note: `whole scan: ${(timings.scan / 1000).toFixed(1)} s`,
        }),
      );
    }
    return rows;
  });
}
