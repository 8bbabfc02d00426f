// The forms that change an account's password, address or rights. The crawl's policy says which those are.
import type { Danger } from '../../analysis/clickables/clickable.js';
import type { Analysis } from '../../analysis/scan/scanner.js';
import { type Concept, conceptsIn } from '../../crawl/action-words.js';
import { isLoginForm, isPassword, rulingOnForm, shownFields } from '../../crawl/policy/form-policy.js';
import { type Rules, TOUCHES_ACCESS } from '../../crawl/policy/request-policy.js';
import { Scope } from '../../crawl/policy/scope.js';
import { Redactor } from '../../crawl/redactor.js';
import type { View } from '../../frameworks/codebase.js';
import type { SourceElement } from '../../page/tree.js';
import { headingOf, unrenderedForm } from '../../runtime/unrendered.js';
import { submitButtonOf } from './submit-button.js';

/** Stands for the app's origin, which source does not tell. */
const ORIGIN = 'http://app';
/** No record's name holds it. */
const NO_TAG = '\0';
const CHANGING: Concept[] = ['access', 'account', 'rights', 'edit', 'save', 'settings'];
const DANGER: Danger = { kind: 'destructive', reason: TOUCHES_ACCESS.reason };

/** Each such form's element, and its buttons. `views` are those that show the file. */
export function accessDangers({ forms, tree }: Analysis, views: View[]): Map<SourceElement, Danger> {
  const routes = views.flatMap((view) => view.routes);
  // A form in a layout is not about the pages that it stands on.
  const url = ORIGIN + (routes.length === 1 ? routes[0].replace(/:\w+/g, '1') : '/');
  const rules: Rules = {
    scope: new Scope(new URL(ORIGIN), {}),
    submit: 'all',
    allowDangerous: false,
    secrets: new Redactor({}),
    sessionTokens: new Set(),
  };
  const heading = forms.length > 0 ? headingOf(tree) : '';
  const dangers = new Map<SourceElement, Danger>();
  for (const found of forms) {
    const { form, answer, element, buttonElements } = found;
    const button = submitButtonOf(found);
    // Fields alone may be a part of any form.
    if (answer.kind === 'login' || (element.tag !== 'form' && !button)) continue;
    const shown = { read: unrenderedForm(found, answer, url), caption: button?.caption ?? '' };
    const isSignedIn = answer.kind !== 'registration';
    const setting = { url, heading, opener: '', isSignedIn, isTouched: false, tag: NO_TAG };
    if (isLoginForm(shown, url) || rulingOnForm(shown, setting, rules) !== TOUCHES_ACCESS) continue;
    // On a page, the policy leaves a lone email box alone. Here that would cost a newsletter its address.
    const said = conceptsIn([shown.caption, heading, url, form.attributes.action].join(' '));
    if (!shownFields(shown.read).some(isPassword) && !said.some((concept) => CHANGING.includes(concept)))
      continue;
    const senders = element.tag === 'form' ? buttonElements : [];
    for (const one of [element, ...senders, ...(button ? [button.element] : [])]) dangers.set(one, DANGER);
  }
  return dangers;
}
