// Bundles the extension: a small entry for each extension host, the worker that does the work for both, and the crawler.
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import * as esbuild from 'esbuild';
import { SHIPPED_FOLDER } from '../../src/emit/targets/target.js';
import { PACKED_FOLDER } from '../../src/hosts/vscode/packed-files.js';
import { shippedTexts } from '../../src/workspace/node/shipped-files.js';
import { PACKED_STRING, withoutPackedData } from '../../src/workspace/packed-data.js';
import { writeManual, writePages } from '../extension-pages.js';
import { licenceNotices } from '../licence-notices.js';
import { replacing, SELF_CONTAINED } from '../packing.js';
import { CRAWL_THREAD, MODULES } from './node.js';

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

const CRAWLER = 'dist/extension/crawler';

/** Only what a crawl runs, with its dependencies inside: an extension has no `node_modules`. */
function bundleCrawler() {
  rmSync(CRAWLER, { recursive: true, force: true });
  return esbuild.build({
    ...MODULES,
    entryPoints: {
      main: 'src/hosts/vscode/crawl/process.ts',
      ...CRAWL_THREAD,
      // Tinypool starts its threads from this path beside itself.
      'entry/worker': 'node_modules/tinypool/dist/entry/worker.js',
    },
    // Bundled CommonJS packages call `require` for Node's own modules.
    banner: {
      js: `import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);`,
    },
    outdir: CRAWLER,
    minifyIdentifiers: true,
    plugins: [
      ...SELF_CONTAINED,
      replacing(
        'src/workspace/node/(package-file|shipped-files).ts',
        'src/hosts/vscode/crawl/package-file.ts',
      ),
    ],
    metafile: true,
  });
}

/** What `readFromExtension` reads. */
function writePacked(): void {
  rmSync(PACKED_FOLDER, { recursive: true, force: true });
  mkdirSync(PACKED_FOLDER, { recursive: true });
  for (const [file, text] of Object.entries(shippedTexts(SHIPPED_FOLDER))) {
    writeFileSync(`${PACKED_FOLDER}/${file}`, withoutPackedData(text));
    for (const [packed, name] of text.matchAll(PACKED_STRING))
      writeFileSync(`${PACKED_FOLDER}/${name}`, packed);
  }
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
    bundleCrawler(),
    // One script, because a web host starts it from a Blob. Code behind an `await import()` still runs on first use only.
    esbuild.build({
      ...HOST_BUNDLE,
      ...shared,
      metafile: true,
      format: 'iife',
      // tree-sitter is given its bytes. Where it sees Node, it would ask for modules that this bundle lacks.
      define: { 'process.versions': 'undefined' },
      plugins: SELF_CONTAINED,
      entryPoints: ['src/hosts/vscode/worker/main.ts'],
      outfile: 'dist/extension/worker.js',
    }),
  ]);
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  writeFileSync('dist/extension/THIRD-PARTY-NOTICES.txt', licenceNotices(inputs));
  writePacked();
  writePages();
  writeManual();
}
