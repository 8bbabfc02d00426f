import { completed, type CrawlResult } from '../../crawl/crawl-result.js';
import { accountSentence, ENDINGS } from '../../crawl/sentences.js';
import type { Trace } from '../../crawl/trace.js';
import { counted } from '../../text/counted.js';
import { bugsSection, differenceSection } from './crawl-bugs.js';
import { formsSection } from './crawl-forms.js';
import { CrawlGraph } from './crawl-graph.js';
import { noteSections } from './crawl-notes.js';
import type { Crawl, Section } from './crawl-parts.js';
import { SCRIPT, SCRIPT_HASH } from './crawl-script.generated.js';
import { statesSection } from './crawl-states.js';
import { CRAWL_STYLE } from './crawl-style.js';
import { Html, markup } from './html.js';
import { REPORT_STYLE } from './report-style.js';
import { REPORT_START } from './report-tag.js';

const POLICY = `default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'; script-src '${SCRIPT_HASH}'; base-uri 'none'; form-action 'none'`;

/** A page that loads only the screenshots beside it, and never links to the app. All but its search works without its script. */
export function renderCrawlReport(result: CrawlResult, trace?: Pick<Trace, 'steps'>): string {
  const crawl: Crawl = { ...completed(result), steps: trace?.steps ?? [] };
  const { url, visits, seconds, ending, account, difference } = crawl;
  const graph = new CrawlGraph(crawl);
  const sections = [
    bugsSection(crawl),
    ...(difference ? [differenceSection(crawl, difference)] : []),
    formsSection(crawl),
    statesSection(crawl, graph.marks),
    graph.section,
    ...noteSections(crawl),
  ];
  const links = sections.map(
    ({ id, title, count }) =>
      markup`<a href="#${id}">${title}${count !== undefined && markup` <span class="tally">${count}</span>`}</a>`,
  );

  return markup`${new Html(REPORT_START)}
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="${POLICY}">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Crawl of ${url}</title>
      <style>${new Html(REPORT_STYLE + CRAWL_STYLE)}</style>
    </head>
    <body>
      <header>
        <p class="brand">Crawlsense</p>
        <h1>Crawl of ${url}</h1>
        <p class="quiet">${counted(visits, 'visit')} in ${counted(seconds, 'second')}. ${ENDINGS[ending]} ${accountSentence(account)}</p>
      </header>
      <div class="toolbar">
        <nav aria-label="Sections">${links}</nav>
        <search hidden><input type="search" aria-label="Search the report" aria-keyshortcuts="/" placeholder="Search everything  /"></search>
      </div>
      <output class="quiet"></output>
      <main>${sections.map(renderSection)}</main>
      <dialog aria-label="Screenshot"><button aria-label="Close"><img alt=""></button></dialog>
      <script>${new Html(SCRIPT)}</script>
    </body>
    </html>`.source;
}

function renderSection({ id, title, lead, content }: Section): Html {
  return markup`<section class="card" id="${id}"><h2>${title}</h2>${lead && markup`<p class="lead quiet">${lead}</p>`}${content}</section>`;
}
