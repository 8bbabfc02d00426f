import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';
import { generate } from '../../src/hosts/library/generate.js';
import { launchChromium } from '../support/chromium.js';
import { folderWith, REPOSITORY } from '../support/cli.js';

const STAND_IN = path.join(REPOSITORY, 'test/support/cypress-stand-in.js');
const RECORDED = `onsubmit="top.sent = [...new FormData(this)].map(([k, v]) => k + '=' + (v.name ?? v)).join('&'); return false"`;

describe('generated Cypress code, under a stand-in for its commands', function () {
  this.timeout(120_000);
  let browser, page;
  before(async () => (browser = await launchChromium()));
  after(() => browser?.close());
  afterEach(() => page?.close());

  /** Bundles the functions for `source` as Cypress would, and shows `rendered` in the app's frame. */
  async function open(source: string, rendered: string, values = {}) {
    const folder = folderWith({ 'user.html.erb': source, 'crawlsense.json': JSON.stringify({ values }) });
    await generate([folder], { target: 'cypress', out: path.join(folder, 'out') });
    const entryPoints = [path.join(folder, 'out/forms.js')];
    const { outputFiles } = await esbuild.build({
      entryPoints,
      bundle: true,
      globalName: 'forms',
      write: false,
    });
    page = await browser.newPage();
    await page.setContent('<iframe width="800" height="600"></iframe>');
    await page.frames()[1].setContent(rendered);
    await page.addScriptTag({ path: STAND_IN });
    await page.addScriptTag({ content: outputFiles[0].text });
  }
  const submit = (overrides = {}) =>
    page.evaluate(
      `runCommands(() => forms.submitUser(${JSON.stringify(overrides)})).then(() => window.sent)`,
    );

  it('has every command that the code may use', () => {
    const source = readFileSync(path.join(REPOSITORY, 'src/hosts/standalone/cypress.ts'), 'utf8');
    const declared = source.slice(source.indexOf('interface Chain'), source.indexOf('type FormCommand'));
    const commands = [...declared.matchAll(/(\w+)(?:<\w+>)?\(\w*[:)]/g)].map(([, name]) => name);
    assert.ok(commands.length >= 9, commands.join());
    for (const name of commands) assert.match(readFileSync(STAND_IN, 'utf8'), new RegExp(`\\b${name}: `));
  });

  it('fills a page that differs from its template, and passes over what a person could not fill', async () => {
    await open(
      `<%= form_with model: @user do |f| %><input name=trap><input name=first required><input name=absent>
        <label><input type=checkbox name=terms required> Terms</label><%= f.select :role, roles %><%= f.submit %><% end %>`,
      `<form ${RECORDED}><input name=trap style="display: none"><input name=first>
        <label><input type=checkbox name=terms required style="opacity: 0"><b>Terms</b></label>
        <select name="user[role]" required><option value="">Choose<option disabled>Root<option>Editor</select><input type=submit></form>`,
    );
    assert.equal(
      await submit({ first: 'Ada {enter}' }),
      'trap=&first=Ada {enter}&terms=on&user[role]=Editor',
    );
  });

  it('chooses a value that a list has twice, and moves a slider so that React sees it', async () => {
    const html = `<form ${RECORDED}><select name=country><option value="">Choose<option>US<option>DE<option>US</select>
      <input type=range name=level><button>Save</button></form>`;
    // React drops an event whose value it has seen pass through the element's own setter.
    const tracker = `<script>const range = document.forms[0].level;
      const { get, set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value');
      let known = range.value;
      Object.defineProperty(range, 'value', { get, set: (value) => set.call(range, (known = value)) });
      range.oninput = () => range.value !== known && (top.seen = range.value);</script>`;
    await open(
      `<%= form_with model: @user do |f| %>${html.replace(/<\/?form.*?>/g, '')}<% end %>`,
      html + tracker,
    );
    assert.equal(await submit({ country: 'US', level: 7 }), 'country=US&level=7');
    assert.equal(await page.evaluate('window.seen'), '7');
  });

  it("takes secrets and the project's files from Cypress, and sends a form without a button", async () => {
    const fields = '<input type=file name=photo><input name=token>';
    const values = { fields: { token: { env: 'TOKEN' }, photo: 'cypress/fixtures/me.png' } };
    await open(
      `<%= form_with model: @user do |f| %>${fields}<% end %>`,
      `<form ${RECORDED}>${fields}</form>`,
      values,
    );
    await assert.rejects(submit(), /Set the environment variable CYPRESS_TOKEN/);
    await page.evaluate('window.variables = { TOKEN: 12345 }');
    assert.equal(await submit(), 'photo=me.png&token=12345');
  });
});
