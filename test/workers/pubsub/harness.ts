import { randomUUID } from 'node:crypto';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { openPubSub, type PubSubOptions } from '../../../src/workers/pubsub/client.js';
import type { Received } from '../../../src/workers/pubsub/handler.js';
import { startSubscriber } from '../../../src/workers/pubsub/subscriber.js';

export function capturedLog() {
  const lines: { level: number; msg: string; reason?: string }[] = [];
  return { lines, log: pino({}, { write: (line) => void lines.push(JSON.parse(line)) }) };
}

/** A project of its own on the emulator, and a sink that remembers what it is told. */
export function project(
  emulatorHost: string,
  changes: Partial<PubSubOptions> = {},
  afterwards = onTestFinished,
) {
  const options: PubSubOptions = {
    projectId: `test-${randomUUID()}`,
    emulatorHost,
    topic: 'payments',
    subscription: 'payments-workers',
    deadLetter: { topic: 'payments-dead', subscription: 'payments-dead-review', maxDeliveries: 5 },
    maxLeaseMs: 3_600_000,
    maxMessages: 100,
    maxBytes: 10_000_000,
    ...changes,
  };
  const pubsub = openPubSub(options);
  afterwards(() => pubsub.close());
  const { lines, log } = capturedLog();
  const seen = { messages: [] as Received[], beats: 0 };
  const behaviour = {
    commit: (_message: Received): Promise<unknown> => Promise.resolve(),
    alive: () => Promise.resolve(),
  };
  const sink = {
    record: async (message: Received) => {
      seen.messages.push(message);
      await behaviour.commit(message);
    },
    alive: () => {
      seen.beats++;
      return behaviour.alive();
    },
  };

  return {
    options,
    pubsub,
    lines,
    seen,
    behaviour,
    start: async (overrides: Partial<PubSubOptions> = {}) => {
      const subscriber = await startSubscriber({ ...options, ...overrides }, sink, log);
      afterwards(() => subscriber.stop());
      return subscriber;
    },
    publish: (text: string, attributes = {}) =>
      pubsub.topic('payments').publishMessage({ data: Buffer.from(text), attributes }),
    /** Makes the subscription as an operations team would have. With no retry policy, redelivery is at once. */
    provision: async (settings = {}) => {
      await pubsub.createTopic('payments');
      await pubsub.createSubscription('payments', 'payments-workers', settings);
    },
    settings: async (name: string) => (await pubsub.subscription(name).getMetadata())[0],
  };
}
