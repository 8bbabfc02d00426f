import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DOMParser } from 'linkedom';
import type { Page } from 'playwright-core';
import type { App, AppForm, Instance, Row, Tables } from '../app.js';
import { distinct, installFolder, logged, PASSWORD, visit } from '../common.js';

const account = { username: 'qa_admin', password: PASSWORD };

const TEMPLATES = 'templates/default';

async function logInAs(username: string, page: Page, { url }: Instance): Promise<void> {
  await page.goto(`${url}/Login.jsp`);
  await page.fill('#j_username', username);
  await page.fill('#j_password', PASSWORD);
  await page.click('[name=submitlogin]');
  await page.waitForURL(/Wiki\.jsp/);
}

function file(path: string): AppForm['stored'] {
  return ({ data }) => (existsSync(join(data, path)) ? readFileSync(join(data, path), 'utf8') : '');
}

function folder(path: string): AppForm['stored'] {
  return ({ data }) => (existsSync(join(data, path)) ? readdirSync(join(data, path)).sort().join('\n') : '');
}

/** The matches of a global pattern in a file, so that changes to its other entries do not count. */
function entries(path: string, pattern: RegExp): AppForm['stored'] {
  return (instance) =>
    logged(instance, path, pattern)
      .map(([match]) => match)
      .join('\n');
}

const users = entries('users.xml', /<user /g);

/** The elements of an XML file as rows: their attributes, and the names of their members. */
function elements(path: string, tag: string): Row[] {
  const document = new DOMParser().parseFromString(readFileSync(path, 'utf8'), 'text/xml');
  return [...document.querySelectorAll(tag)].map((element: Element) => ({
    key: element.getAttribute('uid') ?? element.getAttribute('name'),
    ...Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
    members: [...element.children].map((member) => member.getAttribute('principal')).sort(),
  }));
}

/** The text files under a folder as rows. */
function texts(path: string): Row[] {
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.txt'))
    .map((name) => ({ name, text: readFileSync(join(path, name), 'utf8').trim() }));
}

function tables({ data }: Instance): Tables {
  return {
    users: elements(join(data, 'users.xml'), 'user'),
    groups: elements(join(data, 'groups.xml'), 'group'),
    pages: texts(join(data, 'pages')),
    attachments: texts(join(data, 'attachments')),
  };
}

const SAVE_MESSAGE = /Saving page|Page successfully renamed|uploaded attachment/g;
const SAVED_COMMENT = /POST \/Comment\.jsp(?=\S* 302)/g;

/** The log tells of pages and attachments, but not of users and groups. */
function storingHandlers(instance: Instance): Set<string> {
  const saved = ['user', 'group'].flatMap((tag) => {
    const seeded = elements(join(import.meta.dirname, `seed.${tag}s.xml`), tag);
    return elements(join(instance.data, `${tag}s.xml`), tag)
      .filter((row) => !seeded.some((seed) => seed.key === row.key && seed.lastModified === row.lastModified))
      .map((row) => `${seeded.some(({ key }) => key === row.key) ? 'edit' : 'new'} ${tag}`);
  });
  const messages = [SAVE_MESSAGE, SAVED_COMMENT].flatMap((pattern) => [
    ...distinct('server.log', pattern)(instance),
  ]);
  return new Set([...messages, ...saved]);
}

export default {
  name: 'jspwiki',
  stack: 'Java, JSP',
  heldOut: false,
  startPath: '/Wiki.jsp',
  account,
  source: () => ({ root: join(installFolder('jspwiki'), 'war'), folders: [TEMPLATES] }),
  logIn: (page, instance) => logInAs(account.username, page, instance),
  // Only the users are put back. Each form has a page or group of its own.
  async reset({ url, data }) {
    copyFileSync(join(import.meta.dirname, 'seed.users.xml'), join(data, 'users.xml'));
    const { ok } = await fetch(`${url}/bench-reset.jsp`);
    if (!ok) throw new Error('JSPWiki did not read its users again.');
  },
  handlers: (instance) =>
    new Set(
      logged(instance, 'server.log', /ACCESS (\w+ \/(?:[\w/]+\.jsp|attach|ajax\/\w+))/g).map(
        ([, handler]) => handler,
      ),
    ),
  storage: { handlers: storingHandlers, tables, bookkeeping: /\.lastModified$/ },
  forms: [
    {
      name: 'login',
      source: `${TEMPLATES}/LoginContent.jsp`,
      line: 54,
      anonymous: true,
      open: visit('/Login.jsp', '#login'),
      within: '#login',
      stored: entries('server.log', /Successfully authenticated user \S+ \(custom auth\)/g),
    },
    {
      name: 'register',
      source: `${TEMPLATES}/LoginContent.jsp`,
      line: 189,
      anonymous: true,
      open: visit('/Login.jsp?tab=register', '#editProfile'),
      within: '#editProfile',
      stored: users,
    },
    {
      name: 'edit profile',
      alters: true,
      source: `${TEMPLATES}/ProfileTab.jsp`,
      line: 36,
      // A new login name would be written into the groups, so this must not be the administrator.
      async open(page, instance) {
        await page.context().clearCookies();
        await logInAs('bob', page, instance);
        await visit('/UserPreferences.jsp?tab=profile', '#editProfile')(page, instance);
      },
      within: '#editProfile',
      stored: entries('users.xml', /<user [^>]*uid="2"[^>]*>/g),
    },
    {
      name: 'new page',
      source: `${TEMPLATES}/editors/plain.jsp`,
      open: visit('/Edit.jsp?page=Guide', '#editform'),
      within: '#editform',
      stored: file('pages/Guide.txt'),
    },
    {
      name: 'edit page',
      alters: true,
      source: `${TEMPLATES}/editors/plain.jsp`,
      open: visit('/Edit.jsp?page=Notes', '#editform'),
      within: '#editform',
      // A save that changes nothing writes no file.
      stored: entries('server.log', /Saving page Notes\./g),
    },
    {
      name: 'new page in rich text',
      source: `${TEMPLATES}/editors/wysiwyg.jsp`,
      async open(page, { url }) {
        await page.goto(`${url}/Edit.jsp?page=Story`);
        await page.hover('#editform .config:has(.editor-type)');
        await page.click('.editor-type:text-is("wysiwyg")');
        await page.waitForSelector('#editform iframe');
      },
      within: '#editform',
      stored: file('pages/Story.txt'),
    },
    {
      name: 'comment',
      source: `${TEMPLATES}/editors/plain.jsp`,
      open: visit('/Comment.jsp?page=News', '#editform'),
      within: '#editform',
      stored: file('pages/News.txt'),
    },
    {
      name: 'attach file',
      source: `${TEMPLATES}/AttachmentTab.jsp`,
      line: 40,
      open: visit('/Upload.jsp?page=Main', '#uploadform'),
      within: '#uploadform',
      stored: folder('attachments/Main-att'),
    },
    {
      name: 'rename page',
      alters: true,
      source: `${TEMPLATES}/InfoContent.jsp`,
      line: 118,
      open: visit('/PageInfo.jsp?page=Draft', '#renameform'),
      within: '#renameform',
      stored: ({ data }) => String(existsSync(join(data, 'pages/Draft.txt'))),
    },
    {
      name: 'new group',
      source: `${TEMPLATES}/GroupTab.jsp`,
      line: 64,
      open: visit('/NewGroup.jsp', '#group'),
      within: 'form[action$="NewGroup.jsp"]',
      stored: entries('groups.xml', /<group /g),
    },
    {
      name: 'edit group',
      alters: true,
      source: `${TEMPLATES}/EditGroupContent.jsp`,
      open: visit('/EditGroup.jsp?group=Editors', '#editGroup'),
      within: '#editGroup',
      stored: entries('groups.xml', /<group [^>]*name="Editors"[^>]*>/g),
    },
    {
      name: 'new user',
      source: `${TEMPLATES}/admin/UserManagement.jsp`,
      line: 74,
      open: visit('/admin/Admin.jsp', '#adminuserform', 'a:text-is("Users")', '#adminuserform [value=Add]'),
      within: '#adminuserform',
      stored: users,
    },
  ],
} satisfies App;
