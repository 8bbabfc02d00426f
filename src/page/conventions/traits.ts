// What class names, ids and roles conventionally say about an element, as bit flags.

export const HIDDEN = 1 << 0;
/** Shown only while it, or its parent, is `ACTIVE`: a drop-down menu, a fading modal. */
export const FOLDED = 1 << 1;
/** One of several siblings of which only the `ACTIVE` one is shown. */
export const PANE = 1 << 2;
export const ACTIVE = 1 << 3;
export const DIALOG = 1 << 4;
export const ERROR = 1 << 5;
/** A message of any kind. */
export const NOTICE = 1 << 6;
export const TABS = 1 << 7;
/** Navigation, and other parts that frame the content. */
export const FRAME = 1 << 8;
/** One record of a list, even if it is the only one. */
export const RECORD = 1 << 9;
export const BUTTON = 1 << 10;
export const CLOSER = 1 << 11;
export const CLOCK = 1 << 12;
export const HEADING = 1 << 13;
/** Text in the colour of errors, which is one only inside a form. */
export const RED = 1 << 14;
/** A message that interrupts, which is an error unless it is `CALM`. */
export const ALERT = 1 << 15;
export const CALM = 1 << 16;
/** Lies over the page, and is a dialog if it has a button. */
export const OVERLAY = 1 << 17;
/** Its buttons may show a value rather than an action. */
export const PICKER = 1 << 18;
/** Navigation through the data rather than the app: breadcrumbs, a table of contents. */
export const TRAIL = 1 << 19;
/** A field other than a checkbox, or an element with `contenteditable`. */
export const EDITABLE = 1 << 20;
/** Holds what people or programs wrote, one message after another. */
export const LOG = 1 << 21;
/** Not a convention: it stands for text in `Box.holds`. */
export const TEXT = 1 << 22;
/** A message that says all went well. */
export const SUCCESS = 1 << 23;

/** Each pattern is tried on one name, written as lower-case words with hyphens. */
const CONVENTIONS: [number, RegExp][] = [
  [
    HIDDEN,
    /^((is|ng|uk|u|js|x|ui-helper|ui-tabs)-)?(hidden|hide|invisible)$|^(d|display)-none$|-hidden-accessible$/,
  ],
  [FOLDED, /^(dropdown-menu|collapse|uk-(modal|dropdown|offcanvas)|offcanvas|reveal-modal)$/],
  [PANE, /(^|-)tab-?(pane|panel|content)$|^carousel-item$/],
  [ACTIVE, /(^|-)(active|selected|current|open|opened)(-tab)?$|^(in|show|shown|visible)$/],
  [
    DIALOG,
    /^(?!(has|with|no|open|show|close|toggle|btn)-)(.*-)?((modal|dialog|popup|lightbox)(-(box|window|content))?|confirm-box)$/,
  ],
  [
    ERROR,
    /^(?!(ng|no|btn|icon|fa)-)(.*-)?(error|errors|errorlist|errornote|invalid)(-|$)|(alert|message|is)-danger$/,
  ],
  [
    ERROR,
    /^(err|errmsg|fehler|fehlermeldung|erreur|erro|errore|fout)(-|$)|^validation-(message|msg|summary)$/,
  ],
  [
    NOTICE,
    /(^|-)(alert|notice|flash|toast|snackbar|notification|notify|warning|feedback|msg|message)(-message)?$/,
  ],
  [OVERLAY, /^((md|cdk|ui)-)?(overlay|backdrop|popover|drawer)(-pane)?$/],
  [PICKER, /(^|-)(dropdown|toggle|select|picker|combobox|user|account|avatar|tag|chip|topbar)(-|$)/],
  [SUCCESS, /^(?!(btn|button|badge|label|text|bg|icon|fa|has|progress)-)(.*-)?(success|positive)(-|$)/],
  [CALM, /(^|-)(success|info|warning)$/],
  [
    TABS,
    /(^|-)(tab|tabs|stepper|steps|tablist|tabbar|tabnav|tablinks?)(-(bar|list|nav|item|link|label|button|btn|active))?$/,
  ],
  [
    FRAME,
    /^(?!(has|with|no|show)-)(.*-)?(nav|navbar|navigation|menu|menubar|sidebar|breadcrumbs?|pagination|pager|toc|ads?|advert)$/,
  ],
  [FRAME, /^((site|main|app)-)?(header|footer)$|^(banner|contentinfo|complementary)$/],
  [TRAIL, /(^|-)(breadcrumbs?|crumbs|toc|pagination|pager)(-|$)/],
  [LOG, /(^|-)(messages|chat|conversation|log|comments)$/],
  [RECORD, /(^|-)(item|listitem|entry|comment|result|odd|even)$/],
  [BUTTON, /(^|-)(btn|button)$/],
  [CLOSER, /(^|-)close(-(btn|button))?$/],
  [CLOCK, /(^|-)(clock|timestamp|timer|timeago|countdown)$/],
  [HEADING, /^(page-)?(title|heading)$/],
  [RED, /(^|-)text-(danger|red|destructive|rose)$|^(danger|negative|red)$/],
];

/** A part of each name above that gives `HIDDEN`, `FOLDED` or `PANE`, however it is spelled. Letters may have accents. */
const HIDING_WORD =
  /hid|invisible|none|drop|collapse|modal|offcanvas|tab[^ ]{0,60}(?:pane|content)|carousel|[^\0-\x7f]/i;

/** False where none of these names can hide an element. It is many times faster than reading them. */
export function mayHide(names: string): boolean {
  return HIDING_WORD.test(names);
}

/** Most names follow no convention, and one search tells so. */
const ANY_CONVENTION = new RegExp(CONVENTIONS.map(([, pattern]) => pattern.source).join('|'));

export function traitsOfName(name: string): number {
  if (!ANY_CONVENTION.test(name)) return 0;
  return CONVENTIONS.reduce((traits, [trait, pattern]) => (pattern.test(name) ? traits | trait : traits), 0);
}
