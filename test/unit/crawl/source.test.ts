import { assert } from 'chai';
import fc from 'fast-check';
import type { FormMarks } from '../../../src/crawl/crawl-result.js';
import type { Rules } from '../../../src/crawl/policy/request-policy.js';
import { Scope } from '../../../src/crawl/policy/scope.js';
import { Redactor } from '../../../src/crawl/redactor.js';
import type { SourceForm } from '../../../src/crawl/source/app-source.js';
import { SeenLinks } from '../../../src/crawl/source/parameters.js';
import { RouteSeeds } from '../../../src/crawl/source/route-seeds.js';
import { RouteTable } from '../../../src/crawl/source/route-table.js';
import { FormTies } from '../../../src/crawl/source/ties.js';
import { type Link, linkTo, type Task } from '../../../src/crawl/trace.js';

const SITE = 'http://localhost:3000';

const sourceForm = (file: string, names: string[], more: Partial<SourceForm> = {}): SourceForm => ({
  file: `/app/${file}`,
  line: 1,
  name: file,
  kind: 'other',
  routes: [],
  hasElement: true,
  isInDialog: false,
  isDoubtful: false,
  caption: '',
  traits: [],
  fields: names.map((name) => ({ name, topic: 'other', file, line: 2 })),
  ...more,
});

describe('the table of routes', () => {
  const ROUTES = [
    '/',
    '/:slug',
    '/boats',
    '/boats/new',
    '/boats/:id',
    '/boats/:boat_id/trips',
    '/log-:day.txt',
    '/bücher',
  ];

  it('prefers a literal step, whatever the query, the case or the last slash', () => {
    const table = new RouteTable(ROUTES, SITE);
    const paths = [
      '/boats/new?x=1',
      '/Boats/',
      '/boats/7;s=1',
      '/log-9.txt',
      '/about#top',
      '/index.php',
      '/bücher',
      '/a/b',
    ];
    assert.deepEqual(
      paths.map((path) => table.routeAt(SITE + path)),
      ['/boats/new', '/boats', '/boats/:id', '/log-:day.txt', '/:slug', '/', '/bücher', undefined],
    );
  });

  it('finds where the app is mounted, in whatever order it sees its links', () => {
    const mounts = fc.constantFrom('', '/app', '/en-gb/shop', '/#', '/#!', '/ui/index.html#', '/index.php');
    const links = fc.shuffledSubarray(['/boats', '/boats/new', '/boats/7/trips', '/help/boats', '/'], {
      minLength: 5,
    });
    fc.assert(
      fc.property(mounts, links, (mount, paths) => {
        const table = new RouteTable(ROUTES, `${SITE}/sign/in`);
        for (const path of paths) table.learn(SITE + mount + path);
        assert.equal(table.placeOf('/boats/new').mount, SITE + mount);
      }),
      { seed: 1 },
    );
  });

  it("mounts a router after # apart from the server's routes", () => {
    const table = new RouteTable(['/login', '/admin/#/users', '/admin/#/roles'], SITE);
    table.learn(`${SITE}/panel#/users`);
    assert.equal(table.routeAt(`${SITE}/panel#/roles?page=2`), '/admin/#/roles');
    assert.equal(table.routeAt(`${SITE}/login`), '/login');
  });
});

describe("a route's parameters", () => {
  const first = (route: string, ...paths: string[]) =>
    new SeenLinks(paths.map((path) => SITE + path))
      .addressesOf(SITE, route.split('/').slice(1))
      .next()
      .value?.slice(SITE.length);

  it('come from links in their place, or after their noun', () => {
    assert.equal(first('/teams/:id/edit', '/teams/new', '/teams/red'), '/teams/red/edit');
    assert.equal(first('/topics/:forum_id/new', '/topics/5', '/forums/7-news'), '/topics/7/new');
    assert.equal(first('/categories/:id/edit', '/search?category_id=3'), '/categories/3/edit');
    assert.isUndefined(first('/invoices/:id', '/teams/3'));
  });

  it('belong to one another', () => {
    const links = ['/teams/red', '/teams/blue/boards/4'];
    assert.equal(first('/teams/:team/boards/:id/edit', ...links), '/teams/blue/boards/4/edit');
  });
});

describe('the seeds from routes', () => {
  function seedsOf(routes: string[], { forms = [] as SourceForm[], include = [] as string[] } = {}) {
    const rules: Rules = {
      scope: new Scope(new URL(SITE), { include }),
      submit: 'all',
      allowDangerous: true,
      secrets: new Redactor({}),
      sessionTokens: new Set(),
    };
    const seeds = new RouteSeeds({ routes, forms, dangerousUrls: ['/tidy$'], unread: [] }, rules, () => {});
    const taskTo = (path: string): Task => ({
      action: linkTo(SITE + path),
      role: 'account',
      depth: 1,
      from: 0,
    });
    const arrive = (task: Task, status: number, links: string[] = [], shunned: string[] = []) =>
      seeds.see({
        step: {
          ...task,
          url: (task.action as Link).url,
          status,
          state: status < 400 ? 0 : undefined,
          isAddressable: true,
          isFind: false,
          time: 0,
        },
        links: links.map(taskTo),
        shunned: shunned.map((path) => SITE + path),
      });
    return { seeds, arrive, taskTo, next: () => seeds.newTasks('account', false) };
  }
  const pathsOf = (tasks: Task[]) => tasks.map(({ action }) => (action as Link).url.slice(SITE.length));

  it('leave out all that may act, even where dangerous controls are allowed', () => {
    const acting = [
      '/sign_out',
      '/posts/:id/destroy',
      '/posts/:id/unpublish',
      '/cache/clear',
      '/upgrade.php',
      '/tidy',
      '/my/api_key',
    ];
    const { arrive, taskTo, next } = seedsOf([...acting, '/posts/:id/fresh', '/posts/:id/edit']);
    arrive(taskTo('/'), 200, ['/posts/3'], ['/posts/9/fresh']);
    assert.deepEqual(pathsOf(next()), ['/posts/3/edit']);
  });

  it('leave out the routes that a machine calls for chores', () => {
    const chores = ['/site-cron.php', '/cron/daily', '/maint/index.php', '/run-jobs', '/get-mail.php'];
    assert.deepEqual(pathsOf(seedsOf([...chores, '/jobs', '/mail']).next()), ['/jobs', '/mail']);
  });

  it('leave out the routes of error pages', () => {
    const routes = ['/500', '/errors/404.html', '/server-error/', '/errors', '/rooms/5000'];
    assert.deepEqual(pathsOf(seedsOf(routes).next()), ['/errors', '/rooms/5000']);
  });

  it('keep to --include', () => {
    assert.deepEqual(pathsOf(seedsOf(['/shop/cart', '/admin/users'], { include: ['/shop/**'] }).next()), [
      '/shop/cart',
    ]);
  });

  it('try one more record after a refusal, and then give up', () => {
    const { seeds, arrive, taskTo, next } = seedsOf(['/teams/:id/wiki']);
    arrive(taskTo('/'), 200, ['/teams/1', '/teams/2', '/teams/3']);
    const tried = [1, 2, 3].flatMap(() => next().map((task) => (arrive(task, 403), task)));
    assert.deepEqual(pathsOf(tried), ['/teams/1/wiki', '/teams/2/wiki']);
    assert.equal(seeds.whyNotShown(['/teams/:id/wiki']), '/teams/:id/wiki answered 403');
  });

  it("take a record that the app had before one of the crawl's, and mark the latter", () => {
    const { arrive, taskTo, next } = seedsOf(['/teams/:id/wiki']);
    const own = taskTo('/teams/9');
    arrive({ ...own, action: { ...(own.action as Link), isOwn: true } }, 200);
    arrive(taskTo('/'), 200, ['/teams/1']);
    const tried = [1, 2].flatMap(() => next().map((task) => (arrive(task, 404), task)));
    assert.deepEqual(pathsOf(tried), ['/teams/1/wiki', '/teams/9/wiki']);
    assert.deepEqual(
      tried.map(({ action }) => (action as Link).isOwn),
      [undefined, true],
    );
  });

  it('give way to a link that leads to the same route', () => {
    const { seeds, taskTo, next } = seedsOf(['/about']);
    const [guess] = next();
    assert.equal(seeds.worthOf(guess), 1);
    seeds.begin(taskTo('/about'));
    assert.equal(seeds.worthOf(guess), 0);
  });

  it('send a guest to the forms for guests', () => {
    const forms = [sourceForm('join.html', ['email'], { kind: 'registration', routes: ['/join'] })];
    assert.deepEqual(
      seedsOf(['/join', '/home'], { forms })
        .next()
        .map(({ role }) => role),
      ['guest', 'account'],
    );
  });
});

describe('the tie of a live form to its source', () => {
  const FORMS = [
    sourceForm('boats/new.html', ['boat[name]', 'boat[length]'], { routes: ['/boats/new'] }),
    sourceForm('boats/edit.html', ['boat[name]', 'boat[length]'], { routes: ['/boats/:id/edit'] }),
    sourceForm('docks/new.html', ['dock[name]', 'dock[length]'], { routes: ['/docks/new'] }),
    sourceForm('charts/diff.html', ['type'], { routes: ['/charts/diff'] }),
    sourceForm('settings.html', [], { id: 'settings-form' }),
    sourceForm('rename.html', ['row_name', 'row_slug', 'row_note'], { caption: 'Rename' }),
    sourceForm('crew.html', [], { routes: ['/crew'] }),
    sourceForm('tide/TideEditor.vue', ['form.title', 'form.body']),
    sourceForm('notice/NoticeEditor.vue', ['form.title', 'form.body']),
  ];
  const table = new RouteTable([...FORMS.flatMap(({ routes }) => routes), '/boats'], SITE);
  const tied = (path: string, names: string[], more: Partial<FormMarks> = {}) =>
    new FormTies(FORMS, table).sourceOf({
      url: SITE + path,
      caption: 'Save',
      hasElement: true,
      isInDialog: false,
      fields: names.map((name) => ({ name })),
      ...more,
    })?.name;

  it('goes by the route where forms have the same fields', () => {
    assert.equal(tied('/boats/new', ['boat[name]', 'boat[length]', 'boat[extra][7]']), 'boats/new.html');
    assert.equal(tied('/boats/7/edit', ['boat[name]', 'boat[length]']), 'boats/edit.html');
  });

  it('goes by names off the route, by an id where source has no fields, and last by words', () => {
    assert.equal(tied('/boats', ['dock[name]', 'dock[length]'], { action: '/docks' }), 'docks/new.html');
    assert.equal(tied('/x', ['theme'], { id: 'settings-form' }), 'settings.html');
    assert.equal(tied('/notices/7', ['title', 'body']), 'notice/NoticeEditor.vue');
  });

  it('is the part whose button is pressed, where that stands in a bare form', () => {
    const names = ['theme', 'row_name', 'row_slug', 'row_note'];
    assert.equal(tied('/x', names, { id: 'settings-form', caption: 'Rename' }), 'rename.html');
  });

  it("is not another page's form where this page has one whose fields are unread", () => {
    assert.isUndefined(tied('/crew', ['dock[name]', 'dock[length]'], { action: '/docks' }));
  });

  it('is none where two forms fit as well, or one field is all that fits', () => {
    assert.isUndefined(tied('/x', ['title', 'body']));
    assert.isUndefined(tied('/boats', ['type']));
    assert.isUndefined(tied('/boats/new', ['newsletter']));
  });
});
