import { conventionsOf } from '../../page/conventions/element.js';
import { checkLimit, LIMITS } from '../../page/limits.js';
import { Names } from '../../page/name.js';
import type { TreeElement } from '../../page/tree.js';
import { hashPair, hashText } from '../../text/hash.js';
import { Box, type BoxLook } from './box.js';
import { Samples } from './samples.js';

/** The part of a page that is in sight. */
export interface PageView {
  /** In a long list, one box stands in the place of each later record that is built like it. */
  readonly root: Box;
  /** With every record as it is. */
  readonly whole: () => Box;
  readonly title: string;
  readonly names: Names;
}

const NOT_BLANK = /\S/;
/** So many children of an element are always read. Reading all the rows of a table would take most of the time. */
const SAMPLED_RECORDS = 6;

/** `ignored` has elements to leave out, with all that is in them. */
export function viewOf(page: TreeElement, ignored?: ReadonlySet<TreeElement>): PageView {
  const names = new Names();
  const looks = new Map<number, BoxLook>();
  let title: string | undefined;
  let isWhole = true;

  function boxOf(element: TreeElement, sampled: number): Box {
    const children = element.tag === 'svg' ? [] : element.children;
    // An array that grows leaves its smaller copies behind, and keeps spare room.
    const content = new Array<Box | string>(children.length);
    let count = 0;
    const samples = children.length > sampled ? new Samples(names.sight) : undefined;
    for (const child of children) {
      if (typeof child === 'string') {
        if (NOT_BLANK.test(child) && names.sight.shows(element, child)) content[count++] = child;
        continue;
      }
      if (ignored?.has(child) || child.tag === 'br' || child.tag === 'wbr') continue;
      const standIn = count >= sampled && samples?.builtLike(child);
      if (standIn) {
        content[count++] = standIn;
        isWhole = false;
      } else if (child.tag === 'title') {
        if (!names.sight.hides(child))
          title ??= child.children.filter((text) => typeof text === 'string').join('');
      } else if (!names.sight.hides(child)) {
        const box = (content[count++] = boxOf(child, sampled));
        samples?.add(box);
      }
    }
    if (count < content.length) content.length = count;
    return new Box(element, lookOf(element, looks), content);
  }

  const root = boxOf(page, SAMPLED_RECORDS);
  return { root, whole: () => (isWhole ? root : boxOf(page, Infinity)), title: title ?? '', names };
}

/** A box shares its look with an earlier one where it can, to save memory. `known` holds the last look by tag and classes. */
function lookOf(element: TreeElement, known: Map<number, BoxLook>): BoxLook {
  const { classes, id, traits } = conventionsOf(element);
  const kind = hashText(element.tag, classes.nameHash);
  const key = hashPair(kind, classes.hash);
  const last = known.get(key);
  const isAlike = last?.kind === kind && last.traits === traits && areAlike(last.classes, classes);
  if (isAlike && last.id === id) return last;
  const look = { classes: isAlike ? last.classes : classes, id, traits, kind };
  checkLimit(known.set(key, look).size, LIMITS.names, 'different sets of classes in one page');
  return look;
}

function areAlike(a: BoxLook['classes'], b: BoxLook['classes']): boolean {
  return a === b || (a.hash === b.hash && a.names.join(' ') === b.names.join(' '));
}
