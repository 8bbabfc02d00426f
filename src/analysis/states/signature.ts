import type { TreeElement } from '../../page/tree.js';
import { collapseSpaces } from '../../text/words.js';
import { readContent } from './content.js';
import type { Outline } from './outline-builder.js';
import { readOutline } from './outline.js';
import { viewOf, type PageView } from './view.js';

/** All that comparing needs of a page. It is plain data that survives JSON, and making it takes no Wasm. */
export interface Signature extends Outline {
  title: string;
  /** The text in sight. */
  text: string;
  /** Equal for pages that differ only in noise. */
  digest: string;
  url?: string;
}

export interface SignatureOptions {
  /** The page's address, where it is known. It helps to tell screens apart that are built alike. */
  url?: string;
}

export function signatureOf(page: TreeElement, options?: SignatureOptions): Signature {
  return signatureOfView(viewOf(page), options);
}

export function signatureOfView(view: PageView, { url }: SignatureOptions = {}): Signature {
  const outline = readOutline(view, url);
  const { text, digest } = readContent(view);
  for (const mode of outline.modes) digest.addText(mode);
  return {
    ...outline.build(),
    title: collapseSpaces(view.title),
    text,
    digest: digest.toString(),
    ...(url && { url }),
  };
}
