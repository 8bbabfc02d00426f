import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Frontier } from '../../../src/crawl/frontier.js';
import { linkTo } from '../../../src/crawl/trace.js';

/** The paths that are visited, in their order, where `stateOf` says what each shows. */
function visited(paths: string[], stateOf: (path: string) => string) {
  const frontier = new Frontier();
  const [order, states] = [[] as string[], new Set<string>()];
  for (const path of paths)
    frontier.add({ action: linkTo(`http://localhost${path}`, 1, path), role: 'guest', depth: 1 });
  for (let task = frontier.take(() => 1); task; task = frontier.take(() => 1)) {
    order.push(task.action.caption);
    frontier.finish(task, states.size < states.add(stateOf(task.action.caption)).size);
  }
  assert.equal([...frontier.left()].length, new Set(paths).size - order.length);
  return order;
}

const NAMES = [...'abcdefgh'].flatMap((first) => [...'lmnopqrs'].map((second) => `${first}${second}ish`));

describe('the frontier', () => {
  it('samples links that differ only in their data', () => {
    const most: [(name: string, place: number) => string, number][] = [
      [(_, place) => `/items/${place}`, 3],
      [(name, place) => `/items/${place}-${name}`, 3],
      [(name) => `/items?sort=${name}`, 3],
      [(name) => `/?item=${name}`, 11],
      [(name) => `/items/${name}`, 21],
    ];
    for (const [pathOf, count] of most) assert.equal(visited(NAMES.map(pathOf), () => 'item').length, count);
  });

  it('follows all such links while they lead to new states', () => {
    const paths = NAMES.map((name) => `/?page=${name}`);
    assert.equal(visited(paths, String).length, NAMES.length);
  });

  it('visits each of a row of tabs that look alike', () => {
    const tabs = NAMES.slice(0, 12).map((name) => `/team/app/${name}`);
    assert.deepEqual(
      visited(tabs, () => 'empty'),
      tabs,
    );
  });

  it('turns from the controls of a page that has led to nothing to those of another, and last to their repeats', () => {
    const frontier = new Frontier();
    const offer = (page: string, caption: string, promise: number) =>
      frontier.add({
        action: { kind: 'click', page, caption, place: caption, permit: 'look', promise },
        role: 'guest',
        depth: 1,
      });
    for (const name of NAMES) offer('/editor?', name, 0.5);
    offer('/editor?mode=wide', NAMES[0], 0.5);
    offer('/list?', 'Filter', 0.3);
    const pages: string[] = [];
    for (let task = frontier.take(() => 1); task; task = frontier.take(() => 1)) {
      if (task.action.kind === 'click') pages.push(task.action.page);
      frontier.finish(task, false);
    }
    assert.deepEqual([pages.indexOf('/list?'), pages.length], [4, NAMES.length + 2]);
    assert.ok(pages.indexOf('/editor?mode=wide') > NAMES.length / 2);
  });

  it('tries every shape of address before it repeats one, in whatever order it has met them', () => {
    const paths = ['users', 'roles', 'issues'].flatMap((kind) =>
      [1, 2, 3].flatMap((id) => [`/${kind}/${id}`, `/${kind}/${id}/edit`, `/${kind}?page=${id}`]),
    );
    fc.assert(
      fc.property(fc.shuffledSubarray(paths, { minLength: paths.length }), (shuffled) => {
        const shapes = visited(shuffled, String).map((path) => path.replace(/\d/, ''));
        assert.equal(new Set(shapes.slice(0, 9)).size, 9);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});
