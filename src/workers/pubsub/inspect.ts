import type { protos, PubSub } from '@google-cloud/pubsub';
import { Status } from 'google-gax';
import { hasStatus, ONE_TRY, SetupError, type PubSubOptions } from './client.js';

export type Settings = protos.google.pubsub.v1.ISubscription;

/** A subscription that Pakka reads. Names are full paths. */
export interface Wanted {
  dead: boolean;
  name: string;
  topic: string;
  deadLetterPolicy: { deadLetterTopic: string; maxDeliveryAttempts: number } | null;
}

/** `hidden`: we may pull from it but not read its settings, which is all roles/pubsub.subscriber gives. */
export type Found = Settings | 'missing' | 'hidden';

const CONSUME = 'pubsub.subscriptions.consume';

/** The dead letters' subscription comes first: a topic without one discards what it is sent. */
export function wantedSubscriptions(pubsub: PubSub, options: PubSubOptions): Wanted[] {
  const { deadLetter } = options;
  const paths = (names: { topic: string; subscription: string }): Pick<Wanted, 'name' | 'topic'> => ({
    name: pubsub.subscription(names.subscription).name,
    topic: pubsub.topic(names.topic).name,
  });
  const live = { ...paths(options), dead: false, deadLetterPolicy: null };
  if (!deadLetter) return [live];

  const dead = { ...paths(deadLetter), dead: true, deadLetterPolicy: null };
  if (dead.topic === live.topic || dead.name === live.name) {
    throw new SetupError(
      'Dead letters need a topic and a subscription of their own.',
      'Make PUBSUB_DEAD_TOPIC differ from PUBSUB_TOPIC, and PUBSUB_DEAD_SUBSCRIPTION from PUBSUB_SUBSCRIPTION.',
    );
  }
  const deadLetterPolicy = { deadLetterTopic: dead.topic, maxDeliveryAttempts: deadLetter.maxDeliveries };
  return [dead, { ...live, deadLetterPolicy }];
}

/** Looks a subscription up, changing nothing. Throws a `SetupError` if Pakka could not use it. */
export async function inspect(pubsub: PubSub, wanted: Wanted): Promise<Found> {
  try {
    const [settings] = await pubsub.subscription(wanted.name).getMetadata(ONE_TRY);
    assertUsable(settings, wanted);
    return settings;
  } catch (error) {
    if (hasStatus(error, Status.NOT_FOUND)) return 'missing';
    if (!hasStatus(error, Status.PERMISSION_DENIED)) throw explain(error, wanted.name);
  }
  await assertMayPull(pubsub, wanted);
  return 'hidden';
}

/** Asking this needs no permission. */
export async function assertMayPull(pubsub: PubSub, { name }: Wanted): Promise<void> {
  try {
    const [granted] = await pubsub.subscription(name).iam.testPermissions([CONSUME], ONE_TRY);
    if (granted[CONSUME]) return;
  } catch (error) {
    // The emulator has no IAM, and allows everything.
    if (hasStatus(error, Status.UNIMPLEMENTED)) return;
    if (!hasStatus(error, Status.NOT_FOUND, Status.PERMISSION_DENIED)) throw error;
  }
  throw new SetupError(
    `Pakka may not pull from ${name}, or it does not exist.`,
    'Grant roles/pubsub.subscriber on it, or roles/pubsub.editor on the project to let Pakka create it.',
  );
}

export function lacksPolicy(settings: Settings, { deadLetterPolicy: policy }: Wanted): boolean {
  return (
    policy !== null &&
    (settings.deadLetterPolicy?.deadLetterTopic !== policy.deadLetterTopic ||
      settings.deadLetterPolicy.maxDeliveryAttempts !== policy.maxDeliveryAttempts)
  );
}

/** Turns a refusal that will not pass into a `SetupError`, and leaves any other error as it is. */
export function explain(error: unknown, name: string): unknown {
  const refusal = (fix: string): SetupError =>
    new SetupError(`Pub/Sub refused a request for ${name} (${(error as Error).message}).`, fix);
  if (hasStatus(error, Status.INVALID_ARGUMENT)) return refusal('Check the PUBSUB_* settings.');
  if (hasStatus(error, Status.UNAUTHENTICATED)) return refusal("Check Pakka's Google credentials.");
  return error;
}

function assertUsable(settings: Settings, { name, topic, dead }: Wanted): void {
  const fix = `Name another in ${dead ? 'PUBSUB_DEAD_SUBSCRIPTION' : 'PUBSUB_SUBSCRIPTION'}`;
  if (settings.detached || settings.topic === '_deleted-topic_') {
    throw new SetupError(`${name} has lost its topic, and gets no messages.`, `${fix}, or delete it.`);
  }
  if (settings.topic !== topic) {
    throw new SetupError(
      `${name} is attached to ${settings.topic ?? 'no topic'}, not ${topic}.`,
      `${fix}, or set ${dead ? 'PUBSUB_DEAD_TOPIC' : 'PUBSUB_TOPIC'} to its topic.`,
    );
  }
  if (
    settings.pushConfig?.pushEndpoint ||
    settings.bigqueryConfig?.table ||
    settings.cloudStorageConfig?.bucket
  ) {
    throw new SetupError(`${name} is not a pull subscription.`, `${fix}.`);
  }
}
