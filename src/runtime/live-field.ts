// Fields on a live page as plain data, whether or not they are inputs.
import type { SampleFile } from '../analysis/values/sample-files.js';
import type { ListChoice } from '../analysis/values/choices.js';
import type { Form } from '../page/form.js';
import type { WidgetKind } from '../read/live/widgets/widget.js';

export type ControlKind = 'text' | 'choice' | 'toggle' | 'date' | 'file' | 'rich-text';

/** A field's state after the page has had its say. */
export interface FieldReading {
  /** The text, the chosen option's value or text, or the file's name: '' where it holds none. A toggle's state. */
  value: string | boolean;
  /** The browser's own complaint, or ''. */
  message: string;
}

export interface LiveField extends FieldReading {
  element: number;
  control: ControlKind;
  /** Absent for a plain control. */
  widget?: WidgetKind;
  /** It lies in the part of the page that was asked for. The others are its context. */
  wanted: boolean;
}

export interface DescribedForm {
  /** Each widget stands here as the native control that it imitates, so that topics and values know no widgets. */
  form: Form;
  element: number;
  /** In the order of `form.fields`. */
  fields: LiveField[];
  /** The addresses that it can be sent to. */
  actions: string[];
  /** Its document has an origin of its own, whatever its address. */
  sandboxed: boolean;
}

/** What to enter in one field. */
export type Entry =
  /** `alternatives` are other ways to write it, for a mask or a picker that refuses the first. */
  | { text: string; alternatives?: string[] }
  /** The first of `choices` that is offered, by value or text. With `orAny`, any real option will do after them. */
  | { choices: string[]; orAny: boolean }
  | { checked: boolean }
  | { file: SampleFile };

/** What came of an entry, by what the page holds afterwards. */
export interface Entered {
  /** The page holds the entry, or what its widget made of it. */
  held: boolean;
  /** Why it does not. */
  reason?: string;
}

/** The elements of a widget that a driver acts on. */
export interface WidgetParts {
  /** What a person sees as the control. */
  shell: number;
  /** Where it takes keys. `max` and `name` tell the spin buttons of a date apart. */
  inputs: { element: number; text: string; takesKeys: boolean; max: number; name: string }[];
  /** The hidden control that holds its value. */
  backing?: number;
  /** The calendar button beside a picker's box. */
  opener?: number;
  /** The text of what it shows as chosen. */
  shown: string;
  /** The values of a text box's `datalist`. */
  suggested: string[];
}

export interface OfferedOption extends ListChoice {
  element: number;
  classes: string;
}

/** What a widget's pop-up shows. */
export interface Offer {
  isOpen: boolean;
  isBusy: boolean;
  /** How its text starts. */
  text: string;
  /** The box that filters it. */
  search?: number;
  /** All that can be clicked as an option, also notices such as "No results". */
  options: OfferedOption[];
}

export const MONTHS_IN_YEAR = 12;

export interface CalendarView {
  /** Counted from January of the year 0. Absent where its heading cannot be read. */
  month?: number;
  /** Those that can be chosen. */
  days: { day: number; element: number }[];
}
