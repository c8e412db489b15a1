import { Status } from 'google-gax';
import { describe, test } from 'vitest';
import { startEmulator } from '../../support/emulator.js';
import { sharedEmulator } from '../../support/servers.js';
import { gate } from './gate.js';
import { project } from './harness.js';

const { host = '' } = await sharedEmulator();
const downs = (lines: { msg: string }[]) => lines.filter(({ msg }) => msg.endsWith('is down')).length;

// Each of these waits out several heartbeats, so they wait together.
describe.skipIf(!host).concurrent('on the emulator', () => {
  test('an idle subscriber keeps saying that it is alive, though the sink rejects', async ({
    expect,
    onTestFinished,
  }) => {
    const { start, seen, behaviour } = project(host, {}, onTestFinished);
    behaviour.alive = () => Promise.reject(new Error('database is down'));
    await start();
    await expect.poll(() => seen.beats).toBeGreaterThanOrEqual(2);
  });

  test('a stream that the client gives up on is reopened', async ({ expect, onTestFinished }) => {
    const { emulatorHost, rules } = await gate(host, { StreamingPull: Status.UNKNOWN }, onTestFinished);
    const { start, publish, seen, lines } = project(host, {}, onTestFinished);
    await start({ emulatorHost });
    await expect.poll(() => downs(lines)).toBe(1);
    expect(seen.beats).toBe(0);

    delete rules.StreamingPull;
    await publish('one');
    await expect.poll(() => seen.messages.length > 0 && seen.beats > 0).toBe(true);
  });

  test('a stream that keeps dropping is not alive, though Pub/Sub answers', async ({
    expect,
    onTestFinished,
  }) => {
    const { emulatorHost, calls } = await gate(
      host,
      { StreamingPull: Status.RESOURCE_EXHAUSTED },
      onTestFinished,
    );
    const { start, seen, lines } = project(host, { deadLetter: null }, onTestFinished);
    await start({ emulatorHost });
    await expect.poll(() => calls.filter((method) => method === 'GetSubscription').length).toBeGreaterThan(2);
    expect(seen.beats).toBe(0);
    expect(lines.filter(({ msg }) => msg.includes('keeps dropping'))).toHaveLength(1);
  });

  test('a deleted subscription stops the heartbeat until it is made again', async ({
    expect,
    onTestFinished,
  }) => {
    const { emulatorHost, rules } = await gate(host, {}, onTestFinished);
    const { start, pubsub, seen, lines } = project(host, {}, onTestFinished);
    await start({ emulatorHost });
    await expect.poll(() => seen.beats).toBe(1);
    rules.CreateSubscription = Status.PERMISSION_DENIED;
    await pubsub.subscription('payments-dead-review').delete();
    const beats = seen.beats;
    await expect.poll(() => lines.at(-1)?.reason).toMatch('roles/pubsub.editor');
    expect(seen.beats).toBe(beats);

    delete rules.CreateSubscription;
    await expect.poll(() => seen.beats).toBeGreaterThan(beats);
    expect(lines).toContainEqual(
      expect.objectContaining({ level: 50, msg: expect.stringContaining('was deleted') }),
    );
  });

  test('Pub/Sub may be away at the start, and go away later', async ({ expect, onTestFinished, skip }) => {
    const emulator = await startEmulator();
    if ('off' in emulator || emulator.external) return skip("Someone else's emulator cannot be stopped.");
    onTestFinished(() => emulator.stop());
    await emulator.crash();
    const { start, publish, seen, lines } = project(emulator.host, {}, onTestFinished);
    await start();
    expect([seen.beats, downs(lines)]).toEqual([0, 1]);

    await emulator.start();
    await expect.poll(() => seen.beats).toBeGreaterThan(0);
    await emulator.crash();
    const beats = seen.beats;
    await expect.poll(() => downs(lines)).toBe(2);
    expect(seen.beats).toBe(beats);

    await emulator.start();
    await expect.poll(() => seen.beats).toBeGreaterThan(beats);
    await publish('one');
    await expect.poll(() => seen.messages).toHaveLength(1);
  });
});
