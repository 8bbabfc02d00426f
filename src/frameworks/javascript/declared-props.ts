// The props that a component declares, in each framework's way of saying so.

import type { Node } from '@babel/types';
import type { Include } from '../project-reader.js';
import { isClass } from './declarations.js';
import { codeOf, findAll, isCall, isFunction, nameOf, propertiesIn } from './scripts.js';
import type { JsValue } from './values.js';

export interface DeclaredProps extends Pick<Include, 'declared'> {
  /** What the props that name its fields are unless they are given. */
  naming: [string, string][];
}

/** A prop's name and its default. */
type Prop = [string, Node | null | undefined];

const NAMING = /^(?:name|type|id|label)$|(?:prefix|scope|path)$/i;
/** Such code gives a component props that its tag does not show. */
const INJECTS_PROPS = /\b(?:connect|inject|compose|with(?!Defaults)[A-Z]\w*)[(<]|defaultProps/;
const HOLDS_VARIABLES = /^(?:Block|VariableDeclaration)/;
const HOLDS_PROPS =
  /^(?:Program|Export\w+|Variable\w+|\w+Statement|(?:Call|Object)Expression|ClassBody|Class\w*Declaration)$/;

export function declaredProps({ script, node }: JsValue): DeclaredProps {
  // Of two declarations of a prop, the one with a default comes last, and so stays in the map.
  const found = holdersIn(node).flatMap((holder) => propsIn(holder, script.path));
  const props = new Map(found.sort(([, a], [, b]) => Number(!b) - Number(!a)));
  // Only Svelte and Angular let a component change its props.
  const changes =
    props.size > 0 && (isClass(node) || script.path.endsWith('.svelte'))
      ? findAll(node, ({ type }) => type === 'AssignmentExpression')
      : [];
  const changed = new Set(changes.map((each) => 'left' in each && nameOf(each.left)));
  const isInjected = isFunction(node) && INJECTS_PROPS.test(script.source);
  const fallbackOf = (value: Prop[1]): string | undefined =>
    isInjected ? undefined : value ? codeOf(script, value) : 'undefined';
  return {
    naming: [...props].flatMap(([name, value]) =>
      NAMING.test(name) && value?.type === 'StringLiteral' ? [[name.toLowerCase(), value.value]] : [],
    ),
    declared: new Map(
      [...props].map(([name, value]) => [
        name,
        { fallback: fallbackOf(value), isChanged: changed.has(name) },
      ]),
    ),
  };
}

/** The nodes that may declare props: a function's first parameter and its variables, or what a module or a class holds. */
function holdersIn(component: Node): Node[] {
  const enters = ({ type }: Node): boolean =>
    (isFunction(component) ? HOLDS_VARIABLES : HOLDS_PROPS).test(type);
  if (!isFunction(component)) return findAll(component, ({ type }) => type !== 'ObjectPattern', enters);
  const variables = findAll(component.body, ({ type }) => type === 'VariableDeclarator', enters);
  return [...component.params.slice(0, 1), ...variables];
}

function propsIn(node: Node, path: string): Prop[] {
  const entriesOf = (owner: Node | undefined, defaultIn: (value: Node) => Prop[1]): Prop[] =>
    (owner && 'properties' in owner ? owner.properties : []).flatMap((each): Prop[] =>
      each.type === 'ObjectProperty' ? [[nameOf(each), defaultIn(each.value)]] : [],
    );
  const optionsOf = (owner: Node | undefined): Prop[] =>
    entriesOf(owner, (value) => propertiesIn(value, /^default$/)[0]);
  if (node.type === 'ObjectPattern')
    return entriesOf(node, (value) => (value.type === 'AssignmentPattern' ? value.right : undefined));
  if (node.type === 'VariableDeclarator')
    return /^\$?props$|^(?:defineProps|withDefaults)$/.test(nameOf(node.init)) ? propsIn(node.id, path) : [];
  if (
    node.type === 'ExportNamedDeclaration' &&
    node.declaration?.type === 'VariableDeclaration' &&
    path.endsWith('.svelte')
  )
    return node.declaration.declarations.map((each) => [nameOf(each), each.init]);
  if (node.type === 'ObjectProperty' && nameOf(node) === 'props') return optionsOf(node.value);
  if (isCall(node) && nameOf(node) === 'withDefaults') return entriesOf(node.arguments[1], (value) => value);
  if (isCall(node) && nameOf(node) === 'defineProps') {
    const type: Node | undefined = node.typeParameters?.params[0];
    return type?.type === 'TSTypeLiteral'
      ? type.members.map((each) => [nameOf(each), undefined])
      : optionsOf(node.arguments[0]);
  }
  if (node.type !== 'ClassProperty') return [];
  if (node.value && isCall(node.value) && nameOf(node.value) === 'input')
    return node.value.arguments.length < 2 ? [[nameOf(node), node.value.arguments[0]]] : [];
  // An input with arguments may go by another name.
  const isInput = node.decorators?.some(
    ({ expression }) =>
      isCall(expression) && nameOf(expression) === 'Input' && expression.arguments.length === 0,
  );
  return isInput ? [[nameOf(node), node.value]] : [];
}
