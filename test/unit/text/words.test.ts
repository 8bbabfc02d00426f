import assert from 'node:assert/strict';
import fc from 'fast-check';
import { positionsIn } from '../../../src/text/lines.js';
import { words } from '../../../src/text/words.js';

describe('words', () => {
  const cases = {
    billingZIPCode_2: 'billing zip code 2',
    'user[first_name]': 'user first name',
    ctl00$Main$txtE_Mail: 'ctl 00 main txt e mail',
    'Prénom (Größe)': 'prenom große',
    ИмяПользователя: 'имя пользователя',
    郵便番号zip: '郵 便 番 号 zip',
    ＥＭＡＩＬ: 'email',
    '비밀번호 확인': '비밀번호 확인',
    'पिन कोड': 'पिन कोड',
    '* : —': '',
  };
  for (const [text, expected] of Object.entries(cases)) {
    it(`splits ${text}`, () => assert.equal(words(text).join(' '), expected));
  }

  it('reads composed and decomposed accents alike', () => {
    const property = fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      assert.deepEqual(words(text.normalize('NFD')), words(text.normalize('NFC')));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('splits ASCII the same way whether or not other letters follow', () => {
    const property = fc.property(fc.string(), (text) =>
      assert.deepEqual(words(`${text} é`), [...words(text), 'e']),
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('positionsIn', () => {
  it('counts lines that end in LF, CRLF or CR', () => {
    const source = 'a\nb\r\nc\r😀d';
    const positionOf = positionsIn(source);
    const places = [...'abcd'].map((letter) => positionOf(source.indexOf(letter)));
    assert.deepEqual(
      places.map(({ line, column }) => `${line}:${column}`),
      ['1:1', '2:1', '3:1', '4:3'],
    );
  });
});
