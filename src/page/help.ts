import {
  isHeading,
  sharedDepth,
  TEXTS_AFTER,
  TEXTS_BEFORE,
  type Flow,
  type FlowPlace,
  type FlowText,
} from './flow.js';
import { readable, type Names } from './name.js';
import { type TreeElement } from './tree.js';

/** The props in which components and helpers take a help text, and the attributes in which tooltips keep theirs. */
const HELP_ATTRIBUTE =
  /^(?:(?:data-)?(?:help(?:er)?|hint|supporting)(?:[-_]?text)?|description|extra|tooltip|aria-description|data-(?:bs-)?original-title)$/;
/** How many wrappers above a field may hold its help. */
const MAX_LEVELS = 4;

/** Finds the text that tells how to fill a field. What may be a neighbour's is left out. */
export class HelpFinder {
  /** By field index, the elements that its `aria-describedby` lists. */
  private readonly descriptions: TreeElement[][];
  private readonly described: Set<TreeElement>;

  constructor(
    private readonly flow: Flow,
    private readonly names: Names,
  ) {
    const { references } = names.sight;
    this.descriptions = flow.fields.map(({ place }) =>
      references.listedIn(place.element, 'aria-describedby'),
    );
    this.described = new Set(this.descriptions.flat());
  }

  /** `labels` are the `label` elements that name the field. */
  helpOf(index: number, labels: FlowPlace[]): string {
    const { place } = this.flow.fields[index];
    const wrapper = ownWrapperOf(place);
    const lines = this.descriptions[index].map((element) => this.names.labelTextOf(element));
    addProps(lines, place, wrapper);
    this.addLines(lines, this.textsBefore(index, labels, wrapper.depth));
    this.addLines(lines, this.textsAfter(index, labels, wrapper.depth));
    if (lines.length < 2) return readable(lines[0] ?? '');
    return [...new Set(lines.map(readable))].filter(Boolean).join('\n');
  }

  /** Those between the field's label and the field, or else in a wrapper of this field alone. */
  private textsBefore(index: number, labels: FlowPlace[], ownDepth: number): FlowText[] {
    const { fields, texts } = this.flow;
    const { place, textsBefore } = fields[index];
    const near = texts.slice(
      Math.max(textsBefore - TEXTS_BEFORE, fields[index - 1]?.textsBefore ?? 0),
      textsBefore,
    );
    const label = near.findLastIndex((text) => text.place.label && labels.includes(text.place.label));
    if (label >= 0) return near.slice(label + 1);
    return near.filter((text) => !text.place.label && sharedDepth(text.place, place) >= ownDepth);
  }

  /** Those that come before the next caption, and are no nearer to the next field. */
  private textsAfter(index: number, labels: FlowPlace[], ownDepth: number): FlowText[] {
    const { fields, texts } = this.flow;
    const { place, textsBefore } = fields[index];
    const next = fields.at(index + 1);
    const gapEnd = next?.textsBefore ?? texts.length;
    const near = texts.slice(textsBefore, Math.min(textsBefore + TEXTS_AFTER, gapEnd));
    // Where the layout does not tell, a text is this field's only if a label of the next one follows it.
    const hasNextLabel = (): boolean =>
      texts
        .slice(textsBefore, Math.min(gapEnd, textsBefore + TEXTS_AFTER + TEXTS_BEFORE))
        .some(isOthersLabel);
    function isOthersLabel({ place: { label } }: FlowText): boolean {
      return label !== undefined && !labels.includes(label);
    }
    const end = near.findIndex((text) => {
      const depth = sharedDepth(text.place, place);
      const { tag } = text.place.block.element;
      if (tag === 'button' || isHeading(tag) || tag === 'legend') return true;
      if (depth >= ownDepth) return false;
      if (isOthersLabel(text) || depth < Math.max(ownDepth - 1, place.region.depth)) return true;
      return (
        next !== undefined &&
        next.place.region === place.region &&
        (sharedDepth(text.place, next.place) > depth || !hasNextLabel())
      );
    });
    return near
      .slice(0, end < 0 ? undefined : end)
      .filter((text) => !text.place.label || !labels.includes(text.place.label));
  }

  private addLines(lines: string[], texts: FlowText[]): void {
    const first = lines.length;
    texts.forEach(({ text, place, continues }) => {
      if (this.described.size > 0 && this.isDescription(place)) return;
      if (continues && lines.length > first) lines[lines.length - 1] += ` ${text}`;
      else lines.push(text);
    });
  }

  /** A text that `aria-describedby` gives to a field is read for that field alone. */
  private isDescription(place: FlowPlace | undefined, levels = MAX_LEVELS): boolean {
    if (!place || levels < 0) return false;
    return this.described.has(place.element) || this.isDescription(place.parent, levels - 1);
  }
}

/** The outermost near element that holds no other field, which may be the field itself. */
function ownWrapperOf(field: FlowPlace): FlowPlace {
  const leastDepth = Math.max(field.depth - MAX_LEVELS, field.region.depth);
  let wrapper = field;
  while (wrapper.depth > leastDepth && wrapper.parent?.fieldCount === 1) wrapper = wrapper.parent;
  return wrapper;
}

/** The help attributes of a field, and of its wrappers from the inside out. */
function addProps(lines: string[], place: FlowPlace, wrapper: FlowPlace): void {
  const { attributes } = place.element;
  for (let index = 0; index < attributes.length; index += 2)
    if (HELP_ATTRIBUTE.test(attributes[index])) lines.push(attributes[index + 1]);
  if (place !== wrapper && place.parent) addProps(lines, place.parent, wrapper);
}
