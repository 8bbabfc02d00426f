// ASP.NET's `Html` helpers.

import type { Framework } from '../../read/templates/framework.js';
import { asWords, computed, isLiteral } from '../../read/templates/text.js';
import { keyText } from '../../read/templates/code/hints.js';
import {
  controlForProperty,
  controlNamed,
  controlOfWord,
  nameWords,
} from '../../read/templates/elements/control-names.js';
import type { TemplateNode } from '../../read/templates/nodes.js';
import type { Call } from '../../read/templates/code/call.js';
import { PROPERTY_PATH } from '../conventions/names.js';
import { idOfName, MODEL, razorTag, withComputedIndices } from './tags.js';

// Web Forms have the delimiters of JSP, and these helpers.
export const razor: Framework = { helpers: [[boundHelper, ['razor', 'jsp']]], rewriteTag: razorTag };

/** A project's own helper that picks the control for a property, as `EditorFor` does: `Html.FormGroupFor(m => m.Name)`. */
export const OWN_EDITOR =
  /^(?!.*(?:Display|Label|Valid|Hidden))\w*(?:Form(?:Block|Group|Row|Control)|Field|Input|Editor)$/;

const BUILT_IN =
  /^(?:Text(?:Box|Area)|CheckBox|RadioButton|(?:Enum)?DropDownList|ListBox|Password|Hidden|Editor)$/;

function boundHelper(call: Call): TemplateNode[] | undefined {
  return htmlHelper(call)?.map((node) =>
    node.type === 'unread' || (node.type === 'start' && node.name !== 'form')
      ? { ...node, subject: MODEL }
      : node,
  );
}

function htmlHelper(call: Call): TemplateNode[] | undefined {
  if (call.receiver !== 'Html' && call.receiver !== 'Ajax') return undefined;
  const method = call.method.replace(/For$/, '');
  if (method === 'BeginForm')
    return call.formStart({ action: call.text(0) && computed(`${call.words(1)} ${call.words(0)}`) });
  if (method === 'EndForm') return call.formEnd();
  if (method === 'EditorForModel') return call.unreadFields();
  if (method === 'ActionLink' || method === 'RouteLink')
    return call.element('a', { href: computed('') }, call.text(0) ?? '');

  // `m => m.Input.Email` renders the name `Input.Email`.
  const [first = []] = call.positional;
  const code = call.codeOf(first);
  const isOwn =
    OWN_EDITOR.test(method) && /=>\s*$/.test(call.around.source.slice(call.start, first[0]?.start));
  const path = (isOwn || method !== call.method) && PROPERTY_PATH.test(code) ? code : undefined;
  const name = path ? withComputedIndices(path.slice(path.indexOf('.') + 1)) : (call.text(0) ?? '');
  const id = idOfName(name);
  const property = asWords(name).split('.').at(-1) ?? '';
  if (method === 'Label') return call.element('label', { for: id }, call.text(1) ?? keyText(property));
  const control =
    method === 'Editor' || (isOwn && path)
      ? controlForProperty(property)
      : (controlNamed(nameWords(method))?.control ?? (path && ownControl(method)));
  // A project's own helper that is given a value only shows it.
  if (!path && !isLiteral(name) && !BUILT_IN.test(method)) return undefined;
  if (!control || !name || /^Display/.test(method)) return undefined;
  return call.field({ control, name, id, value: control === 'radio' ? call.positional[1] : undefined });
}

/** An app's own helper may have its control's word anywhere, as `CheckBoxListFor` and `EmailBoxFor` do. */
function ownControl(method: string): string | undefined {
  return /Display|Label|Valid|Error|Help|Hint/.test(method)
    ? undefined
    : nameWords(method).map(controlOfWord).find(Boolean);
}
