// A `form` may have no field in its own file: a partial, a helper or a form class renders them.
import { dangerPhrases } from '../../analysis/clickables/danger-phrases.js';
import type { Clickable } from '../../analysis/clickables/clickable.js';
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

/** `clickables` are those of the whole tree, where the caller has found them already. */
export function fieldlessForms(
  { tree, forms }: Analysis,
  clickables?: Clickable<SourceElement>[],
): FieldlessForm[] {
  const withFields = new Set(forms.map(({ element }) => element));
  const all = elementsUnder(tree);
  const elements = all.filter((element) => element.tag === 'form' && !withFields.has(element));
  if (elements.length === 0) return [];

  const buttonsOf = new Map(elements.map((form) => [form, [] as (SourceButton & { harms: boolean })[]]));
  const isOwnButton = (element: SourceElement): boolean =>
    element.form !== undefined &&
    buttonsOf.has(element.form) &&
    controlRole(element.tag, attributeOf(element, 'type')) === 'button';
  // Finding a page's clickables takes several times as long as reading it, and many such forms have no button.
  clickables ??= all.some(isOwnButton) ? findClickables<SourceElement>(tree) : [];
  for (const { element, text, danger } of clickables) {
    if (!element.form || !isOwnButton(element)) continue;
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
