// What differs between two crawls of an app. Two crawls never try quite the same, so a thing that only one has counts
// only where the other has tried the way to it.
import type { PageReader } from '../../analysis/states/page-reader.js';
import { isSameCause } from '../bugs/causes.js';
import type { Change, Difference, Problem } from '../crawl-result.js';
import type { SavedCrawl } from '../folder.js';
import type { Step } from '../trace.js';
import { areAlike, changedForms, formsOf, listChange, type PlacedForm } from './forms.js';
import type { Baseline } from './open.js';
import { Ways } from './ways.js';

const MISSING = [404, 410];
/** Links and texts change with an app's data. These parts of a screen do so far less. */
const LASTING_PART = /^(?:button|\S+ field) "/;

export function differenceOf(baseline: Baseline, crawl: SavedCrawl, reader: PageReader): Difference {
  const tags = [baseline, crawl].flatMap(({ trace }) => trace?.tag.match(/^[a-z]+$/) ?? []);
  const [before, now] = [new Ways(baseline, tags), new Ways(crawl, tags)];
  const [formsBefore, formsNow] = [formsOf(before), formsOf(now)];
  const [added, removed] = [new Surplus(now, before, 'new'), new Surplus(before, now, 'gone')];
  const screens = [...added.screens(), ...removed.screens(), ...changedScreens(before, now, reader)];
  const forms = [
    ...added.forms(formsNow, formsBefore),
    ...removed.forms(formsBefore, formsNow),
    ...changedForms(formsBefore, formsNow),
  ];
  const bugs = [...added.bugs(), ...removed.bugs()];
  return { since: baseline.since, screens, forms, bugs, uncompared: added.uncompared + removed.uncompared };
}

/** What one crawl has, and the other provably lacks. */
class Surplus {
  uncompared = 0;
  /** The steps that the other crawl could not have taken. */
  private readonly closed = new Set<Step>();

  constructor(
    private readonly own: Ways,
    private readonly other: Ways,
    private readonly change: 'new' | 'gone',
  ) {
    for (const step of own.steps) {
      const page = own.steps[step.from ?? -1];
      const isUnoffered = page && !other.hasSeen(step) && !own.mayBeDueToData(step) && this.isChecked(page);
      const isOnClosedPage = step.action.kind !== 'link' && this.closed.has(page);
      const isMissing = !isFailure(step) && MISSING.includes(other.stepBy(own.wayTo(step))?.status ?? 0);
      if (isUnoffered || isOnClosedPage || (isMissing && !own.mayBeDueToData(step))) this.closed.add(step);
    }
  }

  screens(): Change[] {
    const { own, other } = this;
    return own.result.states.flatMap(({ name, url }, index) => {
      const steps = own.steps.filter(({ state }) => state === index);
      const isShared = (step: Step): boolean =>
        !this.closed.has(step) &&
        (other.hasVisited(own.pageOf(step)) || other.stepBy(own.wayTo(step)) !== undefined);
      if (steps.length === 0 || isFailure(steps[0]) || steps.some(isShared)) return [];
      const proof = steps.find((step) => this.closed.has(step));
      const isSure = steps.every((step) => this.closed.has(step) || !other.hasSeen(step));
      return this.told(proof !== undefined && isSure, {
        what: name,
        url,
        index,
        detail: proof && this.wayText(proof),
      });
    });
  }

  forms(owns: PlacedForm[], others: PlacedForm[]): Change[] {
    const { own, other } = this;
    const distinct = owns.filter(({ key }, place) => owns.findIndex((each) => each.key === key) === place);
    return distinct.flatMap((placed) => {
      if (others.some((each) => areAlike(each, placed))) return [];
      const { form, step, item, mayShowOwnData } = placed;
      const isWaiting = other.result.untried.some(({ what }) => what.startsWith(`form "${form.caption}`));
      // The first release listed fewer forms.
      const isComparable = own.crawl.trace && other.crawl.trace && !isWaiting && !mayShowOwnData;
      return this.told(Boolean(isComparable && step && this.isChecked(step)), item);
    });
  }

  bugs(): Change[] {
    const { own, other } = this;
    return own.result.problems.flatMap((bug, index) => {
      // The first release stored no kind, and no cause.
      const isSame = (each: Problem): boolean =>
        each.kind && bug.kind
          ? isSameCause(each.cause, bug.cause)
          : other.address(each.what) === own.address(bug.what);
      if (other.result.problems.some(isSame)) return [];
      return this.told(this.wasLookedFor(bug), { what: bug.reason, url: bug.what, index });
    });
  }

  private wasLookedFor({
    step,
    steps = step === undefined ? [] : [step],
    request,
    what,
    kind,
  }: Problem): boolean {
    const { own, other } = this;
    const sightings = steps.flatMap((index) => own.steps[index] ?? []);
    const isOwnStep = ({ action }: Step): boolean =>
      action.kind === 'link' && own.address(action.url) === own.address(what);
    // A visit that was given up has no step, so that of the page which offered it says nothing.
    const wasGivenUp = kind === 'no-answer' || [502, 503, 504].includes(request?.status ?? 0);
    if (wasGivenUp || sightings.length === 0) return other.steps.some(isOwnStep);
    // Where it came with each record that this crawl opened, any other record would have shown it.
    const isOfAllRecords = (sighting: Step): boolean => {
      const way = own.wayTo(sighting, true);
      const alike = own.alike.get(way)?.slice(0, sightings.length + 1) ?? [];
      return other.alike.has(way) && alike.length > 1 && alike.every((each) => sightings.includes(each));
    };
    return sightings.some(
      (each) => this.closed.has(each) || other.stepBy(own.wayTo(each)) !== undefined || isOfAllRecords(each),
    );
  }

  /** Whether the other crawl has seen all that a step's page offered it, or could not have come there. */
  private isChecked(step: Step): boolean {
    return this.closed.has(step) || this.other.hasVisited(this.own.pageOf(step));
  }

  private wayText({ action, from = 0 }: Step): string {
    const { url } = this.own.steps[from];
    return `by "${action.caption}" on ${this.own.address(url)}`;
  }

  private told(isSure: boolean, { index, ...item }: Omit<Change, 'change'>): Change[] {
    if (isSure) return [{ change: this.change, ...item, ...(this.change === 'new' && { index }) }];
    this.uncompared++;
    return [];
  }
}

function changedScreens(before: Ways, now: Ways, reader: PageReader): Change[] {
  const firstPages = new Map(
    [...before.result.states.keys()].flatMap((state) => {
      const step = before.firstStepTo(state);
      return step ? [[before.pageOf(step), step] as const] : [];
    }),
  );
  const partsAt = (step: Step, ways: Ways): string[] | undefined => {
    const html = ways.crawl.snapshots[step.state ?? -1];
    if (!html || !ways.crawl.trace || step.action.kind !== 'link' || ways.mayShowOwnData(step))
      return undefined;
    const { controls, regions } = reader.signature(html, { url: step.url });
    const heading = regions.filter((part) => part.startsWith('heading ')).slice(0, 1);
    return [...heading, ...[...controls, ...regions].filter((part) => LASTING_PART.test(part))].map((part) =>
      ways.plain(part),
    );
  };
  const statusChange = (step: Step): string | undefined => {
    const { status: earlier } = before.stepBy(now.wayTo(step)) ?? {};
    const { status, action } = step;
    if (action.kind !== 'link' || !status || !earlier || status < 400 === earlier < 400) return undefined;
    const isCompared = ![status, earlier].some((each) => MISSING.includes(each)) && !now.mayBeDueToData(step);
    return isCompared ? `it answers ${status}, and did ${earlier}` : undefined;
  };
  const reported = new Set<string>();
  return now.steps.flatMap((step): Change[] => {
    const { state, url } = step;
    if (state === undefined) return [];
    const earlier = step === now.firstStepTo(state) ? firstPages.get(now.pageOf(step)) : undefined;
    const isSame = before.crawl.snapshots[earlier?.state ?? -1] === now.crawl.snapshots[state];
    const detail =
      statusChange(step) ??
      (earlier && !isSame && !isFailure(step) && !isFailure(earlier)
        ? listChange(partsAt(earlier, before), partsAt(step, now))
        : undefined);
    if (!detail || reported.size === reported.add(now.shape(url) + detail).size) return [];
    return [{ change: 'changed', what: now.result.states[state].name, url, detail, index: state }];
  });
}

function isFailure({ status = 0 }: Step): boolean {
  return status >= 400;
}
