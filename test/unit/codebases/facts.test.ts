import { assert } from 'chai';
import { writeFileSync } from 'node:fs';
import type { Codebase } from '../../../src/frameworks/codebase.js';
import { ProjectFiles } from '../../../src/workspace/codebase/project-files.js';
import { nodeFiles } from '../../../src/workspace/node/node-files.js';
import { readShipped } from '../../../src/workspace/node/shipped-files.js';
import { folderWith } from '../../support/cli.js';

const open = (files: Record<string, string>) =>
  ProjectFiles.open(folderWith(files), {
    files: nodeFiles,
    readShipped,
  });

describe("a codebase's facts", () => {
  it('are derived again only after a file that they rest on has changed', async () => {
    const codebase = open({ 'a.txt': 'one', 'b.txt': 'two' });
    const [a, b] = (await codebase.files()).all;
    const derived: string[] = [];
    const shout = async (own: Codebase, path: string) => (
      derived.push(path),
      (await own.text(path)).toUpperCase()
    );
    const both = async (own: Codebase) => `${await own.fact(shout, a)} ${await own.fact(shout, b)}`;
    assert.equal(await codebase.fact(both), 'ONE TWO');

    writeFileSync(b, 'three');
    codebase.changed(b);
    assert.equal(await codebase.fact(both), 'ONE THREE');
    await codebase.edit(a, 'one');
    await codebase.fact(both);
    assert.deepEqual(derived, [a, b, b]);
  });

  it('end where they need each other, from whichever side they are asked', async () => {
    const codebase = open({});
    const next = async (own: Codebase, key: string): Promise<string> =>
      key + (await own.fact(next, key === 'a' ? 'b' : 'a', '!'));
    assert.deepEqual(await Promise.all([codebase.fact(next, 'a'), codebase.fact(next, 'b')]), ['ab!', 'b!']);
  });

  it('include a syntax tree for each language, with offsets in the text', async () => {
    const files = {
      'a.py': '"é"; x',
      'a.rb': '"é"; x',
      'a.php': '<?php "é";',
      'A.java': 'class É {}',
      'A.cs': 'class É {}',
    };
    const codebase = open(files);
    for (const [name, text] of Object.entries(files)) {
      const tree = (await codebase.syntaxTree(`${codebase.root}/${name}`))!;
      assert.deepEqual([tree.hasError, tree.endIndex], [false, text.length], name);
    }
  });
});
