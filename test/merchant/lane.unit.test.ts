import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createLane } from '../../src/merchant/lane.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A lane of four, and the means to answer each call that it has made, in order. */
function rig() {
  const lane = createLane(4);
  const made: ((reply: object | string) => void)[] = [];
  const tick = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
  async function call(count: number) {
    const replies = Array.from({ length: count }, () =>
      lane.call(() => new Promise((end) => made.push(end)), 5000),
    );
    await tick();
    return { replies };
  }
  async function answerAll(reply: object | string) {
    while (made.length > 0) {
      made.shift()!(reply);
      await tick();
    }
  }
  return { lane, made, tick, call, answerAll };
}

test('no more calls are in flight than its width, and one that hangs takes only its own place', async () => {
  const { made, call, tick } = rig();
  await call(10);
  expect(made).toHaveLength(4);
  for (let answered = 1; answered <= 6; answered++) {
    made[answered]!({});
    await tick();
    expect(made).toHaveLength(4 + answered);
  }
});

test('it has room for what it would soon get to, and for no more once the app has slowed', async () => {
  const { lane, call, answerAll, tick } = rig();
  expect(lane.room()).toBe(4);
  await call(20);
  expect(lane.room()).toBe(0);
  await answerAll({});
  expect([lane.room(), lane.room(1000)]).toEqual([24, 84]);
  await tick(600);
  expect(lane.room()).toBe(4);
});

test('one free place is room for two, so that the oldest work gets its turn beside the newest', async () => {
  const { lane, call } = rig();
  await call(3);
  expect(lane.room()).toBe(2);
});

test('a call whose turn comes too late is not made', async () => {
  const { made, call, tick } = rig();
  const { replies } = await call(5);
  await tick(5001);
  made[0]!('timeout');
  expect([await replies[4], made.length]).toEqual(['not_sent_in_time', 4]);
});

test.for(['timeout', 'no_connection', 'http_503'])(
  'after %s from a whole lane of calls, it begins one a second until the app answers',
  async (code) => {
    const { lane, call, answerAll, tick } = rig();
    await call(4);
    await answerAll(code);
    expect(lane.room()).toBe(0);
    await tick(1000);
    expect(lane.room()).toBe(1);
    await call(1);
    expect(lane.room()).toBe(0);
    await answerAll({});
    expect(lane.room()).toBeGreaterThanOrEqual(4);
    expect(lane.comebacks()).toBe(1);
  },
);

test('an app that answers with errors is not taken for silent', async () => {
  const { lane, call, answerAll } = rig();
  await call(4);
  await answerAll('http_500');
  expect(lane.room()).toBeGreaterThanOrEqual(4);
});
