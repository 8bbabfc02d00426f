import { dangerPhrases } from '../../analysis/clickables/danger-phrases.js';
import type { FoundForm } from '../../page/find-forms.js';
import type { PageSelectors } from '../../page/selectors-page.js';
import { chooseSubmit, looksPrimary, type ButtonFacts } from '../../page/submit-button.js';
import { attributeOf, type SourceElement } from '../../page/tree.js';
import { Sight } from '../../page/visibility.js';
import { isSubmitHelper } from '../../page/xpaths.js';

export interface SourceButton {
  element: SourceElement;
  caption: string;
}

/** Attributes with which a button sends its form elsewhere, or unchecked. */
const DIVERTING = ['formaction', 'formnovalidate', 'asp-action', 'asp-page-handler'];

/** The button that a person would press to send these fields. */
export function submitButton(buttons: SourceButton[], fields: SourceElement[]): SourceButton | undefined {
  const sight = new Sight();
  const candidates = buttons.flatMap(({ element, caption }): (SourceButton & ButtonFacts)[] => {
    const attribute = (name: string): string | null => attributeOf(element, name);
    const type = attribute('type')?.toLowerCase();
    if (type === 'reset' || sight.hides(element)) return [];
    // Without a `form` in this file, a button that says so submits the one around the file.
    const submits = element.form ? type !== 'button' : type === 'submit' || isSubmitHelper(element.origin);
    const facts = {
      submits,
      isPrimary: looksPrimary(['class', 'variant', 'color'].map(attribute).join(' ')),
      diverts: DIVERTING.some((name) => attribute(name) !== null),
      distance: 0,
      fieldsAfter: fields.filter(({ start }) => start > element.start).length / (fields.length || 1),
    };
    return [{ element, caption, ...facts }];
  });
  return chooseSubmit(candidates, dangerPhrases());
}

export function submitButtonOf({ form, buttonElements, fieldElements }: FoundForm): SourceButton | undefined {
  const buttons = buttonElements.map((element, index) => ({ element, caption: form.buttons[index] }));
  return submitButton(buttons, fieldElements);
}

/** A button without a name is still "the submit button of this form", which outlasts its position. */
export async function submitSelector(
  button: SourceElement,
  { element, fieldElements, buttonElements }: FoundForm,
  selectors: PageSelectors,
): Promise<string | undefined> {
  const best = await selectors.best(button);
  if (!buttonElements.includes(button) || (best && !best.includes(':nth-of-type('))) return best;

  const kind = submitKind(button);
  const isInside = (inner: SourceElement | undefined): boolean =>
    inner === element ? element.tag === 'form' : inner !== undefined && isInside(inner.parent);
  const hasRival = buttonElements.some((other) => other !== button && submitKind(other) === kind);
  if (!kind || !isInside(button) || hasRival) return best;
  const form = selectors.own(element);
  if (form) return `${form} ${kind}`;
  for (const field of fieldElements.filter(isInside)) {
    const own = selectors.own(field);
    if (own) return `form:has(${own}) ${kind}`;
  }
  return best;
}

function submitKind(button: SourceElement): string | undefined {
  const type = attributeOf(button, 'type')?.toLowerCase();
  const { origin } = button;
  if (type === 'submit' || (!type && isSubmitHelper(origin))) return '[type="submit"]';
  // Any other component may give its button any type.
  return type === undefined && origin === undefined ? 'button:not([type])' : undefined;
}
