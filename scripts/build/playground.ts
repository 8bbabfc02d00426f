// Makes the playground: one HTML file with all its code inside, which any static host or a double click can open.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import * as esbuild from 'esbuild';
import { REPORT_STYLE } from '../../src/emit/reports/report-style.js';
import { licenceNotices } from '../licence-notices.js';
import { SELF_CONTAINED } from '../packing.js';

/** Outside `dist`, so that the package does not carry it. */
export const PLAYGROUND_FOLDER = 'build/playground';

export async function build(): Promise<void> {
  const { outputFiles, metafile } = await esbuild.build({
    entryPoints: ['src/hosts/playground/main.ts'],
    bundle: true,
    minify: true,
    target: 'es2022',
    plugins: SELF_CONTAINED,
    write: false,
    metafile: true,
    logLevel: 'warning',
  });
  // After `<!--` in a script, a later `<script` would keep the browser from seeing the script's end.
  const code = outputFiles[0].text.replaceAll('<!--', '\\x3c!--');
  const parts: Record<string, string> = {
    'script-hash': `'sha256-${createHash('sha256').update(code).digest('base64')}'`,
    '<!-- style -->': `<style>${REPORT_STYLE}${readFileSync('src/hosts/playground/style.css', 'utf8')}</style>`,
    '<!-- script -->': `<script>${code}</script>`,
  };
  const page = readFileSync('src/hosts/playground/index.html', 'utf8').replace(
    new RegExp(Object.keys(parts).join('|'), 'g'),
    (mark) => parts[mark],
  );
  mkdirSync(PLAYGROUND_FOLDER, { recursive: true });
  writeFileSync(`${PLAYGROUND_FOLDER}/index.html`, page);
  writeFileSync(`${PLAYGROUND_FOLDER}/THIRD-PARTY-NOTICES.txt`, licenceNotices(Object.keys(metafile.inputs)));
}
