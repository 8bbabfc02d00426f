import assert from 'node:assert/strict';
import { BugList } from '../../../src/crawl/bugs/bug-list.js';
import { fileOf, handlerOf, messageKey } from '../../../src/crawl/bugs/causes.js';
import { crashIn } from '../../../src/crawl/bugs/error-pages.js';
import { numberedWay, shortestWay } from '../../../src/crawl/instructions.js';
import { Redactor } from '../../../src/crawl/redactor.js';
import { type Action, linkTo, type Trace } from '../../../src/crawl/trace.js';

/** Steps 0, 1 and 2 lie in a row, on a page that works. */
function bugList(password?: string) {
  const url = 'http://a.test/admin/home';
  const steps = [undefined, 0, 1].map((from) => ({
    action: { kind: 'click', permit: 'look' },
    from,
    url,
    status: 200,
  }));
  return new BugList({ tag: 'bcdfg', steps } as Trace, new Redactor({ password }));
}

describe("a bug's cause", () => {
  it('is the same whatever the ids, the port, the build and the tag', () => {
    const keys = [
      ['bcdfg', '3000', '17', 'index-BxK3_f9a.js', '0b9f6c1e-52aa-4c0e-9d1f-7c3a5e8b2d40'],
      ['xzwvt', '8080', '4', 'index-9fQ2mmZ1.js', 'ffe1a2b3-0000-4abc-8def-123456789abc'],
    ].map(([tag, port, id, file, uuid]: string[]) => [
      messageKey(
        `No "Red hat ${tag}" for ${uuid} at http://localhost:${port}/shops/${id}?token=a${id}b7c9d2`,
        tag,
      ),
      handlerOf(`http://localhost:${port}/shops/hat-${tag}/${id}?action=view&page=${id}`, tag),
      fileOf(`http://localhost:${port}/assets/${file}?v=${id}`, tag),
    ]);
    assert.deepEqual(keys[0], keys[1]);
    assert.deepEqual(keys[0].slice(1), ['/shops/#/#?action=view', '/assets/index.js']);
  });

  it("is the same for a record's slug as for an id, but not for a page of another name", () => {
    const bugs = bugList();
    for (const address of ['GET /shops/#/stock', 'GET /shops/north/stock', 'GET /users/#', 'GET /users/new'])
      bugs.add({ kind: 'server-error', what: address, reason: '500', address });
    assert.deepEqual(
      bugs.all.map(({ count }) => count),
      [2, 1, 1],
    );
  });

  it('is a form that hung, for each write that fails until one is saved again', () => {
    const bugs = bugList();
    const failing = (method: string, url: string) =>
      bugs.add({
        kind: 'server-error',
        what: url,
        reason: '500',
        address: url,
        request: { method, url, status: 500 },
      });
    const unanswered = { kind: 'form' } as Action;
    bugs.add({ kind: 'no-answer', what: 'Save', reason: 'hung', address: 'form', unanswered });
    failing('POST', '/locked');
    failing('GET', '/page');
    bugs.noteSaved();
    failing('POST', '/crash');
    assert.deepEqual(
      bugs.all.map(({ what, also }) => [what, also]),
      [
        ['/page', undefined],
        ['/crash', undefined],
        ['Save', ['after it, POST /locked was answered with 500']],
      ],
    );
  });

  it('keeps the shortest way, and holds no part of a secret that a long message is cut in', () => {
    const bugs = bugList('Tin-Lantern-58');
    const sighting = {
      kind: 'exception',
      what: 'http://a.test/',
      reason: 'threw',
      message: `${'x '.repeat(97)}Tin-Lantern-58`,
    };
    const told = [2, 1, 2].map((step) => bugs.add({ ...sighting, step }) !== undefined);
    assert.deepEqual(
      [told, bugs.all.map(({ step, count }) => [step, count])],
      [[true, true, false], [[1, 3]]],
    );
    assert.doesNotMatch(JSON.stringify(bugs.all), /Tin-/);
  });

  it('is its handler where the message would fit any crash, and else the message', () => {
    const causesOf = (page: string) => {
      const bugs = bugList();
      const message = crashIn(page);
      assert.ok(message, page);
      for (const address of ['GET /orders', 'POST /users', 'GET /orders'])
        bugs.add({ kind: 'server-error', what: address, reason: '500', message, address });
      return bugs.all.map(({ cause }) => cause);
    };
    for (const page of [
      'There has been a critical error on this website.',
      'Error: Internal Server Error\n at run (/app/a.js:1:2)',
      'An unhandled exception occurred while processing the request.',
      'java.lang.NullPointerException\n at org.shop.Cart.add(Cart.java:41)',
    ])
      assert.deepEqual(causesOf(page), ['server-error GET /orders', 'server-error POST /users'], page);
    assert.deepEqual(causesOf('Error: no such table\n at run (/app/a.js:1:2)'), ['Error: no such table']);
  });

  it('is not one for three calls that fail alike, where another of that API works', () => {
    const bugs = bugList();
    bugs.noteWorking('http://a.test/api/me');
    for (const path of ['/api/a', '/api/b', '/api/c'])
      bugs.add({ kind: 'server-error', what: path, reason: '500', address: `GET ${path}` });
    assert.equal(bugs.all.length, 3);
  });

  it('is one for three pages that fail alike in one place, but not for two, at the top, or beside one that works', () => {
    const bugs = bugList();
    for (const path of '/users/ada /users/bob /users/eve /users/joe /help/a /help/b /x /y /z /old/a /old/b/c /old/d /admin/a /admin/b /admin/c'.split(
      ' ',
    ))
      bugs.add({ kind: 'broken-link', what: path, reason: '404', address: path });
    assert.deepEqual(
      bugs.all.map(({ cause, count }) => `${cause.split(' ')[1]} ${count}`),
      [
        '/users/* 4',
        '/help/a 1',
        '/help/b 1',
        '/x 1',
        '/y 1',
        '/z 1',
        '/old/** 3',
        '/admin/a 1',
        '/admin/b 1',
        '/admin/c 1',
      ],
    );
  });
});

describe('the text of a crash', () => {
  it('is found as each language prints it, and gives its message', () => {
    for (const [message, before, after] of [
      ['Fatal error : Uncaught Error: no class in /srv/a.php:12', 'Shop ', ' Stack trace: #0'],
      [
        "KeyError: 'id'",
        'Traceback (most recent call last):\n  File "a.py", line 3, in f\n    row[key]\n',
        '',
      ],
      ['TypeError: x is not iterable', '', '\n    at Layer.handle [as run] (/app/layer.js:95:5)'],
      ['java.lang.IllegalStateException: closed', '', '\n\tat org.shop.Cart.add(Cart.java:41)'],
      ['System.NullReferenceException: Not set.', '', '\n   at Shop.Cart.Add(Item item)'],
      ["app/cart.rb:8:in `add'", 'undefined method ', ''],
      ['panic: nil map', '', '\n\ngoroutine 7 [running]:'],
      ['Exception Type: ValueError Exception Value: bad', '', ' Exception Location: a.py'],
    ])
      assert.equal(crashIn(before + message + after), message);
  });

  it('is not found in talk of errors, and takes little time in a hostile text', () => {
    for (const text of [
      'Warning: this cannot be undone in settings.php',
      'Error: come back at 10:30:00',
      'A traceback helps.',
    ])
      assert.equal(crashIn(text), undefined, text);
    const start = process.cpuUsage();
    for (const part of ['a', 'a.', 'Warning: ', 'Error: at ', 'Traceback (most recent call last): File "'])
      assert.equal(crashIn(part.repeat(200_000)), undefined);
    assert.ok(process.cpuUsage(start).user < 10e6);
  });
});

describe('the way to a bug', () => {
  const link = (url: string, isOwn = false) => ({ ...linkTo(url, 1, url.slice(1)), isOwn });
  const click = (caption: string) => ({ kind: 'click', caption, permit: 'look' });
  const form = (permit: string) => ({ kind: 'form', caption: 'Save', permit });
  const told = (...actions: object[]) => {
    const steps = actions.map((action, place) => ({ action, from: place > 0 ? place - 1 : undefined }));
    const way = shortestWay(steps as Trace['steps'], { step: steps.length - 1 });
    return numberedWay(way, { status: 'none' }).map((line) => line.slice(3));
  };

  it('leaves out the pages and clicks that only led to an address', () => {
    assert.deepEqual(
      told(
        link('/'),
        link('/login'),
        form('login'),
        click('Menu'),
        link('/a'),
        link('/b'),
        click('Tab'),
        form('add'),
      ),
      ['Log in', 'Open /b', 'Click "Tab"', 'Fill in the form, and press "Save"'],
    );
  });

  it('starts with the login that a session had, and ends with what was never answered', () => {
    const steps = [{ action: link('/new'), role: 'account' }] as Trace['steps'];
    const way = shortestWay(steps, { step: 0, unanswered: form('create') as Action });
    assert.deepEqual(numberedWay(way, { status: 'logged-in' }), [
      '1. Log in',
      '2. Open /new',
      '3. Fill in the form, and press "Save"',
    ]);
  });

  it('keeps the page that has the last link, and all that makes and finds a record', () => {
    assert.deepEqual(told(link('/'), link('/a'), link('/gone')), ['Open /a', 'Follow "gone" to /gone']);
    assert.deepEqual(told(link('/'), link('/new'), form('create'), link('/7', true), click('Print')), [
      'Open /new',
      'Fill in the form, and press "Save"',
      'Follow "7" to /7',
      'Click "Print"',
    ]);
  });
});
