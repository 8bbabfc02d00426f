import { controlRole } from '../../page/form.js';
import { declaredRoleOf, nativeRoleOf } from '../../page/role.js';
import type { TreeElement } from '../../page/tree.js';
import { CONFIDENCE, type ClickEvidence } from './clickable.js';
import { attribute, findInAttributes } from './survey.js';

export const CLICKABLE_ROLES = new Set(
  'button link tab menuitem menuitemcheckbox menuitemradio option treeitem checkbox radio switch combobox'.split(
    ' ',
  ),
);

const NATIVE_CONTROLS = new Map<string | undefined, string>([
  ['link', 'is a link'],
  ['button', 'is a button'],
  ['checkbox', 'is a checkbox'],
  ['radio', 'is a radio button'],
]);

const CLICK = '(?:click|dblclick|mousedown|mouseup|pointerdown|pointerup|tap|press)';
const EVENT_PREFIX = String.raw`(?:on[-:]?|@|@on|\(|[vx]-on:|(?:data-)?ng-|wire:|phx-|hx-on[-:]+|data-on-?|data-)`;

/** `onclick`, `@click.prevent`, `(click)`, `on:click|once`, `ng-click`, `click.delegate` and their kin. */
export const HANDLER_ATTRIBUTE = new RegExp(
  String.raw`^(?:${EVENT_PREFIX}${CLICK}(?:$|[.|)$])|click\.(?:delegate|trigger)$)`,
);
/** Modifiers that listen elsewhere: `@click.outside`. */
const NOT_A_CLICK_ON_IT = /\.(?:outside|away|window|document)\b/;
/** A handler that only stops the event: `event.stopPropagation()`, `return false`. */
const IDLE_HANDLER = /^\W*(?:\w+\W+)?(?:stopPropagation|preventDefault)\W*$|^\s*return false\W*$/;

/** Attributes by which a library makes an element act. */
const BEHAVIOUR_ATTRIBUTE = new RegExp(
  `^(?:${[
    '(?:data-)?hx-(?:get|post|put|patch|delete)',
    'data-(?:bs-|mdb-|coreui-)?(?:toggle|dismiss|slide|slide-to)',
    'data-(?:href|action|command|ember-action|open|close|clipboard-text|clipboard-target|fancybox|lightbox)',
    'data-(?:modal|dropdown|collapse|drawer)-(?:toggle|show|hide)|data-hs-overlay|uib-dropdown-toggle|mat-sort-header',
    String.raw`\[?routerlink\]?|(?:data-)?ui-sref|ng-reflect-router-link|uk-toggle|up-(?:follow|href)|v-b-(?:toggle|modal).*`,
    String.raw`\[?mat(?:-dialog-close|dialogclose|menutriggerfor)\]?|aria-(?:haspopup|pressed)`,
  ].join('|')})$`,
);
/** Values of `data-toggle` and its like that set up no click. */
const HOVER_WIDGET = /^(?:tooltip|buttons|false|validator|table)$/;
/** A handler on one of these serves what lies inside it, or is for another purpose than a click on it. */
const HOSTS = new Set(['#root', 'html', 'body', 'form', 'select', 'textarea', 'input', 'iframe']);

/** What the markup, or the browser, says outright. */
export function declaredEvidence(element: TreeElement): ClickEvidence | undefined {
  const control =
    element.tag === 'summary' ? 'opens its details' : NATIVE_CONTROLS.get(nativeRoleOf(element));
  if (control) return nativeEvidence(control);
  if (HOSTS.has(element.tag)) return undefined;

  const handler = findInAttributes(element, (name, value) => (handlesClick(name, value) ? name : undefined));
  if (handler) return scripted(CONFIDENCE.handlerAttribute, `has the handler ${handler}`);
  if (element.rendering?.handler) return scripted(CONFIDENCE.handler, 'has a click handler');
  const role = declaredRoleOf(element);
  if (role && CLICKABLE_ROLES.has(role)) return scripted(CONFIDENCE.role, `has the role ${role}`);
  const behaviour = findInAttributes(element, (name, value) =>
    acts(element, name, value) ? name : undefined,
  );
  return behaviour ? scripted(CONFIDENCE.libraryAttribute, `has the attribute ${behaviour}`) : undefined;
}

/** Evidence for an element on which the browser itself acts. */
export function nativeEvidence(reason: string): ClickEvidence {
  return { confidence: CONFIDENCE.native, reason, native: true };
}

/** Evidence for an element on which only a script acts. */
export function scripted(confidence: number, reason: string): ClickEvidence {
  return { confidence: Math.round(100 * confidence) / 100, reason, native: false };
}

export function isField(element: TreeElement): boolean {
  return controlRole(element.tag, attribute(element, 'type')) === 'field';
}

function handlesClick(name: string, value: string): boolean {
  if (name === 'data-bind') return /\bclick['"]?\s*:/.test(value);
  if (name === 'jsaction') return /(?:^|;)\s*click:/.test(value);
  if (!HANDLER_ATTRIBUTE.test(name) || NOT_A_CLICK_ON_IT.test(name)) return false;
  // `@click.stop` alone only shields what lies around it.
  return value === '' ? !name.includes('.') : !IDLE_HANDLER.test(value);
}

function acts(element: TreeElement, name: string, value: string): boolean {
  if (!BEHAVIOUR_ATTRIBUTE.test(name) || HOVER_WIDGET.test(value)) return false;
  // htmx and Stimulus name the event where it is not a click.
  if (name.includes('hx-'))
    return /^$|click/.test(attribute(element, 'hx-trigger') || attribute(element, 'data-hx-trigger'));
  return !value.includes('->') || /click(?:\.\w+)?->/.test(value);
}
