// "Review Uncertain Fields": one question for each group of similar fields.
import * as vscode from 'vscode';
import { counted } from '../../../text/counted.js';
import { collapseSpaces } from '../../../text/words.js';
import { asOpened, tagRangeAt } from '../documents.js';
import { baseName, uriAt } from '../host-files.js';
import type { CaptionedField, ProjectRef, UncertainGroup } from '../protocol.js';
import { tell, type Services } from '../services.js';
import type { FormIndex } from './form-index.js';
import type { LabelStore, Taught } from './label-store.js';
import { pickTopic } from './topic-picker.js';

interface Group {
  origin: string;
  fields: CaptionedField[];
}

/** A question that was answered or skipped. */
interface Question {
  group: number;
  labelled: number;
  taught?: Taught;
}

const SKIP = { label: '$(debug-step-over) Skip', description: 'Decide later' };
const BACK = { label: '$(arrow-left) Back', description: 'Undo the last answer' };
/** How much of a field's source the question shows. */
const SOURCE_LINES = 4;
const SOURCE_LENGTH = 120;

export function registerReview(services: Services, index: FormIndex, labels: LabelStore): void {
  const { analyst, projects } = services;

  services.command('reviewUncertain', async () => {
    if (!vscode.workspace.workspaceFolders?.length) throw new Error('open a folder first.');
    const groups = await findGroups();
    if (groups.length === 0) return void tell('No field is uncertain.');
    const steps: Question[] = [];
    try {
      for (let at = 0; at < groups.length;) {
        const outcome = await review(groups[at], `${at + 1} of ${groups.length}`, steps.length > 0);
        const last = outcome === 'back' ? steps.pop() : undefined;
        await last?.taught?.undo();
        if (typeof outcome === 'object') steps.push({ group: at, ...outcome });
        at = last ? last.group : at + 1;
      }
    } finally {
      void services.guard(() => offerUndo(steps));
    }
  });

  function findGroups(): Promise<Group[]> {
    return services.job('Looking for uncertain fields', async (calls) => {
      await index.current();
      const uncertain = index.files.filter(({ scanned }) => scanned.fields.some(({ guess }) => guess));
      const found: Group[] = [];
      for (const [project, uris] of await projects.group(uncertain.map(({ uri }) => uri))) {
        await labels.checkWritable(project);
        for (const fields of await calls.reviewGroups(project, uris.map(asOpened)))
          found.push({ origin: project.origin, fields });
      }
      return found;
    });
  }

  async function review(
    { origin, fields }: Group,
    step: string,
    canGoBack: boolean,
  ): Promise<Omit<Question, 'group'> | 'back' | 'settled'> {
    const uris = [...new Set(fields.map(({ path }) => path))].map((path) => uriAt(origin, path));
    const project = await projects.ofFile(uris[0]);
    const left = await analyst.calls.stillUncertain(project, uris.map(asOpened), fields);
    if (!left) return 'settled';
    const answer = await ask(project, left, step, canGoBack);
    if (!answer) return { labelled: 0 };
    if (answer === 'back') return answer;
    const places = answer.fields.map((field) => ({ ...field, ...asOpened(uriAt(origin, field.path)) }));
    return { labelled: places.length, taught: await labels.teach(project, places, { topic: answer.topic }) };
  }

  /** Shows a group's first field and asks for the topic of all that the user keeps in it. Undefined for a skip. */
  async function ask(
    project: ProjectRef,
    { answer, fields }: UncertainGroup,
    step: string,
    canGoBack: boolean,
  ): Promise<{ topic: string; fields: CaptionedField[] } | 'back' | undefined> {
    const ownTopics = await analyst.calls.ownTopics(project);
    for (let kept = fields; ; kept = await pickFields(project, fields, kept)) {
      const [first] = kept;
      const selection = tagRangeAt(first);
      const { document } = await vscode.window.showTextDocument(uriAt(project.origin, first.path), {
        selection,
        preserveFocus: true,
      });
      const source = collapseSpaces(
        document.getText(selection.with({ end: selection.start.translate(SOURCE_LINES) })),
      );
      const list = {
        label: `$(list-unordered) Choose among the ${fields.length} fields…`,
        detail: kept.map((field) => `${field.caption} (${baseName(field)}:${field.line})`).join(', '),
      };
      const others = kept.length > 1 ? ` and ${counted(kept.length - 1, 'similar field')}` : '';
      const picked = await pickTopic<vscode.QuickPickItem>({
        title: `Topic of “${first.caption}”${others} (${step})`,
        answer,
        ownTopics,
        source: source.slice(0, SOURCE_LENGTH),
        actions: [...(fields.length > 1 ? [list] : []), SKIP, ...(canGoBack ? [BACK] : [])],
      });
      if (typeof picked === 'string') return { topic: picked, fields: kept };
      if (picked !== list) return picked === BACK ? 'back' : undefined;
    }
  }
}

async function pickFields(
  { origin }: ProjectRef,
  fields: CaptionedField[],
  kept: CaptionedField[],
): Promise<CaptionedField[]> {
  const items = fields.map((field) => ({
    label: field.caption,
    description: `${vscode.workspace.asRelativePath(uriAt(origin, field.path))}:${field.line}`,
    picked: kept.includes(field),
    field,
  }));
  const picked = await vscode.window.showQuickPick(items, {
    title: 'The fields that get the topic',
    canPickMany: true,
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
  return picked?.length ? picked.map(({ field }) => field) : kept;
}

async function offerUndo(steps: Question[]): Promise<void> {
  const labelled = steps.reduce((sum, step) => sum + step.labelled, 0);
  if (labelled === 0 || !(await tell(`Labelled ${counted(labelled, 'field')} in crawlsense.json.`, 'Undo')))
    return;
  for (const { taught } of steps.toReversed()) await taught?.undo();
}
