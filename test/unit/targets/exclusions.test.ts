import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Scope } from '../../../src/crawl/policy/scope.js';
import { writeTarget } from '../../../src/emit/targets/target.js';
import { generate } from '../../../src/hosts/library/generate.js';
import { parseHtml } from '../../../src/read/html/parse.js';
import { folderWith } from '../../support/cli.js';
import { planOf } from '../../support/forms.js';

const plan = (sources, options = {}) => planOf(sources, { controls: true, ...options });
const xpathsIn = async (sources) => (await plan(sources)).exclusions.map(({ xpath }) => xpath);
const excludes = (patterns: string[]) => (path: string) =>
  patterns.some((url) => new RegExp(url, 'i').test(`http://127.0.0.1${path}`));

describe('exclusions', () => {
  const html = `<a href="/abmelden">Abmelden</a><a href="?do=remove&id=7&token=a1b2c3d4">Remove</a>
    <a href="/posts/7">Show</a><a href="/posts/7" data-method="delete">Destroy</a>
    <form action="/account/delete"><button>OK</button></form><form action="/save"><button>OK</button></form>`;

  it('cover dangerous controls, and spare those that look like them', async () => {
    assert.deepEqual(await xpathsIn(html), [
      "//A[@href='/abmelden']",
      "//A[normalize-space(.)='Remove']",
      "//A[normalize-space(.)='Destroy']",
      "//FORM[@action='/account/delete']//BUTTON",
    ]);
    const dangerous = ['/abmelden', '/list?id=9&do=remove&token=z', '/account/delete', '/users/Sign_Out'];
    const isExcluded = excludes((await plan(html)).excludedUrls);
    assert.deepEqual([...dangerous, '/', '/posts/7', '/save', '/list?do=show'].filter(isExcluded), dangerous);
  });

  it('find their controls on a rendered page, in whichever language and tag', async () => {
    const excludedControls = await xpathsIn({
      'a.html.erb': `<%= submit_tag "Delete account" %><a id="bin" href="<%= bin_path %>"><%= t('delete') %></a>
        <form id="closing" action="/account/delete"><button><%= label %></button></form>`,
    });
    const scope = new Scope(new URL('http://app'), {
      site: { dangerousUrls: [], excludedControls },
    } as never);
    const innermost = (element) => (element.children[0]?.tag ? innermost(element.children[0]) : element);
    const dangerous = [
      '<input type=submit value="Delete account">',
      '<button>Delete\n account</button>',
      '<a id=bin href=/7>Tidy</a>',
      '<form id=closing><p><button>Add</button></form>',
    ];
    const harmless = ['<a href=/7>Tidy</a>', '<form id=other><button>Add</button></form>'];
    const isExcluded = (markup) => scope.excludesControl(innermost(parseHtml(markup)));
    assert.deepEqual([...dangerous, ...harmless].filter(isExcluded), dangerous);
  });

  it('are left out on request', async () => {
    const { exclusions, excludedUrls } = await plan(html, { allowDangerous: true });
    assert.deepEqual([exclusions, excludedUrls], [[], []]);
  });

  it("cover a helper's button whether it renders as a button or as an input", async () => {
    const [xpath] = await xpathsIn({ 'a.html.erb': '<%= submit_tag "Delete account" %>' });
    assert.equal(xpath, "//*[normalize-space(.)='Delete account' or @value='Delete account']");
  });

  for (const [file, caption] of Object.entries({
    'a.j2': '{% if busy %}Deleting...{% else %}Delete account{% endif %}',
    'a.html.erb': '<% if busy %>Deleting<% else %>Delete<% end %> account',
    'a.vue': '<b v-if="busy">Deleting...</b><b v-else>Delete account</b>',
    'a.jsx': "{busy ? 'Deleting...' : 'Delete account'}",
  })) {
    it(`go by each branch of a caption in ${file}`, async () => {
      const button = `<button>${caption}</button>`;
      const code = { 'a.vue': `<template>${button}</template>`, 'a.jsx': `const A = () => ${button};` }[file];
      const xpaths = (await xpathsIn({ [file]: code ?? button })).join();
      assert.match(xpaths, /contains\([^']*'Delete'\)/);
      assert.doesNotMatch(xpaths, /Deleting\W*Delete/);
    });
  }

  it('never go by a plain class, and say where a translation may escape them', async () => {
    const { exclusions, notices } = await plan({
      'a.j2': '<form method=post><button class="button">{{ _(labels.delete) }}</button></form>',
    });
    assert.doesNotMatch(exclusions.map(({ xpath }) => xpath).join(), /@class/);
    assert.match(notices[0].message, /^this control is dangerous, but its caption is computed/);
  });

  it('take no rule that would also block a harmless control', async () => {
    const { exclusions, notices } = await plan(
      '<form><input type=submit name=commit value=OK onclick="deleteAll()"></form><form><input type=submit name=commit value=OK></form>',
    );
    assert.deepEqual([exclusions, notices.map(({ kind }) => kind)], [[], ['no-selector']]);
  });

  it('match a computed address, or else report it', async () => {
    const expression = fc.constantFrom(
      ['a.blade.php', '{{ url("/users/{$user->id}/bin") }}'],
      ['a.blade.php', "{{ url('/users/' . $user->id . '/bin') }}"],
      ['a.j2', '{{ url_for("bin", id=user.id) }}'],
      ['a.j2', '{{ base }}/users/{{ user.id }}/bin'],
      ['a.html.erb', '/users/<%= user.id %>/bin'],
      ['a.html.erb', '<%= "/users/#{user.id}/bin" %>'],
      ['a.php', '<?= $base ?>/users/<?php echo $u["id"] ?>/bin'],
      ['a.html', '/users/${id}/bin'],
    );
    await fc.assert(
      fc.asyncProperty(expression, fc.boolean(), async ([file, address], isLink) => {
        const markup = isLink
          ? `<a href="${address}">Delete</a>`
          : `<form action="${address}"><button>Delete</button></form>`;
        const { excludedUrls, unexcluded } = await plan({ [file]: markup });
        const matches = excludes(excludedUrls)('/users/7/bin');
        assert.deepEqual(
          [excludedUrls.length, unexcluded.length],
          matches ? [2, 0] : [1, 1],
          excludedUrls.join(),
        );
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe("forms for an account's password, email or rights", () => {
  const form = (action, fields, button) =>
    `<form method=post action=${action}>${fields}<button>${button}</button></form>`;
  const password = '<label>New password <input type=password name=secret required></label>';
  const email = (name) => `<label>Email <input type=email name=${name} required></label>`;

  it('are excluded and get no values, unlike a sign-up and a login', async () => {
    const folder = folderWith({
      'a.html': form('/a', password, 'Change password'),
      'b.html': `<h1>Your account</h1>${form('/b', email('address'), 'Save')}`,
      'c.html': `<h1>Permissions</h1>${form('/c', '<label>Role <select name=role><option>User<option>Admin</select></label>', 'Save')}`,
      'd.html': form('/signup', email('joining') + password.replace('secret', 'chosen'), 'Sign up'),
      'e.html': form(
        '/login',
        `${email('user')}<label>Password <input type=password name=pw></label>`,
        'Log in',
      ),
    });
    const site = JSON.parse((await generate([folder], { target: 'crawlee' })).files[0].text);
    assert.deepEqual(['/a', '/b', '/c', '/signup', '/login'].filter(excludes(site.dangerousUrls)), [
      '/a',
      '/b',
      '/c',
    ]);
    const withValues = site.forms.flatMap(({ fields }) =>
      fields.flatMap(({ name, value }) => (value ? name : [])),
    );
    assert.deepEqual(withValues, ['joining', 'chosen']);
    const [zap] = (await generate([folder], { target: 'zap' })).files;
    assert.deepEqual(zap.text.match(/(?<=fieldId=).+/g), ['joining', 'chosen']);
  });

  it('are excluded by their page where they post to it', async () => {
    const folder = folderWith({
      'requirements.txt': '',
      'app.py': `from flask import Flask, render_template\napp = Flask(__name__)
@app.route('/me/<int:id>/secret')\ndef secret(id):\n    return render_template('secret.html')\n`,
      'templates/secret.html': form('""', password, 'Change password'),
    });
    const { files } = await generate([folder], { target: 'katana' });
    const patterns = files[2].text.match(/(?<=^\(\?i\)).+/gm)!;
    assert.deepEqual(['/me/1/secret', '/me/1'].map(excludes(patterns)), [true, false]);
  });

  it('keep their functions in tests', async () => {
    const { files } = await writeTarget(await planOf(form('/a', password, 'Change password')), 'cypress');
    assert.match(files[0].text, /export const submit/);
  });
});
