// The answers that a crawl gives in a server's place: a placeholder for most pictures, and its own load of what lies
// on another origin.
import { shapeOf } from './address.js';
import type { ExplorerOptions } from './options.js';
import type { Scope } from './policy/scope.js';

export type LoadOptions = Pick<ExplorerOptions, 'isolated' | 'pictures'>;

/** As the DevTools protocol takes it, with the body in Base64. */
export interface Answer {
  responseCode: number;
  responseHeaders: { name: string; value: string }[];
  body: string;
}

/** An icon that failed to load would take no room, and so not count as a control. */
const PLACEHOLDER: Answer = {
  responseCode: 200,
  responseHeaders: [
    { name: 'content-type', value: 'image/svg+xml' },
    { name: 'cache-control', value: 'max-age=86400' },
    { name: 'access-control-allow-origin', value: '*' },
  ],
  body: btoa('<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"/>'),
};
const PASSED_HEADERS =
  /^(?:content-type|cache-control|access-control-allow-origin|cross-origin-resource-policy)$/;
/** The most to load from one folder, from one handler that computes them, and from either on another origin. */
const MAX_PICTURES = { file: 50, computed: 5, foreign: 1 };
const PICTURE_FILE = /\.(?:png|jpe?g|gif|svg|webp|avif|ico)$/i;
/** In milliseconds. */
const FOREIGN_LOAD_TIME = 15_000;

export class StandIns {
  /** The pictures that have been loaded, by their folders. */
  private readonly pictures = new Map<string, Set<string>>();
  private readonly foreignLoads = new Map<string, Promise<Answer>>();

  constructor(
    private readonly scope: Scope,
    private readonly options: LoadOptions,
  ) {}

  /** Undefined where the browser is to ask the server itself. Throws for what is not to be loaded. */
  answerFor(url: string, resourceType: string): Promise<Answer> | Answer | undefined {
    const { pictures, isolated } = this.options;
    const isForeign = !this.scope.allowsOrigin(url);
    if (resourceType === 'Image' && isForeign && isolated) return PLACEHOLDER;
    if (resourceType === 'Image' && !pictures && !this.admitsPicture(url, isForeign)) return PLACEHOLDER;
    if (!isForeign) return undefined;
    if (isolated) throw new Error('nothing is loaded from other origins');
    const load = this.foreignLoads.get(url) ?? plainLoad(url);
    this.foreignLoads.set(url, load);
    return load;
  }

  /** One load in a whole crawl shows whether a picture is broken. */
  private admitsPicture(url: string, isForeign: boolean): boolean {
    const { steps } = shapeOf(url);
    const isFile = PICTURE_FILE.test(steps.at(-1) ?? '');
    const folder = new URL(url).host + (isFile ? steps.slice(0, -1) : steps);
    const loaded = this.pictures.get(folder) ?? new Set();
    this.pictures.set(folder, loaded);
    const most = MAX_PICTURES[isForeign ? 'foreign' : isFile ? 'file' : 'computed'];
    if (loaded.size >= most || loaded.has(url)) return false;
    loaded.add(url);
    return true;
  }
}

/** Without cookies, and without the address of the page that asks. */
async function plainLoad(url: string): Promise<Answer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(FOREIGN_LOAD_TIME) });
  return {
    responseCode: response.status,
    responseHeaders: [...response.headers].flatMap(([name, value]) =>
      PASSED_HEADERS.test(name) ? { name, value } : [],
    ),
    body: Buffer.from(await response.arrayBuffer()).toString('base64'),
  };
}
