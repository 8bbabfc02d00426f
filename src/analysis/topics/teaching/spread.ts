import type { Form } from '../../../page/form.js';
import { words } from '../../../text/words.js';
import type { Description, Label, Meaning } from '../../../workspace/settings/label.js';
import type { Classifier, FormAnswer } from '../answer.js';
import { topicInfo } from '../catalog.js';
import { formOf, wordingsOf } from './description.js';
import { groupBy } from '../../../text/group-by.js';
import { KeyPhrases } from './key-phrases.js';
import { LabelSpace, type Neighbour } from './label-space.js';
import {
  hasLikeSetting,
  hasSameKind,
  hasSameSubject,
  isNarrow,
  meaningFromKeys,
  meaningOf,
  sureTopic,
} from './meaning.js';
import {
  familyOf,
  isNumber,
  isPreposition,
  isTelling,
  isVague,
  lacksQualifier,
  mainPhrase,
  parsePhrase,
  phraseKey,
  weightedWords,
} from './terms.js';

/** Just above the cosine of `Name` and `Project name`. */
const SIMILAR = 0.72;
/** What it takes to overrule a model that is sure, and that tells the field from the labelled one. */
const NEARLY_SAME = 0.9;
/** The fields of one form mostly ask for different things, so a topic goes only to those that fit it best. */
const RIVAL_MARGIN = 0.1;
const SYNONYM = 0.75;
const MIN_PART = 3;

/** How much a label's words say by themselves: `Name`, then a built-in phrase such as `City`, then `Hull marking`. */
type Wording = 'vague' | 'common' | 'own';

interface Source {
  meaning: Meaning;
  wording: Wording;
  /** Its words are a built-in phrase for what the model read, with nothing to narrow it. */
  isPlain: boolean;
  /** How many narrow topics its words are a phrase for. */
  senses: number;
}

interface Candidate {
  field: Description;
  meaning: Meaning;
  /** The model's topic, if it is sure. */
  sure?: string;
}

/** Decides which fields follow a project's labels. */
export class Spread {
  private readonly sources = new Map<Label, Source>();
  private readonly space: LabelSpace;
  private readonly phrases: KeyPhrases;
  private readonly bySynonym: Map<string, { label: Label }[]>;
  private readonly byTopic: Map<string, Label[]>;
  private readonly byReading: Map<string | undefined, Label[]>;

  constructor(
    private readonly model: Classifier,
    labels: readonly Label[],
    private readonly ownTopics: readonly string[],
  ) {
    for (const label of labels) this.sources.set(label, this.sourceOf(label));
    this.space = new LabelSpace(labels);
    this.phrases = new KeyPhrases(labels, (description) =>
      sureTopic(model.classify(formOf(description)).fields[0]),
    );
    const synonyms = labels.flatMap((label) =>
      (label.meaning?.alike ?? []).map((phrase) => ({ label, phrase })),
    );
    this.bySynonym = groupBy(synonyms, ({ label, phrase }) => familyOf(label) + phraseKey(phrase));
    this.byTopic = groupBy(labels, ({ topic }) => topic);
    this.byReading = groupBy(labels, (label) => this.of(label).meaning.read);
  }

  /** For each field of a form, the label that it follows, if any. `answer` is the model's. */
  follow(form: Form, answer: FormAnswer, path?: string): (Neighbour | undefined)[] {
    const candidates = wordingsOf(form).map((field, index) => ({
      field,
      meaning: meaningOf(form, index, answer, path),
      sure: sureTopic(answer.fields[index]),
    }));
    const nearest = this.space.nearest(
      candidates.map(({ field }) => field),
      (index, label) => this.mayReach(label, candidates[index]),
    );
    const bestFit = new Map<string, number>();
    for (const { label, similarity } of nearest.filter((neighbour) => neighbour !== undefined))
      bestFit.set(label.topic, Math.max(similarity, bestFit.get(label.topic) ?? 0));

    return candidates.map((candidate, index) => {
      const neighbour = nearest[index];
      if (neighbour && this.isCloseEnough(neighbour, bestFit, candidate)) return neighbour;
      const farther = this.bySubject(candidate) ?? this.synonymOf(candidate) ?? this.readAlike(candidate);
      // One label does not show that qualifiers leave the topic alone: beside `PIN`, `Confirm PIN` is something else.
      return farther?.support === 1 && (bestFit.get(farther.label.topic) ?? 0) >= NEARLY_SAME
        ? undefined
        : farther;
    });
  }

  /** The less a label's words say, the more of its setting a field must share. */
  private mayReach(label: Label, { field, meaning, sure }: Candidate): boolean {
    // A label that names no file has no setting: it was written to hold everywhere.
    if (label.file === undefined) return true;
    const { meaning: labelled, ...source } = this.of(label);
    const ordinals = new Set([label, field].flatMap((each) => ordinalOf(each) ?? []));
    // Nothing but its number tells `Address line 2` from the third.
    if (source.isPlain && !isNarrow(labelled.read ?? '') && ordinals.size > 1) return false;
    const wording = saysLittle(field) ? 'vague' : source.wording;
    if (wording === 'own') return true;
    if (wording === 'common')
      return hasLikeSetting(labelled, meaning) && (!sure || sure === labelled.read || sure === label.topic);
    if (controlOf(field) !== controlOf(label)) return false;
    return (
      hasSameSubject(labelled, meaning) ||
      (hasSameKind(labelled, meaning) && isNarrow(meaning.read ?? '') && meaning.read === labelled.read)
    );
  }

  private isCloseEnough(
    { label, similarity, support }: Neighbour,
    bestFit: Map<string, number>,
    { field, sure }: Candidate,
  ): boolean {
    if (similarity >= NEARLY_SAME) return true;
    if (similarity < Math.max(SIMILAR, (bestFit.get(label.topic) ?? 0) - RIVAL_MARGIN)) return false;
    if (!sharesTellingWord(field, label)) return false;
    if (lacksQualifier(field, label) && (sure || support === 1)) return false;
    return !sure || this.of(label).meaning.read === sure;
  }

  private bySubject(candidate: Candidate): Neighbour | undefined {
    const found = this.phrases.find(candidate.field, candidate.sure);
    return found && this.mayReach(found.label, candidate) ? found : undefined;
  }

  /** By the phrases that the project itself uses for the labelled thing. */
  private synonymOf(candidate: Candidate): Neighbour | undefined {
    const found =
      this.bySynonym.get(familyOf(candidate.field) + phraseKey(mainPhrase(candidate.field))) ?? [];
    const labels = found.map(({ label }) => label).filter((label) => this.mayReach(label, candidate));
    return agreed(
      labels.filter((label) => !candidate.sure || candidate.sure === this.of(label).meaning.read),
    );
  }

  /** A new name for what the model knows goes where the model finds that, in any words: from `City` to `Ort`. */
  private readAlike({ field, meaning, sure }: Candidate): Neighbour | undefined {
    const { read } = meaning;
    if (read === undefined) return undefined;
    const alike = (this.byReading.get(read) ?? []).filter(
      (label) => familyOf(label) === familyOf(field) || (isNarrow(read) && [label, field].every(isTypedIn)),
    );
    // Labels that agree in different words show that the reading matters, and not the words or the number.
    const isShown =
      isNarrow(read) &&
      agreed(alike) !== undefined &&
      new Set(alike.map((label) => phraseKey(mainPhrase(label)))).size > 1;
    const isSeries = !isShown || new Set(alike.map(ordinalOf)).size === 1;
    // A numbered label is one of a series, and its number narrows even a broad topic.
    const ordinal = ordinalOf(field) ?? ordinalOf({ name: field.name });
    const labels = alike.filter(
      (label) =>
        hasLikeSetting(this.of(label).meaning, meaning) &&
        (isSeries && ordinalOf(label) ? ordinalOf(label) === ordinal : isNarrow(read)),
    );
    if (!labels.some((label) => this.renamesItsReading(label))) return undefined;
    // `Apelido` is a surname or a nickname, and a label on it may be there because the model chose wrongly.
    if (labels.length === 1 && this.of(labels[0]).senses > 1) return undefined;

    // Where the field's own words name the topic, it must be their subject: `Email template` is no email address.
    const { subject } = parsePhrase(mainPhrase(field));
    if (subject.length > 0 && subject.every(isVague) && !saysLittle(field))
      return this.isPhraseFor(read, field) ? agreed(labels) : undefined;
    const text = subject.join(' ');
    const phrases = this.phrasesFor(read, text);
    const isSubject = phrases.some((phrase) =>
      words(text.slice(text.lastIndexOf(phrase) + phrase.length)).every(isVague),
    );
    return (phrases.length > 0 ? isSubject : sure || isShown) ? agreed(labels) : undefined;
  }

  /** Whether a label gives the model's topic a name of the project's, and most labels of that name agree. */
  private renamesItsReading(label: Label): boolean {
    const { isPlain, meaning } = this.of(label);
    if (!isPlain || (topicInfo(label.topic) && !this.ownTopics.includes(label.topic))) return false;
    const namesakes = this.byTopic.get(label.topic) ?? [];
    return (
      2 * namesakes.filter((other) => this.of(other).meaning.read === meaning.read).length > namesakes.length
    );
  }

  private phrasesFor(topic: string | undefined, text: string): string[] {
    return (this.model.mentionsIn?.(text) ?? [])
      .filter(({ concept }) => concept === topic)
      .map(({ phrase }) => phrase);
  }

  /** Whether a field's words are built-in phrases for a topic, with nothing to narrow them. */
  private isPhraseFor(topic: string | undefined, field: Description): boolean {
    const known = new Set(this.phrasesFor(topic, mainPhrase(field)).flatMap((phrase) => phrase.split(' ')));
    return (
      known.size > 0 &&
      words(mainPhrase(field)).every((word) => known.has(word) || isVague(word) || !isTelling(word))
    );
  }

  private of(label: Label): Source {
    return this.sources.get(label) as Source;
  }

  private sourceOf(label: Label): Source {
    const meaning = label.meaning ?? {
      ...meaningFromKeys(label),
      read: sureTopic(this.model.classify(formOf(label)).fields[0]),
    };
    const topics = (this.model.mentionsIn?.(mainPhrase(label)) ?? []).map(({ concept }) => concept);
    const senses = new Set(topics.filter((topic) => isNarrow(topic) && this.isPhraseFor(topic, label))).size;
    const wording = saysLittle(label) ? 'vague' : senses > 0 ? 'common' : 'own';
    return {
      meaning,
      wording,
      senses,
      // `Name` may be anything's, but `Line 2` is an address's.
      isPlain:
        (wording !== 'vague' || ordinalOf(label) !== undefined) && this.isPhraseFor(meaning.read, label),
    };
  }
}

function saysLittle(field: Description): boolean {
  return words(mainPhrase(field)).filter(isTelling).every(isVague);
}

/** Also inside a compound. `School name` and `Former name` share nothing that tells. */
function sharesTellingWord(field: Description, label: Description): boolean {
  const [own, labelled] = [field, label].map((each) =>
    [...weightedWords(each).keys()].filter((word) => !isVague(word) && !isPreposition(word)),
  );
  const holds = (word: string, part: string): boolean =>
    word === part || (part.length >= MIN_PART && word.includes(part));
  return own.some((word) => labelled.some((other) => holds(word, other) || holds(other, word)));
}

function ordinalOf(field: Description): string | undefined {
  return words(mainPhrase(field)).findLast(isNumber);
}

function agreed(labels: Label[]): Neighbour | undefined {
  const [label] = labels;
  return label && labels.every(({ topic }) => topic === label.topic)
    ? { label, similarity: SYNONYM, support: labels.length }
    : undefined;
}

/** A page may mask what is no password, such as the answer to a security question. */
function isTypedIn(field: Description): boolean {
  return familyOf(field) === 'text' || field.type === 'password';
}

function controlOf({ type }: Description): string {
  return type === 'select' || type === 'textarea' ? type : 'input';
}
