// The assertions that end a form's test. A confirmation is no proof, since an app may give one for a save that it drops.
import { MASK } from '../../crawl/redactor.js';
import type { ShownValue, Step } from '../../crawl/trace.js';
import { FormCode, type FormStep, inputWith } from './form-code.js';
import { type Crawled, formStep, type Journey } from './journey.js';

/** The best that the crawl has seen: the entered text on the next page, the record on another, or the next page's sign. */
export function proveAccepted(journey: Journey, crawled: Crawled, index: number): void {
  const { code, lines } = journey;
  const step = formStep(crawled.trace.steps[index]);
  if (expectEnteredTexts(journey, crawled, step)) return;
  // A wizard's first step has named the record.
  const { tag } = formStep(crawled.trace.steps[crawled.origins.firstStepOf(index)]).sent;
  const hasOwnTag = code.variables.has(tag);
  const heading = hasOwnTag
    ? step.signs?.find(({ role, name }) => role === 'heading' && name.includes(tag))
    : undefined;
  const list = hasOwnTag && !heading ? pageWithRecord(journey, crawled, step, tag) : undefined;
  if (list) journey.load(code.text(journey.relative(list.url)));
  const isShown = hasOwnTag && !heading && (list || step.shows?.includes(tag));
  const check = isShown
    ? code.expectText(code.text(tag))
    : code.expectSign(heading ?? crawled.titles.signOf(index));
  if (check) lines.push(check);
}

/** Returns whether the page that followed the form showed any. A field that the app no longer reads fails one of these. */
function expectEnteredTexts({ code, lines }: Journey, { trace }: Crawled, step: FormStep): boolean {
  const { action, sent, from = 0 } = step;
  const { shown, alsoShown = [], confirmations } = sent;
  const form = new FormCode(code, step, trace.access);
  const isLasting = ({ value, in: place }: ShownValue): boolean =>
    // What a search finds depends on the records that the app has.
    !value.includes(MASK) && (action.permit !== 'search' || place === 'field');
  if (!shown || !isLasting(shown)) return false;

  const isByScript = step.status === undefined;
  const mayBeEcho = isByScript || confirmations.some((said) => said.includes(shown.value));
  const origin = trace.steps[from];
  const isEditedInPlace =
    action.permit === 'edit' && isByScript && origin.isAddressable && step.url === origin.url;
  const canReload = (step.isAddressable || isEditedInPlace) && trace.access?.keptIn !== 'page';
  if (mayBeEcho && canReload && action.permit !== 'search') lines.push('await page.reload();');

  const textOf = (each: ShownValue): string => {
    const input = inputWith(each, step);
    return input?.value === each.value ? form.valueOf(input) : code.text(each.value, { keepsEdits: true });
  };
  const others = alsoShown.filter(isLasting);
  const hasRow = others.some((each) => each.in === 'row');
  if (hasRow) lines.push(`const row = page.getByRole('row').filter({ hasText: ${textOf(shown)} }).last();`);
  for (const each of hasRow ? others : [shown, ...others]) {
    const field = each.in === 'field' && inputWith(each, step)?.locator;
    if (field) lines.push(`await expect(${code.locator(field)}).toHaveValue(${textOf(each)});`);
    else if (each.in === 'row') lines.push(`await expect(row).toContainText(${textOf(each)});`);
    else lines.push(code.expectText(textOf(each)));
  }
  return true;
}

/** The first page that showed a form's record outside its confirmation, and that the test can load. */
function pageWithRecord(
  { code }: Journey,
  { trace, origins }: Crawled,
  own: FormStep,
  tag: string,
): Step | undefined {
  // A page may echo a name from its own address, as a wiki does for a page that it lacks.
  const canLoad = (url: string): boolean =>
    origins.isLasting(url) &&
    !url.toLowerCase().includes(tag) &&
    origins.makersOfNames(url).every((maker) => code.variables.has(formStep(trace.steps[maker]).sent.tag));
  const isConfirmation = own.sent.confirmations.some((said) => said.toLowerCase().includes(tag));
  if (own.shows?.includes(tag) && !isConfirmation) return undefined;
  return trace.steps.find(
    ({ role, isAddressable, action, shows, url }) =>
      role === own.role && isAddressable && action.kind === 'link' && shows?.includes(tag) && canLoad(url),
  );
}
