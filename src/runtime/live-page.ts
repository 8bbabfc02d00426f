// What the runtime needs of a live page. Playwright provides it from outside the page, and the in-page script from inside.
import type { Agent } from './in-page/agent.js';

/** An object in the page, as seen from outside. Only plain data passes, and elements go by their numbers. */
export type Remote<Local> = {
  [Name in keyof Local]: Local[Name] extends (...values: infer Values) => infer Result
    ? (...values: Values) => Promise<Awaited<Result>>
    : never;
};

/** In pixels: from the corner of an element's padding, unless it is said to be in the window. */
export interface Point {
  x: number;
  y: number;
}

/** What a person does with mouse and keyboard. Under Playwright, the page gets trusted events. */
export interface Hands {
  /** Without `point`, in its middle. */
  click(element: number, point?: Point): Promise<void>;
  /** Types key by key into what has the focus. */
  type(text: string): Promise<void>;
  /** Enters text all at once, as a paste does, into what has the focus. */
  insert(text: string): Promise<void>;
  /** `key` is a `KeyboardEvent.key`, such as `Escape`. */
  press(key: string): Promise<void>;
  /** Selects all the text of what has the focus. */
  selectAll(): Promise<void>;
}

/** The signs that a page is still at work. */
export interface Activity {
  /** Grows with each change to the page and each request that it makes. */
  changes: number;
  /** The document is loading, or being replaced. */
  isLoading: boolean;
  /** For how many milliseconds the latest request has had no answer. Infinity where all have one. */
  waitingTime: number;
}

export interface LivePage {
  fields: Remote<Agent['fields']>;
  scene: Remote<Agent['scene']>;
  hands: Hands;
  /** Follows the page to a new document, where there is one. Elements of the old one are then gone. */
  activity(): Promise<Activity>;
}

/** A page whose links and buttons can be read too. */
export interface ControlledPage extends LivePage {
  controls: Remote<Agent['controls']>;
}

/** A request that a page made, and its answer so far. */
export interface Exchange {
  method: string;
  url: string;
  /** It loads a document. */
  isNavigation: boolean;
  /** That document is the target's own or the top one, and no other frame's. */
  isPage: boolean;
  /** Undefined where it has a body that the browser does not show, as with an upload. */
  body: string | undefined;
  /** 0 until it is answered. */
  status: number;
  /** The browser's name for what kept the answer from coming. */
  failure?: string;
  isDone: boolean;
  /** The request whose answer led to this one. */
  redirectedFrom?: Exchange;
  /** The answer's body, or '' where the browser no longer has it. */
  text(): Promise<string>;
}

/** A page seen from outside, where its requests can be watched and a new document does not end the work. */
export interface WatchedPage extends LivePage {
  /** Its requests since it was opened, in order. */
  readonly exchanges: readonly Exchange[];
  /** What it has said through `alert` since it was opened. */
  readonly alerts: readonly string[];
  url(): string;
  goBack(): Promise<void>;
}

const GONE = 'The element has left the page.';
/** Playwright's words for the same, and for a document or frame that has been replaced. */
const GONE_IN_PLAYWRIGHT =
  /context was destroyed|Cannot find context|not attached to the DOM|[fF]rame (?:was|got|has been) detached/;

export function elementGone(): Error {
  return new Error(GONE);
}

/** Whether a call failed because the page removed its element, or replaced its whole document. */
export function isGone({ message }: Error): boolean {
  return message.includes(GONE) || GONE_IN_PLAYWRIGHT.test(message);
}
