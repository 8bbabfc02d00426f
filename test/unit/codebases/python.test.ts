import assert from 'node:assert/strict';
import { formsIn } from './codebase.js';

const described = async (files: Record<string, string>) =>
  (await formsIn(files))
    .map(
      ({ routes, needsLogin, fields }) =>
        `${routes.join(' ')}${needsLogin ? ' (login)' : ''}: ${fields.map(({ name }) => name).join(' ')}`,
    )
    .sort();
const page = (body: string) => `<form method="post">{% csrf_token %}${body}<button>Save</button></form>`;

describe('Django projects', () => {
  const models = `
from django.db import models
from django.core.validators import MinValueValidator, RegexValidator
class Stamped(models.Model):
    created = models.DateTimeField(auto_now_add=True)
    title = models.CharField("Heading", max_length=6)
class Book(Stamped):
    class Cover(models.TextChoices):
        HARD = "h", "Hardback"
    code = models.CharField(max_length=9, validators=[RegexValidator(r"^BK-\\d{3}\\Z")])
    pages = models.IntegerField(validators=[MinValueValidator(5000)])
    cover = models.CharField(max_length=1, choices=Cover.choices)
class Note(models.Model):
    book = models.ForeignKey(Book, related_name="notes", on_delete=models.CASCADE)
    text = models.TextField()
`;
  const project = (views: string, patterns: string, more: Record<string, string>) => ({
    'site/settings.py': 'ROOT_URLCONF = "site.urls"',
    'site/urls.py': 'import site.more.urls\nurlpatterns = [path("shop/", include(site.more.urls))]',
    'site/__init__.py': 'VERSION = 1',
    'site/more/__init__.py': '',
    'site/more/urls.py': 'urlpatterns = [path("", include("shop.urls"))]',
    'shop/__init__.py': '',
    'shop/models.py': models,
    'shop/urls.py': `from django.urls import *\nfrom . import views\nurlpatterns = []\nurlpatterns += [${patterns}]`,
    'shop/views.py': `from django.views import generic\nfrom .models import *\nfrom .forms import *\n${views}`,
    ...more,
  });

  it('reads a form that a view holds as a property, and takes no group’s name for a field', async () => {
    const files = project(
      'class Desk(generic.TemplateView):\n    template_name = "desk.html"\n    @cached_property\n    def side_form(self):\n        return Remark(self.request.POST)',
      'path("desk/", views.Desk.as_view())',
      {
        'shop/forms.py': 'from django import forms\nclass Remark(forms.Form):\n    text = forms.CharField()',
        'shop/templates/desk.html': page('<legend>{{ other_form.label }}</legend>{{ view.side_form }}'),
      },
    );
    assert.deepEqual(await described(files), ['/shop/desk/: text']);
  });

  it('gives a generic view’s form the rules of its model', async () => {
    const [form] = await formsIn(
      project(
        'class Add(LoginRequiredMixin, generic.CreateView):\n    model = Book\n    fields = "__all__"',
        'path("<int:shelf>/add/", views.Add.as_view())',
        {
          'shop/templates/shop/book_form.html': page('{{ form.as_p }}'),
        },
      ),
    );
    assert.deepEqual([form.routes, form.needsLogin], [['/shop/:shelf/add/'], true]);
    assert.deepEqual(
      form.fields.map(({ name, label }) => `${name} ${label}`),
      ['title Heading', 'code Code', 'pages Pages', 'cover Cover'],
    );
    const [title, code, pages, cover] = form.fields.map(({ value }) => String(value));
    assert.ok(title.length <= 6 && Number(pages) >= 5000, `${title} ${pages}`);
    assert.match(code, /^BK-\d{3}$/);
    assert.equal(cover, 'h');
  });

  it('reads a shared template once for each form, with prefixes, changes and formsets', async () => {
    const forms = `
from django import forms
from .models import Book, Note
class Base(forms.Form):
    name = forms.CharField()
    secret = forms.CharField(widget=forms.HiddenInput)
    age = forms.IntegerField()
class Contact(Base):
    def __init__(self):
        del self.fields["age"]
        self.fields["email"] = forms.EmailField()
class BookForm(forms.ModelForm):
    class Meta:
        model = Book
        exclude = ["code", "pages"]
Notes = forms.inlineformset_factory(Book, Note, fields=["text"], can_delete=False)`;
    const views = `
@login_required
def contact(request):
    f = Contact(prefix="c")
    return render(request, "any.html", {"form": f})
def book(request):
    return render(request, "any.html", dict(form=BookForm()))
def notes(request):
    context = {}
    context["formset"] = Notes()
    return render(request, "notes.html", context)`;
    const patterns =
      'path("contact/", views.contact), re_path(r"^b/(?P<pk>\\d+)/$", views.book), path("notes", views.notes)';
    assert.deepEqual(
      await described(
        project(views, patterns, {
          'shop/forms.py': forms,
          'templates/any.html': page('{% for field in form %}{% include "row.html" %}{% endfor %}'),
          'templates/row.html': '<label>{{ field.label }}</label><input name="{{ field.html_name }}">',
          'templates/notes.html': page('{% for form in formset %}{{ form.text }}{% endfor %}'),
        }),
      ),
      ['/shop/b/:pk/: title cover', '/shop/contact/ (login): c-name c-email', '/shop/notes: notes-0-text'],
    );
  });

  it('knows the framework’s own forms and the least length of a password', async () => {
    const forms = await formsIn({
      'settings.py':
        'AUTH_PASSWORD_VALIDATORS = [{"NAME": "a.MinimumLengthValidator", "OPTIONS": {"min_length": 30}}]',
      'urls.py':
        'from django.urls import path, include\nurlpatterns = [path("accounts/", include("django.contrib.auth.urls"))]',
      'templates/registration/password_change_form.html': '{% load crispy_forms_tags %}{% crispy form %}',
    });
    assert.deepEqual(forms[0].routes, ['/accounts/password_change/']);
    assert.deepEqual(
      forms[0].fields.map(({ name }) => name),
      ['old_password', 'new_password1', 'new_password2'],
    );
    assert.ok(String(forms[0].fields[1].value).length >= 30);
  });

  it('reads the form that an inclusion tag makes, and the template whose whole name is given', async () => {
    const files = project('def a(request):\n    return render(request, "a.html")', 'path("", views.a)', {
      'shop/forms.py': 'from django import forms\nclass Ask(forms.Form):\n    question = forms.CharField()',
      'shop/templatetags/asking.py':
        'import shop.forms\n@register.inclusion_tag("ask.html")\ndef ask():\n    return {"form": shop.forms.Ask()}',
      'templates/a.html': '{% load asking %}{% ask %}',
      'shop/templates/other/a.html': '',
      'templates/ask.html': page('{{ form.as_p }}'),
    });
    assert.deepEqual(await described(files), ['/shop/: question']);
  });

  it('takes no fields from a loop that lists their errors', async () => {
    const files = project(
      'class Add(generic.CreateView):\n    model = Book\n    fields = ["title", "code"]',
      'path("", views.Add.as_view())',
      {
        'templates/shop/book_form.html': page(
          '{% for field in form %}{{ field.label }}{{ field.errors }}{% endfor %}{{ form.title }}',
        ),
      },
    );
    assert.deepEqual(await described(files), ['/shop/: title']);
  });

  it('ends on circles and half-typed code', async () => {
    const files = project(
      'def a(request):\n    return render(request, "a.html", {"form": A()})\ndef b(',
      'path("", views.a), path("x/", include("site.urls"))',
      {
        'shop/forms.py':
          'from django import forms\nfrom .other import *\nN = N + N\nclass A(B, forms.Form):\n    name = forms.CharField(max_length=N, choices=M)',
        'shop/other.py': 'from .forms import *\nM = M + M\nclass B(A): pass',
        'templates/a.html': page('{{ form }}'),
      },
    );
    assert.deepEqual(await described(files), ['/shop/: name']);
  });
});

describe('Flask projects', () => {
  it('reads blueprints, method views, subforms and macros', async () => {
    const files = {
      'app/__init__.py':
        'def create_app():\n    app = Flask(__name__)\n    from app.views import bp\n    app.register_blueprint(bp, url_prefix="/people")',
      'app/forms.py': `
from wtforms import *
class Address(Form):
    city = StringField("Town", [validators.Length(max=4)])
class Person(FlaskForm):
    name = StringField("Name")
    key = HiddenField()
    home = FormField(Address)
    go = SubmitField("Save")`,
      'app/views.py': `
from flask import Blueprint
from app import forms
bp = Blueprint("people", __name__, url_prefix="/overridden")
@bp.route("/<int:id>", methods=["GET", "POST"])
@login_required
def edit(id):
    return render_template("edit.html", form=forms.Person())
class Move(MethodView):
    def get(self):
        return render_template("move.html", form=forms.Address())
bp.add_url_rule("/move", view_func=Move.as_view("move"))`,
      'app/templates/macros.html':
        '{% macro quick_form(form) %}<form method="post">{% for field in form %}{{ field() }}{% endfor %}</form>{% endmacro %}',
      'app/templates/edit.html': '{% import "macros.html" as m %}{{ m.quick_form(form) }}',
      'app/templates/move.html':
        '{% import "macros.html" as m %}<form method="post">{{ form.city.label }}{{ form.city() }}</form>',
    };
    assert.deepEqual(await described(files), ['/people/:id (login): name home-city', '/people/move: city']);
    for (const { fields } of await formsIn(files)) {
      assert.equal(fields.at(-1)?.label, 'Town');
      assert.ok(String(fields.at(-1)?.value).length <= 4);
    }
  });
});
