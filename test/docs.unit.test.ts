import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { SETTINGS } from '../src/cli/settings.js';
import { CASE_KINDS } from '../src/domain/reviews/case-kinds.js';

const root = new URL('..', import.meta.url);
const read = (path: string) => readFileSync(new URL(path, root), 'utf8');
const pages = readdirSync(new URL('docs', root)).flatMap((name) =>
  name.endsWith('.md') ? `docs/${name}` : [],
);
const rowsOf = (path: string) => [...read(path).matchAll(/^\| (`.*?) *\|.*\| *(.*?) *\|$/gm)];

test('the settings page has every setting, and no other', () => {
  const named = rowsOf('docs/settings.md').flatMap(([, names]) => names!.match(/\w+/g));
  expect(named.sort()).toEqual(Object.keys(SETTINGS.shape).sort());
});

test('the cases page has every reason, with the actions that it offers', () => {
  const documented = Object.fromEntries(
    rowsOf('docs/reviews.md').map(([, name, actions]) => [name, actions]),
  );
  for (const [reason, { actions }] of Object.entries(CASE_KINDS)) {
    expect(documented[`\`${reason}\``], reason).toBe(Object.keys(actions).join(', '));
  }
});

test('the README links to every page, and every link leads to a file', () => {
  for (const page of pages) expect(read('README.md')).toContain(`(${page})`);
  for (const page of ['README.md', ...pages]) {
    for (const [, target] of read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      expect(existsSync(new URL(target!, new URL(page, root))), `${page} links to ${target}`).toBe(true);
    }
  }
});
