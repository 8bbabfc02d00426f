// Screenshots, in which all is blacked out that a snapshot would hide.
import type { CDPSession, Frame, Page } from 'playwright-core';
import type { Redactor } from '../redactor.js';

/** A state's picture is for recognising it, and a bug's for reading. */
export const SIZES = { state: { scale: 0.4, quality: 55 }, bug: { scale: 1, quality: 50 } };
type Size = (typeof SIZES)[keyof typeof SIZES];

/** The part of a text that is to be covered: the text's place in a list, and where the part starts and ends. */
type Stretch = [index: number, start: number, end: number];

/** Covers texts in one document. */
interface Curtain {
  /** Each text, and each field's value after its name. */
  read(): string[];
  cover(stretches: Stretch[]): void;
  lift(): void;
}

/** Too short to hold a secret that is worth hiding. */
const LEAST_LENGTH = 3;
const MAX_HARMLESS = 50_000;

export class Camera {
  /** Most of a page's texts are those of the one before. */
  private readonly harmless = new Set<string>();

  constructor(private readonly secrets: Redactor) {}

  /** Undefined where a secret has come into the page in the meantime. */
  async shoot(page: Page, debugging: CDPSession, size: Size): Promise<Uint8Array | undefined> {
    const frames = page.frames().filter((frame) => frame.url() !== '');
    const lifts = await Promise.all(frames.map((frame) => this.cover(frame)));
    const picture = await capture(page, debugging, size).catch(() => undefined);
    const wereCovered = await Promise.all(lifts.map((lift) => lift()));
    return wereCovered.every(Boolean) ? picture : undefined;
  }

  /** Gives what lifts the cover, and tells whether that had all secrets under it to the end. */
  private async cover(frame: Frame): Promise<() => Promise<boolean>> {
    const curtain = await frame.evaluateHandle(curtainOf);
    const texts = await curtain.evaluate((own) => own.read());
    await curtain.evaluate((own, stretches) => own.cover(stretches), this.secretsIn(texts));
    return async () => {
      const later = await curtain.evaluate((own) => (own.lift(), own.read()));
      await curtain.dispose();
      const known = new Set(texts);
      return this.secretsIn(later.filter((text) => !known.has(text))).length === 0;
    };
  }

  private secretsIn(texts: string[]): Stretch[] {
    if (this.harmless.size > MAX_HARMLESS) this.harmless.clear();
    return texts.flatMap((text, index): Stretch[] => {
      if (text.length < LEAST_LENGTH || this.harmless.has(text)) return [];
      const masked = this.secrets.text(text);
      if (masked === text) {
        this.harmless.add(text);
        return [];
      }
      let [start, tail] = [0, 1];
      while (start < text.length && text[start] === masked[start]) start++;
      while (tail < text.length - start && text.at(-tail) === masked.at(-tail)) tail++;
      return [[index, start, text.length - tail + 1]];
    });
  }
}

async function capture(page: Page, debugging: CDPSession, { scale, quality }: Size): Promise<Uint8Array> {
  const { cssVisualViewport: view } = await debugging.send('Page.getLayoutMetrics');
  const { width, height } = page.viewportSize() ?? { width: view.clientWidth, height: view.clientHeight };
  // After a scaled capture, Chromium goes back to the window size that this session has set, and not to Playwright's.
  await debugging.send('Emulation.setDeviceMetricsOverride', {
    width,
    height,
    deviceScaleFactor: 1,
    mobile: false,
  });
  const clip = { x: view.pageX, y: view.pageY, width, height, scale };
  const { data } = await debugging.send('Page.captureScreenshot', { format: 'jpeg', quality, clip });
  return Buffer.from(data, 'base64');
}

/** Runs in the page. A highlight changes nothing in the document, and moves with its text. */
function curtainOf(): Curtain {
  const name = 'crawlsense-secret';
  const ink = { color: 'transparent', '-webkit-text-fill-color': 'transparent', background: 'dimgray' };
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`::highlight(${name}) { color: transparent; background: dimgray; text-shadow: none }`);
  const styles = new Map<HTMLElement, string>();
  let roots: (Document | ShadowRoot)[] = [];
  let holders: (Text | HTMLElement)[] = [];
  return {
    read() {
      const texts: string[] = [];
      [roots, holders] = [[document], []];
      for (const root of roots) {
        const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
        for (let node = walker.nextNode(); node; node = walker.nextNode()) {
          if (node instanceof Element && node.shadowRoot) roots.push(node.shadowRoot);
          if (node instanceof Text && node.data.trim() && !node.parentElement?.matches('script, style')) {
            holders.push(node.parentElement?.closest('select') ?? node);
            texts.push(node.data);
          } else if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) {
            holders.push(node);
            texts.push(`${node.name || node.id}: "${node.value || node.placeholder}"`);
          }
        }
      }
      return texts;
    },
    cover(stretches) {
      const highlight = new Highlight();
      for (const [index, startOffset, endOffset] of stretches) {
        const holder = holders[index];
        if (holder instanceof Text)
          highlight.add(
            new StaticRange({ startContainer: holder, startOffset, endContainer: holder, endOffset }),
          );
        else if (!styles.has(holder)) {
          styles.set(holder, holder.style.cssText);
          for (const [property, value] of Object.entries(ink))
            holder.style.setProperty(property, value, 'important');
        }
      }
      // A QR code may spell out the key of a second factor.
      sheet.insertRule(
        ':is([class*=qr i], [id*=qr i], [alt*=qr i], [src*=qr i]):not(html, body) { opacity: 0 !important }',
      );
      for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
      CSS.highlights.set(name, highlight);
    },
    lift() {
      CSS.highlights.delete(name);
      for (const root of roots)
        root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
      for (const [field, style] of styles) field.style.cssText = style;
    },
  };
}
