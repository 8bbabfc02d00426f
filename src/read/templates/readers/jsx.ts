import type { JSXElement, JSXFragment, JSXOpeningElement, Node, Program } from '@babel/types';
import { computed, type Text } from '../text.js';
import { textOfCode } from '../code/hints.js';
import { printedBy } from '../code/printed.js';
import { tokenize } from '../code/tokens.js';
import { boundsOf, type Attribute, type CodeNode, type TemplateNode } from '../nodes.js';
import { childrenOf, parseScript } from './script.js';

/** Props whose markup is a caption or a decoration, rather than content. */
const TEXT_PROPS = /label|placeholder|title|text|help|hint|description|error|icon|tooltip/i;
const CONTROL_TAG = /<\w*(?:input|select|checkbox|switch|field)\b/i;
const ICON_SET = /icon|lucide|feather/i;
const HAS_TAG = /<[A-Za-z>]/;
/** Props whose entries are the props of the control inside. */
const CONTROL_PROPS = /^(?:input|textarea|textArea|select|field|button|checkbox|control)Props$/;
const MESSAGE_TEXT = /\b(?:defaultMessage|i18nKey)=\{?(["'].*?["'])/;
const MESSAGE_ID = /Message\s+id=(["'].*?["'])/;

/** The tags and texts of all the JSX in a script, and its tree. Throws a `SyntaxError` where it does not parse. */
export function readJsx(source: string, isTypeScript: boolean): { nodes: TemplateNode[]; program: Program } {
  const program = parseScript(source, { hasJsx: true, isTypeScript });
  const reader = new JsxReader(source, iconsIn(program));
  reader.findMarkup(program, true);
  return { nodes: reader.nodes, program };
}

/** Icon sets have components called `Radio`, `CheckBox` and `Search`. */
function iconsIn({ body }: Program): Set<string> {
  const imports = body
    .filter((node) => node.type === 'ImportDeclaration')
    .filter(({ source }) => ICON_SET.test(source.value));
  return new Set(imports.flatMap(({ specifiers }) => specifiers.map(({ local }) => local.name)));
}

function spanOf({ start, end }: Node): { start: number; end: number } {
  return { start: start ?? 0, end: end ?? 0 };
}

function withoutCasts(node: Node): Node {
  const isWrapped =
    node.type === 'JSXExpressionContainer' ||
    node.type === 'TSAsExpression' ||
    node.type === 'TSNonNullExpression';
  return isWrapped ? withoutCasts(node.expression) : node;
}

class JsxReader {
  readonly nodes: TemplateNode[] = [];

  constructor(
    private readonly source: string,
    private readonly icons: Set<string>,
  ) {}

  /** Reads the outermost elements under `root`. At the top level each is kept apart from the next. */
  findMarkup(root: Node, isTopLevel: boolean): void {
    const elements: (JSXElement | JSXFragment)[] = [];
    const pending: Node[] = [root];
    while (pending.length > 0) {
      const node = pending.pop() as Node;
      if (node.type === 'JSXElement' || node.type === 'JSXFragment') elements.push(node);
      else childrenOf(node, pending);
    }
    for (const element of elements.sort((a, b) => spanOf(a).start - spanOf(b).start)) {
      const [opening, closing] = boundsOf(spanOf(element));
      if (isTopLevel) this.nodes.push(opening);
      this.readElement(element);
      if (isTopLevel) this.nodes.push(closing);
    }
  }

  private readElement(element: JSXElement | JSXFragment): void {
    if (element.type === 'JSXFragment') return this.readChildren(element);
    const opening = element.openingElement;
    const written = this.codeOf(opening.name);
    const name = this.icons.has(written) && !written.endsWith('Icon') ? `${written}Icon` : written;
    const { attributes, rendered } = this.readProps(opening);
    // `<form {...props} />` shows the children that are among the props.
    const passesChildren =
      opening.selfClosing && /^(?:form|Form)$/.test(name) && attributes.some((each) => each.name === '...');
    const selfClosing = opening.selfClosing && rendered.length === 0 && !passesChildren;
    this.nodes.push({ type: 'start', name, attributes, selfClosing, ...spanOf(opening) });
    for (const value of rendered) this.findMarkup(value, false);
    this.readChildren(element);
    const closing = element.closingElement
      ? spanOf(element.closingElement)
      : { start: spanOf(opening).end, end: spanOf(opening).end };
    const inside = { start: closing.end - 1, end: closing.end - 1 };
    if (passesChildren) this.nodes.push({ type: 'code', role: 'output', code: 'children', ...inside });
    if (!selfClosing) this.nodes.push({ type: 'end', name, ...closing });
  }

  private readChildren({ children }: JSXElement | JSXFragment): void {
    for (const child of children) {
      if (child.type === 'JSXElement' || child.type === 'JSXFragment') this.readElement(child);
      else if (child.type === 'JSXText')
        this.nodes.push({ type: 'text', text: this.codeOf(child), ...spanOf(child) });
      else if (child.expression.type !== 'JSXEmptyExpression') {
        const count = this.nodes.length;
        const code = this.codeOf(child.expression);
        if (HAS_TAG.test(code)) this.readMarkupIn(child.expression);
        if (this.nodes.length > count) continue;
        const span = spanOf(child);
        this.nodes.push(
          { type: 'code', role: 'output', code, ...span },
          ...printedBy(tokenize(code), true, span),
        );
      }
    }
  }

  /** A choice and a `map` are marked as the blocks that they are, in Svelte's words. */
  private readMarkupIn(expression: Node): void {
    if (expression.type === 'ConditionalExpression')
      return this.readChoice(expression.test, [expression.consequent, expression.alternate]);
    if (expression.type === 'LogicalExpression' && expression.operator === '&&')
      return this.readChoice(expression.left, [expression.right]);
    const call = expression.type === 'CallExpression' ? expression : undefined;
    const [callee, callback] = [call?.callee, call?.arguments[0]];
    const item = callback && 'params' in callback ? callback.params[0] : undefined;
    if (callee?.type !== 'MemberExpression' || this.codeOf(callee.property) !== 'map' || !item)
      return this.findMarkup(expression, false);
    const { start, end } = spanOf(expression);
    const code = `#each ${this.codeOf(callee.object)} as ${this.codeOf(item)}`;
    const count = this.nodes.push({ type: 'code', role: 'open', code, start, end: start });
    this.findMarkup(expression, false);
    if (this.nodes.length === count) this.nodes.pop();
    else this.nodes.push({ type: 'code', role: 'close', code: '/each', start: end, end });
  }

  private readChoice(test: Node, [chosen, other]: Node[]): void {
    const count = this.nodes.length;
    const mark = (role: CodeNode['role'], code: string, at: number): void =>
      void this.nodes.push({ type: 'code', role, code, start: at, end: at });
    mark('open', `#if ${this.codeOf(test)}`, spanOf(test).start);
    this.readMarkupIn(chosen);
    if (other) {
      mark('branch', ':else', spanOf(other).start);
      this.readMarkupIn(other);
    }
    const marks = other ? 2 : 1;
    if (this.nodes.length === count + marks) this.nodes.length = count;
    else mark('close', '/if', spanOf(other ?? chosen).end);
  }

  /** The entries of an object, as attributes. Anything else is a spread. */
  private spread(value: Node): Attribute[] {
    if (value.type !== 'ObjectExpression') return [{ name: '...', value: '', code: this.codeOf(value) }];
    return value.properties.flatMap((entry) => {
      if (entry.type !== 'ObjectProperty')
        return entry.type === 'SpreadElement' ? this.spread(entry.argument) : [];
      const code = this.codeOf(entry.value);
      return { name: this.codeOf(entry.key).replace(/['"]/g, ''), value: textOfCode(code), code };
    });
  }

  /** `rendered` has the props that hold markup for the component to place, such as `render` or `control`. */
  private readProps(opening: JSXOpeningElement): { attributes: Attribute[]; rendered: Node[] } {
    const attributes: Attribute[] = [];
    const rendered: Node[] = [];
    for (const prop of opening.attributes) {
      if (prop.type === 'JSXSpreadAttribute') {
        attributes.push(...this.spread(prop.argument));
        continue;
      }
      const name = this.codeOf(prop.name);
      if (!prop.value || prop.value.type === 'StringLiteral') {
        attributes.push({ name, value: prop.value ? this.codeOf(prop.value).slice(1, -1) : '' });
        continue;
      }
      const value = withoutCasts(prop.value);
      const code = this.codeOf(value);
      const caption = name === 'labelProps' && this.spread(value).find((entry) => entry.name === 'children');
      if (caption) attributes.push({ name: 'label', value: caption.value });
      else if (CONTROL_PROPS.test(name) || /^(?:\w+\.)?register\(/.test(code))
        attributes.push(...this.spread(value));
      else if (!HAS_TAG.test(code)) attributes.push({ name, value: textOfCode(code), code });
      else if (TEXT_PROPS.test(name) && !CONTROL_TAG.test(code))
        attributes.push({ name, value: captionIn(code) });
      else {
        attributes.push({ name, value: computed('') });
        rendered.push(prop.value);
      }
    }
    return { attributes, rendered };
  }

  private codeOf(node: Node): string {
    const { start, end } = spanOf(node);
    return this.source.slice(start, end);
  }
}

/** The words of a caption that is written as markup: `<FormattedMessage defaultMessage="Email" />`. */
function captionIn(code: string): Text {
  const message = MESSAGE_TEXT.exec(code) ?? MESSAGE_ID.exec(code);
  if (message) return textOfCode(`t(${message[1]})`);
  return textOfCode(code.replace(/<[^<>]*>/g, ' '));
}
