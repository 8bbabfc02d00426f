import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';
import { crawl, type CrawlOptions, type Trace } from '../../../src/hosts/crawlee/index.js';
import { folderWith } from '../../support/cli.js';

interface Call {
  url: URL;
  form: URLSearchParams;
  cookie: string;
  headers: IncomingHttpHeaders;
  response: ServerResponse;
}

/** A page, or a function that gives one or answers by itself. Keys are paths, or `POST /path`. */
type Routes = Record<string, string | ((call: Call) => unknown)>;

const stops: (() => void)[] = [];

export function stopMocks() {
  for (const stop of stops.splice(0)) stop();
}

/** A site on loopback that logs each request. */
export async function mock(routes: Routes = {}) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, 'http://127.0.0.1');
    const body = await text(request).catch(() => '');
    if (url.pathname !== '/favicon.ico') requests.push(`${request.method} ${request.url} ${body}`.trim());
    const route =
      routes[request.method === 'GET' ? url.pathname : `${request.method} ${url.pathname}`] ??
      '<h1>Nothing</h1>';
    const page =
      typeof route === 'string'
        ? route
        : route({
            url,
            form: new URLSearchParams(body),
            cookie: request.headers.cookie ?? '',
            headers: request.headers,
            response,
          });
    if (typeof page === 'string')
      response.setHeader('content-type', 'text/html; charset=utf-8').end(`<!doctype html>${page}`);
  });
  const messages: string[] = [];
  new WebSocketServer({ server }).on('connection', (socket, request) => {
    requests.push(`SOCKET ${request.url}`);
    stops.push(() => socket.terminate());
    socket.on('message', (message) => {
      messages.push(String(message));
      socket.send('heard');
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  stops.push(stop);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, messages, stop };
}

export const redirect =
  (location: string, status = 302) =>
  ({ response }: Call) =>
    response.writeHead(status, { location }).end();

export const ACCOUNT = { username: 'wendy77', password: 'Tin-Lantern-58' };

export const loginForm = (action = '/session', script = '') =>
  `<h1>Log in</h1><form method="post" action="${action}" onsubmit="${script}">
  <label>User name <input name="username"></label><label>Password <input name="password" type="password"></label>
  <button>Log in</button></form>`;

/** A list of links, each named after its path. */
export const links = (...paths: string[]) =>
  paths.map((to) => `<a href="${to}">${to.slice(1)}</a>`).join(' ');

export async function crawled(url: string, options: CrawlOptions = {}) {
  const out = folderWith();
  const result = await crawl(url, { out, isolated: true, workers: 1, credentials: {}, ...options });
  const trace: Trace = JSON.parse(
    readFileSync(path.join(result.setAside?.folder ?? options.out ?? out, 'trace.json'), 'utf8'),
  );
  return { ...result, out, trace, names: result.states.map(({ name }) => name) };
}

/** The text of all the files in a folder, but for the runtime, which is the same for every crawl. */
export function allTextIn(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && entry.name !== 'runtime.cjs',
  );
  return files.map((file) => readFileSync(path.join(file.parentPath, file.name), 'utf8')).join('\n');
}
