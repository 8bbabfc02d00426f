import { dangerPhrases } from '../analysis/clickables/danger-phrases.js';
import { isGone } from '../runtime/live-page.js';
import type { Control } from './screen.js';
import type { Session } from './session.js';
import type { Permit } from './trace.js';

/** How much more often going somewhere inside the page may fail than work, before it is no longer tried. */
const SPARE_FAILURES = 2;
/** The answer to "Your changes will be lost". It is pressed without a permit, so it can destroy nothing. */
const LEAVES = /^(?:discard|leave|don.t save)\b/i;

/** Takes a session to addresses. It stays inside a single-page app, whose loading takes long and may end its login. */
export class Navigator {
  /** For each way to reach an address without a load, a point for each success, less one for each failure. */
  private readonly credit = { link: SPARE_FAILURES, history: SPARE_FAILURES };
  /** The last two addresses that were reached without a load. */
  private recent: string[] = [];

  constructor(private readonly session: Session) {}

  /** False where no page came. */
  async goTo(url: string, permit: Permit = 'load'): Promise<boolean> {
    const { session } = this;
    const { tab } = session;
    if (session.screen?.url === url && session.isPristine) return true;
    if (session.screen?.url === url && session.isInApp) {
      // Going away and back draws the page anew.
      const elsewhere = this.recent.find((other) => other !== url);
      if (elsewhere) await this.route(elsewhere);
    }
    const reached = permit === 'load' ? await this.route(url) : undefined;
    if (reached !== undefined) return reached;
    await session.act(permit, () => tab.load(url));
    return session.isPristine && session.screen !== undefined;
  }

  /** By the Escape key, or else by the button that backs out. */
  async closeDialog(): Promise<void> {
    const { session } = this;
    const closer = session.screen?.controls.findLast(
      ({ isHidden, caption }) => !isHidden && dangerPhrases().backsOut(caption),
    );
    await (closer
      ? this.click(closer)
      : session.act('look', () => session.tab.page.keyboard.press('Escape')));
  }

  /** Goes there inside the page. False where the app stays where it was. Undefined where the address has to be loaded after all. */
  private async route(url: string): Promise<boolean | undefined> {
    const { session, credit } = this;
    const { live } = session.tab;
    const before = session.screen;
    if (!before || before.url === url) return undefined;
    const isApp = session.isInApp || url.includes('#');
    const way = before.controls.some((control) => control.url === url) ? 'link' : 'history';
    // Any page may have a router behind its links, but only a single-page app follows the history.
    const isWorthTrying = way === 'link' ? isApp || credit.link > 0 : isApp && credit.history > 0;
    if (!isWorthTrying) return undefined;

    await session.act('load', () =>
      live.controls.route(url, isApp).catch((error: Error) => isGone(error) || Promise.reject(error)),
    );
    if (live.exchanges.some(({ isPage }) => isPage)) {
      credit[way]--;
      return session.isPristine && session.screen !== undefined;
    }
    const leaver =
      session.screen?.dialog &&
      session.screen.controls.find(({ isHidden, caption }) => !isHidden && LEAVES.test(caption));
    if (leaver) await this.click(leaver, 'load');
    // A dialog may outlast its page.
    else if (session.screen?.dialog && before.dialog) await this.closeDialog();

    const { screen } = session;
    if (!screen || (screen.dialog && (before.dialog || screen.url !== url))) return undefined;
    // A router that has sent the tab back, or on to another address, has done its work.
    const hasWorked = screen.url === url ? way === 'link' || screen.html !== before.html : isApp;
    credit[way] += hasWorked ? 1 : -1;
    if (!hasWorked) return undefined;
    if (screen.url === before.url) return false;
    this.recent = [screen.url, ...this.recent.filter((other) => other !== screen.url)].slice(0, 2);
    session.isPristine = true;
    return true;
  }

  private click(control: Control, permit: Permit = 'look'): Promise<void> {
    const { tab } = this.session;
    return this.session.act(permit, () => tab.press('click', control, undefined));
  }
}
