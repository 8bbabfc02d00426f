// Bundles the in-page script. Its ES module only names the exports.
import { writeFileSync } from 'node:fs';
import * as esbuild from 'esbuild';
import { IN_PAGE_SCRIPT } from '../../src/workspace/node/packed-files.js';
import { licenceNotices } from '../licence-notices.js';
import { SELF_CONTAINED } from '../packing.js';

export async function build(): Promise<void> {
  const { metafile } = await esbuild.build({
    entryPoints: ['src/hosts/browser/global.ts'],
    outfile: IN_PAGE_SCRIPT,
    format: 'iife',
    bundle: true,
    minify: true,
    target: 'es2022',
    plugins: SELF_CONTAINED,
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
