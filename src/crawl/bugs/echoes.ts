// A failed request makes scripts fail in turn. What they then say is its echo, and no bug of its own.
import type { Lack, Mishap, Outcry } from './watcher.js';

/** In milliseconds. A script hears of a failure at once, but the two events may reach the crawl in either order. */
const ECHO_TIME = { before: 50, after: 500 };
/** A script that says one of these speaks of a request. */
const ABOUT_REQUESTS = [
  // A browser's words for one that got no answer.
  /failed to fetch|network ?error|load failed|abort|cancell?ed/i,
  // A client's name, or its words for an answer.
  /xhr|xmlhttprequest|ajax|axios|response|json/i,
  /http ?(?:error|failure|status)|request failed|status(?: code)?:? "?\d/i,
  // A bundler's words for code that did not come.
  /chunk|dynamically imported/i,
];
const MISTAKE = /\b(?:Type|Reference|Range|Syntax)Error\b/;
const MISSING_NAME = /(\S+) is not (?:defined|a function|a constructor)/;
const NO_SCRIPT = /Unexpected token '<'|MIME type/;
/** As in `$(...).mask`, `Stripe`, `gtag` or `d3`. */
const LIBRARY_NAME = /^(?:[A-Z$_]|jQuery|\w{1,4}$)/;
const LACKS_OBJECT = /\b(?:null|undefined)\b/;
/** How far apart two places of one function may be: in lines, or in the columns of one line. */
const NEAR = { lines: 5, columns: 200 };

/** How a request came to fail: through the app, as its right answer, or because of the crawl. */
export type Blame = 'bug' | 'refusal' | 'crawl' | 'third-party';

export function isEchoOf(outcry: Outcry, mishap: Mishap, blame: Blame): boolean {
  const { text, kind, frames } = outcry;
  const delay = outcry.time - mishap.time;
  if (outcry.document !== mishap.document || delay < -ECHO_TIME.before) return false;
  const { pathname, host } = new URL(mishap.url);
  if (text.split(/\n\s+at /)[0].includes(blame === 'third-party' ? host : pathname) && pathname !== '/')
    return true;
  const isSoon = delay < ECHO_TIME.after;
  const isAboutRequest = ABOUT_REQUESTS.some((pattern) => pattern.test(text.split('\n')[0]));
  if (mishap.type === 'script')
    return lacksCodeOf(text, mishap.url, blame) || (isSoon && (isAboutRequest || kind === 'rejection'));
  if (!isCall(mishap)) return false;
  // Many a page calls a third party on every load, which must not hide all its errors.
  if (blame === 'third-party') return isSoon && isAboutRequest;
  // A client may try again for a while before it complains.
  if (isAboutRequest || !isSoon) return isAboutRequest;
  // A page ought to cope with a refusal, but not with a request that is never sent.
  if (blame === 'refusal' && MISTAKE.test(text)) return false;
  const isInCallback = /XMLHttpRequest/.test(text) || frames.some(({ url }) => /jquery/i.test(url));
  return kind !== 'exception' || isInCallback || blame === 'crawl';
}

/** A third party's script that is out of reach explains only a name that may be its own. */
function lacksCodeOf(text: string, url: string, blame: Blame): boolean {
  const name = MISSING_NAME.exec(text)?.[1];
  if (name === undefined) return NO_SCRIPT.test(text);
  const isInAddress = name
    .split('.')
    .some((part) => part.length > 2 && url.toLowerCase().includes(part.toLowerCase()));
  return blame !== 'third-party' || LIBRARY_NAME.test(name) || isInAddress;
}

/** `isPopup`: the app opens this page as a window of its own, so that any later click may need the opener too. */
export function isDueTo(outcry: Outcry, lack: Lack, isPopup: boolean): boolean {
  const { text, time, document } = outcry;
  if (document !== lack.document || time < lack.time) return false;
  const isSoon = time - lack.time < ECHO_TIME.after;
  if (lack.what === 'opener') return /\bnull\b|opener/.test(text) && (isPopup || isRightAfter(outcry, lack));
  return /service.?worker/i.test(text) || (isSoon && LACKS_OBJECT.test(text));
}

/** jQuery reads `window.opener` for every style, so a read explains only an error in the code that follows it. */
function isRightAfter({ frames }: Outcry, { reader }: Lack): boolean {
  return frames.some(({ url, lineNumber = 0, columnNumber = 0 }) => {
    if (url !== reader?.url) return false;
    const [lines, columns] = [
      lineNumber - (reader.lineNumber ?? 0),
      columnNumber - (reader.columnNumber ?? 0),
    ];
    return lines === 0 ? Math.abs(columns) <= NEAR.columns : lines > 0 && lines <= NEAR.lines;
  });
}

export function isCall({ type }: Pick<Mishap, 'type'>): boolean {
  return type === 'fetch' || type === 'xhr' || type === 'eventsource';
}
