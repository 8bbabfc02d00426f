import { builtIn, documentOf } from '../../read/live/nodes.js';
import type { Elements } from './elements.js';

const MOVING_PROPERTY = /^(transform|opacity|top|left|right|(max-)?height)$/;

/** Counts what changes in a document. It needs no callback to fire, so it works where scripts are off. */
export class Changes {
  private count = 0;
  private observer: MutationObserver | undefined;

  constructor(private readonly elements: Elements) {}

  read(): { changes: number; isLoading: boolean; isRootGone: boolean } {
    const document = documentOf(this.elements.root);
    if (!this.observer) {
      this.observer = new MutationObserver(() => this.count++);
      this.observer.observe(document, {
        subtree: true,
        childList: true,
        attributes: true,
        characterData: true,
      });
    }
    if (this.observer.takeRecords().length > 0 || builtIn(document, 'getAnimations')().some(isMoving))
      this.count++;
    return {
      changes: this.count,
      isLoading: builtIn(document, 'readyState') === 'loading',
      isRootGone: !builtIn(this.elements.root, 'isConnected'),
    };
  }

  stop(): void {
    this.observer?.disconnect();
  }
}

/** What moves or fades in changes what can be clicked. A change of colour, or a spinner without end, does not. */
function isMoving(animation: Animation): boolean {
  const property = (animation as CSSTransition).transitionProperty ?? 'transform';
  const ends = Number.isFinite(animation.effect?.getComputedTiming().endTime);
  return animation.playState === 'running' && ends && MOVING_PROPERTY.test(property);
}
