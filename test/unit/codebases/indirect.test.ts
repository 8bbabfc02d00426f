// Routes, names and fields that code gives by way of a constant, a setting, a default or a list.
import assert from 'node:assert/strict';
import { boundFormsIn } from './bound-forms.js';
import { pagesIn, valuesIn } from './scripts.js';

const posted = (fields: string) => `<form method="post">${fields}<button>Save</button></form>`;
const lines = (...each: string[]) => each.join('\n');

describe('what a server says indirectly', () => {
  it("reads Flask's methods as members, and a template's name from a class", async () => {
    const [boat, crew] = await boundFormsIn({
      'requirements.txt': '',
      'app.py': lines(
        'from wtforms import *',
        'class BoatForm(Form):',
        '    keel = IntegerField()',
        '@app.route("/boat", methods=[HTTPMethod.GET, HTTPMethod.POST])',
        '@app.route("/boat/save", methods=[HTTPMethod.POST])',
        'def boat():',
        '    return render_template("boat.html", form=BoatForm())',
        'class Crew(MethodView):',
        '    kind = "crew"',
        '    def get(self):',
        '        return render_template(f"{self.kind}_list.html")',
        'app.add_url_rule("/crew", view_func=Crew.as_view("crew"))',
      ),
      'templates/boat.html': posted('<input name="keel">{{ form.hidden_tag() }}'),
      'templates/crew_list.html': posted('<input name="rank" value="{{ rank }}">'),
    });
    assert.deepEqual([boat.page, crew.page], ['boat.html /boat', 'crew_list.html /crew']);
    assert.match(boat.values.keel, /^\d+$/);
  });

  it("shapes allauth's forms by its settings", async () => {
    const formsWith = (...settings: string[]) =>
      boundFormsIn({
        'manage.py': '',
        'site/settings.py': lines(...settings),
        'site/urls.py': 'urlpatterns = [path("me/", include("allauth.urls"))]',
        'templates/account/login.html': posted('{{ form.as_p }}'),
        'templates/account/signup.html': posted('{{ form.as_p }}'),
      });
    for (const settings of [
      ['ACCOUNT_LOGIN_METHODS = {"email"}', 'ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*", "password2*"]'],
      ['ACCOUNT_AUTHENTICATION_METHOD = "email"', 'ACCOUNT_USERNAME_REQUIRED = False'],
    ]) {
      const [login, signup] = await formsWith(...settings, 'ACCOUNT_SESSION_REMEMBER = True');
      assert.deepEqual([login.types, signup.names], ['email password', 'email password1 password2']);
    }
    const [login, signup] = await formsWith();
    assert.deepEqual(
      [login.types, signup.names],
      ['text password checkbox', 'username email password1 password2'],
    );
  });

  it('follows a function that makes a Django widget', async () => {
    const [form] = await boundFormsIn({
      'manage.py': '',
      'urls.py': 'import views\nurlpatterns = [path("new/", views.new)]',
      'views.py': lines(
        'from django import forms',
        'def plain():',
        '    return forms.TextInput()',
        'class LoanForm(forms.Form):',
        '    reader = forms.ModelChoiceField(None, widget=plain())',
        'def new(request):',
        '    return render(request, "new.html", {"form": LoanForm()})',
      ),
      'templates/new.html': posted('{{ form.as_p }}'),
    });
    assert.equal(form.types, 'text');
  });

  it("names Spring's view by the path where a handler returns its model", async () => {
    const forms = await boundFormsIn({
      'pom.xml': '',
      'src/main/java/Boats.java': `@Controller class Boats {
        @GetMapping("/boats/add") public BoatForm show() { return new BoatForm(); }
        @GetMapping("/boats/raw") public ResponseEntity<String> raw() { return ok(); } }`,
      'src/main/resources/templates/boats/add.html': posted('<input name="keel" th:value="${keel}">'),
      'src/main/resources/templates/boats/raw.html': posted('<input name="mast" th:value="${mast}">'),
    });
    assert.deepEqual(
      forms.map(({ page }) => page),
      ['add.html /boats/add', 'raw.html '],
    );
  });

  it("reads a Symfony type's constant prefix and filtered choices", async () => {
    const values = await valuesIn({
      'composer.json': '{}',
      'src/Controller/BoatController.php': String.raw`<?php namespace App\Controller; use App\Form\BoatType;
        class BoatController { #[Route('/boat')] public function edit() {
          return $this->render('boat.html.twig', ['form' => $this->createForm(BoatType::class)]); } }`,
      'src/Form/BoatType.php': String.raw`<?php namespace App\Form; class BoatType { const KEY = 'ship';
        function getBlockPrefix() { return self::KEY; }
        function buildForm($builder) { $builder->add('rig', ChoiceType::class, ['choices' => array_filter(['Sloop' => 's'])]); } }`,
      'templates/boat.html.twig': '{{ form(form) }}',
    });
    assert.deepEqual(values, { 'ship[rig]': 's' });
  });

  it("gives .NET's `Uri` an address, and an enum's list its numbers", async () => {
    const values = await valuesIn({
      'App.csproj': '',
      'Boat.cs':
        'public enum Rig { Sloop = 4 } public class Boat { public Uri Server { get; set; } public Rig Kind { get; set; } }',
      'Views/Boat/Edit.cshtml': `@model Boat\n${posted(
        '<input asp-for="Server"><select asp-for="Kind" asp-items="@Html.GetEnumSelectList(typeof(Rig))"></select>',
      )}`,
    });
    assert.match(values.Server, /^https?:\/\//);
    assert.equal(values.Kind, '4');
  });

  it("keeps a PHP script's folder, and gives no path to a file that is only included", async () => {
    const pages = await pagesIn({
      'index.php': '<?php echo 1; ?><a href="desk/card.php">Card</a>',
      'desk/index.php': '<?php echo 1;',
      'desk/edit.php': `<?php if ($new) require ROOT . 'desk/loan.php'; require 'card.php'; require 'end.php';`,
      'desk/loan.php': posted('<input name="loan" value="<?= $loan ?>">'),
      'desk/card.php': posted('<input name="card" value="<?= $card ?>">'),
      'desk/panel.php': `<?php defined('ROOT') or die(); ?>${posted('<input name="panel">')}`,
      'load.php': `<?php require LIBRARY . '/edit.php';`,
      'lib/old/edit.php': '<?php echo 1;',
      'desk/end.php': '<?php echo 1;',
    });
    assert.deepEqual(pages, ['/desk/card.php /desk/edit.php: card', '/desk/edit.php: loan', ': panel']);
  });
});

describe('what a component says indirectly', () => {
  const angular = (members: string, template: string) => ({
    'package.json': '{}',
    'src/app/app.routes.ts': `import { Boat } from './boat.component'; export const routes = [{ path: 'boat', component: Boat }];`,
    'src/app/boat.component.ts': `import { Sheets } from './sheets';
      @Component({ selector: 'app-boat', templateUrl: './boat.component.html' }) export class Boat { ${members} }`,
    'src/app/boat.component.html': template,
  });

  it("repeats Angular's loops over a class's lists, without boxes that only show a value", async () => {
    const pages = await pagesIn(
      angular(
        `rows = [{ key: 'keel' }, { key: 'mast' }]; sizes = { beam: 1, draft: 2 }; get keys() { return Object.keys(this.sizes); }`,
        `<form [formGroup]="form">
          @for (row of rows; track row) { <input formControlName="{{ row.key }}"><input [value]="old[row.key]" readonly> }
          <p *ngFor="let key of keys"><input [formControlName]="key"></p></form>`,
      ),
    );
    assert.deepEqual(pages, ['/boat: =keel =mast =beam =draft']);
  });

  it('gives a dialog that a service opens the routes of its callers', async () => {
    const pages = await pagesIn({
      ...angular('sheets = inject(Sheets); hire() { this.sheets.openCrew(); }', '<p>{{ name }}</p>'),
      'src/app/sheets.ts': `import { Crew } from './crew.component'; export class Sheets { openCrew() { this.dialog.open(Crew); } }`,
      'src/app/crew.component.ts': `@Component({ selector: 'app-crew', template: '<form><input formControlName="rank"></form>' }) export class Crew {}`,
    });
    assert.deepEqual(pages, ['/boat: =rank']);
  });

  it("names a list by its trigger's props, and keeps a calendar a date", async () => {
    const [form] = await boundFormsIn({
      'package.json': '{}',
      'src/lib/DatePicker.svelte': '<select bind:value={month}><option>May</option></select>',
      'src/routes/+page.svelte': `<script>import DatePicker from '$lib/DatePicker.svelte';</script><form>
        <Form.Field name="rig"><Select.Root bind:value={$data.kind}><Select.Trigger {...props} /></Select.Root></Form.Field>
        <DatePicker bind:value={launch} /></form>`,
    });
    assert.deepEqual([form.names, form.types], ['rig launch', 'select date']);
  });

  it("offers a list's items from a loop, and takes an input that opens a calendar for one field", async () => {
    const [form] = await boundFormsIn({
      'package.json': '{}',
      'src/lib/Input.svelte': '<select value={shown.month}></select><select value={shown.year}></select>',
      'src/routes/+page.svelte': `<script>import Input from '$lib/Input.svelte'; const rigs = { sloop: 1 };</script><form>
        <Select.Root name="rig">{#each Object.keys(rigs) as rig}<Select.Item value={rig} label={title(rig)} />{/each}</Select.Root>
        <Input type="calendar" bind:value={launch} /></form>`,
    });
    assert.deepEqual([form.types, form.values.rig], ['select date', 'sloop']);
  });

  it("finds a root component outside `src`, and a name in a library's prop", async () => {
    const pages = await pagesIn({
      'package.json': '{}',
      'resources/js/App.vue':
        '<template><form><FormField v-model="form.town" field-name="city" label="Town" /></form></template>',
    });
    assert.deepEqual(pages, ['/: city']);
  });
});
