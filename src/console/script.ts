/** Runs in the browser. Every page works without it, with times in UTC. */
export const SCRIPT = `'use strict';
const all = (selector) => [...document.querySelectorAll(selector)];

const clock = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' };
const day = { day: 'numeric', month: 'short' };
const options = { full: { ...day, ...clock, second: '2-digit' }, minute: { ...day, ...clock }, clock, day: { weekday: 'short', ...clock } };
for (const time of all('time')) {
  const at = new Date(time.dateTime);
  const year = at.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  const format = options[time.dataset.format];
  time.title = at.toLocaleString([], { dateStyle: 'full', timeStyle: 'long' });
  if (format) time.textContent = at.toLocaleString([], format.month ? { ...format, year } : format);
}
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const place of all('[data-zone]')) place[place.matches('input') ? 'value' : 'textContent'] = zone;

addEventListener('keydown', (event) => {
  const search = document.querySelector('[role=search] input');
  const typing = event.target.matches('textarea, select, input:not([type=checkbox], [type=radio])');
  if (event.key !== '/' || !search || typing || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.select();
});

const boxes = all('input[type=checkbox][name=id]');
for (const master of all('[data-select-page]')) {
  master.hidden = false;
  const show = () => {
    const count = boxes.filter((box) => box.checked).length;
    master.checked = count === boxes.length;
    master.indeterminate = count > 0 && !master.checked;
    document.querySelector('[data-selected]').textContent = count + ' selected';
  };
  master.form.addEventListener('change', ({ target }) => {
    if (target === master) for (const box of boxes) box.checked = master.checked;
    if (target.type === 'checkbox') master.form.elements.scope.value = 'selected';
    show();
  });
  addEventListener('pageshow', show);
}

// A second click would be told that the first had already decided.
addEventListener('submit', (event) => {
  if (!event.target.matches('[data-once]')) return;
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = 'true';
});
addEventListener('pageshow', () => all('[data-once]').forEach((form) => (form.ariaBusy = null)));

if (document.body.dataset.live) {
  setInterval(() => {
    const idle = document.activeElement === document.body && getSelection().isCollapsed;
    if (idle && !document.hidden) location.reload();
  }, 30000);
}
`;
