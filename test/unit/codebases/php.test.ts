import assert from 'node:assert/strict';
import { boundFormsIn, halfTyped } from './bound-forms.js';

const pagesIn = async (files: Record<string, string>) =>
  (await boundFormsIn(files)).map(({ page, names }) => `${page}: ${names}`);

describe('Laravel', () => {
  const app = {
    'composer.json': '{}',
    'routes/web.php': String.raw`<?php use App\Http\Controllers\BookController;
      Route::middleware('auth')->prefix('admin')->name('admin.')->group(function () { Route::resource('books', BookController::class)->except('show'); });`,
    'app/Http/Controllers/BookController.php': String.raw`<?php namespace App\Http\Controllers; use App\Http\Requests\BookRequest;
      class BookController { public function create() { return view('books.create'); } public function store(BookRequest $request) {} }`,
    'app/Http/Requests/BookRequest.php': String.raw`<?php namespace App\Http\Requests;
      class BookRequest { const LONGEST = 4; public function rules() { return [
        'title' => 'required|max:' . self::LONGEST, 'shelf' => ['regex:/^[A-C]\d{2}$/'], 'copies' => 'integer|between:70,80', 'tags.*' => [Rule::in(['old'])],
      ]; } }`,
  };

  it('composes components and includes, and takes the rules of the route that the form names', async () => {
    const [form, ...others] = await boundFormsIn({
      ...app,
      'resources/views/books/create.blade.php': `<x-form action="{{ route('admin.books.store') }}"><x-entry name="title" /> @include('books.rest') </x-form>`,
      'resources/views/books/rest.blade.php':
        '<input name="shelf"><input name="copies"><input name="tags[]">',
      'resources/views/components/form.blade.php':
        '<form method="post" {{ $attributes }}>{{ $slot }}<button>Save</button></form>',
      'resources/views/components/entry.blade.php': `@props(['type' => 'text']) <input type="{{ $type }}" {{ $attributes->merge(['class' => 'disabled:x']) }}>`,
    });
    assert.deepEqual(
      [form.page, form.names, others],
      ['create.blade.php /admin/books/create (login)', 'title shelf copies tags[]', []],
    );
    assert.match(form.values.title, /^.{1,4}$/);
    assert.match(form.values.shelf, /^[A-C]\d{2}$/);
    assert.match(form.values.copies, /^(?:7\d|80)$/);
    assert.equal(form.values['tags[]'], 'old');
  });

  it('still finds a form while its code is half typed', async () => {
    for (const files of halfTyped({
      ...app,
      'resources/views/books/create.blade.php': '<form method="post"><input name="title"></form>',
    }))
      assert.equal((await boundFormsIn(files)).length, 1);
  });

  it('fills the sections of a layout that holds the form', async () => {
    const pages = await pagesIn({
      ...app,
      'resources/views/frame.blade.php': `<form method="post">@yield('more')<p>or</p>@yield('last')<button>Save</button></form>`,
      'resources/views/books/create.blade.php': `@extends('frame') @section('last') <input name="title"> @stop @section('more') <input name="shelf">
        @endsection`,
    });
    assert.deepEqual(pages, ['create.blade.php /admin/books/create (login): shelf title']);
  });

  it('gives an Inertia page the rules of the route that it posts to', async () => {
    const [form] = await boundFormsIn({
      ...app,
      'routes/web.php': `${app['routes/web.php']} Route::get('/shelve', fn () => Inertia::render('Books/Shelve'));`,
      'resources/js/Pages/Books/Shelve.vue': `<template><form @submit.prevent="form.post(route('admin.books.store'))"><input v-model="form.shelf"></form>
        </template>`,
    });
    assert.equal(form.page, 'Shelve.vue /shelve');
    assert.match(Object.values(form.values)[0], /^[A-C]\d{2}$/);
  });

  it('reads old string controllers, their middleware, required files and the routes for logging in', async () => {
    const pages = await pagesIn({
      'composer.json': '{}',
      'routes/web.php': `<?php Auth::routes(); Route::group(['prefix' => 'my', 'namespace' => 'Shop'], function () { require __DIR__.'/cart.php'; });`,
      'routes/cart.php': `<?php Route::get('cart/{cart}/{tab?}', 'CartController@edit'); Route::get('help', ['uses' => 'CartController@help']);`,
      'app/Http/Controllers/Shop/CartController.php': String.raw`<?php namespace App\Http\Controllers\Shop; class CartController {
        function __construct() { $this->middleware('auth')->except('help'); } function edit() { return view('cart'); } function help() {
        return view('help'); } }`,
      'resources/views/auth/login.blade.php': '<form><input name="email"></form>',
      'resources/views/cart.blade.php': '<form><input name="coupon"></form>',
      'resources/views/help.blade.php': '<form><input name="question"></form>',
    });
    assert.deepEqual(pages, [
      'login.blade.php /login: email',
      'cart.blade.php /my/cart/:cart (login): coupon',
      'help.blade.php /my/help: question',
    ]);
  });

  it('reads the rules of a Livewire component', async () => {
    const [form] = await boundFormsIn({
      'composer.json': '{}',
      'routes/web.php': String.raw`<?php Route::get('/rooms', \App\Livewire\AddRoom::class);`,
      'app/Livewire/AddRoom.php': String.raw`<?php namespace App\Livewire; class AddRoom { #[Validate('digits:3')] public $door;
        protected $rules = ['floor' => 'in:attic']; }`,
      'resources/views/livewire/add-room.blade.php':
        '<form wire:submit="save"><input wire:model="door"><input wire:model.live="floor"></form>',
    });
    assert.equal(form.page, 'add-room.blade.php /rooms');
    assert.match(`${form.values.door} ${form.values.floor}`, /^\d{3} attic$/);
  });

  it('reads a Volt component, whose class is in its view', async () => {
    const [form] = await boundFormsIn({
      'composer.json': '{}',
      'routes/web.php': `<?php Volt::route('rooms', 'rooms.add');`,
      'resources/views/livewire/rooms/add.blade.php': `<?php new #[Layout('app')] class extends Component {
        function save() { $this->validate(['door' => ['digits:7']]); } }; ?> <form><input wire:model="door"></form>`,
    });
    assert.match(`${form.page} ${form.values.door}`, /^add.blade.php \/rooms \d{7}$/);
  });
});

describe('plain PHP', () => {
  it('follows includes, and serves a script at its path', async () => {
    const pages = await pagesIn({
      'composer.json': '{}',
      'index.php': '<?php echo 1;',
      'shop/order.php': `<form><input name="town"><?php require __DIR__ . '/../inc/payment.php'; ?></form>`,
      'inc/payment.php': '<input name="iban">',
    });
    assert.deepEqual(pages, ['order.php /shop/order.php: town iban']);
  });

  it("keeps a route's folder without a package file, and gives none to a file that is only included", async () => {
    const pages = await pagesIn({
      'index.php': '<?php echo 1;',
      'admin/index.php': `<?php require 'widgets.php'; require 'end.php';`,
      'admin/end.php': '<?php echo 2;',
      'admin/users.php': '<form><input name="town"></form>',
      'admin/widgets.php': '<?php\nfunction box() { ?><form><input name="colour"></form><?php }',
      'my-includes/search.php': '<form><input name="term"></form>',
    });
    assert.deepEqual(pages.sort(), [
      'search.php : term',
      'users.php /admin/users.php: town',
      'widgets.php : colour',
    ]);
  });
});

describe('Symfony', () => {
  const app = {
    'composer.json': '{}',
    'config/packages/security.yaml':
      'security:\n  access_control:\n    - { path: ^/staff, roles: ROLE_USER }',
    'src/Controller/MemberController.php': String.raw`<?php namespace App\Controller; use App\Form\ClubMemberType;
      #[Route('/staff')] class MemberController {
        #[Route('/{id<\d+>}/edit', methods: ['GET', 'POST'])]
        public function edit() { $form = $this->createForm(ClubMemberType::class); return $this->render('edit.html.twig', ['editForm' =>
        $form->createView()]); } }`,
    'src/Form/ClubMemberType.php': String.raw`<?php namespace App\Form; use App\Entity\Member;
      class ClubMemberType { function buildForm($builder) { $builder->add('code')->add('story')->add('token', HiddenType::class)
        ->add('secret', RepeatedType::class, ['type' => PasswordType::class, 'constraints' => [new Length(['min' => 30])]])->add('home', HomeType::class); }
        function configureOptions($resolver) { $resolver->setDefaults(['data_class' => Member::class]); } }`,
    'src/Form/HomeType.php': String.raw`<?php namespace App\Form; class HomeType { function buildForm($builder) {
        $builder->add('size', ChoiceType::class, ['choices' => ['Large' => 'l']]); } }`,
    'src/Entity/Member.php': String.raw`<?php namespace App\Entity; class Member {
      /**
       * @Assert\Regex(pattern="/^M\d{3}$/")
       */
      private $code;
      #[ORM\Column(type: Types::TEXT)] private ?string $story = null; }`,
  };
  const NAMES =
    'club_member[code] club_member[story] club_member[secret][first] club_member[secret][second] club_member[home][size]';

  it('renders a whole form from its type and its data class', async () => {
    const [form] = await boundFormsIn({ ...app, 'templates/edit.html.twig': '{{ form(editForm) }}' });
    assert.deepEqual(
      [form.page, form.names, form.types],
      ['edit.html.twig /staff/:id/edit (login)', NAMES, 'text textarea password password select'],
    );
    assert.match(form.values['club_member[code]'], /^M\d{3}$/);
    assert.match(form.values['club_member[secret][first]'], /^.{30,}$/);
    assert.equal(form.values['club_member[secret][second]'], form.values['club_member[secret][first]']);
  });

  it('renders each field once, and the rest at the end unless it is told not to', async () => {
    const partial = (end: string) =>
      `{{ form_start(form) }}{{ form_row(form.code) }}{% if form.gone is defined %}{{ form_row(form.gone) }}{% endif %}{{ ${end} }}`;
    for (const [end, names] of [
      ['form_end(form)', NAMES],
      ['form_end(form, { render_rest: false })', 'club_member[code]'],
    ]) {
      const pages = await pagesIn({
        ...app,
        'templates/edit.html.twig': `{{ include('_form.html.twig', { form: editForm }) }}`,
        'templates/_form.html.twig': partial(end),
      });
      assert.deepEqual(pages, [`_form.html.twig /staff/:id/edit (login): ${names}`]);
    }
  });

  it('still finds a form while its code is half typed', async () => {
    for (const files of halfTyped({
      ...app,
      'templates/edit.html.twig':
        '{{ form_start(editForm) }}{{ form_row(editForm.code) }}{{ form_end(editForm) }}',
    }))
      assert.equal((await boundFormsIn(files)).length, 1);
  });

  it('reads a form that a controller builds, at a route from YAML', async () => {
    const pages = await pagesIn({
      'composer.json': '{}',
      'config/routes.yaml': String.raw`ask: { path: /ask, controller: App\Controller\AskController::ask }`,
      'src/Controller/AskController.php': `<?php class AskController { function ask() {
        $builder = $this->createFormBuilder()->add('topic'); $builder->add('send', SubmitType::class); $form = $builder->getForm();
        return $this->render('ask.html.twig', compact('form')); } }`,
      'templates/ask.html.twig': '{{ form_start(form) }}{{ form_widget(form) }}{{ form_end(form) }}',
    });
    assert.deepEqual(pages, ['ask.html.twig /ask: form[topic]']);
  });

  it('follows a helper that is given the type, and leaves the fields of a form theme alone', async () => {
    const pages = await pagesIn({
      ...app,
      'src/Controller/MemberController.php': String.raw`<?php use App\Form\HomeType; class MemberController {
        /** @Route("/{_locale}/find", methods={"GET"}) */
        public function find() { return $this->render('find.html.twig', ['form' => $this->filter(HomeType::class)]); }
        private function filter($type) { return $this->formFactory->createNamed('', $type); } }`,
      'templates/find.html.twig': '{{ form(form) }}',
      'templates/theme.html.twig': `{% block money_widget %}<input name="amount" {{ block('widget_attributes') }}>{% endblock %}`,
    });
    assert.deepEqual(pages, ['find.html.twig /en/find /:_locale/find: size']);
  });

  it('ends on types that hold and extend themselves', async () => {
    const pages = await pagesIn({
      ...app,
      'src/Form/HomeType.php': String.raw`<?php namespace App\Form; class HomeType extends HomeType {
        function getParent() { return HomeType::class; } function buildForm($b) { $this->buildForm($b);
        $b->add('a', HomeType::class)->add('b', HomeType::class)->add( `,
      'templates/edit.html.twig': '{{ form(editForm) }}',
    });
    assert.match(pages[0], /club_member\[code\]/);
  });
});
