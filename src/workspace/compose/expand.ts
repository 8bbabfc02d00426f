// Puts included files, components and layouts in the place of what calls them.
//
// A form belongs to the innermost file that decides its fields. So a caller takes in another file's loose fields,
// and those of its forms that the caller's content or arguments change. The other forms stay with their own file.

import type { Codebase, Template } from '../../frameworks/codebase.js';
import type { Block, Include, Layout, Loop } from '../../frameworks/project-reader.js';
import { nameWords, tagNamed } from '../../read/templates/elements/control-names.js';
import { subjectOf, type Range, type TemplateNode } from '../../read/templates/nodes.js';
import { liesIn, outlineOf, type FormOutline, type TemplateField } from '../../read/templates/outline.js';
import { folderOf } from '../../text/paths.js';
import { CallerArguments } from './arguments.js';
import { filled, fillsIn } from './blocks.js';
import { withConditions } from './branches.js';
import {
  asBlock,
  asRead,
  asWritten,
  isOtherField,
  liesInDialog,
  placedAt,
  type DirectiveCall,
} from './calls.js';
import { Choices } from './choices.js';
import { directivesOf, type Extent } from './directives.js';
import { indicesOf, asExpansion, holdsFields, printsAnyForm, type Expansion } from './expansion.js';
import { hasRealForm, isWrapper, wrappedField } from './wrappers.js';

/** Far more than any form has. It keeps a chain of components that each use the next twice from exploding. */
const MAX_NODES = 20_000;
/** A file with more nodes and no field is a part of a page, such as a table, and not the buttons of a form. */
const MAX_BUTTON_BAR = 150;

/** The nodes of a template that is read for its own sake. */
export async function expand(codebase: Codebase, template: Template): Promise<TemplateNode[]> {
  const extents = await codebase.fact(directivesOf, template.path);
  const branched = await codebase.fact(branchedOf, template.path);
  return new Expander(codebase, branched, extents, true).expand(0, template.nodes.length);
}

/** A derivation. The template, with the conditions of its nodes. */
async function branchedOf(codebase: Codebase, path: string): Promise<Template> {
  const [template, extents] = [await codebase.template(path), await codebase.fact(directivesOf, path)];
  const isListed = (index: number): boolean => extents.get(index)?.directive.kind === 'loop';
  return { ...template, nodes: withConditions(template.nodes, isListed) };
}

/** A derivation, whose key holds the file and the part. */
async function expansionOf(codebase: Codebase, key: string): Promise<Expansion | undefined> {
  const { file, part } = JSON.parse(key) as Pick<Include, 'file' | 'part'>;
  const template = await codebase.fact(branchedOf, file);
  const extents = await codebase.fact(directivesOf, file);
  const bounds = indicesOf(part, template.nodes, extents);
  if (!bounds) return undefined;
  const nodes = await new Expander(codebase, template, extents, false).expand(bounds.from, bounds.to);
  return nodes.length > MAX_NODES
    ? undefined
    : { ...asExpansion(nodes, template), parameters: bounds.parameters };
}

class Expander {
  constructor(
    private readonly codebase: Codebase,
    private readonly template: Template,
    private readonly extents: Map<number, Extent>,
    /** No caller will fill this template's blocks. */
    private readonly isRoot: boolean,
  ) {}

  async expand(from: number, to: number): Promise<TemplateNode[]> {
    const { nodes } = this.template;
    const parts: TemplateNode[][] = [];
    let plainFrom = from;
    for (let index = from; index < to; index++) {
      const extent = this.extents.get(index);
      if (!extent) continue;
      parts.push(nodes.slice(plainFrom, index));
      const { directive } = extent;
      if (directive.kind === 'layout') {
        parts.push(
          await this.inLayout(directive.file, nodes[index], await this.expand(extent.contentFrom, to)),
        );
        return parts.flat();
      }
      const isCut = extent.to > to;
      const [contentTo, end] = isCut ? [to, to] : [extent.contentTo, extent.to];
      const call: DirectiveCall = {
        opening: nodes.slice(index, extent.contentFrom),
        content: await this.expand(extent.contentFrom, contentTo),
        closing: nodes.slice(contentTo, end),
      };
      for (const [name, part] of (directive.kind === 'include' && directive.fills) || [])
        call.content = [...call.content, ...asBlock(name, await this.stretch(part))];
      parts.push(await this.inPlaceOf(directive, call, index === from));
      index = (plainFrom = end) - 1;
    }
    return [...parts, nodes.slice(plainFrom, to)].flat();
  }

  private async inPlaceOf(
    directive: Exclude<Extent['directive'], Layout>,
    call: DirectiveCall,
    isFirst: boolean,
  ): Promise<TemplateNode[]> {
    const [site] = call.opening;
    if (directive.kind === 'printed')
      return [site, ...directive.nodes.map((node) => ({ ...node, conditions: site.conditions }))];
    if (directive.kind === 'block') return this.block(directive, call, isFirst);
    if (directive.kind === 'outlet') return this.stretch(directive.part);
    return directive.kind === 'loop' ? this.loop(directive, call) : this.include(directive, call);
  }

  private async stretch(part: Range): Promise<TemplateNode[]> {
    const bounds = indicesOf(part, this.template.nodes, this.extents);
    return bounds ? this.expand(bounds.from, bounds.to) : [];
  }

  /** A macro is rendered only where a call asks for it, or where its file is read for its own sake. */
  private block({ name, parameters }: Block, call: DirectiveCall, isAskedFor: boolean): TemplateNode[] {
    const nodes = asWritten(call);
    if (parameters) return this.isRoot || (isAskedFor && call.opening[0].type === 'start') ? nodes : [];
    return asBlock(name, nodes);
  }

  /** Only fields and options are worth repeating. */
  private loop({ items }: Loop, call: DirectiveCall): TemplateNode[] {
    if (items.length === 0) return [];
    const nodes = asWritten(call);
    const hasOption = nodes.some(
      (node) => node.type === 'start' && /option$|select\.?item$/i.test(node.name),
    );
    const isRepeated =
      (hasOption || this.outline(nodes).fields.length > 0) && nodes.length * items.length < MAX_NODES;
    if (!isRepeated) return nodes;
    return items.flatMap((item) => {
      const [given, choices] = [new CallerArguments(item), Choices.ofItem(item)];
      const own = nodes.flatMap((node) => {
        const conditions = choices.leftFor(node);
        return conditions ? { ...given.applyTo(node), conditions } : [];
      });
      // The body may have a control for each kind of item, all with the item's name.
      const named = this.outline(own).fields.filter(
        ({ props, control }) => props.literal('name') && control !== 'radio',
      );
      if (new Set(named.map(({ name }) => name)).size !== 1) return own;
      const isOfKind = ({ control }: TemplateField): boolean => [...item.values()].includes(control);
      const chosen = named.find(isOfKind) ?? named.find(({ control }) => control === 'text') ?? named[0];
      return own.filter((node) => node === chosen.tag || !named.some(({ tag }) => tag === node));
    });
  }

  /** The nodes that take the place of a call: the call itself, one wrapped field, or the nodes of its file. */
  private async include(directive: Include, call: DirectiveCall): Promise<TemplateNode[]> {
    const { file, part, keepsTag } = directive;
    const [site] = call.opening;
    // A component that shows itself, as a tree's branch does, adds no new field by that.
    const isInside = !part || (typeof part !== 'string' && part.start <= site.start && site.end <= part.end);
    if (file === this.template.path && site.type === 'start' && isInside) return call.content;
    const whole = await this.expansion({ file, part });
    if (!whole) return asWritten(call);
    const choices = Choices.ofCall(site, call.content, directive, whole.parameters);
    const chosen = whole.nodes.filter((node) => choices.leftFor(node));
    const inner = chosen.length < whole.nodes.length ? asExpansion(chosen, whole) : whole;
    // Only its name made a macro such as `password_check` pass for a field.
    if (inner.isPlain && site.type === 'code' && !call.opening.some(subjectOf))
      return asWritten({ ...call, opening: [site] });
    const callAlone = (): TemplateNode[] => asWritten({ ...call, opening: call.opening.flatMap(asRead) });
    // A `<SaveButton>` says more by its own props and content than the `button` inside it does.
    const isElement = site.type === 'start' && !/^(?:form|)$/.test(tagNamed(nameWords(site.name)) ?? '');
    const hasOnlyButtons = inner.forms.length + inner.fields.length === 0 && !inner.nodes.some(holdsFields);
    if (!inner.matters || (hasOnlyButtons && isElement)) return callAlone();

    const called = this.outline(asWritten(call)).fields;
    const guessed = called.find(({ index }) => index < call.opening.length);
    const hasGivenFields = called.some(({ index }) => index >= call.opening.length);
    if (guessed && inner.forms.length + inner.fields.length === 0) return callAlone();
    if (hasOnlyButtons && !hasGivenFields && inner.nodes.length > MAX_BUTTON_BAR) return callAlone();

    const given = new CallerArguments(directive.arguments, whole.parameters);
    const placed = inner.nodes.map((node) =>
      placedAt(site, file, given.applyTo(node), choices.leftFor(node)),
    );
    const rendered = hasOnlyButtons ? [] : this.outline(placed).fields;
    // A dialog's fields are no part of the form that opens it.
    const isApart =
      site.type === 'start' && !guessed && !hasGivenFields && liesInDialog([site, ...placed], rendered);
    if (isApart && !rendered.some(({ props }) => props.literal('name') && inner.forms.length > 0))
      return callAlone();
    const use = {
      call: site,
      guessed,
      written: inner.fields,
      rendered,
      nodes: placed,
      given,
      hasGivenFields,
      isVue: this.template.components.isVue,
    };
    if (!hasRealForm(inner.forms, guessed) && rendered.length > 0 && isWrapper(use)) {
      if (hasGivenFields) return callAlone();
      const field = { ...wrappedField(use), conditions: site.conditions };
      return guessed ? callAlone().map((node, index) => (index === guessed.index ? field : node)) : [field];
    }

    const changed = new Set(call.content);
    const written = new Map(inner.fields.map((field) => [field.index, field]));
    for (const field of rendered) if (isOtherField(written.get(field.index), field)) changed.add(field.tag);
    const isGiven = (node: TemplateNode): boolean =>
      given.get(subjectOf(node)?.split('.')[0] ?? '') !== undefined;
    placed.forEach((node, index) => isGiven(inner.nodes[index]) && changed.add(node));
    // A shared file that prints whatever form it is given, such as `includes/form.html`, counts as the page's own markup.
    const isShared = folderOf(file) !== folderOf(this.template.path) && call.content.length === 0;
    if (this.isRoot && isShared && printsAnyForm(inner)) {
      const tags = new Set(inner.forms.map(({ from }) => placed[from]));
      for (const node of placed.filter((each) => !tags.has(each)))
        changed.add(Object.assign(node, { writtenAt: undefined }));
    }
    const fills = fillsIn(call.content, placed);
    const own = filled(placed, fills).filter((node) => node.type !== 'block' || changed.has(node));
    const nodes = [
      ...(inner.forms.length > 0 ? this.withoutWholeForms(own, changed, new Set(call.content)) : own),
      ...[...fills.values()].flat(),
    ];
    // A component's tag may name or label the fields in its content.
    const isFrame = site.type === 'start' && inner.forms.length === 0 && hasGivenFields;
    return keepsTag || isFrame ? [...call.opening.flatMap(asRead), ...nodes, ...call.closing] : nodes;
  }

  /** Of a layout, only the forms that the template adds to are taken. */
  private async inLayout(file: string, site: Range, content: TemplateNode[]): Promise<TemplateNode[]> {
    const layout = await this.expansion({ file });
    if (!layout?.forms.length) return content;
    const placed = layout.nodes.map((node) => placedAt(site, file, node));
    const own = new Set(content);
    const fills = fillsIn(content, placed);
    const page = this.withoutWholeForms(filled(placed, fills), own, own);
    const { forms } = this.outline(page);
    return [
      ...page.filter((node, index) => own.has(node) || liesIn(forms, index)),
      ...[...fills.values()].flat(),
    ];
  }

  /** Leaves out the included forms in which nothing is `changed`, but never the caller's `own` nodes. */
  private withoutWholeForms(
    nodes: TemplateNode[],
    changed: Set<TemplateNode>,
    own: Set<TemplateNode>,
  ): TemplateNode[] {
    const { forms, fields, buttons } = this.outline(nodes);
    const controls = new Set([
      ...forms.map(({ from }) => from),
      ...fields.map(({ index }) => index),
      ...buttons,
    ]);
    const changesForm = (node: TemplateNode, index: number): boolean =>
      node.type === 'block' ? !this.isRoot : changed.has(node) && (controls.has(index) || holdsFields(node));
    const whole = forms.filter(({ tag, from, to }) => {
      const isClosed = nodes[to - 1].type === 'end';
      return (
        !own.has(tag) && isClosed && !nodes.slice(from, to).some((node, at) => changesForm(node, from + at))
      );
    });
    const left = nodes.filter((node, index) => own.has(node) || !liesIn(whole, index));
    // A `<Form>` that only gave context to such a form would now pass for one.
    return whole.length > 0 ? this.withoutWholeForms(left, changed, own) : left;
  }

  private expansion(target: Pick<Include, 'file' | 'part'>): Promise<Expansion | undefined> {
    return this.codebase.fact(expansionOf, JSON.stringify(target));
  }

  private outline(nodes: readonly TemplateNode[]): FormOutline {
    return outlineOf(nodes, this.template.components);
  }
}
