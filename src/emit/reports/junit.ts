// A crawl's checks in the XML that CI servers show as test results.
import { encodeXML } from 'entities/escape';
import { handlerOf } from '../../crawl/bugs/causes.js';
import type { CrawlResult, Problem } from '../../crawl/crawl-result.js';
import type { Check } from '../../crawl/gate.js';
import { numberedWay, shortestWay } from '../../crawl/instructions.js';
import type { Step, Trace } from '../../crawl/trace.js';

export const JUNIT_START = '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="crawlsense crawl"';
/** XML cannot hold these, not even escaped. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

interface TestCase extends Pick<Check, 'verdict' | 'excuse'> {
  suite: string;
  /** Equal for the same check in two crawls, so that a server can keep its history. */
  name: string;
  message: string;
  lines?: string[];
}

/** `trouble` is why the crawl did not run to its end. `folder` is where its files are. */
export function renderJunit(
  result: CrawlResult,
  checks: Check[],
  trace: Trace,
  folder: string,
  trouble?: string,
): string {
  const cases: TestCase[] = [
    {
      suite: 'crawl',
      name: 'the crawl ran to its end',
      verdict: trouble ? 'failed' : 'passed',
      message: trouble ?? '',
    },
    ...checks.map((check) => ({ ...check, ...described(check, result, trace, folder) })),
  ];
  const suites = [...new Set(cases.map(({ suite }) => suite))].flatMap((suite) => {
    const own = cases.filter((each) => each.suite === suite);
    const namesakes = new Map<string, number>();
    const numbered = own.map((each) => {
      const count = (namesakes.get(each.name) ?? 0) + 1;
      namesakes.set(each.name, count);
      return count > 1 ? { ...each, name: `${each.name} (${count})` } : each;
    });
    return [`  <testsuite name="${suite}" ${countsOf(own)}>`, ...numbered.map(elementOf), '  </testsuite>'];
  });
  return [`${JUNIT_START} ${countsOf(cases)} time="${result.seconds}">`, ...suites, '</testsuites>', ''].join(
    '\n',
  );
}

function described(
  check: Check,
  result: CrawlResult,
  { steps, tag }: Trace,
  folder: string,
): Omit<TestCase, 'verdict' | 'excuse'> {
  if ('bug' in check) {
    const { bug } = check;
    const name = bug.cause.startsWith(`${bug.kind} `) ? bug.cause : `${bug.kind} ${bug.cause}`;
    return {
      suite: 'bugs',
      name,
      message: `${bug.what}: ${bug.reason}`,
      lines: linesOn(bug, result, steps, folder),
    };
  }
  if ('form' in check) {
    const { caption, kind, state, marks, reason = '', errors } = check.form;
    const { url } = marks ?? result.states[state];
    const name = `"${caption || kind}" on ${URL.canParse(url) ? handlerOf(url, tag) : url}`;
    return { suite: 'forms', name, message: reason, lines: errors };
  }
  const { change, what, url, detail } = check.change;
  return {
    suite: 'differences',
    name: `${change} ${check.of} "${what}"`,
    message: detail ? `${url}: ${detail}` : url,
  };
}

function linesOn(bug: Problem, { account }: CrawlResult, steps: Step[], folder: string): string[] {
  const { request, also = [], screenshot } = bug;
  return [
    ...numberedWay(shortestWay(steps, bug), account),
    ...(request ? [`Request: ${request.method} ${request.url} ${request.status ?? 'was not answered'}`] : []),
    ...also.map((text) => `Also: ${text}`),
    // Jenkins and GitLab attach a file that is named so.
    ...(screenshot ? [`[[ATTACHMENT|${folder}/${screenshot}]]`] : []),
  ];
}

function elementOf({ suite, name, verdict, excuse = '', message, lines = [] }: TestCase): string {
  const text = escaped([message, ...lines].filter(Boolean).join('\n'));
  const output = text && `<system-out>${text}</system-out>`;
  const content = {
    passed: '',
    failed: `<failure message="${escaped(message)}">${text}</failure>${output}`,
    excused: `<skipped message="${escaped(excuse)}"/>${output}`,
  };
  return `    <testcase classname="crawlsense.${suite}" name="${escaped(name)}">${content[verdict]}</testcase>`;
}

function countsOf(cases: TestCase[]): string {
  const having = (wanted: Check['verdict']): number =>
    cases.filter(({ verdict }) => verdict === wanted).length;
  return `tests="${cases.length}" failures="${having('failed')}" skipped="${having('excused')}"`;
}

function escaped(text: string): string {
  return encodeXML(text.replace(FORBIDDEN, '\ufffd'));
}
