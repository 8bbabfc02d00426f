import assert from 'node:assert/strict';
import { looksGenerated } from '../../../src/page/selectors.js';
import { fieldsOf, planOf } from '../../support/forms.js';

const selectorsOf = async (sources) => (await fieldsOf(sources)).map(({ selector }) => selector);

describe('selectors', () => {
  it('prefer a test id, then a name, then an id that a person wrote', async () => {
    const html = '<input data-testid=t name=a><input name=b id=b><input id=c><input id=":r1:" aria-label=D>';
    assert.deepEqual(await selectorsOf(html), [
      'input[data-testid="t"]',
      'input[name="b"]',
      'input#c',
      'input[aria-label="D"]',
    ]);
  });

  it('tell equal names apart by their form, and from hidden inputs by their type', async () => {
    const html =
      '<form id=a><input name=q></form><form action=/b><input name=q></form><input type=hidden name=c><input type=checkbox name=c>';
    assert.deepEqual(await selectorsOf(html), [
      'form#a input[name="q"]',
      'form[action="/b"] input[name="q"]',
      'input[name="c"][type="checkbox"]',
    ]);
  });

  it('count positions in the tree that a browser builds', async () => {
    assert.deepEqual(await selectorsOf('<table><tr><td><input></td></tr><input></table>'), [
      'body > table > tbody > tr > td > input',
      'body > input',
    ]);
  });

  it('give no position in a template', async () => {
    const fields = await fieldsOf({
      'a.jsx': 'const A = () => <form><label>Town <input id={id} /></label><input /></form>;',
    });
    assert.deepEqual(
      fields.map(({ selector }) => selector),
      [null, null],
    );
  });

  it('give positions in a whole page whose only templates are stray braces or scripts', async () => {
    const page = (more) => `<html><body>${more}<p><input name="{{ a }}"></p><p><input></p>`;
    const positions = ['body > p:nth-of-type(1) > input', 'body > p:nth-of-type(2) > input'];
    assert.deepEqual(await selectorsOf(page('Dear {{name}}')), positions);
    assert.deepEqual(
      await selectorsOf(
        page('<script type="text/template"><% if (a) { %><p><input id=b></p><% } %></script>'),
      ),
      ['input#b', ...positions],
    );
    for (const logic of [
      '{{#if a}}<p>{{/if}}',
      '{% include "a" %}',
      '{{ if .A }}<p>{{ end }}',
      '<p v-if="a">',
    ])
      assert.deepEqual(await selectorsOf(page(logic)), [null, null], logic);
  });

  it('find a nameless submit button through its form, and never by a kind that it shares', async () => {
    const { forms } = await planOf({
      'a.html': '<form id=a><input><button type=button>Show</button><button>Go</button></form>',
      'b.jsx': 'const B = () => <form><TextField name="b" /><Button type="submit">Go</Button></form>;',
      'c.jsx':
        'const C = () => <form><input name="c" /><Button type="submit">Delete</Button><Button type="submit">Go</Button></form>;',
    });
    assert.deepEqual(
      forms.map(({ submit }) => submit.selector),
      ['form#a button:not([type])', 'form:has([name="b"]) [type="submit"]', null],
    );
  });

  it('use only the names of a component, whose tag is a guess', async () => {
    const source =
      'const A = () => <form id="f"><TextField name="a" data-testid="t" /><TextField type="email" /></form>;';
    assert.deepEqual(await selectorsOf({ 'a.jsx': source }), ['[name="a"]', null]);
  });

  it('know generated ids', () => {
    const generated = [
      ':r1a:',
      '«r2»',
      '_r_3_',
      'mui-17',
      'mat-input-0',
      'ember482',
      'form:j_idt12',
      'x-a3f9c1d2',
      'field_18342',
    ];
    assert.deepEqual(
      generated.filter((id) => !looksGenerated(id)),
      [],
    );
    assert.deepEqual(
      ['address2', 'ctl00_Main_txtEmail', 'billing-line-1', 'user_id', 'i18n-key'].filter(looksGenerated),
      [],
    );
  });

  it('serve thousands of equal fields, and deep nesting', async () => {
    assert.equal(new Set(await selectorsOf('<p><input name=a>'.repeat(3000))).size, 3000);
    assert.equal(new Set(await selectorsOf(`${'<div>'.repeat(20_000)}<input><input>`)).size, 2);
  });
});
