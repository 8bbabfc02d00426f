/** A click ends the session, destroys data, or leaves the app. */
export type DangerKind = 'logout' | 'destructive' | 'leaves';

export interface Danger {
  kind: DangerKind;
  reason: string;
}

/** Why an element is taken for clickable. */
export interface ClickEvidence {
  /** From 0.5 to 1. It ranks kinds of evidence, and is not a measured chance. */
  confidence: number;
  reason: string;
  /** The browser itself acts on a click: a link, a button, a checkbox. The rest need a script. */
  native: boolean;
}

/** The confidence in each kind of evidence. Those for a name and a look are multiplied by their similarity. */
export const CONFIDENCE = {
  native: 1,
  handlerAttribute: 0.98,
  handler: 0.95,
  role: 0.9,
  libraryAttribute: 0.9,
  handCursor: 0.85,
  name: 0.8,
  bareLink: 0.75,
  look: 0.7,
  sortsOrExpands: 0.7,
  focusable: 0.6,
  draggable: 0.5,
  series: 0.5,
};

export interface ClickableFacts extends ClickEvidence {
  /** Its caption, or failing that its accessible name. */
  text: string;
  /** Out of sight for now, as in a closed menu. */
  hidden: boolean;
  danger?: Danger;
}

export interface Clickable<E> extends ClickableFacts {
  element: E;
}

export interface ClickableOptions {
  /** The page's address. With it, links to other origins are marked as leaving the app. */
  url?: string;
}
