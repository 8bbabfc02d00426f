// Which views show a file: those whose templates lead to it through includes, layouts and components.

import type { Codebase, View } from '../../frameworks/codebase.js';
import type { ProjectReader } from '../../frameworks/project-reader.js';
import { readersFor } from '../../frameworks/project-readers.js';
import { namesDialog } from '../../read/templates/elements/control-names.js';
import { languageOf } from '../../read/templates/languages.js';
import { groupBy } from '../../text/group-by.js';
import { directivesOf } from './directives.js';

interface Graph {
  /** The views that render a file themselves. */
  views: Map<string, { view: View }[]>;
  /** The files that refer to a file. */
  callers: Map<string, { file: string; isInDialog: boolean }[]>;
}

/** A derivation. Those that show the file at once come first, and nearer ones before others. */
export async function viewsOf(codebase: Codebase, path: string): Promise<View[]> {
  const { views, callers } = await codebase.fact(graphOf, languageOf(path));
  const seen = new Set<View>();
  const [reached, inDialogs] = [new Set([path]), new Set<string>()];
  /** Follows the callers of `files`, and gives the views that have not been met before. */
  const viewsThrough = (files: Set<string>): View[] => {
    for (const callee of files)
      for (const { file, isInDialog } of callers.get(callee) ?? [])
        (isInDialog ? inDialogs : files).add(file);
    const found = [...files].flatMap((file) => views.get(file) ?? []).map(({ view }) => view);
    return found.filter((view) => !seen.has(view) && seen.add(view));
  };
  return [
    ...viewsThrough(reached),
    ...viewsThrough(inDialogs).map((view) => ({ ...view, isInDialog: true })),
  ];
}

async function graphOf(codebase: Codebase, language: string): Promise<Graph> {
  const shown: { file: string; view: View }[] = [];
  for (const reader of await codebase.fact(readersFor, language)) {
    for (const view of await viewsBy(codebase, reader))
      for (const file of view.files) shown.push({ file, view });
  }
  const calls: { callee: string; file: string; isInDialog: boolean }[] = [];
  const reached = new Set(shown.map(({ file }) => file));
  for (const file of reached) {
    for (const [callee, isInDialog] of await codebase.fact(calleesOf, file)) {
      calls.push({ callee, file, isInDialog });
      reached.add(callee);
    }
  }
  return { views: groupBy(shown, ({ file }) => file), callers: groupBy(calls, ({ callee }) => callee) };
}

function viewsBy(codebase: Codebase, { views }: ProjectReader): Promise<View[]> | View[] {
  return views ? codebase.fact(views) : [];
}

/** The files that a template refers to, and whether it does so only inside dialogs. */
async function calleesOf(codebase: Codebase, path: string): Promise<Map<string, boolean>> {
  const extents = await codebase.fact(directivesOf, path);
  const callees = new Map<string, boolean>();
  const dialogs: string[] = [];
  const template = await codebase.template(path);
  template.nodes.forEach((node, index) => {
    const directive = extents.get(index)?.directive;
    if (directive && 'file' in directive)
      callees.set(directive.file, dialogs.length > 0 && callees.get(directive.file) !== false);
    if (node.type === 'start' && !node.selfClosing && namesDialog(node.name)) dialogs.push(node.name);
    else if (node.type === 'end' && node.name === dialogs.at(-1)) dialogs.pop();
  });
  for (const { shows } of await codebase.fact(readersFor, template.language))
    for (const [file, isDialog] of (await shows?.(codebase, template)) ?? [])
      if (!callees.has(file)) callees.set(file, isDialog);
  return callees;
}
