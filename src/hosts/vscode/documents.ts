import * as vscode from 'vscode';
import { messageOf } from '../../workspace/problem.js';
import { SOURCE_EXTENSIONS, SOURCE_LANGUAGES } from '../../read/templates/languages.js';
import type { Analyst } from './analyst.js';
import { isInWorkspace, openDocument, originOf, pathOf } from './host-files.js';
import type { Projects } from './projects.js';
import {
  isSameProject,
  LARGE_DOCUMENT,
  type DocumentReport,
  type FieldRef,
  type FileAt,
  type FileRef,
  type PlacedField,
  type ProjectRef,
  type Spot,
} from './protocol.js';
import { changedPart, patched } from './text/edits.js';

/** By ending too, because many template languages have no id until their own extension is installed. */
export const TEMPLATES: vscode.DocumentFilter[] = [
  ...SOURCE_LANGUAGES.map((language) => ({ language })),
  { pattern: `**/*.{${SOURCE_EXTENSIONS.join()}}` },
];

export function isTemplate(document: vscode.TextDocument): boolean {
  return vscode.languages.match(TEMPLATES, document) > 0;
}

function fileRef(document: vscode.TextDocument): FileRef & { text: string } {
  const { uri, languageId } = document;
  return { path: pathOf(uri), text: document.getText(), languageId, isAlone: !isInWorkspace(uri) };
}

/** A file with its unsaved changes, if it is open. */
export function asOpened(uri: vscode.Uri): FileRef {
  const document = openDocument(uri);
  return document ? fileRef(document) : { path: pathOf(uri) };
}

/** The edited templates of the file system that a folder is in. */
export function unsavedFiles(folder: vscode.Uri): FileRef[] {
  return vscode.workspace.textDocuments
    .filter(
      (document) => document.isDirty && isTemplate(document) && originOf(document.uri) === originOf(folder),
    )
    .map(fileRef);
}

export function fieldRef(uri: vscode.Uri, { line, column, rendering, nth }: Omit<FieldRef, 'uri'>): FieldRef {
  return { uri: uri.toString(), line, column, rendering, nth };
}

export function positionOf({ line, column }: Omit<FieldRef, 'uri'>): vscode.Position {
  return new vscode.Position(line - 1, column - 1);
}

export function rangeOf(document: vscode.TextDocument, start: number, end: number): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}

/** Marks a field whose tag is not known, by the length of the usual one. */
export function tagRangeAt(place: Omit<FieldRef, 'uri'>): vscode.Range {
  return new vscode.Range(positionOf(place), positionOf(place).translate(0, '<input'.length));
}

export function ownDiagnostic(
  range: vscode.Range,
  message: string,
  severity: vscode.DiagnosticSeverity,
  code?: string,
): vscode.Diagnostic {
  return Object.assign(new vscode.Diagnostic(range, message, severity), { source: 'Crawlsense', code });
}

/** How long a document's first hints wait for its project to be read. */
const PROJECT_WAIT = 50;
/** How long a large document must rest before it is read whole unasked. A keystroke would wait for that reading. */
const TYPING_PAUSE = 500;
/** How long changes gather before the open templates are checked again. */
const CHECK_DELAY = 250;

const pause = (milliseconds: number): Promise<unknown> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

type Fields = Promise<PlacedField[] | undefined>;
/** A glance is a quick reading of a document's fields, which serves until its report is there. */
type Glances = WeakMap<vscode.TextDocument, { version: number; fields: Fields }>;

/** The editor asks for a document's hints in several ranges at once, and all share one answer. */
function shared(glances: Glances, document: vscode.TextDocument, read: () => Fields): Fields {
  const { version } = document;
  let glance = glances.get(document);
  if (glance?.version !== version) glances.set(document, (glance = { version, fields: read() }));
  return glance.fields;
}

/** Keeps one report for each open template, which hints, lenses, diagnostics and the tree share. */
export class Documents {
  private readonly changed = new vscode.EventEmitter<vscode.TextDocument>();
  /** A document has another report, though neither it nor its settings have changed. */
  readonly onDidChange = this.changed.event;
  private readonly firstGlances: Glances = new WeakMap();
  private readonly glances: Glances = new WeakMap();
  /** The last whole reading, which edits are told against. */
  private readonly lastRead = new WeakMap<vscode.TextDocument, DocumentReport & { text: string }>();
  private readonly answered = new WeakSet<vscode.TextDocument>();
  private readonly reports = new WeakMap<
    vscode.TextDocument,
    {
      version: number;
      languageId: string;
      project: ProjectRef;
      isOutdated?: boolean;
      report: Promise<DocumentReport | undefined>;
    }
  >();

  constructor(
    private readonly analyst: Analyst,
    private readonly projects: Projects,
    private readonly log: vscode.LogOutputChannel,
  ) {
    analyst.onDidOutdate((files) => this.outdate(files));
    if (vscode.workspace.textDocuments.some(isTemplate)) analyst.warmUp();
  }

  /** A document's fields, soon. Where a report would take long, this is a first answer, and `onDidChange` follows. */
  async glance(document: vscode.TextDocument): Promise<PlacedField[] | undefined> {
    const { version } = document;
    this.analyst.warmUp();
    const project = await this.projects.ofFile(document.uri);
    if (!this.answered.has(document))
      return shared(this.firstGlances, document, () => this.firstGlance(project, document));
    const known = this.reports.get(document);
    if (known?.version !== version) {
      const fields = await shared(this.glances, document, () => this.afterEdit(project, document));
      if (document.version !== version) return undefined;
      if (fields) return fields;
      this.glances.delete(document);
    }
    return (await this.report(document))?.fields;
  }

  /** Undefined if the document cannot be read, or has changed meanwhile: a newer request is then on its way. */
  async report(document: vscode.TextDocument): Promise<DocumentReport | undefined> {
    const project = await this.projects.ofFile(document.uri);
    const { version, languageId } = document;
    let known = this.reports.get(document);
    const isCurrent = known?.version === version && known.languageId === languageId && !known.isOutdated;
    if (!known || !isCurrent || !isSameProject(known.project, project)) {
      // One request at a time, so that fast typing in a large file leaves no queue of old versions.
      const report = Promise.resolve(known?.report).then(() =>
        document.version === version ? this.request(project, document) : undefined,
      );
      this.reports.set(document, (known = { version, languageId, project, report }));
    }
    const report = await known.report;
    this.answered.add(document);
    if (document.version === version && this.glances.delete(document)) this.changed.fire(document);
    return document.version === version ? report : undefined;
  }

  /** For what nobody waits for: in a large document, the report comes once typing has paused. */
  async reportAtPause(document: vscode.TextDocument): Promise<DocumentReport | undefined> {
    for (let version; this.glances.has(document) && version !== document.version; await pause(TYPING_PAUSE))
      version = document.version;
    return this.report(document);
  }

  /** What a worker call needs to find the field or form that a command names. */
  async locate(field: FieldRef): Promise<[ProjectRef, FileRef, Spot]> {
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(field.uri));
    return [
      await this.projects.ofFile(document.uri),
      fileRef(document),
      { offset: document.offsetAt(positionOf(field)), rendering: field.rendering, nth: field.nth },
    ];
  }

  /** Has only the edited part read. Undefined where it takes a whole reading. */
  private async afterEdit(
    project: ProjectRef,
    document: vscode.TextDocument,
  ): Promise<PlacedField[] | undefined> {
    // A reading that is under way takes the last one's place.
    await this.reports.get(document)?.report;
    const last = this.lastRead.get(document);
    if (last?.reading === undefined) return undefined;
    const edit = changedPart(last.text, document.getText());
    const patch = await this.analyst.calls.afterEdit(project, last.reading, edit).catch(() => undefined);
    return (
      patch &&
      patched(last.fields, patch, (offset) => {
        const { line, character } = document.positionAt(offset);
        return { offset, line: line + 1, column: character + 1 };
      })
    );
  }

  /** Until its project has been read, a document says what it can alone. */
  private async firstGlance(
    project: ProjectRef,
    document: vscode.TextDocument,
  ): Promise<PlacedField[] | undefined> {
    const file = { ...fileRef(document), isAlone: true };
    // The thread would not get to a later request while it reads a large document with its project.
    const early = file.text.length < LARGE_DOCUMENT ? undefined : this.request(project, document, file);
    const whole = this.report(document);
    const alone = (early ?? pause(PROJECT_WAIT)).then(() => {
      if (this.answered.has(document)) return whole;
      void whole.then(() => this.changed.fire(document));
      return early ?? this.request(project, document, file);
    });
    return (await Promise.race([whole, alone]))?.fields;
  }

  private outdate(files: FileAt[]): void {
    const keys = new Set(files.map(({ origin, path }) => origin + path));
    for (const document of vscode.workspace.textDocuments) {
      const known = this.reports.get(document);
      if (!known || !keys.has(originOf(document.uri) + pathOf(document.uri))) continue;
      known.isOutdated = true;
      this.changed.fire(document);
    }
  }

  private async request(
    project: ProjectRef,
    document: vscode.TextDocument,
    file = fileRef(document),
  ): Promise<DocumentReport | undefined> {
    try {
      const report = await this.analyst.calls.report(project, file);
      this.lastRead.set(document, { ...report, text: file.text });
      return report;
    } catch (error) {
      this.log.warn(`${vscode.workspace.asRelativePath(document.uri)}: ${messageOf(error)}`);
      return undefined;
    }
  }
}

/** Calls `update` for each open template now, and again soon after it, what it rests on, or any settings change. */
export function followTemplates(
  { projects, documents }: { projects: Projects; documents: Documents },
  update: (document: vscode.TextDocument) => unknown,
): vscode.Disposable {
  const waiting = new Set<vscode.TextDocument>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const schedule = (...documents: vscode.TextDocument[]): void => {
    for (const document of documents.filter(isTemplate)) waiting.add(document);
    clearTimeout(timer);
    timer = setTimeout(() => {
      for (const document of waiting) if (!document.isClosed) update(document);
      waiting.clear();
    }, CHECK_DELAY);
  };
  const scheduleAll = (): void => schedule(...vscode.workspace.textDocuments);
  scheduleAll();
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(schedule),
    vscode.workspace.onDidChangeTextDocument(({ document }) => isTemplate(document) && schedule(document)),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration('crawlsense') && scheduleAll(),
    ),
    projects.onDidChange(scheduleAll),
    documents.onDidChange(schedule),
    { dispose: () => clearTimeout(timer) },
  );
}
