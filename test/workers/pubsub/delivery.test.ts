import { Status } from 'google-gax';
import { describe, expect, test } from 'vitest';
import { sharedEmulator } from '../../support/servers.js';
import { gate } from './gate.js';
import { project } from './harness.js';

const { host = '' } = await sharedEmulator();
const down = () => Promise.reject(new Error('database is down'));

function pending() {
  let finish = (): void => undefined;
  return { done: new Promise<void>((resolve) => (finish = resolve)), finish };
}

describe.skipIf(!host)('on the emulator', () => {
  test.each([false, true])(
    'a failed commit comes again; a good one is acknowledged (exactly once: %s)',
    async (enableExactlyOnceDelivery) => {
      const { emulatorHost, acks } = await gate(host);
      const { start, provision, publish, seen, behaviour, lines } = project(host);
      await provision({ enableExactlyOnceDelivery });
      behaviour.commit = ({ deliveries }) => (deliveries === 1 ? down() : Promise.resolve());
      const subscriber = await start({ emulatorHost });
      const id = await publish('one', { from: 'shop' });

      await expect.poll(() => acks).toHaveLength(1);
      await subscriber.stop();
      const message = { dead: false, id, data: Buffer.from('one'), attributes: { from: 'shop' } };
      expect(seen.messages).toEqual([
        { ...message, deliveries: 1 },
        { ...message, deliveries: 2 },
      ]);
      expect(lines.filter(({ level }) => level >= 40)).toMatchObject([{ reason: 'database is down' }]);
    },
  );

  test('a refused acknowledgement on an exactly-once subscription is logged', async () => {
    const { emulatorHost } = await gate(host, { Acknowledge: Status.PERMISSION_DENIED });
    const { start, provision, publish, lines } = project(host);
    await provision({ enableExactlyOnceDelivery: true });
    await start({ emulatorHost, maxLeaseMs: 1_500 });
    await publish('one');
    await expect
      .poll(() => lines.find(({ msg }) => msg.includes('refused the ack'))?.reason)
      .toMatch('PERMISSION_DENIED');
  });

  test('after five failures the message arrives as a dead letter', async () => {
    const { start, provision, publish, seen, behaviour } = project(host);
    await provision();
    behaviour.commit = ({ dead }) => (dead ? Promise.resolve() : down());
    await start();
    await publish('one', { from: 'shop' });

    await expect.poll(() => seen.messages.some(({ dead }) => dead)).toBe(true);
    expect(seen.messages.slice(0, -1).map(({ deliveries }) => deliveries)).toEqual([1, 2, 3, 4, 5]);
    expect(seen.messages.at(-1)).toMatchObject({
      data: Buffer.from('one'),
      attributes: { from: 'shop' },
      deliveries: 5,
    });
  });

  test('no more messages are handled at once than flow control allows', async () => {
    const { start, provision, publish, seen, behaviour } = project(host, { maxMessages: 3 });
    await provision();
    await Promise.all(Array.from({ length: 12 }, (_, n) => publish(`${n}`)));
    let inHand = 0;
    let most = 0;
    behaviour.commit = async () => {
      most = Math.max(most, ++inHand);
      await expect.poll(() => seen.messages.length, { interval: 1 }).toBeGreaterThanOrEqual(3);
      await new Promise(setImmediate);
      inHand--;
    };
    await start();
    await expect.poll(() => seen.messages).toHaveLength(12);
    expect(most).toBe(3);
  });

  test('a stop waits for the commit in hand, and acknowledges it', async () => {
    const { emulatorHost, acks, calls } = await gate(host);
    const { start, publish, seen, behaviour } = project(host);
    const commit = pending();
    behaviour.commit = () => commit.done;
    const subscriber = await start({ emulatorHost });
    await publish('one');
    await expect.poll(() => seen.messages).toHaveLength(1);

    let stopped = false;
    const stopping = subscriber.stop().then(() => (stopped = true));
    await expect.poll(() => calls).toContain('ModifyAckDeadline');
    expect({ stopped, acks }).toEqual({ stopped: false, acks: [] });
    commit.finish();
    await stopping;
    expect(acks).toHaveLength(1);
  });
});
