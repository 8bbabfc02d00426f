import { attributeText, type Field } from '../../../page/form.js';
import { capitalised, collapseSpaces } from '../../../text/words.js';
import type { CoverageStatus, Note } from '../../../crawl/crawl-result.js';
import type { ScannedField } from '../../../analysis/scan/scanner.js';
import type { TopicAnswer } from '../../../analysis/topics/answer.js';
import type { FormKind } from '../../../analysis/topics/catalog.js';

const MAX_LINE_LENGTH = 120;

/** What a crawl made of a form. */
export const STATUSES: Record<CoverageStatus, { icon: string; title: string }> = {
  accepted: { icon: 'pass', title: 'Accepted' },
  refused: { icon: 'error', title: 'Refused' },
  unjudged: { icon: 'question', title: 'Sent, outcome unknown' },
  'left-alone': { icon: 'shield', title: 'Left alone' },
  untried: { icon: 'circle-large-outline', title: 'Seen, not tried' },
  'not-reached': { icon: 'circle-slash', title: 'Not reached' },
};

/** An app's text for a lens or a label, where `$(name)` would become an icon. */
export function oneLine(text: string): string {
  const characters = [...collapseSpaces(text)];
  const shown =
    characters.slice(0, MAX_LINE_LENGTH).join('') + (characters.length > MAX_LINE_LENGTH ? '…' : '');
  return shown.replace(/\$\([\w~-]+\)/g, '\\$&');
}

export function percent(confidence: number): string {
  const whole = Math.round(confidence * 100);
  return whole === 0 ? 'under 1%' : `${whole}%`;
}

export function topicText({ topic, guess }: TopicAnswer): string {
  return guess ? `${topic}?` : topic;
}

export function formTitle(kind: FormKind): string {
  return kind === 'other' ? 'Form' : `${capitalised(kind.replace('-', ' '))} form`;
}

/** What a person would call a field. */
export function captionOf(field: Field | ScannedField): string {
  const name = 'name' in field ? field.name : attributeText(field, 'name') || field.binding;
  return field.label || name || `<${field.tag}>`;
}

/** Names the first of the files that a crawl could not write. The log has them all. */
export function unsavedSentence([{ what, reason }, ...others]: Note[]): string {
  const more = others.length > 0 ? `, and without ${others.length} more (see Output)` : '';
  return `The crawl was saved without ${what} (${reason})${more}.`;
}
