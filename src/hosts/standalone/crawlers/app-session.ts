// One session with an app, over plain HTTP. katana loses the cookies that a redirect sets, and its browser takes none.

const MAX_REDIRECTS = 10;
/** These describe one connection, or a body that `fetch` has already unpacked. */
export const HOP_HEADERS =
  /^(?:host|connection|keep-alive|upgrade|expect|transfer-encoding|(?:accept|content)-encoding|content-length)$/;

export interface Sending {
  method?: string;
  headers?: HeadersInit;
  body?: BodyInit;
}

export class AppSession {
  /** Each cookie's `Set-Cookie` line, by its name. All go to the one origin. */
  private readonly cookies = new Map<string, string>();

  constructor(readonly origin: string) {}

  get cookieHeader(): string {
    return [...this.cookies.values()]
      .flatMap((line) => (hasExpired(line) ? [] : line.split(';')[0]))
      .join('; ');
  }

  /** For a browser on another host, over HTTP. */
  get cookieLines(): string[] {
    return [...this.cookies.values()].map(forAnyHost);
  }

  end(): void {
    this.cookies.clear();
  }

  /** Follows no redirect. The session's cookies replace those of the same names in the request. */
  async send(url: string, { headers: given, ...rest }: Sending = {}): Promise<Response> {
    const headers = new Headers(given);
    const others = (headers.get('cookie')?.split(/; */) ?? []).filter(
      (pair) => !this.cookies.has(nameOf(pair)),
    );
    headers.set('cookie', [...others, this.cookieHeader].filter(Boolean).join('; '));
    const response = await fetch(url, { ...rest, headers, redirect: 'manual' });
    for (const line of response.headers.getSetCookie()) this.cookies.set(nameOf(line), line);
    return response;
  }

  /** Follows the redirects that stay on the origin. */
  async load(url: string, sending?: Sending): Promise<Response> {
    let response = await this.send(url, sending);
    for (let count = 0; count < MAX_REDIRECTS; count++) {
      const next =
        response.headers.has('location') && URL.parse(response.headers.get('location') ?? '', response.url);
      if (!next || next.origin !== this.origin) break;
      response = await this.send(next.href);
    }
    return response;
  }
}

export function forAnyHost(cookieLine: string): string {
  return cookieLine.replace(/; *domain=[^;]*/gi, '');
}

function nameOf(cookie: string): string {
  return cookie.split('=')[0].trim();
}

function hasExpired(line: string): boolean {
  const [, date = ''] = /; *expires=([^;]+)/i.exec(line) ?? [];
  return /; *max-age=(?:0|-\d+) *(?:;|$)/i.test(line) || Date.parse(date) < Date.now();
}
