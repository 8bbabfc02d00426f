import type { App, AppForm } from '../app.js';
import { distinct, logged, logLines, PASSWORD, sqlite, visit } from '../common.js';
import { sqliteTables } from '../tables.js';

const account = { username: 'qa_admin', password: PASSWORD };

const rows = (from: string): AppForm['stored'] => sqlite(`select count(*) from ${from}`);

/** A save that changes nothing leaves no row. Redmine redirects after a save, and shows the form again after a refusal. */
const saves = (path: string): AppForm['stored'] => logLines('access.log', `POST ${path} 302`);

/** Redmine notes among a user's preferences what they looked at last. */
const LAST_VIEWED = /^:(recently_used_project_ids|gantt_\w+|activity_scope|diff_type):.*\n(- .*\n)*/gm;

export default {
  name: 'redmine',
  stack: 'Rails',
  heldOut: false,
  startPath: '/',
  account,
  source: () => ({ root: '/usr/share/redmine', folders: ['app', 'config', 'lib'] }),
  async logIn(page, { url }) {
    await page.goto(`${url}/login`);
    await page.fill('#username', account.username);
    await page.fill('#password', account.password);
    await page.click('#login-submit');
    await page.waitForSelector('#loggedas');
  },
  // Redmine drops its cached settings when it sees a newer one.
  reset: sqlite(
    '.restore seed.db',
    "update settings set updated_on = datetime('now', 'localtime', '+1 second')",
  ),
  handlers: (instance) =>
    new Set(
      logged(instance, 'instances/default/log/production.log', /Processing by (\S+#\w+)/g).map(
        ([, action]) => action,
      ),
    ),
  storage: {
    handlers: distinct('stored.log'),
    tables(instance) {
      const tables = sqliteTables(instance);
      for (const row of tables.user_preferences) row.others = String(row.others).replace(LAST_VIEWED, '');
      return tables;
    },
    bookkeeping: /\.(updated_on|last_login_on|lock_version|lft|rgt|\w+_count|last_(message|reply)_id)$/,
  },
  forms: [
    {
      name: 'login',
      source: 'app/views/account/login.html.erb',
      anonymous: true,
      open: visit('/login', '#login-form'),
      stored: rows("tokens where action = 'session'"),
    },
    {
      name: 'register',
      source: 'app/views/account/register.html.erb',
      anonymous: true,
      open: visit('/account/register', '#content form'),
      stored: rows('users'),
    },
    {
      name: 'change password',
      alters: true,
      source: 'app/views/my/password.html.erb',
      open: visit('/my/password', '#content form'),
      stored: sqlite("select hashed_password from users where login = 'qa_admin'"),
    },
    {
      name: 'my account',
      alters: true,
      source: 'app/views/my/account.html.erb',
      open: visit('/my/account', '#content form'),
      stored: saves('/my/account'),
    },
    {
      name: 'new project',
      source: 'app/views/projects/new.html.erb',
      open: visit('/projects/new', '#content form'),
      stored: rows('projects'),
    },
    {
      name: 'new issue',
      source: 'app/views/issues/new.html.erb',
      open: visit('/projects/shop/issues/new', '#issue-form'),
      stored: rows('issues'),
    },
    {
      name: 'edit issue',
      alters: true,
      source: 'app/views/issues/_edit.html.erb',
      open: visit('/issues/1', '#issue-form', '#content > .contextual .icon-edit'),
      within: '#issue-form',
      stored: saves('/issues/1'),
    },
    {
      name: 'relate issues',
      source: 'app/views/issues/_relations.html.erb',
      line: 18,
      open: visit('/issues/1', '#new-relation-form', '#relations .contextual a'),
      within: '#new-relation-form',
      stored: rows('issue_relations'),
    },
    {
      name: 'log time',
      source: 'app/views/timelog/new.html.erb',
      open: visit('/projects/shop/time_entries/new', '#content form'),
      stored: rows('time_entries'),
    },
    {
      name: 'new version',
      source: 'app/views/versions/new.html.erb',
      open: visit('/projects/shop/versions/new', '#content form'),
      stored: rows('versions'),
    },
    {
      name: 'new member dialog',
      source: 'app/views/members/_new_modal.html.erb',
      open: visit('/projects/shop/settings/members', '#ajax-modal form', '#tab-content-members .icon-add'),
      within: '#ajax-modal',
      stored: rows('members'),
    },
    {
      name: 'comment on news',
      source: 'app/views/news/show.html.erb',
      line: 54,
      open: visit('/news/1', '#add_comment_form', 'a:text-is("Add a comment")'),
      within: '#add_comment_form',
      stored: rows('comments'),
    },
    {
      name: 'new forum topic',
      source: 'app/views/messages/new.html.erb',
      open: visit('/boards/1/topics/new', '#message-form'),
      stored: rows('messages'),
    },
    {
      name: 'new wiki page',
      source: 'app/views/wiki/edit.html.erb',
      open: visit('/projects/shop/wiki/Guide/edit', '#wiki_form'),
      stored: rows('wiki_pages'),
    },
    {
      name: 'upload file',
      source: 'app/views/files/new.html.erb',
      open: visit('/projects/shop/files/new', '#content form'),
      stored: rows('attachments where container_id is not null'),
    },
    {
      name: 'new query',
      source: 'app/views/queries/new.html.erb',
      open: visit('/projects/shop/queries/new', '#query-form'),
      stored: rows('queries'),
    },
    {
      name: 'new user',
      source: 'app/views/users/new.html.erb',
      open: visit('/users/new', '#content form'),
      stored: rows('users'),
    },
    {
      name: 'new custom field',
      source: 'app/views/custom_fields/new.html.erb',
      open: visit('/custom_fields/new?type=IssueCustomField', '#content form'),
      stored: rows('custom_fields'),
    },
    {
      name: 'new LDAP mode',
      source: 'app/views/auth_sources/new.html.erb',
      open: visit('/auth_sources/new', '#content form'),
      stored: rows('auth_sources'),
    },
    {
      name: 'general settings',
      alters: true,
      source: 'app/views/settings/_general.html.erb',
      open: visit('/settings', '#tab-content-general form'),
      within: '#tab-content-general form',
      stored: rows("settings where name = 'app_title'"),
    },
  ],
} satisfies App;
