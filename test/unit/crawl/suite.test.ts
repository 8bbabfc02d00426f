import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { transformSync } from 'esbuild';
import fc from 'fast-check';
import { dateInDays, relativeDate } from '../../../src/crawl/replay/dates.js';
import { Code, Imports } from '../../../src/emit/suite/code.js';
import { suiteOf } from '../../../src/emit/suite/suite.js';
import { writeTests } from '../../../src/hosts/crawlee/tests.js';
import { addressLike } from '../../../src/hosts/standalone/page-steps.js';
import { passwordLike } from '../../../src/hosts/standalone/test-values.js';
import { folderWith, runCli } from '../../support/cli.js';

const [APP, TAG] = ['http://localhost:3000', 'bcdfg'];
const BOAT = `Tern ${TAG}bb`;

const found = (by, name, role?) => ({ frames: [], selector: '#it', name, role, finder: { by, name } });
const link = (to, from, more = {}) => ({
  action: { kind: 'link', caption: '', permit: 'load', url: APP + to, ...more },
  from,
  url: APP + to,
});
const form = (page, from, to, tag, inputs, more = {}) => ({
  action: { kind: 'form', caption: 'Create', permit: 'add', page, ...more },
  from,
  url: APP + to,
  status: 200,
  sent: {
    tag,
    confirmations: ['Boat #17 was saved.'],
    parts: [{ inputs, sender: found('role', 'Create', 'button') }],
  },
});
const input = (label, value, more = {}) => ({
  control: 'text',
  label,
  value,
  locator: found('label', label),
  ...more,
});

/** Each step has a state of its own, and each form has passed. */
function crawlOf(given, problems = []) {
  const forms = [];
  const steps = given.map((step, state) => ({
    role: 'guest',
    isAddressable: true,
    state,
    signs: [{ role: 'heading', name: 'Club' }],
    form: step.sent && !step.action.cases ? forms.push({ outcome: 'passed' }) - 1 : undefined,
    ...step,
  }));
  const states = steps.map(({ name = 'Club' }) => ({ name }));
  const result = {
    version: 1,
    url: `${APP}/`,
    account: {},
    states,
    transitions: [],
    forms,
    writes: steps.flatMap(({ sent }, step) => (sent ? { step } : [])),
    problems,
  };
  return { result, trace: { version: 1, tag: TAG, steps, waiting: [] } };
}

function written(steps, problems?) {
  const { result, trace } = crawlOf(steps, problems);
  const { tests, setUp, leftOut } = suiteOf(result, trace, { playwright: '@playwright/test' });
  for (const { path: name, text } of [...setUp, ...tests])
    if (name.endsWith('.ts')) transformSync(text, { loader: 'ts' });
  return {
    leftOut,
    ...Object.fromEntries(tests.map(({ path: name, text }) => [name.replace('.spec.ts', ''), text])),
  };
}

const CLUB = [
  link('/', undefined),
  link('/boats/3', 0),
  link('/boats/new', 0),
  form('boats', 2, '/boats/17', `${TAG}bb`, [input('Name', BOAT)]),
  link('/boats/17/crew?back=%2Fboats%2F17', 3),
  link('/trips/new', 0),
  form('trips', 5, '/trips', `${TAG}bc`, [input('Boat', `${BOAT}b`, { control: 'choice' })]),
];

describe("a crawl's suite", () => {
  it("signs up before a new user's screen, and fills a cart before the screen of a full one", () => {
    const adding = { kind: 'click', caption: 'Add to cart', permit: 'add', page: 'boats' };
    const { result, trace } = crawlOf([
      link('/', undefined),
      link('/cart', 0),
      {
        action: adding,
        from: 0,
        url: `${APP}/`,
        isAddressable: false,
        locator: found('role', 'Add to cart', 'button'),
      },
      { ...link('/cart', 0, { caption: 'View cart' }), name: 'Full cart' },
      form('join', 0, '/welcome', `${TAG}bb`, [input('Name', BOAT)], { permit: 'sign-up' }),
      { ...link('/profile', 4), role: 'newcomer' },
    ]);
    result.writes.push({ step: 2 });
    const { tests } = suiteOf(result, trace, { playwright: '@playwright/test' });
    const { text } = tests.find(({ path: name }) => name.startsWith('screens'));
    assert.match(text, /ensureAdded\(.*Add to cart.*\n.*goto\('\/cart'\)/);
    assert.match(text, /await createAccount\(page\);\n.*goto\('\/profile'\)/);
  });

  it("keeps the ids that the app had, and looks up those of the crawl's records", () => {
    const { screens, forms } = written(CLUB);
    assert.match(screens, /goto\('\/boats\/3'\)/);
    assert.match(screens, /await createBoat\(page\);\n.*addressOfLink\(page, '\/boats\/\*\/crew\?back=\*'\)/);
    assert.doesNotMatch(screens + forms, new RegExp(`17|${TAG}`));
  });

  it('makes the record that a form chooses, and chooses it by its new name', () => {
    assert.match(
      written(CLUB).forms,
      /const boatTag = await createBoat\(page\);\n.*'\/trips\/new'.*\n.*selectOption\(\{ label: `Tern \$\{boatTag\}` \}\)/,
    );
  });

  it('makes a name unique that the crawl sent as it was, within its length', () => {
    const sent = (maxLength) =>
      written([
        link('/', undefined),
        form('users', 0, '/', `${TAG}bb`, [input('Name', 'Ada', { topic: 'full-name', maxLength })]),
      ]).forms;
    assert.match(sent(undefined), /fill\(`Ada\$\{tag\}`\)/);
    assert.match(sent(8), /fill\('Ada'\)/);
  });

  const titlesIn = (spec) => [...spec.matchAll(/^test\('(.*?)',/gm)].map(([, title]) => title);
  const sentWith = (step, more) => ({ ...step, sent: { ...step.sent, ...more } });

  it('names a form by what it adds or edits, and tests one that it met twice once', () => {
    const opener = { caption: 'New sailing boat' };
    const edit = { caption: 'Save', permit: 'edit' };
    const { forms, 'forms.ts': shared } = written([
      link('/', undefined),
      link('/vessels/new', 0, opener),
      form('vessels', 1, '/vessels/17', `${TAG}bb`, [input('Name', BOAT)]),
      form('vessels/#', 2, '/vessels/17', `${TAG}bc`, [input('Name', `${BOAT}b`)], edit),
      link('/vessels/new?popup=yes', 0, opener),
      form('vessels', 4, '/vessels', `${TAG}bd`, [input('Name', `Gull ${TAG}bd`)]),
      link('/vessels/17/copy', 2, opener),
      form('vessels', 6, '/vessels', `${TAG}bf`, [input('Name', `Skua ${TAG}bf`)]),
    ]);
    assert.deepEqual(titlesIn(forms), [
      'adds a sailing boat',
      'edits a sailing boat',
      'adds a sailing boat for a new sailing boat',
    ]);
    assert.match(shared, /function createSailingBoat\(/);
    assert.match(forms, /toHaveValue\(new RegExp\(sailingBoatTag, 'i'\)\);\n.*fill/);
  });

  it("proves a save in the form's own test, and leaves the confirmation's links to the others", () => {
    const created = sentWith(CLUB[3], {
      confirmations: [`${BOAT} was saved.`],
      shown: { value: BOAT, in: 'text' },
    });
    const { forms, 'forms.ts': shared } = written(CLUB.with(3, created));
    assert.match(forms, /createBoat\(page\);\n.*reload\(\);\n.*getByText\(`Tern \$\{boatTag\}`\)/);
    assert.doesNotMatch(shared, /reload/);
  });

  it('asserts no part of a text that another run will lack', () => {
    const entered = [input('City', 'Chicago'), input('Street', 'Somerset Road')];
    const confirmations = ["The delivery address 'Somerset Road, Chicago' was created."];
    const { forms } = written([
      link('/', undefined),
      {
        ...sentWith(form('addresses', 0, '/', `${TAG}bb`, entered), { confirmations }),
        signs: [{ role: 'heading', name: '» Sent on Jan. 5, 2030' }],
      },
    ]);
    assert.match(forms, /toContain\('was created\.'\);\n.*name: 'Sent on' /);
  });

  it('varies the keys that an app may hold only once, and looks up an address that holds one', () => {
    const keys = [
      input('Path', 'about-us', { topic: 'slug' }),
      input('UPC', '412345669956', { topic: 'barcode' }),
    ];
    const { screens, 'forms.ts': shared } = written([
      link('/', undefined),
      form('pages', 0, '/pages', `${TAG}bb`, keys),
      link('/pages/about-us', 1),
      link('/lists/gq41vb', 1),
    ]);
    assert.match(shared, /fill\(`about-us\$\{tag\}`\);\n.*fill\(withTag\('412345669956', tag\)\)/);
    assert.doesNotMatch(screens, /about-us|gq41vb/);
  });

  it('tells the ids of two kinds of record apart behind a shared verb', () => {
    const { screens } = written([
      ...CLUB.slice(0, 4),
      { ...link('/boats/update/17', 3), shows: [`${TAG}bb`] },
      link('/piers/update/17', 0),
    ]);
    assert.match(screens, /'\/boats\/update\/\*'.*goto\('\/piers\/update\/17'\)/s);
  });

  it('fills a cart for the checkout, and not for the pages beside it', () => {
    const adding = {
      action: { kind: 'click', caption: 'Add to cart', permit: 'add', page: '/' },
      locator: found('role', 'Add to cart', 'button'),
      from: 0,
      url: `${APP}/`,
      state: 0,
    };
    const { result, trace } = crawlOf([
      link('/', undefined),
      adding,
      link('/cart', 1, { caption: 'Cart' }),
      link('/pay', 2, { caption: 'Checkout' }),
      link('/terms', 2, { caption: 'Terms' }),
    ]);
    const [{ text }] = suiteOf({ ...result, writes: [{ step: 1 }] }, trace, { playwright: 'p' }).tests;
    const needsCart = (to) => new RegExp(`ensureAdded.*\n.*goto\\('${to}'`).test(text);
    assert.deepEqual(['/cart', '/pay', '/terms'].map(needsCart), [true, true, false]);
  });

  it('finishes a wizard, and publishes a record, before it chooses that elsewhere', () => {
    const publishing = form('boats/#', 4, '/boats/17', `${TAG}bd`, [input('Name', `${BOAT}b`)], {
      permit: 'edit',
    });
    publishing.sent.parts[0].sender = found('role', 'Publish', 'button');
    const { forms } = written([
      ...CLUB.slice(0, 2),
      link('/boats/new/name', 0, { caption: 'New boat' }),
      form('boats/new/name', 2, '/boats/new/size', `${TAG}bb`, [input('Name', BOAT)], { caption: 'Next' }),
      form('boats/new/size', 3, '/boats/17', `${TAG}bc`, [input('Size', '2')]),
      publishing,
      link('/trips/new', 0),
      form('trips', 6, '/trips', `${TAG}bf`, [input('Boat', BOAT, { control: 'choice' })]),
    ]);
    const calls = forms.slice(forms.indexOf('adds a trip')).match(/\w+(?=\(page[,)])/g);
    assert.deepEqual(calls, ['submitBoatName', 'createBoat', 'editBoat']);
    assert.equal(titlesIn(forms)[0], 'fills in a boat, up to "Next"');
  });

  it("moves a form that the app takes once from the app's record to the test's own", () => {
    const review = form('boats/#/reviews', 4, '/boats/3', `${TAG}bc`, [input('Title', `Fine ${TAG}bc`)]);
    const { forms, leftOut } = written([
      ...CLUB.slice(0, 4),
      link('/boats/3/reviews/new', 1),
      sentWith(review, { isOneTime: true }),
      link('/boats/3/reviews/8', 5),
      link('/boats/17/reviews/new', 3),
    ]);
    assert.match(forms, /createBoat\(page\);\n.*'\/boats\/\*\/reviews\/new'.*\n.*\n.*Title/);
    assert.deepEqual(
      leftOut.map(({ reason }) => reason),
      ['it needs a form that the app takes only once'],
    );
  });

  it('visits no link that only sent the crawl back to a known page', () => {
    const { screens } = written([...CLUB.slice(0, 2), { ...link('/pay', 1), url: `${APP}/` }]);
    assert.doesNotMatch(screens, /pay/);
  });

  it('moves a date that lay ahead with the day, in its own layout', () => {
    for (const layout of ['yyyy-mm-dd', 'mm/dd/yyyy', 'dd.mm.yyyy 10:30 PM'])
      assert.deepEqual(relativeDate(dateInDays(0, layout)).daysAhead, 0);
    assert.deepEqual(relativeDate(dateInDays(21, 'dd.mm.yyyy 10:30')), {
      daysAhead: 21,
      dateLayout: 'dd.mm.yyyy 10:30',
    });
    assert.deepEqual([relativeDate('1990-05-06'), relativeDate('3125550169')], [{}, {}]);
  });

  it('repeats nothing that changes what it did not make', () => {
    const click = {
      action: { kind: 'click', caption: 'Watch', permit: 'look' },
      from: 0,
      url: `${APP}/`,
      isAddressable: false,
    };
    const { leftOut, forms, screens } = written([
      link('/', undefined),
      form('boats', 0, '/', `${TAG}bb`, [], { permit: 'dangerous' }),
      { ...click, locator: found('role', 'Watch', 'button'), wasHeldBack: true },
    ]);
    assert.deepEqual(
      leftOut.map(({ reason }) => reason),
      ['it would change a record that the tests did not make'],
    );
    assert.doesNotMatch(forms + screens, /submit|Watch'/);
  });

  it('marks a bug as failing only once the way to it is behind', () => {
    const odd = {
      field: 'Name',
      name: 'name',
      value: 'x',
      why: 'breaks its "minlength" rule',
      isForbidden: true,
    };
    const { bugs } = written(
      [...CLUB, form('boats', 2, '/boats', `${TAG}bd`, [input('Name', 'x')], { cases: [odd] })],
      [
        {
          kind: 'broken-link',
          reason: 'the server answered 404',
          step: 1,
          request: { method: 'GET', url: `${APP}/boats/3`, status: 404 },
        },
        {
          kind: 'server-error',
          reason: 'it crashed',
          step: 3,
          request: { method: 'POST', url: `${APP}/boats/17/log`, status: 500 },
        },
        { kind: 'accepts-invalid', reason: 'the server accepted it', step: 7, sent: odd },
      ],
    );
    assert.match(bugs, /addressOfLink\(page, '\/boats\/3'\);\n {2}test\.fail.*\n.*goto\(address\)/);
    assert.match(bugs, /trySubmit.*\n {2}test\.fail.*\n.*faults\.requests\('\/boats\/\*\/log'\)/);
    assert.match(
      bugs,
      /novalidate.*\n.*enter\(.*'x'\);\n.*trySubmit.*\n {2}test\.fail.*\n.*toBe\('failed'\)/,
    );
  });

  const hostile = fc.string({
    unit: fc.constantFrom(...'`\'"\\${}/*\n\r\u2028 a7é', '${', '*/'),
    maxLength: 12,
  });

  it('keeps any text a text', () => {
    fc.assert(
      fc.property(hostile, hostile, (before, after) => {
        const code = new Code(new Imports(), TAG, { names: [], values: [] });
        code.variables.set(`${TAG}bb`, 'tag');
        const value = new Function('tag', `return ${code.text(`${before}${TAG}bb${after}`)}`)('fresh');
        assert.equal(value, `${before}fresh${after}`);
      }),
      { seed: 1, numRuns: 500 },
    );
    fc.assert(
      fc.property(hostile, (text) => {
        const named = { name: text, signs: [{ role: 'heading', name: `Club${text}` }] };
        written(
          [
            { ...link('/', undefined), ...named },
            form(text, 0, '/', `${TAG}bb`, [input(text, BOAT + text)], { caption: text }),
          ],
          [
            { kind: text, reason: text, step: 0 },
            { kind: 'exception', reason: `threw: oops${text}`, step: 1 },
          ],
        );
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it('matches one step for a star, and makes passwords of a shape', () => {
    const fits = (address) => addressLike('/boats/*/edit?x=1').test(APP + address);
    assert.deepEqual(['/boats/9/edit?x=1', '/boats/9/2/edit?x=1', '/old/boats/9/edit?x=1'].map(fits), [
      true,
      false,
      false,
    ]);
    assert.match(passwordLike('Aa0!a'), /^[A-Z][a-z]\d![a-z]$/);
  });

  describe('in a folder', () => {
    const saved = (folder, steps) => {
      const { result, trace } = crawlOf(steps);
      writeFileSync(path.join(folder, 'crawl.json'), JSON.stringify(result));
      writeFileSync(path.join(folder, 'trace.json'), JSON.stringify(trace));
      return folder;
    };
    const file = (folder, name) => path.join(folder, 'tests', name);

    it('keeps an edited configuration, and replaces or removes the rest', async () => {
      const folder = saved(folderWith(), CLUB);
      await writeTests(folder);
      appendFileSync(file(folder, 'playwright.config.ts'), '// mine');
      for (const steps of [CLUB.slice(0, 3), CLUB.slice(0, 2)]) {
        const { kept, isWritten } = await writeTests(saved(folder, steps));
        assert.deepEqual([kept, isWritten], [['playwright.config.ts'], true]);
      }
      assert.match(readFileSync(file(folder, 'playwright.config.ts'), 'utf8'), /mine$/);
      assert.ok(!existsSync(file(folder, 'forms.spec.ts')));
    });

    it('writes nothing beside an edited test, unless it is forced to or sent elsewhere', async () => {
      const folder = saved(folderWith(), CLUB);
      await writeTests(folder);
      appendFileSync(file(folder, 'forms.spec.ts'), '// mine');
      // The new crawl has no such file, and would take away the functions that it calls.
      saved(folder, CLUB.slice(0, 2));
      const { status, stdout } = runCli(folder, ['tests', '.']);
      assert.deepEqual([status, existsSync(file(folder, 'forms.ts'))], [2, true]);
      assert.match(stdout, /has your own forms\.spec\.ts/);
      assert.equal((await writeTests(folder, { out: path.join(folder, 'e2e') })).screens, 2);
      assert.ok((await writeTests(folder, { force: true })).isWritten);
    });
  });
});
