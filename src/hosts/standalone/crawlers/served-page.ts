// A page as a server sent it, for a crawler without a browser: the requests that its forms would send once filled.
import type { Clickable } from '../../../analysis/clickables/clickable.js';
import { findClickables } from '../../../analysis/clickables/find.js';
import { ChoiceIndex, realOptions } from '../../../analysis/values/choices.js';
import { isTyped } from '../../../analysis/values/groups.js';
import { shapeOf, withoutIds } from '../../../crawl/address.js';
import { rulingOnClick, rulingOnLink } from '../../../crawl/policy/control-policy.js';
import { isPassword } from '../../../crawl/policy/form-policy.js';
import type { Permit } from '../../../crawl/trace.js';
import { submitButton } from '../../../emit/targets/submit-button.js';
import { findForms, type FoundForm } from '../../../page/find-forms.js';
import { controlRole, isCheckable } from '../../../page/form.js';
import { attributeOf, elementsUnder, textContentOf, type SourceElement } from '../../../page/tree.js';
import { parseHtml } from '../../../read/html/parse.js';
import { entryOf, isOccupied, isWorthFilling, mannerOf } from '../../../runtime/intents.js';
import type { Entry } from '../../../runtime/live-field.js';
import { slotsOf, type Slot } from '../../../runtime/slots.js';
import { headingOf, unrenderedForm } from '../../../runtime/unrendered.js';
import { model } from '../../browser/model.js';
import { asPermitted, type SitePolicy } from './site-policy.js';

/** What a browser would send. */
export interface FormRequest {
  /** Equal for forms that differ only in their data. */
  key: string;
  permit: Permit;
  /** The address of the form's page, and the one that it is sent to. */
  page: string;
  url: string;
  method: 'GET' | 'POST';
  isMultipart: boolean;
  hasPassword: boolean;
  entries: { name: string; value: string | File; isSecret?: boolean }[];
}

export interface ServedPage {
  /** All its `form` elements, each with its request if it may be sent. */
  forms: { element: SourceElement; request?: FormRequest }[];
  /** The links that may be followed, and the addresses of the others. */
  links: { caption: string; url: string }[];
  refused: string[];
}

export async function readServedPage(html: string, url: string, policy: SitePolicy): Promise<ServedPage> {
  const tree = parseHtml(html);
  const elements = elementsUnder(tree);
  const baseElement = elements.find(({ tag }) => tag === 'base');
  const base = URL.parse((baseElement && attributeOf(baseElement, 'href')) ?? '', url)?.href ?? url;
  const clickables = findClickables<SourceElement>(tree, { url });
  const page: ServedPage = { forms: [], links: [], refused: [] };
  for (const { element, text: caption, danger } of clickables) {
    const href = element.tag === 'a' ? attributeOf(element, 'href') : null;
    const target = href && !href.startsWith('#') ? URL.parse(href, base)?.href : undefined;
    if (!target?.startsWith('http')) continue;
    const ruling = rulingOnLink({ caption, danger }, target, false, policy.rules);
    if (typeof ruling === 'string' && !policy.rules.scope.excludesControl(element))
      page.links.push({ caption, url: target });
    else page.refused.push(target);
  }
  const reader = new FormReader(policy, { url, base, heading: headingOf(tree), elements, clickables });
  const withFields = new Map(findForms(tree).map((found) => [found.element, found]));
  for (const element of elements.filter(({ tag }) => tag === 'form'))
    page.forms.push({ element, request: await reader.requestOf(element, withFields.get(element)) });
  return page;
}

interface ParsedPage {
  url: string;
  /** What its relative addresses start from. */
  base: string;
  heading: string;
  elements: SourceElement[];
  clickables: Clickable<SourceElement>[];
}

class FormReader {
  constructor(
    private readonly policy: SitePolicy,
    private readonly page: ParsedPage,
  ) {}

  /** `found` is absent for a form that is no more than a button. */
  async requestOf(form: SourceElement, found?: FoundForm): Promise<FormRequest | undefined> {
    const { policy, page } = this;
    const buttons = page.clickables
      .filter(
        ({ element }) =>
          element.form === form && controlRole(element.tag, attributeOf(element, 'type')) === 'button',
      )
      .map((button) => ({ ...button, caption: button.text }));
    const chosen = submitButton(buttons, found?.fieldElements ?? []);
    const button = buttons.find(({ element }) => element === chosen?.element);
    const action = (button && attributeOf(button.element, 'formaction')) || attributeOf(form, 'action');
    const target = action ? URL.parse(action, page.base) : new URL(page.url);
    if (!target || (!button && buttons.length > 0)) return undefined;
    if (button && policy.rules.scope.excludesControl(button.element)) return undefined;

    const face = { caption: button?.caption ?? '', danger: button?.danger };
    const shown = found && {
      ...face,
      read: unrenderedForm(found, (await model()).classify(found.form), page.url),
    };
    const permit = shown?.read.shown.length
      ? policy.permitFor(shown, { ...page, opener: '' })
      : rulingOnClick(face, false, policy.rules);
    if (typeof permit !== 'string' || permit === 'look') return undefined;

    const slots = shown
      ? await slotsOf(asPermitted(shown.read, permit), policy.sourcesFor(shown, page.url, permit))
      : [];
    const hidden = page.elements.filter(
      (element) =>
        element.form === form &&
        element.tag === 'input' &&
        !controlRole('input', attributeOf(element, 'type')),
    );
    const plain = [...hidden, ...(button ? [button.element] : [])].map((element) => ({
      element,
      value: attributeOf(element, 'value') ?? '',
    }));
    const filled = valuesOf(slots, found?.fieldElements ?? [], permit !== 'edit');
    // Rails lets a checkbox override the hidden input before it.
    const entries = [...plain, ...filled]
      .sort((a, b) => a.element.start - b.element.start)
      .map(({ element, ...entry }) => ({ ...entry, name: attributeOf(element, 'name') ?? '' }))
      .filter(({ name }) => name);
    const names = new Set(slots.map(({ field }) => withoutIds(field.attributes.name ?? '')));
    return {
      key: [shapeOf(target.href).steps.join('/'), face.caption, ...names].join(),
      permit,
      page: page.url,
      url: target.href,
      method: attributeOf(form, 'method')?.toUpperCase() === 'POST' ? 'POST' : 'GET',
      isMultipart: attributeOf(form, 'enctype')?.toLowerCase() === 'multipart/form-data',
      hasPassword: slots.some(isPassword),
      entries,
    };
  }
}

/** What each field sends, if anything. */
function valuesOf(
  slots: Slot[],
  elements: SourceElement[],
  isFilled: boolean,
): { element: SourceElement; value: string | File; isSecret: boolean }[] {
  const manner = mannerOf(slots);
  const first = slots.find(({ field, value }) => isTyped(field) && value.value !== null);
  const isDue = (slot: Slot): boolean =>
    slot.value.status === 'project' ||
    (!isOccupied(slot) && isWorthFilling(slot, manner, 'usual', slot === first));
  const entries = new Map(slots.map((slot) => [slot, isFilled && isDue(slot) ? entryOf(slot) : undefined]));
  return slots.flatMap((slot, index) => {
    const element = elements[index];
    const isOutvoted =
      slot.field.type === 'radio' && !entries.get(slot) && slot.group.some((one) => entries.get(one));
    const values = slot.field.disabled || isOutvoted ? [] : sentFor(slot, element, entries.get(slot));
    return values.map((value) => ({ element, value, isSecret: slot.value.env !== undefined }));
  });
}

function sentFor({ field, live }: Slot, element: SourceElement, entry?: Entry): (string | File)[] {
  if (isCheckable(field))
    return (entry && 'checked' in entry ? entry.checked : live.value) ? [field.attributes.value ?? 'on'] : [];
  if (entry && 'text' in entry) return [entry.text];
  if (entry && 'file' in entry) {
    const { name, mimeType, base64 } = entry.file;
    return [new File([Buffer.from(base64, 'base64')], name, { type: mimeType })];
  }
  if (field.tag === 'textarea') return [textContentOf(element)];
  if (field.tag === 'input') return field.type === 'file' ? [] : [String(live.value)];

  const options = realOptions(field);
  const wanted = entry && 'choices' in entry ? entry : { choices: [], orAny: false };
  const chosen =
    options.find(({ value }) => wanted.choices.includes(value)) ??
    new ChoiceIndex(options).match(wanted.choices) ??
    (wanted.orAny ? options[0] : undefined);
  if (chosen) return [chosen.value];
  if (!('multiple' in field.attributes)) return [String(live.value)];
  return field.options.flatMap(({ selected, value }) => (selected ? (value ?? '') : []));
}
