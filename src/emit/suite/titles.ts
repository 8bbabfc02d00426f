// The names of a suite's tests, functions and variables. None holds an id or a tag, so that a new crawl gives the same.
import pluralize from 'pluralize';
import { saysCreate } from '../../crawl/action-words.js';
import { ID, shapeOf } from '../../crawl/address.js';
import type { CrawlResult } from '../../crawl/crawl-result.js';
import { MASK } from '../../crawl/redactor.js';
import { tagPattern } from '../../crawl/replay/tags.js';
import { caseOf, type Sign, type Step, type Trace } from '../../crawl/trace.js';
import { leadsOn } from '../../page/submit-button.js';
import { collapseSpaces } from '../../text/words.js';
import { createdBy, nounsIn, nounsInPath } from './nouns.js';
import type { Origins } from './origins.js';

const MAX_TITLE_LENGTH = 120;
/** What stands between the parts of a state's name. */
const JOINT = ' · ';
/** The parts of a state's name that only tell it from others: a path, an error, `link "Back"`, or a text cut short. */
const MERE_MARK = /^\/|^error: |^[a-z ]+ "|…$/;
const SERIAL = / \(\d+\)$/;
/** What is left of a trail such as `Shop » Reports »`. */
const TRAIL_ENDS = /^[^\p{L}\p{N}]+|[\s»›>:]+$/gu;
/** A sign in the names of more of the states belongs to the app's frame, as a project's name does. */
const FRAME = { share: 0.1, least: 3 };

export class Titles {
  private readonly identifiers = new Map<number, string>();

  constructor(
    private readonly result: CrawlResult,
    private readonly trace: Trace,
    private readonly origins: Origins,
  ) {}

  /** As in `adds a version`, or where the form does not say what it is for, `Reports: "Generate" is accepted`. */
  ofForm(index: number): string {
    const { action, from = 0, sent } = this.step(index);
    const [screen, noun] = [this.screenOf(from), this.nounOf(index).join(' ')];
    if (action.permit === 'login') return 'logs in';
    if (action.permit === 'sign-up') return 'signs up';
    if (action.permit === 'search') return this.plain(`searches ${screen}`);
    const [verb, isWizardStep] = [this.verbOf(index), leadsOn(action.caption)];
    if (noun && verb !== 'submit') return `${verb === 'create' ? 'adds' : 'edits'} ${withArticle(noun)}`;
    if (noun && isWizardStep)
      return `${action.permit === 'edit' ? 'edits' : 'fills in'} ${withArticle(noun)}, up to "${this.plain(action.caption)}"`;
    const { sender } = sent?.parts[0] ?? {};
    if (!sender && !action.caption) return this.plain(`${screen}: takes a file`);
    const press = action.caption ? `"${action.caption}"` : `Enter in "${sender?.name}"`;
    if (action.permit === 'keep') return this.plain(`${screen}: ${press} saves the form as it is`);
    return this.plain(`${screen}: ${press} ${isWizardStep ? 'goes on' : 'is accepted'}`);
  }

  ofScreen(index: number): string {
    const { action, from = 0, isAddressable } = this.step(index);
    if (isAddressable || action.kind === 'link') return this.plain(`shows ${this.screenOf(index)}`);
    const effect = action.caption
      ? `opens "${action.caption}"`
      : `a ${action.kind} shows ${this.signOf(index)?.name ?? 'more'}`;
    return this.plain(`${this.screenOf(from)}: ${effect}`);
  }

  /** The page of an error says nothing of where it lies, so such a bug goes by the control that led there. */
  ofBug(index: number, reason: string): string {
    const { action, from, status = 200 } = this.step(index);
    const odd = caseOf({ action });
    const cause = odd && !reason.includes(odd.why) ? `, for a "${odd.field}" that ${odd.why}` : '';
    const isByControl = from !== undefined && (action.kind === 'form' || status >= 400);
    const control =
      isByControl && this.plain(action.caption) && !this.isData(action.caption)
        ? `, "${action.caption}"`
        : '';
    return this.plain(`${this.screenOf(isByControl ? from : index)}${control}: ${reason}${cause}`);
  }

  /** What may tell a step's test from another of its title, the plainest first. */
  qualifiersOf(index: number): string[] {
    const parent = this.parentOf(index);
    const { sent, from = 0 } = this.step(index);
    const isInDialog = sent?.parts[0]?.sender?.scope?.role === 'dialog';
    const opener = sent && this.step(from).action;
    return [
      ...(isInDialog ? ['in a dialog'] : []),
      ...(parent ? [`for ${parent}`] : []),
      ...(opener?.kind === 'click' && opener.caption ? [this.plain(`behind "${opener.caption}"`)] : []),
      `at ${this.routeOf(index)}`,
    ];
  }

  /** What a step's page is best told by: a sign that is in its state's name, and not the name of a record. */
  signOf(index: number): Sign | undefined {
    const { states } = this.result;
    const { signs, sent, state = -1 } = this.step(index);
    const mostNamesakes = Math.max(FRAME.least, FRAME.share * states.length);
    const cost = ({ name }: Sign): number => {
      const namesakes = states.filter((each) => each.name.includes(name));
      if (this.isData(name) || namesakes.length > mostNamesakes) return 2;
      return namesakes.includes(states[state]) ? 0 : 1;
    };
    // A confirmation has an assertion of its own, and may go away.
    const lasting = signs?.filter(({ name }) => !sent?.confirmations.some((said) => said.includes(name)));
    return lasting?.sort((a, b) => cost(a) - cost(b))[0];
  }

  /** As in `/projects/:id/settings`. For a form, that of the page that has it. */
  routeOf(index: number): string {
    return `/${this.pathOf(index)
      .map((step) => (this.isData(step) ? ':id' : step))
      .join('/')}`;
  }

  /** As in `createVersion`, and for a second form of versions `createVersionInDialog`. */
  functionOf(index: number): string {
    const known = this.identifiers.get(index);
    if (known) return known;
    const { action, from = 0 } = this.step(index);
    const nouns = [this.nounOf(index), nounsIn(this.plain(action.caption)), nounsIn(this.stateNameOf(from))];
    const stem = [this.verbOf(index), ...(nouns.find(({ length }) => length > 0) ?? ['record'])];
    // The steps of a wizard differ in the ends of their addresses.
    const endings = [
      ...(leadsOn(action.caption) ? [] : [[]]),
      ...this.qualifiersOf(index)
        .slice(0, -1)
        .map(
          (qualifier) =>
            qualifier
              .replace(/ a (new )?/, ' ')
              .toLowerCase()
              .match(/[a-z]+/g) ?? [],
        ),
      nounsInPath(this.lastingSteps(this.pathOf(index))).filter((word) => !stem.includes(word)),
    ];
    const name = firstFree(
      endings.map((ending) => camelCase([...stem, ...ending])),
      new Set(this.identifiers.values()),
    );
    this.identifiers.set(index, name);
    return name;
  }

  /** As in `version`. It starts the names of variables. */
  variableOf(index: number): string {
    return this.functionOf(index).replace(/^[a-z]+(.)/, (_, first: string) => first.toLowerCase());
  }

  private verbOf(index: number): 'create' | 'edit' | 'submit' {
    const { action } = this.step(index);
    if (leadsOn(action.caption)) return 'submit';
    if (this.origins.adds(index)) return this.origins.writes(index) ? 'create' : 'submit';
    return action.permit === 'edit' ? 'edit' : 'submit';
  }

  /** What a form adds or edits: by its button, by the control that led to it, by its screen, or by its address. */
  private nounOf(index: number): string[] {
    const { action, from = 0 } = this.step(index);
    if (action.permit === 'sign-up') return ['account'];
    const maker = this.origins.editedBy(index) ?? this.origins.firstStepOf(index);
    if (maker < index) return this.nounOf(maker);
    const opener = this.step(from).action;
    const captions = [action.caption, opener.caption, ...this.stateNameOf(from).split(JOINT)];
    const target = action.kind === 'form' ? action.page.split('?')[0] : '';
    // One that starts with a slash is the address of its page, which may be about anything.
    const isTelling = !target.startsWith('/') || target.split('/').some((step) => saysCreate(step));
    const candidates = [
      ...captions.map((caption) => createdBy(this.plain(caption))),
      isTelling ? nounsInPath(this.lastingSteps(target.split('/'))) : [],
      // As in "Save draft" and "Post comment".
      this.origins.adds(index) && !leadsOn(action.caption) ? nounsIn(action.caption.replace(/^\S+/, '')) : [],
    ];
    return candidates.find(({ length }) => length > 0) ?? [];
  }

  /** As in `a new project`, for a page that lies in a record of the test's. */
  private parentOf(index: number): string | undefined {
    const parent = this.origins.parentOf(index);
    const noun = parent === undefined ? '' : this.nounOf(parent).join(' ');
    return noun ? `a new ${noun}` : undefined;
  }

  /** Its state's name, without the names of the crawl's records. */
  private stateNameOf(index: number): string {
    const name = this.result.states[this.step(index).state ?? -1]?.name ?? '';
    const parts = name
      .replace(SERIAL, '')
      .split(JOINT)
      .map((part) => (MERE_MARK.test(part) ? '' : this.plain(part).replace(TRAIL_ENDS, '')));
    return parts.filter(Boolean).join(JOINT);
  }

  private screenOf(index: number): string {
    return this.stateNameOf(index) || (this.parentOf(index) ?? this.routeOf(index));
  }

  private pathOf(index: number): string[] {
    const { action, from = 0 } = this.step(index);
    const { url } = this.step(action.kind === 'form' ? from : index);
    return URL.canParse(url) ? shapeOf(url).steps : [];
  }

  private lastingSteps(path: string[]): string[] {
    return path.filter((step) => !this.isData(step));
  }

  private isData(text: string): boolean {
    return text === ID || text.includes(MASK) || text.toLowerCase().includes(this.trace.tag);
  }

  /** Without the crawl's names, and without `@word`, which Playwright takes for a tag of its own. */
  private plain(title: string): string {
    const unedited = title.replace(tagPattern(this.trace.tag), '$1');
    const bare = this.origins.entered.names
      .reduce((text, name) => text.replaceAll(name, ''), unedited)
      .replace(tagPattern(this.trace.tag), '')
      .replaceAll(MASK, '…')
      .replace(/#\d+|@|''|""|“”/g, ' ');
    return collapseSpaces(bare)
      .replace(/ ([:"](?= |$))/g, '$1')
      .trim()
      .slice(0, MAX_TITLE_LENGTH);
  }

  private step(index: number): Step {
    return this.trace.steps[index];
  }
}

/** The first of the names that is not taken, or else the last with a serial number after `gap`. */
export function firstFree(names: string[], taken: Set<string>, gap = ''): string {
  let name = names.find((each) => !taken.has(each));
  for (let serial = 2; name === undefined || taken.has(name); serial++) name = names.at(-1) + gap + serial;
  return name;
}

function withArticle(noun: string): string {
  // As with "news".
  if (pluralize.isPlural(noun)) return noun;
  return `${/^[aeio]/.test(noun) ? 'an' : 'a'} ${noun}`;
}

function camelCase(parts: string[]): string {
  return parts.map((word, place) => (place ? word[0].toUpperCase() + word.slice(1) : word)).join('');
}
