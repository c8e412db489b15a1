import type { PubSub, Subscription, Topic } from '@google-cloud/pubsub';
import { Status } from 'google-gax';
import { messageOf } from '../../contracts/text.js';
import { hasStatus, loadCredentials, ONE_TRY, openPubSub, SetupError, type PubSubOptions } from './client.js';
import {
  assertMayPull,
  inspect,
  lacksPolicy,
  wantedSubscriptions,
  type Settings,
  type Wanted,
} from './inspect.js';

export interface Check {
  name: string;
  ok: boolean;
  detail: string;
  fix?: string;
}

const SERVICE_AGENT = /^serviceAccount:service-\d+@gcp-sa-pubsub\.iam\.gserviceaccount\.com$/;
const WIDER_ROLES = ['roles/pubsub.editor', 'roles/pubsub.admin'];

/** What `pakka doctor` says of Pub/Sub. It changes nothing. */
export async function checkPubSub(options: PubSubOptions): Promise<Check[]> {
  const pubsub = openPubSub(options);
  const checks: Check[] = [];
  try {
    await loadCredentials(pubsub);
    for (const wanted of wantedSubscriptions(pubsub, options)) {
      checks.push(...(await checkSubscription(pubsub, wanted)));
    }
  } catch (error) {
    checks.push(failure('Pub/Sub', error));
  } finally {
    await pubsub.close();
  }
  return checks;
}

async function checkSubscription(pubsub: PubSub, wanted: Wanted): Promise<Check[]> {
  const name = `Pub/Sub ${lastPart(wanted.name)}`;
  try {
    const found = await inspect(pubsub, wanted);
    if (found === 'missing') {
      const fix =
        'Start "pakka serve" with roles/pubsub.editor, or create it. Until then messages are not kept.';
      return [{ name, ok: false, detail: `${wanted.name} does not exist.`, fix }];
    }
    if (found === 'hidden') {
      return [
        { name, ok: true, detail: 'Pakka may pull. Settings not checked: that needs roles/pubsub.viewer.' },
      ];
    }
    await assertMayPull(pubsub, wanted);
    return [
      { name, ok: true, detail: `Attached to ${wanted.topic}.` },
      ...checkSettings(name, found, wanted),
      ...(await checkForwarding(pubsub, name, wanted)),
    ];
  } catch (error) {
    if (error instanceof SetupError) return [failure(name, error)];
    throw error;
  }
}

function checkSettings(name: string, settings: Settings, wanted: Wanted): Check[] {
  const update = `gcloud pubsub subscriptions update ${wanted.name}`;
  const { deadLetterPolicy: policy } = wanted;
  const actual = settings.deadLetterPolicy;
  const checks = [
    verdict(`${name} expiry`, !settings.expirationPolicy?.ttl, 'Never expires.', {
      detail: 'Pub/Sub deletes it, with its messages, after a spell with no subscriber.',
      fix: `${update} --expiration-period=never`,
    }),
    verdict(`${name} backoff`, Boolean(settings.retryPolicy), 'Redelivery backs off.', {
      detail: 'Redelivery is immediate, so a short database outage uses up every delivery.',
      fix: `${update} --min-retry-delay=10s --max-retry-delay=600s`,
    }),
  ];
  if (policy) {
    const { deadLetterTopic: topic, maxDeliveryAttempts: limit } = policy;
    checks.push(
      verdict(
        `${name} dead letters`,
        !lacksPolicy(settings, wanted),
        `To ${topic} after ${limit} deliveries.`,
        {
          detail: 'Its dead-letter policy is missing, or differs from the settings.',
          fix: `${update} --dead-letter-topic=${topic} --max-delivery-attempts=${limit}`,
        },
      ),
    );
  } else if (actual?.deadLetterTopic) {
    checks.push({
      name: `${name} dead letters`,
      ok: false,
      detail: `It forwards to ${actual.deadLetterTopic}, which Pakka does not read.`,
      fix: `${update} --clear-dead-letter-policy`,
    });
  }
  return checks;
}

/** Pub/Sub forwards a dead letter under its own account, and silently does not when that lacks a role. */
async function checkForwarding(pubsub: PubSub, name: string, wanted: Wanted): Promise<Check[]> {
  if (!wanted.deadLetterPolicy) return [];
  const deadTopic = pubsub.topic(wanted.deadLetterPolicy.deadLetterTopic);
  return Promise.all([
    checkAgent(`${name} forwarding`, 'topics', deadTopic, 'roles/pubsub.publisher'),
    checkAgent(
      `${name} release`,
      'subscriptions',
      pubsub.subscription(wanted.name),
      'roles/pubsub.subscriber',
    ),
  ]);
}

async function checkAgent(
  name: string,
  kind: string,
  resource: Topic | Subscription,
  role: string,
): Promise<Check> {
  const grant = `${role} on ${resource.name}`;
  try {
    const [{ bindings }] = await resource.iam.getPolicy(ONE_TRY);
    const granted = (bindings ?? [])
      .filter((binding) => [role, ...WIDER_ROLES].includes(binding.role ?? ''))
      .some(({ members }) => members?.some((member) => SERVICE_AGENT.test(member)));
    return verdict(name, granted, `Pub/Sub's service agent has ${grant}.`, {
      detail: `Pub/Sub's service agent lacks ${grant}. Unless it has it on the project, nothing is dead-lettered.`,
      fix:
        `gcloud pubsub ${kind} add-iam-policy-binding ${resource.name} --role=${role} ` +
        '--member=serviceAccount:service-PROJECT_NUMBER@gcp-sa-pubsub.iam.gserviceaccount.com',
    });
  } catch (error) {
    if (hasStatus(error, Status.NOT_FOUND))
      return { name, ok: false, detail: `${resource.name} does not exist.` };
    if (!hasStatus(error, Status.UNIMPLEMENTED, Status.PERMISSION_DENIED)) throw error;
    const why = hasStatus(error, Status.UNIMPLEMENTED)
      ? 'the emulator has no IAM'
      : 'Pakka may not read the IAM policy';
    return { name, ok: true, detail: `Not checked, as ${why}. Pub/Sub's service agent needs ${grant}.` };
  }
}

function verdict(
  name: string,
  ok: boolean,
  detail: string,
  otherwise: { detail: string; fix: string },
): Check {
  return ok ? { name, ok, detail } : { name, ok, ...otherwise };
}

function failure(name: string, error: unknown): Check {
  if (error instanceof SetupError) return { name, ok: false, detail: error.problem, fix: error.fix };
  const fix = 'Check the network, PUBSUB_ENDPOINT and PUBSUB_EMULATOR_HOST.';
  return { name, ok: false, detail: `No answer (${messageOf(error)}).`, fix };
}

function lastPart(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
