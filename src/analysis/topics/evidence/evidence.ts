import { Message } from '../../../engine/index.js';
import { spacedWords } from '../../../text/words.js';

const MAX_WORDS = 24;
const MAX_TEXT_LENGTH = 300;
/** Its number is known from the start. */
const EMPTY_TEXT = 0;

/** The start of a text, as far as a model reads it. */
export function wordsRead(text: string): string {
  return spacedWords(text.slice(0, MAX_TEXT_LENGTH), MAX_WORDS);
}

/** A form for the engine: texts, flags, and lists of either. A list starts with its length. */
export class Evidence extends Message {
  private readonly numbersOfTexts = new Map<string, number>();
  private readonly words = [''];
  private listStart = 0;

  startList(): void {
    this.listStart = this.numbers.push(0) - 1;
  }

  /** Adds a named fact to the list. `origin` is what an explanation calls it. */
  flag(name: string, value = 1, origin = ''): void {
    this.numbers[this.listStart]++;
    this.numbers.push(name.length, value, origin.length);
    this.strings += origin ? name + origin : name;
  }

  /** A text's number, and the first time its words. */
  text(text: string): void {
    const known = text === '' ? EMPTY_TEXT : this.numbersOfTexts.get(text);
    this.numbers.push(known ?? this.words.length);
    if (known !== undefined) return;
    const words = wordsRead(text);
    this.numbersOfTexts.set(text, this.words.push(words) - 1);
    this.string(words);
  }

  /** A list of those that are not empty. */
  texts(texts: readonly (string | undefined)[]): void {
    this.startList();
    for (let at = 0; at < texts.length; at++) {
      const text = texts[at];
      if (!text) continue;
      this.numbers[this.listStart]++;
      this.text(text);
    }
  }

  /** Of a text that was added. */
  wordCount(text: string): number {
    const words = this.words[this.numbersOfTexts.get(text) as number];
    return words ? words.split(' ').length : 0;
  }
}
