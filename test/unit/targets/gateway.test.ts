import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { writeTarget } from '../../../src/emit/targets/target.js';
import { AppSession } from '../../../src/hosts/standalone/crawlers/app-session.js';
import { Gateway } from '../../../src/hosts/standalone/crawlers/gateway.js';
import { SitePolicy } from '../../../src/hosts/standalone/crawlers/site-policy.js';
import { planOf } from '../../support/forms.js';

const SOURCE = `<a id="tidy" href="{{ tidy }}">{{ _('Delete') }}</a><button id="wipe">{{ _('Delete') }}</button>`;
const PAGE = `<a id="tidy" href="/tidy">Tidy</a>
  <form method="post" action="/marks"><input name="mark"><button id="wipe">Add mark</button></form>
  <form method="post" action="/tags"><input name="name"><button>Add tag</button></form>`;

async function serve(answer: RequestListener) {
  const asked: string[] = [];
  const server = createServer((incoming, response) => {
    asked.push(incoming.url!);
    answer(incoming, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, asked, close: () => server.close().closeAllConnections() };
}

describe("katana's gateway", () => {
  let app, other, gateway;
  before(async () => {
    other = await serve((_, response) => response.end());
    app = await serve(({ url }, response) => {
      if (url === '/away') response.writeHead(302, { location: other.origin }).end();
      else if (url === '/torn')
        response.writeHead(200, { 'content-type': 'image/png' }).write('x', () => response.destroy());
      else response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
    });
    const { files } = await writeTarget(await planOf({ 'a.j2': SOURCE }, { controls: true }), 'katana');
    const job = { site: JSON.parse(files[0].text), url: `${app.origin}/`, variables: {}, tag: 'bcdfg' };
    gateway = new Gateway(new SitePolicy(job), new AppSession(app.origin), async () => false);
    await gateway.open();
  });
  after(() => [gateway, app, other].forEach((server) => server.close()));

  async function statusOf(path: string, headers = {}) {
    const [response] = await once(request(gateway.origin, { path, headers }).end(), 'response');
    return response.resume().statusCode;
  }

  it('listens on loopback, and passes requests to the app alone', async () => {
    const { host } = new URL(other.origin);
    const statuses = [
      await statusOf(`${other.origin}/`),
      await statusOf('/', { host }),
      await statusOf('/away'),
    ];
    await statusOf(`//${host}/`);
    assert.deepEqual(
      [gateway.server.address().address, statuses, other.asked],
      ['127.0.0.1', [403, 403, 302], []],
    );
  });

  it('keeps off the controls that only the source knows to be dangerous', async () => {
    const html = await (await fetch(`${gateway.origin}/`)).text();
    assert.deepEqual(html.match(/(?<=<form method="post" action=")[^"]+/g), [`${gateway.origin}/tags`]);
    assert.deepEqual([await statusOf('/tidy'), app.asked.includes('/tidy')], [403, false]);
  });

  it('outlasts an answer that breaks off', async () => {
    assert.deepEqual([await statusOf('/torn'), await statusOf('/')], [502, 200]);
  });

  it("leaves alone an origin that only starts as the app's does", () => {
    const local = new Gateway(gateway.policy, new AppSession('http://localhost'), async () => false);
    local.origin = 'GATEWAY';
    const others = 'http://localhost:5173/a.js http://localhost.test/';
    assert.equal(
      local.inward(`"http://localhost" http://localhost/a ${others}`),
      `"GATEWAY" GATEWAY/a ${others}`,
    );
  });
});
