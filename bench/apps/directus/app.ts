import type { App, AppForm, Instance } from '../app.js';
import { installFolder, logged, mariadb, PASSWORD, postLogin, reloadMariadb, visit } from '../common.js';
import { mariadbTables } from '../tables.js';

const account = { username: 'qa@example.com', password: PASSWORD };

const rows = (from: string): AppForm['stored'] => mariadb(`select count(*) from ${from}`);

const FORM = '.v-form input';
const DIALOG = '#dialog-outlet .v-card';
const DRAWER = '#dialog-outlet .v-drawer';
const button = (icon: string): string => `.header-bar .actions :is(a, button):has([data-icon="${icon}"])`;
const sidebar = (title: string): string => `.sidebar-detail > button:has-text("${title}")`;

const REQUEST = /"method":"(\w+)","url":"(\/(?!admin\b)[^"?]*).*?"statusCode":(\d+)/g;
const ITEM_KEY = /\/(\d+|[\da-f-]{36})(?=\/|$)/g;
/** Collections and fields have names that users choose, and one handler serves them all. */
const CHOSEN_NAME = /(?<=^\/(items|collections|fields|relations|permissions\/me|utils\/\w+)\/(.+\/)?)[^/]+/g;
/** The app posts to the others by itself, to keep the session, the last page and a list's layout. */
const STORING_ROUTE =
  /^(POST|PATCH) \/(?!auth|graphql|presets|users\/me\/(track|tfa\/generate)|utils\/(cache|hash))/;

function routesAnswered(instance: Instance, isWanted: (status: number) => boolean): string[] {
  return logged(instance, 'server.log', REQUEST)
    .filter(([, , , status]) => isWanted(Number(status)))
    .map(([, method, path]) => `${method} ${path.replace(ITEM_KEY, '/:id').replace(CHOSEN_NAME, ':name')}`);
}

export default {
  name: 'directus',
  stack: 'Vue',
  heldOut: false,
  startPath: '/admin/',
  account,
  // The package has only a minified build.
  source: () => ({ root: installFolder('directus'), folders: [] }),
  logIn: (page, { url }) =>
    postLogin(page, `${url}/auth/login`, {
      email: account.username,
      password: account.password,
      mode: 'session',
    }),
  async reset(instance) {
    reloadMariadb(instance);
    // The server caches the schema, which a form may have changed.
    const response = await fetch(`${instance.url}/utils/cache/clear?system&access_token=bench-reset`, {
      method: 'POST',
    });
    if (!response.ok) throw new Error(`The cache was not cleared: ${await response.text()}`);
  },
  handlers: (instance) => new Set(routesAnswered(instance, (status) => status !== 404)),
  storage: {
    handlers: (instance) =>
      new Set(
        routesAnswered(instance, (status) => status < 300).filter((route) => STORING_ROUTE.test(route)),
      ),
    tables: mariadbTables,
    bookkeeping: /\.(last_access|last_page)$|^directus_sessions\./,
  },
  forms: [
    {
      name: 'login',
      anonymous: true,
      open: visit('/admin/login', 'input[type="password"]'),
      stored: rows("directus_activity where action = 'login'"),
    },
    {
      name: 'register',
      anonymous: true,
      open: visit('/admin/register', 'input[type="password"]'),
      stored: rows('directus_users'),
    },
    {
      name: 'new customer',
      open: visit('/admin/content/customers/+', FORM),
      stored: rows('customers'),
    },
    {
      name: 'new article',
      open: visit('/admin/content/articles/+', '.tox-tinymce'),
      stored: rows('articles'),
    },
    {
      name: 'new order',
      open: visit('/admin/content/orders/+', FORM),
      stored: rows('orders'),
    },
    {
      name: 'edit customer',
      alters: true,
      open: visit('/admin/content/customers/1', FORM),
      stored: rows("directus_activity where action = 'update' and collection = 'customers'"),
    },
    {
      name: 'comment',
      open: visit('/admin/content/customers/1', '.input-container', sidebar('Comments')),
      within: '.input-container',
      stored: rows("directus_activity where action = 'comment'"),
    },
    {
      name: 'new share dialog',
      open: visit(
        '/admin/content/customers/1',
        `${DRAWER} input`,
        sidebar('Shares'),
        'button:has-text("New Share")',
      ),
      within: DRAWER,
      stored: rows('directus_shares'),
    },
    {
      name: 'new bookmark dialog',
      open: visit('/admin/content/customers', DIALOG, '.bookmark-controls .toggle'),
      within: DIALOG,
      stored: rows('directus_presets where bookmark is not null'),
    },
    {
      name: 'new user',
      open: visit('/admin/users/+', FORM),
      stored: rows('directus_users'),
    },
    {
      name: 'invite user dialog',
      open: visit('/admin/users', DIALOG, button('person_add')),
      within: DIALOG,
      stored: rows('directus_users'),
    },
    {
      name: 'new role dialog',
      open: visit('/admin/settings/roles/+', DIALOG),
      within: DIALOG,
      stored: rows('directus_roles'),
    },
    {
      name: 'new folder dialog',
      open: visit('/admin/files', DIALOG, button('create_new_folder')),
      within: DIALOG,
      stored: rows('directus_folders'),
    },
    {
      name: 'upload file dialog',
      open: visit('/admin/files/+', DIALOG),
      within: DIALOG,
      stored: rows('directus_files'),
    },
    {
      name: 'new dashboard dialog',
      open: visit('/admin/insights', DIALOG, button('add')),
      within: DIALOG,
      stored: rows('directus_dashboards'),
    },
    {
      name: 'new collection wizard',
      open: visit('/admin/settings/data-model/+', `${DRAWER} input`),
      within: DRAWER,
      stored: rows('directus_collections'),
    },
    {
      name: 'new field drawer',
      open: visit(
        '/admin/settings/data-model/customers/+',
        `${DRAWER} .field-configuration input`,
        `${DRAWER} button.interface`,
      ),
      within: DRAWER,
      stored: rows('directus_fields'),
    },
    {
      name: 'new flow wizard',
      open: visit('/admin/settings/flows', `${DRAWER} input`, button('add')),
      within: DRAWER,
      stored: rows('directus_flows'),
    },
    {
      name: 'new translation',
      open: visit('/admin/settings/translations/+', FORM),
      stored: rows('directus_translations'),
    },
    {
      name: 'project settings',
      alters: true,
      open: visit('/admin/settings/project', FORM),
      stored: rows("directus_activity where collection = 'directus_settings'"),
    },
  ],
} satisfies App;
