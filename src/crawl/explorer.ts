import type { Browser } from 'playwright-core';
import { openScanner } from '../analysis/node/open-scanner.js';
import { PageReader } from '../analysis/states/page-reader.js';
import { openProject } from '../workspace/node/open-project.js';
import { Account, credentialsOf } from './account.js';
import { tokensAtStart } from './address.js';
import { Budget } from './budget.js';
import { Inspector } from './bugs/inspector.js';
import type { CrawlResult, Ending } from './crawl-result.js';
import { Crew } from './crew.js';
import { type CrawlParts, Dispatcher } from './dispatcher.js';
import { Frontier } from './frontier.js';
import { Guard, type Sender } from './guard.js';
import { type ExplorerOptions, limitsOf, readStorageState, startAddress, withSettings } from './options.js';
import { Patience } from './patience.js';
import { type Rules, submitPolicy } from './policy/request-policy.js';
import { Scope } from './policy/scope.js';
import { CrawlRecord, type ReportRenderer } from './record.js';
import { Redactor, secretsIn } from './redactor.js';
import { Scout } from './scout/scout.js';
import type { Equipment, StorageState } from './session.js';
import type { SourceOpener } from './source/app-source.js';
import { SourceGuide } from './source/guide.js';
import { checkedSite } from './source/site.js';
import { Survey } from './survey.js';
import { Visitor } from './visitor.js';

interface Preparation extends CrawlParts {
  guide: SourceGuide | undefined;
  equipment: Equipment;
  storageState: StorageState | undefined;
}

/** One crawl, from its settings to its files. It needs nothing but a browser. */
export class Explorer {
  private readonly frontier = new Frontier();
  private survey: Survey | undefined;
  private ending: Ending = 'interrupted';

  private constructor(private readonly parts: Preparation) {}

  /** Checks all that can be checked without a browser. */
  static async open(
    url: string,
    given: ExplorerOptions,
    renderReport: ReportRenderer,
    openSource: SourceOpener,
  ): Promise<Explorer> {
    const start = startAddress(url);
    const project = await openProject([], given);
    const { crawl, states } = project.settings;
    const { values } = given.site ? checkedSite(given.site) : project.settings;
    const options = withSettings(given, crawl);
    const storageState = await readStorageState(options.storageState);
    const knowledge = { classifier: (await openScanner(project)).classifier, values };
    const scope = new Scope(start, options);
    const credentials = credentialsOf(options.credentials, values);
    const account = new Account(credentials, storageState !== undefined, scope.origins, knowledge);

    const sessionTokens = new Set(tokensAtStart(start));
    const secrets = new Redactor(credentials, [...secretsIn(values), ...sessionTokens]);
    const stored = [
      ...(storageState?.cookies ?? []),
      ...(storageState?.origins ?? []).flatMap((each) => each.localStorage),
    ];
    secrets.addTokens(stored.map(({ value }) => value));
    const submit = submitPolicy(start, account.hasCredentials, options.submit);
    const rules: Rules = {
      scope,
      submit,
      allowDangerous: options.allowDangerous ?? options.site?.allowDangerous ?? false,
      secrets,
      sessionTokens,
    };

    const budget = new Budget(limitsOf(options), options.signal);
    const reader = await PageReader.ignoring(states?.ignore);
    const record = await CrawlRecord.open(start, account.report, budget, secrets, {
      ...options,
      reader,
      threshold: states?.threshold,
      renderReport,
    });
    record.trace.access = account.access;
    const stranger: Sender = {
      permit: 'load',
      refused: (refusal) => record.avoid(refusal),
      wrote: (write) => record.addWrite(write),
    };
    const equipment: Equipment = {
      ...knowledge,
      reader,
      searchOnly: new Set(),
      guard: new Guard(rules, { ...options, stranger, answerChallenge: account.answerChallenge }),
      patience: new Patience((1000 * budget.limits.pageTimeout) / 2),
      observers: options.observers ?? [],
    };
    const guide = await SourceGuide.open(options, openSource, record, rules);
    const visitor = new Visitor(record.trace, rules, account, knowledge, guide);
    return new Explorer({ options, rules, budget, record, account, visitor, guide, equipment, storageState });
  }

  get origins(): string[] {
    return this.parts.rules.scope.origins;
  }

  /** Explores until nothing is left or a limit is met. Workers take the browsers in turn. All sessions start with `commonState`. */
  async run(browsers: Browser[], commonState?: StorageState): Promise<void> {
    const { options, rules, budget, record, account, visitor, guide, equipment, storageState } = this.parts;
    const { frontier } = this;
    const crew = new Crew(equipment, account, visitor, rules, storageState, commonState);
    const survey = (this.survey = new Survey(
      record,
      frontier,
      visitor,
      crew,
      account,
      rules,
      budget.limits.maxDepth,
      guide,
    ));
    guide?.start(options.signal);
    frontier.restore(record.trace);
    survey.begin((options.seeds ?? []).map((seed) => new URL(seed, rules.scope.start).href));

    const unwatchers = await Promise.all(browsers.map((browser) => equipment.guard.watch(browser)));
    const count = options.workers ?? budget.limits.workers * browsers.length;
    const workers = Array.from({ length: count }, (_, place) => ({
      browser: browsers[place % browsers.length],
      lapses: 0,
    }));
    try {
      const inspector = new Inspector(record, rules, options.screenshots);
      const scout = new Scout(rules, budget, equipment.reader, guide);
      const dispatcher = new Dispatcher({ ...this.parts, frontier, crew, survey, inspector, scout });
      this.ending = await dispatcher.run(workers);
      if (guide?.failure) throw guide.failure;
    } finally {
      await crew.close();
      await Promise.all(unwatchers.map((unwatch) => unwatch().catch(() => 'The browser has gone.')));
    }
  }

  /** Writes the files, and gives all that was found so far. */
  save(): Promise<CrawlResult> {
    const left = [...this.frontier.left()].filter(({ task }) => !this.survey?.isCovered(task));
    return this.parts.record.save(this.ending, left);
  }
}
