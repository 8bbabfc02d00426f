// The target is the one crawl, with the plan. crawler.mjs, which starts it, is shipped.
import { ACCOUNT_USAGE } from './literals.js';
import type { Plan } from './plan.js';
import { siteFile } from './site.js';
import type { Output } from './target.js';

const USAGE = [
  'With crawlsense and playwright installed, start a test copy of the app, and run in this folder:',
  '  node crawler.mjs http://localhost:3000',
  ACCOUNT_USAGE,
];

export function write(plan: Plan): Output {
  return { files: [siteFile(plan, USAGE)], notices: [] };
}
