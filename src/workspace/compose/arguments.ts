// Puts a caller's arguments in the place of an included file's variables.

import type { Block } from '../../frameworks/project-reader.js';
import type { Computed } from '../../page/tree.js';
import { stringOf } from '../../read/templates/code/arguments.js';
import { textOfTokens } from '../../read/templates/code/hints.js';
import { propsOf } from '../../read/templates/elements/attributes.js';
import { Props } from '../../read/templates/elements/props.js';
import type { StartTag, TemplateNode } from '../../read/templates/nodes.js';
import { asWords, computed, isLiteral, joined, type Text } from '../../read/templates/text.js';

/** A spread of all that the caller gave. */
const GIVEN_PROPS = /^(?:\{\s*\.{3})?\$*(?:\w*props|rest\w*|attrs|attributes|kwargs|others?)\b/i;
/** The variables that hold the model which a caller binds to a component. */
const GIVEN_MODEL = new Set(['modelvalue', 'model', 'value']);
const ITEMS_ENTRY = /\w+\.\w+$/;

export class CallerArguments {
  private readonly values = new Map<string, Text>();

  constructor(
    private readonly given: Props = new Props(),
    parameters: Block['parameters'] = [],
  ) {
    parameters.forEach(({ name, fallback }, position) => {
      const value =
        given.get(String(position)) ??
        (fallback && stringOf(fallback) !== undefined ? textOfTokens(fallback) : undefined);
      if (value !== undefined) this.values.set(argumentKey(name), value);
    });
    for (const name of given.binding ? GIVEN_MODEL : []) this.values.set(name, computed(given.binding));
    for (const [name, value] of given) this.values.set(argumentKey(name), value);
  }

  /** The path of the Angular form control that the caller gives, or ''. */
  get control(): string {
    return this.given.twoWay === '[formcontrol]' ? this.given.binding : '';
  }

  get(name: string): Text | undefined {
    return this.values.get(argumentKey(name));
  }

  /** The node as this caller renders it: the same object, where the arguments change nothing. */
  applyTo(node: TemplateNode): TemplateNode {
    if (this.values.size === 0) return node;
    if (node.type === 'text') return isLiteral(node.text) ? node : { ...node, text: this.inText(node.text) };
    if (node.type !== 'start' && node.type !== 'unread') return node;
    const subject = node.subject && this.inPath(node.subject);
    const renamed = subject === node.subject ? node : { ...node, subject };
    return renamed.type === 'start' ? this.inTag(renamed) : renamed;
  }

  private inTag(tag: StartTag): StartTag {
    const props = propsOf(tag);
    for (const [name, value] of props) if (!isLiteral(value)) props.set(name, this.inText(value));
    props.content = this.inText(props.content);
    // A form library's key for a field is no variable.
    if (props.twoWay !== 'formcontrolname' && props.binding !== props.literal('name'))
      props.binding = this.inPath(props.binding);
    if (GIVEN_PROPS.test(props.spread ?? '')) props.inherit(this.given);
    return { ...tag, props };
  }

  private inText(text: Text): Text {
    return isLiteral(text)
      ? text
      : joined(text.map((part) => (typeof part === 'string' ? part : this.inPart(part))));
  }

  /** Only an expression that is one variable is known to give the argument itself. */
  private inPart(part: Computed): Text {
    if (part.keys?.length) return [part];
    const words = part.words.split(' ').map((word) => this.inPath(word));
    return this.get(part.words) ?? [{ ...part, words: words.join(' ') }];
  }

  /** `field.label`, where `field` is `form.email`, gives `form.email.label`. */
  private inPath(path: string): string {
    const [first, ...rest] = path.replace(ITEMS_ENTRY, (entry) => this.entryAt(entry)).split('.');
    const value = asWords(this.get(first)).trim();
    return [value || first, ...rest].join('.');
  }

  /** In a loop over a table of fields, `record[field.key]` is bound to the entry that each row names. */
  private entryAt(path: string): string {
    const value = this.get(path);
    return isLiteral(value) ? value : path;
  }
}

/** `input-id` is given to `inputId`. */
export function argumentKey(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '');
}
