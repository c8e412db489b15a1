import type { Message } from '@google-cloud/pubsub';
import type { Logger } from 'pino';
import { messageOf } from '../../contracts/text.js';
import { logThrottled } from '../../store/db/throttled-log.js';

export interface Received {
  /** It came from the dead-letter subscription. */
  dead: boolean;
  /** Pub/Sub's id. A publisher's repeat has another, and so does a dead letter. */
  id: string;
  data: Buffer;
  attributes: Record<string, string>;
  /** This delivery's number or, for a dead letter, how often its source delivered it. 0 when not known. */
  deliveries: number;
}

export interface Sink {
  /** Resolves once the message is committed, and rejects when it could not be. */
  record(message: Received): Promise<void>;
  /** Called every two seconds or so, while every subscription is open and Pub/Sub answers. */
  alive(): Promise<void>;
}

type Delivery = Pick<
  Message,
  'id' | 'data' | 'attributes' | 'deliveryAttempt' | 'ackWithResponse' | 'nackWithResponse'
>;

/** Records one message, then acknowledges it. It never rejects: the client would not notice. */
export async function handle(message: Delivery, dead: boolean, sink: Sink, log: Logger): Promise<void> {
  const { id, data, attributes } = message;
  const deliveries = dead ? sourceDeliveries(attributes) : message.deliveryAttempt;
  const about = { messageId: id, deliveries };

  let answer: 'ack' | 'nack' = 'ack';
  try {
    await sink.record({ dead, id, data, attributes, deliveries });
  } catch (error) {
    answer = 'nack';
    logThrottled(
      log,
      'warn',
      { ...about, reason: messageOf(error) },
      'Pub/Sub message not recorded; it will come again',
    );
  }

  // Only an exactly-once subscription confirms or refuses. Any other resolves at once.
  try {
    await (answer === 'ack' ? message.ackWithResponse() : message.nackWithResponse());
  } catch (error) {
    logThrottled(
      log,
      'warn',
      { ...about, reason: messageOf(error) },
      `Pub/Sub refused the ${answer}; the message may come again`,
    );
  }
}

/** Anyone who may publish to the dead-letter topic can write this attribute, or leave it out. */
function sourceDeliveries(attributes: Record<string, string>): number {
  const count = attributes.CloudPubSubDeadLetterSourceDeliveryCount ?? '';
  return /^\d{1,9}$/.test(count) ? Number(count) : 0;
}
