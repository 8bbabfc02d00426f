// What a crawl is told of an app's source. A host reads it, since plans are made in a layer above the crawl.
import type { FieldPlan } from '../../runtime/plan.js';
import type { Note, SourceLine } from '../crawl-result.js';

export interface SourceField extends FieldPlan, SourceLine {}

/** Its `file`, and those of its fields, are absolute. */
export interface SourceForm extends SourceLine {
  name: string;
  kind: string;
  routes: string[];
  hasElement: boolean;
  isInDialog: boolean;
  /** It may be no form with fields on any page: only a button, or a part of another form. So it counts once it is seen. */
  isDoubtful: boolean;
  /** Its element's, where source gives them as plain text. */
  id?: string;
  action?: string;
  /** The caption of its button. */
  caption: string;
  /** Other words that may name it, such as those of a computed action. */
  traits: string[];
  fields: SourceField[];
}

export interface AppSource {
  /** The paths of its pages, such as `/projects/:id/edit`. */
  routes: string[];
  /** Regular expressions for the addresses of its dangerous controls. */
  dangerousUrls: string[];
  forms: SourceForm[];
  /** The files that could not be read. */
  unread: Note[];
}

/** Throws for paths that hold no source. The function that it gives reads them, and must leave the caller's thread free. */
export type SourceOpener = (
  paths: string[],
  options: { config?: string; out: string },
) => Promise<(signal?: AbortSignal) => Promise<AppSource>>;
