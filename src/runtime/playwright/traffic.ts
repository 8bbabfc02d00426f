import type { Frame, Page, Request, Response } from 'playwright-core';
import type { Exchange } from '../live-page.js';

/** The requests that can change what a page shows. */
const ACTIVE_TYPES = new Set(['document', 'fetch', 'xhr', 'script', 'stylesheet']);

/** Records the requests of a frame's page from now on. */
export class Traffic {
  readonly exchanges: Exchange[] = [];
  private readonly open = new Map<Request, Exchange>();
  private readonly starts = new WeakMap<Exchange, number>();
  private readonly known = new WeakMap<Request, Exchange>();
  private readonly page: Page;
  /** Tells the requests that are not worth a wait, such as long polls. */
  isBackground: (exchange: Exchange) => boolean = () => false;

  constructor(private readonly frame: Frame) {
    this.page = frame.page();
    this.page.on('request', this.started).on('response', this.answered);
    this.page
      .on('requestfinished', this.ended)
      .on('requestfailed', this.ended)
      .on('framenavigated', this.navigated);
  }

  /** Grows with each request that begins or ends. */
  get changes(): number {
    const ended = this.exchanges.length - this.open.size;
    return this.exchanges.length + ended;
  }

  /** A document is on its way. */
  get isLoading(): boolean {
    return [...this.open.values()].some(({ isPage }) => isPage);
  }

  /** How many milliseconds ago the latest of the open requests began. */
  get waitingTime(): number {
    const latest = [...this.open.values()].findLast((exchange) => !this.isBackground(exchange));
    return latest ? performance.now() - (this.starts.get(latest) ?? 0) : Infinity;
  }

  /** Starts afresh. What is still open is no longer waited for. */
  forget(): void {
    this.exchanges.length = 0;
    this.open.clear();
  }

  stop(): void {
    this.page.off('request', this.started).off('response', this.answered);
    this.page
      .off('requestfinished', this.ended)
      .off('requestfailed', this.ended)
      .off('framenavigated', this.navigated);
  }

  private readonly started = (request: Request): void => {
    if (!ACTIVE_TYPES.has(request.resourceType())) return;
    const method = request.method();
    const isUpload = /^multipart\//i.test(request.headers()['content-type'] ?? '');
    const exchange: Exchange = {
      method,
      url: request.url(),
      isNavigation: request.isNavigationRequest(),
      isPage: request.isNavigationRequest() && this.isInOwnFrame(request),
      body: request.postDataBuffer()?.toString() ?? (isUpload ? undefined : ''),
      status: 0,
      isDone: false,
      redirectedFrom: this.known.get(request.redirectedFrom() ?? request),
      text: async () => (await (await request.response())?.text().catch(() => '')) ?? '',
    };
    this.exchanges.push(exchange);
    this.known.set(request, exchange);
    this.open.set(request, exchange);
    this.starts.set(exchange, performance.now());
  };

  private readonly answered = (response: Response): void => {
    const exchange = this.known.get(response.request());
    if (exchange) exchange.status = response.status();
    // A stream of events never ends.
    if (response.headers()['content-type']?.includes('event-stream')) this.ended(response.request());
  };

  private readonly ended = (request: Request): void => {
    const exchange = this.open.get(request);
    if (exchange) Object.assign(exchange, { isDone: true, failure: request.failure()?.errorText });
    this.open.delete(request);
  };

  /** From here on the document itself tells whether it is loading, and its body may stream without end. */
  private readonly navigated = (frame: Frame): void => {
    for (const [request, { isPage, status }] of this.open) {
      if (isPage && status > 0 && request.frame() === frame) this.ended(request);
    }
  };

  private isInOwnFrame(request: Request): boolean {
    try {
      return request.frame() === this.frame || request.frame() === this.page.mainFrame();
    } catch {
      // A pop-up's first request comes before its frame exists.
      return false;
    }
  }
}
