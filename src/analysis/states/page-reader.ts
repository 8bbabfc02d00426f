import { parseHtml } from '../../read/html/parse.js';
import type { SourceElement } from '../../page/tree.js';
import type { Marks } from './marks.js';
import { readOutline } from './outline.js';
import { type Signature, type SignatureOptions, signatureOfView } from './signature.js';
import { viewOf, type PageView } from './view.js';

/** Reads HTML without the elements that a project ignores. */
export class PageReader {
  private constructor(private readonly select?: (page: SourceElement) => Set<SourceElement>) {}

  /** Throws if one of the selectors is not valid CSS. */
  static async ignoring(selectors: readonly string[] = []): Promise<PageReader> {
    return new PageReader(
      selectors.length > 0 ? (await import('./select.js')).selectorFor(selectors) : undefined,
    );
  }

  view(source: string | SourceElement): PageView {
    const page = typeof source === 'string' ? parseHtml(source) : source;
    return viewOf(page, this.select?.(page));
  }

  /** Much quicker than a signature, as it reads only the start of a long list. */
  marks(html: string): Marks {
    return readOutline(this.view(html)).marks.build();
  }

  signature(source: string | SourceElement, options?: SignatureOptions): Signature {
    return signatureOfView(this.view(source), options);
  }
}
