import type { Form } from '../../../page/form.js';
import type { FormKind } from '../catalog.js';

/** A form to learn from, or to be measured on. */
export interface LabelledForm {
  form: Form;
  /** Forms of one site resemble each other, so they are held out together. */
  site: string;
  kind?: FormKind;
  /** Other kinds that count as right. */
  furtherKinds?: readonly FormKind[];
  /** For each field, the topics that count as right, best first. Undefined where it has no label. */
  accepted: (readonly string[] | undefined)[];
  /** How much it counts in training; 1 by default. */
  weight?: number;
  /** Its fields were made up one by one, so nothing is to be learned from their order or company. */
  isolated?: boolean;
}

/** It is given a site of its own later. */
export type MadeUpForm = Omit<LabelledForm, 'site'>;
