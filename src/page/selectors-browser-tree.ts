import { defaultTreeAdapter, parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import type { TreeElement } from './tree.js';

/**
 * The tree that a browser builds, with the elements that it implies, moves and copies. The source tree does none of
 * that, so a position counted in it misses a field that stands between a table's rows or after an unclosed `b`.
 * This one costs several times as much, so it is built only where a selector rests on ancestors.
 */
export function browserTree(html: string): { root: TreeElement; byStart: Map<number, TreeElement> } {
  const byStart = new Map<number, TreeElement>();
  const starts = new Map<Tree.Node, number | undefined>();
  // Only elements and their starts are needed, so texts and the ends of nodes are not kept.
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    insertText() {},
    insertTextBefore() {},
    getNodeSourceCodeLocation: () => undefined,
    // A dropped text's place is given to the node before it, which has its own by then.
    setNodeSourceCodeLocation: (node, place) =>
      void (starts.has(node) || starts.set(node, place?.startOffset)),
  };
  const copyChildren = (
    from: Tree.ParentNode,
    parent: TreeElement & { children: TreeElement[] },
  ): TreeElement => {
    for (const node of from.childNodes) {
      if (!('tagName' in node)) continue;
      const attributes: string[] = [];
      let computed: Map<string, [{ words: string }]> | undefined;
      for (const { name, value } of node.attrs) {
        attributes.push(name, value);
        // A script or a server may yet fill in `{{ name }}`.
        if (value.includes('{{')) (computed ??= new Map()).set(name, [{ words: value }]);
      }
      const start = starts.get(node) ?? -1;
      const element = { tag: node.tagName, attributes, computed, parent, children: [] };
      if (!byStart.has(start)) byStart.set(start, element);
      parent.children.push(copyChildren(node, element));
    }
    return parent;
  };
  const root = { tag: '#root', attributes: [], parent: undefined, children: [] };
  return { root: copyChildren(parse(html, { treeAdapter, sourceCodeLocationInfo: true }), root), byStart };
}
