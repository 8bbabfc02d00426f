import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Redactor } from '../../../src/crawl/redactor.js';

describe('the redactor', () => {
  it('hides a secret however a page spells it', () => {
    const spellings = [
      String,
      encodeURIComponent,
      (text: string) => encodeURIComponent(encodeURIComponent(text)),
      (text: string) => new URLSearchParams({ '': text }).toString().slice(1),
      (text: string) => JSON.stringify(text).slice(1, -1),
    ];
    const secrets = fc
      .string({ unit: fc.constantFrom(...'ab1Z &<"\\+/é€.(😀'), minLength: 3, maxLength: 90 })
      .map((text) => `k${text}9`);
    fc.assert(
      fc.property(secrets, (secret) => {
        const redactor = new Redactor({ password: secret });
        for (const spell of spellings) assert.equal(redactor.text(`: ${spell(secret)}!`), ': [hidden]!');
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it('hides a long secret that was cut short', () => {
    assert.equal(
      new Redactor({ username: 'grace.hopper@example.com' }).text('Hello grace.hopper@ex…'),
      'Hello [hidden]…',
    );
  });

  it('keeps the word that a secret starts with, unless the secret was cut short there', () => {
    const redactor = new Redactor({ username: 'customer@example.com', password: 'password123' });
    for (const text of ['/customers/1', 'Customer', 'New password', '/password-reset'])
      assert.equal(redactor.text(text), text);
    assert.equal(redactor.text('customer…, customer@ex, password123'), '[hidden]…, [hidden], [hidden]');
  });

  it('hides all of two secrets that start alike, and of a name and a password in Base64', () => {
    const credentials = { username: 'test-user@example.com', password: 'test-user#4711' };
    const redactor = new Redactor(credentials);
    assert.equal(redactor.text(credentials.password), '[hidden]');
    assert.equal(redactor.text(`Basic ${btoa(Object.values(credentials).join(':'))}`), 'Basic [hidden]');
  });

  it('hides the password in an address', () => {
    assert.equal(
      new Redactor({}).text(
        'Cannot reach postgres://shop:hunter2@db:5432/shop from http://localhost:3000/@ada',
      ),
      'Cannot reach postgres://shop:[hidden]@db:5432/shop from http://localhost:3000/@ada',
    );
  });

  it('keeps a page whole where the secrets are common words', () => {
    const page = '<input type="password" name="password"><p title="a &quot;input&quot;">Input inputs</p>';
    assert.equal(
      new Redactor({ username: 'input', password: 'password' }).snapshot(page),
      '<input type="password" name="password"><p title="a &quot;[hidden]&quot;">[hidden] inputs</p>',
    );
  });

  it('keeps addresses readable where the user name is a word', () => {
    const redactor = new Redactor({ username: 'admin' });
    for (const text of [
      '/wp-admin/users.php',
      'http://localhost/admin',
      '/admin/users?to=%2Fadmin%2F',
      'Administration',
    ])
      assert.equal(redactor.text(text), text);
    assert.equal(redactor.text('Howdy, admin: /?user=admin'), 'Howdy, [hidden]: /?user=[hidden]');
  });

  it('hides tokens by their names and by their looks, and keeps the keys of records', () => {
    const redactor = new Redactor({});
    const random = 'q7Zr2LmX9vB4nK8sT1wYc5Hd';
    assert.equal(
      redactor.text(`/a?_wpnonce=3fa85f6457&id=12&x=${random}`),
      '/a?_wpnonce=[hidden]&id=12&x=[hidden]',
    );
    assert.equal(
      redactor.text(`/reset/${random};jsessionid=ABCDEF12#access_token=abcdefgh`),
      '/reset/[hidden];jsessionid=[hidden]#access_token=[hidden]',
    );
    assert.equal(
      redactor.snapshot(
        `<p data-csrf="abc" data-props="{&quot;apiKey&quot;:&quot;plain&quot;}">Key: ${random}</p>`,
      ),
      '<p data-csrf="[hidden]" data-props="{&quot;apiKey&quot;:&quot;[hidden]&quot;}">Key: [hidden]</p>',
    );
    for (const text of [
      '/users/a89d3db8-a266-49e0-9f2c-12755fbb8160',
      '/posts/ten-things-to-do-in-2027-and-after',
      '/?author=grace&key=price',
    ])
      assert.equal(redactor.text(text), text);
  });
});
