import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import type * as z from 'zod';
import { positionsIn } from '../../text/lines.js';
import { SETTINGS_VERSION, settingsSchema, type Settings } from './settings-schema.js';

const MAX_DEPTH = 100;
/** Of the text at which the JSON breaks. */
const MAX_QUOTED_LENGTH = 20;

type Stretch = Pick<Node, 'offset' | 'length'>;

/** A fault in a settings file. Its message is `path:line:column: reason`. */
export class SettingsError extends Error {
  readonly offset: number;
  readonly length: number;

  constructor(
    text: string,
    path: string,
    range: Stretch,
    readonly reason: string,
  ) {
    const { line, column } = positionsIn(text)(range.offset);
    super(`${path}:${line}:${column}: ${reason}`);
    this.offset = range.offset;
    this.length = range.length;
  }
}

/** The text of a settings file. Bytes that are not Unicode are refused: a rewrite would lose them. */
export function decodeSettings(bytes: Uint8Array, path: string): string {
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    throw new SettingsError(
      text,
      path,
      { offset: text.indexOf('\ufffd'), length: 1 },
      'not UTF-8: save the file as UTF-8',
    );
  }
}

/** Reads the text of `crawlsense.json`. `path` names it in a `SettingsError`. */
export function parseSettings(text: string, path: string): Settings {
  return parseSettingsTree(text, path).settings;
}

/** Also gives the syntax tree, which a text with nothing but comments lacks. */
export function parseSettingsTree(text: string, path: string): { settings: Settings; tree?: Node } {
  const fail = (range: Stretch, reason: string): never => {
    throw new SettingsError(text, path, range, reason);
  };

  const tooDeep = tooDeepAt(text);
  if (tooDeep !== undefined) fail({ offset: tooDeep, length: 1 }, 'nested too deeply');
  const errors: ParseError[] = [];
  // A space in place of a byte order mark keeps the offsets.
  const tree = parseTree(text.replace(/^\ufeff/, ' '), errors, {
    allowTrailingComma: true,
    allowEmptyContent: true,
  });
  if (errors.length > 0) fail(errors[0], syntaxReason(errors[0], text));
  if (!tree) return { settings: {} };

  const version = findNodeAtLocation(tree, ['version']);
  if (version?.type === 'number' && version.value > SETTINGS_VERSION) {
    fail(
      version,
      `format ${version.value} needs a newer Crawlsense; this one reads format ${SETTINGS_VERSION}`,
    );
  }
  const repeated = repeatedKey(tree);
  if (repeated) fail(repeated, `"${repeated.value}" is given twice`);

  const { data, error } = settingsSchema.safeParse(getNodeValue(tree));
  return data ? { settings: data, tree } : fail(...explainIssue(error.issues[0], tree));
}

/** The parser and the checks after it recurse, and would overflow the stack. */
function tooDeepAt(text: string): number | undefined {
  const scanner = createScanner(text, true);
  const open: string[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const first = text[scanner.getTokenOffset()];
    if (first === '[' || first === '{') open.push(first === '[' ? ']' : '}');
    else if (first === open.at(-1)) open.pop();
    if (open.length > MAX_DEPTH) return scanner.getTokenOffset();
  }
  return undefined;
}

function syntaxReason({ error, offset, length }: ParseError, text: string): string {
  const cause = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const found = text.slice(offset, offset + Math.min(length, MAX_QUOTED_LENGTH)).split(/[\r\n]/)[0];
  return `not valid JSON: ${cause} at ${found || 'the end of the file'}`;
}

/** JSON would silently drop the first of two equal keys, and with it what the user wrote there. */
function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<string>();
  for (const child of children) {
    const key = type === 'object' ? child.children?.[0] : undefined;
    if (key && seen.size === seen.add(key.value).size) return key;
    const deeper = repeatedKey(child);
    if (deeper) return deeper;
  }
  return undefined;
}

function explainIssue(issue: z.core.$ZodIssue, tree: Node): [Stretch, string] {
  const path = issue.path as (string | number)[];
  const nodeAt = (...steps: (string | number)[]): Node | undefined => findNodeAtLocation(tree, steps);
  const within = (steps: typeof path, reason: string): string => {
    const place = steps.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`)).join('');
    return place ? `${place.slice(1)}: ${reason}` : reason;
  };

  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    return [nodeAt(...path, key)?.parent?.children?.[0] ?? tree, within(path, `unknown key "${key}"`)];
  }
  const node = nodeAt(...path);
  if (node) return [node, within(path, issue.message.replace(/^Invalid input: /, ''))];
  const parent = path.slice(0, -1);
  return [nodeAt(...parent) ?? tree, within(parent, `"${path.at(-1)}" is missing`)];
}
