import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { MAX_ROWS } from '../../../src/emit/reports/crawl-notes.js';
import { renderCrawlReport } from '../../../src/emit/reports/crawl-report.js';
import { partsOfApp } from '../../../src/emit/reports/crawl-states.js';
import { largeCrawl } from '../../support/large-crawl.js';

function rendered({ result, steps }) {
  const { document } = parseHTML(renderCrawlReport(result, { steps }));
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  return {
    all,
    texts: (selector: string) =>
      all(selector).map(({ textContent }) => textContent.replace(/\s+/g, ' ').trim()),
  };
}

describe('the report of a crawl', () => {
  it('opens with bugs, then the difference, then coverage', () => {
    const { texts } = rendered(largeCrawl(30));
    assert.deepEqual(texts('h2'), [
      'Bugs',
      'Changes',
      'Coverage',
      'States',
      'Graph',
      'Writes',
      'Left alone',
      'Not tried',
    ]);
    assert.match(texts('#bug-2 > summary')[0], /^ExceptionTypeError: chart.draw.* new 14 times$/);
    assert.equal(texts('#coverage .lead')[0], '3 of 5 forms accepted; 1 refused; 1 not reached.');
    assert.deepEqual(texts('#coverage blockquote'), ['Name 17 is taken Name, app/views/_name.html.erb:8']);
    assert.match(texts('#coverage .fold')[1], /^Not reached.*NewRefund app\/views\/refunds\/new.html.erb:12/);
  });

  it("gives a bug's steps in plain words, with its request", () => {
    const { texts } = rendered(largeCrawl(30));
    assert.deepEqual(texts('#bug-1 .steps li'), [
      'Log in',
      'Open /coupons',
      `Fill in the form, but give Name ${'x'.repeat(20)}… (256 characters), which is at its "maxlength" rule, and press Save`,
    ]);
    assert.equal(texts('#bug-1 .evidence p')[0], 'POST http://localhost:3000/coupons 500');
    assert.deepEqual(texts('#bug-1 .bare'), ['The console showed an error: Could not save']);
    assert.deepEqual(texts('#bug-4 .evidence p'), ['The way to it was not recorded.']);
  });

  it('names the source files that could not be read', () => {
    const { result, steps } = largeCrawl(30);
    const unread = [{ what: 'app/views/big.erb', reason: 'too large' }];
    const { texts } = rendered({ steps, result: { ...result, coverage: { ...result.coverage, unread } } });
    assert.deepEqual(texts('#coverage td'), ['app/views/big.erb', 'Too large']);
  });

  it('lists live forms by outcome where there is no source, and says when there is no bug', () => {
    const { result, steps } = largeCrawl(30);
    const { texts } = rendered({
      steps,
      result: { ...result, coverage: undefined, difference: undefined, problems: [] },
    });
    assert.deepEqual(texts('.lead').slice(0, 2), [
      'None came up in 120 visits.',
      '3 of 5 forms accepted; 1 refused; 1 left alone.',
    ]);
    assert.deepEqual(texts('#coverage [open] blockquote'), ['Name 17 is taken']);
  });

  it("keeps an app's text as text, and refers to nothing outside its folder", () => {
    const crawl = largeCrawl(30);
    const isText =
      /^(name|url|caption|what|reason|label|value|text|detail|file|why|field|method|allowedBy|topic|0)$/;
    const hostile = JSON.parse(JSON.stringify(crawl), (key, value) => {
      if (key === 'snapshot' || key === 'screenshot') return '//elsewhere.test/a.jpg';
      return typeof value === 'string' && isText.test(key) ? `${value}"'></script><u onclick=x>` : value;
    });
    const { all } = rendered(hostile);
    assert.deepEqual([all('u, [onclick], [src]').length, all('script').length], [0, 1]);
    assert.deepEqual(all('[href]:not([href^="#"])'), []);
  });

  it('has each state once in the tree and the gallery, and no link that leads nowhere', () => {
    const state = fc.nat(39);
    const transition = fc.record({ from: state, to: state, kind: fc.constant('link'), caption: fc.string() });
    const crawl = largeCrawl(40);
    const anchors = crawl.result.states.map((_, index) => `#state-${index + 1}`).sort();
    const holds = (transitions) => {
      const { all } = rendered({ ...crawl, result: { ...crawl.result, transitions } });
      const targets = (selector: string) => all(selector).map((link) => link.getAttribute('href'));
      for (const part of ['.tree a', '.gallery a']) assert.deepEqual(targets(part).sort(), anchors);
      const ids = new Set(all('[id]').map(({ id }) => `#${id}`));
      assert.deepEqual(
        targets('[href^="#"]').filter((target) => !ids.has(target)),
        [],
      );
    };
    fc.assert(fc.property(fc.array(transition, { maxLength: 120, size: 'max' }), holds), {
      seed: 1,
      numRuns: 10,
    });
  });

  it('divides a large app by its paths and routes, as deep as it needs', () => {
    const many = (count: number, path: string) =>
      Array.from({ length: count }, (_, id) => `http://app.test${path.replace('N', String(id))}`);
    const urls = [
      ...many(2, '/pageN'),
      ...many(20, '/admin/users/N?next=/a'),
      ...many(9, '/admin/#/mail/N'),
      ...many(3, '/blog/N#top'),
    ];
    assert.deepEqual(
      partsOfApp(urls).map(({ path, states }) => `${path} ${states.length}`),
      ['/ 2', '/admin/# 9', '/admin/users 20', '/blog 3'],
    );
  });

  it('says how much of a very long list it leaves to crawl.json', () => {
    const { result, steps } = largeCrawl(30);
    const untried = Array.from({ length: MAX_ROWS + 5 }, (_, id) => ({
      what: `/${id}`,
      reason: 'the crawl ended first',
    }));
    const { all, texts } = rendered({ steps, result: { ...result, untried } });
    assert.deepEqual(
      [all('#untried tr').length, texts('#untried .fold p')],
      [MAX_ROWS, ['5 more are in crawl.json.']],
    );
  });
});
