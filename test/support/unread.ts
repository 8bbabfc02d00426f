import assert from 'node:assert/strict';
import { findForms } from '../../src/page/find-forms.js';

const described = (tree) =>
  JSON.stringify(
    findForms(tree).map(({ form, element, fieldElements }) => [
      form,
      element.start,
      fieldElements.map(({ start }) => start),
    ]),
  );

const written = (node) =>
  typeof node === 'string'
    ? JSON.stringify(node)
    : `(${node.tag} ${JSON.stringify(node.attributes)} ${[node.start, node.startTagEnd, node.end, node.parent?.start, node.form?.start]} ${node.children.map(written)})`;

/** The forms come first, while the content is still unread. */
export function assertReadAlike(lazy, full, message?: string) {
  assert.equal(described(lazy), described(full), message);
  assert.equal(written(lazy), written(full), message);
}
