import { assert } from 'chai';
import { generate } from '../../../src/hosts/library/generate.js';
import { folderWith } from '../../support/cli.js';
import { formsIn } from './codebase.js';

const captionsIn = async (files: Record<string, string>) =>
  (await formsIn(files)).flatMap(({ fields }) => fields.map(({ label }) => label));
const form = (caption: string) => `<form><label>${caption}<input name="x"></label></form>`;

const XLIFF = `<xliff><file><body><trans-unit id="a1" resname="user.last"><source>user.last</source>
  <target>Last name</target></trans-unit></body></file></xliff>`;

const PROJECTS: Record<string, Record<string, string>> = {
  'YAML, by a key that follows from the path': {
    'app/views/users/new.html.erb': form("<%= t('.last') %>"),
    'config/locales/de.yml': 'de:\n  users:\n    new:\n      last: Nachname',
    'config/locales/en.yml':
      'en:\n  last: Wrong\n  users:\n    edit:\n      last: Wrong\n    new:\n      last: Last name',
  },
  'JSON, with a namespace and a prefix that the component states': {
    'src/Join.tsx': `export default () => { const t = useTranslations('Join'); return ${form("{t('last')}").replace('"x">', '"x"/>')}; }`,
    'messages/en.json': '{ "Leave": { "last": "Wrong" }, "Join": { "last": "Last name" } }',
  },
  'PHP arrays, by their file': {
    'resources/views/join.blade.php': form("{{ __('user.form.last') }}"),
    'lang/en/admin.php': "<?php return ['form' => ['last' => 'Wrong']];",
    'lang/en/user.php': "<?php\n// Users\nreturn ['form' => [\n// Names\n'last' => 'Last name']];",
  },
  'PHP assignments': {
    'join.php': form("<?= $lang['last'] ?>"),
    'lang/en.php': "<?php $lang['last'] = 'Last name';",
  },
  properties: {
    'src/main/resources/templates/join.html': form('<span th:text="#{user.last}"></span>'),
    'src/main/resources/messages.properties': 'user.last = Last\\u0020name',
    'src/main/resources/messages_de.properties': 'user.last = Nachname',
  },
  INI: {
    'templates/join.tmpl': form('{{.i18n.Tr "user.last"}}'),
    'locale/locale_en-US.ini': '[user]\nlast = Last name',
  },
  XLIFF: {
    'templates/join.html.twig': form("{{ 'user.last'|trans }}"),
    'translations/messages.en.xlf': XLIFF,
  },
  resx: {
    'Views/Join.cshtml': form('@Localizer["UserLast"]'),
    'Resources/Shared.resx': '<root><data name="UserLast"><value>Last name</value></data></root>',
  },
  'a script': {
    'src/Join.vue': `<template><form><TextField name="x" :label="$t('user.last')" /></form></template>`,
    'src/locales/en.ts': "export default { user: { last: 'Last name' } } as const;",
  },
};

describe('a caption', () => {
  for (const [name, files] of Object.entries(PROJECTS))
    it(`is read from ${name}`, async () => assert.deepEqual(await captionsIn(files), ['Last name']));

  it("is in the app's default language", async () => {
    const files = {
      'shop/templates/join.html': form('{% trans "Last name" %}'),
      'locale/de/LC_MESSAGES/django.po': 'msgid "Last name"\nmsgstr "Nachname"\n',
    };
    assert.deepEqual(await captionsIn(files), ['Last name']);
    assert.deepEqual(await captionsIn({ ...files, 'shop/settings.py': 'LANGUAGE_CODE = "de-de"' }), [
      'Nachname',
    ]);
  });

  for (const locale of ['de_Formal', 'ast', 'es_419', 'sr@latin'])
    it(`does not take the catalog of ${locale} for the default one`, async () => {
      const django = {
        'shop/templates/join.html': form('{% trans "Last name" %}'),
        [`locale/${locale}/LC_MESSAGES/django.po`]: 'msgid "Last name"\nmsgstr "Nachname"\n',
      };
      const spring = {
        'templates/join.html': form('<span th:text="#{last}"></span>'),
        [`messages_${locale}.properties`]: 'last=Nachname',
        'messages_web.properties': 'last=Last name',
      };
      for (const files of [django, spring]) assert.deepEqual(await captionsIn(files), ['Last name']);
    });

  it('keeps the words of its key where the catalog is broken', async () => {
    const files = { 'views/a.html.erb': form("<%= t('user.last_name') %>"), 'locales/en.yml': 'en: [' };
    assert.deepEqual(await captionsIn(files), ['user last name']);
  });

  it('gives an exclusion the text that the page shows', async () => {
    const root = folderWith({
      '.git/HEAD': '',
      'views/a.html.erb': `<button class="button"><%= t('account.close') %></button>
        <button class="button"><%= busy ? t('account.wait') : t('account.close') %></button>`,
      'locales/en.yml': 'en:\n  account:\n    close: Delete my account\n    wait: Deleting',
    });
    const { files } = await generate([root], { target: 'crawljax' });
    const written = JSON.parse(files[0].text).excludedControls.join();
    assert.include(written, "normalize-space(.)='Delete my account'");
    assert.notMatch(written, /='Deleting|@class/);
  });
});
