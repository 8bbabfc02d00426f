// Carrying out one task in a session. Each control is looked up and judged anew before it is used.
import { dangerPhrases } from '../analysis/clickables/danger-phrases.js';
import { isRequired } from '../analysis/values/constraints.js';
import type { Overrides } from '../runtime/overrides.js';
import { type Knowledge, submitRead } from '../runtime/playwright/forms.js';
import type { ReadForm } from '../runtime/read-forms.js';
import type { Submitted } from '../runtime/submitted.js';
import type { Account } from './account.js';
import { conceptsIn, saysAlter } from './action-words.js';
import { withoutIds } from './address.js';
import { prepareCases } from './bugs/cases.js';
import { type Offers, offersOn, opensPart } from './offers.js';
import { keyOf, ownField, shownFields } from './policy/form-policy.js';
import type { Rules } from './policy/request-policy.js';
import { controlLocator, scopesOf } from './replay/finders.js';
import { FormRecorder } from './replay/recorder.js';
import { editedName, formTag } from './replay/tags.js';
import type { Screen, ScreenForm } from './screen.js';
import type { Session } from './session.js';
import type { SourceGuide } from './source/guide.js';
import {
  caseOf,
  type Permit,
  type Press,
  type Route,
  routeTo,
  type Sent,
  type Submission,
  type Task,
  type TestLocator,
  type Trace,
} from './trace.js';

export interface Visit {
  /** `file`: it led to a download, a feed or the like. `gone`: the control was no longer there. */
  end: 'page' | 'file' | 'gone';
  locator?: TestLocator;
  submitted?: Submitted;
  /** The form as it was before it was filled. */
  read?: ReadForm;
  sent?: Sent;
  /** What the tab showed before a click or a form. */
  before?: Screen;
}

const GONE: Visit = { end: 'gone' };
/** These rest on what a form holds, which any earlier click may have changed. */
const NEEDING_PRISTINE: Permit[] = ['keep', 'edit', 'dangerous'];

export class Visitor {
  private readonly offered = new WeakMap<object, Offers>();
  private formCount: number;

  constructor(
    private readonly trace: Trace,
    private readonly rules: Rules,
    private readonly account: Account,
    private readonly knowledge: Knowledge,
    private readonly guide?: SourceGuide,
  ) {
    this.formCount = trace.steps.filter(({ sent }) => sent).length;
  }

  /** What the session's page offers, where `presses` have led to it. */
  offers({ screen, role }: Session, presses: Press[]): Offers {
    if (!screen) return { links: [], presses: [], forms: [], avoided: [] };
    const last = presses.at(-1);
    const offers =
      this.offered.get(screen) ??
      offersOn(
        screen,
        {
          opener: last?.caption ?? '',
          isSignedIn: role !== 'guest',
          isTouched: last !== undefined && !opensPart(last),
          tag: this.trace.tag,
        },
        this.rules,
      );
    this.offered.set(screen, offers);
    return offers;
  }

  async visit(session: Session, { action, from }: Task): Promise<Visit> {
    if (action.kind === 'link')
      return { end: (await session.navigator.goTo(action.url, action.permit)) ? 'page' : 'file' };
    const route = routeTo(this.trace.steps, from ?? 0);
    const use = (isThere: boolean): Promise<Visit> =>
      action.kind === 'form'
        ? this.submit(session, action, route.presses)
        : this.press(session, action, route.presses, action.permit, isThere, true);

    const isAtAddress = session.screen?.url === route.url;
    const isThere =
      session.step === from || (isAtAddress && session.isPristine && route.presses.length === 0);
    if (isThere || (isAtAddress && !NEEDING_PRISTINE.includes(action.permit) && !caseOf({ action }))) {
      let visit = await use(isThere);
      if (visit === GONE && !isThere && session.screen?.dialog && route.presses.length === 0) {
        await session.navigator.closeDialog();
        visit = await use(false);
      }
      if (visit !== GONE) return visit;
    }
    return (await this.follow(session, route)) ? use(true) : GONE;
  }

  /** Nothing on the way may write. */
  async follow(session: Session, { url, presses }: Route): Promise<boolean> {
    const isThere = session.screen?.url === url && session.isPristine;
    if (!isThere && !(await session.navigator.goTo(url))) return false;
    for (const [place, press] of presses.entries()) {
      // What a step opens may have stayed open since the last time.
      await this.press(session, press, presses.slice(0, place), 'look', true);
    }
    return true;
  }

  private async press(
    session: Session,
    wanted: Press,
    earlier: Press[],
    permit: Permit,
    mayForce: boolean,
    isRecorded = false,
  ): Promise<Visit> {
    const { tab, screen } = session;
    const alike = this.offers(session, earlier).presses.filter(
      ({ action }) =>
        action.kind === wanted.kind &&
        action.permit === wanted.permit &&
        withoutIds(action.caption) === withoutIds(wanted.caption),
    );
    const offer =
      alike.find(({ action }) => action.place === wanted.place) ?? (wanted.caption ? alike[0] : undefined);
    if (!offer || !screen) return GONE;
    const aim = await tab.aim(offer.control, wanted.kind === 'click' ? screen.controls : []);
    if (!aim.point && !(mayForce && wanted.kind === 'click')) return GONE;
    const locator = isRecorded
      ? await controlLocator(
          tab.live.agent,
          aim.locator,
          wanted.caption,
          scopesOf(offer.control, this.trace.tag),
        )
      : aim.locator;
    await session.act(permit, () => tab.press(wanted.kind, offer.control, aim.point));
    return { end: session.screen ? 'page' : 'file', locator, before: screen };
  }

  private async submit(session: Session, wanted: Submission, earlier: Press[]): Promise<Visit> {
    const { permit, key } = wanted;
    await session.readForms();
    const offer = this.offers(session, earlier).forms.find(
      ({ action }) => action.key === key && action.permit === permit,
    );
    if (!offer) return GONE;
    const { live } = session.tab;
    const { read } = offer.form;
    const [address] = await live.agent.call('addresses', [read.element]);
    const locator = { ...address, name: '' };
    const [before, tag] = [session.screen, formTag(this.trace.tag, this.formCount++)];
    if (permit === 'login') {
      const sent: Sent = { tag, parts: [], confirmations: [] };
      return { end: 'page', locator, before, sent, submitted: await this.account.logIn(session, sent.parts) };
    }

    const { classifier, values } = this.knowledge;
    const isAsItStands = permit === 'keep' || permit === 'edit';
    const odds = await prepareCases(live, read, wanted.cases ?? []);
    const overrides = { ...this.overridesFor(offer.form, permit, tag), ...odds };
    const watcher = new FormRecorder(live, this.trace.tag);
    const submitted = await session.act(permit, () =>
      submitRead(live, read, overrides, {
        classifier,
        plan: this.guide?.planFor(offer.action),
        // The account's credentials go into login forms alone, and the project's values replace what a form holds.
        values: isAsItStands ? undefined : { ...values, login: undefined },
        credentials: { origin: this.rules.scope.origins },
        unique: permit !== 'search' && tag,
        watcher,
        allowDangerous: permit === 'dangerous',
        isOnePage: true,
        isOneStep: isAsItStands,
        isAsItStands,
        objection: (_, button) => objectionToButton(button?.caption ?? '', wanted),
      }),
    );
    const sent = { tag, parts: watcher.parts, confirmations: submitted.evidence.confirmations };
    return { end: session.screen ? 'page' : 'file', locator, before, submitted, sent, read };
  }

  private overridesFor({ read }: ScreenForm, permit: Permit, newTag: string): Overrides {
    const { tag } = this.trace;
    // Among a list's filters may stand its actions on many rows.
    if (permit === 'search')
      return Object.fromEntries(
        shownFields(read).flatMap((each) =>
          each.live.control !== 'text' && !isRequired(each.field) && keyOf(each.field)
            ? [[keyOf(each.field), null]]
            : [],
        ),
      );
    // A name that the app suggests would not tell the record for the crawl's own, and may be taken the next time.
    const suggested = shownFields(read).find(({ topic, text }) => topic === 'title' && text !== '');
    if (permit === 'create' && suggested && keyOf(suggested.field) && !ownField(read, tag))
      return { [keyOf(suggested.field)]: `${suggested.text} ${newTag}` };
    const own = permit === 'edit' ? ownField(read, tag) : undefined;
    // Many forms can be saved only once something has changed.
    return own && keyOf(own.field) ? { [keyOf(own.field)]: editedName(own.text, tag) } : {};
  }
}

/** Filling may bring up another button than the one that the form was judged by. */
function objectionToButton(caption: string, { caption: judged, permit }: Submission): string | undefined {
  if (caption === judged) return undefined;
  const concepts = conceptsIn(caption);
  const isGrave = concepts.includes('access') || dangerPhrases().inText(caption) === 'logout';
  const changes = permit !== 'dangerous' && saysAlter(caption);
  return isGrave || changes ? `its button has become "${caption}"` : undefined;
}
