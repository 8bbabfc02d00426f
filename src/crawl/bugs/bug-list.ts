// A crawl's bugs: one for each cause, with the shortest way to it.
import { BUG_KINDS, type Problem } from '../crawl-result.js';
import { shortestWay } from '../instructions.js';
import type { Redactor } from '../redactor.js';
import type { Trace } from '../trace.js';
import { ANY_STEP, handlerOf, headOf, isSameCause, messageKey, widerCauses } from './causes.js';
import { isGeneric } from './error-pages.js';

/** One occurrence of a bug. Its cause is its message and place where the message tells one, or else its address. */
export interface Sighting extends Pick<
  Problem,
  'kind' | 'what' | 'reason' | 'step' | 'request' | 'sent' | 'unanswered' | 'also'
> {
  /** The app's own words. They follow the reason. */
  message?: string;
  place?: string;
  /** Without ids. */
  address?: string;
  /** For a case, whose `address` names its field too. Where this fails with any value, the case is not the cause. */
  plainAddress?: string;
}

/** So many addresses of one pattern that fail alike, where none works, have one cause. */
const LEAST_SIBLINGS = 3;
const MAX_ALSO = 10;
const MAX_STEPS = 20;

export class BugList {
  private problems: Problem[] = [];
  /** The handlers that have answered a script's request well. */
  private readonly working = new Set<string>();
  /** A form that was never answered, while none has been saved since. The server may still be at it, and hold a lock. */
  private jam: Problem | undefined;

  constructor(
    private readonly trace: Trace,
    private readonly secrets: Redactor,
  ) {}

  /** The gravest kinds come first, and those of an observer last. */
  get all(): Problem[] {
    const rank = ({ kind }: Problem): number => {
      const place = BUG_KINDS.findIndex((each) => each === kind);
      return place < 0 ? BUG_KINDS.length : place;
    };
    return this.problems.toSorted((a, b) => rank(a) - rank(b));
  }

  restore(problems: Problem[]): void {
    this.problems = problems;
  }

  noteWorking(url: string): void {
    this.working.add(handlerOf(url, this.trace.tag));
  }

  noteSaved(): void {
    this.jam = undefined;
  }

  /** Gives the bug if this is now the occurrence that it tells of, which then wants a screenshot. */
  add(sighting: Sighting): Problem | undefined {
    const { kind, request, unanswered } = sighting;
    if (this.jam && kind === 'server-error' && request && request.method !== 'GET') {
      const sign = `after it, ${request.method} ${request.url} was answered with ${request.status}`;
      this.jam.also = [...new Set([...(this.jam.also ?? []), sign])].slice(0, MAX_ALSO);
      return undefined;
    }
    const problem = this.problemOf(sighting);
    const causes = [problem.cause, `${kind} ${sighting.plainAddress}`];
    const known = this.problems.find(({ cause }) => causes.some((each) => isSameCause(cause, each)));
    if (kind === 'no-answer' && unanswered?.kind === 'form') this.jam = known ?? problem;
    if (known) return this.merge(known, problem) ? known : undefined;
    this.problems.push(problem);
    return goesByAddress(sighting) && !sighting.sent ? this.foldSiblings(problem) : problem;
  }

  private problemOf(sighting: Sighting): Problem {
    const { kind, what, reason, step, request, sent, unanswered, message, place, address, also } = sighting;
    // Half a secret could not be masked afterwards.
    const quote = (text: string): string => headOf(this.secrets.text(text));
    const keyOf = (text: string): string => messageKey(text, this.trace.tag);
    const said = message === undefined ? undefined : quote(message);
    const byWords = said === undefined ? [kind, keyOf(`${what} ${reason}`)] : [keyOf(said), place];
    const key = goesByAddress(sighting) ? [kind, address] : byWords;
    return {
      kind,
      what,
      reason: said === undefined ? reason : `${reason}: ${said}`,
      cause: this.secrets.text(key.filter(Boolean).join(' ')),
      count: 1,
      step,
      request,
      sent,
      unanswered,
      steps: step === undefined ? [] : [step],
      also: also?.length ? [...new Set(also.map(quote))].slice(0, MAX_ALSO) : undefined,
    };
  }

  /** Whether `other` has the shorter way, and so has taken the place of what `known` told. */
  private merge(known: Problem, other: Problem): boolean {
    const { cause, count, steps = [] } = known;
    const isRepeat = other.count === 1 && other.step !== undefined && steps.at(-1) === other.step;
    const isShorter = this.lengthOf(other) < this.lengthOf(known);
    const [told, second] = isShorter ? [other, known] : [known, other];
    const elsewhere = second.request && second.what !== told.what ? [second.what] : [];
    const also = [...new Set([...(known.also ?? []), ...(other.also ?? []), ...elsewhere])]
      .filter((text) => text !== told.what)
      .slice(0, MAX_ALSO);
    const { kind, what, reason, step, request, sent, unanswered, screenshot } = told;
    Object.assign(
      known,
      { kind, what, reason, step, request, sent, unanswered, screenshot },
      {
        cause,
        count: count + (isRepeat ? 0 : other.count),
        steps: [...new Set([...steps, ...(other.steps ?? [])])].slice(0, MAX_STEPS),
        also: also.length > 0 ? also : undefined,
      },
    );
    return isShorter;
  }

  /** A way with an odd value in it is longer than any without. */
  private lengthOf(problem: Problem): number {
    return shortestWay(this.trace.steps, problem).length + (problem.sent ? this.trace.steps.length : 0);
  }

  /** Whether a page or a script's answer has come from an address that a cause covers. */
  private hasWorked(cause: string): boolean {
    const { steps, tag } = this.trace;
    const [start] = cause.split('/');
    const pages = steps.flatMap(({ url, status }) => (status === 200 ? handlerOf(url, tag) : []));
    return [...pages, ...this.working].some((handler) => isSameCause(cause, start + handler));
  }

  private foldSiblings(problem: Problem): Problem | undefined {
    for (const wider of widerCauses(problem.cause)) {
      const [first, ...rest] = this.problems.filter(
        ({ cause, reason }) =>
          reason === problem.reason && !cause.includes(ANY_STEP) && isSameCause(cause, wider),
      );
      if (rest.length + 1 < LEAST_SIBLINGS || this.hasWorked(wider)) continue;
      first.cause = wider;
      this.problems = this.problems.filter((each) => !rest.includes(each));
      // The newest comes last.
      return rest.map((each) => this.merge(first, each)).at(-1) ? first : undefined;
    }
    return problem;
  }
}

function goesByAddress({ address, message }: Sighting): boolean {
  return address !== undefined && (message === undefined || isGeneric(message));
}
