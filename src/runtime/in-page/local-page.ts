import type { ControlledPage, Remote } from '../live-page.js';
import type { Agent } from './agent.js';
import { scriptedHands } from './hands.js';

/** The page that this script runs in. It cannot see the page's requests. */
export function localPage(agent: Agent): ControlledPage {
  return {
    fields: asRemote(agent.fields),
    scene: asRemote(agent.scene),
    controls: asRemote(agent.controls),
    hands: scriptedHands(agent.elements),
    activity: async () => ({ ...agent.changes.read(), waitingTime: Infinity }),
  };
}

function asRemote<Local extends object>(local: Local): Remote<Local> {
  const get =
    (_: object, name: string): unknown =>
    async (...values: unknown[]) =>
      Reflect.apply(Reflect.get(local, name) as () => unknown, local, values);
  return new Proxy({}, { get }) as Remote<Local>;
}
