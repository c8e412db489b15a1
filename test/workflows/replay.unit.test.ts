import { readFileSync } from 'node:fs';
import { DeterminismViolationError } from '@temporalio/workflow';
import { beforeAll, expect, test } from 'vitest';
import * as workflows from '../../src/workflows/index.js';
import { BUNDLE, replayErrors, savedHistories, silenceReplays } from '../support/histories.js';

const code = readFileSync(BUNDLE, 'utf8');
const histories = savedHistories();
const events = histories.flatMap(({ history }) => history.events as any[]);
const named = (attributes: string, field: string) =>
  new Set(events.flatMap((event) => event[attributes]?.[field].name ?? []));

beforeAll(silenceReplays);

test('every saved history replays against the built workflows', async () => {
  expect(await replayErrors(code, histories)).toEqual({});
});

test('they cover every workflow and step, retries, cancellation and continue-as-new', () => {
  expect(named('workflowExecutionStartedEventAttributes', 'workflowType')).toEqual(
    new Set(Object.keys(workflows)),
  );
  expect([...named('activityTaskScheduledEventAttributes', 'activityType')]).toEqual(
    expect.arrayContaining(['charge', 'capture', 'refund', 'lookUp', 'askApp', 'deliver']),
  );
  expect(named('workflowExecutionContinuedAsNewEventAttributes', 'workflowType')).toEqual(
    new Set(['PaymentToBooking', 'PaymentReview']),
  );
  expect(events.map(({ eventType }) => eventType)).toEqual(
    expect.arrayContaining(['EVENT_TYPE_ACTIVITY_TASK_FAILED', 'EVENT_TYPE_ACTIVITY_TASK_CANCEL_REQUESTED']),
  );
  expect(events.some((event) => event.activityTaskStartedEventAttributes?.attempt > 1)).toBe(true);
});

test('a changed workflow fails to replay, unless the change is behind `patched`', async () => {
  const first = 'async function PaymentToBooking(input) {';
  const sdk = /__webpack_require__\(\/\*! @temporalio\/workflow \*\/ "[^"]+"\)/.exec(code)![0];
  const starting = (line: string) => code.replace(first, `${first} ${line}`);
  const one = histories.filter(({ workflowId }) => workflowId === 'payment-confirmed.json');

  const errors = await replayErrors(starting(`await ${sdk}.sleep(1000);`), one);
  expect(Object.values(errors)).toEqual([expect.any(DeterminismViolationError)]);
  expect(await replayErrors(starting(`if (${sdk}.patched('wait')) await ${sdk}.sleep(1000);`), one)).toEqual(
    {},
  );
});
