import { join } from 'node:path';
import type { App, AppForm, Instance } from '../app.js';
import { distinct, installFolder, PASSWORD, visit } from '../common.js';
import { readTables, runClient } from '../tables.js';

const account = { username: 'qa@example.com', password: PASSWORD };

const DIALOG = '[role=dialog]';
const TOGGLE = '/projects/default/features/new-checkout';
const BOB = 'tr:has-text("Bob Seed")';

const STORING_ROUTE = /^(POST|PUT|PATCH) (?!\S*(validate|login|feedback))\S+(?= 20\d$)/gm;

function psql(instance: Instance, ...options: string[]): string {
  const connection = ['--host', join(instance.data, 'db'), '--username', 'app'];
  return runClient(instance, 'psql', ...connection, '-XAtq', '--set', 'ON_ERROR_STOP=1', ...options);
}

function query(statement: string): AppForm['stored'] {
  return (instance) => psql(instance, '--command', statement);
}

const rows = (from: string): AppForm['stored'] => query(`select count(*) from ${from}`);

/** PostgreSQL gives a row a new `xmin` at each update, even at one that changes nothing. */
const saves = (from: string): AppForm['stored'] => query(`select xmin from ${from}`);

const passwordOf = (email: string): AppForm['stored'] =>
  query(`select password_hash from users where email = '${email}'`);

export default {
  name: 'unleash',
  stack: 'React',
  heldOut: false,
  startPath: '/',
  account,
  source: () => ({ root: join(installFolder('unleash'), 'source'), folders: ['.'] }),
  async logIn(page, { url }) {
    await page.goto(`${url}/login`);
    await page.fill('[name=username]', account.username);
    await page.fill('[name=password]', account.password);
    await page.click('[data-test=LOGIN_BUTTON]');
    await page.waitForURL((address) => address.pathname !== '/login');
  },
  reset: (instance) => psql(instance, '--single-transaction', '--file', 'seed.sql'),
  handlers: distinct('access.log', /^\w+ \S+/gm),
  storage: {
    handlers: distinct('access.log', STORING_ROUTE),
    tables: (instance) =>
      readTables(query("select tablename from pg_tables where schemaname = 'public'")(instance), (table) =>
        JSON.parse(query(`select coalesce(json_agg(t), '[]') from ${table} t`)(instance)),
      ),
    bookkeeping: /\.(updated_at|(last_)?seen_at|login_attempts|announced|health)$|^unleash_session\./,
  },
  forms: [
    {
      name: 'login',
      source: 'component/user/PasswordAuth/PasswordAuth.jsx',
      anonymous: true,
      open: visit('/login', 'form'),
      stored: query('select max(seen_at) from users'),
    },
    {
      name: 'change own password',
      alters: true,
      source: 'component/user/UserProfile/EditProfile/EditProfile.tsx',
      open: visit(
        '/features',
        'form [name=confirmPassword]',
        'header button:has(.MuiAvatar-root)',
        'text=Update password',
      ),
      within: 'form:has([name=confirmPassword])',
      stored: passwordOf(account.username),
    },
    {
      name: 'new toggle',
      source: 'component/feature/create/CreateFeature/CreateFeature.jsx',
      open: visit('/projects/default/create-toggle', 'form'),
      stored: rows('features'),
    },
    {
      name: 'copy toggle',
      source: 'component/feature/create/CopyFeature/CopyFeature.jsx',
      open: visit(`${TOGGLE}/strategies/copy`, 'form'),
      stored: rows('features'),
    },
    {
      name: 'new variant dialog',
      source: 'component/feature/variant/AddVariant/AddVariant.jsx',
      open: visit(`${TOGGLE}/variants`, DIALOG, 'button:has-text("Add variant")'),
      within: DIALOG,
      stored: query("select variants from features where name = 'new-checkout'"),
    },
    {
      name: 'tag a toggle dialog',
      source: 'component/feature/add-tag-dialog-component.jsx',
      open: visit(`${TOGGLE}/strategies`, DIALOG, 'button:has-text("Add tag")'),
      within: DIALOG,
      stored: rows('feature_tag'),
    },
    {
      name: 'new strategy',
      source: 'component/strategies/CreateStrategy/CreateStrategy.jsx',
      open: visit('/strategies/create', 'form'),
      stored: rows('strategies'),
    },
    {
      name: 'new context field',
      source: 'component/context/form-context-component.jsx',
      open: visit('/context/create', 'form'),
      stored: rows('context_fields'),
    },
    {
      name: 'new tag type',
      source: 'component/tag-types/form-tag-type-component.js',
      open: visit('/tag-types/create', 'form'),
      stored: rows('tag_types'),
    },
    {
      name: 'edit tag type',
      alters: true,
      source: 'component/tag-types/form-tag-type-component.js',
      open: visit('/tag-types', 'form', 'a:has-text("team")'),
      stored: saves("tag_types where name = 'team'"),
    },
    {
      name: 'new webhook',
      source: 'component/addons/form-addon-component.jsx',
      open: visit('/addons', 'form', 'li:has-text("Webhook") button'),
      stored: rows('addons'),
    },
    {
      name: 'new API token dialog',
      source: 'component/api-token/ApiTokenCreate/ApiTokenCreate.tsx',
      open: visit('/admin/api', DIALOG, '[data-test=CREATE_API_TOKEN_BUTTON]'),
      within: DIALOG,
      stored: rows('api_tokens'),
    },
    {
      name: 'new user dialog',
      source: 'page/admin/users/AddUser/AddUserForm/AddUserForm.jsx',
      open: visit('/admin/users', DIALOG, 'button:has-text("Add new user")'),
      within: DIALOG,
      stored: rows('users'),
    },
    {
      name: 'edit user dialog',
      alters: true,
      source: 'page/admin/users/AddUser/AddUserForm/AddUserForm.jsx',
      open: visit('/admin/users', DIALOG, `${BOB} [aria-label=Edit]`),
      within: DIALOG,
      stored: saves("users where email <> 'qa@example.com'"),
    },
    {
      name: "set a user's password dialog",
      source: 'page/admin/users/change-password-component.jsx',
      open: visit('/admin/users', DIALOG, `${BOB} [aria-label="Change password"]`),
      within: DIALOG,
      stored: passwordOf('bob@example.com'),
    },
  ],
} satisfies App;
