import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { ATTRIBUTE, ELEMENT, TEXT, type TreeRecords } from '../../engine/index.js';
import { checkLimit, LIMITS } from '../../page/limits.js';
import { elementsUnder, type SourceTree } from '../../page/tree.js';
import { checkWeight, finishTree, newTreeWriter, NONE, Records, type Spelling } from './read-element.js';

const ENCODED = /[&\r]/;
const LINE_END = /\r\n?/g;
const TAG_NAME = /[^ \t\n\f\r/>]*/y;

/** Reads a page or a fragment, however broken. Returns the root of its source tree. */
export function parseHtml(html: string, file = ''): SourceTree {
  checkLimit(html.length, LIMITS.sourceSize, 'characters in one page');
  const { records, attributes, mostAttributes } = recordsOf(html);
  const { nodes } = records;
  if (nodes.length / ELEMENT.size + attributes.length / ATTRIBUTE.size > LIMITS.names)
    checkNames(nodes, attributes);
  const root = new Records(file, records, new PageSpelling(html, nodes, attributes)).elementAt(0);
  // Reading an element's attributes checks their number. A page is refused at once or never.
  if (mostAttributes > LIMITS.attributes) for (const element of elementsUnder(root)) void element.attributes;
  return Object.assign(root, { notes: [], isPlainHtml: true });
}

/** The writer holds a large page several times over, and can be freed once this returns. */
function recordsOf(html: string): { records: TreeRecords; attributes: Int32Array; mostAttributes: number } {
  const writer = newTreeWriter();
  const read = writer.readPage(html, LIMITS.elements);
  checkWeight(writer);
  return { ...read, records: finishTree(writer, html.length) };
}

/** A text as a browser reads it: with character references decoded, and `\n` for each line end. */
export function textValue(written: string): string {
  return ENCODED.test(written) ? decodeHTML(written.replace(LINE_END, '\n')) : written;
}

export function attributeValue(written: string): string {
  return ENCODED.test(written) ? decodeHTMLAttribute(written.replace(LINE_END, '\n')) : written;
}

/** It counts their hashes, so that no element has to be made. */
function checkNames(nodes: Int32Array, attributes: Int32Array): void {
  const hashes = new Set<number>();
  const count = (hash: number): void =>
    checkLimit(hashes.add(hash).size, LIMITS.names, 'different tag and attribute names in one page');
  for (let at = ELEMENT.size; at < nodes.length; at += nodes[at] < 0 ? TEXT.size : ELEMENT.size)
    if (nodes[at] >= 0) count(nodes[at + ELEMENT.tag]);
  for (let at = 0; at < attributes.length; at += ATTRIBUTE.size) count(attributes[at + ATTRIBUTE.hash]);
}

class PageSpelling implements Spelling {
  constructor(
    private readonly html: string,
    private readonly nodes: Int32Array,
    private readonly attributes: Int32Array,
  ) {}

  tagAt(place: number): string {
    const start = (TAG_NAME.lastIndex = this.nodes[place + ELEMENT.start] + '<'.length);
    TAG_NAME.test(this.html);
    return nameAt(this.html, start, TAG_NAME.lastIndex, this.nodes[place + ELEMENT.tag]);
  }

  attributesAt(place: number): readonly string[] {
    const { html, nodes, attributes } = this;
    const first = nodes[place + ELEMENT.firstAttribute];
    const end = nodes[place + ELEMENT.attributesEnd];
    if (first === end) return NONE;
    const read = new Array<string>(2 * Math.min((end - first) / ATTRIBUTE.size, LIMITS.attributes));
    let length = 0;
    for (let at = first; at < end; at += ATTRIBUTE.size) {
      const name = nameAt(
        html,
        attributes[at + ATTRIBUTE.nameStart],
        attributes[at + ATTRIBUTE.nameEnd],
        attributes[at],
      );
      // Of two attributes with one name, the first counts.
      let earlier = 0;
      while (earlier < length && read[earlier] !== name) earlier += 2;
      if (earlier < length) continue;
      read[length++] = name;
      read[length++] = attributeValue(
        html.slice(attributes[at + ATTRIBUTE.valueStart], attributes[at + ATTRIBUTE.valueEnd]),
      );
      checkLimit(length / 2, LIMITS.attributes, 'attributes on one element');
    }
    if (length < read.length) read.length = length;
    return read;
  }

  textBetween(start: number, end: number): string {
    return textValue(this.html.slice(start, end));
  }
}

const NAME_SLOTS = 4096;
const recentHashes = new Int32Array(NAME_SLOTS);
const recentNames = new Array<string>(NAME_SLOTS).fill('');

/** A name in lower case. Pages use the same few over and over, so each slot remembers the last that hashed to it. */
function nameAt(html: string, start: number, end: number, hash: number): string {
  const slot = hash & (NAME_SLOTS - 1);
  if (recentHashes[slot] !== hash || recentNames[slot].length !== end - start) {
    recentHashes[slot] = hash;
    recentNames[slot] = interned(html.slice(start, end).toLowerCase());
  }
  return recentNames[slot];
}

/** Engines keep one copy of each property key, which compares by address and does not hold on to the page. */
function interned(text: string): string {
  return Object.keys({ [text]: true })[0];
}
