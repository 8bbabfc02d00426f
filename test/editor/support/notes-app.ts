// A small app with a login, a form that it always refuses, a page that breaks, and one that never answers.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { ACCOUNT, PAGES, REFUSAL } from './notes-pages.js';

const REFUSED = PAGES['team.html'].replace(
  '"fault"></label>',
  `"fault" aria-invalid="true"></label><p id="fault" class="error">${REFUSAL}</p>`,
);

export async function serveNotes() {
  const server = createServer(async (request, response) => {
    const send = (status: number, html = '', headers = {}) =>
      response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(html);
    const sent = new URLSearchParams(await text(request));
    const route = `${request.method} ${request.url}`;
    if (route === 'GET /favicon.ico') return send(204);
    if (route === 'GET /never') return;
    if (route === 'POST /login' && Object.entries(ACCOUNT).every(([name, value]) => sent.get(name) === value))
      return send(303, '', { location: '/', 'set-cookie': 'session=open' });
    if (request.url === '/login') return send(200, PAGES['login.html']);
    if (!request.headers.cookie?.includes('session=open')) return send(303, '', { location: '/login' });
    if (route === 'GET /') return send(200, PAGES['home.html']);
    if (route === 'GET /teams/new') return send(200, PAGES['team.html']);
    if (route === 'POST /teams') return send(422, REFUSED);
    if (route === 'GET /stats') return send(500, '<h1>Internal Server Error</h1>');
    return send(404, '<h1>Not found</h1>');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
