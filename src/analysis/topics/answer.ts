import type { Form } from '../../page/form.js';
import type { Label } from '../../workspace/settings/label.js';
import type { FormKind } from './catalog.js';

export interface RankedTopic {
  /** A built-in topic's id, or one of the project's own. */
  topic: string;
  /** The chance that the topic is right, from 0 to 1. */
  confidence: number;
}

export interface TopicAnswer extends RankedTopic {
  /** The confidence is too low to act on unseen: show the topic as a guess. */
  guess: boolean;
  /** The next likeliest topics, best first. */
  runnersUp: RankedTopic[];
  /** What decided: the model, a project's label on this field or on a similar one, or a project's rule. */
  decidedBy: 'model' | 'label' | 'similar-label' | 'rule';
  /** The topic has a built-in one's name, but is the project's own. */
  own?: boolean;
}

export interface FormAnswer {
  kind: FormKind;
  /** In the order of the form's fields. */
  fields: TopicAnswer[];
}

/** A built-in phrase in a text, with a topic or cue that it stands for. */
export interface Mention {
  concept: string;
  phrase: string;
  /** The phrase is all of the text. */
  whole: boolean;
}

export interface Classifier {
  /**
   * `path` is the form's file, relative to the project, and `forms` are all of that file's: labels go by both.
   * For a form that is composed of several files, the caller gives the `labels` on its fields.
   */
  classify(form: Form, path?: string, forms?: readonly Form[], labels?: Map<number, Label>): FormAnswer;
  /** The words that weighed most for a field's topic, strongest first. */
  explain(form: Form, fieldIndex: number, path?: string): string[];
  mentionsIn?(text: string): readonly Mention[];
}
