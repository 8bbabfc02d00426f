// Runs the editor suite in both extension hosts: `npm run test:editor -- [node|web] [a pattern for tests' titles]`.
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { HOSTS } from './support/code-server.js';
import { serveNotes } from './support/notes-app.js';
import { inScratchFolder, runInHost } from './support/run-in-host.js';

const PLAYWRIGHT = path.join(import.meta.dirname, '../../node_modules/playwright-core');

const words = process.argv.slice(2);
const named = HOSTS.filter((host) => host === words[0]);
const grep = words.slice(named.length).join(' ');

const app = await serveNotes();
for (const host of named.length > 0 ? named : HOSTS) {
  console.log(`\nIn the ${host} extension host:`);
  await inScratchFolder(async (folder) => {
    cpSync(path.join(import.meta.dirname, 'fixtures'), folder, { recursive: true });
    // The user's own Playwright.
    mkdirSync(path.join(folder, 'blog/node_modules'));
    symlinkSync(PLAYWRIGHT, path.join(folder, 'blog/node_modules/playwright-core'), 'junction');
    await runInHost({
      entry: path.join(import.meta.dirname, 'suite/index.ts'),
      host,
      workspace: path.join(folder, 'two-roots.code-workspace'),
      home: path.join(folder, 'home'),
      constants: { grep, app: app.origin },
    });
  });
}
app.close();
