// The model-labelled fields of business apps, as a labelled set. docs/how-it-works.md has the format of `model/apps`.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { LabelledSet } from '../src/analysis/evaluation/labelled-set.js';
import type { FormKind } from '../src/analysis/topics/catalog.js';
import { readSource } from '../src/frameworks/read-source.js';
import { readPage } from '../src/hosts/library/labelled-sets.js';
import { findForms } from '../src/page/find-forms.js';
import { positionsIn } from '../src/text/lines.js';
import { unpackedFiles, type AppPackage } from './app-packages.js';

interface FormLabels {
  file: string;
  /** The kinds that count as right, best first, separated by spaces. */
  kind?: string;
  /** From `line:column name` to the topics that count as right, written like the kinds. */
  fields: Record<string, string>;
}

interface AppLabels extends AppPackage {
  /** The packages of one app are held out together. */
  app: string;
  forms: FormLabels[];
}

const FOLDER = new URL('../model/apps/', import.meta.url);

function appLabels(): AppLabels[] {
  return readdirSync(FOLDER)
    .sort()
    .map((file) => JSON.parse(readFileSync(new URL(file, FOLDER), 'utf8')));
}

/** Downloads the packages that are not in the cache. */
export async function readLabelledApps(): Promise<LabelledSet> {
  const set: LabelledSet = { name: 'apps', forms: [], strays: [] };
  for (const labels of appLabels()) {
    const files = [...new Set(labels.forms.map(({ file }) => file))];
    const folder = await unpackedFiles(labels, files);
    for (const file of files) await addFile(set, labels, file, await readPage(folder, file));
  }
  return set;
}

async function addFile(set: LabelledSet, labels: AppLabels, file: string, text: string): Promise<void> {
  const unclaimed = new Map<string, { topics: string[]; kinds: FormKind[] }>();
  for (const { kind, fields } of labels.forms.filter((form) => form.file === file)) {
    const kinds = (kind?.split(' ') ?? []) as FormKind[];
    for (const [key, topics] of Object.entries(fields))
      unclaimed.set(key.split(' ', 1)[0], { topics: topics.split(' '), kinds });
  }

  const origin = { page: path.posix.join(labels.package, file), site: `app ${labels.app}` };
  const tree = await readSource(text, { path: file });
  const positionOf = positionsIn(text);
  const source = { html: text };
  for (const { form, fieldElements } of findForms(tree)) {
    const offsets = fieldElements.map(({ start }) => start);
    const claimed = offsets.map(positionOf).map(({ line, column }) => {
      const label = unclaimed.get(`${line}:${column}`);
      unclaimed.delete(`${line}:${column}`);
      return label;
    });
    const first = claimed.find(Boolean);
    if (!first) continue;
    const [kind, ...furtherKinds] = first.kinds;
    const accepted = claimed.map((label) => label?.topics);
    set.forms.push({ ...origin, form, source, offsets, kind, furtherKinds, accepted, labels: [] });
  }
  for (const { topics } of unclaimed.values()) set.strays.push({ ...origin, offset: 0, accepted: topics });
}

if (process.argv[1] === import.meta.filename) {
  const { forms, strays } = await readLabelledApps();
  const fields = forms.flatMap(({ accepted }) => accepted.filter(Boolean)).length;
  console.log(`${fields} labelled fields in ${new Set(forms.map(({ site }) => site)).size} apps`);
  for (const { page } of strays) console.log(`${page}: a labelled field was not found`);
}
