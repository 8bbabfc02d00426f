// Calls about a crawl's folder. Each export is a call that the extension host can make.
import {
  parseResult,
  RESULT_FILE,
  STATUS_OF_OUTCOME,
  type CoverageStatus,
  type CoveredForm,
  type CrawledForm,
  type CrawlResult,
  type Problem,
  type SourceLine,
} from '../../../crawl/crawl-result.js';
import { coverageSentence } from '../../../crawl/sentences.js';
import { numberedWay, shortestWay } from '../../../crawl/instructions.js';
import { stepsTo, TRACE_FILE, traceIn, type Step } from '../../../crawl/trace.js';
import { counted } from '../../../text/counted.js';
import { linesOf } from '../../../text/lines.js';
import { joinPath, resolvePath } from '../../../text/paths.js';
import type { LinePlace } from '../protocol.js';
import { movedLine } from '../text/edits.js';
import { formTitle } from '../text/wording.js';
import type { OpenProject } from './open-project.js';

/** The text of each line that a crawl names, by `file:line`. */
export type LineTexts = Record<string, string>;

export interface CrawlEntry {
  name: string;
  /** Its address, or its file. */
  where: string;
  /** Lines of plain text, with the steps that lead there. */
  details: string[];
  place?: LinePlace;
  /** Of the page on which it came up, or of the last one before it. Both are paths in the crawl's folder. */
  snapshot?: string;
  screenshot?: string;
}

export interface FormEntry extends CrawlEntry {
  status: CoverageStatus;
  reason?: string;
  /** What the app said in refusing it. A `place` is that of the message's field. */
  messages: { text: string; place?: LinePlace }[];
}

/** What the editor shows of a crawl. */
export interface CrawlView {
  url: string;
  summary: string;
  seconds: number;
  bugs: CrawlEntry[];
  forms: FormEntry[];
  lineTexts: LineTexts;
}

type PlaceOf = (source?: SourceLine) => LinePlace | undefined;

/** `known` has the texts from an earlier call for the same crawl. */
export async function crawlView(project: OpenProject, folder: string, known: LineTexts): Promise<CrawlView> {
  const result = parseResult(await project.files.read(joinPath(folder, RESULT_FILE)));
  // The first release wrote no trace.
  const trace = await project.files.read(joinPath(folder, TRACE_FILE)).then(traceIn, () => undefined);
  const steps = trace?.steps ?? [];
  const { url, seconds, ending, problems, forms, coverage } = result;
  const lineTexts = { ...known };
  const placeOf = await placesIn(project, folder, result, lineTexts);

  const live = (form: CrawledForm, index: number): FormEntry => ({
    name: form.caption || formTitle(form.kind),
    where: pathIn(result.states[form.state].url),
    status: STATUS_OF_OUTCOME[form.outcome],
    reason: form.reason,
    messages: form.errors.map((text) => ({ text })),
    details: stepLines(result, steps, { step: steps.findLastIndex((step) => step.form === index) }),
    snapshot: result.states[form.state].snapshot,
    screenshot: result.states[form.state].screenshot,
  });
  const written = ({ name, file, line, status, reason, messages, form }: CoveredForm): FormEntry => ({
    details: [],
    ...(form !== undefined && live(forms[form], form)),
    ...{ name, where: `${file}:${line}`, place: placeOf({ file, line }), status, reason },
    messages: messages.map(({ text, field }) => ({ text, place: placeOf(field) })),
  });
  const accepted = forms.filter(({ outcome }) => outcome === 'passed').length;
  const facts = [
    counted(problems.length, 'bug'),
    coverage?.forms.length
      ? coverageSentence(coverage)
      : `${accepted} of ${counted(forms.length, 'form')} accepted`,
    ending === 'interrupted' && 'unfinished',
  ];
  return {
    url,
    summary: facts.filter(Boolean).join('; '),
    seconds,
    bugs: problems.map((problem) => bugOf(problem, result, steps, placeOf)),
    forms: [
      ...(coverage?.forms ?? []).map(written),
      ...forms.flatMap((form, index) => (form.source ? [] : live(form, index))),
    ],
    lineTexts,
  };
}

/** Finds where the lines that the crawl names are now, and adds their texts to `texts`. */
async function placesIn(
  project: OpenProject,
  folder: string,
  { coverage = { root: '.', forms: [] } }: CrawlResult,
  texts: LineTexts,
): Promise<PlaceOf> {
  const pathOf = ({ file }: SourceLine): string =>
    resolvePath(folder, coverage.root === '.' ? file : `${coverage.root}/${file}`);
  const named = coverage.forms.flatMap((form) => [
    form,
    ...form.messages.flatMap(({ field }) => field ?? []),
  ]);
  const files = [...new Set(named.map(pathOf))].map((path) => ({ path }));
  const { results } = await project.each(files, ({ path, text }) => [path, linesOf(text)] as const);
  const linesByPath = new Map(results);
  return (source) => {
    const lines = source && linesByPath.get(pathOf(source));
    const lineText = lines && (texts[`${source.file}:${source.line}`] ??= lines[source.line - 1]);
    if (!source || !lines || lineText === undefined) return undefined;
    const line = (movedLine(lines, { line: source.line, lineText }) ?? source.line - 1) + 1;
    return {
      path: pathOf(source),
      line,
      column: lineText.length - lineText.trimStart().length + 1,
      lineText,
    };
  };
}

/** A bug that a form set off stands at that form. */
function bugOf(problem: Problem, result: CrawlResult, steps: Step[], placeOf: PlaceOf): CrawlEntry {
  const { kind = 'problem', what, reason, request, also = [], count, step = -1, screenshot } = problem;
  const details = [
    `${kind}: ${reason}`,
    request ? `Request: ${request.method} ${request.url} ${request.status ?? ''}`.trimEnd() : `At: ${what}`,
    ...also.map((text) => `Also: ${text}`),
    ...(count > 1 ? [`It came up in ${count} steps.`] : []),
    ...stepLines(result, steps, problem),
  ];
  const place = placeOf(result.forms[steps[step]?.form ?? -1]?.source);
  const state = steps[step] && stepsTo(steps, step).findLast((each) => each.state !== undefined)?.state;
  const isNew = result.difference?.bugs.some(
    ({ change, index = -1 }) => change === 'new' && result.problems[index] === problem,
  );
  const snapshot = result.states[state ?? 0]?.snapshot;
  return {
    name: linesOf(reason)[0],
    where: `${isNew ? 'new ' : ''}${kind} · ${pathIn(what)}`,
    details,
    place,
    snapshot,
    screenshot,
  };
}

function stepLines({ forms, account }: CrawlResult, steps: Step[], end: Partial<Problem>): string[] {
  const valuesIn = ({ form = -1 }: Step): string[] =>
    (forms[form]?.fields ?? []).flatMap(({ label, value }) =>
      value === null ? [] : `     ${label}: ${JSON.stringify(value)}`,
    );
  const lines = numberedWay(shortestWay(steps, end), account, valuesIn);
  return lines.length > 0 ? ['', 'Steps:', ...lines] : [];
}

function pathIn(address: string): string {
  return address.replace(/^https?:\/\/[^/]*/, '');
}
