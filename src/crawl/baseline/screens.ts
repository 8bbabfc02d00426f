// How the screens that two crawls share have changed.
import type { PageReader } from '../../analysis/states/page-reader.js';
import type { Change } from '../crawl-result.js';
import type { Step } from '../trace.js';
import { listChange } from './forms.js';
import { isFailure, isMissing, type Ways } from './ways.js';

/** Links and texts change with an app's data. Buttons and fields do so far less. */
const LASTING_PART = /^(?:button|\S+ field) "/;

export function changedScreens(before: Ways, now: Ways, reader: PageReader): Change[] {
  // Only the first step to a state has a snapshot.
  const pictured = new Map(
    [...before.result.states.keys()].flatMap((state) => {
      const step = before.firstStepTo(state);
      return step ? [[before.pageOf(step), step] as const] : [];
    }),
  );
  const contentChange = (step: Step, state: number): string | undefined => {
    const earlier = step === now.firstStepTo(state) ? pictured.get(now.pageOf(step)) : undefined;
    if (!earlier || isFailure(step) || isFailure(earlier)) return undefined;
    if (before.crawl.snapshots[earlier.state ?? -1] === now.crawl.snapshots[state]) return undefined;
    return listChange(lastingParts(earlier, before, reader), lastingParts(step, now, reader));
  };
  const reported = new Set<string>();
  return now.steps.flatMap((step): Change[] => {
    const { state, url } = step;
    if (state === undefined) return [];
    const detail = statusChange(step, before, now) ?? contentChange(step, state);
    if (!detail) return [];
    // The pages of many records may change alike.
    const key = now.shape(url) + detail;
    if (reported.has(key)) return [];
    reported.add(key);
    return [{ change: 'changed', what: now.result.states[state].name, url, detail, index: state }];
  });
}

/** A page that is missing in one crawl is new or gone, and not changed. */
function statusChange(step: Step, before: Ways, now: Ways): string | undefined {
  const earlier = before.stepBy(now.wayTo(step));
  if (step.action.kind !== 'link' || !step.status || !earlier?.status) return undefined;
  if (isFailure(step) === isFailure(earlier) || [step, earlier].some(isMissing)) return undefined;
  return now.mayBeDueToData(step) ? undefined : `it answers ${step.status}, and did ${earlier.status}`;
}

/** The first heading, the buttons and the fields of a step's page. Undefined where they cannot be compared. */
function lastingParts(step: Step, ways: Ways, reader: PageReader): string[] | undefined {
  const html = ways.crawl.snapshots[step.state ?? -1];
  if (!html || !ways.crawl.trace || step.action.kind !== 'link' || ways.mayShowOwnData(step))
    return undefined;
  const { controls, regions } = reader.signature(html, { url: step.url });
  const heading = regions.filter((part) => part.startsWith('heading ')).slice(0, 1);
  const lasting = [...controls, ...regions].filter((part) => LASTING_PART.test(part));
  return [...heading, ...lasting].map((part) => ways.plain(part));
}
