import assert from 'node:assert/strict';
import { TOPIC_IDS } from '../../../src/analysis/topics/catalog.js';
import { COUNTRIES } from '../../../src/analysis/values/countries.js';
import { calendarOf } from '../../../src/analysis/values/profile.js';
import { fieldsOf, inputs, valuesOf } from '../../support/forms.js';

const select = (topic, ...options) =>
  `<select topic="${topic}">${options.map((one) => (one.startsWith('<') ? one : `<option>${one}`)).join('')}</select>`;
const valueOf = async (html, settings) => (await valuesOf(html, settings))[0];

describe('one person for a form', () => {
  it('has a value for every topic that a generator can answer, in each language', async () => {
    for (const locale of 'en de es fr it ja nl pl pt ru sv fi de__bad x'.split(' ')) {
      const fields = await fieldsOf(`<html lang="${locale}">${inputs(TOPIC_IDS.join(' '))}`);
      const without = fields.filter(({ value }) => !value).map(({ topic }) => topic);
      assert.deepEqual(without, ['one-time-code', 'captcha', 'honeypot'], locale);
    }
  });

  it('agrees on names, confirmations and the birth date', async () => {
    const topics =
      'first-name last-name full-name email email-confirmation birth-date birth-day birth-month birth-year';
    const [first, last, full, email, again, born, day, month, year] = await valuesOf(inputs(topics));
    assert.equal(full, `${first} ${last}`);
    assert.match(email, /^[a-z]+\.[a-z]+\d\d@example\.com$/);
    assert.equal(again, email);
    assert.equal(born, `${month}/${day}/${year}`);
    assert.ok(year >= 1975 && year <= 1995);
  });

  it("lives in the page's country, unless the settings name another", async () => {
    const html = `<html lang="de">${inputs('city postal-code country phone')}`;
    assert.match((await valuesOf(html)).join(), /^Hamburg,20095,Deutschland,04066969\d{3}$/);
    assert.match(
      (await valuesOf(html, { locale: 'en-GB' })).join(),
      /^Leeds,LS1 4AP,United Kingdom,01134960\d{3}$/,
    );
  });

  it('moves to a place that the form accepts', async () => {
    const rest = inputs('city postal-code');
    assert.deepEqual(await valuesOf(select('country', 'Brazil', 'Canada') + rest), [
      'Canada',
      'Toronto',
      'M5H 2N2',
    ]);
    assert.deepEqual(await valuesOf(select('state', 'AK', 'CO') + rest), ['CO', 'Denver', '80202']);
    assert.deepEqual(await valuesOf(select('country', 'USA', '<option selected>France') + rest), [
      'France',
      'Paris',
      '75001',
    ]);
  });

  it('spreads numbers over their boxes', async () => {
    const boxes = (topic, ...lengths) =>
      lengths.map((length) => `<input topic="${topic}" maxlength="${length}">`).join('');
    const phone = await valueOf(inputs('phone'));
    assert.match(phone, /^31255501\d\d$/);
    assert.equal((await valuesOf(boxes('phone', 3, 3, 4))).join(''), phone);
    assert.equal(
      (await valuesOf(inputs('phone-country-code phone-area-code phone-local phone-local'))).join(''),
      `+1${phone}`,
    );
    assert.deepEqual(await valuesOf(boxes('card-number', 4, 4, 4, 4)), ['4111', '1111', '1111', '1111']);
    assert.deepEqual(await valuesOf(boxes('national-id', 3, 2, 4)), ['219', '09', '9999']);
  });

  it('takes a card that the form offers, with its own number and code', async () => {
    const values = await valuesOf(
      select('card-type', 'Diners', 'Amex') + inputs('card-number card-security-code'),
    );
    assert.deepEqual(values, ['Amex', '378282246310005', '1234']);
  });

  it('satisfies the rules of a password and of its confirmation at once', async () => {
    const [password, again] = await valuesOf(
      '<input topic="password" minlength="16" id="a"><input pattern="[A-Za-z0-9]+" data-parsley-equalto="#a">',
    );
    assert.match(password, /^[A-Za-z\d]{16}$/);
    assert.equal(again, password);
  });

  it('changes a password to a new one', async () => {
    const html = ['old', 'new', 'again'].map(
      (name) => `<input type="password" topic="password" name="${name}">`,
    );
    const [old, fresh, again] = await valuesOf(html.join(''));
    assert.notEqual(fresh, old);
    assert.equal(again, fresh);
  });

  it('keeps the other values when a field is added, and changes with the seed', async () => {
    const html = inputs('full-name email street-address message') + '<input pattern="[A-F]{9}">';
    const values = await valuesOf(html);
    assert.deepEqual(
      (await valuesOf(`<input pattern="\\d{7}">${inputs('organization')}${html}`)).slice(2),
      values,
    );
    assert.notEqual((await valuesOf(html, { seed: 2 }))[0], values[0]);
  });

  it('keeps its dates from day to day, and always ahead', () => {
    const on = (day) => calendarOf(undefined, new Date(day));
    assert.deepEqual(on('2027-01-01').expiry, on('2034-12-31').expiry);
    for (let year = 2026; year < 2060; year++)
      assert.ok(on(`${year}-12-31`).future.start > new Date(`${year}-12-31`));
    assert.equal(calendarOf('2030-01-01', new Date()).future.start.toJSON().slice(0, 10), '2030-01-15');
  });

  it('has IBANs with valid check digits', () => {
    for (const iban of COUNTRIES.flatMap(({ iban }) => iban ?? [])) {
      const number = (iban.slice(4) + iban.slice(0, 4)).replace(/[A-Z]/g, (letter) => parseInt(letter, 36));
      assert.equal(BigInt(number) % 97n, 1n, iban);
    }
  });
});

describe('a value for a control', () => {
  for (const [html, expected] of [
    ['<input topic="card-expiry" placeholder="MM / YYYY">', '12 / 2035'],
    ['<input topic="card-expiry" placeholder="MM/JJ">', '12/35'],
    ['<input topic="card-expiry" type="month">', '2035-12'],
    ['<label>Born (TT.MM.JJJJ) <input topic="birth-date"></label>', '10.09.1987'],
    ['<input topic="birth-date" placeholder="jj/mm/aaaa">', '10/09/1987'],
    ['<input topic="birth-date" placeholder="e.g. 1990-12-31">', '1987-09-10'],
    ['<input topic="phone" placeholder="555.123.4567">', '312.555.0169'],
    ['<input topic="phone" pattern="\\d{3} / \\d{7}">', '312 / 5550169'],
    ['<input topic="card-number" placeholder="XXXX XXXX XXXX XXXX">', '4111 1111 1111 1111'],
    ['<input topic="state" maxlength="2">', 'IL'],
    ['<input topic="first-name" pattern="[A-Z]+">', 'AALIYAH'],
    ['<input type="number" min="0.1" max="0.35" step="0.1">', '0.3'],
    ['<input type="date" min="2020-01-01" max="2020-01-20" step="7">', '2020-01-15'],
    ['<input topic="phone" placeholder="+44 7700 900123">', '+13125550169'],
    ['<input type="file" accept=".doc,.docx">', 'sample.docx'],
    [select('other', '<option value="0">Neue Adresse'), '0'],
    [select('other', '<option value="shop">Pick up in store'), 'shop'],
    [select('other', '<option value="0">Bitte wählen'), null],
    ['<input type="time" min="22:00" max="02:00">', '22:00'],
    ['<input data-val-range-min="40" data-val-range-max="50">', '40'],
    ['<input topic="first-name" data-parsley-length="[2, 4]">', 'Aali'],
    ['<input topic="first-name" data-rule-email="true" data-rule-maxlength="19">', 'aaliyah@example.com'],
    ['<input topic="email" type="email" maxlength="14">', 'aa@example.com'],
    ['<input type="file" accept=".doc, application/pdf">', 'sample.pdf'],
    [select('other', '-- Pick one --', '<option disabled>Gone', '-----', 'Tea'), 'Tea'],
    [
      select(
        'birth-month',
        '<option value="">Month',
        '<option value="8">September',
        '<option value="9">October',
      ),
      '8',
    ],
    [select('card-expiry-year', 'Year', '2030', '2031', '2032'), '2032'],
    [
      select('phone-country-code', '<option value="ca">Canada (+1)', '<option value="us">United States (+1)'),
      'us',
    ],
  ]) {
    it(`gives ${expected} for ${html}`, async () => assert.equal(await valueOf(html), expected));
  }

  it('checks one enabled radio button of each group, and the boxes that are asked for', async () => {
    const radios = `<input type=radio name=a disabled><input type=radio name=a><input type=radio name=a>
      <input type=radio name=g topic=gender value=male><input type=radio name=g topic=gender value=female>`;
    assert.deepEqual(await valuesOf(radios), [null, true, false, false, true]);
    const boxes =
      '<input type=checkbox topic=accept-terms><input type=checkbox required><input type=checkbox topic=subscribe>';
    assert.deepEqual(await valuesOf(boxes), [true, true, false]);
  });

  it('leaves alone what a person would not fill, and says what needs one', async () => {
    const html = `<input hidden><input readonly><fieldset disabled><input></fieldset>${inputs('honeypot captcha one-time-code')}`;
    const fields = await fieldsOf(html);
    assert.deepEqual(
      fields.map(({ value }) => value),
      Array(6).fill(null),
    );
    assert.deepEqual(
      fields.map(({ status }) => status),
      [...Array(4).fill('left-alone'), 'needs-person', 'needs-person'],
    );
  });

  it('fills what is only guessed to be a trap or to need a person, and what a form requires', async () => {
    const fields =
      await fieldsOf(`<input topic=captcha guess><input topic=one-time-code guess next="captcha postal-code">
      <input topic=honeypot guess next=city><input topic=honeypot data-val-required=""><input type=checkbox readonly required>
      <input topic=honeypot guess tabindex=-1>`);
    assert.deepEqual(
      fields.map(({ value, reason }) => [value, reason]),
      [
        ['Sample text', 'it may be a captcha'],
        ['60601', 'it may be a one-time code'],
        ['Chicago', 'it may be a trap for bots'],
        ['Sample text', 'it may be a trap for bots'],
        [true, undefined],
        [null, 'it is a trap for bots'],
      ],
    );
  });

  it('ends a stay after it starts, wherever min and max move it', async () => {
    for (const attributes of [
      'type=date topic=date',
      'type=date topic=date min=2027-01-01 max=2027-12-31',
      'type=date topic=date min=2027-01-01 max=2027-01-03',
      'type=date min=2050-01-01 step=14',
      'type=month topic=date',
      'type=time topic=time',
      'type=time topic=time min=18:00 max=22:00',
      'type=datetime-local topic=date max=2027-06-01T12:00',
      'topic=time',
    ]) {
      const [start, end] = await valuesOf(`<input name=start ${attributes}><input name=end ${attributes}>`);
      assert.ok(start < end, `${attributes}: ${start}, ${end}`);
    }
  });

  it('says why where there is no valid value, or no safe one', async () => {
    const fields =
      await fieldsOf(`<input minlength=5 maxlength=2><input type=number min=3 max=1><input pattern="a(?<!a)">
      <input minlength=1000000000><input type=file accept=.dwg><input topic=email pattern=".+@corp\\.com">`);
    assert.deepEqual(
      fields.map(({ status, reason }) => `${status}: ${reason}`),
      [
        'unsolved: its minlength of 5 is above its maxlength of 2',
        'unsolved: its min is above its max',
        'unsolved: no value was found that satisfies its pattern /a(?<!a)/',
        'unsolved: its minlength is over the limit of 20000 characters',
        'unsolved: there is no sample file of a type that it accepts',
        'generated: it was made up to fit the constraints, so it is not known test data',
      ],
    );
  });

  it('takes nothing from what a template computes', async () => {
    const [choice, text] = await fieldsOf({
      'a.vue':
        '<template><select name="s"><option :value="x.id">{{ x.name }}</option></select><input :name="n" :pattern="p"></template>',
    });
    assert.deepEqual([choice.value, choice.status], [null, 'unsolved']);
    assert.deepEqual(
      [text.selector, text.reason],
      [null, 'its pattern is computed at run time, and was not checked'],
    );
  });
});

describe("the project's own values", () => {
  it('win by field, then by topic, and reach confirmations and full names', async () => {
    const html =
      inputs('email email-confirmation full-name city') +
      '<input name="cc" topic="email"><input name="constructor">';
    const settings = {
      topics: { email: 'qa@example.org', 'last-name': 'Doe', city: null },
      fields: { cc: 'b@example.org' },
    };
    assert.deepEqual(await valuesOf(html, settings), [
      'qa@example.org',
      'qa@example.org',
      'Aaliyah Doe',
      null,
      'b@example.org',
      'Sample text',
    ]);
  });

  it('choose options and radio buttons by value or text', async () => {
    const html = `<select name=s><option value=1>One<option value=2>Two</select>
      <input type=radio name=r value=a><input type=radio name=r value=b>`;
    assert.deepEqual(await valuesOf(html, { fields: { s: 'Two', r: 'b' } }), ['2', false, true]);
    assert.deepEqual(await valuesOf(html, { fields: { s: 'Three', r: 'c' } }), [null, null, null]);
  });

  it('are reported where they are invalid', async () => {
    const [field] = await fieldsOf('<input name=a maxlength=2>', { values: { fields: { a: 'long' } } });
    assert.deepEqual([field.value, field.reason], ['long', "the project's value breaks its maxlength"]);
  });

  it('name variables for the credentials of login forms alone', async () => {
    const form = (kind) => `<form class="${kind}">${inputs('email password')}</form>`;
    const login = { username: { env: 'USER' }, password: { env: 'PASS' } };
    const fields = await fieldsOf(form('login') + form('registration'), { values: { login } });
    assert.deepEqual(
      fields.map(({ env, value }) => env ?? typeof value),
      ['USER', 'PASS', 'string', 'string'],
    );
  });
});

describe('cases', () => {
  it('lie at each edge and just past it', async () => {
    const casesOf = async (html) =>
      (await fieldsOf(html, { cases: true })).at(-1).cases.map(({ name, value }) => `${name} ${value}`);
    assert.deepEqual(await casesOf('<input type=number required min=2 max=11 step=2>'), [
      'breaks-required ',
      'at-min 2',
      'breaks-min 0',
      'at-max 10',
      'breaks-max 12',
      'breaks-step 3',
    ]);
    assert.deepEqual(await casesOf('<input topic=postal-code pattern="\\d+" minlength=4 maxlength=5>'), [
      'at-minlength 6060',
      'breaks-minlength 606',
      'at-maxlength 60601',
      'breaks-maxlength 606016',
      'breaks-pattern x0601',
    ]);
    assert.deepEqual(await casesOf(inputs('password password-confirmation')), [
      'breaks-confirmation xm3!Px8@et4n',
    ]);
  });
});
