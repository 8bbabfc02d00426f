import { InvalidArgumentError } from 'commander';
import type { Cookie } from 'playwright-core';
import type { App } from '../../apps/app.js';

/** What each crawler is given. */
export interface Job {
  /** The start address for a crawler that logs in by itself, with `account`. */
  url: string;
  account: App['account'];
  /** For a crawler that cannot: a session of that account, and the start address within it. */
  session: { url: string; cookies: Cookie[] };
  /** The folders of the app's source. */
  source: string[];
  seconds: number;
  /** An empty folder for its output. */
  folder: string;
  /** Ends a crawler that does not keep to its time. */
  signal: AbortSignal;
}

export interface Crawler {
  name: string;
  /** It crawls while every core is kept busy. */
  underLoad?: boolean;
  /** Needs the network, unless the crawler is installed already. */
  install?(): void;
  /** Throws if the crawler fails. */
  crawl(job: Job): Promise<void>;
}

/** Each peer is told to keep off addresses and controls with these words, which would end its session or its data. */
export const AVOIDED_WORDS = ['logout', 'log out', 'sign out', 'delete', 'destroy'];

/** Reads a flag that limits a crawl. */
export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}
