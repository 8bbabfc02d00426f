import { checkLimit, LIMITS } from '../page/limits.js';
import type { SourceTree } from '../page/tree.js';
import { parseHtml } from '../read/html/parse.js';
import { languageOf, type Language } from '../read/templates/languages.js';
import type { ReadTemplate } from '../read/templates/read-template.js';
import { hasTemplateSigns, holdsJsx, INLINE_TEMPLATE } from '../read/templates/signs.js';

export interface ReadOptions {
  /** The file's path or name, whose ending tells its syntax. */
  path: string;
  /** An editor's language id, for a document whose path does not tell. */
  languageId?: string;
  /** A project's own input components, each with the input type or the tag that it renders. */
  components?: Readonly<Record<string, string>>;
}

/** Such a file may use components without a single binding. */
const ANGULAR_TEMPLATE = /\.component\.html$|(?:^|[\\/])src[\\/]app[\\/].*\.html$/;

/** Reads a page, template or component into the tree, in the syntax that its name and content tell. */
export async function readSource(source: string, options: ReadOptions): Promise<SourceTree> {
  const { path } = options;
  checkLimit(source.length, LIMITS.sourceSize, 'characters in one page');
  const language = languageIn(source, options);
  if (!isTemplateSource(source, options))
    return language === 'ts'
      ? Object.assign(parseHtml('', path), { isPlainHtml: false })
      : parseHtml(source, path);
  // HTML of this size is a saved page with stray braces, not a template that somebody wrote.
  if (language === 'html' && source.length > LIMITS.templateSize) {
    const message = 'too large for a template, so it was read as plain HTML';
    return Object.assign(parseHtml(source, path), { notes: [{ file: path, start: 0, end: 0, message }] });
  }
  const { nodes, components } = await readNodes(source, options);
  const { writeTree } = await import('../read/templates/elements/write.js');
  return writeTree(nodes, { file: path, length: source.length }, components);
}

/** Whether a file is more than plain HTML, or than a script without markup. */
export function isTemplateSource(source: string, options: ReadOptions): boolean {
  const language = languageIn(source, options);
  if (language === 'ts') return INLINE_TEMPLATE.test(source);
  const isAngular = ANGULAR_TEMPLATE.test(options.path) && !/<html\b/i.test(source);
  const usesOwnComponent = (): boolean =>
    Object.keys(options.components ?? {}).some((name) => source.includes(`<${name}`));
  return language !== 'html' || hasTemplateSigns(source) || isAngular || usesOwnComponent();
}

/** Reads any file as a template, without building its tree. */
export async function readNodes(source: string, options: ReadOptions): Promise<ReadTemplate> {
  const language = languageIn(source, options);
  // Of a plain script, which may be a large bundle, only the inline templates are read and counted.
  if (language !== 'ts') checkLimit(source.length, LIMITS.templateSize, 'characters in one template');
  const [{ readTemplate }, { FRAMEWORKS }] = await Promise.all([
    import('../read/templates/read-template.js'),
    import('./all.js'),
  ]);
  return readTemplate(source, { language, frameworks: FRAMEWORKS, declared: options.components });
}

/** A script without JSX counts as `ts`. */
function languageIn(source: string, { path, languageId }: ReadOptions): Language {
  const language = languageOf(path, languageId);
  const isPlainScript =
    (language === 'jsx' || language === 'tsx') && !holdsJsx(source, /\.m?js$/i.test(path));
  return isPlainScript ? 'ts' : language;
}
