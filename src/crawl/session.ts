import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import { isGone } from '../runtime/live-page.js';
import { equip } from '../runtime/playwright/remote-agent.js';
import { withoutAnchor } from './address.js';
import type { Guard } from './guard.js';
import { Navigator } from './navigator.js';
import type { Observer, Witness } from './observers.js';
import type { Patience } from './patience.js';
import { type Readers, readScreen, type Screen } from './screen.js';
import { Tab } from './tab.js';
import type { Permit, Role } from './trace.js';

export type StorageState = Exclude<BrowserContextOptions['storageState'], string | undefined>;

export interface Equipment extends Readers {
  guard: Guard;
  patience: Patience;
  observers: Observer[];
}

/** A narrow window folds an app's menus away. */
const VIEWPORT = { width: 1400, height: 900 };
/** At a page that keeps moving on by itself. */
const MAX_LOOKS = 3;

/** One user's stay in the app: cookies and a cache of its own, and one tab. */
export class Session {
  role: Role = 'guest';
  /** What the tab showed at the last look. */
  screen: Screen | undefined;
  /** The step of the trace that left the tab as it is, if one did. */
  step: number | undefined;
  /** Nothing has been pressed or filled since the tab came to its address. */
  isPristine = false;
  witnesses: Witness[];
  /** The document that is known to change its address by script. */
  private appDocument = -1;
  readonly navigator = new Navigator(this);

  private constructor(
    readonly context: BrowserContext,
    public tab: Tab,
    private readonly equipment: Equipment,
  ) {
    this.witnesses = equipment.observers.map((observe) => observe(tab.page));
  }

  static async open(browser: Browser, equipment: Equipment, storageState?: StorageState): Promise<Session> {
    const { guard, patience } = equipment;
    const context = await browser.newContext({
      proxy: guard.proxy,
      storageState,
      viewport: VIEWPORT,
      reducedMotion: 'reduce',
      acceptDownloads: false,
      serviceWorkers: 'block',
    });
    await equip(context);
    return new Session(context, await Tab.open(context, guard, patience), equipment);
  }

  /** The document changes its address by script. */
  get isInApp(): boolean {
    return this.appDocument === this.tab.live.navigations;
  }

  /** Another tab with the same cookies, which no observer watches. */
  openSideTab(): Promise<Tab> {
    return Tab.open(this.context, this.equipment.guard, this.equipment.patience);
  }

  /** For a tab that hangs, or whose work was given up. */
  async replaceTab(): Promise<void> {
    const { guard, patience, observers } = this.equipment;
    await this.tab.close();
    this.tab = await Tab.open(this.context, guard, patience);
    this.witnesses = observers.map((observe) => observe(this.tab.page));
    [this.screen, this.step, this.isPristine, this.appDocument] = [undefined, undefined, false, -1];
  }

  /** Does something in the tab, and looks at what has come of it. */
  async act<Result>(permit: Permit, action: () => Promise<Result>): Promise<Result> {
    const { live, page } = this.tab;
    const [document, before] = [live.navigations, this.screen];
    [this.screen, this.step, this.isPristine] = [undefined, undefined, false];
    const result = await this.tab.act(permit, action);
    // A login draws a page anew, even at the same address.
    const hasMoved = permit === 'login' || (before !== undefined && withoutAnchor(page.url()) !== before.url);
    const pageRequest = live.exchanges.findLast(({ isPage }) => isPage);
    // A download, or a page that the guard has stopped, leaves the tab as it was.
    const hasStayed = pageRequest !== undefined && live.navigations === document;
    this.screen = hasStayed && permit === 'load' ? before : await this.look(this.tab);
    if (hasMoved && live.navigations === document) this.appDocument = document;
    this.isPristine = !hasStayed && (pageRequest ? pageRequest.method === 'GET' : hasMoved);
    return result;
  }

  /** For a screen whose forms have been offered. Before that, a search box must not be passed over on other pages. */
  noteOffered({ searchFields }: Screen): void {
    if (searchFields) this.equipment.searchOnly.add(searchFields);
  }

  /** For a form that the last look may have passed over. */
  async readForms(): Promise<void> {
    if (this.screen?.forms.length === 0) this.screen = await this.look(this.tab, true);
  }

  private async look({ live }: Tab, needsForms = false): Promise<Screen | undefined> {
    for (let looks = 1; ; looks++) {
      try {
        return live.url().startsWith('http') ? await readScreen(live, this.equipment, needsForms) : undefined;
      } catch (error) {
        // A page may move on by itself.
        if (!isGone(error as Error) || looks === MAX_LOOKS) throw error;
        await this.equipment.patience.waitFor(live, () => false);
      }
    }
  }
}
