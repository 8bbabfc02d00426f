// Clearing what lies over a form.
import { dangerPhrases } from '../analysis/clickables/danger-phrases.js';
import { BUTTON_WORDS } from '../page/submit-button.js';
import type { Captioned } from './in-page/scene-agent.js';
import { isGone, type LivePage } from './live-page.js';
import { settle } from './settle.js';

/** A cookie banner may lie over a welcome tour. */
const MAX_COVERS = 3;
const CROSS_OR_SKIP = /^(×|✕|✖|x|skip)$/i;
const OK = /^ok(ay)?\W*$/i;
/** A verb with an object, as in "Close issue" or "Cancel order", acts on a record, unless it names the cover. */
const VERB_WITH_OBJECT = /^(close|cancel|reject|decline|deny|accept|allow)\s+\p{L}/iu;
const NAMES_COVER =
  /\b(all|and|cookies?|essential|necessary|optional|selected|selection|dialog|modal|window|pop-?up|banner|notice|notification|message|alert|tour|guide|menu|panel|icon|button)\b/i;

/** Dismisses the banners and dialogs that lie over an element. Returns whether it is clear. */
export async function uncover(page: LivePage, element: number): Promise<boolean> {
  try {
    for (let covers = 0; covers < MAX_COVERS; covers++) {
      const buttons = await page.scene.cover(element);
      if (!buttons) return true;
      const button = dismisser(buttons);
      if (button === undefined) return false;
      await page.scene.activate(button);
      await settle(page);
    }
  } catch (error) {
    if (!isGone(error as Error)) throw error;
  }
  return false;
}

/** The button that agrees to least. Any other might act on the app. */
function dismisser(buttons: Captioned[]): number | undefined {
  const dangers = dangerPhrases();
  const harmless = buttons.filter(
    ({ caption }) =>
      !dangers.inText(caption) && (!VERB_WITH_OBJECT.test(caption) || NAMES_COVER.test(caption)),
  );
  const first = (test: (caption: string) => boolean): number | undefined =>
    harmless.find(({ caption }) => test(caption))?.element;
  // "OK" comes last: beside "Cancel", it would say yes to a question.
  return (
    first((caption) => BUTTON_WORDS.in(caption).includes('decline') || CROSS_OR_SKIP.test(caption)) ??
    first((caption) => dangers.backsOut(caption)) ??
    first((caption) => OK.test(caption) || BUTTON_WORDS.in(caption).includes('agree'))
  );
}
