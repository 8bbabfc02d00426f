import type * as vscode from 'vscode';
import type { Spawn } from './analyst.js';
import { CrawlApp } from './crawl/crawl-app.js';
import { registerCrawlLenses } from './crawl/crawl-lenses.js';
import type { Crawler } from './crawl/crawler.js';
import { Crawls } from './crawl/crawls.js';
import { TestView } from './crawl/test-view.js';
import { registerAnnotations } from './features/annotations.js';
import { registerCodeHints } from './features/code-hints.js';
import { registerCopying } from './features/field-commands.js';
import { registerFixes } from './features/fixes.js';
import { FormIndex } from './features/form-index.js';
import { FormsView } from './features/forms-view.js';
import { ConfigGenerator } from './features/generate.js';
import { registerGettingStarted } from './features/getting-started.js';
import { registerLabelCheck } from './features/label-check.js';
import { LabelStore } from './features/label-store.js';
import { registerReview } from './features/review.js';
import { registerSettingsCheck } from './features/settings-check.js';
import { registerSnapshots } from './features/snapshots.js';
import { registerTeaching } from './features/teaching.js';
import { Services } from './services.js';

/** What the editor's API gives no other way to read. */
export interface Running {
  hints: vscode.InlayHintsProvider;
  formsView: FormsView;
  testView: TestView;
}

/** Only registers. Threads, the model and the parsers all wait for their first use. */
export function start(context: vscode.ExtensionContext, spawn: Spawn, crawler?: Crawler): Running {
  const services = new Services(context, spawn);
  const index = new FormIndex(services);
  const hints = registerAnnotations(services);
  registerCodeHints(services, index);
  registerFixes(services);
  registerCopying(services);
  const labels = new LabelStore(services, index);
  registerTeaching(services, labels);
  registerReview(services, index, labels);
  registerLabelCheck(services, labels);
  registerSettingsCheck(services);
  registerSnapshots(services);
  registerGettingStarted(services);
  new ConfigGenerator(services);
  const crawls = new Crawls(services);
  const testView = new TestView(services, crawls, new CrawlApp(services, crawls, crawler));
  registerCrawlLenses(services, crawls, testView);
  return { hints, formsView: new FormsView(services, index), testView };
}
