import path from 'node:path';
import { COVERAGE_STATUSES, type CrawlResult, type SourceLine } from '../../crawl/crawl-result.js';
import { coverageSentence } from '../../crawl/sentences.js';
import { firstOf } from '../../text/counted.js';
import { capitalised } from '../../text/words.js';

/** The report has them all. */
const MAX_FORMS = 10;

/** The source's forms under each status, and their counts. `out` is the crawl's folder. */
export function coverageLines({ coverage }: CrawlResult, out: string): string[] {
  if (!coverage) return [];
  const shown = (file: string): string => path.relative('.', path.resolve(out, coverage.root, file));
  const placeOf = ({ file, line }: SourceLine): string => `${shown(file)}:${line}`;
  const lists = COVERAGE_STATUSES.flatMap((status) => {
    const forms = coverage.forms.filter((form) => form.status === status);
    const entries = forms.map(({ name, reason, messages, ...form }) => [
      `  ${placeOf(form)}  ${name}${reason ? `: ${reason}` : ''}`,
      ...messages.map(
        ({ text, field }) => `    ${field ? `${placeOf(field)}  ${field.label}: ` : ''}${text}`,
      ),
    ]);
    return forms.length > 0
      ? [`${capitalised(status.replace('-', ' '))}:`, ...firstOf(entries, MAX_FORMS, '  ').flat()]
      : [];
  });
  const unread = (coverage.unread ?? []).map(({ what, reason }) => `Not read: ${shown(what)}: ${reason}`);
  return [...lists, ...unread, `In the source: ${coverageSentence(coverage)}.`];
}
