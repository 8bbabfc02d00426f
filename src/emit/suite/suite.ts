// A crawl as a Playwright suite: a test for each accepted form and each bug, and a visit to each other screen.
import type { CrawlResult, WrittenTests } from '../../crawl/crawl-result.js';
import { inputsOf, type Step, type Trace } from '../../crawl/trace.js';
import { groupBy } from '../../text/group-by.js';
import { commentText, indented, jsString, paragraphs } from '../targets/literals.js';
import type { GeneratedFile } from '../targets/target.js';
import { writeBugTest } from './bug-test.js';
import { Imports, Unrepeatable } from './code.js';
import { FormCode } from './form-code.js';
import { type Crawled, formStep, Journey, parametersOf, tagVariable } from './journey.js';
import { Origins } from './origins.js';
import { proveAccepted } from './proof.js';
import { HEADER, type Installed, setUpFiles, sharingOf } from './set-up.js';
import { firstFree, Titles } from './titles.js';

export interface Suite extends Omit<WrittenTests, 'folder' | 'kept' | 'isWritten'> {
  /** The configuration and the login. The tests rest only on their names. */
  setUp: GeneratedFile[];
  /** These import each other, and are replaced together or not at all. */
  tests: GeneratedFile[];
}

/** All that `tests` may hold. */
export const TEST_FILES = ['forms.spec.ts', 'bugs.spec.ts', 'screens.spec.ts', 'forms.ts'];

interface Subject {
  title: string;
  step: number;
  write(journey: Journey): void;
}

type Kind = 'forms' | 'bugs' | 'screens';

export function suiteOf(result: CrawlResult, trace: Trace, installed: Installed): Suite {
  const origins = new Origins(result, trace);
  const titles = new Titles(result, trace, origins);
  const crawled: Crawled = { result, trace, origins, titles, shared: new Set() };
  const subjects = {
    forms: formSubjects(crawled),
    bugs: bugSubjects(crawled),
    screens: screenSubjects(crawled),
  };
  const suite: Suite = {
    forms: 0,
    bugs: 0,
    screens: 0,
    leftOut: [],
    setUp: setUpFiles(crawled, installed),
    tests: [],
  };

  // A first writing shows which tests can be written, and which forms they share.
  const reasons = new Map(
    Object.values(subjects)
      .flat()
      .map((subject) => [subject, obstacleTo(subject, crawled)]),
  );
  for (const [kind, own] of Object.entries(subjects) as [Kind, Subject[]][]) {
    if (own.length === 0) continue;
    const named = withDistinctTitles(own, titles).map((subject, place) => ({
      ...subject,
      reason: reasons.get(own[place]),
    }));
    suite.tests.push({ path: `${kind}.spec.ts`, text: specOf(named, crawled) });
    for (const { title, reason } of named) {
      if (reason) suite.leftOut.push({ what: title, reason });
      else suite[kind]++;
    }
  }
  if (crawled.shared.size > 0)
    suite.tests.push({ path: 'forms.ts', text: sharedForms(crawled, installed.playwright) });
  return suite;
}

/** Those that passed, each once: the crawl may meet a form again, as on the page of its own search's results. */
function formsToTest({ result, trace, titles }: Crawled): number[] {
  const { steps } = trace;
  const passed = [...steps.keys()].filter(
    (index) => result.forms[steps[index].form ?? -1]?.outcome === 'passed',
  );
  const labelsOf = (index: number): string[] => inputsOf(steps[index]).map(({ label }) => label);
  const namesakes = groupBy(passed, (index) => {
    const { role, action } = steps[index];
    return [role, action.caption, titles.routeOf(index), titles.ofForm(index)].join('\n');
  });
  const addsNothing = (index: number, earlier: number): boolean =>
    earlier < index && labelsOf(index).every((label) => labelsOf(earlier).includes(label));
  return [...namesakes.values()]
    .flatMap((group) => group.filter((index) => !group.some((earlier) => addsNothing(index, earlier))))
    .sort((a, b) => a - b);
}

function formSubjects(crawled: Crawled): Subject[] {
  const { trace, titles } = crawled;
  return formsToTest(crawled)
    .filter((step) => trace.steps[step].action.permit !== 'login')
    .map((step) => ({
      title: titles.ofForm(step),
      step,
      write(journey): void {
        journey.take(step);
        proveAccepted(journey, crawled, step);
      },
    }));
}

function bugSubjects(crawled: Crawled): Subject[] {
  return crawled.result.problems.flatMap(({ step, ...bug }) =>
    step === undefined
      ? []
      : {
          title: crawled.titles.ofBug(step, bug.reason),
          step,
          write: (journey) => writeBugTest(journey, crawled, { ...bug, step }),
        },
  );
}

/** The screens that no form's test shows. One that a refused form led to is no screen to hold on to. */
function screenSubjects(crawled: Crawled): Subject[] {
  const { result, trace, titles, origins } = crawled;
  const { steps } = trace;
  const seen = new Set(
    formsToTest(crawled).flatMap((index) => [steps[index].state, steps[steps[index].from ?? 0].state]),
  );
  const errorPages = new Set(
    result.problems.flatMap(({ kind, step }) => (kind === 'error-page' ? step : [])),
  );
  const isSound = ({ status = 200, form, wasHeldBack }: Step): boolean =>
    status < 400 && form === undefined && !wasHeldBack;
  // Whether an app sends a visitor back to a known page depends on the session, as in a checkout.
  const wasSentBack = ({ action, url }: Step, index: number): boolean =>
    action.kind === 'link' && action.url !== url && steps.slice(0, index).some((other) => other.url === url);
  return steps.flatMap((step, index) => {
    const { state } = step;
    if (state === undefined || seen.has(state) || !isSound(step) || errorPages.has(index)) return [];
    if (wasSentBack(step, index)) return [];
    const sign = titles.signOf(index);
    seen.add(state);
    const write = (journey: Journey): void => {
      const { code, lines } = journey;
      journey.make(origins.makersOfNames(sign));
      journey.reach(index);
      const check = code.expectSign(sign);
      if (!check) throw new Unrepeatable('it shows nothing to tell it by');
      lines.push(check);
    };
    return { title: titles.ofScreen(index), step: index, write };
  });
}

function obstacleTo({ step, write }: Subject, crawled: Crawled): string | undefined {
  const shared = new Set<number>();
  try {
    write(new Journey({ ...crawled, shared }, new Imports(), step));
    for (const form of shared) functionOf(form, crawled, new Imports());
  } catch (error) {
    if (error instanceof Unrepeatable) return error.message;
    throw error;
  }
  for (const form of shared) crawled.shared.add(form);
  return undefined;
}

/** Playwright refuses two tests of one name. */
function withDistinctTitles(subjects: Subject[], titles: Titles): Subject[] {
  const taken = new Set<string>();
  return subjects.map((subject) => {
    const qualified = titles.qualifiersOf(subject.step).map((qualifier) => `${subject.title} ${qualifier}`);
    const title = firstFree([subject.title, ...qualified], taken, ' ');
    taken.add(title);
    return { ...subject, title };
  });
}

function specOf(subjects: (Subject & { reason?: string })[], crawled: Crawled): string {
  const imports = new Imports();
  const tests = subjects.map(({ title, step, write, reason }) => {
    const journey = new Journey(crawled, imports, step);
    if (!reason) write(journey);
    const lines = reason
      ? [`// No test was written: ${commentText(reason)}.`, `test.fixme(${jsString(title)}, () => {});`]
      : [`test(${jsString(title)}, async ({ page }) => {`, ...indented(journey.finish()), '});'];
    return { lines, isGuest: !journey.isLoggedIn && sharingOf(crawled) !== 'none' };
  });
  imports.add('./fixtures.js', 'test');
  if (tests.some(({ lines }) => usesExpect(lines))) imports.add('./fixtures.js', 'expect');
  const guests = tests.filter(({ isGuest }) => isGuest).flatMap(({ lines }) => ['', ...lines]);
  return paragraphs(
    [HEADER, ...imports.lines()],
    ...tests.filter(({ isGuest }) => !isGuest).map(({ lines }) => lines),
    guests.length > 0
      ? [
          "test.describe('as a guest', () => {",
          ...indented(['test.use({ loggedIn: false });', ...guests]),
          '});',
        ]
      : [],
  );
}

function sharedForms(crawled: Crawled, playwright: string): string {
  const imports = new Imports();
  const functions = [...crawled.shared]
    .sort((a, b) => a - b)
    .map((index) => functionOf(index, crawled, imports));
  imports.add(playwright, 'type Page');
  if (functions.some(usesExpect)) imports.add(playwright, 'expect');
  const about =
    '// The forms that several tests send, each on a page that shows it. A result is the tag that ends the new names.';
  return paragraphs([HEADER, about, ...imports.lines()], ...functions);
}

function functionOf(index: number, crawled: Crawled, imports: Imports): string[] {
  const { trace, titles } = crawled;
  const journey = new Journey(crawled, imports, index);
  const parameters = parametersOf(crawled, index).map((maker) => {
    journey.code.variables.set(formStep(trace.steps[maker]).sent.tag, tagVariable(crawled, maker));
    return `${tagVariable(crawled, maker)}: string`;
  });
  journey.sendInPlace(index);
  const isTagged = FormCode.isTagged(formStep(trace.steps[index]));
  return [
    `export async function ${titles.functionOf(index)}(${['page: Page', ...parameters].join(', ')}): Promise<${isTagged ? 'string' : 'void'}> {`,
    ...indented([...journey.finish(), ...(isTagged ? ['return tag;'] : [])]),
    '}',
  ];
}

function usesExpect(lines: string[]): boolean {
  return lines.some((line) => /^\s*(?:await )?expect\(/.test(line));
}
