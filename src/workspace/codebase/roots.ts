import { folderOf, foldersUpFrom, joinPath } from '../../text/paths.js';
import type { FileSystem } from '../file-system.js';
import { PACKAGE_FILE } from '../ignore-rules.js';
import { SETTINGS_FILE } from '../project.js';

/** Joins several packages, whose code refers to each other's. */
const WORKSPACE_FILE =
  /^(?:pnpm-workspace\.yaml|turbo\.json|nx\.json|lerna\.json|pom\.xml|settings\.gradle(?:\.kts)?|.*\.slnx?)$/;
/** Marks an app that has no package file. */
const APP_FILE =
  /^(?:manage\.py|requirements\.txt|artisan|config\.ru|angular\.json|tsconfig\.json|(?:Program|Startup)\.cs)$/;
/** The end of a path from where a framework keeps its templates: `/app/views/users`, `/src/main/resources/templates`. */
const TEMPLATE_FOLDER =
  /\/(?:(?:app|resources|src\/main\/resources|Areas\/\w+)\/)?(?:[tT]emplates|[vV]iews|Pages|src\/main\/webapp)(?:\/.*)?$/;
/** A folder with more entries than this is no project, so its folders are not looked into. */
const MAX_APPS = 40;
/** The folders and entry files that frameworks put in a project, or in its `src` or `app`. */
const SOURCE_PART =
  /^(?:app|pages|components|layouts|routes|views|controllers|main|(?:main|index|App|app|root|layout|page)\.(?:[\w.]*[jt]sx?|vue|svelte))$/;
/** Marks a user's or a system's folder, whose `src` holds many projects. */
const HOME_ENTRY = /^(?:\.(?:bashrc|zshrc|profile)|Desktop|AppData|sbin|Windows)$/;

interface Level {
  path: string;
  names: string[];
}

/** Finds the folder that holds a template's whole project. The answer does not depend on where a command is run. */
export class Roots {
  private readonly names = new Map<string, Promise<string[]>>();
  private readonly roots = new Map<string, Promise<string>>();

  constructor(private readonly files: FileSystem) {}

  /**
   * The outermost workspace in the repository, or else the nearest package. Without either: the folder of the
   * settings, the outermost Python package, PHP's web root, the folder around the sources or the templates, or the folder itself.
   */
  of(folder: string): Promise<string> {
    const root = this.roots.get(folder) ?? this.find(folder);
    this.roots.set(folder, root);
    return root;
  }

  private async find(folder: string): Promise<string> {
    const levels: Level[] = [];
    for (const path of foldersUpFrom(folder)) {
      if (/\/(?:node_modules|site-packages|dist-packages)$/.test(path)) break;
      levels.push({ path, names: await this.namesIn(path) });
      if (levels.at(-1)?.names.includes('.git')) break;
    }
    const having = (pattern: RegExp): string[] =>
      levels.filter(({ names }) => names.some((name) => pattern.test(name))).map(({ path }) => path);
    return (
      having(WORKSPACE_FILE).at(-1) ??
      having(PACKAGE_FILE)[0] ??
      having(APP_FILE)[0] ??
      levels.find(({ names }) => names.includes(SETTINGS_FILE))?.path ??
      this.aroundApp(
        having(/^__init__\.py$/).at(-1) ??
          webRootIn(levels) ??
          levels.findLast((level, index) => index > 0 && holdsSources(level, levels[index - 1]))?.path ??
          (folder.replace(TEMPLATE_FOLDER, '') || folder),
      )
    );
  }

  /** A Django app lies beside the package whose URLs include its own. */
  private async aroundApp(app: string): Promise<string> {
    const [own, parent] = [await this.namesIn(app), folderOf(app)];
    const isApp = own.some((name) => /^(?:urls|views)\.py$/.test(name)) && !own.includes('settings.py');
    const siblings = isApp ? await this.namesIn(parent) : [];
    for (const path of siblings.length > MAX_APPS ? [] : siblings.map((name) => joinPath(parent, name)))
      if (path !== app && (await this.namesIn(path)).includes('urls.py')) return parent;
    return app;
  }

  /** After files have been made or removed. */
  forget(): void {
    this.names.clear();
    this.roots.clear();
  }

  private namesIn(folder: string): Promise<string[]> {
    const names =
      this.names.get(folder) ??
      this.files.list(folder).then(
        (entries) => entries.map(({ name }) => name),
        () => [],
      );
    this.names.set(folder, names);
    return names;
  }
}

/** Whether `child` is the `src` or `app` of a project in `parent`, or one of several folders such as `pages`. */
function holdsSources(parent: Level, child: Level): boolean {
  if (parent.names.some((name) => HOME_ENTRY.test(name))) return false;
  const name = child.path.slice(child.path.lastIndexOf('/') + 1);
  const countIn = ({ names }: Level): number => names.filter((each) => SOURCE_PART.test(each)).length;
  return (
    (/^(?:src|app)$/.test(name) && countIn(child) > 0) || (SOURCE_PART.test(name) && countIn(parent) > 1)
  );
}

/** The outermost folder with an `index.php`, where each folder on the way up holds PHP. */
function webRootIn(levels: Level[]): string | undefined {
  const end = levels.findIndex(
    ({ names }) =>
      !names.some((name) => name.endsWith('.php')) || names.some((name) => HOME_ENTRY.test(name)),
  );
  return levels.slice(0, end < 0 ? undefined : end).findLast(({ names }) => names.includes('index.php'))
    ?.path;
}
