import { LiveTree } from '../../read/live/live-tree.js';
import { builtIn, documentOf, isElement, isWithin } from '../../read/live/nodes.js';
import {
  buttonsIn,
  buttonCaption,
  describeButtons,
  menuItemsIn,
  withRole,
  type LiveButton,
} from './buttons.js';
import { deepestAt } from './click-point.js';
import type { Elements } from './elements.js';
import { isFlagged, messagesIn, type Message } from './messages.js';
import {
  coverOf,
  dialogAround,
  isInMargin,
  selfAndAncestors,
  openerOf,
  sharedAncestor,
  spansWindow,
  topDialog,
} from './placement.js';

/** A form by its elements' numbers. `fields` are those in sight. */
export interface FormElements {
  element: number;
  fields: number[];
  /** Those of them that were given a value. */
  filled?: number[];
}

export type Button = Omit<LiveButton, 'element'> & {
  element: number;
  /** It lies in the part of the page that was asked for. */
  isWanted: boolean;
};

export type Captioned = Pick<Button, 'element' | 'caption'>;

export interface FormStanding {
  /** The dialog that holds the form. */
  dialog?: number;
  /** It lies in the page's header, footer or side bar. */
  isInMargin: boolean;
  /** The fields that a star or a class marks as required. */
  starred: number[];
}

export interface Said {
  messages: Message<number>[];
  /** The fields that the page marks as refused. */
  flagged: number[];
  dialog?: number;
}

/** How far above a field its wrapper, with its label and star, may be. */
const WRAPPER_LEVELS = 6;
/** `is-required`, `req` and `mandatory`, but not `not-required`, `required-false` or `required:border-red`. */
const REQUIRED_CLASS = /(?<!not|non|no)[-_\s]required(?![-_]?false|:)|\sreq\s|mandatory/i;
const MAX_LINKS = 2000;

/** Tells what stands around the fields: buttons, messages and covers. */
export class SceneAgent {
  constructor(private readonly elements: Elements) {}

  standings(forms: FormElements[]): FormStanding[] {
    const tree = new LiveTree();
    return forms.map(({ element, fields }) => {
      const present = this.present(fields);
      const first = present[0] ?? this.elements.at(element);
      const starred = starredAmong(present).map((field) => this.elements.numberOf(field));
      return {
        dialog: this.numberOf(dialogAround(first, tree)),
        isInMargin: isInMargin(first, tree),
        starred,
      };
    });
  }

  /** For each form, the buttons that might send it. */
  buttons(forms: FormElements[]): Button[][] {
    const tree = new LiveTree();
    const { root } = this.elements;
    const byDocument = new Map<Document, Element[]>();
    return forms.map(({ element, fields, filled = [] }) => {
      const form = this.elements.at(element);
      const document = documentOf(form);
      const buttons = byDocument.get(document) ?? buttonsIn(document, tree);
      byDocument.set(document, buttons);
      const present = this.present(fields);
      const own = new Set(present);
      return describeButtons(
        buttons.filter((button) => !own.has(button)),
        { form, fields: present, filled: this.present(filled) },
        tree,
      ).map((button) => ({
        ...button,
        element: this.elements.numberOf(button.element),
        isWanted: !isElement(root) || isWithin(button.element, root),
      }));
    });
  }

  said(fields: number[]): Said {
    const tree = new LiveTree();
    const present = this.present(fields);
    const documents = new Set([this.elements.root, ...present].map(documentOf));
    const messages = [...documents].flatMap((document) => messagesIn(document, present, tree));
    return {
      messages: messages.map((message) => ({
        ...message,
        element: this.elements.numberOf(message.element),
        field: this.numberOf(message.field),
      })),
      flagged: present.filter(isFlagged).map((field) => this.elements.numberOf(field)),
      dialog: this.numberOf(topDialog(documentOf(this.elements.root), tree)),
    };
  }

  /** The buttons of what covers an element, or undefined where nothing does. */
  cover(element: number): Captioned[] | undefined {
    const cover = coverOf(this.elements.at(element), new LiveTree());
    return cover && this.captioned((tree) => buttonsIn(cover, tree));
  }

  /** All buttons in sight. */
  allButtons(): Captioned[] {
    return this.captioned((tree) => buttonsIn(documentOf(this.elements.root), tree));
  }

  /** The buttons among a form's fields that are not marked to send it. */
  plainButtons({ element, fields }: FormElements): Captioned[] {
    const form = this.elements.at(element);
    const home =
      builtIn(form, 'localName') === 'form' ? form : (sharedAncestor(this.present(fields)) ?? form);
    return this.captioned((tree) =>
      withRole(home, /^button$/, tree).filter(
        (button) => !button.matches(':disabled, [type=submit], [type=reset]'),
      ),
    );
  }

  /** The items of the menu that is open. */
  menuItems(): Captioned[] {
    return this.captioned((tree) => menuItemsIn(documentOf(this.elements.root), tree));
  }

  focus(element: number): void {
    (this.elements.at(element) as HTMLElement).focus();
  }

  opener(element: number): number | undefined {
    return this.numberOf(openerOf(this.elements.at(element), new LiveTree()));
  }

  /** A click that no cover can take. */
  activate(element: number): void {
    (this.elements.at(element) as HTMLElement).click();
  }

  /** Clicks the empty layer that a menu lays over the page, if there is one. */
  clickBackdrop(): void {
    const corner = deepestAt(documentOf(this.elements.root), 1, 1) as HTMLElement | undefined;
    if (corner?.childNodes.length === 0 && spansWindow(corner)) corner.click();
  }

  /** The page's links, which show what records the app has. */
  links(): { path: string; text: string }[] {
    const links = [...builtIn(documentOf(this.elements.root), 'links')].slice(0, MAX_LINKS);
    return links.map((link) => ({ path: link.pathname, text: link.innerText.trim() }));
  }

  private captioned(find: (tree: LiveTree) => Element[]): Captioned[] {
    const tree = new LiveTree();
    return find(tree).map((button) => ({
      element: this.elements.numberOf(button),
      caption: buttonCaption(button, tree),
    }));
  }

  private present(numbers: number[]): Element[] {
    return numbers.flatMap((number) => this.elements.find(number) ?? []);
  }

  private numberOf(element: Element | undefined): number | undefined {
    return element && this.elements.numberOf(element);
  }
}

function starredAmong(fields: Element[]): Element[] {
  const counts = new Map<Element, number>();
  const lines = fields.map((field) => selfAndAncestors(field).slice(0, WRAPPER_LEVELS + 1));
  for (const field of fields)
    for (const outer of selfAndAncestors(field)) counts.set(outer, (counts.get(outer) ?? 0) + 1);
  return fields.filter((field, index) => {
    const wrapper =
      lines[index].findLast(
        (outer) => counts.get(outer) === 1 && !builtIn(outer, 'matches')('form, body, html'),
      ) ?? field;
    const labels = [...((field as HTMLInputElement).labels ?? []), ...wrapper.querySelectorAll('label')];
    const marked = [wrapper, ...labels, ...wrapper.querySelectorAll('[class*=req], [class*=mandatory]')];
    return (
      marked.some((element) => REQUIRED_CLASS.test(` ${element.getAttribute('class')} `)) ||
      labels.some(hasDrawnStar)
    );
  });
}

function hasDrawnStar(label: Element): boolean {
  return ['::before', '::after'].some((part) => getComputedStyle(label, part).content.includes('*'));
}
