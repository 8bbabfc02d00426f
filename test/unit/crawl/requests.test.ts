import assert from 'node:assert/strict';
import type { OutgoingRequest } from '../../../src/crawl/policy/request-meaning.js';
import { judgeRequest, type Rules, submitPolicy } from '../../../src/crawl/policy/request-policy.js';
import { Scope } from '../../../src/crawl/policy/scope.js';
import { Redactor } from '../../../src/crawl/redactor.js';
import type { Permit } from '../../../src/crawl/trace.js';

const START = new URL('http://localhost/');

/** `line` is a method, an address and a body. */
function objection(
  line: string,
  permit: Permit,
  more: Partial<OutgoingRequest> = {},
  rules: Partial<Rules> = {},
) {
  const [, method, address, body] = /^(\w+) (\S+) ?(.*)$/s.exec(line)!;
  const request: OutgoingRequest = {
    url: new URL(address, START).href,
    method,
    body,
    kind: 'call',
    headers: {},
    ...more,
  };
  return judgeRequest(request, permit, {
    scope: new Scope(START, { allowOrigin: ['http://localhost:4000'] }),
    submit: 'all',
    allowDangerous: false,
    secrets: new Redactor({ username: 'admin', password: 'hunter-2' }),
    sessionTokens: new Set(['0a1b2c3d4e']),
    ...rules,
  }).objection;
}

const graphql = (query: string) => `POST /graphql ${JSON.stringify({ query })}`;

describe('what a crawl may send', () => {
  it('is forms on loopback only, unless it is told otherwise', () => {
    const policyOn = (host: string, hasAccount = false) =>
      submitPolicy(new URL(`http://${host}/`), hasAccount);
    for (const host of ['localhost:3000', 'LOCALHOST', 'shop.localhost', '127.8.0.1', '127.1', '[::1]'])
      assert.equal(policyOn(host), 'all', host);
    for (const host of [
      'example.com',
      'localhost.example.com',
      '127.0.0.1.example.com',
      'notlocalhost',
      '[2001:db8::1]',
    ])
      assert.deepEqual([policyOn(host), policyOn(host, true)], ['none', 'login'], host);
    assert.equal(objection('POST /notes', 'add', {}, { submit: 'login' })?.allowedBy, '--submit all');
    assert.equal(objection('POST /session', 'login', {}, { submit: 'login' }), undefined);
    assert.equal(objection('POST /session', 'login', {}, { submit: 'none' })?.allowedBy, '--submit login');
  });

  it('is what reads, after a click of unknown effect', () => {
    const reads = [
      'GET /items/5/edit',
      'GET /archive/2020',
      'GET /api/archive/items',
      'GET /a?token=0a1b2c3d4e',
      'POST /items/search',
      'POST /auth/refresh',
    ];
    for (const line of [
      ...reads,
      'POST /rpc {"method":"items.list"}',
      graphql('query { deleted { id } }'),
      graphql('{ me { id } }'),
    ])
      assert.equal(objection(line, 'look'), undefined, line);
    const writes = [
      'POST /items/5',
      'POST /list/5/x',
      'POST /lists',
      'POST /views/5',
      'GET /items/5/approve',
      'GET /p.php?action=activate',
      'GET /a?sesskey=x1y2z3',
    ];
    for (const line of [
      ...writes,
      'POST /list/5',
      graphql('mutation { getRid(id: 1) }'),
      graphql('query A { a } mutation B { b }'),
    ])
      assert.equal(objection(line, 'look')?.allowedBy, '--allow-dangerous', line);
  });

  it('is the renewal of its token that a page asks for as it loads, but not after a click', () => {
    for (const line of ['POST /admin/renew-token', 'POST /auth/session/renew']) {
      assert.equal(objection(line, 'load'), undefined, line);
      assert.ok(objection(line, 'look'), line);
    }
    assert.ok(objection('POST /tokens/3/renew', 'load'));
  });

  it('is no change and no deletion in disguise, whatever the button says', () => {
    const multipart = 'POST /a --x\r\nContent-Disposition: form-data; name="_method"\r\n\r\ndelete\r\n--x--';
    const harms = [
      'DELETE /a',
      'PATCH /a/1',
      'POST /a?_method=DELETE',
      'POST /a _method=put',
      'POST /a {"_method":"DELETE"}',
      multipart,
    ];
    const mutations = [
      'mutation { addTag: deleteTag(id: 1) }',
      'mutation { addTag updateUser }',
      'mutation { ...F } fragment F on M { a }',
    ];
    for (const line of [
      ...harms,
      'POST /a action=trash',
      'POST /plugins/1/activate',
      ...mutations.map(graphql),
    ])
      assert.ok(objection(line, 'add'), line);
    assert.ok(objection('POST /a', 'add', { headers: { 'X-HTTP-Method-Override': 'DELETE' } }));
    assert.ok(
      objection('POST /a', 'look', {
        headers: { 'X-HTTP-Method-Override': 'GET' },
        url: 'http://localhost/a/delete',
      }),
    );
    for (const line of [
      'POST /notes text=Delete+this',
      'POST /users password=other',
      graphql('mutation { createTag }'),
    ])
      assert.equal(objection(line, 'add'), undefined, line);
  });

  it('is a draft from a page that creates, but not the record that the page lies under', () => {
    const from = { headers: { Referer: 'http://localhost/teams/red/posts/new' } };
    assert.equal(objection('PUT /api/posts/12', 'create', from), undefined);
    assert.ok(objection('PUT /api/teams/red', 'create', from));
    assert.ok(objection('PATCH /api/users/me', 'create', from));
    assert.equal(objection('POST /account/addresses', 'add'), undefined);
  });

  it("is nothing that touches the account's access, even where all else is allowed", () => {
    const all = { allowDangerous: true };
    assert.equal(objection('DELETE /items/5', 'dangerous', {}, all), undefined);
    for (const line of [
      'PATCH /users/me',
      'POST /my/api_key',
      'DELETE /account',
      'POST /x old=hunter-2',
      'GET /logout',
      graphql('mutation { disableTwoFactor }'),
    ]) {
      const against = objection(line, 'dangerous', {}, all);
      assert.ok(against && !against.allowedBy, line);
    }
  });

  it('is only plain loads to an origin that was not allowed, and those without a credential', () => {
    const load = (url: string) => objection(`GET ${url}`, 'load', { kind: 'asset' });
    assert.equal(load('https://example.com/admin/theme.css'), undefined);
    for (const url of [
      'https://example.com/?u=admin',
      'https://localhost/hunter-2',
      'http://hunter-2.example.com/',
    ])
      assert.match(load(url)!.reason, /credential/);
    assert.equal(objection('GET http://localhost:4001/data', 'load')?.allowedBy, '--allow-origin');
    assert.equal(objection('POST http://localhost:4000/session p=hunter-2', 'login'), undefined);
  });
});
