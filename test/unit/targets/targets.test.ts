import assert from 'node:assert/strict';
import { parse as parseScript } from '@babel/parser';
import { traverseFast } from '@babel/types';
import properties from 'dot-properties';
import fc from 'fast-check';
import { parse as parseYaml } from 'yaml';
import { commentText, jsString, propertyValue } from '../../../src/emit/targets/literals.js';
import { TARGET_NAMES, writeTarget } from '../../../src/emit/targets/target.js';
import { yamlFile } from '../../../src/emit/targets/yaml.js';
import { escapeHtml, inputs, planOf } from '../../support/forms.js';

async function generate(sources, target, options = {}) {
  const { files, notices } = await writeTarget(
    await planOf(sources, { controls: true, ...options }),
    target,
    options,
  );
  return {
    files: Object.fromEntries(files.map(({ path, text }) => [path, text])),
    notices: notices.map(({ file, line, kind }) => `${file}:${line} ${kind}`),
    said: notices.map(({ message }) => message).join('\n'),
  };
}

const leaves = (data) => (typeof data === 'object' && data ? Object.values(data).flatMap(leaves) : [data]);

/** Parses a file with a parser of its language, and returns the strings that it holds. */
function stringsIn(path, text) {
  const ending = path.split('.').at(-1);
  if (ending === 'json') return leaves(JSON.parse(text));
  if (ending === 'yaml') return leaves(parseYaml(text, { version: '1.1' }));
  if (ending === 'properties')
    return Object.values(properties.parse(text)).map((value) => value.replaceAll('$${', '${'));
  if (ending === 'txt') return text.split('\n').map((line) => new RegExp(line.replace('(?i)', '')).source);
  const strings = [];
  const program = parseScript(text, { sourceType: 'module', plugins: ending === 'ts' ? ['typescript'] : [] });
  traverseFast(program, (node) => node.type === 'StringLiteral' && strings.push(node.value));
  return strings;
}

function zapTable({ files }) {
  const settings = properties.parse(files['zap.properties']);
  const names = Object.keys(settings).filter((key) => key.endsWith('.fieldId'));
  return Object.fromEntries(names.map((key) => [settings[key], settings[key.replace('fieldId', 'value')]]));
}

const zapPlan = ({ files }) => parseYaml(files['zap-plan.yaml']);
const jobsOf = (output) => zapPlan(output).jobs.map(({ type }) => type);

describe('every target', () => {
  const NASTY = ' "q" \'a\' \\ \\u000a ${x} `b` */ {enter} é漢😀\u2028\nno: #';
  const nasty = escapeHtml(NASTY);
  const sources = {
    [`a*/\\u000a\n.html`]: `<form id="${nasty}"><label>${nasty}<textarea name=t></textarea></label><input name=p>
      <input type=search name="${nasty.replaceAll("'", '')}"><select name="${nasty}"><option value="${nasty}">x</select><input type=file name=f>
      <input topic=captcha name="${nasty}!"><button>${nasty}</button></form>
      <a href="/logout/${nasty}">Log out ${nasty}</a><div onclick="go()" class="a'b">Go</div>`,
  };

  for (const target of TARGET_NAMES) {
    it(`${target} parses, keeps text as text, and is the same each time`, async () => {
      const options = { cases: true, values: { fields: { t: NASTY, p: NASTY } } };
      const { files } = await generate(sources, target, options);
      assert.ok(
        Object.entries(files)
          .flatMap(([path, text]) => stringsIn(path, text))
          .includes(NASTY),
      );
      assert.deepEqual((await generate(sources, target, options)).files, files);
    });

    it(`${target} says at the top of each file how to run it`, async () => {
      const { files } = await generate(`<form>${inputs('city')}</form>`, target);
      for (const [path, text] of Object.entries(files).filter(([path]) => path !== 'plan.json'))
        assert.match(text.split('\n').slice(0, 8).join(), /localhost:3000|call `fill/, path);
    });

    it(`${target} parses where there are no forms`, async () => {
      for (const [path, text] of Object.entries((await generate('<p>Hello', target)).files))
        stringsIn(path, text);
    });

    it(`${target} holds a secret only on request, and only where it cannot read one`, async () => {
      const html = '<form class=login><input type=password name=p topic=password></form>';
      const values = { login: { password: { env: 'PASS' } } };
      const text = async (secrets) =>
        Object.values((await generate(html, target, { values, secrets })).files).join();
      const isLiteral = target === 'katana';
      assert.ok((await text()).includes('PASS'));
      assert.equal((await text({ PASS: 'hunter2' })).includes('hunter2'), isLiteral);
    });
  }

  it('writes any string so that its parser reads it back', () => {
    const unit = fc.oneof(
      fc.constantFrom(...'\\"\'u${}*/ \n\r\x85\u2028#:=!'),
      fc.string({ unit: 'binary', maxLength: 1 }),
    );
    fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        assert.deepEqual(
          stringsIn('.js', `f(${jsString(text)}); /* ${commentText(text)} */ // ${commentText(text)}`),
          [text],
        );
        assert.deepEqual(stringsIn('.properties', `key=${propertyValue(text)}\n`), [text]);
        assert.deepEqual(stringsIn('.yaml', yamlFile('', { text }, []).text), [text]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('code targets', () => {
  it('choose on the page where the markup has no options, which other targets must report', async () => {
    const html = '<select name=s required><option value="">Choose</select>';
    assert.deepEqual((await generate(html, 'cypress')).notices, []);
    assert.deepEqual((await generate(html, 'zap')).notices, ['page.html:1 no-options']);
  });
});

describe('site-wide tables', () => {
  it('find a value that suits two fields, and keep its confirmation the same', async () => {
    const output = await generate(
      {
        'a.html':
          '<input name=pw topic=password><input name=again topic=password-confirmation><select name=s><option>A<option>B<option>C</select>',
        'b.html': '<input name=PW topic=password minlength=20><select name=s><option>C<option>D</select>',
      },
      'zap',
    );
    const { pw, again, s } = zapTable(output);
    assert.deepEqual([pw.length, again, s, output.notices], [20, pw, 'C', []]);
  });

  it('report fields that no value suits, and traps that would be filled', async () => {
    const { notices } = await generate(
      {
        'a.html':
          '<input name=code topic=postal-code>\n<input name=n pattern="\\d+">\n<input name=url topic=url>',
        'b.html':
          '<input name=code topic=promo-code>\n<input name=n pattern="[a-z]+">\n<input name=url topic=honeypot>',
      },
      'zap',
    );
    assert.deepEqual(notices, ['b.html:1 conflict', 'b.html:2 conflict', 'b.html:3 conflict']);
  });

  it('give ZAP submitted values, with the variables that it would expand escaped', async () => {
    const output = await generate(
      '<input type=radio name=r value=a><input type=radio name=r value=b checked><input type=checkbox name=c required>' +
        '<input type=checkbox name=off>\n<input>\n<select name=s><option>${env:HOME}${api.key}</select>',
      'zap',
    );
    assert.deepEqual(
      [zapTable(output), output.notices],
      [{ r: 'b', c: 'on', s: '$${env:HOME}$${api.key}' }, ['page.html:2 unsupported']],
    );
  });

  it('keep a value on its topic where one field is too short for any', async () => {
    const email = '<input name=email topic=email>';
    for (const odd of ['a.html', 'z.html']) {
      const sources = {
        'b.html': email,
        'c.html': email,
        [odd]: '<input name=email topic=email maxlength=5>',
      };
      const output = await generate(Object.fromEntries(Object.entries(sources).sort()), 'zap');
      assert.match(zapTable(output).email, /^.+@example\.com$/);
      assert.ok(output.notices.includes(`${odd}:1 conflict`), output.said);
    }
  });

  it('name each list, radio group, box and number that katana alone would get wrong', async () => {
    const { said } = await generate(
      `<select name=list required><option value="">Choose<option>A</select><select name=same><option>A</select>
      <input type=radio name=group value=a checked><input type=radio name=group value=b>
      <input type=number name=count min=20 required><input type=checkbox name=terms required>`,
      'katana',
    );
    assert.match(said, /does not send the values of list, group, count$/);
  });

  it('give katana no value that it would run as an expression', async () => {
    const values = { fields: { e: 'rand_email()' } };
    const { files, said } = await generate('<input type=email name=e>', 'katana', { values });
    assert.equal(parseYaml(files['form-config.yaml']).email, 'test@example.com');
    assert.match(said, /as an expression/);
  });

  it('give katana its five keys, and say what it cannot send', async () => {
    const { files, notices } = await generate(
      `<input type=email name=e topic=email>${inputs('city')}`,
      'katana',
    );
    const config = parseYaml(files['form-config.yaml']);
    assert.deepEqual(Object.keys(config), ['email', 'color', 'password', 'phone', 'placeholder']);
    assert.deepEqual(
      [config.email, notices],
      ['aaliyah.connelly23@example.com', ['page.html:1 unsupported']],
    );
  });
});

describe("ZAP's plan", () => {
  const LOGIN = `<form class=login action=/login><input name=user topic=username><input type=password name=password topic=password>
    <button>Log in</button></form><a href=/login>Log in</a>`;

  it('logs in, uses the spider that takes values, and writes a report', async () => {
    const signUp =
      '<form class=registration><input name=user topic=username><input type=password name=password topic=password><button>Sign up</button></form>';
    const values = { login: { password: { env: 'PASS' } } };
    const output = await generate({ 'a.html': LOGIN, 'b.html': signUp }, 'zap', { values });
    const { env, jobs } = zapPlan(output);
    assert.deepEqual(jobsOf(output), ['requestor', 'spider', 'spiderClient', 'passiveScan-wait', 'report']);
    assert.equal(env.contexts[0].authentication.parameters.loginPageUrl, '${TARGET_URL}/login');
    assert.deepEqual(env.contexts[0].users[0].credentials, {
      username: '${CRAWLSENSE_USERNAME}',
      password: '${PASS}',
    });
    assert.ok(jobs.slice(0, 3).every(({ parameters }) => parameters.user === env.contexts[0].users[0].name));
    // The sign-up gets a password of its own.
    assert.deepEqual([env.configs, zapTable(output).password.length > 8], [undefined, true]);
    assert.match(output.files['zap.properties'], /-configfile "\$PWD\/zap.properties"/);
  });

  it('excludes an address by its query, which a context cannot', async () => {
    const { files } = await generate('<a href="?action=remove&id=1">Remove</a>', 'zap');
    const patterns = Object.entries(properties.parse(files['zap.properties']))
      .filter(([key]) => /^network\.globalExclusions.*value$/.test(key))
      .map(([, pattern]) => new RegExp(`^${String(pattern).replace('(?i)', '')}$`, 'i'));
    const isExcluded = (query) => patterns.some((pattern) => pattern.test(`http://app/list?${query}`));
    assert.deepEqual(['action=delete', 'id=7&action=remove', 'action=show'].map(isExcluded), [
      true,
      true,
      false,
    ]);
  });

  it('has no spider that could click a dangerous control', async () => {
    const ajax = await generate('<div onclick="open()"><button onclick="go()">Delete</button></div>', 'zap');
    const { type, parameters } = zapPlan(ajax).jobs[1];
    assert.deepEqual([type, parameters.elements], ['spiderAjax', undefined]);
    assert.ok(
      parameters.excludedElements.some(({ xpath }) => xpath === "//BUTTON[normalize-space(.)='Delete']"),
    );
    const link = zapPlan(await generate('<a href="/my/account" data-method="delete">Close</a>', 'zap'));
    assert.equal(link.jobs[1].parameters.excludedElements[0].xpath, "//A[@href=concat('/my','/account')]");
    const unnamed = await generate('<button onclick="deleteAll()"></button>', 'zap');
    assert.deepEqual(jobsOf(unnamed), ['spider', 'passiveScan-wait', 'report']);
  });

  it('posts no form where it cannot be kept off a dangerous one, and says so', async () => {
    const output = await generate('<form method=post><button>Delete account</button></form>', 'zap');
    assert.deepEqual(
      [zapPlan(output).jobs[0].parameters.postForm, output.notices],
      [false, ['page.html:1 unsupported']],
    );
  });
});
