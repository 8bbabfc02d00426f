import { join } from 'node:path';
import type { App, AppForm } from '../app.js';
import { distinct, formAt, installFolder, logLines, PASSWORD, sqlite } from '../common.js';
import { sqliteTables } from '../tables.js';

const account = { username: 'qa@example.com', password: PASSWORD };

const rows = (from: string): AppForm['stored'] => sqlite(`select count(*) from ${from}`);

/** The app redirects after a save, and shows the form again after a refusal. */
const saves = (view: string): AppForm['stored'] => logLines('handlers.log', `POST ${view} 302`);

const EVENT = '/orga/event/summit';
const ORGA = 'orga/templates/orga';
const BASE_FORM = `${ORGA}/includes/base_form.html`;

export default {
  name: 'pretalx',
  stack: 'Django',
  heldOut: true,
  startPath: '/orga/',
  account,
  source: () => ({ root: join(installFolder('pretalx'), 'packages', 'pretalx'), folders: ['.'] }),
  async logIn(page, { url }) {
    await page.goto(`${url}/orga/login/`);
    await page.fill('[name=login_email]', account.username);
    await page.fill('[name=login_password]', account.password);
    await page.press('[name=login_password]', 'Enter');
    await page.waitForURL('**/orga/event/**');
  },
  reset: sqlite('.restore seed.db'),
  handlers: distinct('handlers.log', /^\S+ \S+/gm),
  storage: {
    handlers: distinct('stored.log'),
    tables: sqliteTables,
    bookkeeping: /\.(last_login|updated)$/,
  },
  forms: [
    {
      name: 'login',
      source: 'common/templates/common/auth.html',
      anonymous: true,
      ...formAt('/orga/login/', 'login_email'),
      stored: sqlite('select last_login from person_user'),
    },
    {
      name: 'forgot password',
      source: `${ORGA}/auth/reset.html`,
      anonymous: true,
      ...formAt('/orga/reset/', 'login_email'),
      stored: sqlite('select pw_reset_token from person_user'),
    },
    {
      name: 'change password',
      alters: true,
      source: `${ORGA}/user.html`,
      line: 21,
      ...formAt('/orga/me', 'old_password'),
      stored: sqlite('select password from person_user'),
    },
    {
      name: 'new organiser',
      source: `${ORGA}/organiser/detail.html`,
      ...formAt('/orga/organiser/new', 'slug'),
      stored: rows('event_organiser'),
    },
    {
      name: 'new team',
      source: `${ORGA}/organiser/team/_form.html`,
      ...formAt('/orga/organiser/guild/teams/new/', 'can_change_teams'),
      stored: rows('event_team'),
    },
    {
      name: 'new proposal',
      source: `${ORGA}/submission/content.html`,
      ...formAt(`${EVENT}/submissions/new`, 'title'),
      stored: rows('submission_submission'),
    },
    {
      name: 'comment on a proposal',
      source: `${ORGA}/submission/comments.html`,
      ...formAt(`${EVENT}/submissions/TALKAA/comments/`, 'text'),
      stored: rows('submission_submissioncomment'),
    },
    {
      name: 'new tag',
      source: BASE_FORM,
      ...formAt(`${EVENT}/submissions/tags/new/`, 'tag'),
      stored: rows('submission_tag'),
    },
    {
      name: 'new track',
      source: BASE_FORM,
      ...formAt(`${EVENT}/cfp/tracks/new/`, 'color'),
      stored: rows('submission_track'),
    },
    {
      name: 'new session type',
      source: BASE_FORM,
      ...formAt(`${EVENT}/cfp/types/new/`, 'default_duration'),
      stored: rows('submission_submissiontype'),
    },
    {
      name: 'new custom field',
      source: `${ORGA}/cfp/question/_form.html`,
      ...formAt(`${EVENT}/cfp/questions/new/`, 'question_0'),
      stored: rows('submission_question'),
    },
    {
      name: 'new room',
      source: BASE_FORM,
      ...formAt(`${EVENT}/schedule/rooms/new/`, 'capacity'),
      stored: rows('schedule_room'),
    },
    {
      name: 'new mail template',
      source: BASE_FORM,
      ...formAt(`${EVENT}/mails/templates/new/`, 'subject_0'),
      stored: rows('mail_mailtemplate'),
    },
    {
      name: 'edit speaker',
      alters: true,
      source: `${ORGA}/speaker/form.html`,
      ...formAt(`${EVENT}/speakers/BOBBOB/`, 'biography'),
      stored: saves('orga:speakers.view'),
    },
  ],
} satisfies App;
