import { expect, test, vi } from 'vitest';
import type { Policy } from '../../src/domain/rule-context.js';
import { judge, type Vitals } from '../../src/monitoring/health.js';
import { sharedRead } from '../../src/monitoring/shared-read.js';

const NOW = 1_000_000;
const JUST_IN_TIME = NOW - 2000;
const LATE = JUST_IN_TIME - 1;

function causes({ oldest, subscriber = false, ...more }: any) {
  const vitals: Vitals = {
    now: NOW,
    policy: { stallAfterMs: 2000, subscriber } as Policy,
    oldest: {
      event: null,
      order: null,
      ask: null,
      owed: null,
      case: null,
      notification: null,
      refused: null,
      untold: null,
      ...oldest,
    },
    ...{
      paused: null,
      jobs: [],
      trailAt: null,
      subscriberAt: null,
      namespaceTakenAt: null,
      unseenSince: null,
    },
    ...more,
  };
  const { ok, stalls } = judge(vitals);
  expect(ok).toBe(stalls.length === 0);
  return stalls.map(({ cause }) => cause);
}

test.each([
  ['event', 'events_queued'],
  ['order', 'orders_due'],
  ['ask', 'confirmations_due'],
  ['owed', 'workflows_owed'],
  ['case', 'cases_due'],
  ['notification', 'notifications_due'],
  ['refused', 'notifications_failing'],
  ['untold', 'cases_untold'],
])('the oldest %s is a stall only past STALL_AFTER', (kind, cause) => {
  expect(causes({ oldest: { [kind]: NOW + 60_000 } })).toEqual([]);
  expect(causes({ oldest: { [kind]: JUST_IN_TIME } })).toEqual([]);
  expect(causes({ oldest: { [kind]: LATE } })).toEqual([cause]);
});

test('owed workflows that are being worked off are no stall, however old', () => {
  expect(causes({ oldest: { owed: 0 }, trailAt: JUST_IN_TIME })).toEqual([]);
  expect(causes({ oldest: { owed: 0 }, trailAt: LATE })).toEqual(['workflows_owed']);
});

test('a job has its interval and STALL_AFTER', () => {
  const job = (lastAt: number | null) => causes({ jobs: [{ name: 'audit', everyMs: 5000, lastAt }] });
  expect(job(JUST_IN_TIME - 5000)).toEqual([]);
  expect(job(LATE - 5000)).toEqual(['job_overdue']);
  expect(job(null)).toEqual(['job_never_ran']);
});

test('a subscriber is missed only where there should be one', () => {
  expect(causes({ subscriberAt: LATE })).toEqual([]);
  expect(causes({ subscriber: true, subscriberAt: JUST_IN_TIME })).toEqual([]);
  expect(causes({ subscriber: true, subscriberAt: LATE })).toEqual(['subscriber_quiet']);
  expect(causes({ subscriber: true })).toEqual(['subscriber_quiet']);
});

test('many callers share one read, and a failure is not kept', async () => {
  const read = vi.fn().mockRejectedValueOnce(new Error('away')).mockResolvedValue('back');
  const ask = sharedRead(read);
  const answers = await Promise.allSettled(Array.from({ length: 1000 }, ask));
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set(['rejected']));
  expect(await vi.waitFor(ask, 10_000)).toBe('back');
  expect(read).toHaveBeenCalledTimes(2);
});
