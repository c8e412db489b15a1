import {
  Duration,
  SubscriptionCloseBehaviors,
  type DebugMessage,
  type Message,
  type PubSub,
} from '@google-cloud/pubsub';
import pLimit from 'p-limit';
import type { Logger } from 'pino';
import { messageOf } from '../../contracts/text.js';
import { ONE_TRY, type PubSubOptions } from './client.js';
import { handle, type Sink } from './handler.js';
import type { Wanted } from './inspect.js';

const DRAIN_MS = 10_000;

/** The client reconnects a dropped stream by itself, at most this long after. */
const RECONNECT_MS = 1_000;
const DROPS_BEFORE_WARNING = 3;

export interface Stream {
  /** `closed` is for good. `reconnecting` means that it dropped a moment ago. */
  state(): 'open' | 'reconnecting' | 'closed';
  /** Takes no more messages, and finishes those in hand. What is left after ten seconds is nacked. */
  close(): Promise<void>;
}

/** Pulls from one subscription into the sink. */
export function openStream(
  pubsub: PubSub,
  wanted: Wanted,
  options: PubSubOptions,
  sink: Sink,
  log: Logger,
): Stream {
  const { maxMessages, maxBytes, maxLeaseMs } = options;
  const subscription = pubsub.subscription(wanted.name, {
    flowControl: { maxMessages, maxBytes },
    maxExtensionTime: Duration.from({ milliseconds: maxLeaseMs }),
    // Each stream is given the whole flow-control limit, so more would multiply it.
    streamingOptions: {
      maxStreams: 1,
      timeout: ONE_TRY.timeout,
      retryMaxBackoff: Duration.from({ milliseconds: RECONNECT_MS }),
    },
    batching: { callOptions: { timeout: DRAIN_MS } },
    closeOptions: {
      behavior: SubscriptionCloseBehaviors.WaitForProcessing,
      timeout: Duration.from({ milliseconds: DRAIN_MS }),
    },
  });

  // The client hands over a whole batch, even past its own limit.
  const limit = pLimit(maxMessages);
  let droppedAt = -Infinity;
  let dropsInARow = 0;
  const justDropped = (): boolean => performance.now() - droppedAt < 2 * RECONNECT_MS;
  const closed = new Promise<void>((resolve) => subscription.once('close', resolve));
  subscription.on('error', (error) => log.error({ reason: messageOf(error) }, 'Pub/Sub stream failed'));
  subscription.on('debug', ({ message, error }: DebugMessage) => {
    log.debug({ reason: error?.message }, message);
    if (!message.startsWith('Subscriber stream')) return;
    // Pub/Sub ends healthy streams now and then, so one drop is no news.
    dropsInARow = justDropped() ? dropsInARow + 1 : 1;
    droppedAt = performance.now();
    if (dropsInARow === DROPS_BEFORE_WARNING)
      log.warn({ reason: error?.message }, 'Pub/Sub stream keeps dropping');
  });
  subscription.on('message', (message: Message) => void limit(handle, message, wanted.dead, sink, log));

  return {
    state: () => {
      if (!subscription.isOpen) return 'closed';
      return justDropped() ? 'reconnecting' : 'open';
    },
    close: async () => {
      // When the client has begun to close by itself, `close` returns before the drain ends.
      await subscription.close();
      await closed;
      limit.clearQueue();
    },
  };
}
