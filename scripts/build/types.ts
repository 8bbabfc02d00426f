// Rolls the types of each public module into one file, which needs no package but the user's own Playwright.
import { rmSync, writeFileSync } from 'node:fs';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import ts from 'typescript';

const MODULES = { index: 'library', playwright: 'playwright', browser: 'browser', crawlee: 'crawlee' };
const DECLARATIONS = 'build/types';

export async function build(): Promise<void> {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
  // `npm run types` does the checking.
  const emit = { noCheck: true, noEmit: false, declaration: true, emitDeclarationOnly: true };
  ts.createProgram(fileNames, { ...options, ...emit, rootDir: 'src', outDir: DECLARATIONS }).emit();

  for (const [name, folder] of Object.entries(MODULES)) {
    const bundle = await rollup({
      input: `${DECLARATIONS}/hosts/${folder}/index.d.ts`,
      plugins: [dts()],
      // Some inner types are made from word lists. No public one is, so these imports fall away.
      external: /\.json$/,
      treeshake: { moduleSideEffects: false },
      onwarn() {},
    });
    await bundle.write({ file: `dist/types/${name}.d.cts` });
    writeFileSync(`dist/types/${name}.d.ts`, `export * from './${name}.cjs';\n`);
  }
  rmSync(DECLARATIONS, { recursive: true });
}
