// ASP.NET's tag helpers, Blazor's inputs and Web Forms's controls.

import { codeWords, keyText, withoutNoise } from '../../read/templates/code/hints.js';
import { controlForProperty, nameWords } from '../../read/templates/elements/control-names.js';
import { withAttributes, writtenValue, type Attribute, type StartTag } from '../../read/templates/nodes.js';
import { asWords, computed, isLiteral, joined, type Text } from '../../read/templates/text.js';
import { PROPERTY_PATH, withPrefixedNames } from '../conventions/names.js';

/** The subject of what is bound to a view's model. A partial that is given a part of the model renames it. */
export const MODEL = 'Model';

const NAME_OF = /^@?(?:nameof\((?:\w+\.)*(\w+)\)|Html\.(Name|Id)For\(\w+ ?=> ?\w+\.([\w.]+)\))$/;

/** `Lines[i].Text` has a number in the place of `i`. */
export function withComputedIndices(path: string): Text {
  return joined(
    path.split(/(?<=\[)([A-Za-z_][\w.]*)(?=\])/).map((part, index) => (index % 2 ? computed('') : part)),
  );
}

/** ASP.NET renders `Lines[0].Text` with the id `Lines_0__Text`. */
export function idOfName(name: Text): Text {
  return isLiteral(name) ? name.replace(/[.[\]]/g, '_') : name;
}

export function razorTag(tag: StartTag): StartTag | undefined {
  if (tag.name.startsWith('asp:')) return withPrefixedNames(tag);
  const property = tag.attributes.find(({ name }) => name === 'asp-for');
  if (property) {
    const others = tag.attributes.filter((other) => other !== property).map(withRenderedName);
    const path = property.code?.replace(/^@(?:Model[!?]?\.)?/, '') ?? asWords(property.value);
    return forProperty({ ...tag, attributes: others }, path.replace(/[!?](?=[.[]|$)/g, '').trim());
  }
  if (tag.attributes.some((each) => withRenderedName(each) !== each))
    return { ...tag, attributes: tag.attributes.map(withRenderedName) };
  // Blazor's built-in inputs are named after what they are bound to.
  const bound = tag.name.startsWith('Input') && writtenValue(tag, '@bind-value');
  return bound ? withAttributes(tag, { name: withoutNoise(asWords(bound)) }) : undefined;
}

/** Works out `@nameof(Model.Email)`, `@Html.NameFor(m => m.Input.Email)` and `@Html.IdFor(…)`. */
function withRenderedName(attribute: Attribute): Attribute {
  const [, last, helper, path] = NAME_OF.exec(attribute.code ?? '') ?? [];
  const value = last ?? (helper === 'Id' ? path.replaceAll('.', '_') : path);
  return value ? { name: attribute.name, value } : attribute;
}

/** `asp-for="Input.Email"` gives a control its name, id and type, and a label its target and text. */
function forProperty(tag: StartTag, path: string): StartTag {
  const name = PROPERTY_PATH.test(path) ? withComputedIndices(path) : computed(codeWords(path));
  const id = idOfName(name);
  const property = asWords(name).split('.').at(-1) ?? '';
  const kind = nameWords(tag.name).at(-1);
  if (kind === 'label')
    return withAttributes({ ...tag, subject: MODEL, defaultText: keyText(property) }, { for: id });

  // Nobody sees such an input, which only carries a key.
  if (tag.name === 'input' && writtenValue(tag, 'hidden') === '' && !writtenValue(tag, 'type'))
    return withAttributes(tag, { name, type: 'hidden' });
  const widget = controlForProperty(property);
  // An `input` is never a textarea. A tag helper that is called an editor picks its control as `Html.EditorFor` does.
  const type = tag.name === 'input' ? (widget === 'textarea' ? 'text' : widget) : undefined;
  const control = kind === 'editor' ? widget : undefined;
  return withAttributes(
    { ...tag, subject: MODEL, control, binding: withoutNoise(asWords(name)) },
    { name, id, type },
  );
}
