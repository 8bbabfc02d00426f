import assert from 'node:assert/strict';
import fc from 'fast-check';
import { findForms } from '../../../src/page/find-forms.js';
import { tagsWithTraits } from '../../../src/page/tag-traits.js';
import { parseForms, parseHtml } from '../../../src/read/html/parse.js';
import { partFinder } from '../../../src/read/html/skim-rules.js';
import { assertReadAlike } from '../../support/unread.js';

/** Sets aside all that it may, however short. */
const everyPart = partFinder(0);
const unreadIn = (element) =>
  element.unread !== undefined
    ? [element.tag]
    : element.children.flatMap((child) => (typeof child === 'string' ? [] : unreadIn(child)));

const COMMON = 'div div p a span b h2 li ul td svg path title br img'.split(' ');
const RARE = [
  ...tagsWithTraits(),
  ...'label legend datalist ruby desc foreignObject x-y DIV tmp é'.split(' '),
];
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
    const tree = parseForms(
      `<nav>${far}</nav><div>${far}</div><input><div>${far}</div><footer>${far}</footer>`,
    );
    assert.equal(findForms(tree)[0].form.fields.length, 1);
    assert.deepEqual(unreadIn(tree), ['nav', 'footer']);
  });

  it('finds a heading and a label by id, however far off', () => {
    const html = `<div><h1>Sign up</h1>${far}</div><nav>${far}</nav><input aria-labelledby=z><nav>${far}</nav><div>${far}<b id=z>Town</b></div>`;
    const [{ section, label }] = findForms(parseForms(html))[0].form.fields;
    assert.deepEqual([section, label], ['Sign up', 'Town']);
  });

  it('has the forms and the tree of a full reading', () => {
    let withUnread = 0;
    const pages = fc.array(content, { minLength: 3, maxLength: 6 }).map((parts) => parts.join(''));
    const numRuns = Number(process.env.CRAWLSENSE_PROPERTY_RUNS ?? 1500);
    const isAlike = (html) => {
      const tree = parseForms(html, '', everyPart);
      if (unreadIn(tree).length > 0) withUnread++;
      assertReadAlike(tree, parseHtml(html));
    };
    fc.assert(fc.property(pages, isAlike), { seed: 1, numRuns });
    assert.ok(withUnread > numRuns / 2, `only ${withUnread} pages had unread content`);
  });

  it('has them wherever its content stands', () => {
    const places = [
      '<p><b>',
      '<a>',
      '<table>',
      '<table><tr><td>',
      '<svg>',
      '<svg><desc>',
      '<li>',
      '<h1>',
      '<head>',
    ];
    const inner = [
      '<div>x</div>',
      '<a>x</a>',
      '<table><tr><td>x</td></tr></table>',
      '<h2>x</h2>',
      '<li>x</li>',
      '\nx',
    ];
    for (const place of [...places, '<select>', '<body>', '<div>'.repeat(510)])
      for (const holder of ['span', 'div', 'ul', 'td', 'g', 'pre', 'h3', 'object'])
        for (const held of inner) {
          const html = `${place}<${holder}>${held}<i><u>y</u></i></${holder}>z<input>`;
          assertReadAlike(parseForms(html, '', everyPart), parseHtml(html), html);
        }
  });
});
