// Reads a catalog's file into nested messages. Each format's library is loaded when a project has such a file.

import type { Node } from '@babel/types';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { strictText } from '../../read/decode.js';
import type { Codebase, SyntaxNode } from '../codebase.js';

type Format = (codebase: Codebase, path: string) => Promise<unknown>;

const textFormat =
  (parse: (text: string) => Promise<unknown>): Format =>
  async (codebase, path) =>
    parse(await codebase.text(path));

const yaml = textFormat(readYaml);
const xliff = textFormat(readXliff);
const script = textFormat(readScript);

/** By the file's ending. */
export const FORMATS = new Map<string, Format>([
  ['json', textFormat(async (text) => (await import('jsonc-parser')).parse(text))],
  ['yml', yaml],
  ['yaml', yaml],
  ['po', textFormat(readGettext)],
  ['ini', textFormat(async (text) => (await import('ini')).parse(text))],
  ['properties', readProperties],
  ['php', readPhp],
  ['xlf', xliff],
  ['xliff', xliff],
  ['resx', textFormat(readResources)],
  ['js', script],
  ['ts', script],
]);

/** A value with an app's own tag, such as Symfony's `!php/const`, is not known. The rest of the file still counts. */
async function readYaml(text: string): Promise<unknown> {
  const { load, CORE_SCHEMA, defineScalarTag } = await import('js-yaml');
  const ownTag = defineScalarTag('!', { matchByTagPrefix: true, resolve: () => null, identify: () => false });
  return load(text, { json: true, schema: CORE_SCHEMA.withTags(ownTag) });
}

async function readGettext(text: string): Promise<unknown> {
  const { items } = (await import('pofile-ts')).parsePo(text);
  const shown = items.filter(({ obsolete, flags }) => !obsolete && !flags.fuzzy);
  return Object.fromEntries(shown.map(({ msgid, msgstr }) => [msgid, msgstr[0]]));
}

/** Java reads such a file as UTF-8 where it can, and else as Latin-1. */
async function readProperties(codebase: Codebase, path: string): Promise<unknown> {
  const bytes = await codebase.bytes(path);
  const { parse } = await import('dot-properties');
  return parse(strictText(bytes, 'UTF-8') ?? new TextDecoder('latin1').decode(bytes));
}

async function readXliff(text: string): Promise<unknown> {
  const { DomUtils, parseDocument } = await import('htmlparser2');
  const units = DomUtils.getElementsByTagName(
    (tag) => /^(?:trans-)?unit$/.test(tag),
    parseDocument(text, { xmlMode: true }),
  );
  return Object.fromEntries(
    units.flatMap((unit) => {
      const [source, target] = ['source', 'target'].map((tag) =>
        DomUtils.textContent(DomUtils.getElementsByTagName(tag, unit, true, 1)),
      );
      const { id, name, resname } = unit.attribs;
      return [id, source, resname ?? name].filter(Boolean).map((key) => [key, target || source]);
    }),
  );
}

async function readResources(text: string): Promise<unknown> {
  const { DomUtils, parseDocument } = await import('htmlparser2');
  const entries = DomUtils.getElementsByTagName('data', parseDocument(text, { xmlMode: true }));
  return Object.fromEntries(
    entries.map((entry) => [
      entry.attribs.name,
      DomUtils.textContent(DomUtils.getElementsByTagName('value', entry)),
    ]),
  );
}

/** `return ['key' => 'Text']`, `$lang = [...]` and `$lang['key'] = 'Text'`. */
async function readPhp(codebase: Codebase, path: string): Promise<unknown> {
  const statements = (await codebase.syntaxTree(path))?.namedChildren ?? [];
  return Object.assign(
    {},
    ...statements.map(({ firstNamedChild: expression }) => {
      const target = expression?.childForFieldName('left');
      const value = phpValue(target ? expression?.childForFieldName('right') : expression);
      const key = target?.type === 'subscript_expression' && phpValue(target.lastNamedChild);
      return typeof key === 'string' ? { [key]: value } : typeof value === 'object' && value;
    }),
  );
}

function phpValue(node: SyntaxNode | null | undefined): unknown {
  if (node?.type === 'string' || node?.type === 'encapsed_string')
    return node.text.slice(1, -1).replace(/\\(['"\\])/g, '$1');
  if (node?.type !== 'array_creation_expression') return undefined;
  const pairs = node.namedChildren.filter(({ namedChildCount }) => namedChildCount > 1);
  return Object.fromEntries(
    pairs.map((pair) => [phpValue(pair.firstNamedChild), phpValue(pair.lastNamedChild)]),
  );
}

/** The objects that a module declares or exports at its top. */
async function readScript(text: string): Promise<unknown> {
  const { program } = (await import('@babel/parser')).parse(text, {
    sourceType: 'module',
    plugins: ['typescript'],
  });
  return Object.assign({}, ...program.body.map(scriptValue).filter((value) => typeof value === 'object'));
}

function scriptValue(node: Node | null | undefined): unknown {
  switch (node?.type) {
    case 'StringLiteral':
      return node.value;
    case 'TemplateLiteral':
      return node.quasis.map(({ value }) => value.cooked).join('{}');
    case 'ObjectExpression':
      return Object.fromEntries(
        node.properties
          .filter((property) => property.type === 'ObjectProperty')
          .map(({ key, value }) => [
            key.type === 'Identifier' ? key.name : scriptValue(key),
            scriptValue(value),
          ]),
      );
    case 'ExportDefaultDeclaration':
    case 'ExportNamedDeclaration':
      return scriptValue(node.declaration);
    case 'VariableDeclaration':
      return scriptValue(node.declarations[0].init);
    case 'AssignmentExpression':
      return scriptValue(node.right);
    case 'ExpressionStatement':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
      return scriptValue(node.expression);
    default:
      return undefined;
  }
}

/** A derivation: what a catalog or a file of settings holds. Undefined for one that does not parse. */
export async function dataAt(codebase: Codebase, path: string): Promise<unknown> {
  return FORMATS.get(path.slice(path.lastIndexOf('.') + 1))?.(codebase, path).catch(() => undefined);
}
