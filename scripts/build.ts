// Builds `dist`. Each file in `scripts/build` makes one part: `npm run build -- node` makes that part alone.
import { readdirSync } from 'node:fs';

const allParts = readdirSync(new URL('build', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const requested = process.argv.slice(2);

// The other parts embed or load these, which take no time when they are up to date.
const parts = new Set([
  'engine',
  'agent',
  'report',
  'grammars',
  ...(requested.length > 0 ? requested : allParts),
]);
// The package keeps the model in the in-page script.
if (parts.has('node') || parts.has('standalone')) parts.add('browser');

for (const part of parts) {
  const { build } = await import(`./build/${part}.ts`);
  await build();
}
