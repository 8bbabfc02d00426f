import { controlRole, controlType, isCheckable } from '../../../page/form.js';
import { checkLimit, LIMITS } from '../../../page/limits.js';
import type { Note, Parts, SourceTree, TemplateFacts } from '../../../page/tree.js';
import { words } from '../../../text/words.js';
import { attributeValue, textValue } from '../../html/parse.js';
import { TreeBuilder } from '../../html/tree-builder.js';
import { keyText, translatable } from '../code/hints.js';
import { includedForm, unreadMarkup } from '../code/printed.js';
import { applyDefinition, definedOptions } from '../definition.js';
import type { Placed, Range, StartTag, TemplateNode, UnreadNode } from '../nodes.js';
import { asWords, computed, isLiteral, translated, type Text, type Translator } from '../text.js';
import { resolveTags, tagOfComponent, type ComponentOptions, type ResolvedTag } from './components.js';
import { namesDialog } from './control-names.js';
import { completeField, listedOptions, nameComponent } from './fields.js';
import { Props } from './props.js';
import { UnreadForms } from './unread-forms.js';

const ATTRIBUTE_NAME = /^[^\s"'<>/=]+$/;
const HTML_TAG = /^[a-z][a-z\d]*$/;
const CUSTOM_ELEMENT = /^[a-z]+-[a-z-]+$/;
/** Tags that look like HTML's, and stand for markup from elsewhere. */
const INCLUDING_TAGS = new Set(['slot', 'partial']);
const NO_PROPS = new Props();
/** Components that print a message of a catalog. */
const MESSAGE_TAG = /^(?:FormattedMessage|Trans|Translate|T)$/;

/** Builds the tree from a reader's nodes: each component becomes the element that it stands for. */
export function writeTree(
  all: readonly TemplateNode[],
  { file, length }: { file: string; length: number },
  options: ComponentOptions,
  translate?: Translator,
): SourceTree {
  const nodes = all.filter((node) => node.type !== 'code' && node.type !== 'block');
  const tree = new TreeBuilder(file, length);
  const resolved = resolveTags(nodes, options);
  const writer = new Writer(nodes, tree, options, translate);
  for (let index = 0; index < nodes.length; index++) writer.write(index, resolved[index]);
  return writer.finish();
}

type WrittenNode = Exclude<TemplateNode, { type: 'code' | 'block' }>;

class Writer {
  private readonly notes: Note[] = [];
  private readonly unread = new UnreadForms();
  /** The tags that a component's end tag closes, by that tag's index. */
  private readonly endings = new Map<number, string[]>();
  /** The file of the node that is being written, if it is an included one. */
  private file: string | undefined;
  private openSelects = 0;
  /** For each open `template`, whether it is written. */
  private readonly templates: boolean[] = [];

  constructor(
    private readonly nodes: WrittenNode[],
    private readonly tree: TreeBuilder,
    private readonly options: ComponentOptions,
    private readonly translate?: Translator,
  ) {}

  write(index: number, element: ResolvedTag): void {
    const node = this.nodes[index];
    this.file = node.writtenAt?.at(-1)?.file;
    switch (node.type) {
      case 'note': {
        const { start, end, message } = node;
        return void this.notes.push({ file: this.tree.file, start, end, message });
      }
      case 'unread':
        return this.writeUnread(node);
      case 'text':
        return this.text(node.text);
      case 'end':
        return this.close(this.endings.get(index) ?? this.closedBy(node.name), node);
    }
    const { parts, props, control, endIndex } = element;
    if (node.definition) {
      const isTextBox = (control ?? controlType(node.name, props.literal('type'))) === 'text';
      applyDefinition(props, node.definition, isTextBox);
    }
    props.content = this.shown(props.content);
    if (!parts) return this.writeElement(node, props, index);
    const ending = control
      ? this.writeField(node, props, control)
      : this.writeComponent(node, element, index);
    if (endIndex === undefined) this.close(ending, after(node));
    else this.endings.set(endIndex, ending);
  }

  finish(): SourceTree {
    const elementAt = this.tree.finish();
    const notes = [...this.notes, ...this.unread.notes(elementAt)].sort((a, b) => a.start - b.start);
    return Object.assign(elementAt(0), { notes, isPlainHtml: false });
  }

  /** A form object or an included form is one, even where the template writes no `form` around it. */
  private writeUnread(node: UnreadNode | undefined): void {
    // A partial that has fields of its own is itself a part of a form, and so is what it includes.
    const isWhole = node?.fields === 'certain' || (node?.isForm && !this.unread.hasLooseFields);
    const isOwnForm = node && isWhole && !this.tree.openForm;
    if (isOwnForm) this.open('form', NO_PROPS, node, node.name);
    if (node && this.tree.openForm) this.unread.addSource(this.tree.openForm, node);
    if (isOwnForm) this.close(['form'], after(node));
  }

  private writeElement(node: StartTag, props: Props, index: number): void {
    const tag = node.name.toLowerCase();
    if (tag === 'template') {
      // A framework's `template` only groups what it renders; HTML's own hides it.
      const isShown =
        this.options.capitalsAreComponents || [...props.keys()].some((name) => /^(?:[vx]-|#)/.test(name));
      if (!node.selfClosing) this.templates.push(!isShown);
      if (isShown) return;
    }
    if (controlRole(tag, props.literal('type')) === 'field') {
      completeField(props);
      if (props.has('label')) props.set('aria-label', props.first('aria-label', 'label'));
      this.unread.addField(this.tree.openForm);
    }
    // A helper's form that was never closed must not swallow this one.
    if (tag === 'form' && node.origin) this.close(['form'], before(node));
    const included =
      props.words('replace', 'insert', 'include') ||
      (INCLUDING_TAGS.has(tag) && `${tag} ${props.words('name')}`);
    if (included && !node.isRead) {
      const form = tag === 'slot' ? undefined : includedForm(node.name, included, node);
      this.writeUnread(form ?? unreadMarkup(node.name, included, node));
    }
    this.open(tag, props, node, node.origin);
    this.text(boundText(node, props, this.nodes[index + 1]));
    if (node.selfClosing && tag !== 'br') this.close([tag], after(node));
  }

  private closedBy(name: string): string[] {
    const tag = name.toLowerCase();
    if (tag === 'template' && !this.templates.pop()) return [];
    return HTML_TAG.test(tag) ? [tag] : [];
  }

  /** Returns the tags that the field leaves open. */
  private writeField(node: StartTag, props: Props, control: string): string[] {
    const tag = control === 'select' || control === 'textarea' || control === 'button' ? control : 'input';
    const label = node.origin ? props.first('label') : props.first('label', 'title');
    props.delete('label');
    if (tag !== control && (control !== 'text' || isLiteral(props.get('type') ?? '')))
      props.set('type', control);
    if (!node.origin) nameComponent(node, props, this.options.isVue);
    completeField(props);
    if (controlRole(tag, props.literal('type')) === 'field') this.unread.addField(this.tree.openForm);

    // The content of a checkbox is its caption.
    const isLabelled = label !== '' || (isCheckable({ type: control }) && !node.selfClosing);
    if (isLabelled) this.open('label', NO_PROPS, before(node));
    this.text(label);
    this.open(tag, props, node, node.origin ?? node.name);
    if (tag === 'textarea') this.close([tag], after(node));
    if (tag === 'select') {
      this.openSelects++;
      const listed = listedOptions(props);
      const isEmpty = listed.length === 0 && node.selfClosing;
      for (const { value, text } of isEmpty && node.definition ? definedOptions(node.definition) : listed) {
        this.open('option', new Props([['value', value]]), after(node));
        this.text(text);
        this.close(['option'], after(node));
      }
    }
    const ending = isLabelled ? ['label'] : [];
    if (tag === 'select' || tag === 'button') return [tag, ...ending];
    if (isCheckable({ type: control })) return ending;
    // The content of a text box, such as the template of its suggestions, is no caption.
    this.close(ending, after(node));
    return [];
  }

  /** Returns the tag that the component leaves open. */
  private writeComponent(node: StartTag, element: ResolvedTag, index: number): string[] {
    const { parts = [], props, fieldCount, endIndex = index } = element;
    const isOption =
      this.openSelects > 0 && fieldCount === 0 && /^(?:item|menuitem)$/.test(parts.at(-1) ?? '');
    const known = isOption ? 'option' : tagOfComponent(node, element);
    if (known === 'a' && !props.has('href')) props.set('href', props.get('to') ?? computed(''));
    if (fieldCount > 1 && props.has('label') && !known)
      props.set('role', 'group').set('aria-label', props.first('label'));
    if (namesDialog(parts.join('')) && !props.has('role')) props.set('role', 'dialog');
    const content =
      boundText(node, props, this.nodes[index + 1]) || componentText(node, props, known !== undefined);
    if (!known && !content && !node.isRead && endIndex <= index + 1)
      this.writeUnread(unreadComponent(node, parts));

    const tag = known ?? (CUSTOM_ELEMENT.test(node.name) ? node.name : 'div');
    this.open(tag, props, node, tag === node.name ? undefined : (node.origin ?? node.name));
    this.text(content);
    return [tag];
  }

  private open(tag: string, props: Props, node: Placed | StartTag, origin?: string): void {
    checkLimit(props.size, LIMITS.attributes, 'attributes on one element');
    const attributes: string[] = [];
    let parts: Map<string, Parts> | undefined;
    for (const [name, written] of props) {
      if (!ATTRIBUTE_NAME.test(name)) continue;
      const value = decoded(this.shown(written), attributeValue);
      attributes.push(name, asWords(value));
      if (!isLiteral(value)) (parts ??= new Map()).set(name, value);
    }
    const binding = props.binding || undefined;
    const sources = sourcesOf(node);
    const facts = (origin ?? binding ?? parts ?? sources) && { origin, binding, computed: parts, ...sources };
    this.tree.startTag(tag, attributes, node.start, node.end, facts || undefined);
  }

  private shown(text: Text): Text {
    return this.translate ? translated(text, this.translate, this.file) : text;
  }

  private text(written: Text): void {
    const text = this.shown(written);
    if (text) this.tree.text(asWords(decoded(text, textValue)), !isLiteral(text));
  }

  private close(tags: string[], { start, end }: Range): void {
    if (tags[0] === 'select') this.openSelects = Math.max(this.openSelects - 1, 0);
    for (const tag of tags) this.tree.endTag(tag, start, end);
  }
}

/** `<AddressFields />` likely holds fields. `<Form.Feedback />` is only a part of a form library. */
function unreadComponent(node: StartTag, parts: string[]): UnreadNode | undefined {
  return unreadMarkup(node.name, parts.filter((word) => word !== 'form').join(' '), node);
}

/** What other files add to an element, if any do. */
function sourcesOf(node: Placed & Partial<StartTag>): TemplateFacts | undefined {
  const { writtenAt, renderedBy, definition, conditions } = node;
  if (!writtenAt && !renderedBy && !definition) return conditions && { conditions };
  const definedAt = [...(renderedBy ?? []), ...(definition ? [definition.source] : [])];
  return { writtenAt, definedAt, rules: definition?.rules, isGuess: definition?.isGuess, conditions };
}

function decoded(text: Text, decode: (written: string) => string): Text {
  return isLiteral(text)
    ? decode(text)
    : text.map((part) => (typeof part === 'string' ? decode(part) : { words: decode(part.words) }));
}

function before({ start }: Range): Range {
  return { start, end: start };
}

function after({ end }: Range): Range {
  return { start: end, end };
}

/** What a component shows of its props: a message's words, or the caption of a button or label without content. */
function componentText({ name, selfClosing }: StartTag, props: Props, isKnownElement: boolean): Text {
  if (MESSAGE_TAG.test(name)) {
    const keys = ['id', 'contentkey', 'defaultmessage'].flatMap((prop) => props.literal(prop) || []);
    return translatable(keys, asWords(keyText(props.words('defaultmessage', 'id', 'contentkey'))));
  }
  return isKnownElement && selfClosing ? props.first('label', 'text', 'value', 'title') : '';
}

/** The text that `th:text` and its kin give, unless the text that follows the tag already says it. */
function boundText({ defaultText }: StartTag, { content }: Props, next: TemplateNode | undefined): Text {
  if (!content && !defaultText) return '';
  const written = next?.type === 'text' ? words(asWords(next.text)) : [];
  if (defaultText) return written.length > 0 ? '' : defaultText;
  return written.includes(words(asWords(content)).at(-1) ?? '') ? '' : content;
}
