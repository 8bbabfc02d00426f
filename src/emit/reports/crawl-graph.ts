// The crawl report's graph. All transitions at once would be unreadable, so it has a tree of the ones that found
// each state, and beside it every transition of one chosen state.
import type { Transition } from '../../crawl/crawl-result.js';
import { counted } from '../../text/counted.js';
import { groupBy } from '../../text/group-by.js';
import { headlineOf, kindChip, stateOfBug } from './crawl-bugs.js';
import { outcomeChip, titleOfForm } from './crawl-forms.js';
import {
  code,
  type Crawl,
  enlargeable,
  nameOf,
  ownFile,
  type Section,
  thumbnail,
  withoutOrigin,
} from './crawl-parts.js';
import { renderSteps } from './crawl-steps.js';
import { type Html, markup } from './html.js';

/** The tree starts with as many levels open as fit in so many rows. */
const FIRST_ROWS = 40;
/** Further neighbours on a side are folded. */
const FIRST_NEIGHBOURS = 7;

/** Lists by state, so that the work grows with the transitions and not with their product with the states. */
export class CrawlGraph {
  /** For each state, a count of its bugs. */
  readonly marks: (Html | false)[];
  private readonly entering: Map<number, Transition[]>;
  private readonly leaving: Map<number, Transition[]>;
  /** The states that each one found. Under `undefined` are the start and the seeds. */
  private readonly children: Map<number | undefined, number[]>;
  private readonly bugs: Map<number | undefined, number[]>;
  private readonly forms: Map<number, number[]>;
  private readonly steps: Map<number | undefined, number[]>;

  constructor(private readonly crawl: Crawl) {
    const { states, problems, forms, steps } = crawl;
    const transitions = crawl.transitions.filter(({ from, to }) => from !== to);
    this.entering = groupBy(transitions, ({ to }) => to);
    this.leaving = groupBy(transitions, ({ from }) => from);
    // A finder is always an earlier state, so the tree has no cycle.
    this.children = groupBy(
      states.keys(),
      (state) => this.entering.get(state)?.find(({ from }) => from < state)?.from,
    );
    this.bugs = groupBy(problems.keys(), (bug) => stateOfBug(crawl, problems[bug]));
    this.forms = groupBy(forms.keys(), (form) => forms[form].state);
    this.steps = groupBy(steps.keys(), (step) => steps[step].state);
    this.marks = states.map((_, state) => {
      const count = this.bugs.get(state)?.length;
      return count !== undefined && markup`<span class="chip bad">${counted(count, 'bug')}</span>`;
    });
  }

  get section(): Section {
    const legend = ['link', 'click', 'form'].map(
      (kind) => markup`<span class="${kind}"><i></i>${kind}</span>`,
    );
    return {
      id: 'graph',
      title: 'Graph',
      lead: 'Each state is under the one that it was found from. Choose one, by pointer or arrow keys, to see its neighbours.',
      content: markup`<div class="explorer"><div class="tree" data-branches>${this.branches(undefined, this.openLevels()).html}</div>
        <div class="panes">${this.crawl.states.map((_, state) => this.pane(state))}<p class="legend quiet">${legend}</p></div></div>`,
    };
  }

  private openLevels(): number {
    let [levels, rows, level] = [0, 0, this.children.get(undefined) ?? []];
    for (; level.length > 0 && rows + level.length <= FIRST_ROWS; levels++) {
      rows += level.length;
      level = level.flatMap((state) => this.children.get(state) ?? []);
    }
    // The last level that fits stays closed, but the first always opens.
    return Math.max(1, level.length > 0 ? levels - 1 : levels);
  }

  private branches(
    parent: number | undefined,
    openLevels: number,
  ): { html: Html; size: number; hasBugs: boolean } {
    let [size, hasBugs] = [0, false];
    const items = (this.children.get(parent) ?? []).map((state) => {
      const below = this.branches(state, openLevels - 1);
      const { url } = this.crawl.states[state];
      size += 1 + below.size;
      hasBugs ||= below.hasBugs || this.bugs.has(state);
      const rest = markup`<details ${openLevels > 0 && 'open'}><summary aria-label="${counted(below.size, 'state')} below">
        ${below.hasBugs && markup`<i class="dot bad" title="There are bugs below"></i>`}${below.size}</summary>${below.html}</details>`;
      const name = markup`<span>${nameOf(this.crawl.states[state])}</span>${this.marks[state]}`;
      return markup`<li><a href="#state-${state + 1}" title="${withoutOrigin(this.crawl, url)}">${name}</a>${below.size > 0 && rest}</li>`;
    });
    return { html: markup`<ul>${items}</ul>`, size, hasBugs };
  }

  private pane(state: number): Html {
    const { crawl } = this;
    const { url, snapshot, screenshot, visits } = crawl.states[state];
    const name = nameOf(crawl.states[state]);
    const bugs = this.bugs
      .get(state)
      ?.map(
        (bug) =>
          markup`<li>${kindChip(crawl.problems[bug])} <a href="#bug-${bug + 1}">${headlineOf(crawl, crawl.problems[bug])}</a></li>`,
      );
    const forms = this.forms
      .get(state)
      ?.map(
        (form) =>
          markup`<li>${outcomeChip(crawl.forms[form])} <a href="#form-${form + 1}">${titleOfForm(crawl.forms[form])}</a></li>`,
      );
    const steps = renderSteps(crawl, { step: this.steps.get(state)?.[0] });
    return markup`<article class="pane ${state === 0 && 'chosen'}" id="state-${state + 1}" tabindex="-1" aria-label="${name}">
      <p class="title"><b>${name}</b><span class="quiet">${counted(visits, 'visit')}</span>
      ${ownFile(snapshot) && markup`<a href="${snapshot}">Snapshot</a>`}</p>
      <p class="quiet">${code(withoutOrigin(crawl, url))}</p>
      <div class="neighbours">${this.side('from', this.entering.get(state))}
        <div class="centre">${enlargeable(screenshot, `Screenshot of ${name}`) || thumbnail(undefined)}</div>${this.side('to', this.leaving.get(state))}</div>
      ${bugs && markup`<h3>Bugs</h3><ul class="bare">${bugs}</ul>`}${forms && markup`<h3>Forms</h3><ul class="bare">${forms}</ul>`}
      ${steps && markup`<h3>Steps</h3>${steps}`}</article>`;
  }

  private side(end: 'from' | 'to', transitions: Transition[] = []): Html {
    const nodes = [...groupBy(transitions, (transition) => transition[end])].map(([state, ways]) => {
      const captions = [...new Set(ways.map(({ caption, kind }) => caption || `a ${kind}`))].join(', ');
      return markup`<a class="node ${ways[0].kind}" href="#state-${state + 1}"><span>${nameOf(this.crawl.states[state])}</span>
        <span class="quiet">${captions}</span></a>`;
    });
    const rest = nodes.splice(FIRST_NEIGHBOURS);
    return markup`<div class="side ${end}">${nodes.length > 0 && markup`<h3>${end === 'from' ? 'Reached from' : 'Leads to'}</h3>`}${nodes}
      ${rest.length > 0 && markup`<details class="aside"><summary>${rest.length} more</summary>${rest}</details>`}</div>`;
  }
}
