import assert from 'node:assert/strict';
import { createPublicKey } from 'node:crypto';
import { CronExpressionParser } from 'cron-parser';
import validator from 'validator';
import { COUNTRIES } from '../../../src/analysis/values/countries.js';
import { withTag } from '../../../src/analysis/values/obey-rules.js';
import { fieldsOf, inputs, valuesOf } from '../../support/forms.js';

/** The type and the parts of an `authorized_keys` line. */
function sshParts(line) {
  const bytes = Buffer.from(line.split(' ')[1], 'base64');
  const parts: Buffer[] = [];
  for (let at = 0; at < bytes.length; at += 4 + parts.at(-1)!.length)
    parts.push(bytes.subarray(at + 4, at + 4 + bytes.readUInt32BE(at)));
  assert.equal(String(parts[0]), line.split(' ')[0]);
  return parts.slice(1).map((part) => part.toString('base64url'));
}

const isEd25519 = (line) =>
  createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x: sshParts(line)[0] }, format: 'jwk' });
const matches = (pattern) => (text) => pattern.test(text);
const isHost = (text) => validator.isFQDN(text) && text.endsWith('.example.com');

const ORACLES = {
  title: matches(/^Sample record \d+$/),
  description: matches(/^This is sample text/),
  slug: validator.isSlug,
  tags: validator.isAlpha,
  code: validator.isAlphanumeric,
  barcode: (text) => validator.isEAN(text) && text.startsWith('952'),
  version: validator.isSemVer,
  percent: (text) => validator.isInt(text, { min: 1, max: 100 }),
  currency: validator.isISO4217,
  duration: validator.isInt,
  'routing-number': validator.isAbaRouting,
  'bank-account': validator.isNumeric,
  bic: (text) => validator.isBIC(text) && text[7] === '0',
  hostname: isHost,
  port: validator.isPort,
  'ip-address': (text) => validator.isIP(text, 4) && text.startsWith('192.0.2.'),
  'mac-address': (text) => validator.isMACAddress(text) && text.startsWith('00:00:5E:00:53:'),
  path: matches(/^(\/\w+)+$/),
  'api-key': validator.isHexadecimal,
  'public-key': isEd25519,
  uuid: (text) => validator.isUUID(text, 4),
  cron: (text) => CronExpressionParser.parse(text).hasNext(),
  regex: (text) => !new RegExp(text).test('Any other text'),
  json: validator.isJSON,
  'source-code': matches(/^<p>.*<\/p>$/),
};

describe('values for business apps', () => {
  for (const [topic, accepts] of Object.entries(ORACLES)) {
    it(`gives a valid ${topic}, whatever the seed`, async () => {
      for (const seed of [1, 2, 3]) {
        const [value] = await valuesOf(inputs(topic), { seed });
        assert.ok(accepts(value), String(value));
      }
    });
  }

  const SPELLINGS: [string, string, (text: string) => unknown][] = [
    ['barcode', 'name="isbn"', (text) => validator.isISBN(text, 13)],
    ['barcode', 'aria-label="ISBN-10"', (text) => validator.isISBN(text, 10)],
    ['barcode', 'name="upc"', (text) => validator.isEAN(`0${text}`) && text.length === 12],
    ['barcode', 'maxlength="8"', validator.isEAN],
    ['ip-address', 'name="ipv6"', (text) => validator.isIP(text, 6)],
    ['ip-address', 'placeholder="CIDR"', (text) => validator.isIPRange(text, 4)],
    ['ip-address', 'placeholder="IPv4 or IPv6"', (text) => validator.isIP(text, 4)],
    ['hostname', 'name="subdomain"', validator.isAlphanumeric],
    ['hostname', 'placeholder="e.g. smtp.gmail.com"', isHost],
    ['bic', 'minlength="11"', validator.isBIC],
    ['uuid', 'maxlength="32"', validator.isHexadecimal],
    ['version', 'pattern="v.*"', matches(/^v1\.2\.3$/)],
    ['duration', 'placeholder="hh:mm"', validator.isTime],
    [
      'cron',
      'title="Six fields"',
      (text) => text.split(' ').length === 6 && CronExpressionParser.parse(text),
    ],
    ['source-code', 'name="customCss"', matches(/^\.sample \{/)],
  ];
  for (const [topic, attributes, accepts] of SPELLINGS) {
    it(`spells a ${topic} for ${attributes}`, async () => {
      const [value] = await valuesOf(`<input topic="${topic}" ${attributes}>`);
      assert.ok(accepts(String(value)), String(value));
    });
  }

  it('gives the same RSA key for SSH and as PEM', async () => {
    const [ssh, pem] = await valuesOf(
      '<textarea topic="public-key" placeholder="ssh-rsa AAAA"></textarea><textarea topic="public-key" title="PEM"></textarea>',
    );
    const { e, n } = createPublicKey(String(pem)).export({ format: 'jwk' });
    const [exponent, modulus] = sshParts(ssh);
    assert.equal(exponent, e);
    assert.deepEqual(Buffer.from(modulus, 'base64url').subarray(1), Buffer.from(n!, 'base64url'));
  });

  it('keeps a value valid when it makes it unique', async () => {
    for (const topic of 'slug barcode version hostname ip-address mac-address public-key uuid'.split(' ')) {
      const [value] = await valuesOf(inputs(topic));
      const tagged = withTag(String(value), 'bcdfg');
      assert.ok(tagged !== value && ORACLES[topic](tagged), tagged);
    }
  });

  it('keeps a short barcode and a bare hardware address valid when it makes them unique', async () => {
    const [ean, mac] = await valuesOf(
      '<input topic="barcode" title="EAN-8"><input topic="mac-address" pattern="[0-9A-F]{12}">',
    );
    const tagged = withTag(String(ean), 'bcdfg');
    assert.ok(tagged !== ean && tagged.length === 8 && ORACLES.barcode(tagged), tagged);
    assert.match(withTag(String(mac), 'bcdfg'), /^00005E0053[\dA-F]{2}$/);
  });

  it('makes up no host, address or account', async () => {
    const fields = await fieldsOf(String.raw`<input topic="hostname" pattern="[a-z]+\.io">
      <input topic="ip-address" pattern="8\.\d+\.\d+\.\d+"><input topic="bank-account" pattern="7\d{9}">`);
    assert.deepEqual(
      fields.map(({ status }) => status),
      ['unsolved', 'unsolved', 'unsolved'],
    );
  });

  it('agrees with the place in every country', async () => {
    for (const { code } of COUNTRIES) {
      const [latitude, longitude, currency, iban, bic] = await valuesOf(
        inputs('latitude longitude currency iban bic'),
        { locale: `en-${code}` },
      );
      assert.ok(validator.isLatLong(`${latitude},${longitude}`) && validator.isISO4217(currency), code);
      assert.ok(validator.isBIC(bic) && String(bic).slice(4, 6) === String(iban).slice(0, 2), code);
    }
    assert.deepEqual(await valuesOf(inputs('city latitude longitude currency'), { locale: 'en-SE' }), [
      'Stockholm',
      '59.3300',
      '18.0700',
      'SEK',
    ]);
  });

  it('gives an account of the bank that the form asks for', async () => {
    const account = inputs('bank-account');
    assert.deepEqual(await valuesOf(inputs('routing-number') + account, { locale: 'de' }), [
      '37040044',
      '0532013000',
    ]);
    assert.deepEqual(await valuesOf(`<input topic="routing-number" name="sort_code">${account}`), [
      '108800',
      '00012345',
    ]);
    assert.deepEqual(
      await valuesOf(String.raw`<input topic="routing-number" pattern="\d\d-\d\d-\d\d">${account}`),
      ['10-88-00', '00012345'],
    );
  });

  it("gives identity numbers that are no one's, with valid check digits", async () => {
    for (const [topic, locale] of [
      ['national-id', 'it-IT'],
      ['national-id', 'pl-PL'],
      ['tax-id', 'pt-BR'],
    ]) {
      const [value] = await valuesOf(inputs(topic), { locale });
      assert.ok(validator.isTaxID(String(value).replace(/\W/g, ''), locale), String(value));
    }
  });
});

describe('a pattern that is written as in a script', () => {
  it('puts no slashes in the value', async () => {
    const [plain] = await fieldsOf('<input topic="color" pattern="/#[0-9A-F]{6}/i">');
    assert.equal(plain.value, '#3366cc');
    assert.match(plain.reason, /written as in a script/);
    assert.deepEqual(
      await valuesOf({
        'a.vue': '<template><TextInput name="a" topic="color" pattern="/^#[0-9a-f]{6}$/" /></template>',
      }),
      ['#3366cc'],
    );
  });

  it("is not a path's", async () => {
    assert.match(String((await valuesOf('<input topic="path" pattern="/.+/">'))[0]), /^\/sample.*\/$/);
  });
});

describe('a prompt that is bound to nothing', () => {
  const PROMPTS = {
    'a.component.html': '<option [ngValue]="undefined">When</option>',
    'b.component.html': '<option [ngValue]="null">When</option>',
    'c.html': '<option ng-value="undefined">When</option>',
    'd.vue': '<option :value="null">When</option>',
    'rendered.html': '<option value="0: undefined" selected>When</option>',
    'named.html': '<option selected>Month</option>',
  };
  for (const [path, prompt] of Object.entries(PROMPTS)) {
    it(`is passed over: ${prompt}`, async () => {
      const select = `<select name="startMonth">${prompt}<option value="x">Soon</option></select>`;
      const [{ value }] = await fieldsOf({
        [path]: path.endsWith('.vue') ? `<template>${select}</template>` : select,
      });
      assert.equal(value, 'x');
    });
  }

  it('is not chosen where a loop adds the real options', async () => {
    const [{ value }] = await fieldsOf({
      'a.component.html': `<select [(ngModel)]="m"><option [ngValue]="undefined">Month</option>
        <option *ngFor="let m of months" [ngValue]="m">{{ m }}</option></select>`,
    });
    assert.equal(value, null);
  });
});
