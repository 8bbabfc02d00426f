import type {
  BrowserContext,
  ElementHandle,
  Frame,
  FrameLocator,
  JSHandle,
  Locator,
  Page,
} from 'playwright-core';
import { takeNotes } from '../../read/live/listeners.js';
import type { ElementAddress } from '../../read/live/selector.js';
import type { Agent } from '../in-page/agent.js';
import { elementGone } from '../live-page.js';
import { AGENT } from './agent.generated.js';

/** A page or frame, or the one element that a locator finds. The same-origin frames in it count as part of it. */
export type Target = Page | Frame | Locator;

/** The parts of an agent, each with methods of its own. */
export type AgentParts = Pick<Agent, 'fields' | 'scene' | 'controls' | 'changes'>;

type Method = Exclude<keyof Agent, keyof AgentParts | 'elements'>;

/** A page that takes longer over one call is stuck in a script of its own. */
const CALL_TIME = 30_000;

const INSTALLED = 'crawlsense.agent';
const HANDED_OVER = 'crawlsense.element';
const equipped = new WeakSet<BrowserContext>();

/** Has each new document bring the agent's code, and note its listeners. For a context that will see many pages. */
export async function equip(context: BrowserContext): Promise<void> {
  await context.addInitScript(takeNotes);
  await context.addInitScript(
    `{ let code; globalThis[Symbol.for('${INSTALLED}')] = () => code ??= ${AGENT} }`,
  );
  equipped.add(context);
}

/** An agent in one document. It goes in through the debugger, which no content security policy blocks, and sets no global. */
export class RemoteAgent {
  private constructor(
    readonly frame: Frame,
    /** The frame's address once the agent was in it. The agent dies with its document, so it cannot serve another origin. */
    readonly url: string,
    private readonly handle: JSHandle<Agent>,
  ) {}

  static async open(target: Target, firstNumber = 0): Promise<RemoteAgent> {
    const root = 'elementHandle' in target ? await target.elementHandle() : null;
    const frame = root
      ? await root.ownerFrame()
      : 'mainFrame' in target
        ? target.mainFrame()
        : (target as Frame);
    if (!frame) throw elementGone();
    if (!root && equipped.has(frame.page().context())) {
      const made = frame.evaluateHandle(
        ({ key, first }): Agent => new (Reflect.get(globalThis, Symbol.for(key))().Agent)(document, first),
        { key: INSTALLED, first: firstNumber },
      );
      // A document whose scripts are off has not run it.
      const agent = await inTime(made).catch(() => undefined);
      if (agent) return new RemoteAgent(frame, frame.url(), agent);
    }
    const exported = await inTime(frame.evaluateHandle<{ Agent: typeof Agent }>(AGENT));
    const handle = await exported.evaluateHandle(
      ({ Agent }, { element, first }) => new Agent(element ?? document, first),
      { element: root, first: firstNumber },
    );
    await Promise.all([exported.dispose(), root?.dispose()]);
    return new RemoteAgent(frame, frame.url(), handle);
  }

  static async using<Result>(target: Target, work: (agent: RemoteAgent) => Promise<Result>): Promise<Result> {
    const agent = await RemoteAgent.open(target);
    try {
      return await work(agent);
    } finally {
      await agent.dispose();
    }
  }

  call<Name extends Method>(
    name: Name,
    ...values: Parameters<Agent[Name]>
  ): Promise<Awaited<ReturnType<Agent[Name]>>> {
    return this.invoke([name], values);
  }

  /** Calls the method at the end of a path. Results travel as one JSON text, many times faster than as Playwright's own values. */
  async invoke<Result>(path: string[], values: unknown[]): Promise<Result> {
    const call = this.handle.evaluate(
      async (agent, json) => {
        const [[first, second], values] = JSON.parse(json);
        const owner = second ? Reflect.get(agent, first) : agent;
        // JSON has turned each undefined into null.
        return JSON.stringify({
          result: await owner[second ?? first](...values.map((value: unknown) => value ?? undefined)),
        });
      },
      JSON.stringify([path, values]),
    );
    return JSON.parse(await inTime(call)).result;
  }

  element(number: number): Promise<ElementHandle<Element>> {
    return this.handle.evaluateHandle((agent, wanted) => agent.elements.at(wanted), number);
  }

  /** For an agent in the top document. No handle passes between frames, so the element goes by way of the top window. */
  async numberOf(locator: Locator): Promise<number> {
    await locator.evaluate(
      (element, key) => Reflect.set(top ?? window, Symbol.for(key), element),
      HANDED_OVER,
    );
    return this.handle.evaluate((agent, key) => {
      const element = Reflect.get(window, Symbol.for(key));
      Reflect.deleteProperty(window, Symbol.for(key));
      return agent.elements.numberOf(element);
    }, HANDED_OVER);
  }

  /** Has it work on another part of its document, or with null on the whole. */
  async moveRoot(root: ElementHandle<Node> | null): Promise<void> {
    await this.handle.evaluate(
      (agent, element) => void (agent.elements.root = (element as Element | null) ?? document),
      root,
    );
  }

  dispose(): Promise<void> {
    return inTime(this.handle.dispose()).catch(() => undefined);
  }

  /** Returns a function that gives the locator of any of these elements. */
  async locators(numbers: number[]): Promise<(number: number) => Locator> {
    const addresses = await this.call('addresses', numbers);
    const places = new Map(numbers.map((number, place) => [number, place]));
    return (number) => this.locate(addresses[places.get(number) ?? -1]);
  }

  locate({ frames, selector }: ElementAddress): Locator {
    return frames
      .reduce<Frame | FrameLocator>((outer, frame) => outer.frameLocator(frame), this.frame)
      .locator(selector);
  }
}

async function inTime<Result>(call: Promise<Result>): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(
      () => reject(new Error(`The page has not answered for ${CALL_TIME / 1000} s.`)),
      CALL_TIME,
    );
  });
  try {
    return await Promise.race([call, late]);
  } finally {
    clearTimeout(timer);
  }
}
