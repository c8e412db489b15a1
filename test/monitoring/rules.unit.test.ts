import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import which from 'which';
import { CASE_REASONS } from '../../src/contracts/states.js';
import { CAUSES } from '../../src/monitoring/health.js';

const rules = readFileSync('deploy/alerts.yml', 'utf8');
const runbook = readFileSync('docs/runbook.md', 'utf8');
const all = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, name]) => name!);

test('promtool accepts the rules, and each fires when it should', async ({ skip }) => {
  if (!(await which('promtool', { nothrow: true })))
    skip('promtool is not installed: apt-get install prometheus');
  expect((await execa('promtool', ['check', 'rules', 'deploy/alerts.yml'])).stdout).toContain('SUCCESS');
  expect((await execa('promtool', ['test', 'rules', 'test/monitoring/alerts.test.yml'])).stdout).toContain(
    'SUCCESS',
  );
});

test('every rule has a test, a runbook entry and a link to it', () => {
  const names = all(rules, /- alert: (\w+)/g);
  expect(names).toContain('PakkaPaymentWithoutEnding');
  expect(all(runbook, /^### (Pakka\w+)$/gm)).toEqual(names);
  expect(all(rules, /runbook\.md#(\w+)/g)).toEqual(names.map((name) => name.toLowerCase()));
  const tested = all(readFileSync('test/monitoring/alerts.test.yml', 'utf8'), /alertname: (\w+)/g);
  expect([...new Set(tested)]).toEqual(names);
});

test('the runbook has a row for every cause and every case reason', () => {
  expect(all(runbook, /^\| `(\w+)`/gm)).toEqual(expect.arrayContaining([...CAUSES, ...CASE_REASONS]));
});
