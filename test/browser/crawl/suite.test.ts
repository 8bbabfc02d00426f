import { assert } from 'chai';
import { readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { ACCOUNT as SHOP_ACCOUNT, start as startShop } from '../../../examples/app/server.js';
import { chromiumPath } from '../../support/chromium.js';
import { folderWith, REPOSITORY } from '../../support/cli.js';
import { ACCOUNT, allTextIn, crawled, loginForm, mock, redirect, stopMocks } from './mock.js';
import { failures, runSuite } from './run-suite.js';

async function suiteOf(url, credentials, options = {}) {
  const { tests } = await crawled(url, { credentials, ...options });
  assert.deepEqual(tests.leftOut, []);
  return tests.folder;
}

/** Its boats have unique names, and ids from `firstId` on. A trip needs a boat, and so does a note. */
function boatClub(firstId: number) {
  const boats = new Map<number, string>();
  const faults = { refusesTrips: false, dropsNotes: false, throws: true };
  const notes: string[] = [];
  const guarded = (page) => (call) => (call.cookie.includes('in=1') ? page(call) : redirect('/login')(call));
  const form = (action, fields, button) =>
    `<form method="post" action="${action}">${fields}<button>${button}</button></form>`;
  const boatForm = form('/boats', `<label>Title <input name="title" required></label>`, 'Create');
  const list = (texts) => `<ul>${texts.map((text) => `<li>${text}</li>`).join('')}</ul>`;
  const idIn = ({ url }) => Number(url.searchParams.get('id'));
  const site = mock({
    '/login': loginForm(),
    'POST /session': ({ response }) => response.writeHead(302, { location: '/', 'set-cookie': 'in=1' }).end(),
    '/': guarded(
      () =>
        '<h1>Club</h1><a href="/boats/new">New boat</a> <a href="/tides">Tides</a> <a href="/logout">Log out</a>',
    ),
    '/tides': guarded(
      () => `<h1>Tides</h1><p>High at noon.</p>${faults.throws ? '<script>moon.rise()</script>' : ''}`,
    ),
    '/boats/new': guarded(() => `<h1>New boat</h1>${boatForm}`),
    'POST /boats': (call) => {
      const title = call.form.get('title');
      if ([...boats.values()].includes(title))
        return `<h1>New boat</h1><p class="error">Title is already taken</p>${boatForm}`;
      boats.set(firstId + boats.size, title);
      redirect(`/boat?id=${firstId + boats.size - 1}`)(call);
    },
    '/boat': guarded((call) =>
      boats.has(idIn(call))
        ? `<h1>${boats.get(idIn(call))}</h1><a href="/notes/new?id=${idIn(call)}">New note</a> <a href="/trips/new">New trip</a>`
        : call.response.writeHead(404).end('No such boat'),
    ),
    '/notes/new': guarded((call) =>
      boats.has(idIn(call))
        ? `<h1>New note</h1>${form('/notes', '<label>Subject <input name="subject" required></label>', 'Add note')}`
        : call.response.writeHead(404).end('No such boat'),
    ),
    'POST /notes': (call) => {
      if (!faults.dropsNotes) notes.push(call.form.get('subject'));
      redirect('/notes')(call);
    },
    '/notes': guarded(() => `<h1>Notes</h1><p role="status">The note was saved.</p>${list(notes)}`),
    '/trips/new': guarded(() => {
      const options = [...boats].map(([id, title]) => `<option value="${id}">${title}</option>`).join('');
      const choice = `<label for="boat">Boat</label><select id="boat" name="boat" required><option value="">Choose</option>${options}</select>`;
      return `<h1>New trip</h1>${form('/trips', `${choice}<label>City <input name="city" required></label>`, 'Create')}`;
    }),
    'POST /trips': ({ form }) =>
      boats.has(Number(form.get('boat'))) && !faults.refusesTrips
        ? '<h1>Trip</h1><p role="status">The trip was created.</p>'
        : '<h1>Trip</h1><p class="error">The boat is invalid.</p>',
  });
  return site.then(({ url }) => ({ url, faults }));
}

/** Its server checks a berth's title for a twin but not for its length, and crashes on a width that is no number. */
function harbour() {
  const faults = { isCareless: true, losesCity: false };
  const berths: string[][] = [];
  const form = `<h1>New berth</h1><form method="post" action="/berths">
    <label>Title <input name="title" required minlength="3"></label> <label>City <input name="city"></label>
    <label>Pier <select name="pier" required><option value="">Choose</option><option selected>North</option></select></label>
    <label>Width <input name="width" type="number" step="any" required></label><button>Create</button></form>`;
  const refusal = (text) => `<p class="error">${text}</p>${form}`;
  const site = mock({
    // Once there are two piers, none is chosen.
    '/': () =>
      berths.length > 0 ? form.replace('<option selected>', '<option>South</option><option>') : form,
    'POST /berths': (call) => {
      const [title, city, width] = ['title', 'city', 'width'].map((name) => call.form.get(name));
      if (!title || !width || !call.form.get('pier')) return refusal('A field is missing.');
      if (berths.some(([other]) => other === title)) return refusal('Title is already taken');
      if (!faults.isCareless && (title.length < 3 || isNaN(width))) return refusal('A value is invalid.');
      if (isNaN(width)) return call.response.writeHead(500).end('Internal Server Error');
      berths.push([title, faults.losesCity ? '' : city]);
      redirect('/berths')(call);
    },
    '/berths': () => {
      const cells = (texts) => texts.map((text) => `<td>${text.replaceAll('<', '&lt;')}</td>`).join('');
      return `<h1>Berths</h1><table>${berths.map((berth) => `<tr>${cells(berth)}</tr>`).join('')}</table>`;
    },
  });
  return site.then(({ url }) => ({ url, faults }));
}

/** Only the form that edits a buoy shows its summary. Each buoy takes one review. */
function buoys() {
  const faults = { losesSummary: false };
  const records = [{ title: 'North buoy', summary: '', review: '' }];
  const form = (action, { title = '', summary = '' }, button) => `<form method="post" action="${action}">
    <label>Title <input name="title" required value="${title}"></label>
    <label>Summary <input name="summary" required value="${summary}"></label><button>${button}</button></form>`;
  const idIn = ({ url }) => Number(url.searchParams.get('id'));
  const save = (call, id, values) => {
    records[id] = { ...records[id], ...values };
    redirect(`/buoy?id=${id}`)(call);
  };
  const site = mock({
    '/': '<h1>Buoys</h1><a href="/buoy?id=0">North buoy</a> <a href="/buoys/new">New buoy</a>',
    '/buoy': (call) => {
      const [id, { title, review }] = [idIn(call), records[idIn(call)]];
      const offer = review ? `<p>${review}</p>` : `<a href="/reviews/new?id=${id}">Write a review</a>`;
      return `<h1>${title}</h1>${offer} ${id > 0 ? `<a href="/buoys/edit?id=${id}">Edit</a>` : ''}`;
    },
    '/buoys/new': `<h1>New buoy</h1>${form('/buoys', {}, 'Create')}`,
    'POST /buoys': (call) =>
      save(call, records.length, {
        title: call.form.get('title'),
        summary: faults.losesSummary ? 'None' : call.form.get('summary'),
      }),
    '/buoys/edit': (call) => `<h1>Edit buoy</h1>${form('', records[idIn(call)], 'Save')}`,
    'POST /buoys/edit': (call) => save(call, idIn(call), Object.fromEntries(call.form)),
    '/reviews/new': (call) =>
      records[idIn(call)].review
        ? redirect(`/buoy?id=${idIn(call)}`)(call)
        : '<h1>New review</h1><form method="post"><label>Subject <input name="review" required></label><button>Add review</button></form>',
    'POST /reviews/new': (call) => save(call, idIn(call), Object.fromEntries(call.form)),
  });
  return site.then(({ url }) => ({ url, faults }));
}

describe("a crawl's suite", function () {
  this.timeout(300_000);
  after(stopMocks);

  it('logs in and signs up on a fresh copy of the example app, and holds no secret', async () => {
    const [shop, fresh] = [await startShop(), await startShop()];
    try {
      const suite = await suiteOf(shop.url, SHOP_ACCOUNT, { exclude: ['/products*', '/calendar*'] });
      const results = await runSuite(suite, { url: fresh.url, ...SHOP_ACCOUNT }, '--workers=2');
      assert.deepEqual(failures(results), []);
      assert.include(
        results.map(([title]) => title),
        'logs in',
      );
      assert.isTrue(fresh.requests.some(({ path, status }) => path === '/signup/done' && status === 200));
      for (const secret of Object.values(SHOP_ACCOUNT)) assert.notInclude(allTextIn(suite), secret);
    } finally {
      await Promise.all([shop.close(), fresh.close()]);
    }
  });

  describe('of an app with records that rest on each other', () => {
    let suite, fresh;
    before(async () => {
      suite = await suiteOf((await boatClub(7)).url, ACCOUNT);
      fresh = await boatClub(500);
    });

    it('makes those first, and passes twice in parallel', async () => {
      const results = await runSuite(
        suite,
        { url: fresh.url, ...ACCOUNT },
        '--workers=2',
        '--repeat-each=2',
        'forms',
        'bugs',
      );
      assert.deepEqual(failures(results), []);
      assert.sameMembers(
        [...new Set(results.map(([title]) => title.replace('ReferenceError: ', '')))],
        ['adds a boat', 'adds a note', 'adds a trip', 'Tides: a script threw: moon is not defined'],
      );
    });

    it('fails for a form that is refused, a save that is dropped, and a bug that is fixed', async () => {
      Object.assign(fresh.faults, { refusesTrips: true, dropsNotes: true, throws: false });
      const results = await runSuite(
        suite,
        { url: fresh.url, ...ACCOUNT },
        '--workers=3',
        '--grep=note|trip|moon',
      );
      const outcomeOf = (word) => results.find(([title]) => title.includes(word))[1];
      assert.include(outcomeOf('trip'), 'The boat is invalid.');
      assert.match(outcomeOf('note'), /toBeVisible.*getByText/s);
      assert.equal(outcomeOf('moon'), 'passed unexpectedly');
    });
  });

  it('reviews a record of its own twice in a row, and fails for a lost field that only the edit form shows', async () => {
    const [suite, fresh] = [
      await suiteOf((await buoys()).url, undefined, { screenshots: false }),
      await buoys(),
    ];
    const run = (...flags) => runSuite(suite, { url: fresh.url }, '--workers=1', 'forms', ...flags);
    const results = await run('--repeat-each=2', '--grep=review|edits');
    assert.sameMembers(
      results.map(String),
      ['adds a review,ok', 'edits a buoy,ok'].flatMap((each) => [each, each]),
    );
    fresh.faults.losesSummary = true;
    assert.match((await run('--grep=edits'))[0][1], /toHaveValue.*Summary/s);
  });

  describe('of a crawl with cases', () => {
    let suite, fresh;
    const run = (...flags) => runSuite(suite, { url: fresh.url }, '--workers=1', 'forms', 'bugs', ...flags);
    before(async () => {
      suite = await suiteOf((await harbour()).url, undefined, { cases: true, screenshots: false });
      fresh = await harbour();
    });

    it('shows each finding again, twice in a row', async () => {
      const results = await run('--repeat-each=2');
      assert.deepEqual(failures(results), []);
      assert.sameMembers(
        [...new Set(results.map(([title]) => title))],
        [
          'adds a berth',
          'New berth, "Create": the server accepted a value of "Title" that breaks its "minlength" rule',
          'New berth, "Create": the server answered 500, for a "Width" that is no number',
        ],
      );
    });

    it("fails once they are fixed, and for a field that is missing from the record's own row", async () => {
      fresh = await harbour();
      assert.deepEqual(failures(await run('--grep=adds')), []);
      Object.assign(fresh.faults, { isCareless: false, losesCity: true });
      const outcomes = (await run()).map(([, outcome]) => outcome);
      assert.deepEqual(outcomes.slice(0, 2), ['passed unexpectedly', 'passed unexpectedly']);
      assert.include(outcomes[2], 'toContainText');
    });
  });
});

describe("the manual's test of a sign-up", function () {
  this.timeout(300_000);
  after(stopMocks);

  it('passes for a new account, and fails where the app says that it is taken', async () => {
    const page = `<h1>Sign up</h1><form method="post"><label>Email <input name="email" type="email"></label>
      <label>Password <input name="password" type="password"></label><button>Sign up</button></form>`;
    const answers = [
      '<h1>Welcome</h1><p role="status">Your account was created.</p>',
      `<p class="error">This email is already taken.</p>${page}`,
    ];
    const sites = await Promise.all(
      answers.map((answer) => mock({ '/signup': page, 'POST /signup': answer })),
    );
    const config = {
      use: { launchOptions: { executablePath: chromiumPath() } },
      projects: sites.map(({ url }, place) => ({ name: `site ${place}`, use: { baseURL: url } })),
    };
    const manual = readFileSync(path.join(REPOSITORY, 'docs/tests.md'), 'utf8');
    const folder = folderWith({
      'tests/sign-up.spec.ts': /```ts\n([^`]*test\('signs up'[^`]*)```/.exec(manual)[1],
      'tests/playwright.config.mjs': `export default ${JSON.stringify({ ...config, build: { external: ['**/dist/**'] } })};`,
      'tests/node_modules/.keep': '',
    });
    symlinkSync(REPOSITORY, path.join(folder, 'tests/node_modules/crawlsense'), 'junction');
    const [[, fresh], [, taken]] = await runSuite(path.join(folder, 'tests'), {}, '--workers=1');
    assert.equal(fresh, 'ok');
    assert.include(taken, 'already taken');
  });
});
