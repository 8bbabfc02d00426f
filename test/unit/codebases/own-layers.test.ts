import { assert } from 'chai';
import { formsIn, namesIn } from './codebase.js';

describe("an app's own layer", () => {
  it('is followed through Rails helpers and builder methods', async () => {
    const [{ fields }] = await formsIn({
      Gemfile: '',
      'app/helpers/filter_helper.rb': `module FilterHelper
  def filter_by(scope, label: nil)
    label ||= "Filter"
    label_tag("by_#{scope}", label) + text_field_tag("filters[#{scope.to_s}]", nil, id: "by_#{scope}")
  end
end`,
      'app/helpers/shop_builder.rb': `class ShopBuilder < ActionView::Helpers::FormBuilder
  def money(attribute, options = {})
    number_field(attribute, options)
  end
end`,
      'app/views/boats/new.html.erb': `<%= form_with scope: :boat do |f| %><%= filter_by :town, label: "Home port" %>
        <%= f.money :price, min: 5 %><%= f.toggle :sold %><%= f.submit %><% end %>`,
    });
    assert.deepEqual(
      fields.map(({ name, type }) => `${name} ${type}`),
      ['filters[town] text', 'boat[price] number', 'boat[sold] checkbox'],
    );
    assert.deepInclude(fields[0], { label: 'Home port' });
    assert.deepInclude(fields[0].sources![0], { file: 'app/helpers/filter_helper.rb', line: 4 });
  });

  const type = (name: string, ...fields: string[]) => `<?php namespace App\\Form;
    class ${name}Type extends AbstractType { public function buildForm($builder, $options) {
      $builder${fields.map((field) => `->add('${field}', TextType::class)`).join('')}; } }`;
  const PAGE =
    '{{ form_start(form) }}{{ form_row(form.title) }}{{ form_row(form.port) }}{{ form_end(form) }}';

  it("may choose a Symfony template by a method's argument", async () => {
    const forms = await formsIn({
      'composer.json': '{}',
      'src/Form/BoatType.php': type('Boat', 'title', 'port'),
      'src/Controller/BoatController.php': `<?php namespace App\\Controller; use App\\Form\\BoatType;
        class BoatController { #[Route('/boats/new')] public function add() {
          return $this->render($this->page(), ['form' => $this->createForm(BoatType::class)]); }
        private function page(bool $edit = false) { $kind = $edit ? 'edit' : 'new'; return "boat/{$kind}.html.twig"; } }`,
      'templates/boat/new.html.twig': PAGE,
      'templates/boat/edit.html.twig': PAGE,
    });
    assert.deepEqual(
      forms.map(({ routes }) => routes),
      [[], ['/boats/new']],
    );
  });

  it('may hide the action, and then only a type that alone fits names the fields', async () => {
    const files = {
      'composer.json': '{}',
      'src/Form/BoatType.php': type('Boat', 'title', 'port'),
      'templates/a/page.html.twig': PAGE,
    };
    const [{ fields }] = await formsIn(files);
    assert.deepEqual(
      fields.map(({ name, guessedRules }) => [name, guessedRules]),
      [
        ['boat[title]', true],
        ['boat[port]', true],
      ],
    );
    const twice = await namesIn({ ...files, 'src/Form/ShipType.php': type('Ship', 'title', 'port') });
    assert.deepEqual(twice, ['templates/a/page.html.twig: title port']);
  });

  it("may reach a WTForms subform's fields through its form", async () => {
    const names = await namesIn({
      'app.py': `from flask import Flask, render_template
from wtforms import Form, FormField, StringField
app = Flask(__name__)
class PortForm(Form):
    town = StringField()
class BoatForm(Form):
    port = FormField(PortForm)
@app.route('/')
def boat():
    return render_template('boat.html', form=BoatForm())`,
      'templates/boat.html': '<form>{{ render_field(form.port.form.town) }}</form>',
    });
    assert.deepEqual(names, ['templates/boat.html: port-town']);
  });

  it("may route to a library's views by their functions, or through a variable", async () => {
    const forms = await formsIn({
      'manage.py': '',
      'site/urls.py': `from django.urls import path
from django.contrib.auth.views import LoginView
from allauth.account import views
inner = LoginView.as_view(template_name='enter.html')
def enter(request):
    return inner(request)
urlpatterns = [path('reset/', views.password_reset), path('enter/', enter)]`,
      'templates/account/password_reset.html': '<form>{{ form.as_p }}</form>',
      'templates/enter.html': '<form>{{ form.as_p }}</form>',
    });
    assert.deepEqual(
      forms.map(({ routes, fields }) => [...routes, ...fields.map(({ name }) => name)]),
      [
        ['/reset/', 'email'],
        ['/enter/', 'username', 'password'],
      ],
    );
  });

  it('may be a Razor helper, in a solution whose other app has other routes', async () => {
    const routes = (pattern: string) => `class Routes { void Map() { routes.MapRoute("a", "${pattern}"); } }`;
    const [form] = await formsIn({
      'All.sln': '',
      'Api/Api.csproj': '',
      'Api/Routes.cs': routes('api/{controller}/{action}'),
      'Web/Web.csproj': '',
      'Web/Routes.cs': routes('shop/{controller}/{action}'),
      'Web/BoatController.cs': 'class BoatController { public ActionResult Add() { return View(); } }',
      'Web/Views/Boat/Add.cshtml':
        '<form>@Html.CheckBoxListFor(m => m.Crew, m => m.All) @Html.EmailErrorsFor(m => m.Mail)</form>',
    });
    assert.deepEqual([form.routes, form.fields.map(({ name }) => name)], [['/shop/Boat/Add'], ['Crew']]);
  });

  it('may be a general partial, whose place the form keeps among its sources', async () => {
    const [form] = await formsIn({
      'templates/boat.html': '<h1>Boat</h1>{% include "parts/any.html" %}',
      'templates/parts/any.html': '<form>{{ form.as_p }}<button>Save</button></form>',
    });
    assert.deepEqual(
      [form.file, form.sources?.[0].file],
      ['templates/boat.html', 'templates/parts/any.html'],
    );
  });
});

describe('a message', () => {
  it("may be a link to another's", async () => {
    const [{ fields }] = await formsIn({
      'package.json': '{}',
      'src/locales/en.json': JSON.stringify({
        boat: { port: '@:common.town' },
        common: { town: 'Home town' },
      }),
      'src/Boat.vue': `<template><form><label>{{ $t('boat.port') }}<input name="port"></label></form></template>`,
    });
    assert.equal(fields[0].label, 'Home town');
  });
});
