// The crawl report's gallery: the states' screenshots, by the part of the app that their addresses are in.
import { groupBy } from '../../text/group-by.js';
import { code, type Crawl, fold, nameOf, type Section, thumbnail, withoutOrigin } from './crawl-parts.js';
import { type Html, markup } from './html.js';

/** A larger part is divided by the next step of its addresses, and a smaller one stays with its parent. */
const PART_SIZE = { most: 24, least: 3 };
/** The names and pictures beside a folded part's name. */
const PREVIEWS = 6;
/** With these, `http://shop.test/app?v=2#/orders?page=3` becomes `/app/#/orders`. A masked address may not parse. */
const ORIGIN = /^[^/]*\/\/[^/]*/;
const BEFORE_ROUTE = /(\?[^#]*)?#!?\//;
const QUERY_OR_ANCHOR = /(\?|#(?!\/)).*/;

interface Member {
  state: number;
  steps: string[];
}

interface Part {
  path: string;
  states: number[];
}

/** Each state is in one part. A route after `#` counts as a path. */
export function partsOfApp(urls: string[]): Part[] {
  const members = urls.map((url, state) => {
    const path = url.replace(ORIGIN, '').replace(BEFORE_ROUTE, '/#/').replace(QUERY_OR_ANCHOR, '');
    return { state, steps: path.split('/').filter(Boolean) };
  });
  return divided(members, []);
}

function divided(members: Member[], path: string[]): Part[] {
  const branches =
    members.length > PART_SIZE.most ? [...groupBy(members, ({ steps }) => steps.at(path.length))] : [];
  const own = new Set(members);
  const parts = branches.flatMap(([step, branch]) => {
    if (step === undefined || branch.length < PART_SIZE.least) return [];
    for (const member of branch) own.delete(member);
    return divided(branch, [...path, step]);
  });
  const rest = { path: `/${path.join('/')}`, states: [...own].map(({ state }) => state) };
  return [...(own.size > 0 ? [rest] : []), ...parts.sort((a, b) => (a.path < b.path ? -1 : 1))];
}

/** `marks` has what to show beside each state's name. */
export function statesSection(crawl: Crawl, marks: (Html | false)[]): Section {
  const { states } = crawl;
  const gallery = (members: number[]): Html =>
    markup`<div class="gallery">${members.map(
      (state) => markup`<a href="#state-${state + 1}" data-item>${thumbnail(states[state].screenshot)}
        <span class="caption"><b>${nameOf(states[state])}</b>${marks[state]}</span>
        <span class="quiet">${code(withoutOrigin(crawl, states[state].url))}</span></a>`,
    )}</div>`;
  const parts = partsOfApp(states.map(({ url }) => url));
  const folds = (): Html[] =>
    parts.map(({ path, states: members }) => {
      const pictures = members.flatMap((state) => states[state].screenshot ?? []).slice(0, PREVIEWS);
      const names = members.slice(0, PREVIEWS).map((state) => nameOf(states[state]));
      const title = markup`${code(path)}<span class="previews" aria-hidden="true"><span class="quiet">${names.join(', ')}</span>
        ${pictures.map((picture) => thumbnail(picture))}</span>`;
      return fold(title, members.length, gallery(members));
    });
  const content =
    states.length > PART_SIZE.most
      ? markup`<div class="parts">${folds()}</div>`
      : gallery([...states.keys()]);
  return { id: 'states', title: 'States', count: states.length, content };
}
