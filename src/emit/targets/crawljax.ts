// All of Crawljax's code is shipped: CrawlsenseRules.java, and the guide that it puts into each page.
import type { Plan } from './plan.js';
import { ACCOUNT_USAGE } from './literals.js';
import { siteFile } from './site.js';
import type { Output } from './target.js';

const USAGE = [
  'With Java 17, Maven, Chromium and chromedriver installed, start a test copy of the app, and run in this folder:',
  '  mvn -q dependency:copy-dependencies -DoutputDirectory=lib',
  "  java -cp 'lib/*' CrawlsenseRules.java http://localhost:3000",
  ACCOUNT_USAGE,
];

export function write(plan: Plan): Output {
  return { files: [siteFile(plan, USAGE)], notices: [] };
}
