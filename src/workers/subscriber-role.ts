/** The `subscriber` role: records what Pub/Sub delivers. */
import { storable } from '../contracts/text.js';
import { messageArrival } from '../domain/orders/events.js';
import type { Database } from '../store/db/database.js';
import { beat, SUBSCRIBER } from '../store/db/heartbeats.js';
import type { Recorder } from '../store/events/recorder.js';
import type { PubSubOptions } from './pubsub/client.js';
import type { Sink } from './pubsub/handler.js';
import { startSubscriber } from './pubsub/subscriber.js';

export function ledgerSink(db: Database, record: Recorder, providers: readonly string[]): Sink {
  return {
    async record({ dead, id, data, attributes, deliveries }) {
      const pairs = Object.entries(attributes).map((pair) => pair.map(storable));
      const context = { attributes: Object.fromEntries(pairs) as object, deliveries };
      await record(
        messageArrival(
          { source: dead ? 'dead_letter' : 'pubsub', externalId: id, body: data, context },
          providers,
        ),
      );
    },
    alive: () => beat(db, SUBSCRIBER),
  };
}

export function startSubscriberRole(
  options: PubSubOptions,
  db: Database,
  record: Recorder,
  providers: readonly string[],
): Promise<{ stop(): Promise<void> }> {
  return startSubscriber(options, ledgerSink(db, record, providers), db.log);
}
