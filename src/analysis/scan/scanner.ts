import { findForms, type FoundForm } from '../../page/find-forms.js';
import { attributeText, type FieldTag } from '../../page/form.js';
import type { SourceTree } from '../../page/tree.js';
import type { ReadOptions } from '../../frameworks/read-source.js';
import { detached } from '../../text/detached.js';
import { positionsIn, type Position } from '../../text/lines.js';
import type { Classifier, FormAnswer, TopicAnswer } from '../topics/answer.js';
import type { FormKind } from '../topics/catalog.js';
import type { Settings } from '../../workspace/project.js';
import type { Label } from '../../workspace/settings/label.js';
import type { Teaching } from '../topics/teaching/taught-classifier.js';
import type { Finding } from './lint.js';
import type { PlacedLabels } from './labelled-source.js';
import { readingsOf, type Locator, type Reading, type Surroundings } from './surroundings.js';

export interface SourceFile {
  path: string;
  text: string;
  /** An editor's language id, for a document whose path does not tell its syntax. */
  languageId?: string;
}

/** All that is known of one file, for features that need more than its summary. */
export interface Analysis {
  file: SourceFile;
  tree: SourceTree;
  forms: (FoundForm & { answer: FormAnswer })[];
  /** Undefined for a text that is read alone. */
  surroundings?: Surroundings;
}

/** A file whose forms have no topics yet. */
export interface FoundFile extends Omit<Analysis, 'forms'> {
  forms: FoundForm[];
  projectPath: string;
  labels?: PlacedLabels;
}

export interface ScannedField extends Position, TopicAnswer {
  tag: FieldTag;
  type: string;
  name: string;
  label: string;
  /** Its form's index in the file's `forms`. */
  form: number;
  /** With `explain`: the words that weighed most, strongest first. */
  because?: string[];
}

export interface ScannedForm extends Position {
  kind: FormKind;
}

/** What `scan` reports of one file: plain data, with fields in source order. */
export interface ScannedFile {
  path: string;
  fields: ScannedField[];
  forms: ScannedForm[];
  notes: (Position & { message: string })[];
  /** With `lint`: the attributes that would make its fields easier to fill in. */
  findings?: Finding[];
}

export interface ScanDetails {
  /** Gives each field the words that decided its topic. */
  explain?: boolean;
  /** Gives each file its findings. */
  lint?: boolean;
}

/** Finds the fields of one file at a time, and their topics. */
export class Scanner {
  constructor(
    readonly classifier: Classifier,
    private readonly components?: ReadOptions['components'],
    /** Gives the name that the project's labels know a file by. */
    readonly toProjectPath: (path: string) => string = (path) => path,
    /** Without it, each file is read alone. */
    private readonly locate?: Locator,
    /** The labels that count in a file, by the name that they know it by. */
    private readonly labelsIn?: (file: string) => Label[],
  ) {}

  /** A template that serves several form classes is read with the first. */
  async analyze(file: SourceFile): Promise<Analysis> {
    return this.classified(await this.find(file));
  }

  /** Gives an analysis for each form class that the file is rendered with. */
  async analyzeEach(file: SourceFile): Promise<Analysis[]> {
    const readings = await this.read(file);
    return Promise.all(readings.map(async (reading) => this.classified(await this.findIn(file, reading))));
  }

  async scan(file: SourceFile, details?: ScanDetails): Promise<ScannedFile> {
    return this.scanFound(await this.find(file), details);
  }

  /** The first half of `scan`. */
  async find(file: SourceFile): Promise<FoundFile> {
    return this.findIn(file, (await this.read(file))[0]);
  }

  /** The second half of `scan`. */
  async scanFound(found: FoundFile, { explain, lint }: ScanDetails = {}): Promise<ScannedFile> {
    const analysis = this.classified(found);
    const scanned = summarize(
      analysis,
      explain ? (form, index) => this.classifier.explain(form, index, found.projectPath) : undefined,
    );
    if (lint) scanned.findings = (await import('./lint.js')).lint(analysis);
    return scanned;
  }

  private read({ path, text, languageId }: SourceFile): Promise<Reading[]> {
    return readingsOf(text, { path, languageId, components: this.components }, this.locate);
  }

  private async findIn(file: SourceFile, reading: Reading): Promise<FoundFile> {
    const tree = reading.tree();
    const projectPath = this.toProjectPath(file.path);
    const forms = findForms(tree);
    const { labelsIn, toProjectPath } = this;
    const labels =
      labelsIn && reading.composedIn && forms.length > 0
        ? await (
            await import('./page-labels.js')
          ).labelsOfPage(reading.composedIn, forms, (path) =>
            labelsIn(path ? toProjectPath(path) : projectPath),
          )
        : undefined;
    return { file, tree, forms, surroundings: reading.surroundings, projectPath, labels };
  }

  private classified({ file, tree, forms: found, surroundings, projectPath, labels }: FoundFile): Analysis {
    const all = found.map(({ form }) => form);
    const forms = found.map((each) => ({
      ...each,
      answer: this.classifier.classify(each.form, projectPath, all, labels?.get(each.form)),
    }));
    return { file, tree, forms, surroundings };
  }
}

/**
 * A scanner that knows what the settings teach. Labels name files relative to the settings file:
 * `toProjectPath` gives that name for a scanned file's `path`.
 */
export async function createScanner(
  model: Classifier,
  settings: Settings,
  toProjectPath?: (path: string) => string,
  moves?: Teaching['moves'],
  locate?: Locator,
): Promise<Scanner> {
  const isTaught = settings.labels?.length || settings.rules?.length || settings.ownTopics?.length;
  const teaching = isTaught ? await import('../topics/teaching/taught-classifier.js') : undefined;
  const classifier = teaching ? new teaching.TaughtClassifier(model, { ...settings, moves }) : model;
  const labelsIn = settings.labels?.length
    ? (await import('./labelled-source.js')).labelsByFile(settings.labels, moves)
    : undefined;
  return new Scanner(classifier, settings.components, toProjectPath, locate, labelsIn);
}

/** A field that is written in another file is listed with that file. */
export function summarize(
  { file, tree, forms: all }: Analysis,
  explain?: Classifier['explain'],
): ScannedFile {
  const forms = all.filter(({ fieldElements }) => fieldElements.some(({ writtenAt }) => !writtenAt));
  const positionOf = positionsIn(file.text);
  const fields = forms.flatMap(({ form, fieldElements, answer }, formIndex) =>
    form.fields.flatMap((field, index): ScannedField | [] => {
      if (fieldElements[index].writtenAt) return [];
      const { tag, type } = field;
      const name = detached(attributeText(field, 'name') || field.binding);
      // Several times faster than spreading.
      return Object.assign(
        positionOf(fieldElements[index].start),
        { tag, type, name, label: detached(field.label) },
        answer.fields[index],
        { form: formIndex },
        explain && { because: explain(form, index) },
      );
    }),
  );
  return {
    path: file.path,
    fields: fields.sort((a, b) => a.offset - b.offset),
    forms: forms.map(({ element, fieldElements, answer }) => ({
      ...positionOf((element.tag === 'form' ? element : fieldElements[0]).start),
      kind: answer.kind,
    })),
    notes: tree.notes.map(({ start, message }) => ({ ...positionOf(start), message })),
  };
}
