import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ACCOUNT, start } from '../../examples/app/server.js';
import { Random } from '../../src/engine/random.js';
import { generate } from '../../src/hosts/library/generate.js';
import { launchChromium } from '../support/chromium.js';
import { folderWith, REPOSITORY } from '../support/cli.js';
import { escapeHtml, fieldsOf } from '../support/forms.js';
import { judgeInChromium, markFields } from '../support/judge-values.js';

/** Saves generated files where they find this project's packages, and returns the first one's URL. */
function save(files) {
  const folder = folderWith({
    'package.json': '{"type":"module"}',
    ...Object.fromEntries(files.map((file) => [file.path, file.text])),
  });
  symlinkSync(path.join(REPOSITORY, 'node_modules'), path.join(folder, 'node_modules'), 'junction');
  return pathToFileURL(path.join(folder, files[0].path)).href;
}

const saveForApp = async (target) =>
  save((await generate([path.join(REPOSITORY, 'examples/app/pages')], { target })).files);
const load = async (sources, settings = {}) => {
  const folder = folderWith({ ...sources, 'crawlsense.json': JSON.stringify(settings) });
  return import(save((await generate([folder], { target: 'playwright' })).files));
};
const loadForApp = async (target) => import(await saveForApp(target));

describe('generated code in Chromium', function () {
  this.timeout(240_000);
  let browser, page, app;
  before(async () => {
    Object.assign(process.env, {
      SHOP_USERNAME: ACCOUNT.username,
      SHOP_PASSWORD: ACCOUNT.password,
    });
    browser = await launchChromium();
  });
  after(() => browser?.close());
  beforeEach(async () => ([page, app] = [await browser.newPage(), await start()]));
  afterEach(() => Promise.all([page.close(), app.close()]));
  const served = (status) => app.requests.filter((one) => one.status === status).map((one) => one.path);

  it('Playwright reaches the last page of the sign-up, and logs in', async () => {
    const forms = await loadForApp('playwright');
    await page.goto(`${app.url}/signup`);
    for (const step of ['Account', 'Address', 'Payment'])
      assert.equal((await forms[`submitSignup${step}`](page)).outcome, 'passed', step);
    assert.match(page.url(), /\/signup\/done$/);
    await page.goto(`${app.url}/login`);
    await forms.submitLogin(page);
    await page.waitForURL('**/account');
    assert.deepEqual(served(422), []);
  });

  it('random text does not get past the first step', async () => {
    const random = new Random(1);
    for (let attempt = 0; attempt < 3; attempt++) {
      await page.goto(`${app.url}/signup`);
      for (const input of await page.locator('input:visible:not([type=checkbox])').all()) {
        await input.fill(Array.from({ length: 8 }, () => random.pick('abcdefghijklmnopqrstuvwxyz')).join(''));
      }
      await page.getByRole('checkbox').check();
      await page.getByRole('button').click();
      await page.getByRole('alert').waitFor();
    }
    assert.deepEqual(served(422), ['/signup', '/signup', '/signup']);
  });

  it('Playwright fills every kind of control, whatever it is called', async () => {
    const nasty = escapeHtml('"\'\\${x}*/é');
    const types =
      'text email url tel number range color date month week time datetime-local password file checkbox radio';
    const html = `<form>${types.replace(/\S+/g, (type) => `<input type=${type} name="${nasty}${type}" required>`)}
      <label>${nasty} <b>more</b> <textarea id=":r1:" required></textarea></label>
      <select required><option value="">Pick<option value="${nasty}">A</select></form>`;
    const { fillPage } = await load({ 'page.html': html });
    await page.setContent(html);
    await fillPage(page);
    assert.equal(await page.locator(':invalid').count(), 0);
  });

  describe('on a page that differs from its template', () => {
    const template = `<%= form_with model: @user do |f| %><input name=trap><input name=away><input name=first required>
      <% if a %><input name=absent><input name=twice><% else %><input name=twice><% end %>
      <label><input type=checkbox name=terms required> Terms</label><input name=late><input name=locked>
      <%= f.select :role, roles %><%= f.check_box :admin, required: true %><select name=styled><option>A<option>B</select>
      <input type=file name=photo><details><textarea name=folded></textarea></details><%= f.submit %><% end %>`;
    const rendered = `<style>.off { display: none } .away { position: absolute; left: -9999px }
      .drawn input { position: absolute; opacity: 0; z-index: -1 }</style>
      <form onsubmit="window.sent = [...new FormData(this)].map(([k, v]) => k + '=' + (v.name ?? v)); return false">
      <input name=trap class=off><input name=away class=away><input name=first><input name=twice>
      <label class=drawn><input type=checkbox name=terms onchange="setTimeout(() => (form.late.className = ''), 100)"><b>Terms</b></label>
      <input name=late class=off><input name=locked disabled>
      <select name="user[role]"><option value="">Choose<option disabled>Root<option>Editor</select>
      <input type=hidden name="user[admin]" value=0><input type=checkbox name="user[admin]" value=1>
      <select name=styled class=off><option>A<option>B</select><input type=file name=photo class=off>
      <details><textarea name=folded></textarea></details><input type=submit></form>`;
    const sent = async () => (await page.evaluate('window.sent')).join('&');

    it('Playwright fills what the form needs and a person could, and passes over the rest', async () => {
      const { submitUser } = await load({ 'user.html.erb': template });
      await page.setContent(rendered);
      await submitUser(page);
      assert.match(await sent(), /^trap=&away=&first=[^&]+&twice=[^&]*&terms=on&.*&user\[admin\]=1&/);
    });
  });

  describe('on forms that source shows only in part', () => {
    /** Serves a page of two forms, and gives what is posted from it. */
    async function serve(fields) {
      const posts = [];
      const html = `<form action=/find><input type=search name=q placeholder=Search><button>Search</button></form>
        <form method=post action=/people>${fields}<button>Create</button></form>`;
      await page.route(`${app.url}/people**`, (route) => {
        const body = route.request().postData();
        if (body) posts.push(Object.fromEntries(new URLSearchParams(body)));
        return route.fulfill({
          contentType: 'text/html',
          body: body ? '<p role=status>Saved successfully.</p>' : html,
        });
      });
      await page.goto(`${app.url}/people/new`);
      return posts;
    }
    const FIELDS = `<label>Email <input type=email name="person[email]" required></label>
      <label>Team code <input name="person[team]" required></label>`;

    it("a form with no field is filled from the page, with the project's values and secrets", async () => {
      const { submitPeopleNew } = await load(
        {
          'people/new.html':
            '{% block a %}<form method=post>{{ form.as_p }}<button>Create</button></form>{% endblock %}',
        },
        { values: { fields: { 'person[team]': { env: 'SHOP_USERNAME' } } } },
      );
      const posts = await serve(FIELDS);
      assert.equal((await submitPeopleNew(page, { email: 'ada@example.com' })).outcome, 'passed');
      assert.deepEqual(posts, [{ 'person[email]': 'ada@example.com', 'person[team]': ACCOUNT.username }]);
    });

    it('a partial with no form or button is sent, with a value that was edited in its plan', async () => {
      const { planPeopleForm, submitPeopleForm } = await load({
        'people/_form.html.erb': '<%= f.email_field :email %><%= f.text_field :team %>',
      });
      planPeopleForm.fields[1].value = 'Blue';
      const posts = await serve(FIELDS);
      assert.equal((await submitPeopleForm(page)).outcome, 'passed');
      assert.deepEqual(
        posts.map((post) => post['person[team]']),
        ['Blue'],
      );
    });

    it('a function sends no other form in the place of its own', async () => {
      const { submitCard } = await load({
        'card.html': '<form><input name=iban required><button>Pay</button></form>',
      });
      const posts = await serve(FIELDS);
      await assert.rejects(
        submitCard(page, {}, { timeout: 300 }),
        /none of the form's fields, such as "iban"/,
      );
      assert.deepEqual(posts, []);
    });
  });

  it('each case breaks the rule that it is named for, and no other', async () => {
    const html = `<input required minlength=3 maxlength=9 pattern="[A-Z]+"><input type=email minlength=15 maxlength=40><input type=url>
      <input type=number min=-1.5 max=9 step=0.5><input type=date min=2030-01-01 max=2030-03-01 step=7><input type=range min=5 max=50 step=10>
      <input type=month min=2030-01 max=2030-12 step=2><input type=week min=2026-W52 max=2027-W05 step=2><textarea maxlength=300></textarea>
      <input type=time min=09:00 max=17:00 step=900><input type=datetime-local min=2030-01-01T08:00 max=2030-01-02T08:00 step=3600>
      <input type=checkbox required><select required><option value="">Pick<option>A</select>`;
    const FLAGS = {
      required: 'valueMissing',
      type: 'typeMismatch',
      minlength: 'tooShort',
      maxlength: 'tooLong',
      min: 'rangeUnderflow',
      max: 'rangeOverflow',
      step: 'stepMismatch',
      pattern: 'patternMismatch',
    };
    const fields = await fieldsOf(html, { cases: true });
    const entries = fields.map(({ offset, selector, value, cases }) => ({
      offset,
      selector,
      values: [value, ...cases.map((one) => one.value)],
    }));
    const verdicts = await judgeInChromium(page, markFields(html, fields), entries);
    assert.deepEqual(
      verdicts.map(({ faults }) => faults),
      fields.map(({ cases }) => ['', ...cases.map(({ valid, rule }) => (valid ? '' : FLAGS[rule]))]),
    );
    assert.deepEqual(
      fields.map(({ cases }) => cases.length),
      [6, 5, 1, 5, 5, 2, 5, 5, 2, 5, 5, 1, 1],
    );
  });
});
