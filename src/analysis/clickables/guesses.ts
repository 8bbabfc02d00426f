import { TEST_ID_ATTRIBUTES } from '../../page/selectors.js';
import type { TreeElement } from '../../page/tree.js';
import { CONFIDENCE, type ClickEvidence } from './clickable.js';
import { CLICKABLE_ROLES, scripted } from './declared.js';
import { findLookAlikes } from './look-alikes.js';
import { nameSimilarities } from './name-similarity.js';
import {
  attribute,
  classesOf,
  findInAttributes,
  firstChildren,
  hasAttribute,
  type ClickSurvey,
} from './survey.js';

const POINTER_STYLE = /cursor\s*:\s*pointer/i;
/** `cursor-pointer`, `clickable-row` and the like, but not `non-clickable`. They count on a row or a card of any size. */
const POINTER_CLASS =
  /^(?!.*no[nt]?[-_](?:click|select))(?:(?:tw-)?cursor-pointer|(?:[\w-]*[-_])?(?:clickable|selectable)(?:[-_](?:row|card|item)|___[\w-]{5})?)$/;
/** `sortable` and `sort-asc`, but not `no-sort` or `unsortable`. */
const SORTING_CLASS = /^(?!.*(?:no|un|disabled|false|none)).*sort/i;
const RECORD_KEY = /^data-(?:\w+-)?(?:id|index|key|value)$/;
/** Data attributes that frameworks and test tools put on anything. */
const BOOKKEEPING = /^data-(?:v-|react|test|cy$|qa|ng-|aos|wow|src|lazy|icon|original|toggle|bs-|placement)/;
const COMPONENT_ATTRIBUTES = ['id', 'data-role', 'data-component', 'data-slot', ...TEST_ID_ATTRIBUTES];
const ICON_FONT = /^material-(?:icons|symbols)/;
/** So many siblings show whether an element is one of a series. */
const SERIES_SAMPLE = 3;

/** The best evidence, short of a declaration, for each candidate that has any. */
export function guess(survey: ClickSurvey, candidates: TreeElement[]): Map<TreeElement, ClickEvidence> {
  // A column's heading is named after its cells, and is no control: `<th class="delete">`.
  const isSmall = (element: TreeElement): boolean => survey.isSmall(element) && element.tag !== 'th';
  const names = new Set<string>();
  const styled: TreeElement[] = [];
  for (const element of candidates) {
    if (element.rendering || !isSmall(element)) continue;
    for (const name of namesOf(element, survey)) names.add(name);
    if (hasAttribute(element, 'class')) styled.push(element);
  }
  const similarities = nameSimilarities(names);
  const lookAlikes = findLookAlikes(survey, styled);

  const byName = (element: TreeElement): ClickEvidence | undefined => {
    const name = isSmall(element) && namesOf(element, survey).find((each) => similarities.get(each));
    return name
      ? scripted(CONFIDENCE.name * (similarities.get(name) ?? 0), `is named like a control: ${name}`)
      : undefined;
  };
  const byLook = (element: TreeElement): ClickEvidence | undefined => {
    const alike = lookAlikes.get(element);
    if (!alike) return undefined;
    const selector = [alike.model.tag, ...classesOf(alike.model)].join('.');
    return scripted(CONFIDENCE.look * alike.similarity, `looks like the page's ${selector}`);
  };

  const guesses = new Map<TreeElement, ClickEvidence>();
  for (const element of candidates) {
    const byMarkup = (): ClickEvidence | undefined =>
      byName(element) ?? byLook(element) ?? byShape(element, survey);
    // On a live page the cursor is known, and a control without a hand is rare. Only files need the other clues.
    const evidence = byCursor(element) ?? (element.rendering ? undefined : byMarkup());
    if (evidence) guesses.set(element, evidence);
  }
  return guesses;
}

function namesOf(element: TreeElement, survey: ClickSurvey): string[] {
  if (element.attributes.length === 0 && element.tag !== 'mat-icon') return [element.origin ?? element.tag];
  const classes = classesOf(element);
  const isIconFont = element.tag === 'mat-icon' || classes.some((name) => ICON_FONT.test(name));
  return [
    ...classes,
    ...COMPONENT_ATTRIBUTES.map((name) => attribute(element, name)),
    element.origin ?? element.tag,
    // Component libraries note what they rendered: `data-pc-name="tab"`.
    findInAttributes(element, (name, value) => (isComponentNote(name, value) ? value : undefined)) ?? '',
    isIconFont ? `icon-${survey.ownText(element)}` : '',
  ].filter(Boolean);
}

function isComponentNote(name: string, value: string): boolean {
  return CLICKABLE_ROLES.has(value) && name.startsWith('data-') && !/toggle|track|event|analytics/.test(name);
}

export function hasHandCursor(element: TreeElement): boolean {
  const { rendering } = element;
  if (rendering) return rendering.pointer;
  return (
    POINTER_STYLE.test(attribute(element, 'style')) ||
    classesOf(element).some((name) => POINTER_CLASS.test(name))
  );
}

function byCursor(element: TreeElement): ClickEvidence | undefined {
  // A computed cursor is inherited: the control is where the hand begins.
  const begins = hasHandCursor(element) && !element.parent?.rendering?.pointer;
  return begins ? scripted(CONFIDENCE.handCursor, 'shows a hand cursor') : undefined;
}

function byShape(element: TreeElement, survey: ClickSurvey): ClickEvidence | undefined {
  if (element.tag === 'a') {
    const isTarget =
      hasAttribute(element, 'name') || (survey.isEmpty(element) && classesOf(element).length === 0);
    return isTarget ? undefined : scripted(CONFIDENCE.bareLink, 'is a link without an address');
  }
  const sorts = (): boolean =>
    hasAttribute(element, 'aria-sort') || classesOf(element).some((name) => SORTING_CLASS.test(name));
  if (element.tag === 'th' && sorts()) return scripted(CONFIDENCE.sortsOrExpands, 'sorts its column');
  if (hasAttribute(element, 'aria-expanded') && hasAttribute(element, 'aria-controls')) {
    return scripted(CONFIDENCE.sortsOrExpands, 'expands and collapses something');
  }
  if (attribute(element, 'tabindex') === '0' && !hasAttribute(element, 'role') && survey.isSmall(element)) {
    return scripted(CONFIDENCE.focusable, 'takes the keyboard focus');
  }
  if (attribute(element, 'draggable') === 'true') return scripted(CONFIDENCE.draggable, 'can be picked up');
  const key = findInAttributes(element, (name) => (isKey(element, name, survey) ? name : undefined));
  if (!key || !element.parent) return undefined;
  const others = firstChildren(element.parent, SERIES_SAMPLE).filter((other) => other !== element);
  if (!others.some((other) => hasAttribute(other, key))) return undefined;
  return scripted(CONFIDENCE.series, `is one of a series that a script tells apart by ${key}`);
}

/** An empty element, such as a swatch or a carousel's dot, has its data for a script alone. */
function isKey(element: TreeElement, name: string, survey: ClickSurvey): boolean {
  if (!name.startsWith('data-') || BOOKKEEPING.test(name)) return false;
  return RECORD_KEY.test(name) || (survey.isEmpty(element) && element.tag !== 'img');
}
