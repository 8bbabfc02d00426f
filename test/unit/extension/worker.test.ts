import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { workerCalls } from '../../../src/hosts/vscode/worker/calls.js';

const noFiles = () => Promise.reject(new Error('Every text is given.'));
const calls = workerCalls({
  ownFile: (path) => readFile(new URL(`../../../${path}`, import.meta.url)),
  progress: () => {},
  stat: noFiles,
  list: noFiles,
  read: noFiles,
});
const project = { origin: 'file:///', root: '/shop', settingsText: '' };

describe('labelling a field by its place', () => {
  const text = '<input name="pet">\n<input name="town">';
  const town = { path: '/shop/a.html', text, line: 2, column: 1, caption: 'town' };
  const plan = (field) =>
    calls.planLabels(project, [field], { topic: 'city' }, { unsaved: [field], withFields: [] });

  it('labels the field that is there', async () => {
    const [{ to: label }] = (await plan(town)).changes;
    assert.deepEqual([label.name, label.topic, label.file], ['town', 'city', 'a.html']);
  });

  it('refuses another field that an edit has moved there', async () => {
    await assert.rejects(plan({ ...town, text: `\n${text}` }), /has moved/);
  });
});

describe('a group to review', () => {
  it('is settled by an answer for a similar field', async () => {
    const text = '<form action="/boats"><label>Hull no. <input name="hull_no"></label></form>';
    const [answered, other] = ['a', 'b'].map((name) => ({ path: `/shop/${name}.html`, text }));
    const [[first, second]] = await calls.reviewGroups(project, [answered, other]);
    assert.deepEqual((await calls.stillUncertain(project, [other], [second])).fields, [second]);

    const known = { unsaved: [answered], withFields: [] };
    const { changes } = await calls.planLabels(project, [{ ...first, text }], { topic: 'hull-id' }, known);
    const taught = { ...project, settingsText: await calls.withChanges(project, changes) };
    assert.equal(await calls.stillUncertain(taught, [other], [second]), undefined);
  });
});
