// Stops, from inside a page, the requests that the crawl's policy would stop.
import type { OutgoingRequest } from '../../../crawl/policy/request-meaning.js';

/** The Navigation API's event, which links, forms and scripts all set off. */
interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  formData: FormData | null;
}
declare const navigation: EventTarget;

/** All times are in milliseconds. A request that takes longer is a poll. */
const MAX_REQUEST_TIME = 5000;
/** A page that has not left by then has started a download. */
const MAX_LEAVING_TIME = 2000;

export class PageGuard {
  /** Until when each open request is waited for. */
  private readonly deadlines = new Map<object, number>();

  /** It must run before the page's own scripts. */
  constructor(private readonly allows: (request: OutgoingRequest) => boolean) {
    navigation.addEventListener('navigate', (event) => this.onNavigate(event as NavigateEvent));
    this.guardFetch();
    this.guardXhr();
    navigator.sendBeacon = () => true;
  }

  /** The page waits for an answer, or is about to be replaced. */
  get isWaiting(): boolean {
    return [...this.deadlines.values()].some((deadline) => performance.now() < deadline);
  }

  private onNavigate(event: NavigateEvent): void {
    const { destination, formData } = event;
    if (destination.sameDocument) return;
    if (this.passes('page', formData ? 'POST' : 'GET', destination.url, formData))
      this.deadlines.set(event, performance.now() + MAX_LEAVING_TIME);
    else event.preventDefault();
  }

  private guardFetch(): void {
    const send = fetch;
    window.fetch = async (input, init) => {
      const request = new Request(input, init);
      const body = init?.body ?? (await request.clone().text());
      if (!this.passes('call', request.method, request.url, body, request.headers))
        throw new TypeError('Crawlsense stopped this request.');
      this.deadlines.set(request, performance.now() + MAX_REQUEST_TIME);
      return send(request).finally(() => this.deadlines.delete(request));
    };
  }

  private guardXhr(): void {
    const { deadlines } = this;
    const passes = this.passes.bind(this);
    window.XMLHttpRequest = class extends XMLHttpRequest {
      #request = { method: 'GET', url: '', headers: new Headers() };

      override open(method: string, url: string | URL, ...rest: unknown[]): void {
        this.#request = { method: method.toUpperCase(), url: String(url), headers: new Headers() };
        super.open(method, url, ...(rest as [boolean]));
      }

      override setRequestHeader(name: string, value: string): void {
        super.setRequestHeader(name, value);
        this.#request.headers.append(name, value);
      }

      override send(body?: XMLHttpRequestBodyInit | null): void {
        const { method, url, headers } = this.#request;
        if (!passes('call', method, url, body, headers)) {
          this.dispatchEvent(new ProgressEvent('error'));
          return;
        }
        deadlines.set(this, performance.now() + MAX_REQUEST_TIME);
        this.addEventListener('loadend', () => deadlines.delete(this));
        super.send(body);
      }
    };
  }

  private passes(
    kind: 'page' | 'call',
    method: string,
    address: string,
    body: unknown,
    headers?: Headers,
  ): boolean {
    const url = new URL(address, document.baseURI);
    if (!url.protocol.startsWith('http')) return kind === 'call';
    const given = { ...Object.fromEntries(headers ?? []), Referer: location.href };
    return this.allows({ kind, method, url: url.href, body: textOf(body), headers: given });
  }
}

function textOf(body: unknown): string {
  if (!(body instanceof FormData))
    return typeof body === 'string' || body instanceof URLSearchParams ? String(body) : '';
  return String(
    new URLSearchParams([...body].filter((entry): entry is [string, string] => typeof entry[1] === 'string')),
  );
}
