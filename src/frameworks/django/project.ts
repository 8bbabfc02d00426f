// Django as a whole project: its URLs, views, forms and inclusion tags.

import { tokenize } from '../../read/templates/code/tokens.js';
import type { Codebase, Template } from '../codebase.js';
import { findTemplate } from '../jinja/project.js';
import { argumentsIn, type DirectiveReader, type ProjectReader } from '../project-reader.js';
import { argumentOf } from '../python/expressions.js';
import { withFormFields, type FormLibrary } from '../python/form-fields.js';
import { formsIn, type FormName } from '../python/handlers.js';
import { Resolver } from '../python/resolver.js';
import { modulesWith } from '../python/scope.js';
import { djangoForm } from './forms.js';
import { views } from './urls.js';

const DJANGO: FormLibrary = { read: djangoForm, idPrefix: 'id_', isWtForms: false, formsOfTags };

export const reader: ProjectReader = {
  directives,
  views,
  complete: (codebase, page) => withFormFields(codebase, page, DJANGO),
};

interface InclusionTag {
  file: string;
  /** The forms that the tag makes itself, by their variables in its template. */
  forms: Record<string, FormName>;
  /** For each variable of the template that is a parameter passed on: that parameter's name and position. */
  variables: [variable: string, parameter: string, position: number][];
}

async function directives(codebase: Codebase, { syntax }: Template): Promise<DirectiveReader | undefined> {
  const tags = syntax === 'django' || syntax === 'jinja' ? await codebase.fact(inclusionTags) : undefined;
  if (!tags?.size) return undefined;
  return (node) => {
    const name = node.type === 'code' && node.role === 'statement' ? node.code.split(/\s/, 1)[0] : '';
    const tag = tags.get(name);
    if (!tag || node.type !== 'code') return undefined;
    const given = argumentsIn(tokenize(node.code).slice(1));
    for (const [variable, parameter, position] of tag.variables) {
      const value = given.get(parameter) ?? given.get(String(position));
      if (value) given.set(variable, value);
    }
    for (const variable of Object.keys(tag.forms)) given.set(variable, `${name}.${variable}`);
    return { kind: 'include', file: tag.file, arguments: given };
  };
}

async function formsOfTags(codebase: Codebase): Promise<Map<string, FormName>> {
  const tags = [...(await codebase.fact(inclusionTags))];
  return new Map(
    tags.flatMap(([name, { forms }]) =>
      Object.entries(forms).map(([variable, form]) => [`${name}.${variable}`, form] as const),
    ),
  );
}

async function inclusionTags(codebase: Codebase): Promise<Map<string, InclusionTag>> {
  const files = await codebase.files();
  const tags = new Map<string, InclusionTag>();
  for (const tag of (await modulesWith(codebase, /inclusion_tag/)).flatMap(({ body }) => body.scopes)) {
    const decorator = tag.decorators.find(({ text }) => text.endsWith('.inclusion_tag'));
    const file = decorator && findTemplate(files, argumentOf(decorator, 'filename', 0)?.text ?? '', tag.file);
    if (!file) continue;
    const parameters = tag.parameters.slice(decorator.named.has('takes_context') ? 1 : 0);
    const entries = tag.expressions.flatMap(({ kind, named }) => (kind === 'dict' ? [...named] : []));
    const variables = entries.map(([variable, { text }]): InclusionTag['variables'][number] => [
      variable,
      text,
      parameters.indexOf(text),
    ]);
    tags.set(decorator.named.get('name')?.text ?? tag.text, {
      file,
      variables,
      forms: await formsIn(new Resolver(codebase), [tag]),
    });
  }
  return tags;
}
