// Sending a form: fill, press, judge, and then repair or go on to the next step.
import { dangerPhrases } from '../analysis/clickables/danger-phrases.js';
import type { Classifier } from '../analysis/topics/answer.js';
import { leadsOn } from '../page/submit-button.js';
import { chooseForm, isIncidental } from './choose-form.js';
import { Filler, type FilledForm, type FilledSlot } from './filler.js';
import type { Button } from './in-page/scene-agent.js';
import { isGone, type WatchedPage } from './live-page.js';
import { matchPlan } from './match-plan.js';
import type { FieldPlan } from './plan.js';
import { filledElements, STAYED_DISABLED, submitButtons } from './press.js';
import { elementsOf, readForms, sameForm, type ReadForm } from './read-forms.js';
import type { Complaint } from './remarks.js';
import { Repairer } from './repair.js';
import { saidAround, FormSender, withNewFields, type Aftermath } from './sender.js';
import { settle } from './settle.js';
import type { ValueSources } from './slots.js';
import type { Verdict } from './verdict.js';

export interface SubmitRules {
  /** Presses a button that deletes or logs out, too. */
  allowDangerous?: boolean;
  /** Stops where the server has taken a step, rather than going on to the next page of a wizard. */
  isOnePage?: boolean;
  /** Stops after the first step, whatever that brings up. */
  isOneStep?: boolean;
  /** Enters nothing but the caller's own values, and repairs nothing. */
  isAsItStands?: boolean;
  /** Why a filled form must not be sent with this button. */
  objection?(form: FilledForm, button: Button | undefined): string | undefined;
  watcher?: SubmitWatcher;
}

/** Is told of each action just before it. `step` counts the steps of a wizard. */
export interface SubmitWatcher {
  entering(step: number, form: ReadForm, slots: FilledSlot[]): Promise<void>;
  opening(tab: number): Promise<void>;
  pressing(step: number, form: FilledForm, button: Button | undefined): Promise<void>;
}

export interface SubmitResult extends Omit<Verdict, 'outcome'> {
  outcome: Verdict['outcome'] | 'skipped';
  /** Each step as it was last sent. */
  steps: FilledForm[];
  button?: string;
  /** How often the last step was sent. */
  tries: number;
}

/** How one step ended, and the form of the next. */
type StepResult = Omit<SubmitResult, 'steps'> & { next?: ReadForm };

const MAX_TRIES = 5;
const MAX_STEPS = 12;

export class Submitter {
  private readonly steps: FilledForm[] = [];
  /** The fields in sight, in all the page's forms, after the last filling. */
  private fieldsInSight = new Set<number>();
  private readonly usedPlans = new Set<FieldPlan | undefined>();

  constructor(
    private readonly page: WatchedPage,
    private readonly classifier: Classifier,
    private readonly sources: ValueSources,
    private readonly rules: SubmitRules,
  ) {}

  async submit(form: ReadForm): Promise<SubmitResult> {
    for (;;) {
      const { next, ...result } = await this.sendStep(form);
      if (!next || this.rules.isOneStep || this.steps.length === MAX_STEPS)
        return { ...result, steps: this.steps };
      form = next;
    }
  }

  private async sendStep(form: ReadForm): Promise<StepResult> {
    const { page, classifier, sources, rules } = this;
    const filler = new Filler(page, classifier, sources, rules.isAsItStands ? 'none' : 'sparing');
    const repairer = new Repairer(page, filler);
    const sender = new FormSender(
      page,
      classifier,
      filler,
      await saidAround(page, form),
      rules.allowDangerous,
    );
    const step = this.steps.length;
    filler.beforeEntering = async (slots) => rules.watcher?.entering(step, form, slots);
    const [buttonsAtFirst] = await page.scene.buttons([elementsOf(form)]).catch(() => [[]]);
    for (let tries = 1; ; tries++) {
      const filledFrom = page.exchanges.length;
      const [sent] = await filler.fill([form], (all) => {
        this.fieldsInSight = new Set(all.flatMap((each) => elementsOf(each).fields));
        return [(form = followed(form, all) ?? form)];
      });
      this.steps[step] = sent;
      const button = await this.buttonOf(sent, buttonsAtFirst);
      if (button === 'gone') return { ...(await sender.judgeUnpressed(sent, filledFrom)), tries };

      const objection = rules.objection?.(sent, button) ?? this.dangerOf(button) ?? this.unmetChoiceIn(sent);
      if (objection) return skipped(objection, button);
      // A misspelt key must not send the form with a value that the caller meant to replace.
      if (!button || !leadsOn(button.caption)) sources.values.checkAllMatched();

      await rules.watcher?.pressing(step, sent, button);
      const aftermath = await sender.send(sent, button, filledFrom);
      const { verdict, remains, question } = aftermath;
      const result = { ...verdict, button: button?.caption, tries };
      const next = await this.nextStep(sent.read, button, aftermath);
      if (next || verdict.outcome === 'passed') return { ...result, next };
      if (question) return skipped(`it asks "${question}", and a yes needs allowDangerous`, button);
      if (verdict.outcome !== 'failed' || rules.isAsItStands) return result;

      // A second login may lock the account.
      if (tries === MAX_TRIES || verdict.mayBeStored || sent.read.answer.kind === 'login') return result;
      const repair = (refused: FilledForm): Promise<boolean> =>
        repairer.repair(refused, verdict.complaints, verdict.reason === STAYED_DISABLED);
      // A page that only refuses stays in sight unless there is something to try.
      if (!remains && !(await repair(sent))) return result;
      const again = await this.backAt(sent, remains, filler, verdict.complaints);
      if (!again || (remains && !(await repair(again)))) return result;
      form = again.read;
    }
  }

  /** `gone`: the page has replaced the form while it was being filled. */
  private async buttonOf(form: FilledForm, atFirst: Button[]): Promise<Button | undefined | 'gone'> {
    try {
      return (await submitButtons(this.page, [filledElements(form)], this.sources.plan?.button, atFirst))[0];
    } catch (error) {
      if (isGone(error as Error)) return 'gone';
      throw error;
    }
  }

  /** The form that the press brought up, where the work goes on in it. */
  private async nextStep(
    sent: ReadForm,
    button: Button | undefined,
    { verdict, forms, hasNewDialog, hasMoved }: Aftermath,
  ): Promise<ReadForm | undefined> {
    const { plan } = this.sources;
    // Two steps at two addresses may have fields of the same names.
    const fresh = hasMoved ? forms.filter(({ isInMargin }) => !isInMargin) : withNewFields(forms, sent);
    const wasTaken = verdict.request !== undefined;
    const isOnward = button !== undefined && leadsOn(button.caption);
    // A later step's empty fields are no refusal of this one.
    const isRefused =
      verdict.outcome === 'failed' && (wasTaken || sameForm(sent, forms) !== undefined || !isOnward);
    if (isRefused || (wasTaken && (!isOnward || this.rules.isOnePage))) return undefined;
    // A form that stood beside this one is no step of it.
    const hasCome = (form: ReadForm): boolean =>
      form.element === sent.element ||
      elementsOf(form).fields.some((field) => !this.fieldsInSight.has(field));
    const continuesUnsent = ({ element, dialog }: ReadForm): boolean =>
      verdict.outcome === 'unknown' && (element === sent.element || (hasNewDialog && dialog !== undefined));
    const candidates = fresh.filter((form) => hasCome(form) && (isOnward || continuesUnsent(form)));
    const next = await chooseForm(this.page, candidates);
    if (next && isIncidental(next)) return undefined;
    if (!next || !wasTaken || !plan?.fields.length) return next;
    // The next page has a function of its own, unless this plan has fields for it.
    matchPlan(plan.fields, sent).forEach((planned) => this.usedPlans.add(planned));
    return matchPlan(plan.fields, next).some((planned) => planned && !this.usedPlans.has(planned))
      ? next
      : undefined;
  }

  /** The refused form, with the tabs that hold complaints opened. An app that refuses on a page of its own has it one step back. */
  private async backAt(
    sent: FilledForm,
    remains: FilledForm | undefined,
    filler: Filler,
    complaints: Complaint[],
  ): Promise<FilledForm | undefined> {
    const hidden = complaints.find(({ slot, hiddenAt }) => hiddenAt ?? slot?.field.hidden);
    const place = hidden?.hiddenAt ?? hidden?.slot?.live.element;
    const opener = remains && place !== undefined ? await this.page.scene.opener(place) : undefined;
    if (remains && opener === undefined) return remains;
    if (opener === undefined) await this.page.goBack();
    else {
      await this.rules.watcher?.opening(opener);
      await this.page.scene.activate(opener);
    }
    await settle(this.page);
    const read = followed((remains ?? sent).read, await readForms(this.page, this.classifier));
    return read && (await filler.decide([read]))[0];
  }

  private dangerOf(button: Button | undefined): string | undefined {
    const isDangerous = button && !this.rules.allowDangerous && dangerPhrases().inText(button.caption);
    return isDangerous
      ? `its button, "${button.caption}", deletes or logs out, which needs allowDangerous`
      : undefined;
  }

  /** A list or radio group that lacks the caller's choice would send one of its own. */
  private unmetChoiceIn({ slots }: FilledForm): string | undefined {
    const given = slots.filter(({ field, topic }) => this.sources.values.overrides(field, topic));
    // A value for a topic is meant for the fields that can take it.
    const met = new Set(
      given.flatMap(({ topic, result }) => (result.status === 'filled' && result.value ? topic : [])),
    );
    const unmet = given.find(
      (slot) => lacksGivenChoice(slot) && (slot.topic === 'other' || !met.has(slot.topic)),
    );
    return unmet && `"${unmet.result.name || unmet.result.label}" did not take the given choice`;
  }
}

function lacksGivenChoice({ field: { type }, value, result }: FilledSlot): boolean {
  if (type === 'radio') return value.status === 'unsolved';
  return type === 'select' && (value.status === 'unsolved' || result.status === 'rejected');
}

function skipped(reason: string, button: Button | undefined): StepResult {
  return { outcome: 'skipped', reason, complaints: [], confirmations: [], button: button?.caption, tries: 0 };
}

/** A form as it is now, though a choice may have replaced most of its fields. */
export function followed(earlier: ReadForm, forms: ReadForm[]): ReadForm | undefined {
  return (
    forms.find(({ element, shown }) => element === earlier.element && shown.length > 0) ??
    sameForm(earlier, forms)
  );
}
