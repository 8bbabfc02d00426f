import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { loadFaker } from '../../src/analysis/values/fakers.js';
import { makePerson } from '../../src/analysis/values/person.js';
import { appScript, FRAMEWORKS } from './live/frameworks.js';
import { useSite } from './live/site.js';

const SCRIPT = { 'content-type': 'text/javascript' };

describe('the in-page script', function () {
  this.timeout(60_000);
  const site = useSite();
  const open = (html: string) => site.open(`${html}<script src="/crawlsense.js"></script>`);
  const topics = `crawlsense.scan(document).then((fields) => fields.map(({ element, topic }) => element.name + ' ' + topic))`;
  const captions = 'crawlsense.clickables(document).then((found) => found.map(({ text }) => text))';
  before(() => site.serve('/crawlsense.js', readFileSync('dist/crawlsense.browser.js', 'utf8'), SCRIPT));

  it('scans and fills without a request of its own', async () => {
    const page = await open(
      '<html lang="de"><form><label>Vorname <input name="a"></label><label>Nachname <input name="b"></label></form>',
    );
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    assert.deepEqual(await page.evaluate(topics), ['a first-name', 'b last-name']);
    await page.evaluate('crawlsense.fill(document)');
    assert.equal(await page.inputValue('[name=a]'), makePerson(await loadFaker('de'), 1).firstName);
    assert.deepEqual(
      requests.filter((url) => !url.endsWith('favicon.ico')),
      [],
    );
  });

  it('says what is wrong with a root that is no element', async () => {
    const page = await open('<form><input></form>');
    for (const call of ['scan(null)', 'fill("form")', 'clickables(null)', 'signature([])'])
      await assert.rejects(page.evaluate(`crawlsense.${call}`), /needs a document or an element/);
  });

  it('sends key events that a handler can read', async () => {
    const page = await open('<label>City <input onkeyup="document.title = typeof event.key"></label>');
    await page.evaluate('crawlsense.fill()');
    assert.equal(await page.title(), 'string');
  });

  it('lists the label of a switch whose input is hidden by a style sheet', async () => {
    const page = await open(
      '<style>input { display: none }</style><input type="checkbox" id="a"><label for="a">Dark</label>',
    );
    assert.deepEqual(await page.evaluate(captions), ['Dark']);
  });

  it('is an ES module too', async () => {
    site.serve('/crawlsense.browser.js', readFileSync('dist/crawlsense.browser.js', 'utf8'), SCRIPT);
    site.serve('/module.js', readFileSync('dist/browser.js', 'utf8'), SCRIPT);
    const page = await site.open('<label>Password <input type="password"></label>');
    assert.equal(
      await page.evaluate(`import('/module.js').then(async ({ scan }) => (await scan())[0].topic)`),
      'password',
    );
  });

  it('sees open shadow roots, slots and same-origin frames', async () => {
    site.serve('/inner', '<label>City <input name="c"></label>');
    const page =
      await open(`<x-field><template shadowrootmode="open"><label><slot></slot><input name="a"></label></template>Last name</x-field>
      <iframe src="/inner"></iframe><iframe src="${site.origin(1)}/inner"></iframe>`);
    assert.deepEqual(await page.evaluate(topics), ['a last-name', 'c city']);
  });

  it("reads a form whose fields hide the DOM's own names", async () => {
    const names =
      'id children attributes localName nodeType getAttribute firstChild nextSibling parentNode shadowRoot action form'.split(
        ' ',
      );
    const page =
      await open(`<form name="documentElement">${names.map((name) => `<input name="${name}">`).join('')}
      <button>Go</button></form><label>City <input name="after"></label>`);
    const filled = await page.evaluate(
      `crawlsense.fill(document).then((fields) => fields.map(({ name }) => name))`,
    );
    assert.deepEqual(filled, [...names, 'after']);
    assert.deepEqual(await page.evaluate(captions), ['Go']);
  });

  it('leaves alone what style sheets hide, but not a styled checkbox', async () => {
    const page =
      await open(`<style>.gone { display: none } .far { position: absolute; left: -9999px } .shut { height: 0; overflow: hidden }</style>
      <form><input name="city"><p class="gone"><input name="a"></p><p class="far"><input name="b"></p><p class="shut"><input name="c"></p>
      <label><input class="gone" type="checkbox" name="terms" required> I agree</label></form>`);
    const filled = `crawlsense.fill().then((fields) => fields.filter(({ status }) => status === 'filled').map(({ name }) => name))`;
    assert.deepEqual(await page.evaluate(filled), ['city', 'terms']);
  });

  it('finds clickables by their computed cursor, and only those in sight', async () => {
    const page = await open(`<style>.tile { cursor: pointer } .gone { visibility: hidden }</style>
      <div class="tile"><b>Tile</b></div><a class="gone" href="/">Gone</a><p>Text</p><details><summary>More</summary><a href="/">In</a></details>`);
    assert.deepEqual(await page.evaluate(captions), ['Tile', 'More']);
  });

  it('tells states apart by what is in sight', async () => {
    const page = await open(
      `<style>.a { display: none }</style><h1>Wallets</h1><input name="q"><div class="a" role="dialog"><button>OK</button></div>`,
    );
    const verdicts = await page.evaluate(`(async () => {
      const first = await crawlsense.signature();
      await crawlsense.fill();
      const typed = await crawlsense.signature();
      document.querySelector('.a').className = '';
      return [typed, await crawlsense.signature()].map((later) => crawlsense.compare(first, later).verdict);
    })()`);
    assert.deepEqual(verdicts, ['same', 'different']);
  });

  for (const framework of FRAMEWORKS) {
    it(`fills controlled inputs and finds handlers in ${framework}`, async () => {
      site.serve('/app.js', await appScript(framework), SCRIPT);
      const page = await open('<main></main><script src="/app.js"></script>');
      await page.waitForSelector('pre');
      const fields = await page.evaluate(`crawlsense.fill(document, { city: 'Lund' })`);
      assert.deepEqual(
        fields.map(({ status }) => status),
        ['filled', 'filled', 'filled', 'filled'],
      );
      assert.match(fields[0].value, /@example\./);
      assert.deepEqual(JSON.parse(await page.innerText('pre')), {
        email: fields[0].value,
        size: 'S',
        terms: true,
        city: 'Lund',
      });
      assert.deepEqual(
        await page.evaluate(`crawlsense.clickables().then((all) => all.map(({ tag }) => tag))`),
        ['input', 'p'],
      );
    });
  }
});
