import * as vscode from 'vscode';
import { counted } from '../../../text/counted.js';
import { positionOf } from '../documents.js';
import { uriAt } from '../host-files.js';
import { settingsUri } from '../projects.js';
import type { FieldRef, ProjectRef } from '../protocol.js';
import { tell, type Services } from '../services.js';
import { chosenField } from './field-commands.js';
import type { LabelStore, Taught } from './label-store.js';
import { pickTopic } from './topic-picker.js';

export function registerTeaching(services: Services, labels: LabelStore): void {
  const { analyst, documents, projects } = services;

  services.command(
    'changeTopic',
    async (target?: FieldRef, given?: unknown, options?: { only?: boolean }) => {
      const field = await chosenField(documents, target);
      // A hover whose link led here would go on showing the old topic. Older editors lack the command.
      vscode.commands.executeCommand('editor.action.hideHover').then(undefined, () => {});
      const uri = vscode.Uri.parse(field.uri);
      const [project, file, spot] = await documents.locate(field);
      if (uri.scheme !== 'untitled') await labels.checkWritable(project);
      const { answer, caption } = await analyst.calls.fieldAt(project, file, spot);
      const ownTopics = await analyst.calls.ownTopics(project);
      const topic =
        typeof given === 'string'
          ? given
          : await pickTopic({ title: `Topic of “${caption}”`, answer, ownTopics });
      const place = { ...file, ...spot, line: field.line, column: field.column, caption };
      if (uri.scheme === 'untitled') {
        projects.setDraftLabels(uri, await analyst.calls.draftLabels(project, place, topic));
        return void tell(`“${caption}” is now ${topic}, in this untitled document alone.`);
      }
      const taught = await labels.teach(project, [place], { topic, only: options?.only });
      void offerChoices(`“${caption}” is now ${topic}.`, project, field, taught);
      return taught;
    },
  );

  async function offerChoices(
    done: string,
    project: ProjectRef,
    field: FieldRef,
    taught: Taught,
  ): Promise<void> {
    const { followers } = taught;
    const action =
      followers.length === 0
        ? await tell(done, 'Undo', 'Open crawlsense.json')
        : await tell(
            `${done} ${counted(followers.length, 'similar field')} changed with it.`,
            'Show',
            'Only This Field',
            'Undo',
          );
    if (action === 'Undo') await services.guard(taught.undo);
    else if (action === 'Only This Field') await services.guard(taught.keepToItsFields);
    else if (action === 'Show') {
      const locations = followers.map(
        (each) => new vscode.Location(uriAt(project.origin, each.path), positionOf(each)),
      );
      await vscode.commands.executeCommand(
        'editor.action.showReferences',
        vscode.Uri.parse(field.uri),
        positionOf(field),
        locations,
      );
      // Having seen them, the user may want the other choices.
      await offerChoices(done, project, field, taught);
    } else if (action) await vscode.window.showTextDocument(settingsUri(project));
  }
}
