// How frameworks spell the names of classes, files, tags and fields.

import type { StartTag } from '../../read/templates/nodes.js';
import { computed } from '../../read/templates/text.js';

/** `UserGroup` and `HTMLPage` give `user_group` and `html_page`. */
export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
}

/** `text-input` and `text_input` give `TextInput`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[-_])(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** A property's path that is rendered as it is written: `Input.Emails[0]`. */
export const PROPERTY_PATH = /^[\w.[\]]+$/;

/** Web Forms and JSF put the ids of the containers around a tag before its own. */
export function withPrefixedNames(tag: StartTag): StartTag {
  const attributes = tag.attributes.map((attribute) =>
    /^(?:id|name|for)$/i.test(attribute.name)
      ? { ...attribute, value: computed(attribute.value) }
      : attribute,
  );
  return { ...tag, attributes };
}
