import ignore, { type Ignore } from 'ignore';
import { foldersUpFrom, joinPath } from '../text/paths.js';
import type { FileSystem } from './file-system.js';
import { PREVIOUS, RESULT_FILE, UNFINISHED } from './saved-crawls.js';

/** Patterns as in `.gitignore`, relative to a folder. */
export interface IgnoreList {
  folder: string;
  patterns: readonly string[];
}

/** Dependencies, build output and tools' own folders. A pattern such as `!build/` brings one back. */
const SKIPPED = `
  .git/ .hg/ .svn/ node_modules/ bower_components/ jspm_packages/ .yarn/ site-packages/ .venv/ .tox/ __pycache__/
  .next/ .nuxt/ .output/ .svelte-kit/ .astro/ .angular/ .cache/ .parcel-cache/ .turbo/ .vscode-test/
  dist/ _site/ htmlcov/ lcov-report/ playwright-report/ storybook-static/ *.min.js`
  .trim()
  .split(/\s+/);

/** These names are also used for real templates (`views/vendor/`), so they count only at the top of a package. */
const SKIPPED_IN_PACKAGE = ['/build/', '/out/', '/target/', '/vendor/', '/coverage/', '/obj/', '/bin/'];
export const PACKAGE_FILE =
  /^(\.git|package\.json|composer\.json|Gemfile|go\.mod|pom\.xml|build\.gradle(\.kts)?|Cargo\.toml|pyproject\.toml|setup\.py|.*\.csproj)$/;

/** The other crawls in a crawl's folder. */
const SKIPPED_IN_CRAWL = [`/${PREVIOUS}/`, `/${UNFINISHED}/`];

interface Layer {
  /** The folder that the patterns are relative to, with a closing slash. */
  prefix: string;
  patterns: Ignore;
}

/** What a scan leaves out in one folder. The project's list overrules Git's, and Git's the built-in one. */
export class IgnoreRules {
  /** `layers` has the strongest first, and starts with the project's. */
  private constructor(
    private readonly files: FileSystem,
    private readonly layers: Layer[],
  ) {}

  /** The rules that reach a named folder from the repository around it. */
  static async above(files: FileSystem, folder: string): Promise<IgnoreRules> {
    const layers = [layer(folder, [])];
    for (const parent of await parentsInRepository(files, folder)) layers.push(await gitLayer(files, parent));
    layers.push(layer(folder, SKIPPED));
    return new IgnoreRules(files, layers);
  }

  /** These rules, and those that a folder with the given entries adds. `list` takes the place of the project's. */
  async inside(folder: string, names: ReadonlySet<string>, list?: IgnoreList): Promise<IgnoreRules> {
    const outer = list ? this.layers.with(0, layer(list.folder, list.patterns)) : this.layers;
    // A layer that ignores this very folder has been overruled, by a stronger one or by whoever named the folder.
    const overruled = outer.filter((each) => isIgnoredBy(each, joinPath(folder, '')));
    const layers = outer.map((each) => (overruled.includes(each) ? layer(folder, []) : each));
    if (overruled.length > 0) layers.push(layer(folder, SKIPPED));
    if (names.has('.gitignore')) layers.splice(1, 0, await gitLayer(this.files, folder));
    if ([...names].some((name) => PACKAGE_FILE.test(name))) layers.push(layer(folder, SKIPPED_IN_PACKAGE));
    if (names.has(RESULT_FILE)) layers.push(layer(folder, SKIPPED_IN_CRAWL));
    return new IgnoreRules(this.files, layers);
  }

  /** A folder's path ends in a slash. */
  ignores(path: string): boolean {
    for (const each of this.layers) {
      const ignored = isIgnoredBy(each, path);
      if (ignored !== undefined) return ignored;
    }
    return false;
  }
}

function layer(folder: string, patterns: string | readonly string[]): Layer {
  return {
    prefix: joinPath(folder, ''),
    patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns),
  };
}

/** Undefined where the layer says nothing of the path. */
function isIgnoredBy({ prefix, patterns }: Layer, path: string): boolean | undefined {
  if (!path.startsWith(prefix) || path === prefix) return undefined;
  const { ignored, unignored } = patterns.test(path.slice(prefix.length));
  return ignored || unignored ? ignored : undefined;
}

async function gitLayer(files: FileSystem, folder: string): Promise<Layer> {
  const path = joinPath(folder, '.gitignore');
  const exists = (await files.stat(path))?.kind === 'file';
  return layer(folder, exists ? new TextDecoder().decode(await files.read(path)) : []);
}

/** The folders above one, nearest first, up to its repository's root. None outside a repository. */
async function parentsInRepository(files: FileSystem, folder: string): Promise<string[]> {
  const folders = foldersUpFrom(folder);
  for (const [index, candidate] of folders.entries()) {
    if (await files.stat(joinPath(candidate, '.git'))) return folders.slice(1, index + 1);
  }
  return [];
}
