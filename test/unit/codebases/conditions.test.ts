import { assert } from 'chai';
import { conditionOf, substituted, truthOf } from '../../../src/read/templates/code/condition.js';
import { tokenize } from '../../../src/read/templates/code/tokens.js';
import { Random } from '../../../src/engine/index.js';
import { formsIn, namesIn } from './codebase.js';

const truth = (code: string, values: Record<string, string> = {}) =>
  truthOf(
    substituted(conditionOf(tokenize(code)), (name) =>
      name in values ? conditionOf(tokenize(values[name])) : undefined,
    ),
  );

describe('a condition', () => {
  it('is decided by what is known, and by nothing else', () => {
    const values = { kind: "'date'", shown: 'false', extra: 'null', mode: 'Mode.Edit' };
    const expected: [string, boolean | undefined][] = [
      ["props.kind === 'date'", true],
      ["kind in ['text', 'email']", false],
      ["['date'].includes(kind)", true],
      ['shown() && user.isAdmin', false],
      ['not shown or user', true],
      ['extra is not null', false],
      ['mode != Mode.New', true],
      ["mode == 'edit'", undefined],
      ['shown || user', undefined],
      ['user ? shown : shown || kind', undefined],
      ['kind is defined', undefined],
      ['shown == extra', undefined],
    ];
    assert.deepEqual(
      expected.map(([code]) => [code, truth(code, values)]),
      expected,
    );
  });

  it('never says otherwise than JavaScript does', () => {
    const random = new Random(5);
    const pick = (items: string[]) => items[Math.floor(random.next() * items.length)];
    const made = (depth: number): string =>
      depth === 0
        ? pick(['a', '!a', '!!b', 'open', "a === 'x'", 'b !== null', 'a == b'])
        : pick([`!(${made(depth - 1)})`, `${made(depth - 1)} ${pick(['&&', '||'])} ${made(depth - 1)}`]);
    let decided = 0;
    for (let run = 0; run < 500; run++) {
      const [a, b] = [0, 1].map(() => pick(["'x'", "'y'", "''", '0', 'true', 'false', 'null']));
      const code = made(run % 4);
      const found = truth(code, { a, b });
      if (found === undefined) continue;
      decided++;
      for (const open of [true, false])
        assert.equal(
          Boolean(new Function(`const a = ${a}, b = ${b}, open = ${open}; return ${code}`)()),
          found,
          `${code} with ${a} and ${b}`,
        );
    }
    assert.isAbove(decided, 150);
  });
});

describe('the branches of an included file', () => {
  const PACKAGE = { 'package.json': '{}' };

  it('follow the props and defaults of a React component, through its callers', async () => {
    const names = await namesIn({
      ...PACKAGE,
      'src/Address.jsx': `export const Address = ({ isFirm, hasPhone = true, hasFax }) => <div>
        <input name="street" /><input name="town" />
        {isFirm ? <input name="vat" /> : <input name="birthday" />}
        {hasPhone && <input name="phone" />}{hasFax && <input name="fax" />}</div>;`,
      'src/Party.jsx': `import { Address } from './Address';
        export const Party = ({ firm }) => <div><Address isFirm={firm} /></div>;`,
      'src/Order.jsx': `import { Party } from './Party';
        export const Order = () => <form><Party firm /><button>Save</button></form>;`,
    });
    assert.include(names, 'src/Order.jsx: street town vat phone');
  });

  it("follow Vue's chains", async () => {
    const names = await namesIn({
      ...PACKAGE,
      'src/Way.vue': `<script setup>defineProps({ by: String, noted: { type: Boolean, default: false } })</script>
        <template><input name="who"><input v-if="by === 'post'" name="street">
        <div v-else-if="by === 'mail'"><div><input name="email"></div></div><input v-else name="phone">
        <input v-if="noted" name="note"></template>`,
      'src/Ask.vue': `<script setup>import Way from './Way.vue'</script>
        <template><form><Way by="mail" /><button>Send</button></form></template>`,
    });
    assert.include(names, 'src/Ask.vue: who email');
  });

  it('stay where the component changes the prop itself', async () => {
    const names = await namesIn({
      ...PACKAGE,
      'src/More.svelte': `<script>export let open = false; export let wide = false; function show() { open = true; }</script>
        <input name="who">{#if open}<input name="why">{/if}{#if wide}<input name="how">{/if}`,
      'src/Ask.svelte': `<script>import More from './More.svelte'</script><form><More /><button>Send</button></form>`,
    });
    assert.include(names, 'src/Ask.svelte: who why');
  });

  it("follow a macro's arguments, but not one that it sets", async () => {
    const names = await namesIn({
      'templates/parts.html': `{% macro party(firm, fax, phone=true) %}{% set fax = wanted() %}<input name="who">
        {% if firm %}<input name="vat">{% else %}<input name="born">{% endif %}
        {% if fax %}<input name="fax">{% endif %}{% if not phone %}<input name="pager">{% endif %}{% endmacro %}`,
      'templates/order.html': `{% from "parts.html" import party %}<form>{{ party(false) }}<button>Save</button></form>`,
    });
    assert.include(names, 'templates/order.html: who born fax');
  });

  it("follow an Angular input, in a page with no binding, and keep a frame's title as the caption", async () => {
    const component = (name: string, body = '') =>
      `@Component({ selector: 'app-${name}', templateUrl: './${name}.component.html' }) export class C { ${body} }`;
    const forms = await formsIn({
      ...PACKAGE,
      'src/way.component.ts': component('way', "@Input() by = 'post';"),
      'src/way.component.html': `<input name="who">@switch (by) { @case ('post') { <input name="street"> } @case ('mail') { <input name="email"> } }`,
      'src/setting-item.component.ts': component('setting-item', "@Input() title = ''; @Input() labelId;"),
      'src/setting-item.component.html': `@if (labelId) { <label [for]="labelId">{{title}}</label> } @else { {{title}} }<ng-container [ngTemplateOutlet]="view"></ng-container>`,
      'src/typeahead.component.ts': component('typeahead'),
      'src/typeahead.component.html': `<form [formGroup]="f"><input [id]="settings.id" type="text" formControlName="typeahead" *ngIf="!disabled"></form>`,
      'src/ask.component.ts': component('ask'),
      'src/ask.component.html': `<form><app-way by="mail"></app-way><app-setting-item title="Genre"><ng-template #view>
        <app-typeahead><ng-template #item>Item</ng-template></app-typeahead></ng-template></app-setting-item><button>Send</button></form>`,
    });
    const { fields } = forms.find(({ file }) => file === 'src/ask.component.html')!;
    assert.deepEqual(
      fields.map(({ name, label }) => name || label),
      ['who', 'email', 'Genre'],
    );
  });
});

describe('a table of fields', () => {
  it('gives each row the control of its kind, bound to its entry', async () => {
    const [{ fields }] = await formsIn({
      'package.json': '{}',
      'src/Item.vue': `<script setup>const rows = [{ key: 'title', kind: 'text' }, { key: 'sold', kind: 'flag' }]</script>
        <template><form><div v-for="row in rows"><input v-if="row.kind === 'flag'" type="checkbox" v-model="item[row.key]">
        <input v-else v-model="item[row.key]"></div><button>Save</button></form></template>`,
    });
    assert.deepEqual(
      fields.map(({ binding, type, conditional }) => [binding, type, conditional]),
      [
        ['item.title', 'text', undefined],
        ['item.sold', 'checkbox', undefined],
      ],
    );
  });
});

describe('a field', () => {
  it('is conditional in a branch or a loop that the rest of its form is not in', async () => {
    const [{ fields }] = await formsIn({
      'templates/a.html': `{% block body %}{% if user %}<form><input name="title">{% if user.is_staff %}<input name="rank">{% endif %}
        {% for row in rows %}<input name="amount">{% endfor %}<input name="note"></form>{% endif %}{% endblock %}`,
    });
    assert.deepEqual(
      fields.filter(({ conditional }) => conditional).map(({ name }) => name),
      ['rank', 'amount'],
    );
  });
});
