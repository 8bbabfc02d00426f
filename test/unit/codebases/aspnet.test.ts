import assert from 'node:assert/strict';
import { boundFormsIn, halfTyped } from './bound-forms.js';
import { formsIn } from './codebase.js';

const MODELS = {
  'Shop.csproj': '<Project/>',
  'Models/All.cs': String.raw`namespace Shop.Models;
    public class Order { [RegularExpression(@"O\d{4}")] public string Serial { get; set; } [Range(70, 75)] public int Weight { get; set; }
      [DataType(DataType.Password)] public string Word { get; set; } public bool Gift { get; set; } public Address Home { get; set; } public int Total => 1; }
    public class Address { public string Town { get; set; } [DataType(DataType.Date)] public DateTime Since { get; set; } }
    public class AddressValidator : AbstractValidator<Address> { public AddressValidator() { RuleFor(a => a.Town).NotEmpty().MaximumLength(3); } }`,
};

describe('ASP.NET', () => {
  it('reads a view with its model, and a partial that is for a property', async () => {
    const [form, ...others] = await boundFormsIn({
      ...MODELS,
      'Areas/Staff/Controllers/OrdersController.cs': `[Area("Staff"), Authorize] public class OrdersController : Controller {
        public IActionResult Edit(int? id) => View(new Order()); [HttpPost] public IActionResult Save(Order order) { return View("Edit", order); } }`,
      'Areas/Staff/Views/Orders/Edit.cshtml': `@model Shop.Models.Order
        <form><input asp-for="Serial"><input asp-for="@Model.Weight"><input asp-for="Word"><input asp-for="Gift"><partial name="_Address" for="Home" /></form>`,
      'Views/Shared/_Address.cshtml': '@model Address\n<input asp-for="Town"> @Html.EditorFor(m => m.Since)',
    });
    assert.deepEqual(
      [form.page, form.names, form.types, others],
      [
        'Edit.cshtml /Staff/Orders/Edit/:id (login)',
        'Serial Weight Word Gift Home.Town Home.Since',
        'text number password checkbox text date',
        [],
      ],
    );
    assert.match(
      `${form.values.Serial}|${form.values.Weight}|${form.values['Home.Town']}`,
      /^O\d{4}\|7[0-5]\|.{1,3}$/,
    );
  });

  it('gives an object its editor template, or else a field for each simple property', async () => {
    const app = {
      ...MODELS,
      'Controllers/OrdersController.cs':
        '[Route("buy/[action]")] public class OrdersController { public IActionResult New() => View(); }',
      'Views/Orders/New.cshtml':
        '@model Order\n@using (Html.BeginForm()) { @Html.EditorForModel() @Html.EditorFor(m => m.Home) }',
    };
    const [plain] = await boundFormsIn(app);
    assert.deepEqual(
      [plain.page, plain.names],
      ['New.cshtml /buy/New', 'Serial Weight Word Gift Home.Town Home.Since'],
    );
    const [own] = await boundFormsIn({
      ...app,
      'Views/Shared/EditorTemplates/Address.cshtml':
        '@model Address\n@Html.TextBoxFor(m => m.Since) @Html.TextBoxFor(m => m.Town)',
    });
    assert.equal(own.names, 'Serial Weight Word Gift Home.Since Home.Town');
  });

  it("takes a project's own helper for an editor only where it is given a property", async () => {
    const [form] = await boundFormsIn({
      ...MODELS,
      'Views/Orders/New.cshtml':
        '@model Order\n<form>@Html.FormGroupFor(m => m.Weight) @Html.ShortText(Model.Serial) <input-tag for="Gift" /></form>',
    });
    assert.deepEqual([form.names, form.types], ['Weight Gift', 'number checkbox']);
  });

  it('finds the label of a field in a list by the id that ASP.NET gives it', async () => {
    const [form] = await formsIn({
      ...MODELS,
      'Views/Orders/New.cshtml':
        '<form><label for="Lines_0__Text">Remark</label><p>Other words</p>@Html.TextBoxFor(m => m.Lines[0].Text)</form>',
    });
    assert.equal(form.fields[0].label, 'Remark');
  });

  it('still finds a form while its code is half typed', async () => {
    for (const files of halfTyped({
      ...MODELS,
      'Views/Orders/New.cshtml': '@model Order\n<form><input asp-for="Home.Town"></form>',
    }))
      assert.equal((await boundFormsIn(files)).length, 1);
  });

  it('reads Razor Pages with their route templates and conventions', async () => {
    const forms = await boundFormsIn({
      ...MODELS,
      'Program.cs':
        'builder.Services.AddRazorPages(o => { o.Conventions.AuthorizeFolder("/Orders"); o.Conventions.AllowAnonymousToPage("/Orders/Index"); });',
      'Pages/Orders/Edit.cshtml':
        '\uFEFF@page "{id:int}"\r\n@model EditModel\r\n<form><input asp-for="Input.Weight"></form>',
      'Pages/Orders/Edit.cshtml.cs':
        'public class EditModel : PageModel { [BindProperty] public Order Input { get; set; } }',
      'Pages/Orders/Index.cshtml': '@page\n<form><input name="town"></form>',
    });
    assert.deepEqual(
      forms.map(({ page, types }) => `${page} ${types}`),
      ['Edit.cshtml /Orders/Edit/:id (login) number', 'Index.cshtml /Orders text'],
    );
  });

  it('reads the model of a Blazor component from its code block', async () => {
    const [form] = await boundFormsIn({
      ...MODELS,
      'Pages/Buy.razor': '@page "/buy"\n@attribute [Authorize]\n<h1>Buy</h1><BuyForm />',
      'Shared/BuyForm.razor': String.raw`@using Shop.Models
        <EditForm Model="Input"><InputText @bind-Value="Input.Pin" /><InputText @bind-Value="Input.Order.Serial" /></EditForm>
        @code { private Data Input { get; set; } = new(); class Data { [RegularExpression("[5-7]{3}")] public string Pin { get; set; }
        public Order Order { get; set; } } }`,
    });
    assert.equal(form.page, 'BuyForm.razor /buy (login)');
    assert.match(Object.values(form.values).join(' '), /^[5-7]{3} O\d{4}$/);
  });
});
