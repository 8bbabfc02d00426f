// The columns of a table: from `schema.rb`, from `structure.sql`, or else from the migrations.

import type { Span } from '../../page/tree.js';
import { fileNameOf } from '../../text/paths.js';
import { firstMatching } from '../../text/patterns.js';
import type { Codebase } from '../codebase.js';
import { nearestFirst } from '../file-list.js';
import { statementsIn, stringsIn, termOf, type Term } from './terms.js';

export interface Column {
  /** As a migration names it: `string`, `integer`, `datetime`. */
  type: string;
  limit?: string;
  source: Span;
}

export type Columns = Map<string, Column>;

const COLUMN_TYPE =
  /^(?:string|citext|text|integer|bigint|float|decimal|boolean|date|datetime|timestamp|time|jsonb?|uuid)$/;
const SQL_TYPES: [RegExp, string][] = [
  [/^(?:character|varchar|citext)/, 'string'],
  [/^(?:boolean|tinyint\(1\))/, 'boolean'],
  [/^(?:big|small|tiny)?int/, 'integer'],
  [/^(?:numeric|decimal|double|float|real)/, 'decimal'],
  [/^(?:timestamp|datetime)/, 'datetime'],
];

/** `from` is the model's file. */
export async function columnsOf(codebase: Codebase, table: string, from: string): Promise<Columns> {
  const files = await codebase.files();
  const [schema] = nearestFirst(
    [...files.endingIn('db/schema.rb'), ...files.endingIn('db/structure.sql')],
    from,
  );
  const dumped = schema
    ? (await codebase.fact(schema.endsWith('.sql') ? tablesInSql : tablesInSchema, schema)).get(table)
    : undefined;
  if (dumped) return dumped;
  const tables = new Map<string, Columns>();
  const mention = new RegExp(String.raw`_(?:table|column)[ (]+[:'"]${table.replace(/\W/g, '')}\b`);
  for (const [file, text] of await codebase.fact(migrationTexts)) {
    if (mention.test(text)) for (const change of await codebase.fact(changesIn, file)) apply(tables, change);
  }
  return tables.get(table) ?? new Map();
}

/** Oldest first. Their text tells which are worth parsing. */
async function migrationTexts(codebase: Codebase): Promise<[string, string][]> {
  const versionOf = (file: string): number => parseInt(fileNameOf(file));
  const files = (await codebase.files())
    .matching(/\/db\/migrate\/\d[^/]*\.rb$/)
    .sort((a, b) => versionOf(a) - versionOf(b));
  return Promise.all(files.map(async (file): Promise<[string, string]> => [file, await codebase.text(file)]));
}

async function changesIn(codebase: Codebase, file: string): Promise<Term[]> {
  const methods = (await codebase.syntaxTree(file))?.descendantsOfType(['method', 'singleton_method']) ?? [];
  const bodies = methods
    .filter((method) => method.childForFieldName('name')?.text !== 'down')
    .map((method) => method.childForFieldName('body'));
  return bodies.flatMap((body) => (body ? statementsIn(termOf(file, body)) : []));
}

async function tablesInSchema(codebase: Codebase, file: string): Promise<Map<string, Columns>> {
  const tree = await codebase.syntaxTree(file);
  const tables = new Map<string, Columns>();
  for (const { body } of tree ? statementsIn(termOf(file, tree)) : [])
    for (const change of body) apply(tables, change);
  return tables;
}

function apply(tables: Map<string, Columns>, change: Term): void {
  const [table, name, second] = stringsIn(...change.items);
  const columns = tables.get(table) ?? new Map<string, Column>();
  tables.set(table, columns);
  const set = (column: string, type: string, { named, file, start, end }: Term): void =>
    void columns.set(column, { type, limit: named.get('limit')?.text, source: { file, start, end } });
  const renamed = change.text === 'rename_column' && columns.get(name);
  if (renamed) columns.set(second, renamed);
  if (/^(?:add|change)_column$/.test(change.text) && second) set(name, second, change);
  for (const call of /^(?:create|change)_table$/.test(change.text) ? change.body : []) {
    const names = stringsIn(...call.items);
    if (COLUMN_TYPE.test(call.text)) for (const column of names) set(column, call.text, call);
    else if (/^(?:column|change)$/.test(call.text) && names[1]) set(names[0], names[1], call);
  }
}

/** A database's dump has one column on each line. */
async function tablesInSql(codebase: Codebase, file: string): Promise<Map<string, Columns>> {
  const tables = new Map<string, Columns>();
  let columns: Columns | undefined;
  for (const { 0: line, index: start } of (await codebase.text(file)).matchAll(/.+/g)) {
    const table = /^CREATE TABLE [^(]*?(\w+)["`]? \(/.exec(line)?.[1];
    const [, name, written] = /^\s+["`]?(\w+)["`]? ([a-z].*)/.exec(line) ?? [];
    if (table) tables.set(table, (columns = new Map()));
    else if (line.startsWith(')')) columns = undefined;
    else if (name) {
      const type = firstMatching(SQL_TYPES, written) ?? written.split(/\W/, 1)[0];
      columns?.set(name, {
        type,
        limit: /^[a-z ]+\((\d+)\)/.exec(written)?.[1],
        source: { file, start, end: start + line.length },
      });
    }
  }
  return tables;
}
