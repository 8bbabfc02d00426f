import * as z from 'zod';
import { valueSettingsSchema } from './values-schema.js';
import { teachingSettings } from './teaching-schema.js';

export const SETTINGS_VERSION = 1;

const stateSettings = z
  .strictObject({
    threshold: z
      .number()
      .min(0)
      .max(1)
      .describe('Pages at least this similar are one state. Higher is stricter. 0.8 by default.'),
    ignore: z
      .array(z.string().min(1))
      .describe('CSS selectors of elements that do not count when pages are compared, such as adverts.'),
  })
  .partial()
  .describe('How pages are sorted into states.');

const crawlSettings = z
  .strictObject({
    browser: z
      .string()
      .min(1)
      .describe('The absolute path of Chromium or Chrome. A program inside the project is never run.'),
    maxPages: z.int().min(1).describe('The most links, clicks and submissions to try. 5,000 by default.'),
    maxDepth: z.int().min(0).describe('The most actions in a row from the start page. 20 by default.'),
    maxTime: z.int().min(1).describe('The seconds that a crawl may take. 600 by default.'),
    pageTimeout: z.int().min(1).describe('The seconds that one action and its page may take. 30 by default.'),
    workers: z
      .int()
      .min(1)
      .max(64)
      .describe('The pages to explore at once. By default one more than the cores, and at most 4.'),
    include: z
      .array(z.string().min(1))
      .describe('Globs for the only paths to follow links to, such as `/admin/**`.'),
    exclude: z.array(z.string().min(1)).describe('Globs for the paths never to request.'),
  })
  .partial()
  .describe('How `crawlsense crawl` runs.');

/** Every key is optional, so that a project without the file never loads this module. */
export const settingsSchema = z
  .strictObject({
    $schema: z.string().describe('The JSON Schema that editors check this file against.'),
    version: z.literal(SETTINGS_VERSION).describe('The format of this file.'),
    ...teachingSettings,
    values: valueSettingsSchema,
    states: stateSettings,
    crawl: crawlSettings,
    model: z
      .string()
      .min(1)
      .describe('A model that `crawlsense train` made, relative to this file, in place of the built-in one.'),
    ignore: z
      .array(z.string())
      .describe('Files and folders that a folder scan leaves out, written as in .gitignore.'),
    components: z
      .record(z.string(), z.string().min(1))
      .describe("The project's own input components, each with the input type or the tag that it renders."),
  })
  .partial();

export type Settings = z.infer<typeof settingsSchema>;
