import assert from 'node:assert/strict';
import fc from 'fast-check';
import { obeyRules, withTag } from '../../../src/analysis/values/obey-rules.js';
import { readRules } from '../../../src/analysis/values/stated-rules.js';
import { serverErrors } from '../../../src/runtime/server-answer.js';
import { fieldsOf } from '../../support/forms.js';

describe('rules stated in words', () => {
  const BOUNDS = {
    'is too short (minimum is 8 characters)': { minLength: 8 },
    'Ensure this value has at most 10 characters (it has 11).': { maxLength: 10 },
    'Length between 1 and 100 characters. Only letters (a-z) and digits (0-9).': {
      minLength: 1,
      maxLength: 100,
    },
    'Use 3-20 characters': { minLength: 3, maxLength: 20 },
    'must be 6 digits': { minLength: 6, maxLength: 6 },
    'Must be 12 characters or more, with at least 1 capital letter': { minLength: 12 },
    'must be greater than 0': { min: 1 },
    'Ensure this value is less than or equal to 99.5': { max: 99.5 },
    'must be at least -5': { min: -5 },
    'Doit contenir au moins 5 caractères': { minLength: 5 },
    '2 errors prohibited this user from being saved': {},
  };
  for (const [message, expected] of Object.entries(BOUNDS)) {
    it(`reads the bounds of "${message}"`, () => {
      const { minLength, maxLength, min, max } = readRules(message);
      assert.deepEqual(JSON.parse(JSON.stringify({ minLength, maxLength, min, max })), expected);
    });
  }

  const VALUES = {
    'Lower-case letters and dashes only': 'sample-text',
    'Only letters and underscores are allowed': 'sample_text',
    'Spaces are not allowed': 'sample-text',
    'Must be upper case and contain only letters': 'SAMPLETEXT',
    'Enter a valid slug': 'sample-text',
    'must be one of: draft, live': 'draft',
    'Wrong format, e.g. AB-123': 'AB-123',
    'must be at least 18': '18',
  };
  for (const [message, expected] of Object.entries(VALUES)) {
    it(`answers "${message}" with ${expected}`, async () => {
      const [{ field }] = await fieldsOf('<input name="a">');
      assert.equal(obeyRules(field, readRules(message), ['Sample text'], ['Sample text']), expected);
    });
  }

  it('adds the kinds of character that a password lacks', async () => {
    const [{ field }] = await fieldsOf('<input type="password">');
    const text = obeyRules(
      field,
      readRules('Must contain a capital letter, a digit and a symbol'),
      ['plainwords'],
      ['plainwords'],
    )!;
    for (const kind of [/[A-Z]/, /\d/, /\W/]) assert.match(text, kind);
  });

  it('gives a length in any stated range that the field allows', async () => {
    const [{ field }] = await fieldsOf('<input maxlength="60">');
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 60 }), fc.nat(30), (least, more) => {
        const { length } = obeyRules(
          field,
          readRules(`Must be between ${least} and ${least + more} characters`),
          ['Sample text'],
        )!;
        assert.ok(length >= least && length <= Math.min(60, least + more));
      }),
      { seed: 1 },
    );
  });

  it('tags a value as the rest of it is written', () => {
    assert.deepEqual(
      ['ada@example.com', 'Sample text', 'AB12', 'mail.example.com'].map((text) => withTag(text, 'xq')),
      ['adaxq@example.com', 'Sample text xq', 'AB12XQ', 'mail-xq.example.com'],
    );
    assert.equal(withTag('abcdef', 'xq', 6), 'abcdxq');
    assert.equal(withTag('http-guide', 'xq'), 'http-guidexq');
  });

  it('moves a number on, however many digits it has', () => {
    assert.deepEqual(
      ['0012', '40702810000000000012', '110000000000000000000012'].map((text) => withTag(text, 'b')),
      ['0024', '40702810000000000024', '110000000000000000000024'],
    );
  });
});

describe("a server's JSON", () => {
  const taken = [{ text: 'is taken', name: 'email' }];

  it('ties errors to names in the common shapes', () => {
    for (const body of [
      { email: ['is taken'] },
      { errors: { email: 'is taken' } },
      { detail: [{ loc: ['email'], msg: 'is taken' }] },
      { errors: [{ message: 'is taken', extensions: { code: 'DUPLICATE', field: 'email' } }] },
      { violations: [{ propertyPath: 'email', message: 'is taken' }] },
    ])
      assert.deepEqual(serverErrors(JSON.stringify(body), true), taken, JSON.stringify(body));
  });

  it('finds a failure under status 200, and none in a stored record', () => {
    assert.deepEqual(serverErrors('{"success":false,"message":"No"}', false), [
      { text: 'No', name: undefined },
    ]);
    for (const body of [
      '{"errors":[]}',
      '{"error":null}',
      '{"data":{"valid":false,"status":"failed"}}',
      '<p>error</p>',
      '{broken',
    ])
      assert.equal(serverErrors(body, false), undefined, body);
  });
});
