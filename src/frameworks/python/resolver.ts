// Follows Python's names through scopes, imports and base classes, and gives the constants that they stand for.

import type { Text } from '../../read/templates/text.js';
import { keyText } from '../../read/templates/code/hints.js';
import type { Codebase } from '../codebase.js';
import { asName, lastName, type PyExpression } from './expressions.js';
import { moduleAt, modulesWith, PyScope, spanKey, valueAt } from './scope.js';

/** What lies outside the project stays a name, with its whole path: `django.forms.CharField`. */
export type PyValue = PyScope | PyExpression;

/** Names may refer to each other in circles, so each question gets only so many steps. */
const MAX_STEPS = 400;
const LIBRARY = /^(?:django|flask|flask_wtf|wtforms|typing|os|re|datetime)(?:\.|$)/;
const SETTING = /(?:^|\.)(?:settings|config)\.([A-Z][A-Z\d_]*)$/;
const SETTINGS_FILE = /(?:settings|config|defaults)\w*(?:\/\w+)?\.py$/;
const TRANSLATOR = /^(?:_l?|\w*gettext\w*|lazy_\w+)$/;
/** Functions that load a class by its name, as Django's and those of apps with replaceable parts do. */
const LOADER = /^(?:get_(?:model|class(?:es)?)|import_string|load_class)$/;

export class Resolver {
  /** `self` is the class whose methods, own or inherited, are being read. */
  constructor(
    readonly codebase: Codebase,
    private readonly self?: PyScope,
  ) {}

  resolve(value: PyValue): Promise<PyValue> {
    return this.follow(value, { left: MAX_STEPS });
  }

  /** The class or function that a call calls. */
  callee(call: PyExpression): Promise<PyValue> {
    return this.resolve(asName(call, call.text));
  }

  /** A class and its bases, in the order in which attributes are looked up. */
  async lineage(value: PyValue): Promise<PyValue[]> {
    return value.kind === 'class' ? this.codebase.fact(lineageOf, spanKey(value), []) : [value];
  }

  /** A class's attribute, own or inherited. */
  async attribute(owner: PyValue | undefined, name: string): Promise<PyValue | undefined> {
    const value = owner && (await this.member(owner, name, { left: MAX_STEPS }));
    return value && value.text !== 'None' ? this.resolve(value) : undefined;
  }

  /** The value of an upper-case name in the project's settings. */
  async setting(name: string): Promise<PyValue | undefined> {
    const modules = await modulesWith(this.codebase, new RegExp(`^\\s*${name}\\s*=`, 'm'), SETTINGS_FILE);
    const scopes = modules.flatMap((module) => module.withInner);
    return scopes.map((scope) => scope.bound(name)).find(Boolean);
  }

  /** The module with a dotted path, which is relative if it starts with dots. */
  async module(path: string, from: string): Promise<PyScope | undefined> {
    if (LIBRARY.test(path)) return undefined;
    const files = await this.codebase.files();
    const dots = path.length - path.replace(/^\.+/, '').length;
    const parts = path.split('.').filter(Boolean);
    const filesOf = (folders: string[]): string[] => [
      `${folders.join('/')}/__init__.py`,
      `${folders.join('/')}.py`,
    ];
    const { root } = this.codebase;
    // The root may be the package itself, in a folder with another name.
    const inRoot =
      parts.length > 1 && files.has(`${root}/__init__.py`) ? filesOf([root, ...parts.slice(1)]) : [];
    const candidates = dots
      ? filesOf([...from.split('/').slice(0, -dots), ...parts])
      : filesOf(parts).flatMap((tail) => files.endingIn(tail, from));
    const isInPackage = (file: string): boolean =>
      files.has(`${file.slice(0, file.lastIndexOf(`/${parts[0]}`))}/__init__.py`);
    const found = candidates.filter((file) => files.has(file) && (dots > 0 || file !== from));
    const file =
      found.find((each) => !isInPackage(each)) ?? found[0] ?? inRoot.find((each) => !dots && files.has(each));
    return file ? this.codebase.fact(moduleAt, file) : undefined;
  }

  /** A string or a number. */
  async constant(
    given: PyValue | undefined,
    steps: Steps = { left: MAX_STEPS },
  ): Promise<string | undefined> {
    const value = given && (await this.follow(given, steps));
    if (!value || value instanceof PyScope || steps.left < 0) return undefined;
    if (value.kind === 'string' || value.kind === 'number') return value.text;
    if (value.kind === 'call' && /^(?:Decimal|str|int|compile)$/.test(lastName(value)))
      return this.constant(value.items[0], steps);
    if (value.kind !== 'sum') return undefined;
    const parts = await Promise.all(value.items.map((item) => this.constant(item, steps)));
    return parts.includes(undefined) || value.items.some(({ kind }) => kind === 'number')
      ? undefined
      : parts.join('');
  }

  async caption(given: PyValue | undefined): Promise<Text | undefined> {
    const value = given && (await this.resolve(given));
    if (value?.kind !== 'call' || !TRANSLATOR.test(lastName(value))) return this.constant(value);
    const message = await this.constant(value.items[lastName(value).startsWith('p') ? 1 : 0]);
    return message && keyText(message);
  }

  /** The members of a list. A part that is not known to be a list counts as one member. */
  async list(given: PyValue | undefined, steps: Steps = { left: MAX_STEPS }): Promise<PyExpression[]> {
    const value = given && (await this.follow(given, steps));
    if (!value || value instanceof PyScope || steps.left < 0) return [];
    const isCopy = value.kind === 'call' && /^(?:list|tuple|sorted)$/.test(value.text);
    if (value.kind !== 'list' && value.kind !== 'sum' && !isCopy) return [value];
    const isMember = (item: PyExpression): boolean => value.kind === 'list' && item.text !== 'list_splat';
    return (
      await Promise.all(value.items.map(async (item) => (isMember(item) ? [item] : this.list(item, steps))))
    ).flat();
  }

  private async follow(value: PyValue, steps: Steps): Promise<PyValue> {
    if (steps.left-- < 0) return value;
    if (value.kind === 'choice') return this.follow(value.items[0] ?? value, steps);
    if (value.kind === 'call' && value.text === 'getattr' && value.items[0]?.text === 'settings') {
      const configured =
        (await this.setting(value.items[1]?.text.replace(/\W/g, '') ?? '')) ?? value.items[2];
      return configured ? this.follow(configured, steps) : value;
    }
    if (value.kind === 'call') return (await this.loaded(value, steps)) ?? value;
    if (value.kind !== 'name') return value;
    const setting = SETTING.exec(value.text);
    const set = setting && (await this.setting(setting[1]));
    if (set) return this.follow(set, steps);
    const [first, ...rest] = value.text.split('.');
    const found = value.head ?? (await this.lookUp(first, value, steps));
    return found ? this.walk(found, rest, value, steps) : value;
  }

  private async walk(start: PyValue, path: string[], site: PyExpression, steps: Steps): Promise<PyValue> {
    let owner = await this.follow(start, steps);
    for (const [index, name] of path.entries()) {
      const member = await this.member(owner, name, steps);
      if (!member)
        return { ...site, kind: 'name', head: undefined, text: [owner.text, ...path.slice(index)].join('.') };
      owner = await this.follow(member, steps);
    }
    return owner;
  }

  private async lookUp(name: string, site: PyExpression, steps: Steps): Promise<PyValue | undefined> {
    for (let scope: PyScope | undefined = site.scope; scope; scope = scope.parent) {
      const isOwn = scope === site.scope;
      if (scope.kind === 'class' && (name === 'self' || name === 'cls')) return this.self ?? scope;
      if (scope.kind === 'class' && !isOwn) continue;
      const found = await this.inScope(scope, name, steps, isOwn ? site.start : Infinity);
      if (found) return found;
    }
    return undefined;
  }

  private async inScope(
    scope: PyScope,
    name: string,
    steps: Steps,
    offset?: number,
  ): Promise<PyValue | undefined> {
    const { imports, starred } = scope.body;
    const path = imports.get(name);
    const own = scope.bound(name, offset) ?? (path && (await this.imported(path, scope, steps)));
    if (own) return own;
    for (const from of starred) {
      const module = steps.left-- > 0 ? await this.module(from, scope.file) : undefined;
      const found = module && (await this.inScope(module, name, steps));
      if (found) return found;
    }
    return undefined;
  }

  private async imported(path: string, scope: PyScope, steps: Steps): Promise<PyValue> {
    const name = lastName({ text: path });
    const from = path.slice(0, -name.length);
    const module = await this.module(path, scope.file);
    const owner = !module && from && steps.left-- > 0 ? await this.module(from, scope.file) : undefined;
    const found = module ?? (owner && (await this.inScope(owner, name, steps)));
    const { file, start } = scope;
    return (
      found ?? { kind: 'other', text: path, items: [], named: new Map(), scope, file, start, end: start }
    );
  }

  private async member(owner: PyValue, name: string, steps: Steps): Promise<PyValue | undefined> {
    if (owner.kind === 'dict') return owner.named.get(name);
    // A package's `__init__.py` may be empty or missing, and then only its modules are found.
    if (owner.kind === 'other' && !LIBRARY.test(owner.text))
      return this.imported(`${owner.text}.${name}`, owner.scope, steps);
    if (owner.kind === 'module') {
      return owner.file.endsWith('/__init__.py')
        ? this.imported(`.${name}`, owner, steps)
        : this.inScope(owner, name, steps);
    }
    const type = owner.kind === 'call' ? await this.follow({ ...owner, kind: 'name' }, steps) : owner;
    if (type.kind !== 'class') return undefined;
    const classes = (await this.lineage(type)).filter((base) => base instanceof PyScope);
    const declared = classes.map((base) => base.bound(name)).find(Boolean);
    if (declared && declared.text !== 'None') return declared;
    const methods = classes.flatMap((base) => base.body.scopes);
    return methods.map((method) => method.bound(`self.${name}`)).find(Boolean) ?? declared;
  }

  /** The class that a call such as `apps.get_model("shop", "Order")` loads. */
  private async loaded(call: PyExpression, steps: Steps): Promise<PyValue | undefined> {
    const isUser = lastName(call) === 'get_user_model';
    if (!isUser && !LOADER.test(lastName(call))) return undefined;
    const given = isUser ? [await this.setting('AUTH_USER_MODEL')] : call.items.slice(0, 2);
    const path = (await Promise.all(given.map((item) => this.constant(item, steps))))
      .filter(Boolean)
      .join('.');
    const name = lastName({ text: path });
    const from = path.slice(0, -name.length) + (lastName(call).endsWith('_model') ? 'models' : '');
    const module = path && (await this.module(from, call.file));
    const found = module && (await this.inScope(module, name, steps));
    if (found) return this.follow(found, steps);
    const [holder] = /^\w+$/.test(name)
      ? await modulesWith(this.codebase, new RegExp(`^\\s*class ${name}\\(`, 'm'))
      : [];
    return (
      holder?.bound(name) ??
      (isUser || name === 'User' ? { ...call, kind: 'other', text: 'User' } : undefined)
    );
  }
}

interface Steps {
  left: number;
}

async function lineageOf(codebase: Codebase, key: string): Promise<PyValue[]> {
  const own = await valueAt(codebase, key);
  if (!(own instanceof PyScope)) return [];
  const resolver = new Resolver(codebase);
  const all: PyValue[] = [own];
  // A subscript, as in `UpdateView[Order]`, only gives types.
  for (const base of own.bases)
    all.push(
      ...(await resolver.lineage(await resolver.resolve({ ...base, text: base.text.replace(/\.\*$/, '') }))),
    );
  // A base that several share comes after all of them.
  return [...new Set(all.reverse())].reverse();
}
