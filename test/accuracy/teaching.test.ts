import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { Random } from '../../src/engine/index.js';
import { labelledForms, parseLabels } from '../../src/analysis/evaluation/labelled-set.js';
import { loadModel } from '../../src/analysis/node/open-scanner.js';
import type { Classifier } from '../../src/analysis/topics/answer.js';
import { groupBy } from '../../src/text/group-by.js';
import { groupFields } from '../../src/analysis/topics/teaching/groups.js';
import { describeField } from '../../src/analysis/topics/teaching/description.js';
import { CROSS_VALIDATION_TIMEOUT, crossValidated } from '../support/cross-validation.js';
import { dataFolder } from '../support/data.js';
import { examplesOf, followers, related, remembering, synonymsIn, type Example } from '../support/teach.js';

const LABELS_PER_APP = 30;

const builtIn = remembering(await loadModel());

/** The built-in model has seen some of these sites. One that knows nothing shows teaching at its most exposed. */
const blank: Classifier = {
  classify: ({ fields }) => ({
    kind: 'other',
    fields: fields.map(() => ({
      topic: 'other',
      confidence: 0,
      guess: true,
      runnersUp: [],
      decidedBy: 'model',
    })),
  }),
  explain: () => [],
};

function fieldsOf(set: string) {
  const read = (name: string) => readFileSync(`${dataFolder('forms', set)}/${name}`, 'utf8');
  const topics = existsSync(`${dataFolder('forms', set)}/topics.json`)
    ? JSON.parse(read('topics.json'))
    : undefined;
  return parseLabels(read('labels.jsonl'))
    .flatMap((page) => labelledForms(read(page.page), page, topics))
    .flatMap((form, file) => examplesOf(form, String(file)));
}

/** `other` gathers unlike things, so two such fields must also share their name or their caption. */
function asksTheSame(a: Example, b: Example) {
  const shared = a.right.filter((topic) => b.right.includes(topic));
  if (shared.some((topic) => topic !== 'other')) return true;
  const [one, two] = [a, b].map(({ form, index }) => describeField(form.fields[index]));
  return shared.length > 0 && (['name', 'label'] as const).some((key) => one[key] && one[key] === two[key]);
}

const percent = (share: number) => `${(100 * share).toFixed(2)}%`;

describe('teaching', function () {
  this.timeout(300_000);
  const sets: Record<string, Example[]> = {};
  const load = (set: string) => (sets[set] ??= fieldsOf(set));

  for (const set of ['formasaurus', 'firefox']) {
    for (const [name, base] of Object.entries({ 'built-in': builtIn, blank })) {
      it(`moves related fields of a site after one label, and no others (${set}, ${name} model)`, () => {
        const random = new Random(1);
        const tally = { unrelated: 0, wrong: 0, alike: 0, followed: 0 };
        for (const site of groupBy(load(set), ({ site }) => site).values()) {
          // A catch-all label does not make two fields alike.
          const specific = site.filter(
            ({ right }) => !right.includes('other') && !right.includes('search-filter'),
          );
          const synonyms = synonymsIn(site, base);
          for (const example of random.shuffle(specific).slice(0, 3)) {
            const others = site.filter((other) => other !== example);
            const moved = new Set(followers(base, [example], others, synonyms));
            const alike = others.filter(
              (other) => other.right[0] === example.right[0] && other.form !== example.form,
            );
            tally.unrelated += others.filter((other) => !related(example, other)).length;
            tally.wrong += [...moved].filter((other) => !related(example, other)).length;
            tally.alike += alike.length;
            tally.followed += alike.filter((other) => moved.has(other)).length;
          }
        }
        console.log(
          `      followed ${percent(tally.followed / tally.alike)}, changed ${percent(tally.wrong / tally.unrelated)}`,
          tally,
        );
        assert.ok(tally.followed / tally.alike > 0.45);
        assert.ok(tally.wrong / tally.unrelated < 0.005);
      });
    }
  }

  it('changes few unrelated fields with each label, in apps that the model has not seen', async function () {
    this.timeout(CROSS_VALIDATION_TIMEOUT);
    const { heldOutApps } = await crossValidated();
    const random = new Random(1);
    const tally = { labels: 0, followed: 0, otherTopic: 0, unrelated: 0 };
    for (const forms of groupBy(heldOutApps, ({ labelled }) => labelled.site).values()) {
      const base = remembering(forms[0].answer.model);
      const app = forms.flatMap(({ labelled }) => examplesOf(labelled, labelled.page));
      const synonyms = synonymsIn(app, base);
      const teachable = app.filter(
        ({ form, index }) => !['checkbox', 'radio', 'file'].includes(form.fields[index].type),
      );
      for (const example of random.shuffle(teachable).slice(0, LABELS_PER_APP)) {
        const others = app.filter((other) => other !== example);
        const moved = followers(base, [example], others, synonyms);
        tally.labels++;
        tally.followed += moved.length;
        tally.otherTopic += moved.filter((other) => !related(example, other)).length;
        tally.unrelated += moved.filter((other) => !asksTheSame(example, other)).length;
      }
    }
    console.log(`      ${(tally.unrelated / tally.labels).toFixed(3)} for each label`, tally);
    // The true figure lies between the two counts: fields that are both `other` may be one thing in different words.
    assert.ok(tally.otherTopic / tally.labels < 0.1);
    assert.ok(tally.unrelated / tally.labels < 0.18);
    assert.ok(tally.followed / tally.labels > 0.7);
  });

  for (const [count, floor] of [
    [1, 0.47],
    [3, 0.75],
  ]) {
    it(`learns the paper set's rare topics for other sites from ${count} of their fields`, () => {
      const random = new Random(1);
      const synonyms = synonymsIn(load('paper'), builtIn);
      const tally = { found: 0, wrong: 0, present: 0 };
      for (const [topic, examples] of groupBy(load('paper'), ({ right }) => right[0])) {
        const sites = [...groupBy(examples, ({ site }) => site).values()];
        if (sites.length < 4 || sites.length > 12) continue;
        for (let trial = 0; trial < 24; trial++) {
          const labelled = random
            .shuffle(sites)
            .slice(0, count)
            .map((site) => random.pick(site));
          const others = load('paper').filter(({ site }) =>
            labelled.every((example) => example.site !== site),
          );
          for (const { right } of followers(builtIn, labelled, others, synonyms))
            tally[right[0] === topic ? 'found' : 'wrong']++;
          tally.present += others.filter(({ right }) => right[0] === topic).length;
        }
      }
      const [recall, precision] = [tally.found / tally.present, tally.found / (tally.found + tally.wrong)];
      console.log(`      recall ${percent(recall)}, precision ${percent(precision)}`);
      assert.ok(recall > floor && precision > 0.95);
    });
  }

  it("groups the paper set's fields into far fewer, nearly pure groups", () => {
    const members = load('paper').map(({ form, index, right }) => ({
      field: form.fields[index],
      answer: builtIn.classify(form).fields[index],
      topic: right[0],
    }));
    const groups = groupFields(members);
    const majorities = groups.map((group) =>
      Math.max(...[...groupBy(group.members, ({ topic }) => topic).values()].map(({ length }) => length)),
    );
    const purity = majorities.reduce((a, b) => a + b) / members.length;
    console.log(`      ${members.length} fields in ${groups.length} groups, purity ${percent(purity)}`);
    assert.ok(groups.length < members.length / 3 && purity > 0.95);
  });
});
