// Packs data into bundles and archives. `src/workspace/packed-data.ts` and `node/packed-files.ts` there unpack it.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import type { LocaleDefinition } from '@faker-js/faker';
import type * as esbuild from 'esbuild';
import { FAKER_LANGUAGES, loadFaker } from '../src/analysis/values/fakers.js';
import { archiveOf } from '../src/workspace/node/packed-files.js';
import { shippedTexts } from '../src/workspace/node/shipped-files.js';
import { MODEL_FILE, packedPrefix, withoutPackedData } from '../src/workspace/packed-data.js';

/** A build of single parts is for development. It compresses in a hurry, and keeps names for traces and profiles. */
export const IS_RELEASE = process.argv.length <= 2;

/** What `makePerson` draws from. The rest of a locale is songs, animals and the like. A test compares the people. */
const LOCALE_ENTRIES = {
  company: /^(category|legal_entity_type|name_pattern|suffix)$/,
  location: /^(city_name|secondary_address)$|street_(name|pattern|prefix|suffix)/,
  lorem: /^word$/,
  person: /^(first_name|last_name|job_)/,
};

/** Small blocks follow the changes from one of the model's arrays to the next. */
const GZIP = { level: 9, memLevel: 7, strategy: constants.Z_FILTERED };
const BROTLI = {
  params: { [constants.BROTLI_PARAM_QUALITY]: IS_RELEASE ? constants.BROTLI_MAX_QUALITY : 5 },
};

/** Each language's entries, without those that it takes from English. */
async function locales(): Promise<string> {
  const english = (await loadFaker('en')).rawDefinitions;
  const entries: [string, LocaleDefinition][] = [];
  for (const language of ['en', ...FAKER_LANGUAGES]) {
    const whole = (await loadFaker(language)).rawDefinitions;
    const parts = Object.entries(LOCALE_ENTRIES).map(([part, wanted]) => {
      const own = Object.entries(whole[part] ?? {}).filter(
        ([key, value]) => wanted.test(key) && (language === 'en' || value !== english[part]?.[key]),
      );
      return [part, Object.fromEntries(own)];
    });
    entries.push([language, Object.fromEntries(parts)]);
  }
  return JSON.stringify(entries);
}

const gzipped = (data: string | Buffer): string => gzipSync(data, GZIP).toString('base64');

const DATA: Record<string, () => Promise<string> | string> = {
  model: () => gzipped(readFileSync(MODEL_FILE)),
  locales: async () => gzipped(await locales()),
  engine: async () => (await import('../src/engine/binary.generated.js')).BINARY,
};

/** Gives `import data from 'packed:NAME'`. */
const packedData: esbuild.Plugin = {
  name: 'packed-data',
  setup(build) {
    build.onResolve({ filter: /^packed:/ }, ({ path }) => ({
      path: path.split(':')[1],
      namespace: 'packed',
    }));
    build.onLoad({ filter: /./, namespace: 'packed' }, async ({ path: name }) => ({
      contents: packedPrefix(name) + (await DATA[name]()),
      loader: 'text',
    }));
  },
};

/** Puts one of our modules in the place of a file with the same exports. `original` is a pattern for its path. */
export function replacing(original: string, replacement: string): esbuild.Plugin {
  const filter = new RegExp(`${original.replaceAll('/', '[\\\\/]')}$`);
  return {
    name: `replacing ${original}`,
    setup(build) {
      build.onLoad({ filter }, () => ({
        contents: readFileSync(replacement),
        loader: 'ts',
        resolveDir: path.dirname(replacement),
      }));
    },
  };
}

/** These declare that they have no side effects, but a second `package.json` beside their ES modules hides that. */
const PURE_PACKAGES =
  /^(htmlparser2|dom(handler|utils|elementtype|-serializer)|entities)$|^\.\/(Parser|encode|decode)\.js$/;

export const withoutUnusedParsers: esbuild.Plugin = {
  name: 'without-unused-parsers',
  setup(build) {
    build.onResolve({ filter: PURE_PACKAGES }, async ({ path, pluginData, kind, importer, resolveDir }) => {
      if (pluginData || (path.startsWith('.') && !importer.includes('node_modules'))) return undefined;
      const found = await build.resolve(path, { kind, importer, resolveDir, pluginData: 'resolving' });
      return { path: found.path, external: found.external, errors: found.errors, sideEffects: false };
    });
  },
};

/** For a bundle that has no `node_modules` beside it. */
export const SELF_CONTAINED = [
  packedData,
  withoutUnusedParsers,
  replacing('src/analysis/values/fakers.ts', 'src/hosts/browser/fakers.ts'),
  replacing('src/engine/binary.generated.ts', 'src/hosts/browser/engine-binary.ts'),
];

/** A folder's texts have much in common, which compressing them together removes. */
export function writeArchive(folder: string): void {
  const json = JSON.stringify(shippedTexts(folder), (_name, value) =>
    typeof value === 'string' ? withoutPackedData(value) : value,
  );
  mkdirSync(path.dirname(archiveOf(folder)), { recursive: true });
  writeFileSync(archiveOf(folder), brotliCompressSync(json, BROTLI));
}
