// The rows of the Forms view. A form's or field's row is also a `FieldRef`, so every command on fields takes it.
import * as vscode from 'vscode';
import { counted } from '../../../text/counted.js';
import { topicInfo } from '../../../analysis/topics/catalog.js';
import { groupBy } from '../../../text/group-by.js';
import { fieldRef, positionOf } from '../documents.js';
import { baseName } from '../host-files.js';
import type { FieldRef, PlacedField, PlacedForm } from '../protocol.js';
import { captionOf, formTitle, percent, topicText } from '../text/wording.js';
import type { IndexedFile } from './form-index.js';

export interface FormsNode extends vscode.TreeItem, Partial<FieldRef> {
  children?(): FormsNode[];
}

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

/** `fields` are those of the file that the filter lets through. */
export function fileNode({ uri, scanned }: IndexedFile, fields: PlacedField[], expanded: boolean): FormsNode {
  const folder = vscode.workspace.asRelativePath(uri).split('/').slice(0, -1).join('/');
  const id = `${uri} ${expanded}`;
  return {
    id,
    label: baseName(uri),
    description: [counted(fields.length, 'field'), folder].filter(Boolean).join(' · '),
    resourceUri: uri,
    iconPath: vscode.ThemeIcon.File,
    collapsibleState: expanded ? Expanded : Collapsed,
    children() {
      const byForm = scanned.forms.map((): PlacedField[] => []);
      for (const field of fields) byForm[field.form].push(field);
      return scanned.forms.flatMap((form, index) =>
        byForm[index].length > 0 ? { id: `${id} ${index}`, ...formNode(uri, form, byForm[index]) } : [],
      );
    },
  };
}

/** Each route with the forms that appear there, in order. The forms without one come last. */
export function routeNodes(
  matches: { file: IndexedFile; fields: PlacedField[] }[],
  expanded: boolean,
): FormsNode[] {
  const shown = matches.flatMap(({ file, fields }) =>
    [...groupBy(fields, ({ form }) => form)].flatMap(([index, own]) => {
      const routes = file.scanned.routes[index];
      return (routes.length > 0 ? routes : ['']).map((route) => ({ route, file, index, fields: own }));
    }),
  );
  const byRoute = [...groupBy(shown, ({ route }) => route)].sort(
    ([a], [b]) => Number(!a) - Number(!b) || (a < b ? -1 : 1),
  );
  return byRoute.map(([route, forms]) => ({
    id: `route ${route} ${expanded}`,
    label: route || 'No known route',
    description: counted(forms.length, 'form'),
    iconPath: new vscode.ThemeIcon(route ? 'link' : 'question'),
    collapsibleState: expanded ? Expanded : Collapsed,
    children: () =>
      forms.map(({ file: { uri, scanned }, index, fields }) => ({
        ...formNode(uri, scanned.forms[index], fields),
        description: vscode.workspace.asRelativePath(uri),
        collapsibleState: expanded || forms.length === 1 ? Expanded : Collapsed,
      })),
  }));
}

function formNode(uri: vscode.Uri, form: PlacedForm, fields: PlacedField[]): FormsNode {
  return {
    ...placed(uri, form),
    label: formTitle(form.kind),
    description: `line ${form.line}`,
    iconPath: new vscode.ThemeIcon('symbol-structure'),
    contextValue: 'form',
    collapsibleState: Expanded,
    children: () => fields.map((field) => fieldNode(uri, field)),
  };
}

function fieldNode(uri: vscode.Uri, field: PlacedField): FormsNode {
  const sureIcon = field.decidedBy === 'model' ? 'symbol-field' : 'verified';
  return {
    ...placed(uri, field),
    label: topicText(field),
    description: captionOf(field),
    tooltip: `${captionOf(field)}\n${topicInfo(field.topic)?.title ?? field.topic} · ${percent(field.confidence)} · line ${field.line}`,
    iconPath: field.guess
      ? new vscode.ThemeIcon('question', new vscode.ThemeColor('list.warningForeground'))
      : new vscode.ThemeIcon(sureIcon),
    contextValue: 'field',
  };
}

function placed(uri: vscode.Uri, place: PlacedForm | PlacedField): FormsNode {
  const width = 'nameEnd' in place ? place.nameEnd - place.offset : 0;
  const selection = new vscode.Range(positionOf(place), positionOf(place).translate(0, width));
  const command = {
    title: 'Open',
    command: 'vscode.open',
    arguments: [uri, { selection, preserveFocus: true }],
  };
  return { ...fieldRef(uri, place), command };
}
