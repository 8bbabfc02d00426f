// The crawl report's script. The build bundles it, and the report embeds it.
import { one, unfoldTo } from './elements.js';
import { Search } from './search.js';
import { Tree } from './tree.js';

const search = new Search();
const tree = new Tree();
const viewer = one<HTMLDialogElement>('dialog');

document.body.classList.add('scripted');
follow(location.hash);
addEventListener('hashchange', () => follow(location.hash));
viewer.addEventListener('click', () => viewer.close());

addEventListener('keydown', (event) => {
  const isInBox = event.target === search.box;
  if (event.key === 'Escape' && isInBox) search.clear();
  if (event.key !== '/' || isInBox || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.box.select();
  search.box.focus();
});

addEventListener('click', (event) => {
  const link = (event.target as Element).closest('a');
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.matches('.zoom')) {
    event.preventDefault();
    one<HTMLImageElement>('dialog img').src = link.href;
    viewer.showModal();
  } else if (link.hash && link.hash === location.hash) {
    // The address stays, so no event would follow.
    event.preventDefault();
    follow(link.hash);
  }
});

/** Shows what a link within the report leads to, even in a fold or outside the search. */
function follow(hash: string): void {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.closest('[hidden]')) search.clear();
  unfoldTo(target);
  if (target instanceof HTMLDetailsElement) target.open = true;
  if (target.matches('.pane')) {
    tree.choose(target);
    target.focus({ preventScroll: true });
  }
  target.scrollIntoView();
}
