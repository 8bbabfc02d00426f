// A `form` may have no field in its own file: a partial, a helper or a form class renders them.
import { dangerPhrases } from '../../analysis/clickables/danger-phrases.js';
import { findClickables } from '../../analysis/clickables/find.js';
import type { Analysis } from '../../analysis/scan/scanner.js';
import { controlRole } from '../../page/form.js';
import { attributeOf, elementsUnder, type SourceElement } from '../../page/tree.js';
import type { SourceButton } from './submit-button.js';

export interface FieldlessForm {
  element: SourceElement;
  buttons: SourceButton[];
  /** It is no more than a button that logs out or destroys data. */
  isDangerous: boolean;
}

export function fieldlessForms({ tree, forms }: Analysis): FieldlessForm[] {
  const withFields = new Set(forms.map(({ element }) => element));
  const elements = elementsUnder(tree).filter(
    (element) => element.tag === 'form' && !withFields.has(element),
  );
  if (elements.length === 0) return [];

  const buttonsOf = new Map(elements.map((form) => [form, [] as (SourceButton & { harms: boolean })[]]));
  for (const { element, text, danger } of findClickables<SourceElement>(tree)) {
    if (!element.form || controlRole(element.tag, attributeOf(element, 'type')) !== 'button') continue;
    const harms = danger !== undefined && danger.kind !== 'leaves';
    buttonsOf.get(element.form)?.push({ element, caption: text, harms });
  }
  const phrases = dangerPhrases();
  return [...buttonsOf].map(([element, buttons]) => {
    const onward = buttons.filter(({ caption }) => !phrases.backsOut(caption));
    const isDangerous =
      onward.length > 0
        ? onward.every(({ harms }) => harms)
        : ['action', 'id'].some((name) => phrases.inText(attributeOf(element, name) ?? ''));
    // Fields that cannot be read may make it any form: "Send reset email" only sounds destructive.
    const hasUnread = tree.notes.some(({ start }) => element.start <= start && start < element.end);
    return { element, buttons, isDangerous: isDangerous && !hasUnread };
  });
}
