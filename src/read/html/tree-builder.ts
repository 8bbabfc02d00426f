import { IDENTIFIED } from '../../page/tag-traits.js';
import { attributeOf, type SourceElement, type TemplateFacts } from '../../page/tree.js';
import { checkWeight, finishTree, newTreeWriter, NONE, Records, traitsOfType } from './read-element.js';

/** Makes a tree from a template's tags and texts, which nest as those of a page do. */
export class TreeBuilder {
  private readonly writer = newTreeWriter();
  /** By the places of their elements. Implied ones have none. */
  private readonly tags = new Map<number, { tag: string; attributes: readonly string[] }>();
  private readonly facts: [place: number, facts: TemplateFacts][] = [];
  private texts = '';

  constructor(
    readonly file: string,
    private readonly length: number,
  ) {}

  /** The place of the form that a control would belong to here. */
  get openForm(): number | undefined {
    return this.writer.openForm || undefined;
  }

  startTag(
    tag: string,
    attributes: readonly string[],
    start: number,
    end: number,
    facts?: TemplateFacts,
  ): void {
    const ofId = attributeOf({ attributes }, 'id') === null ? 0 : IDENTIFIED;
    const ofType = tag === 'input' ? traitsOfType(attributeOf({ attributes }, 'type') ?? '') : 0;
    const place = this.writer.startTag(tag, start, end, ofId | ofType);
    checkWeight(this.writer);
    if (place === 0) return;
    this.tags.set(place, { tag, attributes });
    if (facts) this.facts.push([place, facts]);
  }

  endTag(tag: string, start: number, end: number): void {
    this.writer.endTag(tag, start, end);
    checkWeight(this.writer);
  }

  text(text: string, isComputed: boolean): void {
    const place = this.writer.text(text, this.texts.length);
    if (place < 0) return;
    this.texts += text;
    if (isComputed) this.facts.push([place, { hasComputedText: true }]);
  }

  /** Returns a function that gives the element at a place. The root's is 0. */
  finish(): (place: number) => SourceElement {
    const { tags, texts } = this;
    const records = new Records(this.file, finishTree(this.writer, this.length), {
      tagAt: (place) => tags.get(place)?.tag ?? '',
      attributesAt: (place) => tags.get(place)?.attributes ?? NONE,
      textBetween: (start, end) => texts.slice(start, end),
    });
    for (const [place, facts] of this.facts) Object.assign(records.elementAt(place), facts);
    return (place) => records.elementAt(place);
  }
}
