import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { App } from '../apps/app.js';
import { logged } from '../apps/common.js';
import { type RunningApp, startApp } from '../apps/server.js';
import oscar from './oscar/planting.js';
import type { Change, Fault, Planting } from './planting.js';
import redmine from './redmine/planting.js';
import wordpress from './wordpress/planting.js';

export const PLANTINGS: Record<string, Planting> = { oscar, redmine, wordpress };

/** `shown`: a page was edited. `requested`: a request matched. `triggered`: the effect took place. */
export interface Event {
  type: 'shown' | 'requested' | 'triggered';
  id: string;
  time: number;
}

/** A copy of an app with its overlay. It behaves as the unchanged app does until something is planted. */
export interface PlantedApp extends RunningApp {
  /** Replaces what is planted, and empties the log of events. */
  plant(changes: Change[]): void;
  events(): Event[];
  wasTriggered(fault: Fault): boolean;
}

export async function startPlanted(app: App): Promise<PlantedApp> {
  const { accessLog, assets, faults } = PLANTINGS[app.name];
  const instance = await startApp(app, join(import.meta.dirname, app.name, 'overlay'));
  const inCopy = (...path: string[]): string => join(instance.data, ...path);

  mkdirSync(inCopy(assets.folder), { recursive: true });
  copyFileSync(join(import.meta.dirname, 'widgets.js'), inCopy(assets.folder, 'widgets.js'));
  for (const { path } of faults)
    if (path?.startsWith(assets.path)) writeFileSync(inCopy(assets.folder, basename(path)), '');

  const events = (): Event[] =>
    logged(instance, 'planted.log', /^(\w+) (\S+) (\d+)$/gm).map(([, type, id, time]) => ({
      type: type as Event['type'],
      id,
      time: Number(time),
    }));
  return {
    ...instance,
    plant(changes) {
      writeFileSync(inCopy('planted.json'), JSON.stringify(changes));
      writeFileSync(inCopy('planted.log'), '');
    },
    events,
    wasTriggered: ({ id, path }) =>
      events().some((event) => event.id === id && event.type === 'triggered') ||
      (path !== undefined && readFileSync(inCopy(accessLog), 'utf8').includes(` ${path}`)),
  };
}
