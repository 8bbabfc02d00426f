// What a request would do, by its method, its address and its body.
import { Kind, parse } from 'graphql/language/index.js';
import { dangerPhrases } from '../../analysis/clickables/danger-phrases.js';
import { DangerSigns } from '../../analysis/clickables/danger-signs.js';
import { type Concept, conceptsIn, saysAlter, saysCreate, termsIn } from '../action-words.js';
import { commandsIn, ID, namesRecord, partsOf, shapeOf } from '../address.js';

export interface OutgoingRequest {
  url: string;
  method: string;
  /** A page for a tab or a frame, a script's call, a script, style or image, or any other part of a page. */
  kind: 'page' | 'call' | 'asset' | 'part';
  headers: Record<string, string>;
  body: string;
}

export interface Meaning {
  /** `change` saves a record that exists. `switch` changes its standing, as "approve" does. `unknown` is any other POST. */
  effect: 'read' | 'renewal' | 'create' | 'unknown' | 'change' | 'switch' | 'delete' | 'logout';
  /** The concepts in the names of its address and its operation. */
  concepts: Concept[];
  /** What it calls, where one address serves many calls. */
  operation?: string;
}

const READING_METHODS = ['GET', 'HEAD', 'OPTIONS'];
const OVERRIDE_HEADER = /^x-(?:http-)?method(?:-override)?$/i;
/** The fields in which apps name what a request is to do. */
const COMMAND_FIELD = /^(?:_?method|_?action\d?|do|op|operation(?:Name)?|cmd|command|task|act|intent)$/i;
/** The name of a part, and the first line of its value. */
const MULTIPART_FIELD = /name="([^"]+)"\r?\n\r?\n([^\r\n]*)/g;
/** A body that is a GraphQL document, with no JSON around it. */
const BARE_GRAPHQL = /^\s*(?:mutation|query)\b[^=]*\{/;
const YEAR_STEP = /\/(?:19|20)\d\d\b/;
/** Also as the start or the end of a name: `updateUser`, `userUpdate`. */
const SAYS_UPDATE = /\bupdate|update\b/i;
const TOKEN_ENDPOINT = /^(?:refresh|token)$/i;
const MAX_COMMAND_LENGTH = 80;
/** The worst first. */
const EFFECTS = ['logout', 'delete', 'switch', 'change', 'unknown', 'create', 'renewal', 'read'] as const;

export function meaningOf({ url, method, headers, body }: OutgoingRequest): Meaning {
  const fields = [...partsOf(url).parameters, ...callsIn(body).flat()];
  const named = fields.flatMap(([name, value]) =>
    COMMAND_FIELD.test(name) && value.length <= MAX_COMMAND_LENGTH ? value : [],
  );
  const overrides = Object.entries(headers).flatMap(([name, value]) =>
    OVERRIDE_HEADER.test(name) ? value : [],
  );
  const methods = [method, ...overrides, ...named].map((each) => each.toUpperCase());
  const operations = fields.flatMap(([name, value]) => (name === 'query' ? operationsIn(value) : []));
  const mutations = operations.flatMap(({ isMutation, names }) => (isMutation ? names : []));
  // A GraphQL address says nothing, since it serves every call.
  const isGraphql = operations.length > 0;
  const called = isGraphql ? mutations : named;
  const commands = isGraphql ? called : [...commandsIn(url), ...called];
  const concepts = [...(isGraphql ? [] : partsOf(url).steps), ...commands].flatMap(conceptsIn);

  const effects: Meaning['effect'][] = [dangerIn(url, called)];
  if (methods.includes('DELETE')) effects.push('delete');
  if (methods.includes('PUT') || methods.includes('PATCH')) effects.push('change', effectOf(commands));
  if (isGraphql) effects.push(...mutations.map((name) => unlessRead(effectOf([name]))));
  else if (READING_METHODS.includes(method)) effects.push(switchesAtOnce(url) ? 'switch' : 'read');
  else if (overrides[0]?.toUpperCase() !== 'GET') {
    // `/list/5` names a list, and `/items/list` asks for one.
    const endsInRecord = named.length === 0 && shapeOf(url).steps.at(-1) === ID;
    effects.push(endsInRecord ? unlessRead(effectOf(commands)) : effectOf(commands));
  }
  return {
    effect: EFFECTS.find((effect) => effects.includes(effect)) ?? 'read',
    concepts,
    operation: called.join() || undefined,
  };
}

/** Whether an address tells the app to approve, activate or the like, and no more than a GET is needed. */
function switchesAtOnce(url: string): boolean {
  const { steps, parameters } = partsOf(url);
  // A section may be named so: /archive, /archive/2020.
  const isSection = steps.length <= 2 && parameters.length === 0 && !namesRecord(url.replace(YEAR_STEP, ''));
  const commands = commandsIn(url).filter((command) => !isSection || command !== steps[0]);
  return commands.some((command) => {
    const terms = termsIn(command);
    // `/blog/archive/export` is under a section, and `/posts/5/archive` acts.
    const isPlace = /^archive$/i.test(command) && command !== commands.at(-1);
    // `postApprove` acts, but a slug such as `job-approve` may be a record's name.
    return (
      !isPlace &&
      !saysCreate(command) &&
      terms.length <= 2 &&
      terms.includes('switch') &&
      (terms[0] === 'switch' || !command.includes('-'))
    );
  });
}

function effectOf(commands: string[]): Meaning['effect'] {
  const concepts = commands.flatMap(conceptsIn);
  const has = (...wanted: Concept[]): boolean => wanted.some((concept) => concepts.includes(concept));
  if (commands.some(saysAlter)) return 'switch';
  if (has('edit') || SAYS_UPDATE.test(commands.join(' '))) return has('create') ? 'unknown' : 'change';
  if (has('create')) return 'create';
  const last = commands.at(-1) ?? '';
  if (conceptsIn(commands.join(' ')).includes('renewal') || TOKEN_ENDPOINT.test(last)) return 'renewal';
  const terms = termsIn(last);
  return !has('save') && [terms[0], terms.at(-1)].some(isReading) ? 'read' : 'unknown';
}

export function isReading(concept: string | undefined): boolean {
  return concept === 'read' || concept === 'search';
}

function unlessRead(effect: Meaning['effect']): Meaning['effect'] {
  return effect === 'read' ? 'unknown' : effect;
}

function dangerIn(url: string, commands: string[]): Meaning['effect'] {
  const kinds = [
    new DangerSigns(url).inPageAddress()?.kind,
    ...commands.map((name) => dangerPhrases().inText(name)),
  ];
  return kinds.includes('destructive') ? 'delete' : kinds.includes('logout') ? 'logout' : 'read';
}

/** The text fields of each call in a body. A batch has several. */
function callsIn(body: string): [string, string][][] {
  if (body.startsWith('--')) {
    const fields = [...body.matchAll(MULTIPART_FIELD)].map(([, name, value]): [string, string] => [
      name,
      value,
    ]);
    // GraphQL sends its operation in this field where it uploads a file.
    return [fields, ...fields.flatMap(([name, value]) => (name === 'operations' ? callsIn(value) : []))];
  }
  if (BARE_GRAPHQL.test(body)) return [[['query', body]]];
  try {
    return [JSON.parse(body)]
      .flat()
      .map((call) =>
        Object.entries(call ?? {}).filter((field): field is [string, string] => typeof field[1] === 'string'),
      );
  } catch {
    return [[...new URLSearchParams(body)]];
  }
}

/** Empty where the text is no GraphQL. */
function operationsIn(query: string): { isMutation: boolean; names: string[] }[] {
  try {
    const { definitions } = parse(query, { noLocation: true });
    return definitions.flatMap((definition) => {
      if (definition.kind !== Kind.OPERATION_DEFINITION) return [];
      // What a fragment hides counts as the worst that it could be.
      const names = definition.selectionSet.selections.map((part) =>
        part.kind === Kind.FIELD ? part.name.value : 'delete',
      );
      return {
        isMutation: definition.operation === 'mutation',
        names: names.filter((name) => name !== '__typename'),
      };
    });
  } catch {
    return [];
  }
}
