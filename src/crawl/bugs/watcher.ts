// All that goes wrong in one tab, as the browser tells it. Whether it is a bug is decided elsewhere.
import type { CDPSession, Page, Request, Response } from 'playwright-core';
import { until } from '../../runtime/settle.js';

interface Moment {
  /** In milliseconds. */
  time: number;
  /** The tab's address then, and how many documents it had shown. */
  page: string;
  document: number;
}

export interface StackFrame {
  url: string;
  functionName: string;
  lineNumber?: number;
  columnNumber?: number;
}

/** What a script threw, or wrote to the console. */
export interface Outcry extends Moment {
  kind: 'exception' | 'rejection' | 'console-error';
  text: string;
  /** Innermost first. */
  frames: StackFrame[];
}

/** A request that did not bring what it was for. */
export interface Mishap extends Moment {
  method: string;
  url: string;
  /** Playwright's resource type. `page` is the tab's own document, and `document` a frame's. */
  type: string;
  /** 0 where no answer came. */
  status: number;
  /** The browser's name for what kept the answer from coming. */
  failure?: string;
  contentType: string;
  text(): Promise<string>;
}

/** The page has reached for something that a crawl's tab lacks. */
export interface Lack extends Moment {
  what: 'opener' | 'service-worker';
  /** The code that has read `window.opener`. */
  reader?: StackFrame;
}

export interface Signs {
  outcries: Outcry[];
  mishaps: Mishap[];
  /** The mishaps of earlier steps in the same documents. */
  earlier: Mishap[];
  lacks: Lack[];
  /** The number of the document that the tab shows now. */
  document: number;
}

/** A value as the DevTools protocol describes it. */
interface Described {
  value?: unknown;
  description?: string;
  preview?: { properties: { name: string; value?: string }[] };
  subtype?: string;
}

const OPENER_READ = 'crawlsense: window.opener was read';
const WORKER_BLOCKED = 'Service Worker registration blocked';
/** The milliseconds that a step waits for its pictures and fonts, which nothing else does. */
const PICTURE_TIME = 1000;
/** A page that hangs has had no answer for this share of its time. */
const QUIET_SHARE = 1 / 3;
/** Of each kind, for each step. A script may fail in every frame of an animation. */
const MAX_SIGNS = 100;
const CODE_OR_PICTURE = /\.(?:m?js|css|png|jpe?g|gif|svg|webp|avif|woff2?)$/i;
const FORMAT_MARK = /%[sdifoOc]/g;

export class Watcher {
  private readonly outcries = new Map<number | symbol, Outcry>();
  private mishaps: Mishap[] = [];
  private earlier: Mishap[] = [];
  private lacks: Lack[] = [];
  private readonly pictures = new Set<Request>();
  private readonly answered = new WeakSet<Request>();
  private document = 0;
  private lastAnswer = 0;

  private constructor(private readonly page: Page) {}

  /** Playwright's own events do not tell a rejection from an exception, nor a script's complaint from the browser's. */
  static async open(page: Page, debugging: CDPSession): Promise<Watcher> {
    const watcher = new Watcher(page);
    watcher.hearScripts(debugging);
    watcher.hearRequests();
    await Promise.all([
      debugging.send('Runtime.enable'),
      debugging.send('Log.enable'),
      page.addInitScript(tellOfOpener, OPENER_READ),
    ]);
    return watcher;
  }

  /** What has happened since the last time. */
  async take(): Promise<Signs> {
    await until(async () => this.pictures.size === 0, PICTURE_TIME);
    const { outcries, mishaps, earlier, lacks, document } = this;
    const signs = { outcries: [...outcries.values()], mishaps, earlier, lacks, document };
    const lasts = (sign: Moment): boolean => sign.document === document;
    this.earlier = [...earlier, ...mishaps].filter(lasts).slice(-MAX_SIGNS);
    this.lacks = lacks.filter(lasts).slice(-MAX_SIGNS);
    this.mishaps = [];
    this.pictures.clear();
    outcries.clear();
    return signs;
  }

  /** For a visit that began at `start`, and was given up: a page that is still getting answers is slow, and does not hang. */
  isStillLoading(start: number): boolean {
    const now = performance.now();
    return now - this.lastAnswer < QUIET_SHARE * (now - start);
  }

  private get now(): Moment {
    return { time: performance.now(), page: this.page.url(), document: this.document };
  }

  private hearScripts(debugging: CDPSession): void {
    const note = (outcry: Omit<Outcry, keyof Moment>, id: number | symbol = Symbol()): void => {
      if (this.outcries.size < MAX_SIGNS) this.outcries.set(id, { ...outcry, ...this.now });
    };
    debugging.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.document++;
      this.pictures.clear();
    });
    debugging.on('Runtime.exceptionThrown', ({ exceptionDetails }) => {
      const { text, exception, stackTrace, url = '', exceptionId } = exceptionDetails;
      const kind = text.includes('(in promise)') ? 'rejection' : 'exception';
      const frames = stackTrace?.callFrames.length ? stackTrace.callFrames : [{ url, functionName: '' }];
      note({ kind, text: exception ? textOf(exception) : text, frames }, exceptionId);
    });
    // The promise has got a handler after all.
    debugging.on('Runtime.exceptionRevoked', ({ exceptionId }) => this.outcries.delete(exceptionId));
    debugging.on('Runtime.consoleAPICalled', ({ type, args, stackTrace }) => {
      const first = args[0]?.value;
      if (first === OPENER_READ)
        this.lacks.push({ what: 'opener', reader: stackTrace?.callFrames[1], ...this.now });
      else if (type === 'warning' && String(first).startsWith(WORKER_BLOCKED))
        this.lacks.push({ what: 'service-worker', ...this.now });
      else if (type === 'error' || type === 'assert')
        note({ kind: 'console-error', text: consoleLine(args), frames: stackTrace?.callFrames ?? [] });
    });
    // The browser's lines about requests say less than the requests do.
    debugging.on('Log.entryAdded', ({ entry: { level, source, text } }) => {
      if (level === 'error' && (source === 'security' || source === 'worker'))
        note({ kind: 'console-error', text, frames: [] });
    });
  }

  private hearRequests(): void {
    const { page, pictures, answered } = this;
    page.on('request', (request) => {
      if (['image', 'font'].includes(request.resourceType())) pictures.add(request);
    });
    page.on('response', (response) => {
      const request = response.request();
      pictures.delete(request);
      answered.add(request);
      this.lastAnswer = performance.now();
      if (response.status() >= 400 || isPageInPlaceOfFile(response)) this.noteMishap(request, response);
    });
    page.on('requestfailed', (request) => {
      pictures.delete(request);
      // A body that nobody reads counts as aborted.
      if (!answered.has(request)) this.noteMishap(request);
    });
  }

  private noteMishap(request: Request, response?: Response): void {
    if (this.mishaps.length === MAX_SIGNS) return;
    const isPage = request.isNavigationRequest() && response?.frame() === this.page.mainFrame();
    this.mishaps.push({
      method: request.method(),
      url: request.url(),
      type: isPage ? 'page' : request.resourceType(),
      status: response?.status() ?? 0,
      failure: request.failure()?.errorText,
      contentType: response?.headers()['content-type'] ?? '',
      text: async () => (await response?.text().catch(() => '')) ?? '',
      ...this.now,
    });
  }
}

/** The server of a single-page app answers any unknown address with its page. */
function isPageInPlaceOfFile(response: Response): boolean {
  return (
    response.status() === 200 &&
    ['script', 'stylesheet', 'image', 'font'].includes(response.request().resourceType()) &&
    Boolean(response.headers()['content-type']?.startsWith('text/html')) &&
    CODE_OR_PICTURE.test(new URL(response.url()).pathname)
  );
}

function textOf({ value, description, preview, subtype }: Described): string {
  if (subtype === 'error' || !preview) return description ?? String(value);
  return `{ ${preview.properties.map((property) => `${property.name}: "${property.value}"`).join(', ')} }`;
}

/** The arguments of a call to the console, as that would show them. */
function consoleLine(values: Described[]): string {
  const [first = '', ...rest] = values.map(textOf);
  const filled = first.replace(FORMAT_MARK, (mark) => {
    const text = rest.shift() ?? '';
    return mark === '%c' ? '' : text;
  });
  return [filled, ...rest].join(' ');
}

/** Runs in each document. A crawl opens a pop-up by its address, and so without the window that it may count on. */
function tellOfOpener(mark: string): void {
  const tell = console.debug;
  const original = Object.getOwnPropertyDescriptor(window, 'opener');
  const readers = new Set<string | undefined>();
  Object.defineProperty(window, 'opener', {
    ...original,
    get() {
      // After the error's name and this function comes the reader.
      const reader = new Error().stack?.split('\n')[2];
      if (!readers.has(reader)) tell(mark);
      readers.add(reader);
      return original?.get?.call(window);
    },
  });
}
