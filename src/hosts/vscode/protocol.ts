// What passes between the extension host and its worker threads. All of it is plain data.
import type { FileSystem } from '../../workspace/file-system.js';
import type { Label } from '../../workspace/settings/label.js';
import type { Finding } from '../../analysis/scan/lint.js';
import type { TextEdit } from '../../analysis/scan/start-tag.js';
import type { Rule } from '../../page/tree.js';
import type { ScannedField, ScannedForm } from '../../analysis/scan/scanner.js';
import type { TopicAnswer } from '../../analysis/topics/answer.js';
import type { FieldValue } from '../../analysis/values/field-value.js';
import type * as crawl from '../../crawl/options.js';

/** In characters. A smaller file or form is read in a few milliseconds. */
export const LARGE_DOCUMENT = 15_000;

/** Where a crawl is written. It is checked against the original, whose module needs Node. */
export const CRAWL_FOLDER: typeof crawl.DEFAULT_FOLDER = 'crawlsense-crawl';

/** A `FileSystem` for each origin: a URI's scheme and authority. */
export type FileCalls = {
  [Name in keyof FileSystem]: (origin: string, path: string) => ReturnType<FileSystem[Name]>;
};

export interface HostCalls extends FileCalls {
  /** The model, a grammar or a file for generated code, by its path in a checkout. */
  ownFile(path: string): Promise<Uint8Array>;
  /** The project of a folder's nearest settings, saved or not. */
  project(origin: string, folder: string): Promise<ProjectRef>;
  progress(done: number, total: number): void;
}

export interface ProjectRef {
  origin: string;
  /** The folder of its settings file. */
  root: string;
  /** '' where there is no such file. */
  settingsText: string;
  /** Grows when a model file changes, which the settings' text would not show. */
  modelChanges?: number;
  /** The files that labels have followed their fields to, by `labelKey`. */
  moves?: Record<string, string>;
  /** The labels of an untitled document, which the settings do not hold. */
  draftLabels?: Label[];
}

export function isSameProject(a: ProjectRef, b: ProjectRef): boolean {
  return (
    a.root === b.root &&
    a.settingsText === b.settingsText &&
    a.modelChanges === b.modelChanges &&
    JSON.stringify([a.moves, a.draftLabels]) === JSON.stringify([b.moves, b.draftLabels])
  );
}

/** A file of a project. Without `text`, the worker reads it. */
export interface FileRef {
  path: string;
  text?: string;
  languageId?: string;
  /** It is read without its project. */
  isAlone?: boolean;
}

export interface FileAt {
  origin: string;
  path: string;
}

export interface FileChange extends FileAt {
  /** Of a document with unsaved edits: its text, or what has changed in the one that the thread has. */
  unsaved?: string | TextEdit;
  /** A file or folder was made or removed there. */
  isEntry?: boolean;
}

/** Tells apart the fields or forms at one place in a template. */
export interface Variant {
  /** Which of the form classes that the template is rendered with, from 0. */
  rendering?: number;
  /** Which of the fields that one call prints, from 0. */
  nth?: number;
}

export interface Spot extends Variant {
  offset: number;
}

export interface FilePlace {
  path: string;
  line: number;
  column: number;
}

/** A place that can be found again after edits, by the text of its line. */
export interface LinePlace extends FilePlace {
  lineText: string;
}

/** A field or form in a command's argument. Unlike an offset, this holds whatever line ends the editor chose. */
export interface FieldRef extends Variant {
  uri: string;
  line: number;
  column: number;
}

export interface PlacedField extends ScannedField, Variant {
  /** Where the name of its tag or helper ends, and where its whole start tag or call does. */
  nameEnd: number;
  end: number;
}

export interface PlacedForm extends ScannedForm, Variant {}

export interface FileFields {
  path: string;
  fields: PlacedField[];
  forms: PlacedForm[];
}

/** What the index keeps of a template. */
export interface IndexedFields extends FileFields {
  /** For each form, the paths at which it appears. */
  routes: string[][];
  /** Where code defines a field. The place is where its hint goes. */
  definitions: (LinePlace & { startColumn: number; field: PlacedField })[];
}

/** What the editor shows of an open document without being asked. */
export interface DocumentReport {
  fields: PlacedField[];
  /** With those whose fields are all included. */
  forms: PlacedForm[];
  findings: Finding[];
  /** Names this reading to the worker, if it can read an edit to the document in part. */
  reading?: number;
}

/** The offsets of a stretch of text, such as a start tag or a helper's call. */
export interface Extent {
  start: number;
  end: number;
}

export interface FieldDetail extends Extent {
  field: Omit<FieldRef, 'uri'>;
  answer: TopicAnswer;
  words: string[];
  sample: FieldValue;
  caption: string;
  /** The class, model or schema that defines it, and the control inside its wrapper. */
  definitions: FilePlace[];
  /** Nothing but their words ties it to its definition. */
  isGuess?: boolean;
  /** A rule without a source is a framework's own. */
  rules: (Pick<Rule, 'kind' | 'value'> & { source?: FilePlace })[];
}

export interface ClickableDetail extends Extent {
  confidence: number;
  reason: string;
  danger?: string;
}

export interface CaptionedField extends FilePlace, Variant {
  /** Tells the field from one that an edit has since moved to its place. */
  caption: string;
}

/** Similar fields, to be labelled at once. */
export interface UncertainGroup {
  answer: TopicAnswer;
  fields: CaptionedField[];
}
