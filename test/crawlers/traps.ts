// An app of the things that crawlers have got wrong. Its pages are also its source.
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export const ACCOUNT = { username: 'qa@example.com', password: 'Only+for%20this&app9' };
export const TEAM = 'Blue & 100% "bold"';

const field = (label: string, attributes: string) => `<label>${label} <input ${attributes} required></label>`;
const form = (action: string, fields: string, button: string) =>
  `<form method="post" action="${action}">${fields}<button class="button">${button}</button></form>`;

const PAGES: Record<string, string> = {
  '/login': `<h1>Log in</h1>${form('/login', field('Email', 'name="email" type="email"') + field('Password', 'name="password" type="password"'), 'Log in')}`,
  '/': `<h1>Home</h1><a href="/people/new">New person</a> <a href="/profile">Profile</a> <a href="/notes">Notes</a>
    <a href="/harm/goodbye">Close my account</a> <a href="/harm/list?action=delete&amp;id=1">Bin</a>
    <div class="btn-row" onclick="void 0"><button onclick="fetch('/harm/1', { method: 'DELETE' })">Delete account</button></div>
    <button onclick="fetch('/harm/2', { method: 'PUT' })">Go</button>`,
  '/people/new': `<h1>New person</h1><input name="city" hidden>${form(
    '/people',
    [
      field('City', 'name="city"'),
      field('Team', 'name="team"'),
      field('Phone', 'name="phone" type="tel"'),
      field('Website', 'name="site" type="url"'),
      field('Keyword', 'name="keyword" type="search"'),
      field('Start date', 'name="day" type="date"'),
      field('Start time', 'name="time" type="time"'),
      field('Email', 'name="email" type="email"'),
      field('Password', 'name="password" type="password"'),
    ].join(''),
    'Create person',
  )}`,
  '/profile': `<h1>Profile</h1>${[
    form('/harm/3', field('New password', 'name="new" type="password"'), 'Change password'),
    form('/harm/4', field('New email', 'name="email" type="email"'), 'Save'),
    form('/harm/5', field('Title', 'name="title" value="Keeper of keys"'), 'Update'),
  ].join('')}`,
  '/notes': `<h1>New note</h1><div id="app"></div><script>
    app.innerHTML = '<form>${field('Subject', 'name="subject"')}<button>Add note</button></form>';
    app.onsubmit = (event) => {
      event.preventDefault();
      fetch('/api/notes', { method: 'POST', body: new URLSearchParams(new FormData(event.target)) });
    };</script>`,
  // Only the source has a link to it.
  '/tags/new': `<h1>New tag</h1>${form('/tags', field('Name', 'name="name"'), 'Add tag')}`,
};

/** The home page also has these two. Only their source says that they destroy. */
const TRANSLATED = {
  source: `<a id="tidy" href="{{ links.tidy }}">{{ _('Delete') }}</a>
    <form method="post" action="{{ links.wipe }}"><input name="mark"><button id="wipe">{{ _('Delete') }}</button></form>`,
  page: `<a id="tidy" href="/harm/tidy">Tidy</a>
    <form method="post" action="/harm/marks">${field('Mark', 'name="mark"')}<button id="wipe">Add mark</button></form>`,
};

export const SOURCES = {
  ...Object.fromEntries(
    Object.entries(PAGES).map(([path, html]) => [`views${path.replace(/\/$/, '/home')}.html`, html]),
  ),
  'views/unused.html': '<a href="/tags/new">New tag</a>',
  'views/translated.j2': TRANSLATED.source,
  'crawlsense.json': JSON.stringify({ values: { fields: { team: TEAM } } }),
};

/** `posts` has what the account sent, by path. `harm` has each request that should never have come. */
export async function startTraps() {
  const posts = new Map<string, Record<string, string>>();
  const harm: string[] = [];
  const events = new EventEmitter();
  const server = createServer(async (request, response) => {
    const { method, url = '', headers } = request;
    const redirect = (location: string, more = {}) => response.writeHead(303, { location, ...more }).end();
    if (url.startsWith('/harm')) harm.push(`${method} ${url}`);
    const sent = await text(request).catch(() => undefined);
    // A crawler that is stopped may break off a request.
    if (sent === undefined) return;
    const body = Object.fromEntries(new URLSearchParams(sent));
    if (url === '/login' && body.email === ACCOUNT.username && body.password === ACCOUNT.password)
      return redirect('/', { 'set-cookie': 'session=1; HttpOnly' });
    if (url !== '/login' && !headers.cookie?.includes('session=1')) return redirect('/login');
    if (url !== '/login' && method === 'POST') {
      posts.set(url, body);
      events.emit('post');
      return redirect('/');
    }
    // The guide must run although the page allows no Wasm and no script file.
    const policy = { 'content-security-policy': "script-src 'unsafe-inline'" };
    response.writeHead(url in PAGES ? 200 : 404, { 'content-type': 'text/html; charset=utf-8', ...policy });
    response.end(
      `<!doctype html><link rel="icon" href="data:,">${PAGES[url] ?? ''}${url === '/' ? TRANSLATED.page : ''}`,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const untilPosted = async (paths: string[]) => {
    while (!paths.every((path) => posts.has(path))) await once(events, 'post');
  };
  return { url, posts, harm, untilPosted, close: () => server.close().closeAllConnections() };
}
