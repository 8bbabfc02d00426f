import { execFileSync } from 'node:child_process';
import { delimiter, join } from 'node:path';
import which from 'which';
import { browserPath } from '../../../apps/browser.js';
import { AVOIDED_WORDS, type Crawler } from '../crawler.js';
import { throughEntrance } from '../entrance.js';
import { installPeer, peerFolder, type ProgramOptions, runProgram } from '../program.js';

export const installCrawljax = (): void => installPeer('crawljax');

/**
 * Runs a Java class with Crawljax on its class path, after compiling `sources`, such as generated configuration.
 * The class gets its browser from `Chromium.browser(avoided)`, since Crawljax's own way downloads a driver.
 */
export function runCrawljax(
  mainClass: string,
  args: string[],
  { sources = [], ...options }: ProgramOptions & { sources?: string[] },
): Promise<void> {
  const installed = peerFolder('crawljax');
  const classPath = [
    '-classpath',
    ['classes', join(installed, 'classes'), join(installed, 'lib', '*')].join(delimiter),
  ];
  if (sources.length > 0)
    execFileSync('javac', [...classPath, '-proc:none', '-d', 'classes', ...sources], { cwd: options.folder });
  const properties = [
    `-Dchromium=${browserPath()}`,
    `-Dwebdriver.chrome.driver=${which.sync('chromedriver')}`,
  ];
  return runProgram(['java', ...classPath, ...properties, mainClass, ...args], options);
}

export const crawljax: Crawler = {
  name: 'crawljax',
  install: installCrawljax,
  crawl: ({ session, seconds, folder, signal }) =>
    throughEntrance(session, (url) =>
      runCrawljax('Explore', [url, String(seconds), ...AVOIDED_WORDS], { folder, signal }),
    ),
};
