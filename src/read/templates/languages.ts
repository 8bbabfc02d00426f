// Which files are read, and as what.

/** For each language: its file endings, and after the bar the editor's language ids. */
const LANGUAGES = {
  html: 'html htm xhtml tpl tmpl | html',
  django: 'djhtml | django-html',
  jinja: 'jinja jinja2 j2 njk nunjucks tera peb | jinja jinja-html nunjucks njk',
  twig: 'twig | twig',
  liquid: 'liquid | liquid',
  go: 'gohtml gotmpl | gohtml gotmpl',
  handlebars: 'hbs handlebars mustache | handlebars mustache',
  erb: 'erb rhtml | erb html.erb',
  ejs: 'ejs eta | ejs',
  php: 'php phtml ctp | php',
  blade: 'blade.php | blade',
  jsp: 'jsp jspf jspx gsp aspx ascx | jsp',
  freemarker: 'ftl ftlh | ftl',
  razor: 'cshtml razor | razor aspnetcorerazor',
  vue: 'vue | vue',
  svelte: 'svelte | svelte',
  astro: 'astro | astro',
  haml: 'haml | haml',
  slim: 'slim | slim',
  pug: 'pug jade | jade',
  jsx: 'jsx js mjs | javascriptreact javascript',
  tsx: 'tsx | typescriptreact',
  ts: 'ts | typescript',
};

export type Language = keyof typeof LANGUAGES;

function languagesBy(column: number): Map<string, Language> {
  const languages = new Map<string, Language>();
  for (const [language, row] of Object.entries(LANGUAGES))
    for (const key of row.split(' | ')[column].split(' ')) languages.set(key, language as Language);
  return languages;
}

export const LANGUAGE_OF_ENDING = languagesBy(0);
const LANGUAGE_OF_ID = languagesBy(1);

/** A path's ending decides; an editor's language id speaks only for a path that says nothing. */
export function languageOf(path: string, languageId = ''): Language {
  const parts = path.toLowerCase().split('.').slice(1);
  const endings = [parts.slice(-2).join('.'), parts.at(-1) ?? ''];
  return (
    endings.map((ending) => LANGUAGE_OF_ENDING.get(ending)).find(Boolean) ??
    LANGUAGE_OF_ID.get(languageId) ??
    'html'
  );
}

/** The endings, in lower case and without the dot, of the files that a folder scan reads. */
export const SOURCE_EXTENSIONS: readonly string[] = [...LANGUAGE_OF_ENDING.keys()].filter(
  (ending) => !ending.includes('.'),
);

/** The VS Code language ids of the documents that can be read. */
export const SOURCE_LANGUAGES: readonly string[] = [...LANGUAGE_OF_ID.keys()];
