/** The stylesheet. A tone's class sets `--tone` and `--wash` for all inside it. */
const BASE = `
:root { color-scheme: light dark;
  --page: #f5f6f7; --card: #fff; --ink: #171c22; --soft: #59636f; --line: #e0e4e8; --edge: #bcc4cd; --fill: #f0f2f4;
  --accent: #0b6b64; --on-accent: #fff; --bar: #6db8b0; --slow: #7a5bd0;
  --good: #146c3a; --good-wash: #e7f6ec; --waiting: #8a5300; --waiting-wash: #fdf3dc; --bad: #b42318; --bad-wash: #fdecea; }
@media (prefers-color-scheme: dark) { :root {
  --page: #0f1317; --card: #171c22; --ink: #e6eaee; --soft: #9aa5b1; --line: #29313a; --edge: #46515d; --fill: #202730;
  --accent: #5ccfc2; --on-accent: #06211f; --bar: #35867e; --slow: #b39df5;
  --good: #63d18f; --good-wash: #13281d; --waiting: #eebb58; --waiting-wash: #2e2412; --bad: #ff9187; --bad-wash: #351a19; } }
.good { --tone: var(--good); --wash: var(--good-wash) } .waiting { --tone: var(--waiting); --wash: var(--waiting-wash) }
.bad { --tone: var(--bad); --wash: var(--bad-wash) } .plain { --tone: var(--soft); --wash: var(--fill) }
* { box-sizing: border-box; margin: 0 }
body { background: var(--page); color: var(--ink); font: 14px/1.5 system-ui, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere }
main, footer, .top-row { max-width: 1160px; margin: 0 auto; padding: 20px 24px }
main, .stack { display: grid; gap: 16px; grid-template-columns: minmax(0, 1fr); align-content: start }
footer { color: var(--soft); font-size: 12px; padding-top: 0 }
h1 { font-size: 22px; line-height: 1.25; font-weight: 650; letter-spacing: -.015em } h2 { font-size: 14px; font-weight: 650 }
strong { font-weight: 600 } small { font-size: 12.5px }
a, .link { color: var(--accent); text-decoration: none; text-underline-offset: 2px }
a:hover, .link:hover, p a:not(.id, .button) { text-decoration: underline }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px }
code, pre, .id { font-family: ui-monospace, "SF Mono", Menlo, Consolas, monospace; font-size: 12.5px } h1 .id { font-size: 20px }
pre { padding: 14px 16px; white-space: pre-wrap; max-height: 34rem; overflow: auto }
time, .money, .num { font-variant-numeric: tabular-nums; white-space: nowrap }
.soft, small { color: var(--soft) } .toned { color: var(--tone); font-weight: 600 }
.skip:not(:focus), .unseen { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden; white-space: nowrap }
.skip { position: absolute; background: var(--card); padding: 12px; z-index: 3 }`;

const CONTROLS = `
input, textarea, button { font: inherit; color: inherit; accent-color: var(--accent) }
input:not([type=checkbox], [type=radio]), textarea { width: 100%; padding: 6px 10px; background: var(--card); border: 1px solid var(--edge); border-radius: 6px }
[type=checkbox], [type=radio] { width: 16px; height: 16px; flex: none; vertical-align: middle }
::placeholder { color: var(--soft) }
button, .button { display: inline-block; padding: 6px 14px; border: 1px solid var(--edge); border-radius: 6px; background: var(--card); color: var(--ink);
  font-weight: 550; cursor: pointer; white-space: nowrap; text-align: center }
button:hover, .button:hover { background: var(--fill); text-decoration: none }
button.primary, button.danger { background: var(--accent); border-color: transparent; color: var(--on-accent) }
button.danger { background: var(--bad); color: var(--card) } .primary:hover, .danger:hover { filter: brightness(1.1) }
button.link { border: 0; padding: 0; background: none; color: var(--accent); font-weight: 400 }
[aria-busy] button { opacity: .6; cursor: progress }
.form { display: grid; gap: 16px; padding: 16px } .field, fieldset { display: grid; gap: 4px; border: 0; padding: 0 }
.field > span, legend { font-weight: 600; padding: 0 }
.pair { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(180px, 1fr)) }
.choice { display: flex; gap: 8px; cursor: pointer } .choice input { margin-top: 2px }
.row, .heading, .card > header { display: flex; flex-wrap: wrap; gap: 8px 12px; align-items: center }
.heading, .card > header { justify-content: space-between }
.tabs { display: flex; flex-wrap: wrap; gap: 6px }
.tabs a { padding: 3px 11px; border: 1px solid var(--line); border-radius: 99px; background: var(--card); color: var(--ink); font-size: 13px; white-space: nowrap }
.tabs a:hover { border-color: var(--edge); text-decoration: none } .tabs b { font-weight: 600; margin-left: 6px }
.tabs [aria-current] { background: var(--ink); border-color: var(--ink); color: var(--card) }
.pager { display: flex; gap: 8px; justify-content: end }`;

const FRAME = `
.top { background: var(--card); border-bottom: 1px solid var(--line) }
.top-row { display: flex; gap: 0 24px; align-items: center; padding-block: 0 }
.brand { display: flex; gap: 8px; align-items: center; color: var(--ink); font-size: 16px; font-weight: 700; white-space: nowrap }
.top nav { display: flex; gap: 20px }
.top nav a { padding: 15px 0 13px; border-bottom: 2px solid transparent; color: var(--soft); font-weight: 550; white-space: nowrap }
.top nav a:hover, .brand:hover { color: var(--ink); text-decoration: none } .top nav a[aria-current] { color: var(--ink); border-color: var(--accent) }
.tally { margin-left: 6px; padding: 1px 7px; border-radius: 99px; background: var(--waiting-wash); color: var(--waiting); font-size: 12px }
[role=search] { flex: 0 1 420px; min-width: 0; margin-left: auto; position: relative } 
.top [role=search] input { padding-right: 32px; text-overflow: ellipsis; background: var(--page); border-color: var(--line) }
kbd { position: absolute; right: 8px; top: 7px; padding: 0 6px; border: 1px solid var(--line); border-radius: 4px; color: var(--soft); font: 12px/18px monospace }
:focus + kbd { display: none } .who { display: flex; gap: 10px; color: var(--soft); white-space: nowrap }
.who span { max-width: 16ch; overflow: hidden; text-overflow: ellipsis }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; min-width: 0 }
.card > header { padding: 11px 16px; border-bottom: 1px solid var(--line) } .padded { padding: 12px 16px }
.columns { display: grid; gap: 16px; grid-template-columns: minmax(0, 1fr) 360px; align-items: start }
.narrow { width: 100%; max-width: 640px; margin-inline: auto } .gate { max-width: 380px; margin-top: 14vh }
.notice { padding: 10px 16px; border-radius: 8px; background: var(--wash); border: 1px solid color-mix(in srgb, var(--tone) 28%, transparent) }
.notice strong { color: var(--tone) } .sentence { display: block } .sentence::first-letter { text-transform: uppercase }
.badge { padding: 2px 8px; border-radius: 99px; background: var(--wash); color: var(--tone); font-size: 12px; font-weight: 600; white-space: nowrap }
.empty { padding: 44px 20px; text-align: center; display: grid; gap: 6px; justify-items: center } .empty p { color: var(--soft); max-width: 56ch }
.empty strong { font-size: 16px } .empty .row { margin-top: 10px }
.facts { padding: 10px 16px } .facts:not(:has(div)) { display: none } p + .facts { border-top: 1px solid var(--line) } .facts + .facts { border-top: 1px solid var(--line) }
.facts div { display: flex; gap: 16px; justify-content: space-between; align-items: baseline; padding: 4px 0 }
.facts dt { color: var(--soft); flex: none } .facts dd { text-align: right; min-width: 0 } .facts dd small { display: block }
blockquote { margin-top: 6px; padding: 4px 12px; border-left: 3px solid var(--edge); white-space: pre-wrap }
table { width: 100%; border-collapse: collapse } .scroll { overflow-x: auto }
th, td { padding: 9px 16px; text-align: left; vertical-align: baseline; border-top: 1px solid var(--line) } td small { display: block }
thead th { border: 0; color: var(--soft); font-size: 12px; font-weight: 550; white-space: nowrap } .num { text-align: right }
.tick { width: 32px; padding-right: 0 } tbody tr:has(:checked) { background: var(--fill) } .list td:not(.wide) { white-space: nowrap }`;

const PAGES = `
.verdict { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 16px 40px; align-items: center; padding: 20px 24px; background: var(--wash);
  border-color: color-mix(in srgb, var(--tone) 28%, transparent) }
.verdict h1 { color: var(--tone); margin-bottom: 4px } .figures { display: flex; gap: 12px 36px; flex-wrap: wrap }
.figures dt { color: var(--soft); font-size: 12px } .figures dd { font-size: 22px; font-weight: 650; line-height: 1.3; white-space: nowrap } .figures .money { display: block }
.lines { list-style: none; padding: 0 } .lines li { display: flex; gap: 4px 16px; justify-content: space-between; align-items: center; padding: 10px 16px }
.lines li + li { border-top: 1px solid var(--line) } .lines small { display: block } .lines .button { min-width: 104px }
.equation th, .equation td { padding-inline: 12px; white-space: nowrap } .equation tr > :first-child { padding-left: 16px } .equation tr > :last-child { padding-right: 16px }
.equation thead th { white-space: normal; overflow-wrap: normal; vertical-align: bottom }
.equation th small { font-weight: 400; margin-left: 6px } .equation .zero { color: var(--soft) } .equation .whole { font-weight: 650 }
.level { align-items: stretch } .card:has(.plot), .plot { display: flex; flex-direction: column }
.plot { flex: 1; padding: 12px 16px 0 } .plot figcaption { display: flex; flex-wrap: wrap; gap: 0 14px; font-size: 13px; margin-bottom: 8px }
.plot svg { display: block; flex: 1 0 84px; width: 100%; height: 0; overflow: visible; border-bottom: 1px solid var(--edge) }
.scale { border-bottom: 1px dashed var(--line); color: var(--soft); font-size: 11px }
.plot .bar { fill: var(--bar) } .plot .p95 { fill: var(--slow); opacity: .28 } .plot .median { fill: var(--slow) } .plot .slot { fill: transparent } .plot g:hover .slot { fill: var(--fill) }
.key::before { content: ""; display: inline-block; width: 8px; height: 8px; margin-right: 5px; border-radius: 2px; background: var(--slow) } .key.faint::before { opacity: .28 }
.axis { display: grid; grid-template-columns: repeat(4, 1fr); padding: 0 16px 12px; color: var(--soft); font-size: 11px }
.axis time { border-left: 1px solid var(--edge); padding: 3px 0 0 4px }
html:has(.bulk) { scroll-padding-bottom: 130px }
.bulk { position: sticky; bottom: 0; padding: 10px 16px; background: var(--card); border-top: 1px solid var(--line); border-radius: 0 0 10px 10px }
.story { list-style: none; padding: 14px 16px 4px } .story li { display: grid; grid-template-columns: 9.5em minmax(0, 1fr); gap: 14px }
.story time { color: var(--soft); font-size: 12.5px; padding-top: 1px } .story small { display: block }
.story li > div { position: relative; padding: 0 0 12px 18px; border-left: 1px solid var(--line) } .story li:last-child > div { border-color: transparent }
.story li > div::before { content: ""; position: absolute; left: -5px; top: 6px; width: 9px; height: 9px; border-radius: 50%; background: var(--tone); box-shadow: 0 0 0 3px var(--card) }
.story .plain > div::before { background: var(--edge) } .story a { float: right; margin-left: 12px; font-size: 12.5px }
.step:has(~ *) { display: none } progress { width: 100%; accent-color: var(--accent) }`;

const PHONE = `
@media (max-width: 940px) {
  .columns, .verdict { grid-template-columns: minmax(0, 1fr) } .columns > :last-child { order: -1 }
  .top-row { flex-wrap: wrap; padding-top: 12px } .who { margin-left: auto } kbd { display: none }
  [role=search] { order: 1; flex-basis: 100%; margin-top: 10px } .top nav { order: 2; gap: 16px; overflow-x: auto }
  main, footer, .top-row { padding-inline: 12px } main { padding-top: 12px; gap: 12px }
  input, textarea { font-size: 16px } button:not(.link), .button { padding-block: 9px } .tabs a { padding-block: 6px }
  [type=checkbox], [type=radio] { width: 20px; height: 20px }
  .verdict { padding: 16px } .figures { gap: 8px 24px } .figures dd { font-size: 19px } h1 { font-size: 20px } h1 .id { font-size: 17px }
  .list thead, .equation thead { display: none } .list tr:first-child, .equation tr:first-child { border: 0 }
  .list tr { display: flex; flex-wrap: wrap; gap: 4px 12px; align-items: baseline; padding: 12px 16px; border-top: 1px solid var(--line); position: relative }
  .list td:not(.wide), .list td { padding: 0; border: 0; white-space: normal } .list td:empty { display: none } .list .wide { flex-basis: 100% } .list .end { position: absolute; top: 13px; right: 16px; font-size: 12.5px }
  .list .wide > a { display: inline-block; max-width: calc(100% - 110px) } .list .wide > .badge { display: table; margin: 2px 0 }
  .list tr:has(.tick) { padding-left: 48px } .list .tick { position: absolute; left: 16px; top: 12px }
  .equation tr { display: block; padding: 10px 0; border-top: 1px solid var(--line) }
  .equation tbody tr > * { display: flex; justify-content: space-between; align-items: baseline; padding: 2px 16px; border: 0 }
  .equation td::before { content: attr(data-term); color: var(--soft); font-weight: 400 } .equation tbody tr > .zero { display: none }
  .story li { grid-template-columns: minmax(0, 1fr); gap: 0; margin-left: 4px } .story time { padding-left: 18px; border-left: 1px solid var(--line) } .story li:first-child time { border-color: transparent }
  .bulk .row:last-child { flex: 1 0 100% } .bulk button { flex: 1 }
}`;

export const STYLES = [BASE, CONTROLS, FRAME, PAGES, PHONE].join('\n');
