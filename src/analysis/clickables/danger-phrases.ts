// Tells dangers from the phrases of `model/words/dangers.json`. They are compared as `words` gives them, so case and
// accents do not matter. A `*` lets a word go on: `abmeld*` matches "Abmeldung".
import lists from '../../../model/words/dangers.json' with { type: 'json' };
import { spacedWords } from '../../text/words.js';
import type { DangerKind } from './clickable.js';

/** The worst first: "delete account and log out" is destructive. */
const KINDS: readonly DangerKind[] = ['destructive', 'logout', 'leaves'];

/** Pictures that stand alone on a button. */
const SYMBOLS = { logout: /⏻|🚪/u, destructive: /🗑|❌/u, leaves: /🖨|⎙/u };
/** After another word, "remover" is an English noun ("Stain remover"). At the start it is the Portuguese verb. */
const REMOVER = /(?<=\S) remover(?= )/g;

let shared: DangerPhrases | undefined;

/** The patterns take milliseconds to build, and so are built on first use. */
export function dangerPhrases(): DangerPhrases {
  return (shared ??= new DangerPhrases());
}

class DangerPhrases {
  private readonly captions = {
    destructive: matcherOf([lists.destructive, lists.reset]),
    logout: matcherOf([lists.logout]),
    leaves: matcherOf([lists.print]),
  };
  /** For class names, ids and icons, in which words such as `clear` and `drop` are about layout. */
  private readonly names = {
    destructive: matcherOf([lists.destructiveNames]),
    logout: matcherOf([lists.logoutNames]),
    leaves: matcherOf([lists.printNames]),
  };
  /** Phrases that hold a dangerous word and do no harm: "Clear search". */
  private readonly harmless = matcherOf([lists.harmless], 'g');
  /** Commands that are also part of the names of goods and topics: "Drop earrings", "Quit smoking". */
  private readonly alsoNouns = matcherOf([lists.alsoNouns], 'g');
  /** What an app keeps. Beside one of these, such a word is a command after all: "Clear cache". */
  private readonly keptThing = matcherOf([lists.keptThings]);
  /** Resetting destroys, unless it is a password that is reset. */
  private readonly reset = matcherOf([lists.reset], 'g');
  private readonly password = matcherOf([lists.password]);
  private readonly backingOut = matcherOf([lists.backingOut]);

  /** In what a person reads, an address, or a handler's code. */
  inText(text: string): DangerKind | undefined {
    return this.match(text, this.captions) ?? inSymbols(text);
  }

  /** In what may name a page or a product, where "Clear" is a command and "Clear phone cases" is not. */
  inTitle(text: string): DangerKind | undefined {
    const kind = this.inText(text);
    if (!kind) return undefined;
    const phrase = spaced(text);
    if (!phrase.trim().includes(' ') || this.keptThing.test(phrase)) return kind;
    // An `x` stays in the place of each innocent word, so that its neighbours do not join into a phrase.
    const rest = phrase.replace(this.harmless, ' x').replace(REMOVER, ' x').replace(this.alsoNouns, ' x');
    return this.match(rest, this.captions) ?? inSymbols(text);
  }

  /** In class names, ids and the names of icons. */
  inName(name: string): DangerKind | undefined {
    return this.match(name, this.names);
  }

  /** Whether a caption leaves a dialog or a form without acting, as "Cancel" does. */
  backsOut(caption: string): boolean {
    return caption === '×' || spaced(caption).search(this.backingOut) === 0;
  }

  private match(text: string, patterns: Record<DangerKind, RegExp>): DangerKind | undefined {
    if (text === '') return undefined;
    const phrase = spaced(text);
    if (!KINDS.some((kind) => patterns[kind].test(phrase))) return undefined;
    let rest = phrase.replace(this.harmless, ' -');
    if (this.password.test(rest)) rest = rest.replace(this.reset, ' -');
    return KINDS.find((kind) => patterns[kind].test(rest));
  }
}

function inSymbols(text: string): DangerKind | undefined {
  return KINDS.find((kind) => SYMBOLS[kind].test(text));
}

/** The words, with a space before and after each. Turkish ı becomes i and ß becomes ss, since capitals do not tell them apart. */
function spaced(text: string): string {
  return ` ${spacedWords(text).replaceAll('ı', 'i').replaceAll('ß', 'ss')} `;
}

/** Finds any phrase of the concepts, in any of their languages, in a text that is `spaced`. */
function matcherOf(concepts: Record<string, string>[], flags = ''): RegExp {
  const phrases = concepts
    .flatMap(Object.values<string>)
    .flatMap((list) => list.split(','))
    .map((entry) => entry.trim());
  const body = (phrase: string): string => spaced(phrase).trim() + (phrase.endsWith('*') ? '[^ ]*' : '');
  const whole = phrases.filter((phrase) => !phrase.startsWith('*')).map(body);
  const inside = phrases.filter((phrase) => phrase.startsWith('*')).map(body);
  return new RegExp(`(?:${[` (?:${whole.join('|')})`, ...inside].join('|')})(?= )`, flags);
}
