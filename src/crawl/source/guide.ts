// All that the source adds to a crawl. The crawl starts without it, and takes it in as soon as it has been read.
import type { FormPlan } from '../../runtime/plan.js';
import { folderOf, foldersUpFrom, relativePath, resolvePath } from '../../text/paths.js';
import { absolutePath } from '../../workspace/node/node-files.js';
import { messageOf } from '../../workspace/problem.js';
import { shapeOf } from '../address.js';
import type { CrawlResult, FormMarks } from '../crawl-result.js';
import type { Offers } from '../offers.js';
import { DEFAULT_FOLDER, type ExplorerOptions } from '../options.js';
import type { Rules } from '../policy/request-policy.js';
import type { CrawlRecord } from '../record.js';
import { MASK } from '../redactor.js';
import type { Screen } from '../screen.js';
import type { Permit, Role, Step, Submission, Task } from '../trace.js';
import type { AppSource, SourceOpener } from './app-source.js';
import { coveredForms, lineIn, type Sighting } from './coverage.js';
import { type Arrival, RouteSeeds } from './route-seeds.js';
import { FormTies } from './ties.js';

/** The permits of the forms that the crawl fills with values of its own. */
const FILLING: Permit[] = ['add', 'create', 'sign-up', 'dangerous'];

export class SourceGuide {
  /** Settles when the source has been read, or has turned out to be unreadable. It never rejects. */
  reading: Promise<void> | undefined;
  /** Why the source could not be read. */
  failure: Error | undefined;
  private known: { source: AppSource; seeds: RouteSeeds; ties: FormTies } | undefined;
  /** What was seen while the source was being read. */
  private readonly backlog: Arrival[] = [];
  private readonly shunnedShapes = new Set<string>();
  private readonly shownForms = new Map<string, FormMarks>();

  private constructor(
    private readonly read: Awaited<ReturnType<SourceOpener>>,
    private readonly record: CrawlRecord,
    private readonly rules: Rules,
    private readonly folders: { out: string; root: string },
  ) {
    record.cover = (result) => this.cover(result);
    const { steps, waiting, shunned = [] } = record.trace;
    const isWhole = ({ action }: Task): boolean =>
      action.kind === 'link' && action.route === undefined && !action.url.includes(MASK);
    // Those of a crawl that this one goes on with.
    const links = waiting.filter(isWhole);
    const addresses = shunned.map(({ url }) => url);
    for (const step of steps)
      this.backlog.push({ step, links: links.splice(0), shunned: addresses.splice(0) });
  }

  /** Undefined for a crawl without source. One that goes on with an earlier crawl has that one's by default. */
  static async open(
    options: ExplorerOptions,
    openSource: SourceOpener,
    record: CrawlRecord,
    rules: Rules,
  ): Promise<SourceGuide | undefined> {
    const out = absolutePath(options.out ?? DEFAULT_FOLDER);
    const { site } = options;
    if (site) {
      const root = absolutePath('.');
      const forms = site.forms.map((form) => ({ ...form, file: resolvePath(root, form.file) }));
      const source = { ...site, forms, routes: [...new Set([...site.routes, ...site.seeds])] };
      return new SourceGuide(async () => source, record, rules, { out, root });
    }
    const given = [options.source ?? []].flat();
    const paths = given.length > 0 ? given : record.trace.source?.map((path) => resolvePath(out, path));
    if (!paths) return undefined;
    const read = await openSource(paths, { config: options.config, out });
    const absolute = paths.map(absolutePath);
    record.trace.source = absolute.map((path) => relativePath(out, path));
    return new SourceGuide(read, record, rules, { out, root: rootOf(absolute) });
  }

  start(signal?: AbortSignal): void {
    this.reading = this.read(signal)
      .then((source) => this.takeIn(source))
      .catch((cause: unknown) => {
        if (!signal?.aborted)
          this.failure = new Error(`cannot read the source: ${messageOf(cause)}`, { cause });
      })
      .finally(() => (this.reading = undefined));
  }

  /** Notes a step, with what its page shows and offers. `index` is its place in the trace. */
  see(step: Step, index: number, page?: { screen: Screen; offers: Offers; role: Role }): void {
    const { links = [], forms = [] } = page?.offers ?? {};
    const allowed = links.filter(({ permit }) => permit === 'load');
    const addresses = new Set(allowed.map(({ url }) => url));
    const arrival: Arrival = {
      step,
      links: allowed.map((action) => ({
        action,
        from: index,
        role: page?.role ?? step.role,
        depth: step.depth + 1,
      })),
      shunned: page?.screen.controls.flatMap(({ url }) => (url && !addresses.has(url) ? url : [])) ?? [],
    };
    this.note(arrival);
    // A page may have two forms with the same fields, such as a search box in its head and one in its foot.
    for (const [place, { action }] of forms.entries())
      if (action.form.marks) this.shownForms.set(`${step.state} ${place} ${action.key}`, action.form.marks);
  }

  /** Notes what a page has shown, to the browser or to the scout. */
  note(arrival: Arrival): void {
    for (const url of arrival.shunned.filter((each) => this.rules.scope.isHome(each))) {
      const shape = shapeOf(url).steps.join('/');
      if (!this.shunnedShapes.has(shape)) (this.record.trace.shunned ??= []).push({ url });
      this.shunnedShapes.add(shape);
    }
    if (this.known) this.known.seeds.see(arrival);
    else this.backlog.push(arrival);
  }

  /** Notes that a worker has taken a task. */
  begin(task: Task): void {
    this.known?.seeds.begin(task);
  }

  newTasks(mainRole: Role, seeksLogin: boolean): Task[] {
    return this.known?.seeds.newTasks(mainRole, seeksLogin) ?? [];
  }

  /** A factor for what a task promises. Forms wait for their rules, and 0 is also for a seed that is no longer needed. */
  worthOf(task: Task): number {
    const { action } = task;
    if (this.known) return this.known.seeds.worthOf(task);
    const needsSource = action.kind === 'form' ? FILLING.includes(action.permit) : 'route' in action;
    return this.reading && needsSource ? 0 : 1;
  }

  /** The topics and rules that code gives a form's fields. */
  planFor({ form: { marks }, permit }: Submission): FormPlan | undefined {
    const source = marks && FILLING.includes(permit) ? this.known?.ties.sourceOf(marks) : undefined;
    return source && { fields: source.fields };
  }

  /** The result with its `coverage`, and each form with its `source`. It stays as it is until the source has been read. */
  private cover(result: CrawlResult): CrawlResult {
    if (!this.known) return result;
    const { source, seeds, ties } = this.known;
    const { out, root } = this.folders;
    const sent = new Set(this.record.trace.steps.map(({ form }) => form));
    const tied = result.forms.map(({ marks }) => marks && ties.sourceOf(marks));
    const tried = tied.flatMap((form, index): Sighting | [] =>
      form ? { source: form, tried: { form: result.forms[index], index, wasSent: sent.has(index) } } : [],
    );
    // A crawl that goes on with an earlier one has that one's coverage.
    const seenBefore = (result.coverage?.forms ?? []).flatMap(({ status, file, line, name }) =>
      status === 'untried'
        ? source.forms.filter(
            (form) => form.name === name && form.line === line && form.file.endsWith(`/${file}`),
          )
        : [],
    );
    const seen = [...this.shownForms.values()].flatMap((marks) => ties.sourceOf(marks) ?? []);
    const sightings = [...tried, ...[...seen, ...seenBefore].map((form) => ({ source: form }))];
    return {
      ...result,
      forms: result.forms.map((form, index) => ({
        ...form,
        source: tied[index] && lineIn(root, tied[index]),
      })),
      coverage: {
        root: relativePath(out, root) || '.',
        forms: coveredForms(source.forms, sightings, root, ({ routes }) => seeds.whyNotShown(routes)),
        ...(source.unread.length > 0 && {
          unread: source.unread.map(({ what, reason }) => ({ what: relativePath(root, what), reason })),
        }),
      },
    };
  }

  private takeIn(source: AppSource): void {
    const seeds = new RouteSeeds(source, this.rules, (note) => this.record.avoid(note));
    for (const arrival of this.backlog.splice(0)) seeds.see(arrival);
    this.known = { source, seeds, ties: new FormTies(source.forms, seeds.table) };
  }
}

/** The working directory where that holds the source, and else the nearest folder above all of it. */
function rootOf(paths: string[]): string {
  const holdsAll = (folder: string): boolean =>
    paths.every((path) => !relativePath(folder, path).startsWith('..'));
  return [absolutePath('.'), ...foldersUpFrom(folderOf(paths[0]))].find(holdsAll) ?? absolutePath('.');
}
