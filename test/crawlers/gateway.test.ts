// katana.mjs with a stand-in for katana, so that the tests can send the gateway's requests themselves.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { createServer, request, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { generateInto } from '../../bench/targets/generated.js';
import { folderWith } from '../support/cli.js';

/** Its second argument is the address to start from. It reports the guide's script, and then one page. */
const KATANA = `#!/bin/sh
echo "$2" >&2
echo "{\\"endpoint\\":\\"$2.js\\"}"
echo "\${2%/*}/page"
exec sleep 600
`;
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

const firstLine = async (input) => (await once(createInterface({ input }), 'line'))[0];

describe("katana's gateway", function () {
  this.timeout(200_000);
  let app, other, program, gateway: URL, printed: string;

  before(async () => {
    other = await serve((_, response) => response.end());
    app = await serve(({ url }, response) => {
      if (url === '/away') response.writeHead(302, { location: other.origin }).end();
      else if (url === '/torn')
        response.writeHead(200, { 'content-type': 'image/png' }).write('x', () => response.destroy());
      else if (url === '/origins')
        response.writeHead(200, { 'content-type': 'text/plain' }).end(`${app.origin}/a ${app.origin}0/a`);
      else response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
    });
    const folder = folderWith({ katana: KATANA });
    chmodSync(path.join(folder, 'katana'), 0o755);
    generateInto(folder, 'katana', [folderWith({ 'a.j2': SOURCE })]);
    const env = { PATH: [folder, process.env.PATH].join(path.delimiter) };
    program = spawn(process.execPath, ['katana.mjs', app.origin], { cwd: folder, env });
    const lines = await Promise.all([program.stderr, program.stdout].map(firstLine));
    [gateway, printed] = [new URL(lines[0]), lines[1]];
  });
  after(() => [program?.kill(), app?.close(), other?.close()]);

  const textOf = async (address: string) => (await fetch(gateway.origin + address)).text();
  async function statusOf(address: string, headers = {}) {
    const [response] = await once(request(gateway.origin, { path: address, headers }).end(), 'response');
    return response.resume().statusCode;
  }

  it('listens on loopback alone', () => {
    const port = Number(gateway.port).toString(16).toUpperCase().padStart(4, '0');
    // Linux lists each listener with no remote address, and spells 127.0.0.1 backwards.
    const listeners = readFileSync('/proc/net/tcp', 'utf8').match(
      new RegExp(`\\w{8}(?=:${port} 0{8}:0000)`, 'g'),
    );
    assert.deepEqual(listeners, ['0100007F']);
  });

  it('passes requests to the app alone', async () => {
    const { host } = new URL(other.origin);
    const statuses = [
      await statusOf(`${other.origin}/`),
      await statusOf('/', { host }),
      await statusOf('/away'),
    ];
    await statusOf(`//${host}/`);
    assert.deepEqual([statuses, other.asked], [[403, 403, 302], []]);
  });

  it('keeps off the controls that only the source knows to be dangerous', async () => {
    const actions = (await textOf('/')).match(/(?<=<form method="post" action=")[^"]+/g);
    assert.deepEqual(actions, [`${gateway.origin}/tags`]);
    assert.deepEqual([await statusOf('/tidy'), app.asked.includes('/tidy')], [403, false]);
  });

  it('outlasts an answer that breaks off', async () => {
    assert.deepEqual([await statusOf('/torn'), await statusOf('/')], [502, 200]);
  });

  it("leaves alone an origin that only starts as the app's does", async () => {
    assert.equal(await textOf('/origins'), `${gateway.origin}/a ${app.origin}0/a`);
  });

  it("prints the app's addresses, and nothing of the guide", () =>
    assert.equal(printed, `${app.origin}/page`));
});
