// A record of all that a process has asked of the file system. While the answers hold, so does what it worked out.
import { hash } from 'node:crypto';
import { messageOf } from '../problem.js';
import { FILE_QUESTIONS, watchFiles, type FileQuestion } from './node-files.js';

export type FileRecord = [question: FileQuestion, path: string, answer: string][];

/** The answer of a file that changed while it was read, or of a pipe. No later answer equals it. */
export const UNREPEATABLE = '';

export function digestOf(content: string | Uint8Array): string {
  return hash('sha256', content, 'base64url');
}

/** Records from now on. The function that it returns gives what was added since it was last called. */
export function recordFiles(): () => FileRecord {
  const answers = new Map<string, string>();
  const added: FileRecord = [];
  watchFiles((question, path, outcome) => {
    const key = `${question} ${path}`;
    const answer = answerOf(outcome);
    const earlier = answers.get(key);
    if (earlier === answer) return;
    answers.set(key, answer);
    added.push([question, path, earlier === undefined ? answer : UNREPEATABLE]);
  });
  return () => added.splice(0);
}

/** Asks again, in the same order: a file's kind and size are checked before it is read. */
export function stillHolds(record: FileRecord): boolean {
  return record.every(([question, path, answer]) => {
    if (answer === UNREPEATABLE) return false;
    try {
      return answerOf(FILE_QUESTIONS[question](path)) === answer;
    } catch (error) {
      return answerOf(error) === answer;
    }
  });
}

function answerOf(outcome: unknown): string {
  if (outcome instanceof Uint8Array) return digestOf(outcome);
  if (outcome instanceof Error) return `error: ${messageOf(outcome)}`;
  if (Array.isArray(outcome)) return digestOf(JSON.stringify(outcome));
  if (typeof outcome !== 'object' || outcome === null) return String(outcome);
  const { kind, size } = outcome as { kind: string; size: number };
  return kind === 'other' ? UNREPEATABLE : kind === 'file' ? `${size} bytes` : kind;
}
