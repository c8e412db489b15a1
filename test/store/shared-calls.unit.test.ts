import { expect, onTestFinished, test, vi } from 'vitest';
import { shareCalls } from '../../src/store/db/shared-calls.js';

test('behind a stuck batch calls are refused unrun, later ones at once, until it ends', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const run: string[] = [];
  let release = (): void => undefined;
  const stuck = new Promise<void>((resolve) => (release = resolve));
  const call = shareCalls<string, string>((items) => (run.push(...items), stuck.then(() => items)), {
    batchWeight: 10,
    running: 1,
    waiting: 10,
    deadlineMs: 15_000,
    startWithinMs: 2000,
  });
  const outcomes: Record<string, string> = {};
  async function ask(item: string, thenWaitMs: number): Promise<void> {
    call(item).then(
      () => (outcomes[item] = 'done'),
      (error: unknown) => (outcomes[item] = (error as Error).name),
    );
    await vi.advanceTimersByTimeAsync(thenWaitMs);
  }

  await ask('running', 1);
  await ask('waiting', 1999);
  expect(outcomes).toEqual({});
  await vi.advanceTimersByTimeAsync(1);
  await ask('late', 0);
  expect(outcomes).toEqual({ waiting: 'Unavailable', late: 'Unavailable' });
  release();
  await vi.advanceTimersByTimeAsync(1);
  await ask('next', 1);
  expect(outcomes).toMatchObject({ running: 'done', next: 'done' });
  expect(run).toEqual(['running', 'next']);
});
