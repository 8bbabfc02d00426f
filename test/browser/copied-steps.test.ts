import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { fillForm } from '../../src/hosts/playwright/index.js';
import { launchChromium } from '../support/chromium.js';
import { folderWith } from '../support/cli.js';
import { editorWorker, runSteps } from '../support/editor-worker.js';

const VUE = createRequire(import.meta.url).resolve('vue/dist/vue.global.prod.js');

/** Each component's template, which is both in its file and on the page. */
const COMPONENTS = {
  TextField: `<div><label :for="'f' + $.uid">{{ label }}</label>
    <input :id="'f' + $.uid" :type="type" :value="modelValue" @input="$emit('update:modelValue', $event.target.value)"></div>`,
  CheckField: `<label><input type="checkbox" required @change="$emit('update:modelValue', $event.target.checked)"> {{ label }}</label>`,
};
const SETTINGS_FORM = `<form>
  <TextField v-model="form.firstName" label="First name" data-test="user-settings-firstName-input" />
  <TextField v-model="form.email" label="Email" type="email" />
  <TextField v-model="form.city" label="City" />
  <CheckField v-model="form.terms" label="I accept the terms" />
  <div class="trap"><input v-model="form.website" name="website" tabindex="-1" autocomplete="off"></div>
  <button>Save</button>
</form>`;
const PROPS = ['modelValue', 'label', 'type'];
const TRAP = '<style>.trap { position: absolute; left: -9999px }</style>';

describe("the editor's copied steps", function () {
  this.timeout(240_000);
  let browser, page;
  before(async () => (browser = await launchChromium()));
  after(() => browser?.close());
  beforeEach(async () => (page = await browser.newPage()));
  afterEach(() => page.close());

  it('fill a Vue form of wrapper components, but for its honeypot', async () => {
    const imports = Object.keys(COMPONENTS).map((name) => `import ${name} from './${name}.vue';`);
    const files = Object.entries(COMPONENTS).map(([name, template]) => [
      `${name}.vue`,
      `<script setup>defineProps(${JSON.stringify(PROPS)});</script>\n<template>${template}</template>`,
    ]);
    const folder = folderWith({
      'package.json': '{}',
      'Settings.vue': `<script setup>\n${imports.join('\n')}\n</script>\n<template>${SETTINGS_FORM}</template>`,
      ...Object.fromEntries(files),
    });
    const { steps, data } = await editorWorker(folder).copy('Settings.vue');

    await page.setContent(`${TRAP}<main></main>`);
    await page.addScriptTag({ path: VUE });
    const components = Object.entries(COMPONENTS).map(([name, template]) => [
      name,
      { template, props: PROPS },
    ]);
    const options = { template: SETTINGS_FORM, components: Object.fromEntries(components) };
    await page.evaluate(
      `form = {}; Vue.createApp({ ...${JSON.stringify(options)}, data: () => ({ form }) }).mount('main'); 0`,
    );
    await runSteps(steps, page, fillForm);
    const { firstName, email, city } = data;
    assert.deepEqual(await page.evaluate('form'), { firstName, email, city, terms: true });
    assert.ok(!data.website);
  });

  it('fill a Rails sign-up, whose checkbox has a hidden twin', async () => {
    const folder = folderWith({
      Gemfile: "gem 'rails'",
      'app/views/users/new.html.erb': `<%= form_with model: @user do |f| %>
        <%= f.label :email %><%= f.email_field :email %>
        <%= f.label :password %><%= f.password_field :password %>
        <%= f.check_box :terms, required: true %><%= f.label :terms, 'I accept the terms' %>
        <div class="trap"><%= f.text_field :nickname, tabindex: -1, autocomplete: 'off' %></div>
        <%= f.submit 'Sign up' %>
      <% end %>`,
    });
    const { steps, data } = await editorWorker(folder).copy('app/views/users/new.html.erb');
    await page.setContent(`${TRAP}<form action="/users" method="post">
      <label for="user_email">Email</label><input type="email" name="user[email]" id="user_email">
      <label for="user_password">Password</label><input type="password" name="user[password]" id="user_password">
      <input type="hidden" name="user[terms]" value="0"><input type="checkbox" required name="user[terms]" id="user_terms" value="1">
      <label for="user_terms">I accept the terms</label>
      <div class="trap"><input name="user[nickname]" id="user_nickname" tabindex="-1" autocomplete="off"></div>
      <input type="submit" value="Sign up">
    </form>`);
    await runSteps(steps, page, fillForm);
    assert.deepEqual(await page.evaluate('[...new FormData(document.forms[0])]'), [
      ['user[email]', data['user[email]']],
      ['user[password]', data['user[password]']],
      ['user[terms]', '0'],
      ['user[terms]', '1'],
      ['user[nickname]', ''],
    ]);
  });
});
