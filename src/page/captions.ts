import { sharedDepth, TEXTS_AFTER, TEXTS_BEFORE, type Flow, type FlowPlace } from './flow.js';
import { HelpFinder } from './help.js';
import { isCheckable, type Field } from './form.js';
import { readable, type Names } from './name.js';
import { inputTypeOf } from './role.js';
import { attributeOf, type TreeElement } from './tree.js';

export type Captions = Pick<Field, 'label' | 'labelSource' | 'before' | 'after' | 'help' | 'section'>;

type DeclaredLabel = Pick<Field, 'label' | 'labelSource'>;

/** Texts that read as one line. */
interface Line {
  text: string;
  place: FlowPlace;
}

/** Anything but ASCII digits and punctuation, spaces, and the common symbols and bullets. */
const HAS_WORD = /[^\0-@[-`{-\xbf\u2000-\u2bff\u3000-\u303f\uff01-\uff20]/;
const CAPTION_TAGS = new Set(['label', 'th', 'dt']);

/** How many levels of wrappers may lie between a field and a text that is taken for its caption. */
const LEVELS = {
  /** Above a field, for a text that is outside its form or region. */
  leading: 3,
  /** Above a field, for a text after it. */
  trailing: 2,
  /** By which a `label`, `th` or `dt` may be farther off than the last text before the field. */
  captionBeyondLast: 4,
  /** By which the text before a field may be farther off than the one after it. */
  leadBeyondTrail: 2,
};

/** Works out what each field of a page is called, and which other text stands by it. */
export class CaptionFinder {
  /** By field index, the `label` elements that name it. */
  private readonly labels = new Map<number, FlowPlace[]>();
  private readonly attachedLabels = new Set<FlowPlace | undefined>();
  private readonly columnHeaders = new Map<FlowPlace | undefined, FlowPlace>();
  private readonly legends = new Map<FlowPlace, string>();
  private readonly help: HelpFinder;

  constructor(
    private readonly flow: Flow,
    private readonly names: Names,
  ) {
    this.help = new HelpFinder(flow, names);
    this.attachLabels();
    this.findColumnHeaders();
  }

  captionsOf(index: number): Captions {
    const { fields, texts } = this.flow;
    const { place, textsBefore, heading } = fields[index];
    const from = Math.max(textsBefore - TEXTS_BEFORE, fields[index - 1]?.textsBefore ?? 0);
    const to = Math.min(textsBefore + TEXTS_AFTER, fields[index + 1]?.textsBefore ?? texts.length);
    const before = this.linesBetween(from, textsBefore);
    const after = this.linesBetween(textsBefore, to);

    const declared = this.declaredLabel(index);
    const nearby = declared ? undefined : this.nearbyLine(index, before, after);
    const isOther = (line: Line): boolean => line !== nearby;
    return {
      label: declared?.label ?? nearby?.text ?? '',
      labelSource: declared?.labelSource ?? (nearby ? 'nearby' : 'none'),
      before: before.findLast(isOther)?.text ?? '',
      after: after.find(isOther)?.text ?? '',
      help: this.help.helpOf(index, this.labels.get(index) ?? []),
      section: this.legendOf(place.group) || (heading ? this.names.labelTextOf(heading) : ''),
    };
  }

  private declaredLabel(index: number): DeclaredLabel | undefined {
    const { place } = this.flow.fields[index];
    const labels = this.labels.get(index)?.map(({ element }) => this.names.labelTextOf(element));
    const header = this.columnHeaders.get(place.cell);
    return (
      worded(
        labels?.find((text) => HAS_WORD.test(text)),
        'label',
      ) ??
      worded(this.names.ariaNameOf(place.element), 'aria') ??
      worded(readable(attributeOf(place.element, 'aria-label') ?? ''), 'aria') ??
      worded(header && this.names.labelTextOf(header.element), 'header')
    );
  }

  /** The line that the layout ties to a field: the one that shares the closest wrapper with it. */
  private nearbyLine(index: number, before: Line[], after: Line[]): Line | undefined {
    const { fields } = this.flow;
    const { place } = fields[index];
    const closeness = (line: Line | undefined, field: FlowPlace | undefined): number =>
      line && field ? sharedDepth(line.place, field) : -1;
    const isUsable = (line: Line, neighbour: FlowPlace | undefined): boolean =>
      line.place.block.element.tag !== 'button' && closeness(line, place) >= closeness(line, neighbour);

    const leading = before.filter((line) => isUsable(line, fields[index - 1]?.place));
    const last = leading.at(-1);
    // Help text, or the current value of a custom select, often stands between a caption and its field.
    const caption = leading.findLast((line) => CAPTION_TAGS.has(line.place.block.element.tag));
    const isCaptionNear = closeness(last, place) - closeness(caption, place) <= LEVELS.captionBeyondLast;
    const lead = caption && isCaptionNear ? caption : last;
    const trail = after.length > 0 && isUsable(after[0], fields[index + 1]?.place) ? after[0] : undefined;

    const leadCloseness = closeness(lead, place);
    const trailCloseness = closeness(trail, place);
    if (isCheckable({ type: inputTypeOf(place.element) }))
      return trailCloseness >= leadCloseness ? trail : lead;

    // After any other field, text is its caption only as a floating label, or for want of anything else.
    const isOwn =
      trailCloseness > closeness(trail, fields[index + 1]?.place) &&
      trailCloseness >= place.depth - LEVELS.trailing;
    const isLeadFar = leadCloseness < trailCloseness - LEVELS.leadBeyondTrail;
    const isLabel = trail?.place.label !== undefined && trailCloseness > leadCloseness;
    if (isOwn && (isLabel || isLeadFar)) return trail;
    return lead && (leadCloseness >= place.region.depth || leadCloseness >= place.depth - LEVELS.leading)
      ? lead
      : undefined;
  }

  /** Joins texts into lines, leaving out the labels that name a field and the lines without a word. */
  private linesBetween(from: number, to: number): Line[] {
    const { texts } = this.flow;
    const lines: Line[] = [];
    for (let index = from; index < to;) {
      const { place } = texts[index];
      let { text } = texts[index];
      while (++index < to && texts[index].continues) text += ` ${texts[index].text}`;
      if (!this.attachedLabels.has(place.label) && HAS_WORD.test(text))
        lines.push({ text: readable(text), place });
    }
    return lines;
  }

  private legendOf(group: FlowPlace | undefined): string {
    if (!group) return '';
    let legend = this.legends.get(group);
    if (legend === undefined) {
      const child = group.element.children.find(
        (each): each is TreeElement => typeof each !== 'string' && each.tag === 'legend',
      );
      legend =
        (child ? this.names.labelTextOf(child) : this.names.ariaNameOf(group.element)) ||
        this.legendOf(group.parent?.group);
      this.legends.set(group, legend);
    }
    return legend;
  }

  /** Pages repeat ids and point `for` at names, so a label takes the nearest field that matches either. */
  private attachLabels(): void {
    if (this.flow.labels.length === 0) return;
    const [byId, byName] = ['id', 'name'].map((attribute) => this.fieldsBy(attribute));
    for (const label of this.flow.labels) {
      const target = attributeOf(label.element, 'for') ?? '';
      const named = byId.get(target) ?? (label.fieldCount > 0 ? undefined : byName.get(target));
      if (!named && label.fieldCount === 0) continue;
      const index = named ? this.nearest(named, label) : label.fieldsBefore;
      const labels = this.labels.get(index);
      if (labels) labels.push(label);
      else this.labels.set(index, [label]);
      this.attachedLabels.add(label);
    }
  }

  private fieldsBy(attribute: string): Map<string, number[]> {
    const indices = new Map<string, number[]>();
    this.flow.fields.forEach(({ place }, index) => {
      const key = attributeOf(place.element, attribute);
      if (!key) return;
      const known = indices.get(key);
      if (known) known.push(index);
      else indices.set(key, [index]);
    });
    return indices;
  }

  /** Of the fields just before and just after a label, the one that shares the closer wrapper with it. */
  private nearest(indices: number[], label: FlowPlace): number {
    if (indices.length === 1) return indices[0];
    let [low, high] = [0, indices.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (indices[middle] < label.fieldsBefore) low = middle + 1;
      else high = middle;
    }
    const [previous, next] = [indices[Math.max(low - 1, 0)], indices[low]];
    const closeness = (index: number): number => sharedDepth(label, this.flow.fields[index].place);
    return closeness(previous) > closeness(next) ? previous : next;
  }

  /** A cell's caption is above it: in a row of `th`, or in the row before one that has several fields. */
  private findColumnHeaders(): void {
    const tables = new Map<FlowPlace | undefined, { header?: FlowPlace[]; above?: FlowPlace[] }>();
    for (const [row, cells] of this.flow.rows) {
      const table = tables.get(row.parent?.parent) ?? {};
      tables.set(row.parent?.parent, table);
      if (row.fieldCount === 0) {
        table.above = cells;
        if (cells.length > 1 && cells.every(({ element }) => element.tag === 'th')) table.header = cells;
        continue;
      }
      const filled = cells.filter(({ fieldCount }) => fieldCount > 0);
      const isGrid = filled.length > 1 && cells[0].fieldCount > 0;
      const captions = isGrid ? (table.above ?? table.header) : cells.length > 2 ? table.header : undefined;
      if (captions?.length === cells.length) {
        cells.forEach(
          (cell, column) => cell.fieldCount === 1 && this.columnHeaders.set(cell, captions[column]),
        );
      }
      table.above = undefined;
    }
  }
}

function worded(label: string | undefined, labelSource: Field['labelSource']): DeclaredLabel | undefined {
  return label && HAS_WORD.test(label) ? { label, labelSource } : undefined;
}
