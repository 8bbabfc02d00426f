// What source says about a form. The live page decides which elements these are, and what kind of control.

export interface FieldPlan {
  /** The name that it is rendered with, or else the model path that it is bound to. */
  name?: string;
  id?: string;
  label?: string;
  topic: string;
  /**
   * Text, a choice by its value or its text, a sample file's name, or a checkbox's state. Null leaves the field
   * alone. Without a value or `env`, one is made on the page.
   */
  value?: string | boolean | null;
  /** The environment variable that holds the value. */
  env?: string;
  /** The project chose the value, so it replaces what the page holds and is never repaired. */
  fixed?: boolean;
  /** The app has taken the value as it is, so it gets no tag. It is still repaired if it is refused. */
  exact?: boolean;
  /** What code demands of its value, as attributes that the page's own field may lack. */
  rules?: Record<string, string>;
}

/** A control that brings up a form, by its role and name or else by its selector. It is clicked, unless `hover` is set. */
export type Opening = { hover?: boolean } & ({ role: string; name: string } | { selector: string });

export interface FormPlan {
  /** A form kind, such as `login`. */
  kind?: string;
  /** The `form` element's id or name. */
  id?: string;
  /** The `form` element's action, where source gives it as plain text. */
  action?: string;
  /** The caption of the button that sends it, or the words of the expression that gives the caption. */
  button?: string;
  /** A radio group is one field, whose value is that of the button to choose. */
  fields: FieldPlan[];
}
