import type { PubSub } from '@google-cloud/pubsub';
import { Status } from 'google-gax';
import type { Logger } from 'pino';
import { messageOf } from '../../contracts/text.js';
import { hasStatus, ONE_TRY, SetupError } from './client.js';
import { assertMayPull, explain, inspect, lacksPolicy, type Found, type Wanted } from './inspect.js';

/** With no backoff, a database restart would use up every delivery within a second. */
const RETRY_POLICY = { minimumBackoff: { seconds: 10 }, maximumBackoff: { seconds: 600 } };

/** A policy with no time to live. The default deletes a subscription after 31 quiet days. */
const NEVER_EXPIRE = {};

/** Creates what is missing, and writes the dead-letter policy. Gives what it found before that. */
export async function setUp(pubsub: PubSub, wanted: Wanted, log: Logger): Promise<Found> {
  const subscription = wanted.name;
  let found = await inspect(pubsub, wanted);
  if (found === 'missing') {
    if (await create(pubsub, wanted)) log.info({ subscription }, 'Pub/Sub subscription created');
    else found = await inspect(pubsub, wanted);
  }

  if (found === 'hidden') {
    log.warn({ subscription }, 'Pub/Sub settings not checked: reading them needs roles/pubsub.viewer');
    return found;
  }
  if (found !== 'missing' && lacksPolicy(found, wanted)) {
    // The update names this field alone, so the subscription keeps its other settings.
    const { deadLetterPolicy } = wanted;
    await change(`write the dead-letter policy of ${subscription}`, subscription, () =>
      pubsub.subscription(subscription).setMetadata({ deadLetterPolicy }, ONE_TRY),
    );
    log.info({ subscription, deadLetterPolicy }, 'Pub/Sub dead-letter policy written');
  }
  await assertMayPull(pubsub, wanted);
  return found;
}

/** False if another process got there first. The topic is touched only when it turns out to be missing. */
async function create(pubsub: PubSub, { name, topic, deadLetterPolicy }: Wanted): Promise<boolean> {
  const subscribe = (): Promise<boolean> =>
    change(`create ${name}`, name, () =>
      pubsub.createSubscription(topic, name, {
        ...(deadLetterPolicy && { deadLetterPolicy }),
        retryPolicy: RETRY_POLICY,
        expirationPolicy: NEVER_EXPIRE,
        gaxOpts: ONE_TRY,
      }),
    );
  try {
    return await subscribe();
  } catch (error) {
    if (!hasStatus(error, Status.NOT_FOUND)) throw error;
  }
  await change(`create ${topic}`, topic, () => pubsub.createTopic(topic, ONE_TRY)).catch((error: unknown) => {
    if (!hasStatus(error, Status.NOT_FOUND)) throw error;
    throw new SetupError(
      `The project of ${topic} was not found (${messageOf(error)}).`,
      'Check PUBSUB_PROJECT_ID.',
    );
  });
  return subscribe();
}

/** False if it was there already. */
async function change(what: string, name: string, request: () => Promise<unknown>): Promise<boolean> {
  try {
    await request();
    return true;
  } catch (error) {
    if (hasStatus(error, Status.ALREADY_EXISTS)) return false;
    if (!hasStatus(error, Status.PERMISSION_DENIED)) throw explain(error, name);
    throw new SetupError(
      `Pakka may not ${what} (${messageOf(error)}).`,
      'Grant roles/pubsub.editor on the project, or have someone who holds it make the change.',
    );
  }
}
