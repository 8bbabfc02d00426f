// `site.json`: all that `generate` tells a crawler of an app.
import type { ValueSettings } from '../../workspace/settings/values.js';
import type { AppSource } from './app-source.js';

export const SITE_VERSION = 1;

/** Its fields have their planned values, and its files are relative to the project. */
export interface Site extends AppSource {
  version: number;
  values: ValueSettings;
  /** The environment variables that the account and the values come from. */
  variables: string[];
  loginRoutes: string[];
  /** The paths to visit, best first. */
  seeds: string[];
  /** XPaths of the controls that log out, destroy data, change an account's access or leave the app. */
  excludedControls: string[];
  allowDangerous: boolean;
}

export function checkedSite(site: Site): Site {
  if (site.version === SITE_VERSION) return site;
  throw new Error(`site.json is not of format ${SITE_VERSION}: generate the crawler's files again`);
}
