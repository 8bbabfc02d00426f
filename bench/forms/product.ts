// The ways in which a user has Crawlsense submit a form. All go through a checkout's built package.
import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import type { Locator, Page } from 'playwright-core';
import { editorWorker, runSteps } from '../../test/support/editor-worker.js';
import type { App, AppForm } from '../apps/app.js';

export interface Verdict {
  outcome: 'passed' | 'failed' | 'unknown' | 'skipped';
  errors?: unknown[];
  evidence?: unknown;
  fields?: { name?: string; label?: string; status?: string; value?: unknown; reason?: string }[];
}

/** Fills and submits the form that is open on the page. */
export type Submit = ((page: Page) => Promise<Verdict>) & {
  /** It finds its own way to the form, so the bench does not open it. */
  needsNoPage?: boolean;
  /** In milliseconds, where it needs longer than one call does. */
  timeLimit?: number;
};

/** Gives Crawlsense's function for a form, if it has one. */
export type Submitter = (form: AppForm) => Submit | undefined;

interface GeneratedForm {
  file: string;
  line: number;
  function?: string;
  routes?: string[];
  sources?: { file: string; line: number }[];
}

type SubmitForm = (target: Page | Locator, overrides: object, options: object) => Promise<Verdict>;

const SETTINGS = { values: { login: { username: { env: 'APP_USER' }, password: { env: 'APP_PASSWORD' } } } };

/** `submitForm` on the live page, with no knowledge of the source. */
export function liveSubmitter(checkout: string, app: App): Submitter {
  const { submitForm }: { submitForm?: SubmitForm } = createRequire(join(checkout, 'package.json'))(
    'crawlsense/playwright',
  );
  if (!submitForm) throw new Error(`The build in ${checkout} has no submitForm.`);
  return ({ within }) =>
    (page) =>
      submitForm(within ? page.locator(within) : page, {}, { credentials: app.account });
}

/** The steps that this checkout's editor copies, and one click on the button that they give. Nothing is repaired. */
export function copiedSubmitter(checkout: string, app: App): Submitter {
  const { fillForm } = createRequire(join(checkout, 'package.json'))('crawlsense/playwright');
  const { copy } = editorWorker(app.source().root, JSON.stringify(SETTINGS));
  Object.assign(process.env, { APP_USER: app.account.username, APP_PASSWORD: app.account.password });
  return ({ source, line }) =>
    source === undefined
      ? undefined
      : async (page) => {
          let form: { submit?: Locator; fields: Verdict['fields'] } | undefined;
          const { steps } = await copy(source, line);
          await runSteps(steps, page, async (...given: unknown[]) => ([form] = await fillForm(...given)));
          await form?.submit?.click();
          const isFilled = form?.submit && !form.fields?.some(({ status }) => status === 'rejected');
          return { outcome: isFilled ? 'passed' : 'failed', fields: form?.fields };
        };
}

/** The unedited code that `generate` writes from the app's source. It is left in the empty folder `scratch`. */
export async function generatedSubmitter(checkout: string, app: App, scratch: string): Promise<Submitter> {
  const formsAt = generatedForms(checkout, app, scratch);
  const functions = await loadFunctions(scratch);
  return (form) => {
    const named = formsAt(form).filter((each) => each.function);
    const submit: Submit = (page) => functions[`submit${formShownBy(page, named).function}`](page);
    return named.length > 0 ? submit : undefined;
  };
}

/** Of the forms that one template serves, a tester takes the one for the page's route. */
export function formShownBy(page: Page, forms: GeneratedForm[]): GeneratedForm {
  const steps = new URL(page.url()).pathname.split('/').filter(Boolean);
  const isHere = (route: string): boolean => {
    const wanted = route.split('/').filter(Boolean);
    return (
      wanted.length === steps.length && wanted.every((step, at) => step.includes(':') || step === steps[at])
    );
  };
  return (
    forms.find(({ routes }) => routes?.some(isHere)) ??
    forms.find(({ routes }) => !routes?.length) ??
    forms[0]
  );
}

/** Generates into `scratch`, and gives the forms at a form's place: one for each class that its template serves. */
export function generatedForms(
  checkout: string,
  app: App,
  scratch: string,
): (form: AppForm) => GeneratedForm[] {
  const { root, folders } = app.source();
  const generated = generate(
    checkout,
    folders.map((folder) => resolve(root, folder)),
    scratch,
  );
  Object.assign(process.env, { APP_USER: app.account.username, APP_PASSWORD: app.account.password });
  // The code must get the same copy of Playwright that opened the page.
  symlinkSync(resolve(import.meta.dirname, '../../node_modules'), join(scratch, 'node_modules'));

  return ({ source = '', line = 1 }) => {
    const inFile = generated
      .flatMap((form) => [form, ...(form.sources ?? [])].map((place) => ({ form, place })))
      .filter(({ place }) => resolve(scratch, place.file) === resolve(root, source))
      .sort((a, b) => Math.abs(a.place.line - line) - Math.abs(b.place.line - line));
    return inFile.filter(({ place }) => place.line === inFile[0].place.line).map(({ form }) => form);
  };
}

function generate(checkout: string, paths: string[], scratch: string): GeneratedForm[] {
  const { bin } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
  writeFileSync(join(scratch, 'crawlsense.json'), JSON.stringify(SETTINGS));
  const flags = ['--config', 'crawlsense.json', '--target', 'playwright', '--out', 'generated', '--json'];
  const json = execFileSync(
    process.execPath,
    [join(checkout, bin.crawlsense), 'generate', ...paths, ...flags],
    {
      cwd: scratch,
      encoding: 'utf8',
      maxBuffer: Infinity,
      stdio: 'pipe',
    },
  );
  writeFileSync(join(scratch, 'generate.json'), json);
  return JSON.parse(json).forms;
}

function loadFunctions(scratch: string): Promise<Record<string, Submit>> {
  const outfile = join(scratch, 'forms.mjs');
  buildSync({
    entryPoints: [join(scratch, 'generated', 'forms.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
  });
  return import(pathToFileURL(outfile).href);
}
