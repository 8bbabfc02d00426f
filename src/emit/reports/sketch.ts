import { attributeOf } from '../../page/tree.js';
import { type Box, fieldType, textIn, wordsOn } from '../../analysis/states/box.js';
import type { PageView } from '../../analysis/states/view.js';
import type { Names } from '../../page/name.js';
import { ACTIVE, BUTTON, HEADING } from '../../page/conventions/traits.js';
import { isDialogBox, isError } from '../../analysis/states/modes.js';
import { collapseSpaces } from '../../text/words.js';

type PieceRole = 'text' | 'heading' | 'link' | 'button' | 'chosen' | 'field' | 'choice' | 'error' | 'dialog';

/** A page is drawn from these alone, so none of its markup, scripts or addresses reach a report. */
type Piece = readonly [role: PieceRole, text: string];
export type Line = Piece[];

const MAX_LINES = 2000;
/** In one line, and the characters of each. */
const MAX_PIECES = 16;
const MAX_TEXT = 140;
/** A shorter text may be an item of a menu. */
const SHORT_TEXT = 28;
const LINE_TAGS = new Set(
  `article aside blockquote body dialog div dl dt fieldset figure footer form h1 h2 h3 h4 h5 h6 header legend li main
  nav ol p pre section table tr ul`.split(/\s+/),
);

/** What is in sight on a page, line by line. */
export function sketchOf({ whole, names }: PageView): Line[] {
  const lines: Line[] = [[]];

  function breakLine(): void {
    if (lines[lines.length - 1].length > 0) lines.push([]);
  }

  function put(role: PieceRole, text: string): void {
    const shown = collapseSpaces(text);
    if (!shown && (role === 'text' || role === 'link' || role === 'heading' || role === 'error')) return;
    if (lines[lines.length - 1].length >= MAX_PIECES) breakLine();
    lines[lines.length - 1].push([role, shown.length > MAX_TEXT ? `${shown.slice(0, MAX_TEXT)}…` : shown]);
  }

  function draw(box: Box, outerRole: PieceRole, inDialog: boolean): void {
    if (lines.length > MAX_LINES) return;
    const control = controlOf(box, names);
    if (control) return put(...control);
    const opensDialog = !inDialog && isDialogBox(box);
    // A menu reads better along a line than down the page.
    const isLine = LINE_TAGS.has(box.tag) && !(box.tag === 'li' && textIn(box).length < SHORT_TEXT);
    if (isLine || opensDialog) breakLine();
    if (opensDialog) {
      put('dialog', 'Dialog');
      breakLine();
    }
    const role = pieceRoleOf(box, outerRole);
    for (const child of box.children) {
      if (typeof child === 'string') put(role, child);
      else draw(child, role, inDialog || opensDialog);
    }
    if (isLine) breakLine();
  }

  draw(whole(), 'text', false);
  return lines.filter((line) => line.length > 0);
}

function pieceRoleOf(box: Box, outerRole: PieceRole): PieceRole {
  if (isError(box, 0)) return 'error';
  if (box.traits & HEADING) return 'heading';
  if (box.traits & ACTIVE && textIn(box).length < SHORT_TEXT) return 'chosen';
  return box.tag === 'a' && outerRole === 'text' ? 'link' : outerRole;
}

function controlOf(box: Box, names: Names): Piece | undefined {
  const type = fieldType(box);
  if (type ? type === 'button' : box.traits & BUTTON)
    return [box.traits & ACTIVE ? 'chosen' : 'button', wordsOn(box, names)];
  if (!type) return undefined;
  if (type === 'checkbox' || type === 'radio')
    return ['choice', attributeOf(box, 'checked') === null ? '☐' : '☑'];
  // Never the value: it may be a password, and a report is passed around.
  return ['field', attributeOf(box, 'placeholder') ?? attributeOf(box, 'name') ?? box.id];
}
