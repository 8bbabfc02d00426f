import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** A file that ships with Crawlsense, by its path from the package's root. Sources and bundles lie at other depths. */
export function packageFile(path: string): URL {
  return new URL(path, pathToFileURL(createRequire(import.meta.url).resolve('crawlsense/package.json')));
}

/** The `package.json` of each installed dependency. Not all export it, so it is looked for where Node looks for them. */
export function dependencyManifests(): string[] {
  const own = packageFile('package.json');
  const { resolve } = createRequire(own);
  return Object.keys(JSON.parse(readFileSync(own, 'utf8')).dependencies).flatMap(
    (name) =>
      resolve
        .paths(name)
        ?.map((folder) => join(folder, name, 'package.json'))
        .find(existsSync) ?? [],
  );
}
