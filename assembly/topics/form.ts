// A form as `src/analysis/topics/evidence/describe.ts` sends it, with its texts read against the lexicon.
import { hashOf, hashPair } from '../hashes';
import { Message } from '../message';
import { conceptsIn, isNumber, Lexicon, Mention, read, Reading } from './reading';

/** A start that this many questions' names have tells nothing about any one of them. */
const MIN_SHARING = 3;

/** A named fact of the markup, such as `type email`. */
export class Flag {
  hash: i32;
  value: f64;
  origin: string;

  constructor(message: Message) {
    this.hash = hashOf(message.string());
    this.value = message.number();
    this.origin = message.string();
  }
}

/** The message, and the texts that it has had so far. One that comes again is sent as its number. The empty one is 0. */
class Source {
  private readings: Reading[] = [new Reading([], [], [])];

  constructor(
    public message: Message,
    public lexicon: Lexicon,
  ) {}

  text(): Reading {
    const index = this.message.integer();
    if (index === this.readings.length) this.readings.push(read(this.message.words(), this.lexicon));
    return this.readings[index];
  }

  texts(): Reading[] {
    const texts = new Array<Reading>(this.message.integer());
    for (let at = 0; at < texts.length; at++) texts[at] = this.text();
    return texts;
  }

  flags(): Flag[] {
    const flags = new Array<Flag>(this.message.integer());
    for (let at = 0; at < flags.length; at++) flags[at] = new Flag(this.message);
    return flags;
  }
}

/** The text of an option or a radio button. */
export class Choice {
  constructor(
    public flags: Flag[],
    public text: Reading,
  ) {}
}

/** What a form asks once: a field, or a group of radio buttons. */
export class Question {
  type!: string;
  /** Types that take the same kind of input have one family. */
  family!: string;
  hasLabel: bool;
  maxLength: f64;
  /** Its name, id and bindings, each without the words that the form's other names start with too. */
  names!: Reading[];
  /** The words that were dropped from the first name. */
  sharedName!: Reading;
  /** Its label, placeholder and title. */
  captions!: Reading[];
  /** What its names and captions mention. */
  concepts!: Mention[];
  controlFlags!: Flag[];
  /** A sample of them, and what they are as a whole. */
  choices!: Choice[];
  choiceFlags!: Flag[];
  /** The two parts of "Lag (in seconds)". */
  shortLabel!: Reading;
  aside!: Reading;
  placeholder!: Reading;
  /** Words meant for programs: classes, other attributes, the component's name and a nearby image's. */
  markup!: Reading[];
  before!: Reading;
  after!: Reading;
  section!: Reading;
  help!: Reading[];
  helpFlags!: Flag[];
  /** The expression that prefills it. */
  prefill!: Reading;
  /** What its form is like, seen from here. */
  formFlags!: Flag[];
}

export class Form {
  method!: string;
  /** What it says of itself: its attributes, buttons and heading. */
  texts!: Reading[];
  concepts!: Mention[];
  buttons!: Reading[];
  shapeFlags!: Flag[];
  questions!: Question[];
}

export function readForm(message: Message, lexicon: Lexicon): Form {
  const source = new Source(message, lexicon);
  const form = new Form();
  form.method = message.string();
  form.texts = source.texts();
  form.concepts = conceptsIn(form.texts);
  form.buttons = source.texts();
  form.shapeFlags = source.flags();
  const questions = (form.questions = new Array<Question>(message.integer()));
  for (let index = 0; index < questions.length; index++) questions[index] = readQuestion(source);

  const sharing = countStarts(questions);
  for (let index = 0; index < questions.length; index++) {
    const question = questions[index];
    dropSharedStarts(question, sharing, lexicon);
    question.concepts = conceptsIn(question.names.concat(question.captions));
  }
  return form;
}

function readQuestion(source: Source): Question {
  const message = source.message;
  const question = new Question();
  question.type = message.string();
  question.family = message.string();
  question.hasLabel = message.boolean();
  question.maxLength = message.number();
  question.names = source.texts();
  question.captions = source.texts();
  question.controlFlags = source.flags();
  question.choiceFlags = source.flags();
  question.choices = new Array<Choice>(message.integer());
  for (let at = 0; at < question.choices.length; at++)
    question.choices[at] = new Choice(source.flags(), source.text());
  question.shortLabel = source.text();
  question.aside = source.text();
  question.placeholder = source.text();
  question.markup = source.texts();
  question.before = source.text();
  question.after = source.text();
  question.section = source.text();
  question.help = source.texts();
  question.helpFlags = source.flags();
  question.prefill = source.text();
  question.formFlags = source.flags();
  return question;
}

/** For the hash of each start of a name, how many questions have it. */
function countStarts(questions: Question[]): Map<i32, i32> {
  const counts = new Map<i32, i32>();
  for (let index = 0; index < questions.length; index++) {
    const names = questions[index].names;
    let starts = new Array<i32>();
    for (let at = 0; at < names.length; at++) starts = starts.concat(startsOf(names[at]));
    for (let at = 0; at < starts.length; at++)
      if (starts.indexOf(starts[at]) === at)
        counts.set(starts[at], counts.has(starts[at]) ? counts.get(starts[at]) + 1 : 1);
  }
  return counts;
}

/** Among `user[name]`, `user[email]` and `user[city]`, the first is `name`. */
function dropSharedStarts(question: Question, sharing: Map<i32, i32>, lexicon: Lexicon): void {
  let sharedWords = new Array<string>();
  for (let at = 0; at < question.names.length; at++) {
    const name = question.names[at];
    const starts = startsOf(name);
    let shared = starts.length;
    while (shared > 0 && sharing.get(starts[shared - 1]) < MIN_SHARING) shared--;
    if (at === 0) sharedWords = name.words.slice(0, shared);
    if (shared > 0) question.names[at] = read(name.words.slice(shared), lexicon);
  }
  question.sharedName = read(sharedWords, lexicon);
}

/** The hashes of a name's first word, its first two, and so on. */
function startsOf(name: Reading): i32[] {
  // The last real word stays, so that `phone1`, `phone2` and `phone3` keep their meaning.
  let last = name.words.length - 1;
  while (last > 0 && isNumber(name.words[last])) last--;
  const starts = new Array<i32>();
  for (let at = 0, hash = 0; at < last; at++) starts.push((hash = hashPair(hash, hashOf(name.words[at]))));
  return starts;
}
