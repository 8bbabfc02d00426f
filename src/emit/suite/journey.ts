// The statements that take a test to a step of the trace. It first makes each record that the way rests on.
import type { CrawlResult } from '../../crawl/crawl-result.js';
import { MASK } from '../../crawl/redactor.js';
import { type Link, type Step, stepsTo, type Trace } from '../../crawl/trace.js';
import { jsString } from '../targets/literals.js';
import { Code, type Imports, Unrepeatable } from './code.js';
import { FormCode, type FormStep } from './form-code.js';
import type { Origins } from './origins.js';
import type { Titles } from './titles.js';

/** What all the tests of a suite are written from. */
export interface Crawled {
  result: CrawlResult;
  trace: Trace;
  origins: Origins;
  titles: Titles;
  /** The forms that other tests send too, and that `forms.ts` therefore has a function for. */
  shared: Set<number>;
}

export const URL_VARIABLE = 'CRAWLSENSE_URL';

export class Journey {
  readonly lines: string[] = [];
  readonly code: Code;
  /** The step whose page the test has open. */
  private at: number | undefined;
  /** The steps that must not be taken twice, each with the variable for its page's address once that is wanted. */
  private readonly taken = new Map<number, { line: number; address?: string }>();
  /** The lines that call a shared form, each with the variable for its tag. */
  private readonly results = new Map<number, string>();
  private readonly underWay = new Set<number>();

  constructor(
    private readonly crawled: Crawled,
    imports: Imports,
    /** The step that the test is about. */
    private readonly goal: number,
  ) {
    const { trace, result, origins } = crawled;
    this.code = new Code(imports, trace.tag, origins.entered);
    // A test that logs in for itself starts on the page that follows the login.
    if (this.isLoggedIn && trace.access?.keptIn !== 'storage') this.at = loginStepOf(result, trace);
  }

  get isLoggedIn(): boolean {
    return this.step(this.goal).role === 'account';
  }

  /** The statements, with the variables that later ones turned out to need. */
  finish(): string[] {
    const kept = new Map([...this.taken.values()].map(({ line, address }) => [line, address]));
    return this.lines.flatMap((line, place) => {
      const [result = '', address] = [this.results.get(place), kept.get(place)];
      const statement = this.code.used.has(result) ? `const ${result} = ${line}` : line;
      return address ? [statement, `const ${address} = page.url();`] : statement;
    });
  }

  reach(index: number): void {
    if (this.at === index) return;
    const { origins, result } = this.crawled;
    const step = this.step(index);
    const { action, from } = step;
    const earlier = this.earlierVisitOf(index);
    if (earlier === undefined) this.prepare(index);
    else this.reach(earlier);
    if (this.at === (earlier ?? index)) return void (this.at = index);

    const candidates = [
      action.kind === 'link' && action.permit === 'load' && action.url,
      // Another origin's login has to be reached through the app, which tells it where to return.
      step.isAddressable && this.relative(step.url) !== step.url && step.url,
    ];
    const address = candidates.find((url) => url && origins.isLasting(url));
    const taken = this.taken.get(index);
    if (address) {
      this.make(origins.makersOfNames(address));
      this.load(this.code.text(this.relative(address)));
    } else if (action.permit === 'login' && action.kind === 'form') this.load(this.startAddress(result.url));
    else if (from === undefined) this.load(this.startAddress(action.kind === 'link' ? action.url : step.url));
    else if (!taken) this.take(index);
    else if (step.isAddressable)
      this.load((taken.address ??= `${this.crawled.titles.variableOf(index)}Page`));
    else this.reach(from);
    this.at = index;
  }

  /** Makes what a step's page may rest on, and the records that an address names. */
  prepare(index: number, address = ''): void {
    const { origins } = this.crawled;
    const basis = origins.basisOf(index);
    if (this.step(index).role === 'newcomer') this.make([this.signUpBefore(index)]);
    this.make([...origins.makersOfNames(address), ...(basis === undefined ? [] : [basis])]);
  }

  /** Goes to the page that offers a step, with all the records that the step names. */
  approach(index: number): void {
    const { origins } = this.crawled;
    const { action, from = 0, locator, sent, wasHeldBack } = this.step(index);
    if (action.permit === 'dangerous' || wasHeldBack)
      throw new Unrepeatable('it would change a record that the tests did not make');
    const named = action.kind === 'link' ? [action.url, action.record] : [locator, sent?.parts];
    const ids = action.kind === 'link' ? origins.makersOfIds(action.url) : [];
    if (ids.some((maker) => origins.addsInPlace(maker)))
      throw new Unrepeatable('its address holds the id of a record that the app may add only once');
    // The pages that followed the form belong to the app's record, so only the form's own test can move.
    const page = !origins.isUsedUp(index) ? from : index === this.goal ? origins.ownTwinOf(from) : undefined;
    if (page === undefined) throw new Unrepeatable('it needs a form that the app takes only once');
    this.make([...origins.makersOfNames(named), ...ids].filter((maker) => maker !== index));
    this.reach(page);
  }

  /** Takes a step as the crawl did, from the page before it. */
  take(index: number): void {
    const step = this.step(index);
    const { action, locator } = step;
    if (this.underWay.has(index)) throw new Unrepeatable('the records that it needs rest on each other');
    this.underWay.add(index);
    this.approach(index);
    this.underWay.delete(index);
    if (action.kind === 'link') this.follow(action);
    else if (action.kind === 'form') this.send(index);
    else if (locator && index !== this.goal && this.crawled.origins.addsInPlace(index))
      this.lines.push(`await ${this.code.runtime('ensureAdded', this.code.locator(locator))};`);
    else if (locator) this.lines.push(`await ${this.code.locator(locator)}.${action.kind}();`);
    this.at = index;
    if (action.kind === 'form' || this.crawled.origins.adds(index))
      this.taken.set(index, { line: this.lines.length - 1 });
  }

  /** Makes the records of these steps, unless the test has them. */
  make(makers: number[]): void {
    const { origins, trace } = this.crawled;
    const inHand = Math.min(this.goal, ...this.underWay);
    const way = stepsTo(trace.steps, inHand);
    // Where the way does not lead through a record's making, the crawl has met the record as it was by then.
    const later = makers.flatMap((maker) => [
      ...origins.nextStepsOf(maker),
      ...(way.includes(this.step(maker)) ? [] : origins.historyOf(maker)),
    ]);
    for (const maker of [...makers, ...later.filter((step) => step < inHand)].sort((a, b) => a - b)) {
      if (this.taken.has(maker)) continue;
      if ((this.step(maker).role === 'account') !== this.isLoggedIn)
        throw new Unrepeatable("it needs a record of another user's");
      this.take(maker);
    }
  }

  /** The form of a step, with a fresh tag where it needs one. */
  formOf(index: number): FormCode {
    const step = formStep(this.step(index));
    if (FormCode.isTagged(step)) {
      this.code.variables.set(step.sent.tag, 'tag');
      this.lines.push(`const tag = ${this.code.runtime('uniqueTag')};`);
    }
    return new FormCode(this.code, step, this.crawled.trace.access);
  }

  /** Fills and sends the form of a step, which the page shows. */
  sendInPlace(index: number): void {
    const { origins, trace } = this.crawled;
    const maker = origins.editedBy(index);
    // An edit form shows what no other page may: that each field of the record was stored.
    if (maker !== undefined) {
      const making = new FormCode(this.code, formStep(this.step(maker)), trace.access);
      this.lines.push(...making.expectKept(this.step(index).sent?.kept ?? []));
    }
    const form = this.formOf(index);
    const hasPassed = this.crawled.result.forms[this.step(index).form ?? -1]?.outcome === 'passed';
    this.lines.push(...form.filling(), ...(hasPassed ? form.accepting() : form.sending()));
  }

  /** An expression for the address of a link on the open page. */
  addressOf({ url, record, route }: Pick<Link, 'url' | 'record' | 'route'>): string {
    if (route) throw new Unrepeatable('no page links to its address, which holds the id of a new record');
    const { code } = this;
    const pattern = code.text(this.crawled.origins.patternOf(url, this.relative(url)));
    return `await ${code.runtime('addressOfLink', 'page', pattern, record && code.text(record))}`;
  }

  /** Loading a page would end a login that only the page holds. */
  load(address: string): void {
    const staysInPage = this.isLoggedIn && this.crawled.trace.access?.keptIn === 'page';
    this.lines.push(
      staysInPage
        ? `await ${this.code.runtime('routeTo', 'page', address)};`
        : `await page.goto(${address});`,
    );
    this.at = undefined;
  }

  /** Without the app's origin, which the configuration gives. */
  relative(url: string): string {
    const { origin } = new URL(this.crawled.result.url);
    // Two slashes would start a host's name.
    return url.startsWith(`${origin}/`) && !url.startsWith(`${origin}//`) ? url.slice(origin.length) : url;
  }

  private signUpBefore(index: number): number {
    const { trace, result } = this.crawled;
    const signUp = trace.steps.findLastIndex(
      ({ action, form = -1 }, place) =>
        place < index && action.permit === 'sign-up' && result.forms[form]?.outcome === 'passed',
    );
    if (signUp < 0) throw new Unrepeatable('it needs a new user, and no sign-up is known to have passed');
    return signUp;
  }

  /** An earlier step that led to the same page as a link did. The crawl may have come back to it by a long way. */
  private earlierVisitOf(index: number): number | undefined {
    const { action, url, state, role, isAddressable } = this.step(index);
    if (action.kind !== 'link' || !isAddressable || url.includes(MASK)) return undefined;
    const first = this.crawled.trace.steps.findIndex(
      (other) => other.isAddressable && other.url === url && other.state === state && other.role === role,
    );
    return first < index ? first : undefined;
  }

  private follow(link: Link): void {
    const { code } = this;
    const isNamed = link.isFoundByCaption && code.lastingPart(link.caption) === link.caption;
    const isOnlyOne = !link.record || link.caption.toLowerCase().includes(link.record);
    if (!isNamed || !isOnlyOne) return this.load(this.addressOf(link));
    this.lines.push(`await page.getByRole('link', { name: ${code.text(link.caption)} }).first().click();`);
    // The next link may have a namesake on this page.
    this.lines.push(
      `await page.waitForURL(${code.runtime('addressLike', code.text(this.landingOf(link)))});`,
    );
  }

  private landingOf(link: Link): string {
    const { url } = this.crawled.trace.steps.find(({ action }) => action === link) ?? link;
    return this.crawled.origins.patternOf(url, this.relative(url));
  }

  private send(index: number): void {
    const { shared, titles } = this.crawled;
    const step = formStep(this.step(index));
    if (index !== this.goal) shared.add(index);
    if (!shared.has(index)) return this.sendInPlace(index);
    const given = parametersOf(this.crawled, index).map((maker) =>
      this.code.text(formStep(this.step(maker)).sent.tag),
    );
    const call = `await ${this.code.imports.add('./forms.js', titles.functionOf(index))}(${['page', ...given].join(', ')});`;
    if (!FormCode.isTagged(step)) return void this.lines.push(call);
    const variable = tagVariable(this.crawled, index);
    this.code.variables.set(step.sent.tag, variable);
    this.results.set(this.lines.push(call) - 1, variable);
  }

  private startAddress(url: string): string {
    if (!url.includes(MASK)) return jsString(this.relative(url));
    if (url !== this.crawled.result.url) throw new Unrepeatable('its address holds a token');
    return this.code.runtime('variable', jsString(URL_VARIABLE));
  }

  private step(index: number): Step {
    return this.crawled.trace.steps[index];
  }
}

export function formStep(step: Step): FormStep {
  if (!step.sent?.parts.length) throw new Unrepeatable('the trace lacks what was entered: crawl again');
  return step as FormStep;
}

/** The other forms whose records a form names. */
export function parametersOf({ origins, trace }: Crawled, index: number): number[] {
  return origins.makersOfNames(trace.steps[index].sent?.parts).filter((maker) => maker !== index);
}

export function tagVariable({ titles }: Crawled, index: number): string {
  return `${titles.variableOf(index)}Tag`;
}

export function loginStepOf({ forms }: CrawlResult, { steps }: Trace): number | undefined {
  const index = steps.findLastIndex(
    ({ action, form = -1, sent }) => action.permit === 'login' && sent && forms[form]?.outcome === 'passed',
  );
  return index < 0 ? undefined : index;
}
