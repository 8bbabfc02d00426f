// A field's hint and its hover, wherever they are shown: in its template, or in the code that defines it.
import * as vscode from 'vscode';
import { fieldRef } from '../documents.js';
import { originOf, uriAt } from '../host-files.js';
import type { FieldRef, PlacedField, Extent } from '../protocol.js';
import type { Services } from '../services.js';
import { clickableHover, fieldsHover, HOVER_COMMANDS } from '../text/hover-text.js';
import { topicText } from '../text/wording.js';

/** Shows that a field was seen, without drawing the eye to it. */
const NO_TOPIC = '—';

export class TopicHint extends vscode.InlayHint {
  override paddingLeft = true;

  constructor(
    position: vscode.Position,
    readonly template: vscode.Uri,
    readonly field: PlacedField,
  ) {
    super(
      position,
      field.topic === 'other' && !field.guess ? NO_TOPIC : topicText(field),
      vscode.InlayHintKind.Type,
    );
  }
}

export async function resolveHint(services: Services, hint: TopicHint): Promise<TopicHint> {
  hint.tooltip = (await hoverAt(services, fieldRef(hint.template, hint.field)))?.text;
  return hint;
}

export async function hoverAt(
  { analyst, documents }: Services,
  place: FieldRef,
): Promise<(Extent & { text: vscode.MarkdownString }) | undefined> {
  const located = await documents.locate(place);
  const detail = await analyst.calls.describe(...located);
  if (!detail) return undefined;
  const uri = vscode.Uri.parse(place.uri);
  const uriOf = (path: string): string =>
    (path === located[1].path ? uri : uriAt(originOf(uri), path)).toString();
  const text = new vscode.MarkdownString(
    Array.isArray(detail) ? fieldsHover(detail, place.uri, uriOf) : clickableHover(detail),
  );
  text.isTrusted = { enabledCommands: HOVER_COMMANDS };
  const { start, end } = Array.isArray(detail) ? detail[0] : detail;
  return { start, end, text };
}
