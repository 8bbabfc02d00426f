import { isCheckable } from '../../page/form.js';
import { checkLimit, LIMITS } from '../../page/limits.js';
import { inputTypeOf } from '../../page/role.js';
import type { SourceElement, SourceTree, TreeElement } from '../../page/tree.js';
import {
  CONFIDENCE,
  type Clickable,
  type ClickableFacts,
  type ClickableOptions,
  type ClickEvidence,
} from './clickable.js';
import { findDangers } from './danger.js';
import { declaredEvidence, isField, nativeEvidence } from './declared.js';
import { guess, hasHandCursor } from './guesses.js';
import { hasAttribute, onlyChild, ClickSurvey } from './survey.js';
import { positionsIn, type Position } from '../../text/lines.js';

const NEVER_GUESSED = new Set(
  '#root html body main form table tbody thead ul ol input iframe template'.split(' '),
);
/** A small element with more in it may be a bar of controls. */
const MAX_PARTS_OF_CONTROL = 4;

/** Finds what can be clicked under `root`, in document order. */
export function findClickables<E extends TreeElement>(
  root: E,
  options: ClickableOptions = {},
): Clickable<E>[] {
  const survey = new ClickSurvey(root);
  const wrappers = markDeclared(survey);
  markStandIns(survey);
  markGuessed(survey, wrappers);

  const captions = new Map<TreeElement, string>();
  for (const element of survey.elements)
    if (survey.evidence.has(element)) captions.set(element, survey.captionOf(element));
  const dangers = findDangers(survey, captions, options.url);

  const clickables: Clickable<E>[] = [];
  for (const [element, text] of captions) {
    const evidence = survey.evidence.get(element);
    if (!evidence || survey.isDisabled(element)) continue;
    const { confidence, reason, native } = evidence;
    const hidden = survey.names.sight.isHidden(element);
    const clickable: Clickable<E> = { element: element as E, text, confidence, reason, native, hidden };
    if (dangers.has(element)) clickable.danger = dangers.get(element);
    clickables.push(clickable);
  }
  return clickables;
}

function mark({ evidence }: ClickSurvey, element: TreeElement, found: ClickEvidence): void {
  if (!evidence.has(element)) evidence.set(element, found);
  checkLimit(evidence.size, LIMITS.clickables, 'clickables in one page');
}

/** Marks the declared clickables, and returns the elements that hold one, or a field. */
function markDeclared(survey: ClickSurvey): Set<TreeElement> {
  const wrappers = new Set<TreeElement>();
  // As in `<li role="tab"><a href="#one">One</a></li>`, where one click serves both.
  const onlyWraps = (element: TreeElement): boolean => {
    const child = onlyChild(element);
    return child !== undefined && survey.evidence.get(child)?.native === true;
  };
  for (const element of survey.backwards()) {
    const evidence = declaredEvidence(element);
    if (evidence && (evidence.confidence >= CONFIDENCE.handler || !onlyWraps(element)))
      mark(survey, element, evidence);
    if (element.parent && (evidence || wrappers.has(element) || isField(element)))
      wrappers.add(element.parent);
  }
  return wrappers;
}

/** A styled switch or choice hides its input, and takes the clicks on its label. */
function markStandIns(survey: ClickSurvey): void {
  const { sight } = survey.names;
  for (const element of survey.elements) {
    if (!isCheckable({ type: inputTypeOf(element) }) || !sight.isHidden(element)) continue;
    const label = sight.shownLabelOf(element);
    if (label && !survey.isDisabled(element))
      mark(survey, label, nativeEvidence('is the label of a hidden choice'));
  }
}

function markGuessed(survey: ClickSurvey, wrappers: Set<TreeElement>): void {
  // A small control has no other in it; a row or a card may.
  const parts = new Set<TreeElement>();
  const isPart = ({ parent }: TreeElement): boolean => {
    if (!parent) return false;
    const evidence = survey.evidence.get(parent);
    return parts.has(parent) || (evidence !== undefined && (evidence.native || isOneControl(parent, survey)));
  };
  const candidates = survey.elements.filter((element) => {
    if (isPart(element)) parts.add(element);
    return !survey.evidence.has(element) && !parts.has(element) && mayBeGuessed(element, survey, wrappers);
  });

  const guesses = guess(survey, candidates);
  dropWrappers(survey, guesses);
  for (const element of survey.elements) {
    const evidence = guesses.get(element);
    if (isPart(element)) parts.add(element);
    else if (evidence) mark(survey, element, evidence);
  }
}

function isOneControl(element: TreeElement, survey: ClickSurvey): boolean {
  return survey.isSmall(element) && survey.extentOf(element).size <= MAX_PARTS_OF_CONTROL;
}

function mayBeGuessed(element: TreeElement, survey: ClickSurvey, wrappers: Set<TreeElement>): boolean {
  if (NEVER_GUESSED.has(element.tag) || isField(element)) return false;
  if (element.tag === 'label' && (hasAttribute(element, 'for') || wrappers.has(element))) return false;
  // A row with a hand cursor and text of its own is clickable beside the buttons in it. A name alone does not show that.
  return !wrappers.has(element) || (hasHandCursor(element) && survey.ownText(element) !== '');
}

/** Drops a guess that only wraps others: a small one that holds two, or a large one that holds one with its own reason. */
function dropWrappers(survey: ClickSurvey, guesses: Map<TreeElement, ClickEvidence>): void {
  // The first two guesses inside each element, which is all that the test needs.
  const held = new Map<TreeElement, ClickEvidence[]>();
  for (const element of survey.backwards()) {
    const inner = held.get(element) ?? [];
    held.delete(element);
    const reason = guesses.get(element)?.reason;
    const isWrapper =
      reason &&
      (isOneControl(element, survey) ? inner.length > 1 : inner.some((each) => each.reason === reason));
    if (isWrapper) guesses.delete(element);
    const own = guesses.get(element);
    const { parent } = element;
    if (parent && (own || inner.length > 0))
      held.set(parent, [...(held.get(parent) ?? []), ...(own ? [own] : inner)].slice(0, 2));
  }
}

export interface LocatedClickable extends Position, ClickableFacts {
  tag: string;
}

/** The clickables of a page or template, each with its place in the source. */
export function locateClickables(
  source: string,
  tree: SourceTree,
  options?: ClickableOptions,
): LocatedClickable[] {
  const positionOf = positionsIn(source);
  return findClickables<SourceElement>(tree, options).map(({ element, ...facts }) =>
    // Spreading would give each result a shape of its own, at several times the memory.
    Object.assign(positionOf(element.start), { tag: element.tag }, facts),
  );
}
