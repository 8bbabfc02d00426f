import { isDialog } from '../../page/conventions/element.js';
import type { TreeElement } from '../../page/tree.js';
import type { Danger } from './clickable.js';
import { submissionDangers } from './danger-forms.js';
import { because, DangerSigns } from './danger-signs.js';
import { HANDLER_ATTRIBUTE, isField } from './declared.js';
import { attribute, classesOf, findInAttributes, onlyChild, type ClickSurvey } from './survey.js';

/** So many elements of a clickable are searched for an icon or a class that tells of danger. */
const MAX_PARTS = 12;
/** A dialog with more text is a screen of its own, not a question. */
const MAX_QUESTION_LENGTH = 400;
/** A question need not stand in a dialog. */
const QUESTION_CLASS = /confirm/i;
const ACTING_ATTRIBUTE = /^(?:data-(?:turbo-)?method|data-remote|(?:data-)?hx-(?:post|put|patch))$/;
/** An `href` that leads to no other page. */
const NO_ADDRESS = /^\s*(?:#|javascript:|$)/i;

/** What an element passes on to the clickables inside it. */
interface Inherited {
  /** A click also reaches the handlers around it. */
  bubbling?: Danger;
  question?: Danger;
}

/** Finds the dangers of the elements that have a caption. In doubt it marks one, since a missed click costs less than lost data. */
export function findDangers(
  survey: ClickSurvey,
  captions: Map<TreeElement, string>,
  url: string | undefined,
): Map<TreeElement, Danger> {
  const signs = new DangerSigns(url);
  const submissions = submissionDangers(survey, signs);
  const dangers = new Map<TreeElement, Danger>();

  // The caption "×" may have the `aria-label` "Delete row", or hidden text that says as much.
  const inOtherWords = (element: TreeElement, caption: string, isTitle: boolean): Danger | undefined =>
    [survey.names.ariaNameOf(element), survey.ownText(element)]
      .map((words) => (words && words !== caption ? signs.inCaption(words, isTitle) : undefined))
      .find(Boolean);

  const visit = (element: TreeElement, { bubbling, question }: Inherited): void => {
    const caption = captions.get(element);
    if (caption !== undefined) {
      const isTitle = isPlainLink(element);
      const inMarkup = ownDanger(element, survey, signs, isTitle) ?? bubbling;
      const danger = signs.inCaption(caption, isTitle) ?? inMarkup ?? inOtherWords(element, caption, isTitle);
      const answer = question && !isField(element) && !signs.phrases.backsOut(caption) ? question : undefined;
      const found = danger ?? submissions.get(element) ?? answer;
      if (found) dangers.set(element, found);
      // The text of a large clickable is its content, and says little of its handler.
      bubbling = survey.isSmall(element) ? danger : inMarkup;
    }
    if (!question && isQuestion(element, survey)) {
      const text = survey.ownText(element);
      question = because(signs.phrases.inText(text), `answers "${text}"`);
    }
    for (const child of element.children) if (typeof child !== 'string') visit(child, { bubbling, question });
  };
  visit(survey.root, {});
  return dangers;
}

/**
 * Whether it only goes to an address, and does not pose as a button. Its caption may then be the name of a
 * page.
 */
function isPlainLink(element: TreeElement): boolean {
  if (element.tag !== 'a' || NO_ADDRESS.test(attribute(element, 'href'))) return false;
  const acts = findInAttributes(
    element,
    (name) => HANDLER_ATTRIBUTE.test(name) || ACTING_ATTRIBUTE.test(name),
  );
  return !acts && !/btn|button/i.test(`${attribute(element, 'role')} ${attribute(element, 'class')}`);
}

/** In its own tag, in its icons, or in a wrapper that holds nothing else. */
function ownDanger(
  element: TreeElement,
  survey: ClickSurvey,
  signs: DangerSigns,
  isTitle: boolean,
): Danger | undefined {
  const { parent } = element;
  const parts = survey.ownParts(element, MAX_PARTS);
  const isWrapped = parent && onlyChild(parent) === element && parent.tag !== 'form';
  for (const part of isWrapped ? [...parts, parent] : parts) {
    const danger = signs.inTag(part, isTitle);
    if (danger) return danger;
  }
  return undefined;
}

function isQuestion(element: TreeElement, survey: ClickSurvey): boolean {
  const { textLength, size } = survey.extentOf(element);
  if (textLength > MAX_QUESTION_LENGTH || size === 0) return false;
  return isDialog(element) || classesOf(element).some((name) => QUESTION_CLASS.test(name));
}
