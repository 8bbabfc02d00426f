const PAGE = `
html { scroll-padding-top: 56px }
body { padding-top: 28px }
h1 { font-size: 24px }
h2 { margin: 0; font-size: 18px }
h3 { margin: 14px 0 4px; color: var(--quiet); font-size: 11px; font-weight: 600; letter-spacing: .06em; text-transform: uppercase }
b { font-weight: 600 }
main { margin-top: 4px }
main p { margin: 0 }
main a:hover { text-decoration: underline }
kbd { padding: 0 4px; border-radius: 4px; background: var(--wash); font: 12.5px ui-monospace, monospace; white-space: pre-wrap }
.card { scroll-margin: 0 }
.card:target { border-color: var(--line) }
.lead:not(:last-child) { margin-bottom: 12px }
.good { --tone: var(--right) }
.bad { --tone: var(--error) }
.warn { --tone: var(--left) }
.plain { --tone: var(--quiet) }
.chip { font-weight: 500; white-space: nowrap }
.chip:is(.good, .bad, .warn) { background: color-mix(in srgb, var(--tone) 13%, transparent); color: color-mix(in srgb, var(--tone) 80%, var(--ink)) }
.dot { display: inline-block; flex: none; width: 8px; height: 8px; border-radius: 50%; background: var(--tone) }
.tally { color: var(--quiet); font-size: 12px; font-weight: 400; font-variant-numeric: tabular-nums; white-space: nowrap }
.shot {
  display: block; width: 100%; aspect-ratio: 14 / 9; border: 1px solid var(--line);
  border-radius: 6px; background: var(--wash); object-fit: cover; object-position: top;
}
@media (prefers-color-scheme: dark) { img.shot { opacity: .88 } }
.zoom { display: block; cursor: zoom-in }
.bare { margin: 0; padding: 0; list-style: none }
::highlight(match) { background: light-dark(#ffe58a, #6b5400); color: light-dark(#1d2330, #fff) }
.searching h2 { margin-bottom: 12px }
.searching :is(.lead, .meter, .previews) { display: none }

.toolbar {
  position: sticky; top: 0; z-index: 2; display: flex; gap: 4px 16px;
  align-items: center; margin: 10px -4px 0; padding: 8px 4px; background: var(--page);
}
.toolbar nav { display: flex; flex: 1; gap: 2px; margin-left: -4px; overflow-x: auto; scrollbar-width: none }
.toolbar a { padding: 6px 10px; border-radius: 8px; color: inherit; font-weight: 500; white-space: nowrap }
.toolbar a:hover { background: var(--wash) }
.toolbar input {
  width: 250px; padding: 6px 12px; border: 1px solid color-mix(in srgb, var(--quiet) 60%, transparent); border-radius: 8px;
  background: var(--card); color: inherit; font: inherit;
}
output:not(:empty) { display: block; margin: 4px 0 12px }
dialog { max-width: 96vw; max-height: 96vh; padding: 0; border: 0; border-radius: 8px }
dialog::backdrop { background: #000b }
dialog button { display: block; padding: 0; border: 0; cursor: zoom-out }
dialog img { display: block; max-height: 96vh }
`;

const LISTS = `
.fold, .bug { border-top: 1px solid var(--line) }
:is(.fold, .bug):last-child { margin-bottom: -8px }
:is(.fold, .bug) > summary { display: flex; gap: 8px; align-items: center; margin: 0 -8px; padding: 9px 8px; font-weight: 500 }
:is(.fold, .bug) > summary:hover { background: var(--wash) }
:is(.fold, .bug, .aside, .tree details) > summary::before {
  content: ''; display: inline-block; flex: none; width: 6px; height: 6px;
  margin: 0 6px 1px 2px; border: solid var(--quiet); border-width: 0 1.5px 1.5px 0; rotate: -45deg;
}
details[open] > summary::before { rotate: 45deg !important }
summary { list-style: none }
summary::-webkit-details-marker { display: none }
summary .quiet { font-weight: 400 }
.fold > summary .tally { min-width: 2em; margin-left: auto; font-size: 13px; text-align: right }
.fold > :not(summary) { margin-left: 22px }
.fold[open] { padding-bottom: 8px }
.aside > summary { width: fit-content; padding: 2px 0; color: var(--quiet); font-size: 12.5px }
.list { width: calc(100% - 22px); border-collapse: collapse; font-size: 13px }
.list td { padding: 4px 0 4px 12px; border-top: 1px solid var(--wash); vertical-align: baseline }
.list td:first-child { padding-left: 0 }
.list td:last-child { text-align: right }
.labelled .list { width: 100% }
.labelled td:first-child { width: 76px }
.labelled td:last-child { color: var(--quiet) }

.bug > summary > .chip { flex: none; width: 116px; margin-right: 6px; overflow: hidden; text-align: center; text-overflow: ellipsis }
.about { display: grid; flex: 1; min-width: 0 }
.about b { white-space: pre-line }
.bug:not([open]) .about > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.seen { font-size: 13px; white-space: nowrap }
.evidence { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 400px); gap: 12px 28px; align-items: start; margin: 2px 0 18px 22px }
.evidence h3:first-child { margin-top: 4px }
.steps { margin: 0; padding-left: 22px }
.steps li { padding: 1px 0 }
.steps li::marker { color: var(--quiet); font-size: 12px }
.values {
  display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: 2px 16px; margin: 2px 0 4px;
  padding: 8px 12px; border-radius: 6px; background: var(--wash); font-size: 13px;
}
.values dt { color: var(--quiet) }
.values dd { margin: 0 }

.meter { display: flex; gap: 2px; height: 10px; margin-bottom: 16px; overflow: hidden; border-radius: 5px }
.meter i { background: var(--tone) }
i.untried { opacity: .55 }
i.not-reached { opacity: .25 }
.entry { padding: 7px 0; border-top: 1px solid var(--wash) }
.entry > p { display: flex; flex-wrap: wrap; gap: 0 16px; align-items: baseline; justify-content: space-between }
.entry:target, .bug:target > summary { background: color-mix(in srgb, var(--accent) 9%, transparent) }
blockquote {
  margin: 4px 0; padding: 4px 12px; border-left: 3px solid var(--error);
  border-radius: 0 6px 6px 0; background: color-mix(in srgb, var(--error) 8%, transparent);
}
blockquote .quiet { display: block; font-size: 13px }

#states h2 { margin-bottom: 12px }
.gallery { display: grid; grid-template-columns: repeat(auto-fill, minmax(190px, 1fr)); gap: 16px; padding: 4px 0 8px }
.gallery a { min-width: 0; color: inherit; font-size: 13px }
.gallery a:hover { text-decoration: none }
.gallery a:hover .shot { border-color: var(--accent) }
.caption { display: flex; gap: 6px; align-items: center; justify-content: space-between; margin-top: 5px }
.gallery :is(b, .quiet), .previews .quiet, .node span, .tree a span:first-child {
  display: block; overflow: hidden;
  text-overflow: ellipsis; white-space: nowrap;
}
.parts summary { min-height: 54px; padding-block: 4px }
.parts summary > .file { min-width: min(200px, 30%) }
.previews { display: flex; flex: 1; gap: 6px; align-items: center; justify-content: end; min-width: 0 }
.previews .quiet { flex: 1; margin-right: 10px; font-size: 13px }
.previews .shot { flex: none; width: 66px; border-radius: 4px }
.parts [open] .previews { visibility: hidden }
.parts summary .tally { margin-left: 8px }
.searching .parts summary .tally { margin-left: auto }
`;

const GRAPH = `
.explorer { display: grid; grid-template-columns: 310px minmax(0, 1fr); gap: 20px; padding-top: 12px; border-top: 1px solid var(--line) }
.tree { height: min(640px, 76vh); padding-right: 8px; overflow: auto; border-right: 1px solid var(--line); font-size: 13px; scrollbar-width: thin }
.tree ul { margin: 0; padding: 0; list-style: none }
.tree ul ul { margin-left: 9px; padding-left: 3px; border-left: 1px solid var(--line) }
.tree li { position: relative; min-width: 180px }
.tree a {
  position: relative; z-index: 1; display: flex; gap: 6px; align-items: center; width: fit-content;
  max-width: calc(100% - 64px); height: 26px; margin-left: 20px; padding: 0 6px; border-radius: 6px; color: inherit;
}
.tree a:hover { background: var(--wash); text-decoration: none }
.tree a[aria-current] { background: color-mix(in srgb, var(--accent) 16%, transparent); color: var(--accent); font-weight: 600 }
.tree .chip { flex: none; padding: 0 6px; font-size: 11px }
.tree summary {
  position: absolute; inset: 0 0 auto; display: flex; gap: 5px; align-items: center;
  height: 26px; padding: 0 2px 0 4px; color: var(--quiet); font-size: 12px;
}
.tree details > summary::before { margin-right: auto }
.tree [open] > summary .dot { display: none }

.pane { display: none; outline: none }
.scripted .pane.chosen, body:not(.scripted) :is(.pane:target, .panes:not(:has(:target)) .chosen) { display: block }
.pane .title { display: flex; gap: 12px; align-items: baseline }
.pane .title b { flex: 1; font-size: 16px }
.pane .title :not(b) { font-size: 13px; white-space: nowrap }
.neighbours {
  --edge: color-mix(in srgb, var(--quiet) 55%, var(--card)); display: grid; grid-template-columns: 1fr 1.5fr 1fr;
  align-items: start; margin-top: 4px;
}
.neighbours > * { min-width: 0 }
.centre { position: relative; margin: 34px 16px 0 }
.centre .shot { border: 2px solid var(--accent) }
.link { --way: 1.5px solid var(--edge, var(--quiet)) }
.click { --way: 1.5px dashed var(--left) }
.form { --way: 2px solid var(--right) }
.node {
  position: relative; display: block; height: 42px; margin-bottom: 6px; padding: 3px 9px; border: 1px solid var(--line);
  border-radius: 7px; background: var(--page); color: inherit; font-size: 13px; line-height: 17px;
}
main .node:hover { border-color: var(--accent); text-decoration: none }
.node .quiet { font-size: 11.5px }
.from .node { margin-right: 16px; --at: 100% }
.to .node { margin-left: 16px; --at: -17px }
.to :is(h3, summary) { margin-left: 16px }
.node::before, .node::after, .centre::before, .centre::after { position: absolute; width: 17px }
.node::before { content: ''; top: 20px; left: var(--at); border-top: var(--way) }
.node:not(h3 + *)::after { content: ''; top: -27px; left: var(--at); height: 48px; border: solid var(--edge); border-width: 0 }
.from .node:not(h3 + *)::after { border-right-width: 1.5px }
.to .node:not(h3 + *)::after { border-left-width: 1.5px }
.side summary + .node:not(h3 + *)::after { top: -50px; height: 71px }
.from:has(.node) + .centre::before, .centre:has(+ .to .node)::after { content: ''; top: 22px; width: 16px; border-top: 1.5px solid var(--edge) }
.centre::before { right: 100% }
.centre::after { left: 100% }
.panes .legend { gap: 16px; justify-content: end; margin-top: 12px }
.legend i { display: inline-block; width: 22px; margin-right: 6px; border-top: var(--way); vertical-align: middle }
`;

const NARROW = `
@media (max-width: 900px) {
  .previews :nth-child(n + 4) { display: none }
  .explorer, .evidence { grid-template-columns: minmax(0, 1fr) }
  .tree { height: auto; max-height: 42vh; padding: 0 0 8px; border-right: 0; border-bottom: 1px solid var(--line) }
}
@media (max-width: 600px) {
  html { scroll-padding-top: 96px }
  h1 { font-size: 19px }
  .toolbar { flex-direction: column; align-items: stretch; padding-top: 4px }
  .toolbar nav { flex: none; padding-right: 32px; mask: linear-gradient(to left, transparent, #000 40px) }
  .toolbar input { width: 100%; font-size: 16px }
  .bug > summary { flex-wrap: wrap; row-gap: 2px }
  .bug > summary > .chip { width: auto }
  .about { flex-basis: 100%; order: 1; padding-left: 22px }
  .seen { margin-left: auto }
  .fold > summary .quiet { display: none }
  .fold > :not(summary), .evidence { margin-left: 0 }
  .list { width: 100% }
  .labelled td { display: inline; border: 0 }
  .labelled tr { display: block; padding: 5px 0; border-top: 1px solid var(--wash) }
  .labelled td:last-child { display: block; padding: 0; text-align: left }
  .gallery { grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 12px }
  .tree :is(a, summary) { height: 32px }
  .neighbours { grid-template-columns: 1fr 1fr }
  .centre { grid-area: 1 / 1 / 2 / 3; margin: 8px 0 0 }
  .centre::before, .centre::after, .node::after { display: none }
  .from .node { margin-right: 0; margin-left: 10px; --at: -11px }
  .from .node::before { width: 10px }
  .to .node::before { left: -11px; width: 10px }
}
`;

/** What the crawl report adds to `REPORT_STYLE`. */
export const CRAWL_STYLE = PAGE + LISTS + GRAPH + NARROW;
