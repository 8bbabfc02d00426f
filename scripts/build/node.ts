// Builds the command line and the library: our own code once, in CommonJS chunks, which Node loads sooner than ES
// modules. Code behind an `await import()` loads on first use. Dependencies are loaded from `node_modules`.
import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';
import { rollup, type OutputChunk } from 'rollup';
import { IN_PAGE_SCRIPT } from '../../src/workspace/node/packed-files.js';
import { licenceNotices } from '../licence-notices.js';
import { IS_RELEASE, replacing, withoutUnusedParsers, writeArchive } from '../packing.js';

const OUTPUT = 'dist/node';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/** Less text loads sooner. */
const COMPACT = { target: 'node20.19', minifySyntax: true, minifyWhitespace: true };

export const MODULES = {
  ...COMPACT,
  bundle: true,
  platform: 'node',
  format: 'esm',
  splitting: true,
  mainFields: ['module', 'main'],
  external: Object.keys(manifest.peerDependencies),
  logLevel: 'warning',
} satisfies esbuild.BuildOptions;

const LIBRARY = {
  index: 'src/hosts/library/index.ts',
  playwright: 'src/hosts/playwright/index.ts',
  crawlee: 'src/hosts/crawlee/index.ts',
};

/** The extension's crawls start this too. */
export const CRAWL_THREAD = { 'source-worker': 'src/hosts/crawlee/source-worker.ts' };

const THREADS = { ...CRAWL_THREAD, 'scan-worker': 'src/hosts/library/scan-worker.ts' };
const ENTRIES = { ...LIBRARY, ...THREADS, cli: 'src/hosts/cli/main.ts' };

/**
 * A scan of one page would take up to twice as long if it loaded these from their dozens of files, so the parts that
 * we use are compiled in. Of htmlparser2 that is the tokenizer, which has no entry point of its own.
 */
const COMPILED_IN = ['@exodus/bytes', 'encoding-sniffer', 'htmlparser2', 'zod'];

const PACKAGE_NAME = /^(?:@[\w.-]+\/)?\w[\w.-]*/;

const fromNodeModules: esbuild.Plugin = {
  name: 'from-node-modules',
  setup(build) {
    // This build for browsers has its dependencies inside it, and cannot be required.
    build.onResolve({ filter: /^linkedom\/worker$/ }, () => ({ path: 'linkedom', external: true }));
    build.onResolve({ filter: PACKAGE_NAME }, ({ path: specifier, kind, importer }) => {
      const [name] = PACKAGE_NAME.exec(specifier) ?? [''];
      if (kind === 'entry-point' || specifier.startsWith('node:')) return undefined;
      if (COMPILED_IN.includes(name) && kind === 'import-statement') return undefined;
      if (name in manifest.dependencies || name in manifest.peerDependencies)
        return { external: true, sideEffects: false };
      if (importer.includes('node_modules')) return undefined;
      return { errors: [{ text: `${name} is not among the dependencies in package.json` }] };
    });
  },
};

export async function build(): Promise<void> {
  const { outputFiles, metafile } = await esbuild.build({
    ...MODULES,
    entryPoints: ENTRIES,
    outdir: OUTPUT,
    plugins: [
      withoutUnusedParsers,
      fromNodeModules,
      replacing('multi-byte.encodings.cjs', 'src/workspace/node/encoding-tables.ts'),
      replacing('src/workspace/node/shipped-files.ts', 'src/workspace/node/packed-files.ts'),
      replacing('src/engine/binary.generated.ts', 'src/workspace/node/engine-binary.ts'),
    ],
    write: false,
    metafile: true,
  });
  const chunks = await asCommonJs(outputFiles);

  rmSync(OUTPUT, { recursive: true, force: true });
  mkdirSync(OUTPUT, { recursive: true });
  const write = (name: string, text: string): void => writeFileSync(`${OUTPUT}/${name}`, text);
  // A cached scan also rests on the model and the engine, which the in-page script holds.
  const digest = createHash('sha256').update(readFileSync(IN_PAGE_SCRIPT));
  for (const { fileName, code } of chunks) {
    write(fileName, code);
    digest.update(code);
  }
  write('digest', digest.digest('hex'));
  for (const name of Object.keys(THREADS))
    write(`${name}.js`, `export { default } from './${name}.main.cjs';\n`);
  for (const name of Object.keys(LIBRARY)) {
    write(`${name}.js`, `export * from './${name}.main.cjs';\n`);
    write(`${name}.cjs`, requiredByNode(`./${name}.main.cjs`));
  }
  write('THIRD-PARTY-NOTICES.txt', licenceNotices(Object.keys(metafile.inputs)));
  for (const folder of ['model/examples', 'model/lexicon']) writeArchive(folder);
  await buildLauncher();
}

/** esbuild splits code only into ES modules. */
async function asCommonJs(modules: esbuild.OutputFile[]): Promise<OutputChunk[]> {
  const texts = new Map<string, string>();
  const ids = new Map<string, string>();
  for (const { path: file, text } of modules) {
    const name = path.basename(file);
    // A shared chunk's name is repeated in each chunk that needs it, so it is short.
    const id = name.startsWith('chunk-') ? `_${ids.size}.js` : name;
    ids.set(`./${name}`, id);
    texts.set(id, text);
  }
  const bundle = await rollup({
    input: Object.keys(ENTRIES).map((name) => `./${name}.js`),
    treeshake: false,
    onwarn: (warning, warn) => warning.code === 'UNUSED_EXTERNAL_IMPORT' || warn(warning),
    plugins: [
      {
        name: 'chunks-in-memory',
        resolveId: (specifier) => ids.get(specifier) ?? false,
        load: (id) => texts.get(id),
        resolveImportMeta: (key) =>
          key === 'url' ? `require('node:url').pathToFileURL(__filename).href` : null,
        renderChunk: async (code) =>
          (await esbuild.transform(code, { ...COMPACT, format: 'cjs', minifyIdentifiers: IS_RELEASE })).code,
      },
    ],
  });
  const { output } = await bundle.generate({
    format: 'cjs',
    entryFileNames: '[name].main.cjs',
    chunkFileNames: '[name].cjs',
    minifyInternalExports: true,
    interop: 'compat',
    hoistTransitiveImports: false,
    generatedCode: { preset: 'es2015', symbols: false },
  });
  return output.filter((file) => file.type === 'chunk');
}

function requiredByNode(file: string): string {
  return `// Test runners such as Jest replace \`require\` with one that cannot load our ES module dependencies. This is Node's own.
const { createRequire } = require('node:vm').runInThisContext('process').getBuiltinModule('node:module');
module.exports = createRequire(__filename)('${file}');
`;
}

/** Points the launcher at the built command line, which it would otherwise take in. */
const builtMain: esbuild.Plugin = {
  name: 'built-main',
  setup(build) {
    build.onResolve({ filter: /^\.\/main\.js$/ }, () => ({ path: './node/cli.main.cjs', external: true }));
  },
};

async function buildLauncher(): Promise<void> {
  await esbuild.build({
    ...COMPACT,
    entryPoints: ['src/hosts/cli/launcher.ts'],
    outfile: 'dist/cli.cjs',
    bundle: true,
    platform: 'node',
    banner: { js: '#!/usr/bin/env node' },
    supported: { 'dynamic-import': false },
    plugins: [builtMain],
  });
  chmodSync('dist/cli.cjs', 0o755);
}
