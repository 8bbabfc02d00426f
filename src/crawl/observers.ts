// A user's observers watch a crawl's tabs for bugs of further kinds. They take no part in its choices.
import type { Page } from 'playwright-core';
import type { Problem } from './crawl-result.js';
import type { Effects } from './tab.js';
import type { Step } from './trace.js';

export type Finding = Pick<Problem, 'kind' | 'what' | 'reason' | 'request'>;

/** Is called after each step in its tab, while that still shows what the step led to. */
export type Witness = (step: Step, effects: Effects) => Finding[] | Promise<Finding[]>;

/** Is called for each new tab, before that loads anything. */
export type Observer = (page: Page) => Witness;
