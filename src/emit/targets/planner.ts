import type { Clickable } from '../../analysis/clickables/clickable.js';
import { findClickables } from '../../analysis/clickables/find.js';
import type { Analysis } from '../../analysis/scan/scanner.js';
import { isDialog } from '../../page/conventions/element.js';
import { namesDialog } from '../../read/templates/elements/control-names.js';
import { PageSelectors } from '../../page/selectors-page.js';
import { isQuotable } from '../../page/selectors.js';
import { attributeOf, literalOf, type SourceElement } from '../../page/tree.js';
import { languageOf } from '../../read/templates/languages.js';
import { isFixedPage } from '../../read/templates/signs.js';
import { positionsIn } from '../../text/lines.js';
import { casesFor } from '../../analysis/values/cases.js';
import { lacksOptions } from '../../analysis/values/choices.js';
import { loadFaker } from '../../analysis/values/fakers.js';
import { withLaterFields } from '../../analysis/values/hidden-fields.js';
import type { ValueSettings } from '../../workspace/settings/values.js';
import { ValueMaker } from '../../analysis/values/value-maker.js';
import { accessDangers } from './access-forms.js';
import { ControlRules } from './control-rules.js';
import { fieldlessForms, type FieldlessForm } from './fieldless-forms.js';
import { isPrimitive, ownFields } from './not-forms.js';
import {
  isEntered,
  noticeAt,
  noticeOn,
  seedsAmong,
  type Notice,
  type Place,
  type Plan,
  type PlannedField,
  type PlannedForm,
} from './plan.js';
import { submitButton, submitButtonOf, submitSelector } from './submit-button.js';
import { conditionalAmong, FormPlaces, wholeForms } from './whole-forms.js';

export interface PlanOptions {
  values?: ValueSettings;
  /** Adds boundary and invalid values to each field. */
  cases?: boolean;
  /** Adds what crawlers need: seeds and exclusions. */
  controls?: boolean;
  /** Adds the routes of all pages, as `controls` does too. */
  routes?: boolean;
  /** Lets crawlers log out and destroy data. */
  allowDangerous?: boolean;
  /** A file's path relative to the project, as `Scanner.toProjectPath` gives it. */
  toProjectPath?: (path: string) => string;
  /** Whether a file is a test, a fixture or a story, whose forms get no functions. */
  isTest?: (path: string) => boolean;
}

/** One file while it is planned. */
interface PlannedFile {
  analysis: Analysis;
  values: ValueSettings;
  maker: ValueMaker;
  selectors: PageSelectors;
  dangerous: Set<SourceElement>;
  placeOf(element: SourceElement): Place;
}

const FORM_ATTRIBUTES = ['data-testid', 'id', 'name', 'action'];
const FORM_TRAITS = ['action', 'class', 'method'];

/** Builds a plan one file at a time, and keeps no page once it is done with it. */
export class Planner {
  private readonly makers = new Map<string, ValueMaker>();
  private readonly forms: PlannedForm[] = [];
  /** What each file's tree could not show, beside the forms of that file. */
  private readonly unread: { forms: PlannedForm[]; notices: Notice[] }[] = [];
  private readonly routes = new Set<string>();
  private readonly controls = new ControlRules();

  constructor(private readonly options: PlanOptions = {}) {}

  /**
   * Returns the file's forms: those of `analysis.forms` in their order, then those with no field in source.
   * `values` are those of the file's own project.
   */
  async add(analysis: Analysis, values = this.options.values ?? {}): Promise<PlannedForm[]> {
    if (this.options.controls || this.options.routes) await this.addRoutes(analysis);
    const clickables = this.options.controls ? findClickables<SourceElement>(analysis.tree) : undefined;
    const fieldless = fieldlessForms(analysis, clickables);
    if (analysis.forms.length + fieldless.length === 0 && !this.options.controls) return [];
    const { file, tree } = analysis;
    const positionOf = positionsIn(file.text);
    const source: PlannedFile = {
      analysis,
      values,
      maker: this.makerFor(values),
      selectors: new PageSelectors(tree, readsAsPage(analysis) ? file.text : undefined),
      dangerous: new Set(),
      placeOf: ({ start }) => ({ file: file.path, ...positionOf(start) }),
    };
    if (clickables) await this.addControls(source, clickables);

    const forms: PlannedForm[] = [];
    for (const found of analysis.forms) forms.push(await this.planForm(found, source));
    for (const found of fieldless) forms.push(await this.planFieldless(found, source));
    for (const form of forms) {
      if (this.options.isTest?.(file.path)) form.omitted = 'test';
      this.forms.push(form);
    }
    const notices = tree.notes.map(({ start, message, form }) =>
      noticeAt({ file: file.path, ...positionOf(start) }, form ? 'unread' : 'doubtful', message),
    );
    if (notices.length > 0) this.unread.push({ forms, notices });
    return forms;
  }

  finish(): Plan {
    const { notices: onControls, links, ...rules } = this.controls.finish();
    const { allowDangerous = false } = this.options;
    const excludedUrls = allowDangerous ? [] : rules.excludedUrls;
    const forms = wholeForms(this.forms);
    const served = new Set(forms.filter(({ omitted }) => !omitted).map(({ fields }) => fields));
    const onFields = [...served].flat().flatMap(noticesOf);
    const unread = this.unread.flatMap((file) =>
      file.forms.some(({ fields }) => served.has(fields)) ? file.notices : [],
    );
    const routes = [...this.routes].sort();
    const seeds = this.options.controls ? seedsAmong([...routes, ...links], excludedUrls) : [];
    const notices = [...onFields, ...unread, ...onControls];
    return { forms, routes, seeds, ...rules, excludedUrls, allowDangerous, notices };
  }

  private makerFor(values: ValueSettings): ValueMaker {
    const key = JSON.stringify(values);
    const maker = this.makers.get(key) ?? new ValueMaker(loadFaker, values);
    this.makers.set(key, maker);
    return maker;
  }

  private async addRoutes({ tree, surroundings }: Analysis): Promise<void> {
    // A script that prints nothing is there to act.
    if (tree.children.every((child) => typeof child === 'string')) return;
    for (const view of (await surroundings?.views()) ?? [])
      view.routes.forEach((route) => this.routes.add(route));
  }

  private async addControls(
    { analysis, selectors, dangerous, placeOf }: PlannedFile,
    clickables: Clickable<SourceElement>[],
  ): Promise<void> {
    const views = (await analysis.surroundings?.views()) ?? [];
    const { allowDangerous } = this.options;
    const ofAccess = allowDangerous ? undefined : accessDangers(analysis, views);
    for (const element of ofAccess?.keys() ?? []) dangerous.add(element);
    for (const clickable of clickables) {
      if (allowDangerous && clickable.danger?.kind !== 'leaves') delete clickable.danger;
      clickable.danger ??= ofAccess?.get(clickable.element);
      if (clickable.danger) dangerous.add(clickable.element);
    }
    const hasLogin = analysis.forms.some(({ answer }) => answer.kind === 'login');
    this.controls.add(clickables, { isTemplate: selectors.isTemplate, views, hasLogin, placeOf });
  }

  private async planForm(found: Analysis['forms'][number], source: PlannedFile): Promise<PlannedForm> {
    const { form, answer, fieldElements } = found;
    const values = await source.maker.fill(withLaterFields(form, answer), answer);
    const element = found.element.tag === 'form' ? found.element : undefined;
    const places = this.placesOf([...(element ? [element] : []), ...fieldElements], source);
    const isConditional = conditionalAmong(fieldElements);
    const fields: PlannedField[] = [];
    for (const [index, field] of form.fields.entries()) {
      const control = fieldElements[index];
      fields.push({
        ...(await places.placeOf(control)),
        ...values[index],
        field,
        topic: answer.fields[index].topic,
        selector: (await source.selectors.best(control)) ?? null,
        sources: await places.sourcesOf(control),
        isGuess: control.isGuess,
        isConditional: isConditional(control),
        cases: this.options.cases ? casesFor(field, values[index]) : undefined,
      });
    }

    const button = submitButtonOf(found);
    const planned: PlannedForm = {
      ...(await this.outline(element ?? fieldElements[0], source, places)),
      kind: answer.kind,
      fields: ownFields(fields, element !== undefined),
      isDangerous: source.dangerous.has(button?.element ?? found.element),
      submit: button && {
        caption: button.caption,
        selector: (await submitSelector(button.element, found, source.selectors)) ?? null,
      },
    };
    return isPrimitive(planned) ? { ...planned, omitted: 'primitive' } : planned;
  }

  private async planFieldless(
    { element, buttons, isDangerous }: FieldlessForm,
    source: PlannedFile,
  ): Promise<PlannedForm> {
    const button = submitButton(buttons, []);
    const planned: PlannedForm = {
      ...(await this.outline(element, source, this.placesOf([element], source))),
      kind: 'other',
      fields: [],
      submit: button && { caption: button.caption, selector: source.selectors.own(button.element) ?? null },
    };
    if (isDangerous) return { ...planned, omitted: 'dangerous' };
    return isPrimitive(planned) ? { ...planned, omitted: 'primitive' } : planned;
  }

  /** `start` is the `form` element, or else the first field. */
  private async outline(
    start: SourceElement,
    { analysis, values, selectors }: PlannedFile,
    places: FormPlaces,
  ): Promise<Omit<PlannedForm, 'kind' | 'fields'>> {
    const { forms, surroundings } = analysis;
    const place = await places.placeOf(start);
    const isForm = start.tag === 'form';
    const attributes = isForm ? FORM_ATTRIBUTES.map((name) => [name, literalOf(start, name)]) : [];
    return {
      ...place,
      projectFile: places.projectFileOf(place.file),
      hasElement: isForm,
      sources: isForm ? await places.sourcesOf(start) : [],
      isCalled: places.depth > 0,
      hasUnreadObject: hasUnreadObject(start, analysis),
      views: (await surroundings?.views()) ?? [],
      isInDialog: isInDialog(start) || namesDialog(place.file.replace(/(?:\.\w+)+$/, '')),
      attributes: Object.fromEntries(attributes.filter(([, value]) => isQuotable(value))),
      traits: isForm ? FORM_TRAITS.flatMap((name) => attributeOf(start, name) ?? []) : [],
      values,
      hasNeighbours: forms.length > 1,
      selector: isForm ? selectors.own(start) : undefined,
    };
  }

  private placesOf(elements: SourceElement[], { analysis, placeOf }: PlannedFile): FormPlaces {
    const { toProjectPath = (path) => path } = this.options;
    const isOwn = hasUnreadObject(elements[0], analysis);
    return new FormPlaces(elements, placeOf, toProjectPath, analysis.surroundings, isOwn);
  }
}

function isInDialog(element: SourceElement | undefined): boolean {
  return element !== undefined && (isDialog(element) || isInDialog(element.parent));
}

function hasUnreadObject(form: SourceElement, { tree }: Analysis): boolean {
  return tree.notes.some((note) => note.form === form && note.isFormObject);
}

function noticesOf(field: PlannedField): Notice[] {
  const { status, reason = '', selector } = field;
  const notices: Notice[] = [];
  if (status === 'unsolved' && lacksOptions(field.field)) notices.push(noticeOn(field, 'no-options', reason));
  else if (status === 'unsolved' || status === 'needs-person') return [noticeOn(field, status, reason)];
  else if (!isEntered(field)) return [];
  else if (reason) notices.push(noticeOn(field, 'doubtful', reason));
  const lost =
    'no selector is sure to find it; give it a name, an id or a data-testid that the template does not compute';
  return selector ? notices : [...notices, noticeOn(field, 'no-selector', lost)];
}

/** Whether a browser has the file's elements where its source has them, so that positions can name them. */
function readsAsPage({ file, tree }: Analysis): boolean {
  if (tree.isPlainHtml) return true;
  return languageOf(file.path, file.languageId) === 'html' && isFixedPage(file.text);
}
