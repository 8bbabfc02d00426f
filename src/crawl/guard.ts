import type { Browser, BrowserContextOptions, CDPSession } from 'playwright-core';
import type { Write } from './crawl-result.js';
import type { OutgoingRequest } from './policy/request-meaning.js';
import { judgeRequest, type Objection, type Rules } from './policy/request-policy.js';
import { type Answer, type LoadOptions, StandIns } from './stand-ins.js';
import type { Permit } from './trace.js';

export interface Refusal extends Objection {
  what: string;
  kind: OutgoingRequest['kind'];
}

/** A tab, as the guard sees it. */
export interface Sender {
  readonly permit: Permit;
  refused(refusal: Refusal): void;
  wrote(write: Write): void;
}

interface GuardOptions extends LoadOptions {
  /** For what comes from a pop-up or a worker, which may only read. */
  stranger: Sender;
  /** The credentials for an HTTP challenge, if there are any. `isRepeated`: the last ones were refused. */
  answerChallenge(isRepeated: boolean): { username: string; password: string } | undefined;
}

/** A request that waits for the guard, as the DevTools protocol describes it. */
interface Paused {
  requestId: string;
  frameId: string;
  resourceType: string;
  /** One of these is there if the request has been sent, and its answer waits. */
  responseHeaders?: Answer['responseHeaders'];
  responseErrorReason?: string;
  request: Pick<OutgoingRequest, 'url' | 'method' | 'headers'> & { postDataEntries?: { bytes?: string }[] };
}

const KINDS: Record<string, OutgoingRequest['kind']> = {
  Document: 'page',
  Script: 'asset',
  Stylesheet: 'asset',
  Image: 'asset',
  Font: 'part',
  Media: 'part',
  Manifest: 'part',
};

/** The type of the file that a page's `Speculation-Rules` header names. */
const SPECULATION_RULES = 'application/speculationrules+json';

/**
 * Stops requests before they are sent. It listens to the whole browser: Playwright's own routes turn the cache off
 * and do not see the later steps of a redirect, and a listener on a pop-up comes too late for its first request.
 */
export class Guard {
  /** By the ids of their frames. */
  readonly senders = new Map<string, Sender>();
  private readonly standIns: StandIns;
  /** The requests that have met an HTTP challenge. */
  private readonly challenged = new Set<string>();

  constructor(
    readonly rules: Rules,
    private readonly options: GuardOptions,
  ) {
    this.standIns = new StandIns(rules.scope, options);
  }

  /**
   * A worker's socket and a speculative load pass no listener. So all but the allowed origins lie behind a proxy
   * that cannot exist, and the browser has no way to them at all. The guard makes the plain loads in its place.
   */
  get proxy(): BrowserContextOptions['proxy'] {
    const hosts = this.rules.scope.origins.map((origin) => {
      const { hostname, port, protocol } = new URL(origin);
      return `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
    });
    return { server: 'http://127.0.0.1:0', bypass: ['<-loopback>', ...hosts].join(',') };
  }

  /** Returns what ends the watch. */
  async watch(browser: Browser): Promise<() => Promise<void>> {
    if (browser.browserType().name() !== 'chromium') throw new Error('crawl needs Chromium');
    const session = await browser.newBrowserCDPSession();
    session.on('Fetch.requestPaused', (paused) => {
      this.decide(session, paused).catch(() =>
        // Unlike any other failure, an abort leaves the tab on its page.
        session
          .send('Fetch.failRequest', { requestId: paused.requestId, errorReason: 'Aborted' })
          .catch(() => 'The page that asked has gone.'),
      );
    });
    session.on('Fetch.authRequired', ({ requestId, authChallenge }) => {
      const isRepeated = this.challenged.has(requestId);
      this.challenged.add(requestId);
      const isOurs = authChallenge.source !== 'Proxy' && this.rules.scope.allowsOrigin(authChallenge.origin);
      const credentials = isOurs ? this.options.answerChallenge(isRepeated) : undefined;
      const response = credentials ? 'ProvideCredentials' : 'CancelAuth';
      session
        .send('Fetch.continueWithAuth', { requestId, authChallengeResponse: { response, ...credentials } })
        .catch(() => 'The page that asked has gone.');
    });
    await session.send('Fetch.enable', {
      handleAuthRequests: true,
      patterns: [{ requestStage: 'Request' }, { requestStage: 'Response', resourceType: 'Other' }],
    });
    return () => session.detach();
  }

  /** Rejects for a request that is not to be sent. */
  private async decide(
    session: CDPSession,
    { requestId, request, resourceType, frameId, responseHeaders, responseErrorReason }: Paused,
  ): Promise<unknown> {
    const { url, method, headers, postDataEntries = [] } = request;
    if (responseHeaders?.some(({ value }) => value.includes(SPECULATION_RULES)))
      throw new Error('what a browser loads on speculation passes no guard');
    const isAnswered = responseHeaders !== undefined || responseErrorReason !== undefined;
    if (isAnswered || !url.startsWith('http')) return session.send('Fetch.continueRequest', { requestId });
    const body = postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64').toString()).join('');
    const outgoing: OutgoingRequest = { url, method, headers, body, kind: KINDS[resourceType] ?? 'call' };
    const sender = this.senders.get(frameId) ?? this.options.stranger;
    const { permit } = sender;
    const { objection, write } = judgeRequest(outgoing, permit, this.rules);
    if (objection) {
      sender.refused({ what: url, kind: outgoing.kind, ...objection });
      throw new Error(objection.reason);
    }
    if (write) sender.wrote({ ...write, permit });
    const answer = await this.standIns.answerFor(url, resourceType);
    return answer
      ? session.send('Fetch.fulfillRequest', { requestId, ...answer })
      : session.send('Fetch.continueRequest', { requestId });
  }
}
