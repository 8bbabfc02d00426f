import assert from 'node:assert/strict';
import fc from 'fast-check';
import { changedPart } from '../../../src/hosts/vscode/text/edits.js';
import { fieldsHover } from '../../../src/hosts/vscode/text/hover-text.js';

const textOf = (...pieces: string[]) => fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(''));

function hover(text: string, uri = 'file:///a.html') {
  const ranked = { topic: text, confidence: 0.4 };
  const answer = { ...ranked, guess: true, runnersUp: [ranked], decidedBy: 'model' as const };
  const sample = { value: `a${text}`, status: 'generated' as const };
  const field = { line: 1, column: 1 };
  const source = { ...field, path: `/${text}.py` };
  const rules = [{ kind: 'pattern' as const, value: text, source }];
  const detail = {
    start: 0,
    end: 1,
    field,
    answer,
    words: [text],
    sample,
    caption: text,
    definitions: [source],
    rules,
  };
  return [[detail], [detail, detail]].map((details) => fieldsHover(details, uri, () => uri)).join('\n\n');
}

describe('a hover', () => {
  it('holds the text of a page inside code spans only', () => {
    const outsideCode = (text: string) => hover(text).replace(/`[^`\n]+`/g, '');
    const markdown = textOf('`', '``', '\n\n', '\\', '[a](command:quit)', '<b>', 'https://a.example', ' ');
    fc.assert(
      fc.property(markdown, (text) => outsideCode(text) === outsideCode('plain')),
      { seed: 1 },
    );
  });

  it('marks a guess', () => assert.match(hover('city'), /^\*\*City\*\* ` city ` · 40% · a guess/));

  it('has links whose argument survives being decoded twice', () => {
    const uri = 'file:///my%20app/(shop)/%5Bid%5D.tsx';
    const query = /changeTopic\?([^)]*)\)/.exec(hover('city', uri))![1];
    assert.equal(JSON.parse(decodeURIComponent(decodeURIComponent(query)))[0].uri, uri);
  });
});

describe('the changed part of a text', () => {
  it('is no more than what differs', () => {
    assert.deepEqual(changedPart('{ "a": 1 }', '{ "a": 22 }'), { start: 7, end: 8, text: '22' });
  });

  it('makes the new text, and splits no line end or character', () => {
    const text = textOf('a', '\r\n', '😀', '😁', '𐘀');
    const property = fc.property(text, text, (before, after) => {
      const edit = changedPart(before, after);
      assert.equal(before.slice(0, edit.start) + edit.text + before.slice(edit.end), after);
      for (const cut of [edit.start, edit.end])
        assert.doesNotMatch(before.slice(0, cut), /[\r\ud800-\udbff]$/);
    });
    fc.assert(property, { seed: 1 });
  });
});
