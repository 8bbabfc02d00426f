import assert from 'node:assert/strict';
import fc from 'fast-check';
import { findForms } from '../../../src/page/find-forms.js';
import { TRAITS } from '../../../src/page/tag-traits.js';
import { parseHtml } from '../../../src/read/html/parse.js';

/** A copy that tells neither what its elements hold nor which are near a field, so that nothing in it can be passed by. */
function withoutHolds(element, parent?, copies = new Map()) {
  const { tag, attributes, start } = element;
  const copy = {
    tag,
    attributes,
    start,
    parent,
    form: copies.get(element.form),
    children: [],
    childrenNearFields: [],
  };
  copies.set(element, copy);
  copy.children = copy.childrenNearFields = element.children.map((child) =>
    typeof child === 'string' ? child : withoutHolds(child, copy, copies),
  );
  return copy as never;
}

/** Whether a help text has a label after it depends on how many texts between two distant fields are read. */
const described = (tree) =>
  findForms(tree).map(({ form, element, fieldElements }) => [
    { ...form, fields: form.fields.map((field) => ({ ...field, help: '' })) },
    element.start,
    fieldElements.map(({ start }) => start),
  ]);

const COMMON = 'div div p a span b h2 li ul td svg path title br img'.split(' ');
const RARE = [...TRAITS.keys(), ...'label legend datalist ruby desc foreignObject x-y DIV é'.split(' ')];
const tag = fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...COMMON) }, fc.constantFrom(...RARE));
const attributes = fc.constantFrom(
  ...['', '', '', ' id=a', ' ID = "b"', ' class="tab-pane active"', ' class=tab-pane', ' hidden', ' x=y/'],
  ...[` title='<b>"'`, ' title="</div>"', ' a b=c\n', ' =', ' x="1"y', ' / '],
);
const text = fc.constantFrom(
  'Name',
  'a &amp; b',
  ' ',
  '&nbsp;',
  '&ensp;&#32;',
  '&#1103;',
  '\r\nx',
  '1 < 2',
  '<!-- <p> -->',
  '<!-->',
  '😀',
);
const formPart = fc.constantFrom(
  ...[
    '<input name=q>',
    '<input id=c type=checkbox hidden>',
    '<label for=c>Keep</label>',
    '<button>Go</button>',
    '<input type=HIDDEN>',
    '<input type=&#115;ubmit value=Send>',
  ],
  ...['<input aria-labelledby="a b" aria-describedby=b>', '<select><option>A</select>', '<form>', '</form>'],
);
const damage = fc.oneof(
  tag.map((name) => `<${name}>`),
  tag.map((name) => `</${name}>`),
  tag.map((name) => `<${name}/>`),
  fc.constantFrom(
    '<',
    '<!--',
    '<![CDATA[',
    ']]>',
    '<?x',
    '</ p>',
    '</>',
    '<i x="',
    '"',
    '<b x=',
    '>',
    '</div/>',
  ),
);
const { content } = fc.letrec<{ content: string; node: string }>((tie) => ({
  content: fc.array(tie('node'), { maxLength: 4 }).map((nodes) => nodes.join('')),
  node: fc.oneof(
    { maxDepth: 5, depthSize: 'large' },
    { weight: 5, arbitrary: text },
    { weight: 2, arbitrary: formPart },
    { weight: 1, arbitrary: damage },
    {
      weight: 12,
      arbitrary: fc.tuple(tag, attributes, tie('content')).map(([n, a, c]) => `<${n}${a}>${c}</${n}>`),
    },
    { weight: 1, arbitrary: tie('content').map((c) => `<table><tr><th>A</th><td>${c}</td></tr></table>`) },
    { weight: 1, arbitrary: tie('content').map((c) => `<ul><li>${c}</li></ul><dl><dd>${c}</dd></dl>`) },
  ),
}));

describe('a page that is read for its forms', () => {
  const far = `<ul>${'<li><a href="/x">A link to somewhere</a></li>'.repeat(20)}</ul>`;

  it('leaves unread what is far from its fields', () => {
    const tree = parseHtml(
      `<nav>${far}</nav><div>${far}</div><input><div>${far}</div><footer>${far}</footer>`,
    );
    for (const element of [tree.children[0], tree.children[4]])
      for (const key of ['children', 'childrenNearFields'])
        Object.defineProperty(element, key, { get: () => assert.fail('it was read') });
    assert.equal(findForms(tree)[0].form.fields.length, 1);
  });

  it('finds a heading and a label by id, however far off', () => {
    const html = `<div><h1>Sign up</h1>${far}</div><nav>${far}</nav><input aria-labelledby=z><nav>${far}</nav><div>${far}<b id=z>Town</b></div>`;
    const [{ section, label }] = findForms(parseHtml(html))[0].form.fields;
    assert.deepEqual([section, label], ['Sign up', 'Town']);
  });

  it('does not count blank references or hidden inputs among the texts before a field', () => {
    const padding = '<b>&ensp;</b><b>&nbsp; </b><input type=Hidden><input type="&#104;idden">'.repeat(8);
    assert.equal(findForms(parseHtml(`${far}<p>Town${padding}<input>`))[0].form.fields[0].label, 'Town');
  });

  it('sees each class that hides, however it is spelled', () => {
    const hiding =
      'hidden is-Hidden u_hide invisible dNone hïdden dropdown-menu collapse uk-modal offcanvas'.split(' ');
    const panes = 'tab-pane my_tabPanel TabContent carousel-item'.split(' ');
    for (const name of [...hiding, ...panes, 'modal fade']) {
      const html = `<div class="${name} active"></div><div class="row ${name}"><input></div>`;
      assert.equal(findForms(parseHtml(html))[0].form.fields[0].hidden, true, name);
    }
  });

  it('has the forms of a full reading', () => {
    const pages = fc.array(content, { minLength: 3, maxLength: 6 }).map((parts) => parts.join(''));
    const numRuns = Number(process.env.CRAWLSENSE_PROPERTY_RUNS ?? 1000);
    const isAlike = (html) =>
      assert.deepEqual(described(parseHtml(html)), described(withoutHolds(parseHtml(html))));
    fc.assert(fc.property(pages, isAlike), { seed: 1, numRuns });
  });
});
