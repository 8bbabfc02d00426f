// Bundles the extension: a small entry for each extension host, and the worker that does the work for both.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import * as esbuild from 'esbuild';
import { licenceNotices } from '../licence-notices.js';

/** What both extension hosts can load: CommonJS, with `vscode` and Node's own modules left to the host. */
const HOST_BUNDLE = {
  bundle: true,
  format: 'cjs',
  platform: 'browser',
  target: 'es2023',
  external: ['vscode', 'node:*'],
  logLevel: 'warning',
} satisfies esbuild.BuildOptions;

/** In a package of `"type": "module"`, both hosts take a file for CommonJS only if its name ends in `.cjs`. */
export async function bundleForHost(
  options: esbuild.BuildOptions & { outfile: `${string}.cjs` },
  host: string,
) {
  const result = await esbuild.build({ ...HOST_BUNDLE, ...options, metafile: true });
  // Older web hosts add `.js` to the name that they fetch.
  if (host === 'web') copyFileSync(options.outfile, `${options.outfile}.js`);
  return result;
}

/** The extension's page shows only images and links on the web, so the packaged manual takes their place. */
function writePage(name: string, note = ''): void {
  const text = readFileSync(name, 'utf8')
    .replace(/^!\[[^\]]*\]\((?!https:)[^)]*\)\n+/gm, '')
    .replace(/\[([^\][]*)\]\((?!https:|#)[^)]*\)/g, '$1');
  writeFileSync(`dist/extension/${name}`, text.replace(/^(?=## )/m, note));
}

/** The editor's preview shows only the pictures in a page's own folder. The walkthrough takes its own from there. */
function writeManual(): void {
  const folder = 'dist/extension/manual';
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync('docs'))
    writeFileSync(`${folder}/${name}`, readFileSync(`docs/${name}`, 'utf8').replaceAll('](../media/', ']('));
  for (const name of readdirSync('media')) copyFileSync(`media/${name}`, `${folder}/${name}`);
}

export async function build(): Promise<void> {
  const shared = { minify: true, sourcemap: true };
  const results = await Promise.all([
    ...['node', 'web'].map((host) =>
      bundleForHost(
        {
          ...shared,
          platform: host === 'node' ? 'node' : 'browser',
          entryPoints: [`src/hosts/vscode/${host}.ts`],
          outfile: `dist/extension/${host}.cjs`,
        },
        host,
      ),
    ),
    // One script, because a web host starts it from a Blob. Code behind an `await import()` still runs on first use only.
    esbuild.build({
      ...HOST_BUNDLE,
      ...shared,
      metafile: true,
      format: 'iife',
      // tree-sitter is given its bytes. Where it sees Node, it would ask for modules that this bundle lacks.
      define: { 'process.versions': 'undefined' },
      entryPoints: ['src/hosts/vscode/worker/main.ts'],
      outfile: 'dist/extension/worker.js',
    }),
  ]);
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  writeFileSync('dist/extension/THIRD-PARTY-NOTICES.txt', licenceNotices(inputs));
  writePage(
    'README.md',
    'For the manual with its pictures, run **Crawlsense: Open Manual** from the command palette.\n\n',
  );
  writePage('CHANGELOG.md');
  writeManual();
}
