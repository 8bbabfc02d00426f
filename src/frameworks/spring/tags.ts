// The tags of Java's view layers: Thymeleaf, Spring's and Struts's form tags, and JSF.

import { callIn } from '../../read/templates/code/call.js';
import { codeWords, withoutNoise } from '../../read/templates/code/hints.js';
import { controlNamed, nameWords } from '../../read/templates/elements/control-names.js';
import type { Framework } from '../../read/templates/framework.js';
import { withAttributes, writtenValue, type StartTag } from '../../read/templates/nodes.js';
import { asWords, computed, isLiteral, joined } from '../../read/templates/text.js';
import { PROPERTY_PATH, withPrefixedNames } from '../conventions/names.js';
import { partialField } from '../conventions/partials.js';

export const spring: Framework = {
  rewriteTag: (tag) => thymeleafTag(tag) ?? (tag.name.includes(':') ? libraryTag(tag) : undefined),
};

const THYMELEAF_ATTRIBUTE = /^(?:th:|data-th-)(field|replace|insert|include)$/;
/** What stands around the path in `*{email}` and `${user.email}`. */
const PATH_WRAPPING = /^\*\{|^\$\{\w+\.|\}$/g;

function thymeleafTag(tag: StartTag): StartTag | undefined {
  const attribute = tag.attributes.find(({ name }) => THYMELEAF_ATTRIBUTE.test(name));
  if (!attribute) return undefined;
  const value = asWords(attribute.value);
  if (!attribute.name.endsWith('field')) return fragmentField(tag, value);

  // `th:field="*{email}"` makes both the name and the id from a property's path.
  const path = value.trim().replace(PATH_WRAPPING, '');
  // `__${name}__` is worked out first, and becomes a part of the path.
  const parts = path
    .split(/__\$\{([^{}]*)\}__/)
    .map((part, index) => (index % 2 ? computed(codeWords(part)) : part));
  const name = parts.length > 1 ? joined(parts) : PROPERTY_PATH.test(path) ? path : computed(codeWords(path));
  const bare = {
    ...tag,
    // It overwrites a name that is written, but not an id.
    attributes: tag.attributes.filter((other) => other !== attribute && !/^(?:th:)?name$/.test(other.name)),
    binding: withoutNoise(asWords(name)),
  };
  return withAttributes(bare, { name, id: isLiteral(name) ? name.replace(/[[\]]/g, '') : name });
}

/** `th:replace="~{fragments/fields :: input('First name', 'firstName')}"`. */
function fragmentField(tag: StartTag, reference: string): StartTag | undefined {
  const source = asPlainCode(reference.split('::')[1]?.replace(/\s+\(/, '(') ?? '');
  const call = callIn(source, /./);
  if (!call?.isFirst) return undefined;
  const field = partialField(call, call.name, 0)?.[0];
  const { name, start, end } = tag;
  const attributes = [
    ...(field?.attributes ?? []),
    ...tag.attributes.filter((each) => THYMELEAF_ATTRIBUTE.test(each.name)),
  ];
  return (
    field && { ...field, name, attributes, selfClosing: tag.selfClosing || name === 'input', start, end }
  );
}

/** Thymeleaf's expressions as other languages write them: `#{user.town}` is a translation, and `${town}` a variable. */
export function asPlainCode(code: string): string {
  return code.replace(/#\{([\w.-]+)\}/g, "t('$1')").replace(/[$*]\{([^{}]*)\}/g, '$1');
}

/** `<form:input path="email">`, `<html:text property="email">` and `<h:inputText id="email">`. */
function libraryTag(tag: StartTag): StartTag | undefined {
  if (/:csrf/i.test(tag.name)) return { ...tag, control: 'hidden' };
  const path = writtenValue(tag, 'path') ?? writtenValue(tag, 'property');
  if (!path) return /^[hp]:/.test(tag.name) ? withPrefixedNames(tag) : undefined;
  const parts = nameWords(tag.name);
  if (parts.at(-1) === 'label') return withAttributes(tag, { for: path });
  return controlNamed(parts) && withAttributes(tag, { name: path, id: path });
}
