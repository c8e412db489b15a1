import { setTimeout as sleep } from 'node:timers/promises';
import type { PubSub } from '@google-cloud/pubsub';
import type { Logger } from 'pino';
import { messageOf } from '../../contracts/text.js';
import { loadCredentials, openPubSub, SetupError, type PubSubOptions } from './client.js';
import type { Sink } from './handler.js';
import { assertMayPull, inspect, wantedSubscriptions, type Wanted } from './inspect.js';
import { setUp } from './setup.js';
import { openStream, type Stream } from './stream.js';

const BEAT_MS = 2_000;
const UNANSWERED_BEATS_BEFORE_REOPENING = 3;

/** How long the start waits to hear of a set-up error. One that comes later is logged. */
const START_WAIT_MS = 5_000;

interface Reader {
  wanted: Wanted;
  /** Its settings may not be read. */
  hidden: boolean;
  stream: Stream;
}

/**
 * Sets Pub/Sub up and feeds its messages to the sink until stopped. Rejects with what a person has
 * to put right. An outage, now or later, is waited out in the background.
 */
export async function startSubscriber(
  options: PubSubOptions,
  sink: Sink,
  log: Logger,
): Promise<{ stop(): Promise<void> }> {
  const stopping = new AbortController();
  const stop = async (): Promise<void> => {
    stopping.abort();
    await supervising;
  };

  let firstOutcome: (error?: unknown) => void = () => undefined;
  const started = new Promise((resolve) => (firstOutcome = resolve));
  const supervising = supervise(options, sink, log, stopping.signal, firstOutcome);

  const outcome = await Promise.race([started, sleep(START_WAIT_MS, undefined, { ref: false })]);
  if (outcome instanceof SetupError) {
    await stop();
    throw outcome;
  }
  return { stop };
}

/** Opens everything, and does so afresh whenever it breaks. `report` hears how each try went. */
async function supervise(
  options: PubSubOptions,
  sink: Sink,
  log: Logger,
  signal: AbortSignal,
  snapshot: (error?: unknown) => void,
): Promise<void> {
  const seen = new Set<string>();
  let lastFailure: string | undefined;
  do {
    const pubsub = openPubSub(options);
    const readers: Reader[] = [];
    try {
      await loadCredentials(pubsub);
      const ready = [];
      for (const wanted of wantedSubscriptions(pubsub, options)) {
        const found = await setUp(pubsub, wanted, log);
        if (found === 'missing' && seen.has(wanted.name)) {
          log.error(
            { subscription: wanted.name },
            'Pub/Sub subscription was deleted, with any messages in it',
          );
        }
        seen.add(wanted.name);
        ready.push({ wanted, hidden: found === 'hidden' });
      }
      if (signal.aborted) return;
      for (const reader of ready) {
        const streamLog = log.child({ subscription: reader.wanted.name });
        readers.push({ ...reader, stream: openStream(pubsub, reader.wanted, options, sink, streamLog) });
      }
      log.info('Pub/Sub subscriber open');
      lastFailure = undefined;
      snapshot();
      await watch(pubsub, readers, sink, log, signal);
    } catch (error) {
      // One line for each kind of failure, not one every two seconds.
      const failure = error instanceof SetupError ? error.message : 'unavailable';
      if (failure !== lastFailure) log.error({ reason: messageOf(error) }, 'Pub/Sub subscriber is down');
      lastFailure = failure;
      snapshot(error);
    } finally {
      await Promise.all(readers.map(({ stream }) => stream.close()));
      await pubsub
        .close()
        .catch((error: unknown) => log.debug({ reason: messageOf(error) }, 'Pub/Sub close'));
    }
  } while (await nextBeat(signal));
}

/** Tells the sink while all is well. Returns when stopped, and throws when only reopening can help. */
async function watch(
  pubsub: PubSub,
  readers: Reader[],
  sink: Sink,
  log: Logger,
  signal: AbortSignal,
): Promise<void> {
  let unanswered = 0;
  let telling: Promise<unknown> | undefined;
  // The first beat waits too: a stream counts as open before Pub/Sub has had time to refuse it.
  while (await nextBeat(signal)) {
    try {
      await Promise.all(readers.map((reader) => probe(pubsub, reader)));
      unanswered = 0;
    } catch (error) {
      if (error instanceof SetupError || ++unanswered >= UNANSWERED_BEATS_BEFORE_REOPENING) throw error;
    }

    const states = readers.map(({ stream }) => stream.state());
    if (states.includes('closed')) throw new Error('A stream has closed.');
    if (unanswered > 0 || states.includes('reconnecting') || signal.aborted) continue;
    // Not awaited, so that a database that hangs cannot hold up a stop.
    telling ??= sink
      .alive()
      .catch((error: unknown) => log.debug({ reason: messageOf(error) }, 'Pub/Sub heartbeat not recorded'))
      .finally(() => (telling = undefined));
  }
}

/** An idle stream looks the same as a dead one, so ask Pub/Sub something. */
async function probe(pubsub: PubSub, { wanted, hidden }: Reader): Promise<void> {
  if (hidden) return assertMayPull(pubsub, wanted);
  if ((await inspect(pubsub, wanted)) === 'missing') {
    throw new SetupError(`${wanted.name} no longer exists.`, 'Pakka will create it if it may.');
  }
}

/** False once stopped. */
function nextBeat(signal: AbortSignal): Promise<boolean> {
  return sleep(BEAT_MS, true, { signal }).catch(() => false);
}
