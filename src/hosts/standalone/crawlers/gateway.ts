// A proxy on loopback that katana crawls in the app's place. It holds the session, and lets through only what the
// crawl's policy allows. For katana's browser it adds the guide to each page. Otherwise it fills the forms itself.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { escapeAttribute } from 'entities/escape';
import type { OutgoingRequest } from '../../../crawl/policy/request-meaning.js';
import { judgeRequest } from '../../../crawl/policy/request-policy.js';
import type { Permit } from '../../../crawl/trace.js';
import { decodeSource } from '../../../read/decode.js';
import { escapedForPattern } from '../../../text/patterns.js';
import { AppSession, forAnyHost, HOP_HEADERS, type Sending } from './app-session.js';
import { readServedPage, type FormRequest } from './served-page.js';
import type { SitePolicy } from './site-policy.js';

/** The field by which a form that katana posts is known. */
const TICKET = 'crawlsense-form';
const TICKET_IN_BODY = new RegExp(`(?:^|&)${TICKET}=([\\w-]+)`);
const HAS_ADDRESSES = /^text\/|json|javascript|xml/;
/** The guide needs scripts and Wasm, which a policy may forbid. */
const POLICY_TAG = /<meta[^>]+http-equiv=["']?content-security-policy[^>]*>/gi;
const PAGE_START = /^(?:\s*<!doctype[^>]*>)?/i;
const HTML = { 'content-type': 'text/html; charset=utf-8' };

export class Gateway {
  origin = '';
  /** For katana's browser: the script that installs the guide. */
  guide: string | undefined;
  /** Its own pages lie where no other site can guess, since the guide may hold secrets. */
  private readonly ownPath = `/${crypto.randomUUID()}`;
  private readonly server = createServer((request, response) => void this.serve(request, response));
  private readonly tickets = new Map<string, FormRequest>();
  private readonly sentKeys = new Set<string>();
  /** The addresses of dangerous links, and those of harmless ones. One that is both may be loaded. */
  private readonly refused = new Set<string>();
  private readonly followed = new Set<string>();

  constructor(
    private readonly policy: SitePolicy,
    private readonly session: AppSession,
    /** Gets the account's session back. */
    private readonly logInAgain: () => Promise<unknown>,
  ) {}

  /** Gives the address of a page that links to the start and to each seed. */
  async open(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.origin = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this.origin + this.ownPath;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  /** A text with the gateway's addresses in place of the app's, and the reverse. */
  inward(text: string): string {
    return withOrigin(text, this.session.origin, this.origin);
  }

  outward(text: string): string {
    return withOrigin(text, this.origin, this.session.origin);
  }

  /** Whether a line of katana's output is about the gateway's own pages. In JSON, it would quote the guide's secrets. */
  isOwnResult(line: string): boolean {
    const entrance = this.origin + this.ownPath;
    return line === entrance || line.includes(`${entrance}.js`);
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const answer = await this.answer(request);
      const body = Buffer.from(await answer.arrayBuffer());
      const headers = [...answer.headers].filter(([name]) => !HOP_HEADERS.test(name));
      response.writeHead(answer.status, headers.flat()).end(body);
    } catch (error) {
      // The app is down, or has broken off its answer.
      response.writeHead(502).end((error as Error).message);
    }
  }

  private async answer(request: IncomingMessage): Promise<Response> {
    const { method = 'GET', url: path = '' } = request;
    if (`http://${request.headers.host}` !== this.origin || !path.startsWith('/'))
      return refusal('is for another host');
    if (path === this.ownPath) return this.entrance();
    if (path === `${this.ownPath}.js`)
      return new Response(this.guide, {
        headers: { 'content-type': 'text/javascript; charset=utf-8', 'cache-control': 'max-age=86400' },
      });

    const url = this.session.origin + path;
    const body = await buffer(request);
    const headers = Object.entries(request.headers).flatMap(([name, value]): [string, string][] =>
      HOP_HEADERS.test(name) ? [] : [[name, this.outward(String(value))]],
    );
    if (method === 'GET' || method === 'HEAD') {
      const isPage = (request.headers['sec-fetch-dest'] ?? 'document') === 'document';
      if (this.refused.has(url) && !this.followed.has(url)) return refusal('is that of a dangerous link');
      return this.forward({ url, method, kind: isPage ? 'page' : 'call', body: '' }, 'load', { headers });
    }
    if (this.guide === undefined) return this.post(TICKET_IN_BODY.exec(String(body))?.[1] ?? '', headers);
    // The guide has judged the click that sent it.
    const permit = this.policy.rules.secrets.hasPassword(String(body)) ? 'login' : 'create';
    return this.forward({ url, method, kind: 'call', body: String(body) }, permit, { headers, body });
  }

  /** katana leaves `+` and `%` unescaped, and can send no file and no name twice. So the form goes as it was filled. */
  private async post(ticket: string, headers: [string, string][]): Promise<Response> {
    const form = this.tickets.get(ticket);
    if (!form) return refusal('is no form that may be sent');
    if (this.sentKeys.has(form.key)) return refusal('has been sent already');
    this.sentKeys.add(form.key);
    const { url, method, permit } = form;
    const own = headers.filter(([name]) => name !== 'content-type');
    const before = this.session.cookieHeader;
    const answer = await this.forward(
      { url, method, kind: 'page', body: String(queryOf(form)) },
      permit,
      sendingOf(form, own),
    );
    // The app may have logged the new user in.
    if (permit === 'sign-up' && this.policy.hasAccount && this.session.cookieHeader !== before)
      await this.logInAgain();
    return answer;
  }

  private async forward(
    request: Omit<OutgoingRequest, 'headers'>,
    permit: Permit,
    sending: Sending,
  ): Promise<Response> {
    const headers = Object.fromEntries(new Headers(sending.headers));
    const { objection } = judgeRequest({ ...request, headers }, permit, this.policy.rules);
    if (objection) return refusal(objection.reason);
    return this.rewritten(await this.session.send(request.url, { ...sending, method: request.method }));
  }

  private async rewritten(response: Response): Promise<Response> {
    const { status, url } = response;
    const headers = new Headers();
    for (const [name, value] of response.headers)
      if (!name.startsWith('content-security-policy'))
        headers.append(name, name === 'set-cookie' ? forAnyHost(value) : this.inward(value));
    const type = headers.get('content-type') ?? '';
    if (!response.body || !HAS_ADDRESSES.test(type)) return new Response(response.body, { status, headers });
    if (!type.startsWith('text/html')) {
      // Latin-1 keeps every byte.
      const text = Buffer.from(await response.arrayBuffer()).toString('latin1');
      return new Response(Buffer.from(this.inward(text), 'latin1'), { status, headers });
    }
    const html = await htmlOf(response);
    headers.set('content-type', HTML['content-type']);
    return new Response(this.inward(this.guide ? this.withGuide(html) : await this.withTickets(html, url)), {
      status,
      headers,
    });
  }

  /** A part of a page, which a script puts in, has no `html` tag. */
  private withGuide(html: string): string {
    if (!/<(?:!doctype|html|body)/i.test(html)) return html;
    return html.replace(POLICY_TAG, '').replace(PAGE_START, `$&<script src="${this.ownPath}.js"></script>`);
  }

  /** Each form is renamed, so that katana sees none. Those that may be sent come again at the end, filled. */
  private async withTickets(html: string, url: string): Promise<string> {
    const { forms, links, refused } = await readServedPage(html, url, this.policy);
    for (const address of refused) this.refused.add(address);
    for (const link of links) this.followed.add(link.url);
    const stubs = forms.flatMap(({ request }) =>
      request && request.permit !== 'login' && !this.sentKeys.has(request.key) ? this.stubOf(request) : [],
    );
    return html.replace(/<(\/?)form(?=[\s>/])/gi, '<$1original-form') + stubs.join('\n');
  }

  /** It has the form's names and values for the sake of katana's output, secrets aside. */
  private stubOf(form: FormRequest): string {
    const entries = form.entries.map((entry) => (entry.isSecret ? { ...entry, value: '' } : entry));
    const query = queryOf({ entries });
    if (form.method === 'GET') return linkTo(`${form.url.split(/[?#]/)[0]}?${query}`);
    const ticket = crypto.randomUUID();
    this.tickets.set(ticket, form);
    const inputs = [[TICKET, ticket], ...query].map(
      ([name, value]) =>
        `<input type="hidden" name="${escapeAttribute(name)}" value="${escapeAttribute(value)}">`,
    );
    return `<form method="post" action="${escapeAttribute(form.url)}">${inputs.join('')}</form>`;
  }

  private entrance(): Response {
    const { seeds, job } = this.policy;
    const links = [...new Set([...seeds, job.url])].map(linkTo);
    const cookies = this.session.cookieLines.map((line): [string, string] => ['set-cookie', line]);
    return new Response(this.inward(`<!doctype html><title>Seeds</title>${links.join('<br>')}`), {
      headers: [...Object.entries(HTML), ...cookies],
    });
  }
}

/** By the charset of its header, or else as a saved page is read. */
export async function htmlOf(response: Response): Promise<string> {
  const [, charset] = /charset=["']?([\w-]+)/i.exec(response.headers.get('content-type') ?? '') ?? [];
  const bytes = new Uint8Array(await response.arrayBuffer());
  return charset ? new TextDecoder(charset).decode(bytes) : decodeSource(bytes);
}

/** A form's POST, with the headers by which apps check where it comes from. */
export function sendingOf(form: FormRequest, headers: [string, string][] = []): Sending {
  const parts = new FormData();
  for (const { name, value } of form.entries) parts.append(name, value);
  return {
    method: 'POST',
    headers: { ...Object.fromEntries(headers), origin: new URL(form.page).origin, referer: form.page },
    body: form.isMultipart ? parts : queryOf(form),
  };
}

/** `http://localhost` is not the origin of `http://localhost:5173/app.js`. */
function withOrigin(text: string, old: string, origin: string): string {
  return text.replace(new RegExp(`${escapedForPattern(old)}(?![.:]?[\\w-])`, 'g'), () => origin);
}

function queryOf({ entries }: Pick<FormRequest, 'entries'>): URLSearchParams {
  return new URLSearchParams(
    entries.map(({ name, value }) => [name, typeof value === 'string' ? value : value.name]),
  );
}

function linkTo(url: string): string {
  return `<a href="${escapeAttribute(url)}">${escapeAttribute(new URL(url).pathname)}</a>`;
}

function refusal(reason: string): Response {
  return new Response(`Crawlsense did not pass this request on: it ${reason}.`, { status: 403 });
}
