// Which CSS selectors describe an element in a way that outlasts a redeployment. `SelectorIndex` finds
// out which of them is unique.

export type AttributeReader = (name: string) => string | null;

export interface Selector {
  css: string;
  /** `stable` ones name the element. `weak` ones tell its kind or look. `generated` ones may differ on the next load. */
  rank: 'stable' | 'weak' | 'generated';
}

export const TEST_ID_ATTRIBUTES = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];
const STABLE_ATTRIBUTES = ['id', 'formcontrolname', 'aria-label', 'placeholder', 'action', 'href'];
const WEAK_ATTRIBUTES = ['autocomplete', 'title', 'alt', 'type', 'role'];
const MAX_VALUE_LENGTH = 200;
const MAX_CLASSES = 8;

/** What libraries put before a counter in the ids that they make up: `ember123`, `mat-input-4`. */
const COUNTERS = `ember mui mat-[a-z-]+ react-select react-aria ext-gen ext-comp ext-element yui gwt-uid j_idt? input
  downshift el-id rc_select v BVID_ uid ui-id cdk-[a-z-]+ pv_id TextField select2-[a-z]+`;
const GENERATED = [
  // React's useId in its three spellings, and the libraries that build on it.
  /^(radix|headlessui)-|[:«_][rR]_?[\da-zA-Z]{1,8}[:»]|(^|[-_])_[rR]_[\da-zA-Z]+_/,
  new RegExp(`(^|[:_])(${COUNTERS.replace(/\s+/g, '|')})[-_]?\\d`),
  /\d{4}|^\d+$/,
  // Letters and digits in turn, as in a hash: "a3f9c1", "x7Kq2p".
  /\d[a-z]{1,4}\d{1,3}[a-z]{1,4}\d|[a-z]\d{1,3}[a-z]{1,4}\d{1,3}[a-z]/i,
  /^(css|sc|jss|svelte|ng)-/,
];

/** Whether an id, name or class looks made by a counter or a hash, rather than by a person. */
export function looksGenerated(text: string): boolean {
  return GENERATED.some((pattern) => pattern.test(text));
}

/** The selectors that match an element, best first. `attribute` must leave out what a template computes. */
export function selectorsFor(tag: string, attribute: AttributeReader): Selector[] {
  const type = typeSelector(tag);
  const selectors: Selector[] = [];
  const add = (rank: Selector['rank'], ...names: string[]): void => {
    const values = names.map(attribute);
    if (!values.every(isQuotable)) return;
    const isGenerated = ['id', 'name', 'action', 'href'].includes(names[0]) && looksGenerated(values[0]);
    const conditions = names.map((name, index) => condition(name, values[index]));
    selectors.push({ css: type + conditions.join(''), rank: isGenerated ? 'generated' : rank });
  };

  for (const name of TEST_ID_ATTRIBUTES) add('stable', name);
  // A button's value tells it from the rest of its group, even where the source shows only one of them.
  if (/^radio$/i.test(attribute('type') ?? '')) add('stable', 'name', 'value');
  add('stable', 'name');
  add('stable', 'name', 'type');
  if (/^(checkbox|submit)$/i.test(attribute('type') ?? '')) add('stable', 'name', 'value');
  for (const name of STABLE_ATTRIBUTES) add('stable', name);
  if (/^(radio|checkbox|submit|button)$/i.test(attribute('type') ?? '')) add('weak', 'value');
  for (const name of WEAK_ATTRIBUTES) add('weak', name);
  for (const name of classNamesIn(attribute).slice(0, MAX_CLASSES)) {
    if (isIdentifier(name) && !looksGenerated(name)) selectors.push({ css: `${type}.${name}`, rank: 'weak' });
  }
  return selectors;
}

export function classNamesIn(attribute: AttributeReader): string[] {
  return attribute('class')?.split(/[ \t\n\f\r]+/) ?? [];
}

/** A tag name as a selector: `fb:like` needs an escape. */
export function typeSelector(tag: string): string {
  return tag.replace(/[^\w\u0080-\uffff-]/g, '\\$&');
}

export function condition(name: string, value: string): string {
  if (name === 'id' && isIdentifier(value)) return `#${value}`;
  // Browsers ignore the letter case of a type.
  return `[${name}="${(name === 'type' ? value.toLowerCase() : value).replace(/["\\]/g, '\\$&')}"]`;
}

/** A browser changes line ends and NUL as it parses, so values with control characters are passed over. */
export function isQuotable(value: string | null): value is string {
  return !!value && value.length <= MAX_VALUE_LENGTH && !/[\p{Cc}\p{Cs}]/u.test(value);
}

function isIdentifier(text: string): boolean {
  return /^[a-z_][\w-]*$/i.test(text);
}
