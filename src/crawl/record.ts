import type { PageReader } from '../analysis/states/page-reader.js';
import { freshTag } from '../analysis/values/obey-rules.js';
import { differenceOf } from './baseline/difference.js';
import { type Baseline, openBaseline } from './baseline/open.js';
import type { Budget } from './budget.js';
import { BugList } from './bugs/bug-list.js';
import {
  type AccountReport,
  type Avoided,
  CRAWL_VERSION,
  type CrawledForm,
  type CrawledState,
  type CrawlResult,
  type Ending,
  type Note,
  type Progress,
  type Write,
} from './crawl-result.js';
import { CrawlFolder, type Resumable } from './folder.js';
import { DEFAULT_FOLDER, type ExplorerOptions } from './options.js';
import type { Objection } from './policy/request-policy.js';
import type { Redactor } from './redactor.js';
import type { Screen } from './screen.js';
import { CUT_SHORT } from './setback.js';
import { StateList } from './state-list.js';
import type { Effects } from './tab.js';
import { type Step, type Submission, type Task, type Trace, TRACE_VERSION } from './trace.js';

/** Opened from the report, a snapshot must not run its handlers or call its app. */
const INERT = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; form-action 'none'">`;
/** Each snapshot starts with a `meta` element for its charset. */
const END_OF_CHARSET = 'utf-8">';
/** The seconds of work that a crawl loses if it is killed. */
const CHECKPOINT_TIME = 15;

/** Gives the page that `REPORT_FILE` holds. */
export type ReportRenderer = (result: CrawlResult, trace: Trace) => string;

/** The tasks that are still in the frontier. */
type Untried = { task: Task; isWorthIt: boolean }[];

interface RecordOptions extends Pick<ExplorerOptions, 'out' | 'resume' | 'baseline' | 'onState'> {
  reader: PageReader;
  threshold?: number;
  renderReport: ReportRenderer;
}

/** What a crawl has found so far, and the folder that holds it. Secrets are taken out as it is written. */
export class CrawlRecord {
  readonly trace: Trace = { version: TRACE_VERSION, tag: freshTag(), steps: [], waiting: [] };
  /** Adds what the source says of a result. */
  cover = (result: CrawlResult): CrawlResult => result;
  readonly bugs: BugList;
  private readonly found: CrawlResult;
  private readonly states: StateList;
  /** The transitions and the avoided things that are listed already. */
  private readonly noted = new Set<string>();
  private readonly passedOver = new Map<string, Note>();
  /** The snapshots and screenshots that the next save writes, by their paths. */
  private readonly unwritten = new Map<string, string | Uint8Array>();
  /** What the crawl that this one goes on with has used. */
  private readonly earlier = { visits: 0, seconds: 0 };
  private baseline: Baseline | undefined;
  private savedAt = 0;
  private saving: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly files: CrawlFolder,
    start: URL,
    account: AccountReport,
    private readonly budget: Budget,
    private readonly secrets: Redactor,
    private readonly options: RecordOptions,
  ) {
    this.bugs = new BugList(this.trace, secrets);
    const lists = {
      states: [],
      transitions: [],
      forms: [],
      writes: [],
      avoided: [],
      untried: [],
      problems: [],
    };
    this.found = {
      version: CRAWL_VERSION,
      url: start.href,
      ending: 'interrupted',
      visits: 0,
      seconds: 0,
      account,
      ...lists,
    };
    this.states = new StateList(this.found.states, secrets, options.reader, options.threshold);
  }

  /** Throws unless the folder is new, empty, or holds a crawl that this version can replace or go on with. */
  static async open(
    start: URL,
    account: AccountReport,
    budget: Budget,
    secrets: Redactor,
    options: RecordOptions,
  ): Promise<CrawlRecord> {
    const files = await CrawlFolder.open(options.out ?? DEFAULT_FOLDER);
    const record = new CrawlRecord(files, start, account, budget, secrets, options);
    record.baseline = await openBaseline(files, start, options);
    if (options.resume) record.takeOver(await files.readToResume(start.origin));
    return record;
  }

  /** In seconds, to a tenth, with those of a crawl that it goes on with. */
  get time(): number {
    return Math.round(10 * (this.earlier.seconds + this.budget.seconds)) / 10;
  }

  progress(waiting: number): Progress {
    const { states, forms } = this.found;
    const passed = forms.filter(({ outcome }) => outcome === 'passed').length;
    return {
      seconds: Math.round(this.budget.seconds),
      visits: this.budget.visits,
      states: states.length,
      passed,
      waiting,
    };
  }

  /** Puts a screen in its state. */
  place(screen: Screen, depth: number): { state: number; isNew: boolean } {
    const keep = (): string => this.addSnapshot(screen.html.replace(END_OF_CHARSET, `$&${INERT}`));
    const { state, isNew } = this.states.place(screen, depth, keep);
    if (isNew) this.options.onState?.(this.secrets.data(this.found.states[state]), state);
    return { state, isNew };
  }

  /** Returns the step's place in the trace. */
  addStep(step: Step, effects: Effects, form?: Omit<CrawledForm, 'state'>): number {
    const { steps } = this.trace;
    const { action, state: to } = step;
    const from = step.from === undefined ? undefined : steps[step.from].state;
    const index = steps.push(step) - 1;
    if (form) step.form = this.found.forms.push({ state: from ?? 0, ...form }) - 1;
    const kind = action.kind === 'hover' ? 'click' : action.kind;
    if (from !== undefined && to !== undefined && this.isFirst([from, to, kind, action.caption]))
      this.found.transitions.push({ from, to, kind, caption: action.caption });
    this.addEffects(effects, index);
    return index;
  }

  addEffects({ refusals, writes, exchanges }: Effects, step?: number): void {
    for (const refusal of refusals) this.avoid(refusal);
    const unmatched = new Set(exchanges);
    for (const write of writes) {
      const exchange = [...unmatched].find(({ method, url }) => method === write.method && url === write.url);
      if (exchange) unmatched.delete(exchange);
      this.addWrite({ ...write, status: exchange?.status || undefined, step });
    }
  }

  addWrite(write: Write): void {
    this.found.writes.push(write);
  }

  addForm(
    state: number,
    { form, caption }: Submission,
    outcome: CrawledForm['outcome'],
    { reason, allowedBy }: Objection,
  ): void {
    this.found.forms.push({ state, ...form, caption, outcome, reason, allowedBy, errors: [] });
  }

  avoid({ what, reason, allowedBy }: Avoided): void {
    if (this.isFirst([what, reason])) this.found.avoided.push({ what, reason, allowedBy });
  }

  /** The state, unless it has been visited before. */
  stateIfNew(state: number): CrawledState | undefined {
    const { states } = this.found;
    return states[state].visits === 1 ? states[state] : undefined;
  }

  addScreenshot(picture: Uint8Array, subjects: { screenshot?: string }[]): void {
    const name = this.files.nameScreenshot();
    this.unwritten.set(name, picture);
    for (const subject of subjects) subject.screenshot = name;
  }

  /** Notes a task that was seen, and will not be tried. */
  leave(task: Task, reason: string): void {
    const note = this.noteOn(task, reason);
    this.passedOver.set(note.what, note);
  }

  /** Writes what has been found, now and then. */
  async checkpoint(left: () => Untried): Promise<void> {
    if (this.budget.seconds - this.savedAt < CHECKPOINT_TIME || this.found.states.length === 0) return;
    this.savedAt = this.budget.seconds;
    await this.write(left()).catch(() => 'The next one tries again, and the last tells what is wrong.');
  }

  /** A crawl that reached no page leaves the folder as it was. */
  async save(ending: Ending, left: Untried): Promise<CrawlResult> {
    const { files, baseline, options } = this;
    this.found.ending = ending;
    if (this.found.states.length === 0) return this.result(left);
    let result = await this.write(left);
    if (baseline) this.found.difference = differenceOf(baseline, await files.readSaved(), options.reader);
    // The result has gained its difference, or must not name the screenshots that failed.
    if (baseline || files.unsaved.size > 0) result = await this.write(left);
    const setAside = await files.finish(result, () =>
      options.renderReport(result, this.secrets.data(this.trace)),
    );
    const unsaved = [...files.unsaved].map(([what, reason]) => ({ what, reason }));
    return { ...result, ...(setAside && { setAside }), ...(unsaved.length > 0 && { unsaved }) };
  }

  private write(left: Untried): Promise<CrawlResult> {
    const result = this.result(left);
    const waiting = left.flatMap(({ task, isWorthIt }) => (isWorthIt ? task : []));
    const trace = this.secrets.data({ ...this.trace, waiting });
    const files = new Map(
      [...this.unwritten].map(([name, content]) => [
        name,
        typeof content === 'string' ? this.secrets.snapshot(content) : content,
      ]),
    );
    const written = this.saving.then(() => this.files.save(result, trace, files));
    this.saving = written.catch(() => 'Its caller is told.');
    return written.then(() => {
      for (const name of files.keys()) this.unwritten.delete(name);
      return result;
    });
  }

  private result(left: Untried): CrawlResult {
    const notes = left.map(({ task, isWorthIt }) =>
      this.noteOn(task, isWorthIt ? CUT_SHORT : 'those like it led to nothing new'),
    );
    const untried = new Map([...this.passedOver.values(), ...notes].map((note) => [note.what, note]));
    for (const step of this.trace.steps) untried.delete(this.noteOn(step, '').what);
    const visits = this.earlier.visits + this.budget.visits;
    for (const subject of [...this.found.states, ...this.bugs.all])
      if (this.files.unsaved.has(subject.screenshot ?? '')) delete subject.screenshot;
    return this.secrets.data({
      ...this.cover(this.found),
      states: this.states.named,
      untried: [...untried.values()],
      problems: this.bugs.all,
      visits,
      seconds: Math.round(this.time),
    });
  }

  private noteOn({ action, from }: Task, reason: string): Note {
    if (action.kind === 'link') return { what: action.url, reason };
    const name = action.caption || (action.kind === 'form' ? action.key : action.place);
    return { what: `${action.kind} "${name}" on ${this.trace.steps[from ?? 0].url}`, reason };
  }

  private takeOver({ result, trace, snapshots, screenshots }: Resumable): void {
    const { visits, seconds, states, transitions, forms, writes, avoided, untried, problems } = result;
    Object.assign(this.earlier, { visits, seconds });
    Object.assign(this.found, { transitions, forms, writes, avoided });
    this.bugs.restore(problems);
    this.found.coverage = result.coverage;
    Object.assign(this.trace, trace);
    for (const { what, reason } of avoided) this.isFirst([what, reason]);
    // Each file gets a new name, since an old one may be taken in the folder that this crawl is written to.
    const subjects = [...states, ...problems];
    const pictured = [...screenshots].map(([name, picture]) => ({
      picture,
      own: subjects.filter(({ screenshot }) => screenshot === name),
    }));
    for (const subject of subjects) delete subject.screenshot;
    for (const { picture, own } of pictured) this.addScreenshot(picture, own);
    for (const { from, to, kind, caption } of transitions) this.isFirst([from, to, kind, caption]);
    for (const note of untried) this.passedOver.set(note.what, note);
    for (const [number, state] of states.entries())
      this.states.restore({ ...state, snapshot: this.addSnapshot(snapshots[number]) }, snapshots[number]);
  }

  private addSnapshot(html: string): string {
    const name = this.files.nameSnapshot();
    this.unwritten.set(name, html);
    return name;
  }

  /** Notes an item, and tells whether it is new. */
  private isFirst(item: unknown): boolean {
    const key = JSON.stringify(item);
    if (this.noted.has(key)) return false;
    this.noted.add(key);
    return true;
  }
}
