import { stableName } from '../../page/conventions/class-names.js';
import { PAGE_TAGS } from '../../page/conventions/element.js';
import * as is from '../../page/conventions/traits.js';
import type { Names } from '../../page/name.js';
import { attributeOf } from '../../page/tree.js';
import { hashPair } from '../../text/hash.js';
import { isWebAddress, markAddress, targetOf } from './address.js';
import { type Box, fieldType, firstWith, textIn, wordsOn } from './box.js';
import { FieldMarker } from './field-marks.js';
import { buttonSays } from './interface-words.js';
import { KIND, plainWords } from './marks.js';
import { introducesForm, isRemark, markModes } from './modes.js';
import { OutlineBuilder, type TextRole } from './outline-builder.js';
import * as at from './place.js';
import { hasColumnHeads, isRecord, repeatedKinds } from './records.js';
import { headingSubject, isNamedBy } from './subject.js';
import type { PageView } from './view.js';

/** Without a class, these are the markup of prose. */
const PROSE_TAGS = new Set(
  'p span a b i u s em strong small sub sup code pre blockquote hr img ul ol li h2 h3 h4 h5 h6'.split(' '),
);
const CONTENT_TAGS = new Set(['table', 'dl', 'pre']);
const PAGER = /(^|-)(pagination|pager)(-|$)/;
/**
 * The name of a form that filters: `search`, `user-filters`, `filter-bar`, but not `new-filter`, which stores
 * one.
 */
const FILTER = /^((.*-)?(filters|search)|filter)(-(bar|box|form))?$/;
/** Apps name the screen in the classes of the elements, down to this depth, that wrap most of the page. */
const WRAPPER_DEPTH = 4;
/** Later headings head sections, which in an article are data. */
const MAIN_HEADINGS = 2;
/** A longer text is that of an open section of a menu. */
const MAX_MENU_CAPTION = 30;
const MAX_REMEMBERED = 20_000;

export function readOutline({ root, title, names }: PageView, url?: string): OutlineBuilder {
  const reader = new OutlineReader(root.size, names);
  reader.visitChildren(root, 0, root, 0);
  reader.finish(title);
  if (url && isWebAddress(url)) markAddress(reader.outline.marks, url);
  return reader.outline;
}

function isNamed({ classes, id }: Box): boolean {
  return Boolean(classes.name || id);
}

function placeInRecord({ size, holds }: Box): number {
  return size > 1 && !(holds & is.EDITABLE) ? at.IN_RECORD | at.IN_USER_TEXT : at.IN_RECORD;
}

/** A form without a method may be a script's, so its name or its button must say that it filters. */
function isFilter(form: Box): boolean {
  if (attributeOf(form, 'method')?.toLowerCase() === 'get') return true;
  const names = [attributeOf(form, 'role') ?? '', stableName(form.id), ...form.classes.names];
  if (names.some((name) => FILTER.test(name))) return true;
  const button = firstWith(is.BUTTON, form);
  return button !== undefined && attributeOf(form, 'method') === null && buttonSays('filter', textIn(button));
}

class OutlineReader {
  readonly outline = new OutlineBuilder();
  private readonly fields = new FieldMarker(this.outline);
  private readonly mainHeadings: string[] = [];
  /** What is marked already, so that a list costs little more than its first row. */
  private readonly seenElements = new Set<number>();
  /** The captions of the links in navigation, in lower case. */
  private readonly destinations = new Set<string>();
  /** Whether there is more than headings, text and links, outside the header and navigation. */
  private hasContent = false;
  private hasTrail = false;
  private lastMainHeading = '';
  private headingBox?: Box;
  /** The last main heading, until text follows it. */
  private openHeading = '';

  constructor(
    private readonly pageSize: number,
    private readonly names: Names,
  ) {}

  /** `owner` is the nearest ancestor with a name. */
  visitChildren(box: Box, place: number, owner: Box, depth: number): void {
    const repeated = place & at.IN_RECORD ? undefined : repeatedKinds(box);
    const { children } = box;
    // In a long list one box stands for many rows, or two do if the rows are striped. Each is read once.
    let last: Box | undefined;
    let lastButOne: Box | undefined;
    const proseStart = this.outline.proseLength;
    for (let index = 0; index < children.length; index++) {
      const child = children[index];
      if (typeof child === 'string') {
        if (place & (at.IN_DETAIL | at.IN_CAPTION | at.IN_ERROR)) continue;
        this.outline.addProse(child, place);
        if (!(place & at.IN_NOTICE)) this.openHeading = '';
      } else if (child !== last && child !== lastButOne) {
        lastButOne = last;
        last = child;
        const startsRecord = !(place & at.IN_RECORD) && isRecord(child, box, place, repeated);
        const byForm = introducesForm(child, children, index) ? at.IN_FORM : 0;
        this.visit(child, place | (startsRecord ? placeInRecord(child) : 0) | byForm, owner, depth + 1);
      }
    }
    if (this.headingBox && children.includes(this.headingBox)) this.outline.noteHeadedProse(proseStart);
  }

  finish(title: string): void {
    this.fields.finish();
    this.outline.markProse(!this.hasContent);
    this.outline.markWords('title', title, 0);
    if (this.fields.takesInput) this.outline.markVerb([...this.mainHeadings, title]);
    this.outline.markTerms('title', title);
    if (!this.hasContent && !this.hasTrail) this.markSubject(KIND.loneHeading, this.lastMainHeading);
    // A heading that navigation links to names a screen, in any language.
    const linked = this.mainHeadings.find((heading) => this.destinations.has(heading));
    if (linked) this.outline.marks.add(KIND.linkedHeading, 'linked heading ', linked);
  }

  private markSubject(kind: number, heading: string): void {
    const subject = headingSubject(heading);
    if (subject) this.outline.marks.add(kind, 'subject ', subject);
  }

  private visit(box: Box, outer: number, owner: Box, depth: number): void {
    let place = box.traits & is.FRAME ? outer | at.IN_FRAME : outer;
    if (box.traits & is.PICKER) place |= at.IN_PICKER;
    if (box.tag === 'main') place &= ~at.IN_DETAIL;
    if (box.traits & is.TRAIL) {
      place |= box.classes.names.some((name) => PAGER.test(name)) ? at.IN_TRAIL | at.IN_PAGER : at.IN_TRAIL;
      this.hasTrail = true;
    }
    if (box.traits || box.holds & is.OVERLAY || isRemark(box, place))
      place = markModes(this.outline, box, place, owner);
    if (box.traits & is.ACTIVE && (place & (at.IN_FRAME | at.IN_TRAIL)) === at.IN_FRAME)
      this.readCurrent(box);
    this.markElement(box, place, owner, depth);
    if (this.openHeading && !(place & (at.IN_DETAIL | at.IN_LAYER)) && isNamedBy(this.openHeading, box)) {
      this.markSubject(KIND.subject, this.openHeading);
      this.openHeading = '';
    }

    const type = fieldType(box);
    if (!(place & (at.IN_FRAME | at.IN_PICKER))) this.hasContent ||= this.isContent(box, type, place);
    if (type === 'button') this.readCaption(box, 'button', place & ~at.IN_CAPTION);
    else if (type) this.fields.add(box, type, place);
    else this.visitChildren(box, this.readContainer(box, place), isNamed(box) ? box : owner, depth);
  }

  /** A field, a record, a table, or a button that does more than lead on. `type` is the box's `fieldType`. */
  private isContent(box: Box, type: string | undefined, place: number): boolean {
    if (type === 'button' || box.tag === 'button') return !buttonSays('onward', wordsOn(box, this.names));
    return type !== undefined || (place & at.IN_RECORD) !== 0 || CONTENT_TAGS.has(box.tag);
  }

  private markElement(box: Box, place: number, owner: Box, depth: number): void {
    const { outline } = this;
    const { tag, id, classes } = box;
    if (id && !(box.traits & is.HEADING))
      outline.mark(tag === 'form' ? KIND.component : KIND.id, '#', id, place);
    if (depth <= WRAPPER_DEPTH && box.size > this.pageSize / 2) {
      for (const name of classes.names) outline.mark(KIND.pageClass, '.', name, place);
    }
    if (PAGE_TAGS.has(tag) || PAGE_TAGS.has(owner.tag) || (!classes.name && PROSE_TAGS.has(tag))) return;

    // The shift keeps it a small integer, which a set stores without boxing.
    const identity = hashPair(owner.kind + place, box.kind) >> 2;
    if (this.seenElements.has(identity) || this.seenElements.size >= MAX_REMEMBERED) return;
    this.seenElements.add(identity);
    if (tag.includes('-')) outline.mark(KIND.component, tag, '', place);
    else outline.mark(KIND.element, owner.classes.name, `>${tag}.${classes.name}`, place);
  }

  /** Returns the place of the box's children. */
  private readContainer(box: Box, place: number): number {
    switch (box.tag) {
      case 'form':
        return this.readForm(box, place);
      case 'table':
        return hasColumnHeads(box) ? (place | at.IN_DATA_TABLE) & ~at.IN_TABS : place & ~at.IN_DATA_TABLE;
      case 'th':
      case 'dt': {
        const headsRow = place & at.IN_DATA_TABLE && place & at.IN_RECORD;
        return this.readCaption(box, headsRow ? 'label' : 'column', place);
      }
      case 'label':
        this.fields.noteLabel(wordsOn(box, this.names));
        return this.readCaption(box, 'label', place);
      case 'a':
        if (place & at.IN_PAGER) return place | at.IN_CAPTION;
        this.markTarget(box, place);
    }
    if (box.traits & is.HEADING) return this.readCaption(box, 'heading', place);
    if (box.traits & is.BUTTON) return this.readCaption(box, 'button', place);
    return box.tag === 'a' ? this.readCaption(box, 'link', place) : place;
  }

  private markTarget(link: Box, place: number): void {
    if (!(place & at.IN_TRAIL) && place & at.IN_DETAIL) return;
    const [kind, prefix] = place & at.IN_TRAIL ? [KIND.trailTarget, 'up '] : [KIND.target, 'to '];
    this.outline.marks.add(kind, prefix, targetOf(attributeOf(link, 'href') ?? ''));
  }

  private readCurrent(item: Box): void {
    const text = textIn(item);
    this.outline.marks.add(KIND.current, 'current ', plainWords(text)[0]);
    if (text && text.length <= MAX_MENU_CAPTION) this.outline.describe('regions', 'current menu item', text);
  }

  private readForm(form: Box, place: number): number {
    this.fields.startForm();
    const action = attributeOf(form, 'action');
    if (!(place & at.IN_DETAIL)) {
      this.outline.describe('regions', 'form', attributeOf(form, 'name') ?? form.id);
      if (action) this.outline.marks.add(KIND.action, 'action ', targetOf(action));
    }
    return (place | at.IN_FORM | (isFilter(form) ? at.IN_FILTER : 0)) & ~at.IN_TABS;
  }

  private readCaption(box: Box, role: TextRole, place: number): number {
    if (place & at.IN_CAPTION) return place;
    const text = wordsOn(box, this.names);
    const isDestination = role === 'link' && (place & (at.IN_FRAME | at.IN_TRAIL)) === at.IN_FRAME;
    if (isDestination && this.destinations.size < MAX_REMEMBERED)
      this.destinations.add(text.trim().toLowerCase());
    if (role === 'heading' && text && !(place & at.IN_DETAIL)) this.readHeading(box, text, place);
    else this.outline.markWords(role, text, place);
    if (text && role !== 'label' && !(place & at.IN_DETAIL))
      this.outline.describe(role === 'button' || role === 'link' ? 'controls' : 'regions', role, text);
    return place | at.IN_CAPTION;
  }

  private readHeading(box: Box, text: string, place: number): void {
    const { tag } = box;
    const isMain = tag === 'h1' || (this.mainHeadings.length < MAIN_HEADINGS && !(place & at.IN_LAYER));
    if (!isMain) return this.outline.markWords('heading', text, place, [KIND.sectionWord, KIND.sectionWord]);
    this.mainHeadings.push(text.trim().toLowerCase());
    this.headingBox = box;
    this.lastMainHeading = this.openHeading = text;
    this.outline.markMainHeading(text, tag === 'h1');
    this.outline.markWords('heading', text, place);
    this.outline.markTerms('heading', text);
  }
}
