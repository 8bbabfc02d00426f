import type { Note, SourceElement } from '../../../page/tree.js';
import { addToGroup } from '../../../text/group-by.js';
import type { UnreadNode } from '../nodes.js';

/** Works out which forms have fields that the template does not show. A form is named by its place in the tree. */
export class UnreadForms {
  private readonly withFields = new Set<number | undefined>();
  private readonly sources = new Map<number, UnreadNode[]>();

  addField(form: number | undefined): void {
    this.withFields.add(form);
  }

  get hasLooseFields(): boolean {
    return this.withFields.has(undefined);
  }

  addSource(form: number, source: UnreadNode): void {
    addToGroup(this.sources, form, source);
  }

  /**
   * A note at each source of fields. One that only may have any gets a note where the form has no other field or
   * source.
   */
  notes(elementAt: (place: number) => SourceElement): Note[] {
    return [...this.sources].flatMap(([place, sources]) => {
      const form = elementAt(place);
      const strong = sources.filter(({ fields }) => fields !== 'possible');
      const noted = strong.length > 0 || this.withFields.has(place) ? strong : sources.slice(0, 1);
      return noted.map(({ name, fields, start, end }) => {
        const subject = name === 'for' ? 'This loop' : `\`${name}\``;
        const verb = fields === 'certain' ? 'renders' : 'may render';
        const message = `${subject} ${verb} fields that are defined outside this template. Scan the rendered page to see them.`;
        return { file: form.file, start, end, message, form, isFormObject: fields === 'certain' };
      });
    });
  }
}
