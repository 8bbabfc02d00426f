import { collapseSpaces } from '../../text/words.js';
import { soundsLikeFailure } from './failure-words.js';
import { HEADING_WORDS, INTERFACE_WORDS } from './interface-words.js';
import { KIND, MarkSet, type Marks, plainWords } from './marks.js';
import * as at from './place.js';

/** What a page offers, apart from its data. */
export interface Outline extends Marks {
  /** Fields, buttons and links, described for people. Buttons and links in lists and navigation are left out. */
  controls: string[];
  /** Dialogs, errors, tabs, forms, headings and columns, likewise. */
  regions: string[];
}

export type TextRole = 'heading' | 'title' | 'button' | 'link' | 'column' | 'label' | 'message';

/** The kind of an interface word in each role, and that of any other word. */
const WORD_KINDS: Record<TextRole, [number, number]> = {
  heading: [KIND.screenWord, KIND.headingWord],
  title: [KIND.screenWord, KIND.titleWord],
  button: [KIND.button, KIND.wording],
  link: [KIND.link, KIND.wording],
  column: [KIND.column, KIND.column],
  label: [KIND.label, KIND.label],
  message: [KIND.message, KIND.message],
};
const MAX_DESCRIBED = 200;
/** Dialogs and errors are numbered up to this. */
const MAX_NUMBERED = 20;
/** A caption of so few words names its screen with all of them. A longer one does so with its first. */
const MAX_NAMING_WORDS = 2;
const MAX_LABEL = 80;
/** The start of a long text says as much of its screen as the whole. */
const MAX_PROSE_LENGTH = 600;
const MAX_STATEMENT_LENGTH = 300;
/** A caption names its screen or action first. What follows a colon or a quotation mark is its subject. */
const SUBJECT = /[:"“«].*/s;

export class OutlineBuilder {
  readonly marks = new MarkSet();
  /** What a tester must deal with, in the order it was met. The digest takes these in. */
  readonly modes = new Set<string>();
  private readonly described = { controls: new Set<string>(), regions: new Set<string>() };
  private readonly prose = { page: '', dialog: '' };
  private headedProse = '';

  /** Whatever is in a list's records or in navigation is of one kind. */
  mark(kind: number, prefix: string, text: string, place: number): void {
    this.marks.add(
      place & at.IN_FRAME ? KIND.frame : place & at.IN_RECORD ? KIND.record : kind,
      prefix,
      text,
    );
  }

  markMode(kind: number, key: string): void {
    this.modes.add(key);
    this.marks.add(kind, key);
  }

  /**
   * Marks `dialog 1`, then `dialog 2`. Otherwise one that only a style sheet hides would mask one that is in
   * sight.
   */
  markAnother(kind: number, mode: string): void {
    let number = 1;
    while (number < MAX_NUMBERED && this.modes.has(`${mode} ${number}`)) number++;
    this.markMode(kind, `${mode} ${number}`);
  }

  markWords(role: TextRole, text: string, place: number, kinds = WORD_KINDS[role]): void {
    const found = plainWords(text);
    const lead = SUBJECT.test(text) ? plainWords(text.replace(SUBJECT, '')).length : found.length;
    // How many of the first words may be the interface's own, as "Edit" is in "Edit blue desk lamp". The rest may be data.
    const namingOnPage = role === 'button' || lead <= MAX_NAMING_WORDS ? lead : 1;
    const naming = place & at.IN_LAYER ? found.length : namingOnPage;
    // The first word of a button, or of a dialog's heading, is its action in any language.
    const startsWithAction =
      (role === 'button' || (role === 'heading' && place & at.IN_LAYER)) &&
      !(place & (at.IN_DETAIL | at.IN_PICKER));
    const [interfaceKind, otherKind] = place & at.IN_LAYER ? [KIND.dialogAction, KIND.dialogWord] : kinds;
    // The rows of a form repeat as the records of a list do.
    const isInFormRow = (place & (at.IN_DETAIL | at.IN_USER_TEXT | at.IN_DATA_TABLE)) === at.IN_RECORD;
    const prefix = `${role} `;
    found.forEach((word, index) => {
      const isInterface =
        role === 'column' ||
        (index < naming && (INTERFACE_WORDS.has(word) || (startsWithAction && index === 0)));
      if (isInterface) this.mark(interfaceKind, prefix, word, place);
      else if (place & at.IN_TRAIL) this.marks.add(KIND.trail, 'trail ', word);
      else if (!(place & at.IN_DETAIL) || (role === 'label' && isInFormRow))
        this.marks.add(otherKind, prefix, word);
    });
  }

  addProse(text: string, place: number): void {
    const part = place & at.IN_LAYER ? 'dialog' : 'page';
    if (this.prose[part].length < MAX_PROSE_LENGTH)
      this.prose[part] += ` ${text.trim().slice(0, MAX_PROSE_LENGTH)}`;
  }

  get proseLength(): number {
    return this.prose.page.length;
  }

  /** The text from `start` on stands with a main heading. The rest may be a footer that is not marked as one. */
  noteHeadedProse(start: number): void {
    this.headedProse = this.prose.page.slice(start);
  }

  /** Beside fields, buttons or a list, text is mostly data. A short text that stands alone is what the screen says. */
  markProse(standsAlone: boolean): void {
    const { page, dialog } = this.prose;
    const kind = standsAlone && page.length <= MAX_STATEMENT_LENGTH ? KIND.statement : KIND.prose;
    if (kind === KIND.statement) this.markOutcome(HEADING_WORDS.in(page));
    for (const word of proseWords(this.headedProse || page)) this.marks.add(kind, 'text ', word);
    for (const word of proseWords(page)) this.marks.add(KIND.prose, 'text ', word);
    for (const word of proseWords(dialog)) this.marks.add(KIND.dialogProse, 'dialog text ', word);
  }

  /** A main heading of interface words alone, such as "Account settings", is nobody's data. */
  markMainHeading(heading: string, isFirstLevel: boolean): void {
    const lead = heading.replace(SUBJECT, '');
    const found = plainWords(lead);
    const name = found.join(' ');
    if (isFirstLevel && name && found.every((word) => INTERFACE_WORDS.has(word)))
      this.modes.add(`screen name ${name}`);
    const terms = HEADING_WORDS.among(name, 'other');
    if (name && !terms.includes('other')) this.marks.add(KIND.screenName, 'screen name ', name);
    // As in "Error 500". Among other words, such a one may be a record's title.
    this.markOutcome(found.length === 1 && soundsLikeFailure(lead) ? ['failure'] : terms);
  }

  private markOutcome(terms: string[]): void {
    const outcome = terms.includes('failure') ? 'failure' : terms.find((term) => term === 'success');
    if (outcome) this.marks.add(KIND.outcome, 'outcome ', outcome);
  }

  /** An interface word anywhere in a heading says what its record is, as in "Delete product Lamp". */
  markTerms(role: TextRole, text: string): void {
    for (const word of plainWords(text))
      if (INTERFACE_WORDS.has(word) || INTERFACE_WORDS.has(`${word}s`))
        this.marks.add(KIND.term, `${role} `, word);
  }

  /** The forms for a new record and for an old one often differ in nothing else. A verb comes first or last. */
  markVerb(headings: string[]): void {
    const ends = headings.flatMap((heading) => {
      const terms = HEADING_WORDS.among(heading.replace(SUBJECT, ''), 'other');
      // As in "Customers: New".
      const after = HEADING_WORDS.among(SUBJECT.exec(heading)?.[0] ?? '', 'other');
      return [terms[0], terms.at(-1), after.length === 1 ? after[0] : undefined];
    });
    const verb = ends.find((term) => term === 'create' || term === 'edit' || term === 'delete');
    if (verb) this.marks.add(KIND.verb, 'verb ', verb);
  }

  describe(list: 'controls' | 'regions', what: string, label: string): void {
    if (this.described[list].size >= MAX_DESCRIBED) return;
    const text = collapseSpaces(label);
    const shown = text.length > MAX_LABEL ? `${text.slice(0, MAX_LABEL)}…` : text;
    this.described[list].add(text ? `${what} "${shown}"` : what);
  }

  build(): Outline {
    const { controls, regions } = this.described;
    return { ...this.marks.build(), controls: [...controls], regions: [...regions] };
  }
}

/** In a script without spaces each letter is a word, and any two texts share many. Pairs of them say more. */
function proseWords(text: string): string[] {
  return plainWords(text).map((word, index, all) =>
    word.length === 1 ? word + (all[index + 1] ?? '') : word,
  );
}
