// What a crawl has made of each form in the source.
import { relativePath } from '../../text/paths.js';
import {
  COVERAGE_STATUSES,
  type CoverageStatus,
  type CoveredForm,
  type CrawledForm,
  type SourceLine,
  STATUS_OF_OUTCOME,
} from '../crawl-result.js';
import type { SourceForm } from './app-source.js';
import { fieldLike } from './ties.js';

/** A form that a page has shown. Only one that the crawl has dealt with has a place in its `forms`. */
export interface Sighting {
  source: SourceForm;
  tried?: { form: CrawledForm; index: number; wasSent: boolean };
}

export function lineIn(root: string, { file, line }: SourceLine): SourceLine {
  return { file: relativePath(root, file), line };
}

/** Each form has the best that came of it on any page. */
export function coveredForms(
  forms: readonly SourceForm[],
  sightings: Sighting[],
  root: string,
  whyNotReached: (form: SourceForm) => string,
): CoveredForm[] {
  const rank = (sighting: Sighting): number => COVERAGE_STATUSES.indexOf(statusOf(sighting));
  const worstFirst = sightings.toSorted((a, b) => rank(a) - rank(b)).reverse();
  const bests = new Map(worstFirst.map((sighting) => [sighting.source, sighting]));
  return forms.flatMap((source): CoveredForm | [] => {
    const best = bests.get(source);
    const known = { ...lineIn(root, source), name: source.name, routes: source.routes };
    if (!best)
      return source.isDoubtful
        ? []
        : { ...known, status: 'not-reached', reason: whyNotReached(source), messages: [] };
    const status = statusOf(best);
    const { form, index } = best.tried ?? {};
    const messages = form && status === 'refused' ? messagesOf(form, source, root) : [];
    return { ...known, status, form: index, reason: form?.reason, messages };
  });
}

function statusOf({ tried }: Sighting): CoverageStatus {
  if (!tried) return 'untried';
  // A visit that broke off is no answer of the app's.
  return tried.form.outcome === 'failed' && !tried.wasSent
    ? 'unjudged'
    : STATUS_OF_OUTCOME[tried.form.outcome];
}

function messagesOf(
  { errors, fields }: CrawledForm,
  source: SourceForm,
  root: string,
): CoveredForm['messages'] {
  const atFields = fields.flatMap(({ name, label, error }) => {
    const written = error && fieldLike({ name, label }, source.fields);
    return error ? { text: error, ...(written && { field: { label, ...lineIn(root, written) } }) } : [];
  });
  const others = errors.filter((text) => !atFields.some((message) => message.text === text));
  return [...atFields, ...others.map((text) => ({ text }))];
}
