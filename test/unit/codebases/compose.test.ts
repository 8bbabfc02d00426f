import { assert } from 'chai';
import fc from 'fast-check';
import { generate } from '../../../src/hosts/library/generate.js';
import { scan } from '../../../src/hosts/library/scan.js';
import { folderWith } from '../../support/cli.js';
import { formsIn, namesIn } from './codebase.js';

const ADDRESS = '<label>Street <input name="street"></label>\n<label>City <input name="city"></label>';

describe('a form across files', () => {
  it('has the fields of its partials, each with its sources', async () => {
    const [form, ...others] = await formsIn({
      'templates/order.html': '<form><input name="email">\n{% include "parts/address.html" %}</form>',
      'templates/parts/address.html': ADDRESS,
    });
    assert.isEmpty(others);
    assert.deepEqual(
      form.fields.map(({ name, label, line, sources }) => [
        name,
        label,
        line,
        sources?.[0].file,
        sources?.[0].line,
      ]),
      [
        ['email', '', 1, undefined, undefined],
        ['street', 'Street', 2, 'templates/parts/address.html', 1],
        ['city', 'City', 2, 'templates/parts/address.html', 2],
      ],
    );
  });

  it('is listed once, where it is written, however many pages show it', async () => {
    const page = '{% extends "base.html" %}{% block main %}{% include "_login.html" %}{% endblock %}';
    const names = await namesIn({
      'templates/base.html': '<form><input name="q"></form>{% block main %}{% endblock %}',
      'templates/_login.html': '<form><input name="user"><input type="password" name="pass"></form>',
      'templates/a.html': page,
      'templates/b.html': page,
    });
    assert.sameMembers(names, ['templates/base.html: q', 'templates/_login.html: user pass']);
  });

  it('belongs to the template that fills the block inside a layout’s form', async () => {
    const names = await namesIn({
      'templates/base.html': '<form><input name="q"></form>{% block main %}{% endblock %}',
      'templates/editor.html':
        '{% extends "base.html" %}{% block main %}<form>{% block fields %}<input name="title">{% endblock %}<button>Save</button></form>{% endblock %}',
      'templates/book.html':
        '{% extends "editor.html" %}{% block fields %}{{ block.super }}<input name="isbn">{% endblock %}',
    });
    assert.sameMembers(names, [
      'templates/base.html: q',
      'templates/editor.html: title',
      'templates/book.html: title isbn',
    ]);
  });

  it('takes names, types and captions from a macro’s arguments', async () => {
    const [{ fields }, ...others] = await formsIn({
      'templates/macros.html': `{% macro row(key, caption, type='text') %}<label for="f_{{ key }}">{{ caption }}</label>
        <input id="f_{{ key }}" name="user[{{ key }}]" type="{{ type }}">{% endmacro %}
        {% macro panel(action) %}<form action="{{ action }}">{{ caller() }}<button>Send</button></form>{% endmacro %}`,
      'templates/join.html': `{% import "macros.html" as ui %}{% from "macros.html" import panel %}
        {% call panel('/join') %}{{ ui.row('nick', 'Nickname') }}{{ ui.row('secret', 'Password', type='password') }}{% endcall %}`,
    });
    assert.isEmpty(others);
    assert.deepEqual(
      fields.map(({ name, label, type }) => [name, label, type]),
      [
        ['user[nick]', 'Nickname', 'text'],
        ['user[secret]', 'Password', 'password'],
      ],
    );
  });

  it('belongs to the page, where a partial prints whichever form the page has', async () => {
    const names = await namesIn({
      'app.py': `from flask import Flask, render_template
from flask_wtf import FlaskForm
from wtforms import StringField
app = Flask(__name__)
class BoatForm(FlaskForm):
    title = StringField('Title')
@app.route('/boats/new')
def boat():
    return render_template('boat.html', form=BoatForm())`,
      'templates/boat.html': '<h1>Boat</h1>{% include "parts/form.html" %}',
      'templates/parts/form.html':
        '<form>{% for field in form %}{{ field }}{% endfor %}<button>Save</button></form>',
    });
    assert.deepEqual(names, ['templates/boat.html: title']);
  });

  it('is kept for a page whose form class cannot be read', async () => {
    const names = await namesIn({
      'templates/boat.html': '<h1>Boat</h1>{% include "parts/form.html" %}',
      'templates/parts/form.html': '<form>{{ form.as_p }}<button>Save</button></form>',
    });
    assert.deepEqual(names, ['templates/boat.html: ']);
  });

  it('takes no fields from a file of functions that it loads', async () => {
    const names = await namesIn({
      'index.php': `<form><?php require_once 'boxes.php'; ?><input name="title"></form>`,
      'boxes.php': '<?php\nfunction link_box() { ?><label>Link <input name="url"></label><?php }',
    });
    assert.sameMembers(names, ['index.php: title', 'boxes.php: url']);
  });

  it('leaves out a filter that stands outside it', async () => {
    const names = await namesIn({
      'templates/list.html': '<h1>{{ title }}</h1>{% include "filter.html" %}',
      'templates/filter.html': '<input name="q"><button>Search</button>',
    });
    assert.deepEqual(names, ['templates/filter.html: q']);
  });

  it('is scanned with each field in the file that has it', async () => {
    const root = folderWith({
      'templates/order.html': '<form><input name="email">{% include "address.html" %}</form>',
      'templates/address.html': ADDRESS,
    });
    const { files } = await scan([root]);
    assert.deepEqual(
      files.map(({ fields }) => fields.map(({ name }) => name)),
      [['street', 'city'], ['email']],
    );
  });

  it('loses no field, however its files include each other', async () => {
    const includes = fc.array(fc.array(fc.nat(4), { maxLength: 3 }), { minLength: 5, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(includes, async (graph) => {
        const parts = graph.map((targets, own) => [
          `templates/${own}.html`,
          `<input name="f${own}">{{ x }}${targets.map((target) => `{% include "${target}.html" %}`).join('')}`,
        ]);
        const forms = await formsIn({
          ...Object.fromEntries(parts),
          'templates/page.html': '<form>{% include "0.html" %}</form>',
        });
        const found = new Set(forms.flatMap(({ fields }) => fields.map(({ name }) => name)));
        assert.sameMembers([...found], ['f0', 'f1', 'f2', 'f3', 'f4']);
      }),
      { seed: 15, numRuns: 25 },
    );
  });
});

describe("a project's routes", () => {
  const app = (...routes: string[]) =>
    `from flask import Flask, render_template\napp = Flask(__name__)\n${routes
      .map(
        (route, index) =>
          `@app.route('${route}')\ndef page${index}():\n    return render_template('book.html')\n`,
      )
      .join('')}`;

  it('leave out the form of a layout that each page adds to', async () => {
    const names = await namesIn({
      'app.py': app('/books/new'),
      'templates/editor.html': '<form><input name="title">{% block fields %}{% endblock %}</form>',
      'templates/book.html': '{% extends "editor.html" %}{% block fields %}<input name="isbn">{% endblock %}',
    });
    assert.deepEqual(names, ['templates/book.html: title isbn']);
  });

  it('are seeds for crawlers, unless they have a parameter or destroy', async () => {
    const root = folderWith({
      'app.py': app('/books', '/books/<int:id>', '/account/delete'),
      'requirements.txt': '',
      'templates/book.html': '<h1>{{ title }}</h1>',
    });
    const { files } = await generate([root], { target: 'zap' });
    const textOf = (name: string) => files.find(({ path }) => path === name)?.text;
    assert.include(textOf('zap-plan.yaml'), 'url: "${TARGET_URL}/books"');
    const [site] = (await generate([root], { target: 'crawljax' })).files;
    assert.deepEqual(JSON.parse(site.text).seeds, ['/books']);
  });
});
