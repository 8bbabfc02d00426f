// Reads a template as the pages that users see: with other files in place, and with what code says of its fields.

import { catalogOf } from '../../frameworks/catalogs/catalog.js';
import type { Codebase, Template, View } from '../../frameworks/codebase.js';
import { withDefinedOptions } from '../../frameworks/conventions/definitions.js';
import type { Page } from '../../frameworks/project-reader.js';
import { readersFor } from '../../frameworks/project-readers.js';
import { goesAhead } from '../../page/submit-button.js';
import type { SourceTree } from '../../page/tree.js';
import { writeTree } from '../../read/templates/elements/write.js';
import type { TemplateNode } from '../../read/templates/nodes.js';
import { liesIn, outlineOf } from '../../read/templates/outline.js';
import { asWords, type Translator } from '../../read/templates/text.js';
import { expand } from './expand.js';

/** One way in which a template is rendered. */
export interface ComposedPage {
  /** `file` is the name that the tree's elements give. */
  tree(file: string): SourceTree;
  /** Undefined where every view of the template renders it in this way. */
  views?: View[];
}

/** How many nodes after a button's tag may hold its caption. */
const CAPTION_NODES = 6;

/** Gives at least one rendering, and one for each form class that the template is used with. */
export async function compose(codebase: Codebase, path: string): Promise<ComposedPage[]> {
  const template = await codebase.template(path);
  let pages: Page[] = [{ template, nodes: withoutOthersFields(await expand(codebase, template), template) }];
  for (const { complete } of await codebase.fact(readersFor, template.language)) {
    if (complete) pages = (await Promise.all(pages.map((page) => complete(codebase, page)))).flat();
  }
  const translate = await translatorFor(codebase, template, pages);
  return pages.map(({ nodes, views }) => ({
    views,
    tree: (file) =>
      writeTree(
        withDefinedOptions(nodes),
        { file, length: template.source.length },
        template.components,
        translate,
      ),
  }));
}

async function translatorFor(codebase: Codebase, own: Template, pages: Page[]): Promise<Translator> {
  const catalog = await codebase.fact(catalogOf);
  const included = new Map<string | undefined, Template>();
  for (const { writtenAt } of pages.flatMap(({ nodes }) => nodes)) {
    const file = writtenAt?.at(-1)?.file;
    if (file && !included.has(file)) included.set(file, await codebase.template(file));
  }
  return (keys, file) => catalog.translate(keys, included.get(file) ?? own);
}

/**
 * Outside a form, included fields join the template's only if it has fields or a button to send them, and they
 * have no such button of their own. A table's filter is no part of each page that shows the table.
 */
function withoutOthersFields(nodes: TemplateNode[], { components }: Template): TemplateNode[] {
  if (!nodes.some(({ writtenAt }) => writtenAt)) return nodes;
  const { forms, fields, buttons } = outlineOf(nodes, components);
  const isLoose = (index: number): boolean => !liesIn(forms, index);
  const captionAt = (index: number): string =>
    nodes
      .slice(index, index + CAPTION_NODES)
      .map((node) => (node.type === 'text' ? asWords(node.text) : ''))
      .join(' ');
  const loose = fields.map(({ index }) => index).filter(isLoose);
  const senders = buttons.filter((index) => isLoose(index) && goesAhead(captionAt(index)));
  const hasOwn = [...loose, ...senders].some((index) => !nodes[index].writtenAt);
  // The nodes of one include all start where its call does.
  const callsOf = (indices: number[]): Set<number> =>
    new Set(indices.flatMap((index) => (nodes[index].writtenAt ? nodes[index].start : [])));
  const withSender = callsOf(senders);
  const apart = new Set([...callsOf(loose)].filter((call) => !hasOwn || withSender.has(call)));
  return nodes.filter((node, index) => !node.writtenAt || !apart.has(node.start) || !isLoose(index));
}
