// Reading every row of a long list would take most of the time, and say nothing new of its screen.
import { attributeOf, type TreeElement } from '../../page/tree.js';
import type { Sight } from '../../page/visibility.js';
import type { Box } from './box.js';

/** The attributes in which records differ, and which change neither what is in sight nor what it is. */
const DATA_ATTRIBUTE =
  /^(id|href|src|srcset|alt|title|value|for|datetime|onclick|data-(?!state|(bs-)?toggle).*)$/;
/** Each of these says something of the screen, however like its siblings it is. */
const NEVER_SAMPLED = new Set(['select', 'textarea', 'label', 'th', 'h1', 'h2']);
/** A smaller one is a link or a button, which is known by its words. */
const LEAST_RECORD_SIZE = 3;

/** What a record must have to be built like another. */
interface Build {
  tag: string;
  /** Names and values in turn. Any value will do for null. */
  attributes: (string | null)[];
  concealed: boolean | undefined;
  /** Null stands for a text. */
  children: (Build | null)[];
}

/** The last two children that were read of one element: striped rows alternate. */
export class Samples {
  private readonly recent: { box: Box; build?: Build }[] = [];

  constructor(private readonly sight: Sight) {}

  add(box: Box): void {
    if (box.size < LEAST_RECORD_SIZE) return;
    if (this.recent.push({ box }) > 2) this.recent.shift();
  }

  /** A box that can stand for the element, as the two differ in their data alone. */
  builtLike(element: TreeElement): Box | undefined {
    for (const sample of this.recent) {
      // Most children are no records, and their own attributes show it.
      const { tag, attributes } = sample.box;
      if (tag !== element.tag || attributes.length !== element.attributes.length) continue;
      if (hasBuild(element, (sample.build ??= this.buildOf(sample.box.element)))) return sample.box;
    }
    return undefined;
  }

  private buildOf(element: TreeElement): Build {
    const { tag, attributes, children, rendering } = element;
    const isField =
      tag === 'input' && attributeOf(element, 'type') !== 'checkbox' && !this.sight.hides(element);
    return {
      // An empty tag matches no element, so a record that holds one of these is always read.
      tag: isField || NEVER_SAMPLED.has(tag) ? '' : tag,
      attributes: attributes.map((text, index) =>
        index % 2 && DATA_ATTRIBUTE.test(attributes[index - 1]) ? null : text,
      ),
      concealed: rendering?.concealed,
      children: children.map((child) => (typeof child === 'string' ? null : this.buildOf(child))),
    };
  }
}

function hasBuild(element: TreeElement, build: Build): boolean {
  const { attributes } = element;
  if (element.tag !== build.tag || attributes.length !== build.attributes.length) return false;
  for (let index = 0; index < attributes.length; index++) {
    if (build.attributes[index] !== null && build.attributes[index] !== attributes[index]) return false;
  }
  const { children } = element;
  if (children.length !== build.children.length || element.rendering?.concealed !== build.concealed)
    return false;
  for (let index = 0; index < children.length; index++) {
    const child = children[index];
    const inner = build.children[index];
    if (typeof child === 'string' ? inner !== null : inner === null || !hasBuild(child, inner)) return false;
  }
  return true;
}
