import { patternOf, WILDCARD, type TreeElement } from '../../page/tree.js';
import { Memo } from '../../text/memo.js';
import type { Danger, DangerKind } from './clickable.js';
import { dangerPhrases } from './danger-phrases.js';
import { HANDLER_ATTRIBUTE } from './declared.js';
import { GENERATED_ENDING } from './name-similarity.js';
import { findInAttributes } from './survey.js';

type Kind = DangerKind | undefined;

const MAX_VALUE_LENGTH = 2000;
/** A longer caption is a headline, in which only the first words can be a command. */
const MAX_COMMAND_LENGTH = 60;
const HEADLINE_COMMAND_WORDS = 3;
/** A step of an address with more words is a headline. */
const MAX_SLUG_WORDS = 5;
/** In a step with more words than this, only the first two can be a command. */
const MAX_SLUG_COMMAND_WORDS = 3;
const MAX_QUOTED_LENGTH = 80;
const MAX_REMEMBERED = 20_000;

// Attributes by what their values hold: words for people, code, an address, a name, an HTTP method, or a question.
const CAPTION_ATTRIBUTE =
  /^(?:aria-label|title|alt|value|name|label|data-(?:\w+-)*(?:title|tooltip|label)|mattooltip)$/;
const CODE_ATTRIBUTE = /^(?:data-(?:command|cmd|do|op|task|(?:bs-)?target)|aria-controls)$|submit(?:$|[.|)])/;
const ADDRESS_ATTRIBUTE =
  /^(?:href|(?:form)?action|to|\[?routerlink\]?|ui-sref|data-(?:href|url)|(?:data-)?hx-(?:get|post|put|patch))$/;
const IDENTIFIER_ATTRIBUTE =
  /^(?:id|icon|xlink:href|color|variant|data-(?:icon|lucide|feather|test-?id|test|cy|qa))$/;
const METHOD_ATTRIBUTE = /^(?:data-(?:turbo-)?|form)?method$/;
const CONFIRM_ATTRIBUTE = /(?:^|[-:])confirm(?:$|[-.])|popconfirm/;

const SCHEME = /^\s*([a-z][a-z\d+.-]*):/i;
/** Calls that change only the page's looks. */
const STYLING_CALL = /classList\.remove|remove(?:Class|Attr|EventListener)|clear(?:Timeout|Interval)/g;
/** In code, `del` is short for delete. In a caption it is Spanish, or Danish for "share". */
const SHORT_DELETE = /(?<![a-z-])del(?![a-z-])/;
/** Words joined by hyphens or spaces are prose, as in /makeup-remover. Code joins them otherwise. */
const SLUG = /[- +]/;
/** What follows these is the name of a product: "Add Clear Case to bag". */
const OFFER = /^(?:add|buy|view|quick ?view|shop)\b/i;
/** Red is a warning on a control, but mere colour on these. */
const NOTICE_CLASS = /\b(?:badge|alert|label|toast|pill)\b/;
/** Stimulus's actions for events other than a click: `keydown->list#remove`. */
const OTHER_EVENT = /(?<!\S)(?!click|submit|mouse(?:down|up))[^\s>]+->\S+/g;
/** The code in Knockout's `data-bind="click: remove, text: name"`, up to the next binding. */
const KNOCKOUT_CLICK = /\b(?:click|submit)['"]?\s*:(.*?)(?:,\s*['"]?\w+['"]?\s*:|$)/s;
/** The scheme and the host of an address. */
const ORIGIN = /^[^/]*\/\/[^/]*/;
/** A click that asks "Are you sure?" is seldom harmless. */
const CONFIRM_CALL = /\bconfirm\w*\s*\(/i;

/** Reads the signs of danger on one element. */
export class DangerSigns {
  readonly phrases = dangerPhrases();
  private readonly origin: string | undefined;
  /** Rows repeat their classes, icons and titles. */
  private readonly known = new Memo<Kind>(MAX_REMEMBERED);

  constructor(private readonly url: string | undefined) {
    this.origin = URL.parse(url ?? '')?.origin;
  }

  /** `isTitle`: the caption may name a page, and not an action. */
  inCaption(caption: string, isTitle = false): Danger | undefined {
    const command =
      caption.length > MAX_COMMAND_LENGTH ? caption.split(' ', HEADLINE_COMMAND_WORDS).join(' ') : caption;
    const kind =
      isTitle || OFFER.test(command) ? this.phrases.inTitle(command) : this.phrases.inText(command);
    return because(kind, `says "${command}"`);
  }

  inTag(element: TreeElement, isTitle = false): Danger | undefined {
    // A long tag is taken for a component's name: `<delete-icon>`.
    const component = element.origin ?? (element.tag.length > 'button'.length ? element.tag : undefined);
    return (
      findInAttributes(element, (name, value) => {
        const kind = this.inAttribute(
          element.tag === 'use' ? 'icon' : name,
          value.slice(0, MAX_VALUE_LENGTH),
          isTitle,
          patternOf(element, name)?.trimStart().startsWith(WILDCARD),
        );
        return kind && { kind, reason: `has ${name}="${value.trim().slice(0, MAX_QUOTED_LENGTH)}"` };
      }) ?? (component ? because(this.phrases.inName(component), `has <${component}>`) : undefined)
    );
  }

  inPageAddress(): Danger | undefined {
    return because(this.inAttribute('action', this.url ?? ''), `goes to this page's address`);
  }

  private inAttribute(name: string, value: string, isTitle = false, startsComputed = false): Kind {
    const key = `${isTitle} ${startsComputed} ${name}=${value}`;
    return this.known.get(key, () => this.read(name, value, isTitle, startsComputed));
  }

  private read(name: string, value: string, isTitle: boolean, startsComputed: boolean): Kind {
    if (name === 'class') return this.phrases.inName(tellingClasses(value));
    if (name === 'src') return this.phrases.inName(iconFileName(value));
    if (IDENTIFIER_ATTRIBUTE.test(name)) return this.phrases.inName(value);
    if (name === 'data-action') return this.inCode(value.replace(OTHER_EVENT, ''));
    if (name === 'data-bind') return this.inCode(KNOCKOUT_CLICK.exec(value)?.[1] ?? '');
    if (ADDRESS_ATTRIBUTE.test(name)) return this.inAddress(value, startsComputed);
    if (CAPTION_ATTRIBUTE.test(name)) return this.inCaption(value, isTitle)?.kind;
    if (HANDLER_ATTRIBUTE.test(name) || CODE_ATTRIBUTE.test(name)) return this.inCode(value);
    if (CONFIRM_ATTRIBUTE.test(name)) return this.phrases.inText(value) ?? 'destructive';
    if (name.endsWith('hx-delete') || (METHOD_ATTRIBUTE.test(name) && /delete/i.test(value)))
      return 'destructive';
    return name === 'download' ? 'leaves' : undefined;
  }

  inCode(code: string): Kind {
    const isGrave = SHORT_DELETE.test(code) || CONFIRM_CALL.test(code);
    const kind = this.phrases.inText(code.replace(STYLING_CALL, '')) ?? (isGrave ? 'destructive' : undefined);
    return kind ?? (code.includes('window.close(') ? 'leaves' : undefined);
  }

  private inAddress(address: string, isExpression: boolean): Kind {
    const scheme = isExpression ? 'javascript' : SCHEME.exec(address)?.[1].toLowerCase();
    if (scheme === 'javascript') return this.inCode(address);
    if (scheme && scheme !== 'http' && scheme !== 'https') return 'leaves';
    if (this.url && URL.parse(address, this.url)?.origin !== this.origin) return 'leaves';
    const steps = unescaped(address.replace(ORIGIN, '')).split(/[/?#=;]/);
    // The `x` keeps words of two steps from joining into a phrase: /log/out.
    return this.inCode(steps.map((step) => this.commandIn(step)).join(' x '));
  }

  /** The part of a step of an address that may be a command. /how-to-remove-a-stain is a headline. */
  private commandIn(step: string): string {
    const parts = step.replace(/\.\w+$/, '').split(SLUG);
    if (parts.length === 1) return step;
    if (parts.length > MAX_SLUG_WORDS || !this.phrases.inTitle(parts.join(' '))) return '';
    return parts.length > MAX_SLUG_COMMAND_WORDS ? parts.slice(0, 2).join('-') : step;
  }
}

/** Leaves out hashes, and Tailwind's styles for other states: `aria-invalid:border-destructive`. */
function tellingClasses(classes: string): string {
  const names = classes.split(/\s+/).filter((name) => !/[:[]/.test(name));
  const text = names.map((name) => name.replace(GENERATED_ENDING, '')).join(' ');
  return NOTICE_CLASS.test(text) ? text.replace(/danger|destructive/g, '') : text;
}

/** The folders say nothing of the picture, and a file named like a product is no icon. */
function iconFileName(address: string): string {
  const name = address.split(/[?#]/, 1)[0].split('/').at(-1) ?? '';
  return address.startsWith('data:') || /remover/i.test(name) ? '' : name;
}

export function because(kind: Kind, reason: string): Danger | undefined {
  return kind && { kind, reason };
}

/** Unlike `decodeURIComponent`, this takes a stray `%`. */
function unescaped(address: string): string {
  if (!address.includes('%')) return address.replaceAll('&', '/');
  return new URLSearchParams(`=${address.replaceAll('&', '/')}`).get('') ?? '';
}
