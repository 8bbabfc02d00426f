import { join } from 'node:path';
import type { App, AppForm } from '../app.js';
import { distinct, installFolder, logLines, mariadb, PASSWORD, reloadMariadb, visit } from '../common.js';
import { mariadbTables } from '../tables.js';

const account = { username: 'qa@example.com', password: PASSWORD };

const rows = (from: string): AppForm['stored'] => mariadb(`select count(*) from ${from}`);
const saves = (route: string): AppForm['stored'] => logLines('handlers.log', `${route} 200`);
const field = (name: string): string => `[name="${name}"]`;
const button = (caption: string): string => `button:has-text("${caption}")`;

const DIALOG = '[role=dialog]';
const PAGES = 'admin/admin/src/pages';
const ENTRY_FORM = 'admin/admin/src/content-manager/components/EditViewDataManagerProvider/index.js';
/** The app also posts to log in and to read. */
const STORING_ROUTE =
  /^(POST|PUT) (?!\S*(login|logout|renew-token|check|uid\/generate|delete|trigger|email\/test))\S+(?= 20\d$)/gim;

export default {
  name: 'strapi',
  stack: 'React',
  heldOut: true,
  startPath: '/admin/',
  async sessionPath(page) {
    const { origins } = await page.context().storageState();
    return `/session.html?${new URLSearchParams(origins[0].localStorage.map(({ name, value }) => [name, value]))}`;
  },
  account,
  source: () => ({
    root: join(installFolder('strapi'), 'node_modules', '@strapi'),
    folders: ['admin', 'plugin-i18n', 'plugin-upload', 'plugin-users-permissions'].map(
      (name) => `${name}/admin/src`,
    ),
  }),
  async logIn(page, { url }) {
    await page.goto(`${url}/admin/auth/login`);
    await page.fill(field('email'), account.username);
    await page.fill(field('password'), account.password);
    // Otherwise the session would last for this tab only.
    await page.check(field('rememberMe'));
    await page.click('[type=submit]');
    await page.waitForSelector('nav a[href$="/settings"]');
  },
  reset: reloadMariadb,
  handlers: distinct('handlers.log', /^\S+ \S+/gm),
  storage: {
    handlers: distinct('handlers.log', STORING_ROUTE),
    tables(instance) {
      const tables = mariadbTables(instance);
      // The app notes among its settings when it would next send usage figures.
      tables.strapi_core_store_settings = tables.strapi_core_store_settings.filter(
        ({ key }) => !String(key).endsWith('metrics'),
      );
      return tables;
    },
    bookkeeping: /\.(updated_at|last_used_at)$/,
  },
  forms: [
    {
      name: 'login',
      source: `${PAGES}/AuthPage/components/Login/BaseLogin.js`,
      anonymous: true,
      open: visit('/admin/auth/login', field('email')),
      stored: saves('POST /admin/login'),
    },
    {
      name: 'forgot password',
      source: `${PAGES}/AuthPage/components/ForgotPassword/index.js`,
      anonymous: true,
      open: visit('/admin/auth/forgot-password', field('email')),
      stored: mariadb('select reset_password_token from admin_users'),
    },
    {
      name: 'edit profile',
      alters: true,
      source: `${PAGES}/ProfilePage/index.js`,
      open: visit('/admin/me', field('firstname')),
      stored: saves('PUT /admin/users/me'),
    },
    {
      name: 'invite user',
      source: `${PAGES}/SettingsPage/pages/Users/ListPage/ModalForm/index.js`,
      open: visit('/admin/settings/users', field('firstname'), button('Invite new user')),
      within: DIALOG,
      stored: rows('admin_users'),
    },
    {
      name: 'new admin role',
      source: `${PAGES}/SettingsPage/pages/Roles/CreatePage/index.js`,
      open: visit('/admin/settings/roles/new', field('name')),
      stored: rows('admin_roles'),
    },
    {
      name: 'new API token',
      source: `${PAGES}/SettingsPage/pages/ApiTokens/EditView/index.js`,
      open: visit('/admin/settings/api-tokens/create', field('name')),
      stored: rows('strapi_api_tokens'),
    },
    {
      name: 'new transfer token',
      source: `${PAGES}/SettingsPage/pages/TransferTokens/EditView/index.js`,
      open: visit('/admin/settings/transfer-tokens/create', field('name')),
      stored: rows('strapi_transfer_tokens'),
    },
    {
      name: 'new article',
      source: ENTRY_FORM,
      open: visit('/admin/content-manager/collectionType/api::article.article/create', field('title')),
      stored: rows('articles'),
    },
    {
      name: 'new customer',
      source: ENTRY_FORM,
      open: visit('/admin/content-manager/collectionType/api::customer.customer/create', field('email')),
      stored: rows('customers'),
    },
    {
      name: 'new folder',
      source: 'plugin-upload/admin/src/components/EditFolderDialog/EditFolderDialog.js',
      open: visit('/admin/plugins/upload', field('name'), button('Add new folder')),
      within: DIALOG,
      stored: rows('upload_folders'),
    },
    {
      name: 'new locale',
      source: 'plugin-i18n/admin/src/components/ModalCreate/index.js',
      open: visit('/admin/settings/internationalization', field('displayName'), button('Add new locale')),
      within: DIALOG,
      stored: rows('i18n_locale'),
    },
    {
      name: 'new user role',
      source: 'plugin-users-permissions/admin/src/pages/Roles/CreatePage.js',
      open: visit('/admin/settings/users-permissions/roles/new', field('name')),
      stored: rows('up_roles'),
    },
  ],
} satisfies App;
