// Bundles the command line and the library. Code behind an `await import()` becomes a chunk that loads on first use.
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import * as esbuild from 'esbuild';
import { licenceNotices } from '../licence-notices.js';

const OUTPUT = 'dist/node';

const COMMON = {
  outdir: OUTPUT,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  external: ['playwright', 'playwright-core', '@playwright/*', 'crawlee', '@crawlee/*'],
  // Less text loads sooner. Names stay, for readable stack traces.
  minifySyntax: true,
  minifyWhitespace: true,
  logLevel: 'warning',
} satisfies esbuild.BuildOptions;

export const MODULES = {
  ...COMMON,
  format: 'esm',
  splitting: true,
  // Bundled CommonJS packages call `require` for Node's own modules.
  banner: {
    js: `import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);`,
  },
} satisfies esbuild.BuildOptions;

const COMMON_JS = {
  ...COMMON,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  define: { 'import.meta.url': 'moduleUrl' },
  banner: { js: `'use strict'; const moduleUrl = require('node:url').pathToFileURL(__filename).href;` },
} satisfies esbuild.BuildOptions;

/** Points the launcher at the built command line, which it would otherwise take in. */
const mainBundle: esbuild.Plugin = {
  name: 'main-bundle',
  setup(build) {
    build.onResolve({ filter: /^\.\/main\.js$/ }, () => ({ path: './node/cli.js', external: true }));
  },
};

/** Large packages that few scans use. Each is a file of its own beside the script of `scan`. */
const SELDOM_USED = [
  '@babel/parser',
  'cli-progress',
  'js-yaml',
  'picomatch',
  'pofile-ts',
  'proper-lockfile',
  'tinypool',
  'web-tree-sitter',
];
const fileNameOf = (name: string): string => name.replace('@', '').replace('/', '-');

/** Leaves out the other commands, and points at the packages that are built apart. */
const scanAlone: esbuild.Plugin = {
  name: 'scan-alone',
  setup(build) {
    build.onResolve({ filter: /^\.\/commands\// }, ({ path }) =>
      path.endsWith('/scan.js') ? undefined : { path, external: true },
    );
    build.onResolve({ filter: /^\.\.\/fresh-scan\.js$/ }, () => ({
      path: './fresh-scan.cjs',
      external: true,
    }));
    build.onResolve({ filter: new RegExp(`^(${SELDOM_USED.join('|')})$`) }, ({ path }) => ({
      path: `./${fileNameOf(path)}.cjs`,
      external: true,
    }));
  },
};

const ONLY_IN_OTHER_BUNDLES = ['node_modules/birpc'];

const LIBRARY = {
  index: 'src/hosts/library/index.ts',
  playwright: 'src/hosts/playwright/index.ts',
  crawlee: 'src/hosts/crawlee/index.ts',
};

/** The extension's crawls start these too. */
export const CRAWL_THREADS = {
  'source-worker': 'src/hosts/crawlee/source-worker.ts',
  // Tinypool starts its threads from this path beside itself.
  'entry/worker': 'node_modules/tinypool/dist/entry/worker.js',
};

export async function build(): Promise<void> {
  rmSync(OUTPUT, { recursive: true, force: true });
  const { metafile } = await esbuild.build({
    ...MODULES,
    entryPoints: {
      ...LIBRARY,
      cli: 'src/hosts/cli/main.ts',
      'scan-worker': 'src/hosts/library/scan-worker.ts',
      ...CRAWL_THREADS,
    },
    metafile: true,
  });

  // Node can `require` an ES module, but test runners with a loader of their own cannot.
  await esbuild.build({ ...COMMON_JS, entryPoints: LIBRARY });
  await buildScan();
  await buildLauncher();
  writeFileSync(
    'dist/THIRD-PARTY-NOTICES.txt',
    licenceNotices([...Object.keys(metafile.inputs), ...ONLY_IN_OTHER_BUNDLES]),
  );
}

/**
 * `scan` runs on every save or commit, and loading it as 45 modules takes as long as a small scan. So it is two
 * scripts: the command with its cache, and the scanner.
 */
async function buildScan(): Promise<void> {
  await esbuild.build({
    ...COMMON_JS,
    entryPoints: { 'cli-scan': 'src/hosts/cli/main.ts', 'fresh-scan': 'src/hosts/cli/fresh-scan.ts' },
    plugins: [scanAlone],
    supported: { 'dynamic-import': false },
  });
  await esbuild.build({
    ...COMMON_JS,
    entryPoints: SELDOM_USED.map((name) => ({ in: name, out: fileNameOf(name) })),
  });
}

async function buildLauncher(): Promise<void> {
  await esbuild.build({
    ...COMMON_JS,
    entryPoints: { cli: 'src/hosts/cli/launcher.ts' },
    outdir: 'dist',
    banner: { js: '#!/usr/bin/env node' },
    define: { 'import.meta.filename': '__filename' },
    plugins: [mainBundle],
  });
  chmodSync('dist/cli.cjs', 0o755);
  writeFileSync('dist/cli.js', `import './cli.cjs';\n`);
}
