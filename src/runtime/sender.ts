// One try at sending a filled form: the press, a look at the page before and after it, and the verdict.
import { dangerPhrases } from '../analysis/clickables/danger-phrases.js';
import type { Classifier } from '../analysis/topics/answer.js';
import { goesAhead, leadsOn } from '../page/submit-button.js';
import { carrierAmong } from './carrier.js';
import type { FilledForm, Filler } from './filler.js';
import { shownIn, type Attempt } from './findings.js';
import type { Message } from './in-page/messages.js';
import type { Button, Captioned, Said } from './in-page/scene-agent.js';
import { isGone, type Exchange, type WatchedPage } from './live-page.js';
import { sayYes, press, yesButton } from './press.js';
import { fieldIdentity, readForms, sameForm, type ReadForm } from './read-forms.js';
import { settle, until } from './settle.js';
import { judge, TOOK_VALUES, type Verdict } from './verdict.js';

export interface Aftermath {
  verdict: Verdict;
  /** All forms of the page, and the one that was sent where it is among them. */
  forms: ReadForm[];
  remains?: FilledForm;
  hasNewDialog: boolean;
  /** The page has another address now. */
  hasMoved: boolean;
  /** A harmful question that the page asked, and that was left open. */
  question?: string;
}

/** How things stood before a press, and what has been noted since. */
interface Watch {
  sent: FilledForm;
  before: Said;
  url: string;
  /** Where its requests and alerts start among the page's. */
  firstExchange: number;
  firstAlert: number;
  /** The toasts that were in sight while the answer was awaited, by their texts. */
  toasts: Map<string, Message<number>>;
  obstacle?: string;
}

/** All times are in milliseconds. This is the wait for a notice, where the server has answered and the page says nothing. */
const LATE_NOTICE_TIME = 1000;
/** The time between two looks for toasts, which stay for longer than that. */
const GLANCE_TIME = 1000;
const SILENCE: Said = { messages: [], flagged: [] };
const LOGIN_ADDRESS = /log.?[io]n|sign.?in/i;
/** A query, and a fragment that is no route of a single-page app. */
const NOT_PATH = /\?[^#]*|#(?![/!]).*/g;
/** Playwright's words for a page that has closed. */
const CLOSED = /Target page, context or browser has been closed/;
/** Harmless on a button, but in a question it is about a record that exists. */
const REPLACES = /\b(replace[ds]?|overwritten)\b/i;

export class FormSender {
  constructor(
    private readonly page: WatchedPage,
    private readonly classifier: Classifier,
    private readonly filler: Filler,
    /** What the page said when the form was found. */
    private readonly atFirst: Said,
    private readonly allowDangerous = false,
  ) {}

  /** `filledFrom` is the number of requests that the page had made before it was filled. */
  async send(sent: FilledForm, button: Button | undefined, filledFrom: number): Promise<Aftermath> {
    const { page } = this;
    const [before, buttons] = await Promise.all([saidAround(page, sent.read), page.scene.allButtons()]);
    const isUploaded = wasUploaded(sent, button, page.exchanges.slice(filledFrom));
    const watch = this.watch(sent, before, isUploaded ? filledFrom : page.exchanges.length);
    try {
      if (!isUploaded)
        watch.obstacle = await this.notingToasts(
          watch,
          press(page, sent, button, () => this.isSent(watch)),
        );
      const question =
        watch.obstacle || this.isSent(watch) ? undefined : await this.answer(watch, button, buttons);
      const aftermath = await this.look(watch);
      const isLate = aftermath.verdict.reason === TOOK_VALUES && (await this.speaksLate(watch));
      return { ...(isLate ? await this.look(watch) : aftermath), question };
    } catch (error) {
      // A pop-up may close itself once its form is sent.
      if (!CLOSED.test((error as Error).message)) throw error;
      return {
        verdict: await judge(this.attemptOf(watch, SILENCE, [])),
        forms: [],
        hasNewDialog: false,
        hasMoved: false,
      };
    }
  }

  /** For a form that went away while it was being filled. A complete code sends itself, but a list may merely load another page. */
  async judgeUnpressed(sent: FilledForm, filledFrom: number): Promise<Verdict> {
    const { verdict } = await this.look(this.watch(sent, this.atFirst, filledFrom));
    const wasFull = sent.slots.every(({ memory, field }) => field.hidden || !memory.entry || memory.entered);
    if (wasFull && verdict.request && verdict.request.method !== 'GET') return verdict;
    return {
      outcome: 'unknown',
      reason: 'it went away while it was being filled',
      complaints: [],
      confirmations: [],
    };
  }

  private watch(sent: FilledForm, before: Said, firstExchange: number): Watch {
    const { page } = this;
    return {
      sent,
      before,
      url: page.url(),
      firstExchange,
      firstAlert: page.alerts.length,
      toasts: new Map(),
    };
  }

  private isSent({ sent, firstExchange }: Watch): boolean {
    return carrierAmong(this.page.exchanges.slice(firstExchange), sent.slots).isSure;
  }

  /** A toast may come and go while another request keeps the page busy. */
  private async notingToasts<Result>(watch: Watch, work: Promise<Result>): Promise<Result> {
    const glance = async (): Promise<void> => {
      if (!carrierAmong(this.page.exchanges.slice(watch.firstExchange), watch.sent.slots).request?.isDone)
        return;
      for (const message of shownIn(await this.page.scene.said([])))
        if (message.isNotice) watch.toasts.set(message.text, message);
    };
    const timer = setInterval(() => glance().catch(() => 'The last look will tell.'), GLANCE_TIME);
    return work.finally(() => clearInterval(timer));
  }

  /** Says yes where the press has only brought up a harmless question. Returns a harmful one. */
  private async answer(
    watch: Watch,
    pressed: Button | undefined,
    buttonsBefore: Captioned[],
  ): Promise<string | undefined> {
    const { page } = this;
    const { sent, before } = watch;
    const yes = await yesButton(page, buttonsBefore);
    if (!yes) return undefined;
    const [now, forms] = [await saidAround(page, sent.read), await readForms(page, this.classifier)];
    // A dialog that wants text is a step of its own.
    const wantsText =
      now.dialog !== before.dialog &&
      forms.some(({ dialog, shown }) => dialog === now.dialog && shown.length > 0);
    // A wizard's next step has "Back" and "Finish", too.
    const isNextStep =
      leadsOn(pressed?.caption ?? '') &&
      withNewFields(forms, sent.read).some(({ element }) => element === sent.read.element);
    const added = addedTo(before, now);
    const isFormThere = forms.some(({ element }) => element === sent.read.element);
    if (wantsText || isNextStep || !isFormThere || added.some(({ mark }) => mark === 'error'))
      return undefined;
    const harmful = [...added.map(({ text }) => text), yes.caption].find(
      (text) => dangerPhrases().inText(text) ?? REPLACES.test(text),
    );
    if (harmful && !this.allowDangerous) return harmful;
    await sayYes(page, yes, () => this.isSent(watch));
    return undefined;
  }

  /** Whether a page that had shown nothing new does so after all. */
  private async speaksLate({ before }: Watch): Promise<boolean> {
    const { page } = this;
    try {
      const { changes } = await page.activity();
      if (addedTo(before, await page.scene.said([])).length > 0) return false;
      if (!(await until(async () => (await page.activity()).changes !== changes, LATE_NOTICE_TIME)))
        return false;
    } catch (error) {
      if (!isGone(error as Error)) throw error;
    }
    await settle(page);
    return true;
  }

  private async look(watch: Watch): Promise<Aftermath> {
    const forms = await readForms(this.page, this.classifier);
    const read = sameForm(watch.sent.read, forms);
    const [remains] = read ? await this.filler.decide([read]) : [];
    const after = await saidAround(this.page, read);
    const attempt = this.attemptOf(watch, after, forms, remains);
    const hasNewDialog = after.dialog !== watch.before.dialog;
    return { verdict: await judge(attempt), forms, remains, hasNewDialog, hasMoved: attempt.hasMoved };
  }

  private attemptOf(watch: Watch, now: Said, forms: ReadForm[], remains?: FilledForm): Attempt {
    const { page, atFirst } = this;
    const { sent, before, obstacle, toasts } = watch;
    const texts = new Set(shownIn(now).map(({ text }) => text));
    const vanished = [...toasts.values()].filter(({ text }) => !texts.has(text));
    const showsLogin = forms.some(
      ({ answer, shown, isInMargin }) => answer.kind === 'login' && shown.length > 0 && !isInMargin,
    );
    return {
      sent,
      remains,
      said: { atFirst, before, after: { ...now, messages: [...now.messages, ...vanished] } },
      alerts: page.alerts.slice(watch.firstAlert),
      exchanges: page.exchanges.slice(watch.firstExchange),
      obstacle,
      hasMoved: page.url().replace(NOT_PATH, '') !== watch.url.replace(NOT_PATH, ''),
      asksForLogin: showsLogin && LOGIN_ADDRESS.test(page.url()),
    };
  }
}

/** What the page says, with each message tied to a field of the form where it stands at one. */
export async function saidAround(page: WatchedPage, form: ReadForm | undefined): Promise<Said> {
  const fields = form
    ? [...new Set([...form.shown, ...form.fields.keys()])].map((index) => form.fields[index].element)
    : [];
  try {
    return await page.scene.said(fields);
  } catch (error) {
    // A page that thanks its user may move on by itself a moment later.
    if (!isGone(error as Error)) throw error;
    await settle(page);
    return page.scene.said([]);
  }
}

/** The forms in the page's main part that show a field which an earlier form did not. */
export function withNewFields(forms: ReadForm[], earlier: ReadForm): ReadForm[] {
  const known = new Set(earlier.shown.map((index) => fieldIdentity(earlier.form.fields[index])));
  return forms.filter(
    ({ form, shown, isInMargin }) =>
      !isInMargin && shown.some((index) => !known.has(fieldIdentity(form.fields[index]))),
  );
}

function addedTo(before: Said, now: Said): Message<number>[] {
  const known = new Set(shownIn(before).map(({ text }) => text));
  return shownIn(now).filter(({ text }) => !known.has(text));
}

/** A drop zone that stands alone sends its file at once, and has no button to press. */
function wasUploaded(
  { slots }: FilledForm,
  button: Button | undefined,
  exchanges: readonly Exchange[],
): boolean {
  const entered = slots.filter(({ memory }) => memory.entered?.held);
  const isAlone = entered.length > 0 && entered.every(({ field }) => field.type === 'file');
  const hasButton = button !== undefined && (button.submits || goesAhead(button.caption));
  return isAlone && !hasButton && exchanges.some(({ method }) => method !== 'GET');
}
