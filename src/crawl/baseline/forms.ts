// Which forms of two crawls are the same, and how they have changed.
import { readRules } from '../../analysis/values/stated-rules.js';
import type { Change, CrawledForm } from '../crawl-result.js';
import { sharesMost } from '../offers.js';
import { TOOK_TOO_LONG } from '../setback.js';
import type { Step } from '../trace.js';
import type { Ways } from './ways.js';

export interface PlacedForm {
  form: CrawledForm;
  item: Omit<Change, 'change'>;
  /** The names of its fields. */
  key: string;
  /** The shape of its page's address, and its caption. */
  place: string;
  /** The step whose page had it, and that page, where they are known. */
  step?: Step;
  page?: string;
  mayShowOwnData: boolean;
}

const MAX_NAMED_PARTS = 5;

export function formsOf(ways: Ways): PlacedForm[] {
  const { forms, states } = ways.result;
  const sendings = new Map(ways.steps.map((step) => [step.form, step]));
  return forms.map((form, index) => {
    const { marks, fields, caption, kind, state } = form;
    const url = marks?.url ?? states[state].url;
    const names = (marks?.fields ?? fields).map(({ name, label = '' }) =>
      ways.plain(name || label).replaceAll(',', ''),
    );
    const sending = sendings.get(index);
    const step = sending ? ways.steps[sending.from ?? 0] : firstStepWith(form, ways);
    return {
      form,
      item: { what: caption || kind, url, index },
      key: [...new Set(names)].filter(Boolean).join(),
      place: `${ways.shape(url)} ${ways.plain(caption)}`,
      step,
      page: step && ways.pageOf(step),
      mayShowOwnData: !step || ways.mayShowOwnData(step),
    };
  });
}

export function areAlike(first: PlacedForm, second: PlacedForm): boolean {
  return (
    sharesMost(first.key, second.key) || sharesMost(second.key, first.key) || first.place === second.place
  );
}

export function changedForms(before: PlacedForm[], now: PlacedForm[]): Change[] {
  const [keysBefore, keysNow] = [before, now].map((forms) => new Set(forms.map(({ key }) => key)));
  return now.flatMap((placed): Change[] => {
    const { form, key, page, item } = placed;
    const rivals = before.filter(
      (each) => page !== undefined && each.page === page && areAlike(each, placed),
    );
    // A form that many pages have is listed with the first of them, which may be another in each crawl.
    const earlier = keysBefore.has(key)
      ? rivals.find((each) => each.key === key)
      : rivals.find((each) => !keysNow.has(each.key));
    if (!earlier) return [];
    const fieldsOf = (each: PlacedForm): string[] | undefined =>
      each.form.marks && !each.mayShowOwnData
        ? each.key.split(',').map((name) => `field "${name}"`)
        : undefined;
    const details = [
      outcomeChange(earlier.form, form),
      listChange(fieldsOf(earlier), fieldsOf(placed)),
    ].filter(Boolean);
    return details.length > 0 ? [{ change: 'changed', ...item, detail: details.join('; ') }] : [];
  });
}

/** What one list has gained and lost, where both are known. */
export function listChange(earlier: string[] | undefined, later: string[] | undefined): string | undefined {
  if (!earlier || !later) return undefined;
  const listed = (verb: string, some: string[], others: string[]): string[] => {
    const parts = [...new Set(some)].filter((part) => !others.includes(part));
    const rest = parts.length > MAX_NAMED_PARTS ? ` and ${parts.length - MAX_NAMED_PARTS} more` : '';
    return parts.length > 0 ? [`${verb} ${parts.slice(0, MAX_NAMED_PARTS).join(', ')}${rest}`] : [];
  };
  return [...listed('gained', later, earlier), ...listed('lost', earlier, later)].join('; ') || undefined;
}

function outcomeChange(earlier: CrawledForm, form: CrawledForm): string | undefined {
  // A value that is taken was stored by an earlier crawl.
  const isRefused = ({ outcome, errors, reason = '' }: CrawledForm): boolean =>
    outcome === 'failed' &&
    !reason.startsWith(TOOK_TOO_LONG) &&
    !errors.some((text) => readRules(text).faults.includes('taken'));
  if (earlier.outcome === 'passed' && isRefused(form))
    return `it is now refused: ${form.errors[0] ?? form.reason}`;
  return isRefused(earlier) && form.outcome === 'passed' ? 'it is now accepted' : undefined;
}

/** A form that was left alone has no step, but its state's snapshot may show it. */
function firstStepWith({ state, marks }: CrawledForm, ways: Ways): Step | undefined {
  const first = ways.firstStepTo(state);
  const name = marks?.fields.find((field) => field.name)?.name;
  const isShown = !name || ways.crawl.snapshots[state]?.includes(`"${name}"`);
  return isShown && (!marks || marks.url === first?.url) ? first : undefined;
}
