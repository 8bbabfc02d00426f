// The rules that a model's validations and macros put on its attributes.

import type { Rule } from '../../page/tree.js';
import type { Codebase } from '../codebase.js';
import { ruleOf } from '../conventions/definitions.js';
import { rubyClassNamed, type RubyClass } from './classes.js';
import { stringsIn, underscored, type Term } from './terms.js';

type Demand = [kind: Rule['kind'], value: string | undefined];

const REQUIRED: Demand = ['required', ''];
const DEVISE_PASSWORD_LENGTH = ['6', '128'];
const BCRYPT_MAX_LENGTH = '72';
/** Constants may refer to each other in circles. */
const MAX_STEPS = 5;
const RUBY_CLASSES: [RegExp, string][] = [
  [/\[:alpha:\]/g, 'a-zA-Z'],
  [/\[:alnum:\]/g, 'a-zA-Z0-9'],
  [/\[:digit:\]/g, '0-9'],
  [/(?<!\\)\\h/g, '[0-9a-f]'],
];
/** JavaScript would read the classes that are left, such as `\p{L}`, as other patterns. */
const UNKNOWN_CLASS = /\[:\w+:\]|\\p\{/;

export class Validations {
  constructor(
    private readonly codebase: Codebase,
    private readonly ancestors: RubyClass[],
  ) {}

  /** The rules of one call in a model's body, by attribute. */
  async rulesOf(call: Term): Promise<[string, Rule[]][]> {
    const rules = (demands: Demand[]): Rule[] =>
      demands.flatMap(([kind, value]) => ruleOf(kind, value, call));
    const names = stringsIn(...call.items);
    if (call.text === 'has_secure_password')
      return [[names[0] ?? 'password', rules([REQUIRED, ['maxlength', BCRYPT_MAX_LENGTH]])]];
    if (call.text === 'devise' && names.includes('validatable')) {
      const [least, most] = await this.devisePasswordLength(call);
      return [
        ['email', rules([REQUIRED, ['format', 'email']])],
        ['password', rules([REQUIRED, ['minlength', least], ['maxlength', most]])],
      ];
    }
    const older = /^validates_(\w+)_of$/.exec(call.text)?.[1];
    const validators: [string, Term][] = older
      ? [[older, { ...call, kind: 'hash' }]]
      : call.text === 'validates'
        ? [...call.named]
        : [];
    const demands: Demand[] = [];
    for (const [name, options] of validators.filter(([, { text }]) => text !== 'false')) {
      const isConditional = [call, options].some(({ named }) =>
        ['if', 'unless', 'allow_blank'].some((key) => named.has(key)),
      );
      const own = await this.demandsOf(name, await this.valueOf(options));
      demands.push(...own.filter(([kind]) => kind !== 'required' || !isConditional || name === 'acceptance'));
    }
    return demands.length > 0 ? names.map((name) => [name, rules(demands)]) : [];
  }

  /** What a constant stands for. */
  async valueOf(term: Term | undefined, steps = 0): Promise<Term | undefined> {
    if (!term || steps > MAX_STEPS) return undefined;
    if (term.kind === 'call' && /^(?:freeze|to_a|keys)$/.test(term.text)) {
      const owner = await this.valueOf(term.receiver, steps + 1);
      return term.text === 'keys' && owner
        ? {
            ...owner,
            kind: 'list',
            items: [...owner.named.keys()].map((text) => ({ ...term, kind: 'string', text })),
          }
        : owner;
    }
    if (term.kind !== 'constant') return term;
    const path = term.text.split('::');
    const name = path.pop() ?? '';
    const owners =
      path.length > 0
        ? [await rubyClassNamed(this.codebase, underscored(path.join('::')), term.file)]
        : this.ancestors;
    const value = owners.map((owner) => owner?.constants.get(name)).find(Boolean);
    return value ? this.valueOf(value, steps + 1) : term;
  }

  private async demandsOf(validator: string, options: Term | undefined): Promise<Demand[]> {
    const option = (...names: string[]): Promise<Term | undefined> =>
      this.valueOf(names.map((name) => options?.named.get(name)).find(Boolean));
    const number = async (name: string, step = 0): Promise<string | undefined> =>
      numberIn(await option(name), step);
    const main = options?.kind === 'hash' ? await option('in', 'within', 'with') : options;
    const [first, last] =
      main?.kind === 'range' ? await Promise.all(main.items.map((end) => this.valueOf(end))) : [];
    const [from, to] = [numberIn(first), numberIn(last, main?.text === '...' ? -1 : 0)];
    switch (validator) {
      case 'presence':
      case 'acceptance':
        return [REQUIRED];
      case 'length':
      case 'size':
        return [
          ['minlength', from ?? (await number('minimum')) ?? (await number('is'))],
          ['maxlength', to ?? (await number('maximum')) ?? (await number('is'))],
        ];
      case 'numericality':
        return [
          ['format', (await option('only_integer'))?.text === 'true' ? 'numeric' : 'decimal'],
          ['min', from ?? (await number('greater_than_or_equal_to')) ?? (await number('greater_than', 1))],
          ['max', to ?? (await number('less_than_or_equal_to')) ?? (await number('less_than', -1))],
        ];
      case 'inclusion': {
        const values = await Promise.all(
          main?.kind === 'list' ? main.items.map((item) => this.valueOf(item)) : [],
        );
        const choices = values.flatMap((value) =>
          value?.kind === 'string' || value?.kind === 'number' ? value.text : [],
        );
        return [
          ['min', from],
          ['max', to],
          ['choices', choices.join('\n') || undefined],
        ];
      }
      case 'format':
        return [main ? formatOf(main) : ['format', undefined]];
      default:
        return [['format', /email/.test(validator) ? 'email' : /url$/.test(validator) ? 'url' : undefined]];
    }
  }

  private async devisePasswordLength(call: Term): Promise<(string | undefined)[]> {
    const [file] = (await this.codebase.files()).endingIn('config/initializers/devise.rb', call.file);
    const assignments =
      (file && (await this.codebase.syntaxTree(file))?.descendantsOfType('assignment')) || [];
    const configured = assignments.find(({ firstNamedChild }) =>
      firstNamedChild?.text.endsWith('.password_length'),
    )?.lastNamedChild;
    const ends = call.named.get('password_length')?.items ?? configured?.namedChildren;
    return ends?.map(({ text }) => (/^\d+$/.test(text) ? text : undefined)) ?? DEVISE_PASSWORD_LENGTH;
  }
}

/** A regular expression, or a library's such as `URI::MailTo::EMAIL_REGEXP` and `URI.regexp`. */
function formatOf({ kind, text }: Term): Demand {
  if (kind !== 'regex')
    return ['format', /email/i.test(text) ? 'email' : /^(?:make_)?regexp$/.test(text) ? 'url' : undefined];
  const pattern = RUBY_CLASSES.reduce((written, [ruby, plain]) => written.replace(ruby, plain), text);
  return ['pattern', UNKNOWN_CLASS.test(pattern) ? undefined : pattern];
}

function numberIn(term: Term | undefined, step = 0): string | undefined {
  return term?.kind === 'number' && Number.isFinite(Number(term.text))
    ? String(Number(term.text) + step)
    : undefined;
}
