import type { Program } from '@babel/types';
import type { ComponentOptions, DeclaredComponents } from './elements/components.js';
import { rewritten, type Framework } from './framework.js';
import type { Language } from './languages.js';
import type { TemplateNode } from './nodes.js';
import { readIndented } from './readers/indented.js';
import { readInlineTemplates, readTextTemplate, readVue } from './readers/templates.js';
import { isFinishedPage } from './signs.js';
import { sniffSyntax, SYNTAXES, type Syntax } from './syntaxes.js';

export interface TemplateOptions {
  language: Language;
  frameworks: readonly Framework[];
  declared?: DeclaredComponents;
}

export interface ReadTemplate {
  language: Language;
  /** The language, or for an HTML file the syntax that its content shows. */
  syntax: string;
  nodes: TemplateNode[];
  /** How its tags are told from components. */
  components: ComponentOptions;
  /** The tree of a script with JSX. */
  program?: Program;
}

/** Reads a source with its language's reader. */
export async function readTemplate(
  source: string,
  { language, frameworks, declared }: TemplateOptions,
): Promise<ReadTemplate> {
  const isVue = language === 'vue';
  const isFinished = language === 'html' && isFinishedPage(source);
  const read = (
    nodes: TemplateNode[],
    capitalsAreComponents: boolean,
    syntax: string = language,
  ): ReadTemplate => ({
    language,
    syntax,
    nodes: nodes.map((node) => (node.type === 'start' && !node.origin ? rewritten(frameworks, node) : node)),
    components: { declared, capitalsAreComponents, isVue, isFinishedPage: isFinished },
  });
  switch (language) {
    case 'ts':
      return read(readInlineTemplates(source, frameworks), false);
    case 'jsx':
    case 'tsx': {
      const { nodes, program } = await readScript(source, language === 'tsx');
      return { ...read(nodes, true), program };
    }
    case 'haml':
    case 'slim':
    case 'pug':
      return read(readIndented(source, language, frameworks), language === 'pug');
    case 'vue':
      return read(readVue(source, frameworks), true);
    default: {
      const name = language === 'html' ? sniffSyntax(source) : language;
      const syntax: Syntax = SYNTAXES[name];
      return read(readTextTemplate(source, name, frameworks), syntax.capitals ?? false, name);
    }
  }
}

async function readScript(
  source: string,
  isTypeScript: boolean,
): Promise<Pick<ReadTemplate, 'nodes' | 'program'>> {
  const { readJsx } = await import('./readers/jsx.js');
  try {
    return readJsx(source, isTypeScript);
  } catch (error) {
    // Babel recurses, so that nesting past any real file's overflows the stack.
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    const start = 'pos' in error && typeof error.pos === 'number' ? Math.min(error.pos, source.length) : 0;
    const message = `The script does not parse (${error.message}), so only its tags were read.`;
    return {
      nodes: [{ type: 'note', message, start, end: start }, ...readTextTemplate(source, 'brokenJsx', [])],
    };
  }
}
