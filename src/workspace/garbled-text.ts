// Whether bytes that could not be decoded would change a result. In comments, scripts or a stray word of prose, none does.
import { readSource } from '../frameworks/read-source.js';
import { findForms } from '../page/find-forms.js';
import type { Form } from '../page/form.js';
import type { SourceElement } from '../page/tree.js';

const UNDECODED = '\ufffd';
/** A sign that stands alone, such as © or », is no loss. */
const IN_WORD = /\ufffd[\p{L}\ufffd]|\p{L}\ufffd/gu;
/** With more garbled words than this, the file is in another encoding, and its states would be told by the rest. */
const MAX_STRAYS = 8;
const CONTEXT_LENGTH = 20;
const CONTROL_TAGS = new Set(['a', 'button', 'input', 'summary']);
/** One garbled word in these changes a name or an address. */
const TELLING_ATTRIBUTES = new Set(['label', 'aria-label', 'placeholder', 'value', 'name', 'href', 'action']);

/** Quotes a garbled text that describes a field or a control, or one of many in the page. */
export async function findGarbledText(text: string, path: string): Promise<string | undefined> {
  const tree = await readSource(text, { path });
  const forms = findForms(tree);
  const ofField = forms.flatMap(({ form }) => descriptionsIn(form)).find((each) => each.includes(UNDECODED));
  if (ofField) return excerptOf(ofField);

  let strays = 0;
  for (const { words, isName } of textsIn(tree, false)) {
    const count = words.match(IN_WORD)?.length ?? 0;
    if (count > 0 && (isName || (strays += count) > MAX_STRAYS)) return excerptOf(words);
  }
  return undefined;
}

function descriptionsIn({ fields }: Form): string[] {
  return fields.flatMap(({ label, attributes, options }) => [
    label,
    ...Object.values(attributes),
    ...options.flatMap(({ value, text }) => [value ?? '', text]),
  ]);
}

function* textsIn(
  element: SourceElement,
  isInControl: boolean,
): Generator<{ words: string; isName: boolean }> {
  const { tag, attributes, children } = element;
  let isControl = isInControl || CONTROL_TAGS.has(tag);
  for (let index = 0; index < attributes.length; index += 2) {
    isControl ||= attributes[index].includes('click') || attributes[index + 1] === 'button';
    if (TELLING_ATTRIBUTES.has(attributes[index])) yield { words: attributes[index + 1], isName: true };
  }
  for (const child of children) {
    if (typeof child === 'string') yield { words: child, isName: isControl };
    else yield* textsIn(child, isControl);
  }
}

function excerptOf(text: string): string {
  const at = text.indexOf(UNDECODED);
  return text
    .slice(Math.max(0, at - CONTEXT_LENGTH), at + CONTEXT_LENGTH)
    .replace(/\s+/g, ' ')
    .trim();
}
