import assert from 'node:assert/strict';
import { Sights } from '../../../src/crawl/replay/sights.js';

const TAG = 'bcdfg';
const [OWN, OTHER, PROSE] = [`Tern ${TAG}bc`, `Gull ${TAG}bb`, 'Some sample text.'];

/** The texts beside the name that count as shown, on a page with these paragraphs. */
function alsoShownAmong(...texts: string[]) {
  const element = (tag, children) => ({ tag, attributes: [], children });
  const paragraphs = texts.map((text) => element('p', [text]));
  const screen = { html: texts.join(), tree: element('body', paragraphs), forms: [], controls: [] };
  const inputs = [OWN, PROSE].map((value) => ({ control: 'text', label: '', value, locator: {} }));
  const visit = { sent: { tag: `${TAG}bc`, parts: [{ inputs }], confirmations: [] } };
  const task = { action: { kind: 'form', permit: 'add' } };
  const trace = { tag: TAG, steps: [task] };
  const { sent } = new Sights().after(visit, screen, { refusals: [] }, { isNew: false, task, trace });
  return sent.alsoShown.map(({ value }) => value);
}

describe('the page that follows a form', () => {
  it("shows an entered text after the record's own name, and not after another's", () => {
    assert.deepEqual(alsoShownAmong(OTHER, PROSE, OWN, PROSE), [PROSE]);
    assert.deepEqual(alsoShownAmong(OTHER, PROSE, OWN), []);
  });
});
