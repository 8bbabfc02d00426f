// The entry for VS Code's Node extension host.
import { Worker } from 'node:worker_threads';
import type * as vscode from 'vscode';
import { NodeCrawler } from './crawl/node-crawler.js';
import { start, type Running } from './start.js';

/** Room for a long template's syntax tree to die young. Copying it took a quarter of the time of an edit to JSX. */
const resourceLimits = { maxYoungGenerationSizeMb: 192 };

export function activate(context: vscode.ExtensionContext): Running {
  return start(
    context,
    async (script, onMessage, onError) =>
      new Worker(script.fsPath, { resourceLimits }).on('message', onMessage).on('error', onError),
    new NodeCrawler(context.asAbsolutePath('dist/extension/crawler/main.js')),
  );
}
