import { join } from 'node:path';
import type { App, AppForm } from '../app.js';
import { distinct, formAt, installFolder, logLines, PASSWORD, sqlite } from '../common.js';
import { sqliteTables } from '../tables.js';

const account = { username: 'qa_admin', password: PASSWORD };

const rows = (from: string): AppForm['stored'] => sqlite(`select count(*) from ${from}`);

/** The app redirects after a save, and shows the form again after a refusal. */
const saves = (endpoint: string): AppForm['stored'] => logLines('handlers.log', `POST ${endpoint} 302`);

export default {
  name: 'flaskbb',
  stack: 'Flask, WTForms',
  heldOut: true,
  startPath: '/',
  account,
  source: () => ({ root: join(installFolder('flaskbb'), 'packages', 'flaskbb'), folders: ['.'] }),
  async logIn(page, { url }) {
    await page.goto(`${url}/auth/login`);
    await page.fill('[name=login]', account.username);
    await page.fill('[name=password]', account.password);
    await page.press('[name=password]', 'Enter');
    await page.waitForURL(`${url}/`);
  },
  reset: sqlite('.restore seed.db'),
  handlers: distinct('handlers.log', /^\S+ \S+/gm),
  storage: {
    handlers: distinct('stored.log'),
    tables: sqliteTables,
    bookkeeping: /\.(lastseen|last_\w+|login_attempts|views|\w+_count)$|^(topics|forums)read\./,
  },
  forms: [
    {
      name: 'login',
      source: 'templates/auth/login.html',
      anonymous: true,
      ...formAt('/auth/login', 'login'),
      stored: saves('auth.login'),
    },
    {
      name: 'register',
      source: 'templates/auth/register.html',
      anonymous: true,
      ...formAt('/auth/register', 'username'),
      stored: rows('users'),
    },
    {
      name: 'change password',
      alters: true,
      source: 'templates/user/change_password.html',
      ...formAt('/user/settings/password', 'old_password'),
      stored: sqlite('select password from users'),
    },
    {
      name: 'change email',
      alters: true,
      source: 'templates/user/change_email.html',
      ...formAt('/user/settings/email', 'old_email'),
      stored: sqlite('select email from users'),
    },
    {
      name: 'edit details',
      alters: true,
      source: 'templates/user/change_user_details.html',
      ...formAt('/user/settings/user-details', 'location'),
      stored: saves('user.change_user_details'),
    },
    {
      name: 'new topic',
      source: 'templates/forum/new_topic.html',
      ...formAt('/1/topic/new', 'title'),
      stored: rows('topics'),
    },
    {
      name: 'new post',
      source: 'templates/forum/new_post.html',
      ...formAt('/topic/2/post/new', 'content'),
      stored: rows('posts'),
    },
    {
      name: 'quick reply',
      source: 'templates/forum/topic.html',
      line: 232,
      ...formAt('/topic/2', 'content'),
      stored: rows('posts'),
    },
    {
      name: 'report a post',
      source: 'templates/forum/report_post.html',
      ...formAt('/post/2/report', 'reason'),
      stored: rows('reports'),
    },
    {
      name: 'new group',
      source: 'templates/management/group_form.html',
      ...formAt('/admin/groups/add', 'description'),
      stored: rows('groups'),
    },
    {
      name: 'new category',
      source: 'templates/management/category_form.html',
      ...formAt('/admin/category/add', 'title'),
      stored: rows('categories'),
    },
    {
      name: 'new forum',
      source: 'templates/management/forum_form.html',
      ...formAt('/admin/forums/add', 'title'),
      stored: rows('forums'),
    },
    {
      name: 'edit forum',
      alters: true,
      source: 'templates/management/forum_form.html',
      ...formAt('/admin/forums/1/edit', 'title'),
      stored: saves('management.edit_forum'),
    },
  ],
} satisfies App;
