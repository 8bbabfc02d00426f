import { assert } from 'chai';
import { execFile } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { coverageSentence } from '../../../src/crawl/sentences.js';
import { coverageLines } from '../../../src/hosts/cli/coverage-report.js';
import { generate } from '../../../src/hosts/library/generate.js';
import { chromiumPath, LOOPBACK_ONLY } from '../../support/chromium.js';
import { folderWith, REPOSITORY } from '../../support/cli.js';
import { crawled, links, mock, redirect, stopMocks } from './mock.js';

const form = (action: string, fields: string) =>
  `<form method="post" action="${action}">\n${fields}\n<button>Create</button></form>`;
const box = (name: string) => `<label>${name} <input name="${name}"></label>`;

const TEMPLATES = {
  home: '<h1>Harbour</h1>',
  boat: '<h1>Boat</h1>',
  berth: `<h1>New berth</h1>\n${form('', '{{ form.code.label }} {{ form.code }}')}`,
  trip: `<h1>New trip</h1>\n${form('', box('city'))}`,
  invoice: `<h1>New line</h1>\n${form('', box('quantity'))}`,
  gone: `<h1>New buoy</h1>\n${form('', box('colour'))}`,
  done: '<h1>Done</h1>',
};
const ROUTES = [
  ['/', 'home'],
  ['/boats/<int:id>', 'boat'],
  ['/boats/<int:id>/trips/new', 'trip'],
  ['/invoices/<int:id>/lines/new', 'invoice'],
  ['/buoys/new', 'gone'],
  ['/tides', 'done'],
  ['/chores', 'done'],
  ...['/logout', '/boats/<int:id>/delete', '/boats/<int:id>/approve', '/sync', '/private'].map((route) => [
    route,
    'done',
  ]),
];
const APP = `from flask import Flask, render_template
from flask_wtf import FlaskForm
from wtforms import StringField
from wtforms.validators import DataRequired, Regexp
app = Flask(__name__)
class BerthForm(FlaskForm):
    code = StringField('Code', validators=[DataRequired(), Regexp(r'^[A-F]{2}#\\d{3}$')])
@app.route('/berths/new')
def berth():
    form = BerthForm()
    return render_template('berth.html', form=form)
${ROUTES.map(([route, name], index) => `@app.route('${route}')\ndef view${index}():\n    return render_template('${name}.html')\n`).join('')}`;

describe('a crawl with the source', function () {
  this.timeout(240_000);
  after(stopMocks);

  it('seeds routes under a prefix, follows the rules in code, and reports coverage, also after --resume', async () => {
    const source = folderWith({
      'requirements.txt': 'flask',
      'app.py': APP,
      ...Object.fromEntries(
        Object.entries(TEMPLATES).map(([name, text]) => [`templates/${name}.html`, text]),
      ),
    });
    const berth = `<h1>New berth</h1>${form('/port/berths', box('code'))}`;
    const trip = (error = '') => `<h1>New trip</h1>${form('/port/trips', box('city') + error)}`;
    const { url, requests } = await mock({
      '/port/': '<h1>Harbour</h1><a href="/port/boats/7">Tern</a>',
      '/port/boats/7': '<h1>Tern</h1><p role="status">Saved.</p><a href="/port/chores">Delete all</a>',
      '/port/tides': '<h1>Tides</h1><table><tr><th>High<td>6:10</table>',
      '/port/berths/new': berth,
      'POST /port/berths': (call) =>
        /^[A-F]{2}#\d{3}$/.test(call.form.get('code')!)
          ? redirect('/port/boats/7')(call)
          : `<p role="alert">That failed.</p>${berth}`,
      '/port/boats/7/trips/new': trip(),
      'POST /port/trips': trip('<p class="error">The city is closed to boats.</p>'),
      '/port/buoys/new': ({ response }) =>
        void response.writeHead(404, { 'content-type': 'text/html' }).end('<h1>Not found</h1>'),
    });

    const first = await crawled(`${url}/port/`, { source, maxPages: 2, exclude: ['private'] });
    assert.equal(coverageSentence(first.coverage!), '0 of 4 forms accepted; 4 not reached');
    const result = await crawled(`${url}/port/`, { out: first.out, resume: true, exclude: ['private'] });

    const { root, forms } = result.coverage!;
    assert.deepEqual(
      forms.map(({ file, line, status, reason }) => [
        path.relative(source, path.resolve(first.out, root, file)),
        line,
        status === 'not-reached' ? reason : status,
      ]),
      [
        ['templates/berth.html', 2, 'accepted'],
        ['templates/gone.html', 2, '/buoys/new answered 404'],
        ['templates/invoice.html', 2, 'no link gave the parameters of /invoices/:id/lines/new'],
        ['templates/trip.html', 2, 'refused'],
      ],
    );
    const refused = forms[3];
    assert.deepEqual(refused.messages, [
      { text: 'The city is closed to boats.', field: { label: 'city', file: refused.file, line: 3 } },
    ]);
    assert.deepEqual(result.forms[refused.form!].source, { file: refused.file, line: 2 });
    assert.deepEqual(
      JSON.parse(readFileSync(path.join(first.out, 'crawl.json'), 'utf8')).coverage,
      result.coverage,
    );
    const summary = coverageLines(result, first.out).join('\n');
    assert.match(summary, /Refused:\n.*trip\.html:2 .*\n.*trip\.html:3 {2}city: The city is closed/);
    assert.include(summary, '1 of 4 forms accepted; 1 refused; 2 not reached');

    assert.lengthOf(
      requests.filter((request) => request.startsWith('POST /port/berths')),
      1,
    );
    assert.include(requests, 'GET /port/tides');
    assert.notMatch(requests.join('\n'), /logout|delete|approve|sync|private|chores/);
    assert.includeMembers(
      result.avoided.map(({ what }) => what),
      [`${url}/port/logout`, `${url}/port/sync`],
    );
    assert.deepEqual(result.problems, []);
    assert.notInclude(result.names, 'Not found');
  });

  it('tries guesses by plain requests, and spends no visit on wrong ones', async () => {
    const linked = Array.from('abcdefghijklmnopqrstuv', (letter) => `/${letter}${letter}x`);
    const wrong = Array.from('abcdefghijkl', (letter) => `/${letter}${letter}y`);
    const views = [...wrong, '/chores', '/buoys/new'].map(
      (route, index) =>
        `@app.route('${route}')\ndef view${index}():\n    return render_template('${route === '/aay' ? 'gone' : 'done'}.html')\n`,
    );
    const source = folderWith({
      'requirements.txt': 'flask',
      'app.py': `from flask import Flask, render_template\napp = Flask(__name__)\n${views.join('')}`,
      'templates/done.html': TEMPLATES.done,
      'templates/gone.html': TEMPLATES.gone,
    });
    const section = `<h1>Section</h1>${links('/')}`;
    const { url, requests } = await mock({
      '/': `<h1>Home</h1>${links(...linked)}`,
      ...Object.fromEntries(linked.map((name) => [name, section])),
      ...Object.fromEntries(
        wrong.map((name) => [name, ({ response }) => void response.writeHead(404).end()]),
      ),
      '/bbx': `${section}<a href="/chores">Delete all</a>`,
      '/buoys/new': `<h1>New buoy</h1>${links('/')}${form('/buoys', box('depth'))}`,
    });
    const stop = new AbortController();
    const { trace, coverage } = await crawled(url, {
      source,
      screenshots: false,
      tests: false,
      signal: stop.signal,
      onState: (state) => state.url.endsWith('/buoys/new') && stop.abort(),
    });
    const visited = trace.steps.map((step) => new URL(step.url).pathname);
    assert.include(visited, '/buoys/new');
    assert.deepEqual(
      visited.filter((name) => wrong.includes(name)),
      [],
    );
    assert.includeMembers(
      requests,
      wrong.map((name) => `GET ${name}`),
    );
    assert.notInclude(requests, 'GET /chores');
    assert.equal(coverage!.forms[0].reason, '/aay answered 404');
  });

  it("counts a layout's search boxes as seen, also where a wrong guess shows them first", async () => {
    const search = (id: string) =>
      `<form id="${id}" action="/${id}"><input type="search" name="q" aria-label="Search"></form>`;
    const layout = `<header>${search('find')}</header>\n<h1>Tides</h1>\n<footer>${search('seek')}</footer>`;
    const source = folderWith({
      'requirements.txt': 'flask',
      'app.py': `from flask import Flask, render_template\napp = Flask(__name__)
@app.route('/ebb')\n@app.route('/flood')\ndef tides():\n    return render_template('tides.html')\n`,
      'templates/tides.html': layout,
    });
    const { url } = await mock({
      '/': '<h1>Harbour</h1>',
      '/ebb': ({ response }) => void response.writeHead(404, { 'content-type': 'text/html' }).end(layout),
      '/flood': layout,
    });
    const { coverage } = await crawled(url, { source, maxPages: 3, screenshots: false, tests: false });
    assert.deepEqual(
      coverage!.forms.map(({ status }) => status),
      ['untried', 'untried'],
    );
  });

  it("gives generate a form's address, its opening steps and the values that worked", async () => {
    const fields = `${box('title')}<label>Berth <input name="berth"></label>`;
    const page = (error = '') => `<h1>Club</h1>
      <button type="button" onclick="document.querySelector('dialog').showModal()">Regatta</button>
      <dialog ${error && 'open'}><h2>New regatta</h2>${form('/regattas', fields + error)}</dialog>`;
    const { url, requests } = await mock({
      '/': '<h1>Harbour</h1><p role="status">Saved.</p><a href="/clubs/salts">Old Salts</a>',
      '/clubs/salts': page(),
      'POST /regattas': (call) =>
        call.form.get('berth') === 'QX-41'
          ? redirect('/')(call)
          : page('<p class="error">Berth is invalid. Example: QX-41</p>'),
    });
    const use = {
      baseURL: url,
      launchOptions: { executablePath: chromiumPath(), args: [...LOOPBACK_ONLY, '--no-proxy-server'] },
    };
    const root = folderWith({
      'templates/club.html': `{% block main %}${page()}{% endblock %}`,
      'playwright.config.mjs': `export default ${JSON.stringify({ use, testDir: 'tests' })};`,
    });
    const out = path.join(root, 'crawlsense-crawl');
    await crawled(url, { out });

    const { forms } = await generate([root, out], {
      target: 'playwright',
      out: path.join(root, 'tests'),
    });
    assert.deepEqual(
      forms.map(({ file }) => path.basename(file)),
      ['club.html'],
    );
    assert.deepInclude(forms[0].crawled, {
      status: 'accepted',
      address: '/clubs/salts',
      opening: [{ role: 'button', name: 'Regatta' }],
    });
    const { files } = await generate([path.join(root, 'templates'), out], { target: 'crawlee' });
    assert.deepEqual(JSON.parse(files[0].text).seeds.sort(), ['/', '/clubs/salts']);

    symlinkSync(path.join(REPOSITORY, 'node_modules'), path.join(root, 'node_modules'), 'junction');
    requests.length = 0;
    await promisify(execFile)(
      process.execPath,
      [path.join(REPOSITORY, 'node_modules/playwright/cli.js'), 'test'],
      { cwd: root },
    );
    const posts = requests.filter((request) => request.startsWith('POST'));
    assert.lengthOf(posts, 1);
    assert.include(posts[0], 'berth=QX-41');
  });

  it('refuses a source that is not there before it requests anything', async () => {
    const { url, requests } = await mock();
    const error = await crawled(url, { source: path.join(folderWith(), 'scr') }).catch((thrown) => thrown);
    assert.match(error.message, /^cannot read the source .*scr: no such file/);
    assert.deepEqual(requests, []);
  });
});
