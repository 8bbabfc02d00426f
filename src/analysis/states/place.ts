// Where a box lies, as bit flags.

export const IN_RECORD = 1 << 0;
export const IN_DATA_TABLE = 1 << 1;
export const IN_FRAME = 1 << 2;
export const IN_DIALOG = 1 << 3;
export const IN_FORM = 1 << 4;
export const IN_ERROR = 1 << 5;
export const IN_NOTICE = 1 << 6;
export const IN_TABS = 1 << 7;
/** Inside a heading, button or link whose words are marked already. */
export const IN_CAPTION = 1 << 8;
/** Where a button may show a value, such as the user's name: in a header or a drop-down. */
export const IN_PICKER = 1 << 9;
/** In breadcrumbs and the like, whose links name data. */
export const IN_TRAIL = 1 << 10;
/** Where words of failure are somebody's data: in a chat, or in a record that holds no field. */
export const IN_USER_TEXT = 1 << 11;
/** In a form that asks for a view of the data, and stores nothing. */
export const IN_FILTER = 1 << 12;
/** In a dialog, or in what lies on a backdrop. */
export const IN_LAYER = 1 << 13;
/** In the links to a list's other pages, which come and go with its length. */
export const IN_PAGER = 1 << 14;
/** In a list's records or in navigation, whose words say little of the screen. */
export const IN_DETAIL = IN_RECORD | IN_FRAME;
