// What the latest crawl made of each form, above that form, and what the app said, above the field that it is about.
import * as vscode from 'vscode';
import { groupBy } from '../../../text/group-by.js';
import { linesOf } from '../../../text/lines.js';
import { originOf, pathOf, statOf } from '../host-files.js';
import type { LinePlace } from '../protocol.js';
import { isEnabled, type Services } from '../services.js';
import { movedLine } from '../text/edits.js';
import { oneLine, STATUSES } from '../text/wording.js';
import type { FormEntry } from '../worker/crawl-calls.js';
import type { Crawls, ShownCrawl } from './crawls.js';
import type { TestView } from './test-view.js';

export function registerCrawlLenses(services: Services, crawls: Crawls, tests: TestView): void {
  const changed = new vscode.EventEmitter<void>();

  async function provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const { uri } = document;
    const isHere = (place?: LinePlace): place is LinePlace => place?.path === pathOf(uri);
    const crawl = crawls.all.find(
      ({ folder, view }) =>
        originOf(folder) === originOf(uri) &&
        view.forms.some((form) => [form, ...form.messages].some(({ place }) => isHere(place))),
    );
    if (!crawl || !isEnabled('codeLens', document)) return [];
    const age = (await isEditedSince(crawl, document)) ? ' (edited since)' : '';
    const lines = linesOf(document.getText());
    const lens = (place: LinePlace | undefined, title: string, form: FormEntry): vscode.CodeLens[] => {
      const line = isHere(place) ? movedLine(lines, place) : undefined;
      if (line === undefined) return [];
      const { range } = document.lineAt(line);
      return [
        new vscode.CodeLens(range.with(range.end), {
          // The editor drops a plain space after an icon.
          title: title.replace(' ', '\u00a0'),
          tooltip: `In the crawl of ${crawl.view.url} at ${new Date(crawl.time).toLocaleString()}`,
          command: 'vscode.revealTestInExplorer',
          arguments: [tests.itemOf(form)],
        }),
      ];
    };

    // One template may serve many form classes.
    const here = crawl.view.forms.filter(({ place }) => isHere(place));
    const alike = [...groupBy(here, ({ place, status }) => `${place?.line} ${status}`).values()];
    return [
      ...alike.flatMap((forms) => lens(forms[0].place, statusOf(forms) + age, forms[0])),
      ...crawl.view.forms.flatMap((form) =>
        form.messages.flatMap(({ text, place }) =>
          lens(place, `$(error) The app said: ${oneLine(text)}`, form),
        ),
      ),
    ];
  }

  services.keep(
    crawls.onDidChange(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration('crawlsense') && changed.fire(),
    ),
    // A field may be written in any file: a partial, a form class or a model.
    vscode.languages.registerCodeLensProvider(
      { pattern: '**' },
      { onDidChangeCodeLenses: changed.event, provideCodeLenses },
    ),
  );
}

/** A message that is about no known field stands at the form. */
function statusOf(forms: FormEntry[]): string {
  const [{ status, messages, reason }] = forms;
  const { icon, title } = STATUSES[status];
  if (forms.length > 1) return `$(${icon}) ${title}: ${forms.length} forms`;
  const isSaidAtFields = messages.length > 0 && messages.every(({ place }) => place);
  const why =
    status === 'refused' && !isSaidAtFields && (messages.find(({ place }) => !place)?.text ?? reason);
  return `$(${icon}) ${title}${why ? `: ${oneLine(why)}` : ''}`;
}

async function isEditedSince({ time, view }: ShownCrawl, document: vscode.TextDocument): Promise<boolean> {
  return document.isDirty || ((await statOf(document.uri))?.mtime ?? 0) > time - 1000 * view.seconds;
}
