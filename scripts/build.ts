// Builds `dist`. Each file in `scripts/build` makes one part: `npm run build -- node` makes that part alone.
import { readdirSync } from 'node:fs';

/** The other parts embed or load these, which take little time. */
const ALWAYS = ['engine', 'page-scripts', 'grammars'];
/** The npm package keeps its model and engine in the in-page script, and the extension has the files for generated code. */
const NEEDS: Record<string, string[]> = {
  node: ['browser'],
  standalone: ['browser'],
  extension: ['standalone'],
};

const allParts = readdirSync(new URL('build', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const requested = process.argv.length > 2 ? process.argv.slice(2) : allParts;

for (const part of new Set([...ALWAYS, ...requested.flatMap((name) => [...(NEEDS[name] ?? []), name])])) {
  const { build } = await import(`./build/${part}.ts`);
  await build();
}
