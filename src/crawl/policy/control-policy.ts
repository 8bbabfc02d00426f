// Which links and controls may be used. A click of unknown effect is made, but whatever it would write is stopped.
import { conceptsIn, saysCreate, termsIn } from '../action-words.js';
import { namesRecord } from '../address.js';
import type { Control } from '../screen.js';
import type { Permit } from '../trace.js';
import { meaningOf } from './request-meaning.js';
import {
  carriesToken,
  CHANGES_RECORD,
  dangerous,
  EXCLUDED,
  FOREIGN,
  LOGS_OUT,
  type Objection,
  objectionToPermit,
  type Rules,
  TOUCHES_ACCESS,
} from './request-policy.js';

/** The permit with which something may be used, or why it is left alone. */
export type Ruling = Permit | Objection;

/** A longer caption is a title, and no command. */
const MAX_COMMAND_TERMS = 4;
/** "Change password" leads to a form. "Reset password" may act at once. */
const ACTS_AT_ONCE = /\b(?:reset|(?:re)?generate|revoke)\b/i;

/** `isAboutAccount`: its page or its row is about the account that the crawl uses. */
export function rulingOnLink(
  control: Pick<Control, 'caption' | 'danger'>,
  url: string,
  isAboutAccount: boolean,
  rules: Rules,
): Ruling {
  if (!rules.scope.allowsOrigin(url)) return FOREIGN;
  if (rules.scope.excludes(url)) return EXCLUDED;
  const { effect, concepts } = meaningOf({ url, method: 'GET', kind: 'page', headers: {}, body: '' });
  if (effect === 'logout' || control.danger?.kind === 'logout') return LOGS_OUT;
  const terms = termsIn(control.caption);
  const switches =
    terms[0] === 'switch' && isCommand(control.caption) && (namesRecord(url) || url.includes('?'));
  const isSigned = carriesToken(url, rules);
  const renewsAccess = terms.includes('access') && ACTS_AT_ONCE.test(control.caption);

  let reason = dangerOf(control);
  if (effect !== 'read' || switches) reason ??= CHANGES_RECORD;
  if (!reason && !isSigned && !renewsAccess) return 'load';
  if (isAboutAccount || [...terms, ...concepts].includes('access')) return TOUCHES_ACCESS;
  if (!reason && addsRecord(control.caption)) return permitted('add', rules);
  return unlessDangerous(reason ?? 'carries a token, and so may write', rules);
}

/** A control's `method` is the one that its markup says it sends with. Without one, its effect is unknown. */
export function rulingOnClick(
  control: Pick<Control, 'caption' | 'method' | 'danger'>,
  isAboutAccount: boolean,
  rules: Rules,
): Ruling {
  const { caption, method, danger } = control;
  if (danger?.kind === 'logout') return LOGS_OUT;
  if (danger?.kind === 'leaves') return { reason: `leaves the app: it ${danger.reason}` };
  const concepts = conceptsIn(caption);
  const mayTouchAccess = isAboutAccount || concepts.includes('access');
  if (mayTouchAccess && concepts.includes('switch')) return TOUCHES_ACCESS;
  const reason = dangerOf(control);
  if (!reason && !mayTouchAccess && addsRecord(caption))
    return method || rules.submit === 'all' ? permitted('add', rules) : 'look';
  const isQuestion = concepts.length === 1 && termsIn(caption)[0] === 'search';
  if (!reason && !mayTouchAccess && isQuestion && rules.submit === 'all') return 'search';
  if (!reason && !method)
    return rules.allowDangerous && !mayTouchAccess && rules.submit === 'all' ? 'dangerous' : 'look';
  return mayTouchAccess
    ? TOUCHES_ACCESS
    : unlessDangerous(reason ?? 'writes, and is not known to create', rules);
}

/** Its words say that it adds a record, and neither a right nor a mark of the account's own. */
export function addsRecord(caption: string): boolean {
  const isPersonal = conceptsIn(caption).some((concept) =>
    ['access', 'rights', 'preference'].includes(concept),
  );
  return saysCreate(caption) && isCommand(caption) && !isPersonal;
}

function isCommand(caption: string): boolean {
  return termsIn(caption).length <= MAX_COMMAND_TERMS;
}

export function permitted(permit: Permit, rules: Rules): Ruling {
  return objectionToPermit(permit, rules) ?? permit;
}

export function unlessDangerous(reason: string, rules: Rules): Ruling {
  return rules.allowDangerous ? permitted('dangerous', rules) : dangerous(reason);
}

function dangerOf({ danger }: Pick<Control, 'danger'>): string | undefined {
  return danger?.kind === 'destructive' ? `may destroy data: it ${danger.reason}` : undefined;
}
