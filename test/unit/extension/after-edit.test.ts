import assert from 'node:assert/strict';
import fc from 'fast-check';
import { edited, patched } from '../../../src/hosts/vscode/text/edits.js';
import { positionsIn } from '../../../src/text/lines.js';
import { folderWith } from '../../support/cli.js';
import { editorWorker } from '../../support/editor-worker.js';

const ROWS = '<li><a href="/orders">An order of this year, with all that belongs to it</a></li>\n'.repeat(30);
const CAPTIONS = ['First name', 'Email', 'City'];
const formsWith = (hole: string) =>
  Array.from({ length: 12 }, (_, form) => {
    const fields = CAPTIONS.map(
      (caption, at) => `<label>${caption} <input name="f${form}_${at}" title=${hole} /></label>`,
    );
    return `<form>\n${fields.join('\n')}\n</form>\n<ul>\n${ROWS}</ul>`;
  }).join('\n');
const FILES = {
  'templates/a.html': formsWith('"{{ x }}"'),
  'A.vue': `<template><div>${formsWith('"x"')}</div></template>`,
  'A.jsx': `const Logo = () => <b>Shop</b>;\nexport const A = () => <>${formsWith('{x}')}</>;`,
};

describe('the fields after an edit', () => {
  for (const [name, source] of Object.entries(FILES)) {
    it(`are those of reading all of ${name}`, async () => {
      const { project, calls } = editorWorker(
        folderWith({ '.git/HEAD': '', 'package.json': '{}', ...FILES }),
      );
      const path = `${project.root}/${name}`;
      const shown = (fields) =>
        fields.map(({ line, column, nameEnd, topic }) => `${line}:${column} ${nameEnd} ${topic}`);
      const places = [...source.matchAll(/<label>|City|<\/form>|<\/ul>/g)];
      const typed = fc.constantFrom('\n', 'Phone ', '<label>Surname <input name="surname" /></label>');
      const property = fc.asyncProperty(
        fc.constantFrom(...places.map(({ index }) => index)),
        typed,
        async (at, added) => {
          const removed = source.startsWith('City', at) ? 'City'.length : 0;
          const { fields, reading } = await calls.report(project, { path, text: source });
          const edit = { start: at, end: at + removed, text: added };
          const file = { path, text: edited(source, edit) };
          const quick = patched(
            fields,
            await calls.afterEdit(project, reading, edit),
            positionsIn(file.text),
          );
          assert.deepEqual(shown(quick), shown((await calls.report(project, file)).fields));
        },
      );
      await fc.assert(property, { seed: 1, numRuns: 15 });
    });
  }
});

describe('an unsaved file', () => {
  it('is followed by its edits alone', async () => {
    const [page, part] = ['<form>{% include "part.html" %}</form>', '<input name="city">'];
    const { project, calls, copy } = editorWorker(
      folderWith({ 'manage.py': '', 'templates/page.html': page, 'templates/part.html': part }),
    );
    const file = { origin: project.origin, path: `${project.root}/templates/part.html` };
    calls.filesChanged([{ ...file, unsaved: `<input name="email">${part}` }]);
    calls.filesChanged([{ ...file, unsaved: { start: 13, end: 18, text: 'phone' } }]);
    assert.deepEqual(Object.keys((await copy('templates/page.html')).data), ['phone', 'city']);
  });
});
