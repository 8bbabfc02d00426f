// What differs between two crawls of an app. Two crawls never try quite the same, so a thing that only one has counts
// only where the other has tried the way to it.
import type { PageReader } from '../../analysis/states/page-reader.js';
import { isSameCause } from '../bugs/causes.js';
import type { Change, Difference, Problem } from '../crawl-result.js';
import type { SavedCrawl } from '../folder.js';
import { GATEWAY_FAILURES } from '../setback.js';
import type { Step } from '../trace.js';
import { areAlike, changedForms, formsOf, type PlacedForm } from './forms.js';
import type { Baseline } from './open.js';
import { changedScreens } from './screens.js';
import { isFailure, isMissing, Ways } from './ways.js';

export function differenceOf(baseline: Baseline, crawl: SavedCrawl, reader: PageReader): Difference {
  // A stored tag goes into a pattern, so it may have only letters.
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

/**
 * What one crawl has, and the other provably lacks. Say that both saw `/shop`, and only this one was offered a link to
 * `/cart` there. Then that step was closed to the other, and so were the steps on `/cart`. Had the other seen the link
 * and run out of time, `/cart` would be `uncompared`.
 */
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
      const wasMissing = !isFailure(step) && isMissing(other.stepBy(own.wayTo(step)));
      if (isUnoffered || isOnClosedPage || (wasMissing && !own.mayBeDueToData(step))) this.closed.add(step);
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
      return this.changeIf(proof !== undefined && isSure, {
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
      return this.changeIf(Boolean(isComparable && step && this.isChecked(step)), item);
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
      return this.changeIf(this.wasLookedFor(bug), { what: bug.reason, url: bug.what, index });
    });
  }

  /** Whether the other crawl would have met a bug, had it been there. */
  private wasLookedFor({
    step,
    steps = step === undefined ? [] : [step],
    request,
    what,
    kind,
  }: Problem): boolean {
    const { own, other } = this;
    const sightings = steps.flatMap((index) => own.steps[index] ?? []);
    const opensItsAddress = ({ action }: Step): boolean =>
      action.kind === 'link' && own.address(action.url) === own.address(what);
    // A visit that was given up has no step, so that of the page which offered it says nothing.
    const wasGivenUp = kind === 'no-answer' || GATEWAY_FAILURES.includes(request?.status ?? 0);
    if (wasGivenUp || sightings.length === 0) return other.steps.some(opensItsAddress);
    // Where it came with each record that this crawl opened, any other record would have shown it.
    const isOfAllRecords = (sighting: Step): boolean => {
      const way = own.wayTo(sighting, { isLoose: true });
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

  /** What is not sure is only counted. */
  private changeIf(isSure: boolean, { index, ...item }: Omit<Change, 'change'>): Change[] {
    if (isSure) return [{ change: this.change, ...item, ...(this.change === 'new' && { index }) }];
    this.uncompared++;
    return [];
  }
}
