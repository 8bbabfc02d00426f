import { Random } from '../../engine/random.js';
import type { Field } from '../../page/form.js';
import { constraintsOf, intendedConstraints, type Constraints } from './constraints.js';
import { Memo } from '../../text/memo.js';
import { PatternSampler, type Sample } from './pattern-sample.js';
import { brokenRules, hasType, nearestInRange, satisfies } from './validity.js';

/** `altered`: no candidate fitted as it was, so characters were cut, added or made up. */
export type Solution = { text: string; altered: boolean } | { text: null; reason: string };

/** A longer value is of no use to a test. */
export const MAX_VALUE_LENGTH = 20_000;
/** How many samples a search draws, and how many more for each hint once one of them is valid. */
const ATTEMPTS = 400;
const ATTEMPTS_AFTER_SUCCESS = 40;
const MAX_HINTS = 6;
/** Added to the distance of a sample that started from no hint, so that any other beats it. */
const UNHINTED_DISTANCE = MAX_VALUE_LENGTH;
const MAX_QUOTED_PATTERN = 80;
/** What checking its samples may cost one search. It is counted in steps, not time, so that results repeat. */
const MAX_MATCHING_STEPS = 60_000;
/** An email address, as its local part and its domain with the `@`. */
const LOCAL_AND_DOMAIN = /^([^@ ]+)(@[a-z\d.-]+\.[a-z]+)$/;

/** A solution depends on the constraints and candidates alone, and a project repeats both. */
const solutions = new Memo<Solution>();

/**
 * Finds one text that is valid in all the fields, as close to an early candidate as it can be.
 * `fallbacks` serve where nothing can be made of the candidates, as of a name in an email input.
 */
export function solve(fields: Field[], candidates: string[], fallbacks: string[] = []): Solution {
  const enforced = fields.map(constraintsOf);
  const intended = fields.map((field, index) => intendedConstraints(field, enforced[index]));
  if (intended.every(({ patterns }) => patterns.length === 0))
    return solveFor(intended, enforced, candidates, fallbacks);
  const key = JSON.stringify([intended.map(keyOf), enforced.map(keyOf), candidates, fallbacks]);
  return solutions.get(key, () => solveFor(intended, enforced, candidates, fallbacks));
}

function keyOf({ type, minLength, maxLength, range, patterns }: Constraints): string {
  const sources = patterns.map(({ source, flags, whole }) => [source, flags, whole]);
  return JSON.stringify([type, minLength, maxLength, range, sources]);
}

function solveFor(
  intended: Constraints[],
  enforced: Constraints[],
  candidates: string[],
  fallbacks: string[],
): Solution {
  const ofType = (texts: string[]): string[] =>
    texts.filter((text) => enforced.every((one) => hasType(one, text)));
  const lists = [ofType(candidates), ofType(fallbacks)].filter(({ length }) => length > 0);
  for (const all of [intended, enforced]) {
    for (const list of lists) {
      const found = search(all, list);
      if (found) return found;
    }
    if (intended.map(keyOf).join() === enforced.map(keyOf).join()) break;
  }
  return { text: null, reason: explain(enforced, lists[0] ?? [...candidates, ...fallbacks]) };
}

/** The first candidate that is valid in the field as it is. */
export function firstValid(field: Field, candidates: string[]): string | undefined {
  const intended = [intendedConstraints(field)];
  return candidates.find((text) => satisfies(intended, text));
}

/** Finds a text that satisfies all the constraints, by laying out or altering the candidates. */
export function search(
  all: Constraints[],
  candidates: string[],
): { text: string; altered: boolean } | undefined {
  const isValid = (text: string): boolean => satisfies(all, text);
  const exact = candidates.find(isValid);
  if (exact !== undefined) return { text: exact, altered: false };

  const { minLength, maxLength } = lengthsOf(all);
  if (minLength > Math.min(maxLength, MAX_VALUE_LENGTH)) return undefined;
  const resized = candidates.map((text) => resize(moveIntoRanges(all, text), minLength, maxLength));
  const hints = [...new Set([...candidates.slice(0, MAX_HINTS), ...resized.slice(0, 1)])];
  const sampled = bestSample(all, hints);
  if (sampled?.distance === 0)
    return { text: sampled.text, altered: !candidates.some(sameLetters(sampled.text)) };
  const text = resized.find(isValid) ?? sampled?.text;
  return text === undefined ? undefined : { text, altered: true };
}

function sameLetters(text: string): (other: string) => boolean {
  const letters = (one: string): string => one.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();
  return (other) => letters(other) === letters(text);
}

function lengthsOf(all: Constraints[]): { minLength: number; maxLength: number } {
  return {
    minLength: all.reduce((most, { minLength }) => Math.max(most, minLength), 0),
    maxLength: all.reduce((least, { maxLength }) => Math.min(least, maxLength), Infinity),
  };
}

function moveIntoRanges(all: Constraints[], text: string): string {
  return all.reduce((moved, { range }) => {
    const position = range?.scale.parse(moved);
    return range && position !== undefined ? nearestInRange(range, position) : moved;
  }, text);
}

/** Cuts or pads a text. An email address keeps its domain, and a web address its host. */
export function resize(text: string, minLength: number, maxLength: number): string {
  const length = Math.min(Math.max(text.length, minLength), maxLength);
  const [, stem = text, domain = ''] = LOCAL_AND_DOMAIN.exec(text) ?? [];
  const room = length - domain.length;
  if (length === text.length || room < 1) return text;
  if (length < text.length) return stem.slice(0, room).replace(/[ .]$/, 'x') + domain;
  if (/^https?:\/\//.test(text)) return `${text.replace(/\/$/, '')}/`.padEnd(length, 'x');
  const filler = stem.includes(' ') ? ` ${stem}` : stem.replace(/[.]/g, '');
  return stem.padEnd(room, filler || 'x').replace(/ $/, 'x') + domain;
}

function bestSample(all: Constraints[], hints: string[]): Sample | undefined {
  const random = new Random(1);
  const listed = all.flatMap((constraints) => constraints.patterns);
  const patterns = [...new Map(listed.map((pattern) => [pattern.source, pattern])).values()];
  const samplers = patterns.map((pattern) => new PatternSampler(pattern, random));
  const stepsTaken = (): number => patterns.reduce((sum, pattern) => sum + pattern.stepsTaken, 0);
  const stepLimit = stepsTaken() + MAX_MATCHING_STEPS;
  const { minLength } = lengthsOf(all);
  const tried = new Set<string>();
  let best: Sample | undefined;
  let attempts = samplers.length > 0 ? ATTEMPTS : 0;
  for (let attempt = 0; attempt < attempts && best?.distance !== 0; attempt++) {
    // Some samples start from nothing, in case it is the hints that break a lookahead.
    const hint = hints[attempt % (hints.length + 1)];
    const sample = random.pick(samplers).sample(hint ?? '', minLength);
    if (sample && hint === undefined) sample.distance += UNHINTED_DISTANCE;
    if (!sample || tried.has(sample.text) || (best && sample.distance >= best.distance)) continue;
    tried.add(sample.text);
    if (stepsTaken() > stepLimit) break;
    if (!satisfies(all, sample.text)) continue;
    if (!best) attempts = attempt + ATTEMPTS_AFTER_SUCCESS * (hints.length + 1);
    best = sample;
  }
  return best;
}

function explain(all: Constraints[], candidates: string[]): string {
  const { minLength, maxLength } = lengthsOf(all);
  if (maxLength === 0) return 'its maxlength of 0 allows no text';
  if (minLength > maxLength) return `its minlength of ${minLength} is above its maxlength of ${maxLength}`;
  if (minLength > MAX_VALUE_LENGTH)
    return `its minlength is over the limit of ${MAX_VALUE_LENGTH} characters`;
  if (all.some(({ range }) => range && range.min > range.max && !range.wraps))
    return 'its min is above its max';

  const hasEmptyPattern = all.some(({ patterns }) => patterns.some(({ source }) => source === ''));
  if (hasEmptyPattern) return 'its pattern is empty, so browsers accept no text';

  const rules = new Set(all.flatMap((one) => candidates.flatMap((text) => brokenRules(one, text))));
  const sources = all.flatMap(({ patterns }) =>
    patterns.map(({ source }) => `/${source.slice(0, MAX_QUOTED_PATTERN)}/`),
  );
  const described = [...rules].map((rule) =>
    rule === 'pattern' ? `pattern ${[...new Set(sources)].join(' and ')}` : rule,
  );
  return `no value was found that satisfies its ${described.join(' and its ')}`;
}
