/** What to enter in one field. */
export interface FieldValue {
  /**
   * Text, an option's value or a sample file's name; a boolean for a checkbox or radio button;
   * null where there is nothing to enter, or where `env` names the value.
   */
  value: string | boolean | null;
  /** `unsolved`: the field should be filled, but no valid value was found. */
  status: 'generated' | 'project' | 'left-alone' | 'needs-person' | 'unsolved';
  /** The environment variable that holds the value. */
  env?: string;
  /** Why there is no value, or what is doubtful about the one given. */
  reason?: string;
  /** Nothing speaks for this value above another, so code that sees the page had better decide there. */
  arbitrary?: boolean;
  /** The index of an earlier field of the form that must hold the same value. */
  sameAs?: number;
  /** Other ways to write the value, best first. They have not been checked against the field. */
  alternatives?: string[];
}

export function generatedValue(value: string | boolean, reason?: string): FieldValue {
  return { value, status: 'generated', ...(reason && { reason }) };
}

export function noValue(status: FieldValue['status'], reason: string): FieldValue {
  return { value: null, status, reason };
}
