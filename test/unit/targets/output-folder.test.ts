import assert from 'node:assert/strict';
import { appendFileSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { MANIFEST_FILE } from '../../../src/emit/targets/manifest.js';
import { generate } from '../../../src/hosts/library/generate.js';
import { folderWith, runCli } from '../../support/cli.js';

const formOf = (name) =>
  `<form><label>${name} <input name="${name}" maxlength="20"></label><button>Go</button></form>`;

function project(files = {}) {
  const folder = folderWith({
    'crawlsense.json': '{}',
    'views/a.html': formOf('city'),
    'views/b.html': formOf('email'),
    'admin/c.html': formOf('phone'),
    'public/404.html': '<h1>Not found</h1>',
    ...files,
  });
  const at = (name) => path.join(folder, name);
  const run = (paths, options = {}) => generate(paths.map(at), { target: 'zap', out: at('out'), ...options });
  const read = (name = 'zap.properties') => readFileSync(at(`out/${name}`), 'utf8');
  const cli = (...words) => runCli(folder, ['generate', ...words, '--target', 'zap', '--out', 'out']);
  return { folder, at, run, read, cli };
}

describe("katana's password, which it sends in tel inputs too", () => {
  const run = async (html, options = {}) => {
    const { run, read } = project({
      'crawlsense.json': '{ "values": { "fields": { "password": "Real#Secret9" } } }',
      'views/a.html': `<form action=/signup><label>Email <input type=email name=email></label>
        <label>Password <input type=password name=password></label>
        <label>Confirm password <input type=password name=password_confirmation></label>${html}<button>Sign up</button></form>`,
    });
    const { notices } = await run(['views/a.html'], { target: 'katana', ...options });
    return { config: read('form-config.yaml'), said: notices.map(({ message }) => message).join('\n') };
  };

  it("is not the project's own where the sources have such an input", async () => {
    const { config, said } = await run('<input type=tel name=mobile>');
    assert.doesNotMatch(config, /Real#Secret9/);
    assert.match(said, /^password: .*--write-secrets/m);
    assert.match(said, /^mobile: .*katana sends the test password in it$/m);
  });

  it("is the project's own when asked for, or where there is none", async () => {
    const { config, said } = await run('<input type=tel name=mobile>', { writeSecrets: true });
    assert.match(config, /Real#Secret9/);
    assert.match(said, /^mobile: .*katana sends your password in it$/m);
    assert.match((await run('')).config, /Real#Secret9/);
  });
});

describe('a form that cannot be read', () => {
  it('is named by the plan and by a target that cannot fill it', () => {
    const { folder, cli } = project({
      'views/c.twig': '{{ form_widget(form) }}',
      'views/new.html.erb': "<%= render 'form' %>",
    });
    for (const { stderr } of [cli('views'), runCli(folder, ['generate', 'views'])]) {
      assert.match(stderr, /c\.twig:1.*`form_widget` renders fields/);
      assert.match(stderr, /new\.html\.erb:1.*`render` may render fields/);
    }
  });
});

describe('generated output from other sources', () => {
  it('is kept where no forms are found, short of --force', () => {
    const { cli, read } = project();
    cli('views');
    const { status, stderr } = cli('public');
    assert.equal(status, 2);
    assert.match(stderr, /no forms found.*--force/);
    assert.match(read(), /city/);
    assert.match(cli('public', '--force').stderr, /no forms found/);
    assert.doesNotMatch(read(), /city/);
  });

  it('keeps the exclusions of a file that has no form', async () => {
    const { run, read } = project({ 'layout/nav.html': '<a href="/wipe">Delete account</a>' });
    await run(['layout']);
    await run(['views', 'layout']);
    await assert.rejects(run(['views']), /other sources.*nav\.html/);
    assert.match(read('zap-plan.yaml'), /wipe/);
  });

  it('is replaced only with consent', async () => {
    const { run, read } = project();
    await run(['views']);
    await assert.rejects(run(['admin']), /other sources.* \.\.\/views\/a\.html and 1 more file.*--force/);
    await assert.rejects(run(['views/a.html'], { confirm: () => false }), /views\/b\.html/);
    assert.match(read(), /email/);
    await run(['admin'], { confirm: () => true });
    assert.doesNotMatch(read(), /email/);
  });

  it('needs none where sources were added, deleted or emptied, or the project has moved', async () => {
    const { folder, at, run, read } = project();
    await run(['views']);
    await run(['views', 'admin']);
    rmSync(at('views/a.html'));
    writeFileSync(at('views/b.html'), '<p>Soon</p>');
    await run(['views', 'admin']);
    assert.doesNotMatch(read(), /city|email/);
    const moved = folderWith();
    cpSync(folder, moved, { recursive: true });
    await generate([path.join(moved, 'admin')], { target: 'zap', out: path.join(moved, 'out'), seed: 5 });
  });
});

describe('an edit that is made while the question is open', () => {
  for (const name of ['zap.properties', 'zap-plan.yaml']) {
    it(`is asked about again: ${name}`, async () => {
      const { at, run, read } = project();
      await run(['views']);
      appendFileSync(at('out/zap-plan.yaml'), '# before');
      const questions: string[] = [];
      const confirm = (reasons) => {
        if (questions.push(reasons.join()) > 1) return false;
        appendFileSync(at(`out/${name}`), '# meanwhile');
        return true;
      };
      await assert.rejects(run(['views'], { seed: 2, confirm }), /was edited/);
      assert.ok(questions[1].includes(name));
      assert.match(read(name), /meanwhile/);
    });
  }
});

describe('a file that a target no longer has', () => {
  it('fails --check, and is then removed', () => {
    const { at, cli } = project();
    cli('views', '--cases');
    const checked = cli('views', '--check');
    assert.equal(checked.status, 1);
    assert.match(checked.stdout, /cases\.json is no longer generated/);
    assert.match(cli('views').stdout, /removed out.cases\.json/);
    assert.deepEqual([existsSync(at('out/cases.json')), cli('views', '--check').status], [false, 0]);
  });

  it('stays if it was edited, or while another target in the folder has it', async () => {
    const { at, run, read } = project();
    await run(['views'], { cases: true });
    await run(['views'], { cases: true, target: 'katana' });
    await run(['views']);
    assert.ok(existsSync(at('out/form-config.yaml')) && existsSync(at('out/cases.json')));
    appendFileSync(at('out/cases.json'), '// mine');
    await run(['views'], { target: 'katana' });
    assert.match(read('cases.json'), /mine/);
  });

  it('is known from a manifest of version 1, which also keeps its forms', async () => {
    const { at, run, read } = project();
    await run(['views'], { cases: true });
    writeFileSync(
      at(`out/${MANIFEST_FILE}`),
      JSON.stringify({ version: 1, files: JSON.parse(read(MANIFEST_FILE)).files }),
    );
    await assert.rejects(run(['public']), /no forms found/);
    await assert.rejects(run(['admin']), /other sources/);
    await run(['views']);
    assert.equal(existsSync(at('out/cases.json')), false);
    assert.deepEqual(JSON.parse(read(MANIFEST_FILE)).targets, {
      zap: { files: ['zap.properties', 'zap-plan.yaml'], sources: ['../views/a.html', '../views/b.html'] },
    });
  });

  it('cannot lie outside the folder', async () => {
    const manifest = { version: 2, files: { '../views/a.html': '' }, targets: {} };
    await assert.rejects(
      project({ [`out/${MANIFEST_FILE}`]: JSON.stringify(manifest) }).run(['views']),
      /damaged/,
    );
  });
});

describe('a source that cannot be read', () => {
  it('fails generate, --check and --lint, and nothing is written', () => {
    const { folder, at, cli, read } = project();
    cli('views');
    writeFileSync(at('views/b.html'), Buffer.from(formOf('Pr\xe9nom'), 'latin1'));
    for (const { status, stderr } of [
      cli('views'),
      cli('views', '--check'),
      cli('views', '--force'),
      runCli(folder, ['scan', 'views', '--lint']),
    ]) {
      assert.equal(status, 2);
      assert.match(stderr, /b\.html: not valid UTF-8/);
    }
    assert.match(read(), /email/);
  });
});

describe("ZAP's secrets", () => {
  it('are named in the plan, and get no value from -configfile', async () => {
    const { run, read } = project({
      'crawlsense.json': '{ "values": { "fields": { "email": { "env": "PATH" } } } }',
    });
    await run(['views'], { writeSecrets: true });
    assert.deepEqual(parse(read('zap-plan.yaml')).env.configs, {
      'formhandler.fields.field(0).value': '${env:PATH}',
    });
    assert.match(read(), /field\(0\)\.fieldId=email\n/);
    assert.doesNotMatch(read(), /field\(0\)\.value|env:PATH/);
  });
});

describe("ZAP's spider", () => {
  it('posts no forms where a dangerous one cannot be excluded, unless that is allowed', async () => {
    const { run, read } = project({
      'own/d.html': '<form method="post" action="/orders/purge"><button>Delete all</button></form>',
      'shared/d.html': '<form method="post"><button>Delete all</button></form>',
    });
    const posts = async (folder, options = {}) => {
      await run(['views', folder], { force: true, ...options });
      return parse(read('zap-plan.yaml')).jobs[0].parameters.postForm;
    };
    assert.deepEqual(
      [await posts('own'), await posts('shared'), await posts('shared', { allowDangerous: true })],
      [true, false, true],
    );
  });
});
