import type { Dialog, ElementHandle, Frame, Locator, Page } from 'playwright-core';
import { dangerPhrases } from '../../analysis/clickables/danger-phrases.js';
import {
  isGone,
  type Activity,
  type Exchange,
  type Hands,
  type Remote,
  type WatchedPage,
} from '../live-page.js';
import { RemoteAgent, type AgentParts, type Target } from './remote-agent.js';
import { Traffic } from './traffic.js';

/** More elements than a document has. */
const NUMBERS_PER_DOCUMENT = 2 ** 24;
/** In milliseconds. */
const CLICK_TIME = 3000;
const GO_BACK_TIME = 15_000;

/** A target of Playwright's as the runtime sees it. It follows the target into each new document. */
export class RemotePage implements WatchedPage {
  readonly fields = this.part('fields');
  readonly scene = this.part('scene');
  readonly controls = this.part('controls');
  readonly hands: Hands;
  readonly alerts: string[] = [];
  /** How many documents have replaced the first. */
  navigations = 0;
  /** The target is a locator that finds nothing now, so that the whole document stands in for it. */
  hasLostTarget = false;
  readonly traffic: Traffic;
  private onDialog: ((dialog: Dialog) => void) | undefined;

  private constructor(
    private readonly locator: Locator | undefined,
    /** The agent in the present document. */
    public agent: RemoteAgent,
  ) {
    this.traffic = new Traffic(agent.frame);
    this.hands = playwrightHands(agent.frame.page(), (element) => this.agent.element(element));
  }

  static async open(target: Target): Promise<RemotePage> {
    return new RemotePage('elementHandle' in target ? target : undefined, await RemoteAgent.open(target));
  }

  static async using<Result>(target: Target, work: (page: RemotePage) => Promise<Result>): Promise<Result> {
    const page = await RemotePage.open(target);
    try {
      return await work(page);
    } finally {
      await page.close();
    }
  }

  get exchanges(): readonly Exchange[] {
    return this.traffic.exchanges;
  }

  url(): string {
    return this.frame().url();
  }

  async activity(): Promise<Activity> {
    const { waitingTime } = this.traffic;
    const loading = { changes: -1, isLoading: true, waitingTime };
    if (this.traffic.isLoading) return loading;
    try {
      const { changes, isLoading, isRootGone } = await this.part('changes').read();
      if (isRootGone || this.hasLostTarget) await this.findTarget();
      return { changes: changes + this.traffic.changes, isLoading, waitingTime: this.traffic.waitingTime };
    } catch (error) {
      if (!isGone(error as Error)) throw error;
      await this.enterNewDocument();
      return loading;
    }
  }

  async goBack(): Promise<void> {
    const page = this.agent.frame.page();
    if (this.navigations > 0 && this.frame() === page.mainFrame())
      await page
        .goBack({ waitUntil: 'commit', timeout: GO_BACK_TIME })
        .catch(() => 'The form is then not found again.');
  }

  /** Notes alerts, and says yes where the page asks whether to send, unless the caller answers dialogs. */
  answerDialogs(allowDangerous = false): void {
    const page = this.agent.frame.page();
    // Playwright's types leave out this method of its emitters.
    const isOurs =
      (page as unknown as { listenerCount(event: string): number }).listenerCount('dialog') === 0;
    this.onDialog = (dialog) => {
      if (dialog.type() === 'alert') this.alerts.push(dialog.message());
      const isHarmful =
        dialog.type() === 'confirm' && !allowDangerous && dangerPhrases().inText(dialog.message());
      if (isOurs)
        (isHarmful || dialog.type() === 'prompt' ? dialog.dismiss() : dialog.accept()).catch(
          () => 'The page has gone.',
        );
    };
    page.on('dialog', this.onDialog);
  }

  async close(): Promise<void> {
    this.traffic.stop();
    if (this.onDialog) this.agent.frame.page().off('dialog', this.onDialog);
    if (!this.traffic.isLoading)
      await this.part('changes')
        .stop()
        .catch(() => 'The document has gone.');
    await this.agent.dispose();
  }

  /** A dialog's frame may close once its form is sent. */
  private frame(): Frame {
    const { frame } = this.agent;
    return frame.isDetached() ? frame.page().mainFrame() : frame;
  }

  private async enterNewDocument(): Promise<void> {
    try {
      this.agent = await RemoteAgent.open(this.frame(), ++this.navigations * NUMBERS_PER_DOCUMENT);
      this.hasLostTarget = this.locator !== undefined;
    } catch (error) {
      // That one has been replaced too. The next look finds its successor.
      if (!isGone(error as Error)) throw error;
    }
  }

  private async findTarget(): Promise<void> {
    const [root] = (await this.locator?.elementHandles()) ?? [];
    const isHere = root !== undefined && (await root.ownerFrame()) === this.agent.frame;
    await this.agent.moveRoot(isHere ? root : null);
    this.hasLostTarget = this.locator !== undefined && !isHere;
  }

  private part<Name extends keyof AgentParts>(name: Name): Remote<AgentParts[Name]> {
    const get =
      (_: object, method: string): unknown =>
      (...values: unknown[]) =>
        this.agent.invoke([name, method], values);
    return new Proxy({}, { get }) as Remote<AgentParts[Name]>;
  }
}

/** The real mouse and keyboard. `handleOf` gives the element that has a number. */
function playwrightHands(page: Page, handleOf: (element: number) => Promise<ElementHandle<Element>>): Hands {
  return {
    // Playwright would count a slow answer against the click.
    click: async (element, position) =>
      (await handleOf(element)).click({ position, timeout: CLICK_TIME, noWaitAfter: true }),
    type: (text) => page.keyboard.type(text),
    insert: (text) => page.keyboard.insertText(text),
    press: (key) => page.keyboard.press(key),
    selectAll: () => page.keyboard.press('ControlOrMeta+a'),
  };
}
