import assert from 'node:assert/strict';
import fc from 'fast-check';
import { nameForms } from '../../../src/emit/targets/names.js';
import { writeTarget } from '../../../src/emit/targets/target.js';
import { planOf } from '../../support/forms.js';

const form = (field, attributes = '', button = 'Save') =>
  `<form ${attributes}>${field && `<input name=${field} required>`}<button>${button}</button></form>`;

async function namesOf(sources, earlier) {
  return nameForms((await planOf(sources)).forms, earlier).map((one) => one.function);
}

/** The names of the forms, and the file that a run into the same folder leaves behind. */
async function generated(sources, target, earlier) {
  const files = { stat: async () => earlier && { kind: 'file' }, read: async () => Buffer.from(earlier) };
  const output = await writeTarget(await planOf(sources), target, { output: { files, folder: '/out' } });
  return { names: output.forms.map((one) => one.function), code: output.files[0].text };
}

describe('the names of functions', () => {
  it('take the task of a form only where it has a namesake', async () => {
    assert.deepEqual(
      await namesOf({
        'views/team.html': form('title', 'class=edit'),
        'views/tags.html': form('one', 'class=create') + form('two', 'class=confirm-deletion'),
      }),
      ['Team', 'TagsCreate', 'TagsConfirmDeletion'],
    );
  });

  it('say what a form is by its id, its file, its folders, or what it does', async () => {
    assert.deepEqual(
      await namesOf({
        'views/contacts/create.html': form('phone'),
        'views/teams/create.html': form('title'),
        'views/users/new.html': form('mail'),
        'views/home.html': form('q', 'id=site-search-form'),
        'views/account.html': form('mail', '', 'Invite') + form('token', '', 'Connect'),
        'views/profile.html': form('city') + form('phone', 'action=/phone'),
        'app/[id]/edit/page.html': form('a'),
        'app/posts/[id]/edit/page.html': form('b'),
      }),
      [
        'ContactsCreate',
        'TeamsCreate',
        'UsersNew',
        'SiteSearch',
        'AccountInvite',
        'AccountConnect',
        'ProfileCity',
        'ProfilePhone',
        'EditPageA',
        'PostsEdit',
      ],
    );
  });

  it('are shared by the copies of a form, but not by forms that show no field', async () => {
    const search = form('q', 'id=site-search');
    assert.deepEqual(
      await namesOf({ 'a.html': search, 'b.html': search, 'c.html': form(''), 'd.html': form('') }),
      ['SiteSearch', 'SiteSearch', 'C', 'D'],
    );
  });

  it('stay as release 0.1.0 wrote them, where they were unique', async () => {
    const released = (kind, file, name, field) =>
      `/** The ${kind}form in ${file}. */\nexport async function fill${name}(page: Page): Promise<void> {
  await enterAll([\n    [page.locator('input[name="${field}"]'), 'Sample text'],\n  ]);\n}\n`;
    const sources = {
      'shop.html': form('q', 'class=search') + form('street'),
      'a/create.html': form('one'),
      'b/create.html': form('two'),
    };
    const earlier = [
      released('search ', 'shop.html', 'ShopSearch', 'q'),
      released('', 'shop.html', 'Shop', 'street'),
      released('', 'a/create.html', 'Create', 'one'),
      released('', 'b/create.html', 'Create_2', 'two'),
    ].join('\n');
    assert.deepEqual(await namesOf(sources, earlier), ['ShopSearch', 'Shop', 'ACreate', 'BCreate']);
  });

  it('stay where their form is now taken for another kind, and pass to no other form', async () => {
    const search = form('q', 'class=search');
    const first = await generated({ 'me.html': search + form('phone', 'class=contact') }, 'playwright');
    const edited = { 'me.html': search + form('phone', 'class=newsletter') };
    const second = await generated(edited, 'playwright', first.code);
    const third = await generated(edited, 'playwright', second.code);
    assert.deepEqual([first.names[1], second.names, third.names], ['MeContact', first.names, first.names]);
    const replaced = { 'me.html': search + form('city', 'class=newsletter') };
    assert.deepEqual(await namesOf(replaced, first.code), ['MeSearch', 'MeNewsletter']);
  });

  it('stay for a kind that has a hyphen', async () => {
    const password = form('secret', 'class=change-password');
    const first = await generated({ 'a/me.html': password }, 'playwright');
    assert.match(first.code, /The change-password form/);
    assert.equal((await namesOf({ 'a/me.html': password, 'b/me.html': form('city') }, first.code))[0], 'Me');
  });

  it('do not pass to a neighbour when their form is removed', async () => {
    const first = await generated({ 'a.html': form('phone') }, 'playwright');
    const both = await generated({ 'a.html': form('phone') + form('city') }, 'playwright', first.code);
    const last = await generated({ 'a.html': form('city') }, 'playwright', both.code);
    assert.deepEqual([both.names, last.names], [['A', 'ACity'], ['ACity']]);
  });

  describe('when forms and files are added', () => {
    const anyForm = fc.record({
      path: fc
        .tuple(
          fc.constantFrom('', 'a/', 'b/', 'a/views/b/'),
          fc.constantFrom('new', 'index', 'a', 'a-new', 'b-save', 'ö'),
        )
        .map((parts) => `${parts.join('')}.html`),
      attributes: fc.constantFrom('', '', 'id=a', 'id=a-new', 'class=login', 'class=search', 'action=/b'),
      field: fc.constantFrom('a', 'b', 'save', 'login', 'new'),
      button: fc.constantFrom('Save', 'Go'),
      isAdded: fc.boolean(),
    });
    const identity = ({ attributes, field, button }) => `${attributes} ${field} ${button}`;

    async function run(forms, target, earlier) {
      const sorted = forms.toSorted((a, b) => a.path.localeCompare(b.path));
      const sources = {};
      for (const { path, field, attributes, button } of sorted)
        sources[path] = (sources[path] ?? '') + form(field, attributes, button);
      const { names, code } = await generated(sources, target, earlier);
      const meanings = new Map(names.map((name, index) => [name, identity(sorted[index])]));
      names.forEach((name, index) => {
        assert.match(name, /^[A-Z]\w*$/);
        assert.equal(meanings.get(name), identity(sorted[index]), `two forms are called ${name}`);
      });
      return { meanings, code };
    }
    const forAnyForms = (check) =>
      fc.assert(
        fc.asyncProperty(fc.array(anyForm, { maxLength: 8 }), (all) =>
          check(
            all.filter(({ isAdded }) => !isAdded),
            all,
          ),
        ),
        { seed: 1, numRuns: 80 },
      );

    it('never move to another form', () =>
      forAnyForms(async (first, all) => {
        const [before, after] = [await run(first, 'playwright'), await run(all, 'playwright')];
        for (const [name, meaning] of before.meanings)
          assert.equal(after.meanings.get(name) ?? meaning, meaning, name);
      }));

    for (const target of ['playwright', 'cypress']) {
      it(`all stay in the earlier output of ${target}, which a further run leaves as it is`, () =>
        forAnyForms(async (first, all) => {
          const before = await run(first, target);
          const after = await run(all, target, before.code);
          for (const [name, meaning] of before.meanings)
            assert.equal(after.meanings.get(name), meaning, name);
          assert.equal((await run(all, target, after.code)).code, after.code);
        }));
    }
  });
});
