// Runs code-server, which has VS Code's Node and web worker extension hosts, for where VS Code cannot be downloaded.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';

const LOADING_TIME = 300_000;

export const HOSTS = ['node', 'web'] as const;
export type Host = (typeof HOSTS)[number];

export interface ServerOptions {
  /** An empty folder for the server's data. Its path must have no spaces. */
  home: string;
  host: Host;
  vsix?: string;
  settings?: Record<string, unknown>;
}

/** The program that `CRAWLSENSE_CODE_SERVER` names, or else the one on the PATH. */
export function findCodeServer() {
  const onPath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, 'code-server'));
  return process.env.CRAWLSENSE_CODE_SERVER ?? onPath.find((file) => existsSync(file));
}

export function writeUserSettings(userData: string, host: Host, settings = {}) {
  mkdirSync(path.join(userData, 'User'), { recursive: true });
  const all = {
    'workbench.startupEditor': 'none',
    'workbench.secondarySideBar.defaultVisibility': 'hidden',
    'chat.disableAIFeatures': true,
    'files.autoSave': 'off',
    'git.enabled': false,
    'typescript.disableAutomaticTypeAcquisition': true,
    'typescript.tsserver.useSyntaxServer': 'always',
    'security.workspace.trust.startupPrompt': 'never',
    'security.workspace.trust.banner': 'never',
    'remote.extensionKind': { 'crawlsense.crawlsense': [host === 'web' ? 'web' : 'workspace'] },
    ...settings,
  };
  writeFileSync(path.join(userData, 'User/settings.json'), JSON.stringify(all));
}

export async function startCodeServer(program: string, { home, host, vsix, settings }: ServerOptions) {
  writeUserSettings(path.join(home, 'data'), host, settings);
  const flags = ['--user-data-dir', `${home}/data`, '--extensions-dir', `${home}/extensions`];
  const env = {
    ...process.env,
    // code-server needs the Node that is installed beside it.
    PATH: path.dirname(realpathSync(program)) + path.delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
  };
  if (vsix) execFileSync(program, [...flags, '--install-extension', vsix], { env });

  flags.push('--bind-addr', '127.0.0.1:0', '--auth', 'none', '--ignore-last-opened');
  flags.push('--disable-telemetry', '--disable-update-check', '--disable-proxy');
  // In a process group of its own, so that its file watchers and extension hosts end with it.
  const server = spawn(program, flags, { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  const stop = () =>
    void (server.exitCode === null && !server.signalCode && process.kill(-server.pid!, 'SIGKILL'));
  const interrupt = () => process.exit(130);
  process.once('exit', stop).once('SIGINT', interrupt).once('SIGTERM', interrupt);

  const address = await new Promise<string>((resolve, reject) => {
    server
      .once('error', reject)
      .once('exit', (status) => reject(new Error(`code-server ended with status ${status}`)));
    server.stdout.on('data', (output) => {
      const listening = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(output);
      if (listening) resolve(listening[1]);
    });
  });

  return {
    /** Opens a folder or a `.code-workspace` file. Each value of the payload is a path. */
    async open(page: Page, workspace: string, payload: Record<string, string> = {}) {
      const pairs = Object.entries(payload).map(([key, file]) => [
        key,
        `vscode-remote://${address}${pathToFileURL(file).pathname}`,
      ]);
      const kind = workspace.endsWith('.code-workspace') ? 'workspace' : 'folder';
      await page.goto(
        `http://${address}/?${new URLSearchParams({ [kind]: workspace, payload: JSON.stringify(pairs) })}`,
        { timeout: LOADING_TIME },
      );
    },
    async stop() {
      process.off('exit', stop).off('SIGINT', interrupt).off('SIGTERM', interrupt);
      stop();
      if (server.exitCode === null) await once(server, 'exit');
    },
  };
}
