// Ruby's classes and modules, which Rails finds by the names of their files.

import type { Codebase, SyntaxNode } from '../codebase.js';
import { statementsIn, termOf, underscored, type Term } from './terms.js';

export interface RubyClass {
  file: string;
  /** Its name as a path: `admin/user`. */
  path: string;
  /** As written. */
  superclass?: string;
  /** The calls in its body and in its `included` block, with the options that `with_options` gives them. */
  calls: Term[];
  constants: Map<string, Term>;
  /** Read only where they are needed. */
  methods: Map<string, SyntaxNode>;
}

const NOT_THE_APP = /\/(?:tests?|spec|db|config|generators)\//;
const MAX_ANCESTORS = 60;

/** The class with a path such as `admin/user`, as code in the namespace of `within` sees it. */
export async function rubyClassNamed(
  codebase: Codebase,
  path: string,
  from: string,
  within = '',
): Promise<RubyClass | undefined> {
  const files = await codebase.files();
  const folders = within.split('/').filter(Boolean);
  for (let count = folders.length; count >= 0; count--) {
    const whole = [...folders.slice(0, count), path].join('/');
    const candidates = files
      .endingIn(`${whole}.rb`, from)
      .filter((file) => !NOT_THE_APP.test(file.slice(codebase.root.length)));
    for (const file of candidates) {
      const found = await codebase.fact(classIn, file);
      if (found?.path === whole && !(file === from && within)) return found;
    }
  }
  return undefined;
}

/** A derivation. The class or module that a file is named after. */
async function classIn(codebase: Codebase, file: string): Promise<RubyClass | undefined> {
  const search = (parent: SyntaxNode | null | undefined, above: string[]): RubyClass | undefined => {
    for (const node of parent?.namedChildren.filter(({ type }) => type === 'class' || type === 'module') ??
      []) {
      const names = [...above, underscored(node.childForFieldName('name')?.text.replace(/^::/, '') ?? '')];
      const inner =
        names.length < MAX_ANCESTORS && node.type === 'module'
          ? search(node.childForFieldName('body'), names)
          : undefined;
      if (inner) return inner;
      if (file.endsWith(`/${names.join('/').split('/').at(-1)}.rb`))
        return readClass(file, node, names.join('/'));
    }
    return undefined;
  };
  return search(await codebase.syntaxTree(file), []);
}

function readClass(file: string, node: SyntaxNode, path: string): RubyClass {
  const superclass = node.childForFieldName('superclass')?.firstNamedChild?.text.replace(/^::/, '');
  const read: RubyClass = { file, path, superclass, calls: [], constants: new Map(), methods: new Map() };
  const add = (call: Term, shared: Term['named']): void => {
    const named = new Map([...shared, ...call.named]);
    if (call.text === 'included' || call.text === 'with_options')
      for (const inner of call.body) add(inner, named);
    else if (call.kind === 'call') read.calls.push({ ...call, named });
  };
  for (const child of node.childForFieldName('body')?.namedChildren ?? []) {
    const { type } = child;
    if (type.endsWith('method')) read.methods.set(child.childForFieldName('name')?.text ?? '', child);
    else if (type === 'assignment' && child.lastNamedChild)
      read.constants.set(child.firstNamedChild?.text ?? '', termOf(file, child.lastNamedChild));
    else if (type !== 'comment') for (const call of statementsIn(termOf(file, child))) add(call, new Map());
  }
  return read;
}

/** A derivation. A file's class, its concerns and its superclasses, nearest first. */
export async function ancestorsOf(codebase: Codebase, file: string): Promise<RubyClass[]> {
  const own = await codebase.fact(classIn, file);
  if (!own) return [];
  const included = own.calls.flatMap(({ text, items }) =>
    text === 'include' ? items.map((item) => item.text) : [],
  );
  const all = [own];
  for (const name of [...included, own.superclass ?? ''].filter(Boolean)) {
    const base = await rubyClassNamed(codebase, underscored(name), file, own.path);
    if (base) all.push(...(await codebase.fact(ancestorsOf, base.file, [])));
  }
  return [...new Set(all)].slice(0, MAX_ANCESTORS);
}

/** The nearest method of this name. */
export function methodOf(
  ancestors: RubyClass[],
  name: string,
): { file: string; node: SyntaxNode } | undefined {
  const owner = ancestors.find(({ methods }) => methods.has(name));
  const node = owner?.methods.get(name);
  return owner && node && { file: owner.file, node };
}
