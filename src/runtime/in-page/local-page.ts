import { builtIn, documentOf, isWithin } from '../../read/live/nodes.js';
import type { ControlledPage, Hands, Remote } from '../live-page.js';
import type { Agent } from './agent.js';
import { deepestAt } from './click-point.js';
import type { Elements } from './elements.js';
import { edit, focusedIn, middleOf, pressKey, sendClick, sendKey } from './events.js';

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

/** A script in the page has no mouse or keyboard, so it sends their events itself. */
function scriptedHands(elements: Elements): Hands {
  const focused = (): Element => focusedIn(documentOf(elements.root));
  return {
    click: async (number, offset) => {
      const element = elements.at(number);
      const { left, top } = builtIn(element, 'getBoundingClientRect')();
      const point = offset
        ? { x: left + element.clientLeft + offset.x, y: top + element.clientTop + offset.y }
        : middleOf(element);
      const hit = deepestAt(documentOf(element), point.x, point.y);
      sendClick(hit && isWithin(hit, element) ? hit : element, point);
    },
    type: async (text) => {
      for (const character of text) {
        pressKey(focused(), character);
        // A framework renders between two keys.
        await Promise.resolve();
      }
    },
    insert: async (text) => edit(focused(), 'insertText', text),
    press: async (key) => pressKey(focused(), key),
    selectAll: async () => {
      const target = focused();
      const held = /Mac/.test(navigator.userAgent) ? { metaKey: true } : { ctrlKey: true };
      if (sendKey(target, 'keydown', 'a', held)) builtIn(documentOf(target), 'execCommand')('selectAll');
    },
  };
}
