// What a `style` attribute says about an element.

import { OVERLAY, RED } from './traits.js';

const HIDING = /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))/i;
const UNSEEN = /(?:^|[;\s])(?:(?:left|top)\s*:\s*-\d{4,}px|opacity\s*:\s*0(?![.\d]))/i;
const SHOWING = /display\s*:\s*(?:block|flex|grid|inline|table)/i;
const COLOUR = /(?:^|[;\s])color\s*:\s*(#\w+|\w+(?:\([^()]{0,30})?)/i;
const FIXED = /position\s*:\s*fixed/i;
const FULL_WIDTH = /(?:^|[;\s])(?:inset\s*:\s*0|width\s*:\s*100(?:%|vw)|left\s*:\s*0.{0,60}right\s*:\s*0)/i;
const FULL_HEIGHT = /(?:^|[;\s])(?:inset\s*:\s*0|height\s*:\s*100(?:%|vh)|top\s*:\s*0.{0,60}bottom\s*:\s*0)/i;
/** A colour is red if that channel is over twice the others, each counted as at least this, so that near-black is not. */
const LEAST_OTHER_CHANNEL = 60;

export function isHiding(style: string): boolean {
  return style !== '' && HIDING.test(style);
}

/** Whether it makes an element transparent, or moves it off the screen. */
export function isUnseen(style: string): boolean {
  return style !== '' && UNSEEN.test(style);
}

/** Whether it shows an element, whatever its classes say. */
export function isShowing(style: string): boolean {
  return SHOWING.test(style);
}

export function traitsOfStyle(style: string): number {
  const coversPage = FIXED.test(style) && FULL_WIDTH.test(style) && FULL_HEIGHT.test(style);
  return (coversPage ? OVERLAY : 0) | traitsOfColour(COLOUR.exec(style)?.[1] ?? '');
}

export function traitsOfColour(colour: string): number {
  const [red, green, blue] = channelsOf(colour);
  const isRed =
    red > 2 * Math.max(green, blue, LEAST_OTHER_CHANNEL) ||
    /^(?:(?:dark)?red|crimson|firebrick)$/i.test(colour);
  return isRed ? RED : 0;
}

/** Of `#c00`, `#cc0000` and `rgb(204, 0, 0)`. */
function channelsOf(colour: string): number[] {
  if (!colour.startsWith('#')) return /^rgb/i.test(colour) ? (colour.match(/\d+/g) ?? []).map(Number) : [];
  const digits = colour.length < 7 ? colour.replace(/\w/g, '$&$&') : colour;
  return (digits.match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16));
}
