// Bombadil's default actions and weights, less the clicks that would end its session or its data.
import { actions, weighted } from '@antithesishq/bombadil/browser';
import { clicks, inputs, navigation, scroll } from '@antithesishq/bombadil/browser/defaults/actions';
import avoided from './avoided.json' with { type: 'json' };

function isAvoided({ href, accessibleName, textContent }) {
  const text = [href, accessibleName, textContent].join(' ').toLowerCase();
  return avoided.some((word) => text.includes(word));
}

const allowedClicks = actions(() =>
  clicks
    .generate()
    .branches.map(([, leaf]) => leaf.value)
    .filter(({ Click }) => !isAvoided(Click.fingerprint)),
);

export const exploration = weighted([
  [100, allowedClicks],
  [100, inputs],
  [50, scroll],
  [10, navigation],
  // By default it waits only once, and then gives up on an app that is still loading.
  [1, 'Wait'],
]);
