// The extension's page in the editor, and its manual.
// That page drops every image that is not on the web, as does vsce, and follows only web links and its own anchors.
// So the manual is appended to the README, and links to it become anchors.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const OUTPUT = 'dist/extension';
const NOTE = 'The manual follows on this page. **Crawlsense: Open Manual** shows it with its pictures.\n\n';

/** Code comes first, so that nothing in it is taken for an image, a link or a heading. */
const PARTS = new RegExp(
  [
    /(?<code>^```[^]*?^```|`[^`\n]*`)/,
    /(?<image>^!\[[^\]]*\]\((?!https:)[^)]*\)\n+)/,
    /\[(?<title>[^\][]*)\]\((?!https:)(?<target>[^)\s]*)\)/,
    /^(?<marks>#+ )(?=(?<heading>.*))/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

/** As GitHub makes it, which the manual's links go by. */
function slugOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

function anchorOf(file: string, slug?: string): string {
  return [path.parse(file).name.toLowerCase(), slug].filter(Boolean).join('--');
}

/** A file's text for a page that holds `files`. A link to any other becomes plain text. */
function partOfPage(file: string, files: string[]): string {
  const text = readFileSync(file, 'utf8').replace(PARTS, (whole, ...rest) => {
    const { code, image, title, target, marks, heading } = rest.at(-1);
    if (code) return whole;
    if (image) return '';
    if (marks) return `${marks}<a id="${anchorOf(file, slugOf(heading))}"></a>`;
    const [name, slug] = target.split('#');
    const linked = name ? path.posix.join(path.posix.dirname(file), name) : file;
    return files.includes(linked) ? `[${title}](#${anchorOf(linked, slug)})` : title;
  });
  return `<a id="${anchorOf(file)}"></a>\n\n${text}`;
}

export function writePages(): void {
  const readme = readFileSync('README.md', 'utf8');
  const docs = readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .map((name) => `docs/${name.replaceAll(path.sep, '/')}`)
    .filter((file) => file.endsWith('.md'));
  const files = ['README.md', ...docs.toSorted((a, b) => readme.lastIndexOf(a) - readme.lastIndexOf(b))];
  const page = files.map((file) => partOfPage(file, files)).join('\n');
  writeFileSync(`${OUTPUT}/README.md`, page.replace(/^(?=## )/m, NOTE));
  writeFileSync(`${OUTPUT}/CHANGELOG.md`, partOfPage('CHANGELOG.md', ['CHANGELOG.md']));
}

/** The editor's preview shows only the pictures in a page's own folder. The walkthrough takes its own from there. */
export function writeManual(): void {
  const folder = `${OUTPUT}/manual`;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync('docs'))
    writeFileSync(`${folder}/${name}`, readFileSync(`docs/${name}`, 'utf8').replaceAll('](../media/', ']('));
  for (const name of readdirSync('media')) copyFileSync(`media/${name}`, `${folder}/${name}`);
}
