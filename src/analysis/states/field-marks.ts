import { isCheckable } from '../../page/form.js';
import { checkLimit, LIMITS } from '../../page/limits.js';
import { attributeOf } from '../../page/tree.js';
import { ERROR } from '../../page/conventions/traits.js';
import { KIND } from './marks.js';
import { stableName } from '../../page/conventions/class-names.js';
import type { OutlineBuilder } from './outline-builder.js';
import { IN_DATA_TABLE, IN_FILTER, IN_FORM, IN_FRAME, IN_RECORD } from './place.js';
import type { Box } from './box.js';

interface SeenField {
  box: Box;
  type: string;
  place: number;
  /** The number of its form on the page. */
  form: number;
  startsForm: boolean;
  /** How many fields share its type and name. */
  count: number;
}

/** Marks a page's fields once all are known: one that is in every row of a list comes with the data. */
export class FieldMarker {
  private readonly fields = new Map<string, SeenField>();
  /** Whether there is more to fill than filters. It is known after `finish`. */
  takesInput = false;
  private form = 0;
  private lastForm = 0;
  private label = '';

  constructor(private readonly outline: OutlineBuilder) {}

  startForm(): void {
    this.form++;
  }

  /** Names the next field, if nothing else does. */
  noteLabel(text: string): void {
    this.label = text;
  }

  add(box: Box, type: string, place: number): void {
    const name = this.nameOf(box, type, place);
    this.label = '';
    let key = `field ${type} ${name}`;
    const isInOtherForm = (this.fields.get(key)?.form ?? this.form) !== this.form;
    if (isInOtherForm && !(place & IN_RECORD)) key += ' again';

    const known = this.fields.get(key);
    if (known) {
      known.count++;
    } else {
      const { form, lastForm } = this;
      this.fields.set(key, { box, type, place, form, startsForm: lastForm !== form, count: 1 });
      checkLimit(this.fields.size, LIMITS.fields, 'fields in one page');
      this.outline.describe('controls', `${type} field`, name);
    }
    this.lastForm = this.form;

    if (box.traits & ERROR || attributeOf(box, 'aria-invalid') === 'true') {
      this.outline.markMode(KIND.error, `invalid ${name}`);
      this.outline.describe('regions', 'invalid field', name);
    }
  }

  finish(): void {
    for (const [key, { box, type, place, startsForm, count }] of this.fields) {
      const has = (attribute: string): boolean => attributeOf(box, attribute) !== null;

      const isPerRecord = place & IN_RECORD && count > 1 && type !== 'radio';
      const comesWithData =
        isPerRecord || has('readonly') || has('disabled') || (isCheckable({ type }) && place & IN_DATA_TABLE);
      const isFilter = place & IN_FILTER || type === 'search';
      this.takesInput ||= !isFilter && !comesWithData && !(place & IN_FRAME);
      // A field that its form neither sends nor requires is often part of a widget, and a select comes with its options.
      const isPartOfWidget = place & IN_FORM && !startsForm && !has('name') && !has('required');
      const isChoice = isCheckable({ type }) || type === 'select' || isPartOfWidget;
      const inputKind = isChoice ? KIND.choice : KIND.field;
      const kind = isFilter ? KIND.filter : inputKind;
      if (comesWithData) this.outline.mark(KIND.element, key, '', place);
      else if (isCheckable({ type })) this.outline.marks.add(kind, key);
      else this.outline.markMode(kind, key);
    }
  }

  private nameOf(box: Box, type: string, place: number): string {
    const sent = attributeOf(box, 'name') ?? attributeOf(box, 'formcontrolname') ?? '';
    // In a table, `rights[ann]` names a record; and a choice's label is often data.
    const own = stableName(place & IN_DATA_TABLE ? sent.split('[')[0] : sent);
    const label = isCheckable({ type }) ? '' : this.label;
    return (
      own || stableName(attributeOf(box, 'placeholder') || attributeOf(box, 'aria-label') || label || box.id)
    );
  }
}
