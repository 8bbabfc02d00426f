import type { BrowserContext, CDPSession, Dialog, Page, WebSocketRoute } from 'playwright-core';
import { dangerPhrases } from '../analysis/clickables/danger-phrases.js';
import type { ControlLocator } from '../runtime/in-page/control-agent.js';
import { isGone, type Exchange, type Point } from '../runtime/live-page.js';
import { RemotePage } from '../runtime/playwright/remote-page.js';
import { until } from '../runtime/settle.js';
import { conceptsIn } from './action-words.js';
import { Watcher } from './bugs/watcher.js';
import type { Write } from './crawl-result.js';
import type { Guard, Refusal, Sender } from './guard.js';
import type { Patience } from './patience.js';
import { dangerous, FOREIGN, objectionToPermit } from './policy/request-policy.js';
import type { Control } from './screen.js';
import type { Permit, Press } from './trace.js';

/** What has happened in a tab since it was last asked. */
export interface Effects {
  exchanges: Exchange[];
  /** The requests that the guard stopped. */
  refusals: Refusal[];
  /** Those that it let write. */
  writes: Write[];
  /** The addresses of the windows that the page opened. */
  popups: string[];
}

/** No transition is worth a wait. */
const ANIMATION_SPEED = 20;
/** In milliseconds. */
const CLOSING_TIME = 10_000;
/** With these, the page was replaced before it had loaded, or the browser showed none. The requests tell more. */
const NO_PAGE =
  /ERR_ABORTED|Download is starting|ERR_HTTP_RESPONSE_CODE|ERR_INVALID_AUTH|interrupted by another navigation/;

/** A page under guard. It waits for the effects of each action, answers dialogs, and closes pop-ups. */
export class Tab implements Sender {
  permit: Permit = 'load';
  private id = '';
  private effects: Effects = noEffects();

  private constructor(
    readonly page: Page,
    readonly live: RemotePage,
    readonly debugging: CDPSession,
    readonly watcher: Watcher,
    private readonly guard: Guard,
    private readonly patience: Patience,
  ) {}

  static async open(context: BrowserContext, guard: Guard, patience: Patience): Promise<Tab> {
    const page = await context.newPage();
    // The crawl has a deadline for each visit as a whole.
    page.setDefaultTimeout(0);
    const debugging = await context.newCDPSession(page);
    const watcher = await Watcher.open(page, debugging);
    const tab = new Tab(page, await RemotePage.open(page), debugging, watcher, guard, patience);
    tab.live.traffic.isBackground = patience.isPoll;
    page.on('dialog', (dialog) => void tab.answer(dialog).catch(() => 'The page has gone.'));
    tab.live.answerDialogs();
    page.on('popup', (popup) => {
      tab.effects.popups.push(popup.url());
      popup.close().catch(() => 'The browser has gone.');
    });
    await page.routeWebSocket(/./, (socket) => tab.relay(socket));

    debugging.on('Page.frameAttached', ({ frameId }) => guard.senders.set(frameId, tab));
    debugging.on('Page.frameDetached', ({ frameId }) => guard.senders.delete(frameId));
    await debugging.send('Page.enable');
    await page.addInitScript(dropSpeculationRules);
    await debugging.send('Animation.setPlaybackRate', { playbackRate: ANIMATION_SPEED });
    tab.id = (await debugging.send('Page.getFrameTree')).frameTree.frame.id;
    guard.senders.set(tab.id, tab);
    return tab;
  }

  /** Chromium forgets a call to close if a document comes at that moment, and Playwright would wait for ever. */
  async close(): Promise<void> {
    const { page, debugging } = this;
    await until(async () => {
      debugging.send('Target.closeTarget', { targetId: this.id }).catch(() => 'It has closed.');
      return page.isClosed();
    }, CLOSING_TIME);
  }

  refused(refusal: Refusal): void {
    this.effects.refusals.push(refusal);
  }

  wrote(write: Write): void {
    this.effects.writes.push(write);
  }

  takeEffects(): Effects {
    const effects = { ...this.effects, exchanges: [...this.effects.exchanges, ...this.live.exchanges] };
    this.live.traffic.forget();
    this.effects = noEffects();
    return effects;
  }

  /** Does something with a permit, and waits for all that follows. `live.exchanges` then has its requests alone. */
  async act<Result>(permit: Permit, action: () => Promise<Result>): Promise<Result> {
    this.effects.exchanges.push(...this.live.exchanges);
    this.live.traffic.forget();
    const earlier = this.effects.refusals.length;
    this.permit = permit;
    try {
      const result = await action();
      const isHampered = (): boolean =>
        this.effects.refusals.slice(earlier).some(({ kind }) => kind === 'call');
      await this.patience.waitFor(this.live, isHampered, permit === 'load');
      return result;
    } finally {
      // What an unknown click has put off must not pass for part of a page's loading.
      this.permit = permit === 'look' ? permit : 'load';
    }
  }

  /** Loads an address afresh. */
  async load(url: string): Promise<void> {
    const { page } = this;
    const staysInDocument = url.includes('#') && url.split('#')[0] === page.url().split('#')[0];
    try {
      await page.goto(url, { waitUntil: 'domcontentloaded' });
      if (staysInDocument) await page.reload({ waitUntil: 'domcontentloaded' });
    } catch (error) {
      if (!NO_PAGE.test((error as Error).message)) throw error;
    }
  }

  /** Where the mouse reaches a control and none of `others`, if it does, and how a test would find it. */
  async aim({ element }: Control, others: Control[]): Promise<{ point?: Point; locator: ControlLocator }> {
    const { controls } = this.live;
    const indexes = others.map((other) => other.element.index);
    const [point, locator] = await Promise.all([
      controls.aim(element.index, indexes),
      controls.locate(element.index),
    ]);
    return { point, locator };
  }

  /** Without a point, the click is sent to the element itself. */
  async press(kind: Press['kind'], { element }: Control, point: Point | undefined): Promise<void> {
    const { mouse } = this.page;
    if (point) return kind === 'click' ? mouse.click(point.x, point.y) : mouse.move(point.x, point.y);
    await this.live.controls
      .click(element.index)
      .catch((error: Error) => isGone(error) || Promise.reject(error));
  }

  /** It leaves any page, and confirms only a question about creating or saving, in an action that may write. */
  private answer(dialog: Dialog): Promise<void> {
    const message = dialog.message();
    const isWanted =
      this.permit !== 'load' &&
      this.permit !== 'look' &&
      ['create', 'contribute', 'save'].includes(conceptsIn(message)[0]);
    const isHarmless = this.permit === 'dangerous' || (isWanted && !dangerPhrases().inText(message));
    const agrees = dialog.type() === 'beforeunload' || (dialog.type() === 'confirm' && isHarmless);
    return agrees ? dialog.accept() : dialog.dismiss();
  }

  /** What a message means cannot be told, so none goes out that a click of unknown effect has set off. */
  private relay(socket: WebSocketRoute): void {
    const { rules } = this.guard;
    const what = socket.url();
    const objection = rules.scope.allowsOrigin(what) ? objectionToPermit('add', rules) : FOREIGN;
    if (objection) {
      this.refused({ what, kind: 'part', ...objection });
      return void socket.close().catch(() => 'The page has gone.');
    }
    const server = socket.connectToServer();
    socket.onMessage((message) => {
      if (this.permit === 'look')
        return this.refused({
          what,
          kind: 'call',
          ...dangerous('may write, after a click that is not known to create'),
        });
      if (this.permit !== 'load')
        this.effects.writes.push({ method: 'SOCKET', url: what, permit: this.permit });
      server.send(message);
    });
  }
}

/** Runs in each document. What a browser loads on speculation passes no guard, be it a log-out. */
function dropSpeculationRules(): void {
  new MutationObserver(() => {
    for (const script of document.querySelectorAll('script[type=speculationrules i]')) script.remove();
  }).observe(document, { childList: true, subtree: true });
}

function noEffects(): Effects {
  return { exchanges: [], refusals: [], writes: [], popups: [] };
}
