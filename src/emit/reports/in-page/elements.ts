export const all = <Found extends HTMLElement = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): Found[] => [...root.querySelectorAll<Found>(selector)];

/** For what every report has. */
export const one = <Found extends HTMLElement = HTMLElement>(selector: string): Found =>
  document.querySelector(selector) as Found;

/** The folds that hide a node while they are closed. A fold does not hide its own summary. */
export function foldsAround(node: Node): HTMLDetailsElement[] {
  const folds: HTMLDetailsElement[] = [];
  for (let inner = node; inner.parentElement; inner = inner.parentElement)
    if (inner.parentElement instanceof HTMLDetailsElement && inner.nodeName !== 'SUMMARY')
      folds.push(inner.parentElement);
  return folds;
}

export function unfoldTo(node: Node): void {
  for (const fold of foldsAround(node)) fold.open = true;
}
