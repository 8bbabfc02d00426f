import type { Field, Form } from '../../page/form.js';
import type { FormAnswer } from '../topics/answer.js';
import { passwords, topicCandidates, typeCandidates } from './candidates.js';
import { ChoiceIndex, nearestNumber, realOptions, type ListChoice } from './choices.js';
import { constraintsOf, isRequired } from './constraints.js';
import { doubtAbout, mayBeSomeones, topicToFill, UNFILLED_TOPICS } from './doubts.js';
import { generatedValue, noValue, type FieldValue } from './field-value.js';
import { fitProfile } from './fit-profile.js';
import { followHelp } from './follow-help.js';
import { groupsToFill, isTyped, oldPasswordOf } from './groups.js';
import type { Profile } from './profile.js';
import { applyProjectValue, valueForField, valueForPasswordChange, valueForTopic } from './project-values.js';
import { samplesFor } from './sample-files.js';
import type { ProjectValue, ValueSettings } from '../../workspace/settings/values.js';
import { solve } from './solve.js';
import { splitNumbers } from './splits.js';

const PLACE_TOPICS = new Set(['country', 'state', 'city']);
/** An app has a good default for these, and another choice would change all its pages. */
const PREFERENCE_TOPICS = new Set(['language', 'time-zone']);

const withArbitrary = (value: FieldValue, arbitrary: boolean): FieldValue =>
  arbitrary ? { ...value, arbitrary } : value;

/** Decides the values of one form. */
export class FormFiller {
  private readonly fields: Field[];
  /** The topics that the fields are filled by. */
  private readonly topics: string[];
  /** The indexes of the fields that a person could fill. */
  private readonly open: number[];
  private readonly profile: Profile;
  private readonly pieces: Map<number, string>;
  /** The index of the box for the account's present password, beside a new one or to confirm a change. */
  private readonly oldPassword: number | undefined;

  constructor(
    form: Form,
    private readonly answer: FormAnswer,
    private readonly settings: ValueSettings,
    profile: Omit<Profile, 'topics'>,
    mayMove: boolean,
  ) {
    this.fields = form.fields;
    this.topics = answer.fields.map((one, index) => topicToFill(one, form.fields[index]));
    this.open = [...this.fields.keys()].filter((index) => !this.reasonToSkip(index));
    const firstOfTopic = new Map(
      this.open.toReversed().map((index) => [this.topics[index], this.fields[index]]),
    );
    const topics = new Set(firstOfTopic.keys());
    this.profile = fitProfile({ ...profile, topics }, (topic) => firstOfTopic.get(topic), mayMove);
    this.pieces = splitNumbers(this.fields, this.topics, this.profile);
    this.oldPassword = oldPasswordOf(this.fields, this.topics, this.open);
  }

  fill(): FieldValue[] {
    const values = this.fields.map((_, index) => noValue('left-alone', this.reasonToSkip(index) ?? ''));
    const others = this.open.filter((index) => index !== this.oldPassword);
    const groups = groupsToFill(this.fields, this.topics, others);
    if (this.oldPassword !== undefined) groups.push([this.oldPassword]);
    for (const group of groups) {
      const isRepeated = isTyped(this.fields[group[0]]);
      this.fillGroup(group).forEach((value, place) => {
        values[group[place]] = isRepeated && place > 0 ? { ...value, sameAs: group[0] } : value;
      });
    }
    return values;
  }

  private reasonToSkip(index: number): string | undefined {
    const field = this.fields[index];
    if (field.disabled) return 'it is disabled';
    if (field.hidden) return 'it is hidden';
    // Browsers keep only text from being changed, and a form that requires a choice means it to be made.
    if ('readonly' in field.attributes && (isTyped(field) || !isRequired(field))) return 'it is read-only';
    const isTrap = this.topics[index] === 'honeypot';
    return isTrap && valueForField(this.settings, field) === undefined ? 'it is a trap for bots' : undefined;
  }

  private projectValue(index: number): ProjectValue | undefined {
    const own = valueForField(this.settings, this.fields[index]);
    if (own !== undefined) return own;
    const isOld = index === this.oldPassword;
    if (isOld || this.isNewPassword(index)) return valueForPasswordChange(this.settings, isOld);
    return valueForTopic(this.settings, this.answer.fields[index].topic, this.answer.kind);
  }

  private isNewPassword(index: number): boolean {
    const { oldPassword } = this;
    return oldPassword !== undefined && index !== oldPassword && this.topics[index].startsWith('password');
  }

  private fillGroup(group: number[]): FieldValue[] {
    const fields = group.map((index) => this.fields[index]);
    const [first] = fields;
    const given = group.map((index) => this.projectValue(index));
    const shared = given.find((value) => value !== undefined && value !== null);
    const forPerson = UNFILLED_TOPICS.get(this.topics[group[0]]);
    if (first.type === 'radio' && shared !== undefined) return this.chooseProjectRadio(fields, given);

    const values = forPerson
      ? fields.map(() => noValue('needs-person', `${forPerson} needs a person`))
      : this.generate(group, fields);
    return fields.map((field, place) => {
      const own = given[place] === undefined && isTyped(first) ? shared : given[place];
      return own === undefined ? values[place] : applyProjectValue(field, own);
    });
  }

  private generate(group: number[], fields: Field[]): FieldValue[] {
    const [index] = group;
    switch (fields[0].type) {
      case 'checkbox':
        return this.check(group);
      case 'radio': {
        const choices = radioChoices(fields);
        const chosen = this.choose(index, choices);
        // A group with no default is there to be answered.
        const hasDefault = fields.some(
          ({ attributes, computed }) => 'checked' in attributes || 'checked' in computed,
        );
        return choices.map((choice) =>
          withArbitrary(generatedValue(choice === chosen.choice), hasDefault && !chosen.matched),
        );
      }
      case 'select':
        return [this.select(index)];
      case 'file': {
        const [sample] = samplesFor(fields[0].attributes.accept ?? '').accepted;
        if (!sample) return [noValue('unsolved', 'there is no sample file of a type that it accepts')];
        return [withArbitrary(generatedValue(sample.name), !isRequired(fields[0]))];
      }
      default: {
        const value = this.write(index, fields);
        if (value.value !== null || group.length === 1) return fields.map(() => value);
        const reason = 'no value suits both it and the field that it is paired with';
        return group.map((member) => ({ reason, ...this.write(member, [this.fields[member]]) }));
      }
    }
  }

  /** Boxes keep their state, but those that a form insists on are checked, and one of each list. */
  private check(group: number[]): FieldValue[] {
    const insisted = group.map(
      (index) => isRequired(this.fields[index]) || this.topics[index] === 'accept-terms',
    );
    const states = group.map((index, place) => insisted[place] || 'checked' in this.fields[index].attributes);
    if (states.length > 1 && !states.includes(true)) states[0] = true;
    return states.map((state, place) => withArbitrary(generatedValue(state), !insisted[place]));
  }

  private chooseProjectRadio(fields: Field[], given: (ProjectValue | undefined)[]): FieldValue[] {
    const choices = radioChoices(fields);
    const named = given.flatMap((value) =>
      typeof value === 'string' || typeof value === 'number' ? String(value) : [],
    );
    const chosen =
      choices[given.indexOf(true)] ??
      choices.find(({ value }) => value === named[0]) ??
      new ChoiceIndex(choices).match(named.slice(0, 1)) ??
      (named.length === 0 ? choices[given.indexOf(undefined)] : undefined);
    return choices.map((choice) =>
      chosen
        ? { value: choice === chosen, status: 'project' }
        : noValue('unsolved', "the project's value is not among its buttons"),
    );
  }

  private select(index: number): FieldValue {
    const field = this.fields[index];
    const options = realOptions(field);
    if (options.length === 0)
      return noValue('unsolved', 'its options are not in the markup: a script or template adds them');
    // Where nothing speaks for the first option it is passed over: it may be a prompt in unknown words.
    const isFirstDoubtful = options.length > 1 && options[0] === field.options[0];
    const { choice, matched } = this.choose(index, options, options[isFirstDoubtful ? 1 : 0]);
    const topic = this.topics[index];
    if (!matched && PLACE_TOPICS.has(topic))
      return withArbitrary(generatedValue(choice.value, 'no known address agrees with its options'), true);
    // A year may be written with two digits.
    const year = Number(choice.text) % 100;
    const isPast = topic === 'card-expiry-year' && year < this.profile.calendar.thisYear % 100;
    const value = generatedValue(choice.value, isPast ? 'it offers no year in the future' : undefined);
    return withArbitrary(value, !matched || PREFERENCE_TOPICS.has(topic));
  }

  private choose<Item extends ListChoice>(
    index: number,
    choices: Item[],
    fallback = choices[0],
  ): { choice: Item; matched: boolean } {
    const candidates = topicCandidates(this.topics[index], this.profile, this.fields[index]);
    const match = candidates.length > 0 ? new ChoiceIndex(choices).match(candidates) : undefined;
    const year = this.topics[index].endsWith('year')
      ? nearestNumber(choices, Math.max(...candidates.map(Number)))
      : undefined;
    return {
      choice: match ?? year ?? choices.find(({ selected }) => selected) ?? fallback,
      matched: match !== undefined,
    };
  }

  private write(index: number, fields: Field[]): FieldValue {
    const [field] = fields;
    // The two differ where the model's topic was only a guess that the field should stay empty.
    const [{ topic: guessedTopic }, topic] = [this.answer.fields[index], this.topics[index]];
    const alternatives = this.candidates(index);
    const general = typeCandidates(constraintsOf(field).type, this.profile, field);
    const solution = solve(fields, alternatives, general);
    if (solution.text === null) return noValue('unsolved', solution.reason);
    if (solution.altered && mayBeSomeones(solution.text, topic, field)) {
      const lack = `no test ${topic === 'hostname' ? 'host' : 'number'} fits it`;
      return noValue('unsolved', `${lack}, and a made-up one may be real: give one under \`values\``);
    }

    const doubt = doubtAbout(solution, field, guessedTopic, alternatives[0] ?? general[0]);
    const isFiller = (alternatives.length === 0 || guessedTopic === 'number') && !fields.some(isRequired);
    const spellings = alternatives.length > 0 ? alternatives : general;
    const text = followHelp(fields, topic, solution.text, spellings);
    return withArbitrary({ ...generatedValue(text, doubt), alternatives }, isFiller);
  }

  private candidates(index: number): string[] {
    const [field, topic, piece] = [this.fields[index], this.topics[index], this.pieces.get(index)];
    if (piece) return [piece];
    return this.isNewPassword(index)
      ? passwords(this.profile.person.newPassword)
      : topicCandidates(topic, this.profile, field);
  }
}

function radioChoices(fields: Field[]): ListChoice[] {
  return fields.map(({ attributes, label }) => ({
    value: attributes.value ?? '',
    text: label,
    selected: 'checked' in attributes,
  }));
}
