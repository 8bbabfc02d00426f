// Bundles the in-page script. Its ES module only names the exports.
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import { IN_PAGE_SCRIPT } from '../../src/workspace/node/shipped-files.js';
import { licenceNotices } from '../licence-notices.js';

/** The parts of a faker locale that a test person is made from. The others are songs, animals and the like. */
const LOCALE_PARTS = ['metadata', 'person', 'company', 'location', 'lorem', 'internet'];

/** A server's gzip does badly on base64, so the model is compressed before it is encoded. */
export const compressedModel: esbuild.Plugin = {
  name: 'compressed-model',
  setup(build) {
    build.onLoad({ filter: /\.bin$/ }, ({ path }) => ({
      contents: gzipSync(readFileSync(path)),
      loader: 'binary',
    }));
  },
};

/** The data of a module that `leanLocales` calls `locale-data:de`. */
export async function localeJson(path: string): Promise<string> {
  const locale = (await import('@faker-js/faker')).allLocales[path.split(':')[1]];
  return JSON.stringify(Object.fromEntries(LOCALE_PARTS.map((part) => [part, locale[part]])));
}

export const leanLocales: esbuild.Plugin = {
  name: 'lean-locales',
  setup(build) {
    build.onResolve({ filter: /^@faker-js\/faker\/locale\/|^locale-data:/ }, ({ path }) => ({
      path,
      namespace: 'locale',
    }));
    build.onLoad({ filter: /^locale-data:/, namespace: 'locale' }, async ({ path }) => ({
      contents: `export default JSON.parse(${JSON.stringify(await localeJson(path))});`,
    }));
    build.onLoad({ filter: /^@faker-js/, namespace: 'locale' }, ({ path }) => ({
      contents: `
        import { Faker } from '@faker-js/faker';
        import own from 'locale-data:${path.split('/').at(-1)}';
        import en from 'locale-data:en';
        import base from 'locale-data:base';
        export const faker = new Faker({ locale: [own, en, base] });`,
      resolveDir: '.',
    }));
  },
};

export async function build(): Promise<void> {
  const { metafile } = await esbuild.build({
    entryPoints: ['src/hosts/browser/global.ts'],
    outfile: IN_PAGE_SCRIPT,
    format: 'iife',
    bundle: true,
    minify: true,
    target: 'es2022',
    plugins: [compressedModel, leanLocales],
    metafile: true,
    logLevel: 'warning',
  });
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(Object.keys(metafile.inputs)));
  const names = (await exportsOf('src/hosts/browser/index.ts')).join(', ');
  writeFileSync(
    'dist/browser.js',
    `import './crawlsense.browser.js';\nexport const { ${names} } = globalThis.crawlsense;\n`,
  );
}

async function exportsOf(file: string): Promise<string[]> {
  const { metafile } = await esbuild.build({
    entryPoints: [file],
    format: 'esm',
    write: false,
    metafile: true,
  });
  return Object.values(metafile.outputs)[0].exports;
}
