import { TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { checkLimit, LIMITS } from '../page/limits.js';

const UTF_8 = 'UTF-8';
/** ISO-2022-JP is written in ASCII bytes, and so is much UTF-16, whose first character then has a zero byte. */
const ISO_2022_ESCAPE = 0x1b;
/** How far into a file its declaration may lie. A licence header often comes first. */
const HEAD_LENGTH = 8192;
/** A JSP page directive, in either syntax. `pageEncoding` wins over the charset of `contentType`. */
const JSP_DECLARATIONS = [
  /<(?:%@\s*|jsp:directive\.)(?:page|tag)\s[^>]*?pageEncoding\s*=\s*["']([\w-]+)/,
  /<(?:%@\s*|jsp:directive\.)page\s[^>]*?contentType\s*=\s*["'][^"']*?charset=([\w-]+)/,
];
const ASCII = /[\0-\x7f]+/g;
const UNDECODED = '\ufffd';
/** Of a text's characters beyond ASCII. In other encodings, only a few pass for UTF-8 by chance. */
const MIN_UTF_8_SHARE = 0.5;

/** Turns a saved page into text. A byte that its encoding lacks becomes U+FFFD. */
export function decodeSource(bytes: Uint8Array): string {
  checkLimit(bytes.length, LIMITS.sourceSize, 'bytes in one file');
  // The sniffer's `decodeBuffer` does the same, but imports Node's streams, which a web host lacks.
  return asUtf8(bytes) ?? new TextDecoder(declaredEncodingOf(bytes)).decode(bytes);
}

export function encodingOf(bytes: Uint8Array): string {
  return asUtf8(bytes) === undefined ? declaredEncodingOf(bytes) : UTF_8;
}

/** Browsers' tools and editors save UTF-8 and leave the old declaration, and a stray byte may be pasted in. */
function asUtf8(bytes: Uint8Array): string | undefined {
  if (bytes.includes(ISO_2022_ESCAPE) || bytes.subarray(0, 2).includes(0)) return undefined;
  const text = new TextDecoder().decode(bytes);
  if (!text.includes(UNDECODED) || strictText(bytes, UTF_8) !== undefined) return text;
  const beyondAscii = text.replace(ASCII, '');
  const decoded = beyondAscii.replaceAll(UNDECODED, '');
  return decoded.length >= MIN_UTF_8_SHARE * beyondAscii.length ? text : undefined;
}

/** By byte order mark, JSP directive or `meta`, or else UTF-8. */
function declaredEncodingOf(bytes: Uint8Array): string {
  const head = new TextDecoder().decode(bytes.subarray(0, HEAD_LENGTH));
  return getEncoding(bytes, {
    transportLayerEncodingLabel: JSP_DECLARATIONS.map((pattern) => pattern.exec(head)?.[1]).find(Boolean),
    defaultEncoding: UTF_8,
    maxBytes: HEAD_LENGTH,
  });
}

/** Undefined where bytes are not text in an encoding. A file that is cut off in a character passes. */
export function strictText(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return undefined;
  }
}
