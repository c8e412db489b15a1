import { Status } from 'google-gax';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { freePort } from '../../../src/dev/servers/server.js';
import { checkPubSub } from '../../../src/workers/pubsub/check.js';
import { sharedEmulator } from '../../support/servers.js';
import { gate, mayNotPull, mayPull, policy } from './gate.js';
import { project } from './harness.js';

const { host = '' } = await sharedEmulator();
const nobody = `127.0.0.1:${await freePort()}`;
const DENIED = Status.PERMISSION_DENIED;
const failures = async (options) => (await checkPubSub(options)).filter(({ ok }) => !ok);

test('missing credentials stop the start', async () => {
  vi.stubEnv('GOOGLE_APPLICATION_CREDENTIALS', '/no/such/key.json');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { start } = project(nobody);
  await expect(start({ emulatorHost: undefined, endpoint: nobody })).rejects.toThrow(
    /no credentials.*GOOGLE_APPLICATION_CREDENTIALS/,
  );
});

test('dead letters cannot share the payments topic', async () => {
  const deadLetter = { topic: 'payments', subscription: 'other', maxDeliveries: 5 };
  await expect(project(nobody, { deadLetter }).start()).rejects.toThrow('PUBSUB_DEAD_TOPIC');
});

describe.skipIf(!host)('on the emulator', () => {
  test('processes that start together create everything', async () => {
    const { start, settings, options } = project(host);
    await Promise.all([start(), start(), start()]);
    await expect.poll(() => failures(options)).toEqual([]);
    const topics = `projects/${options.projectId}/topics`;
    const common = { retryPolicy: { minimumBackoff: { seconds: '10' } }, expirationPolicy: { ttl: null } };
    expect(await settings('payments-workers')).toMatchObject({
      ...common,
      topic: `${topics}/payments`,
      deadLetterPolicy: { deadLetterTopic: `${topics}/payments-dead`, maxDeliveryAttempts: 5 },
    });
    expect(await settings('payments-dead-review')).toMatchObject({
      ...common,
      topic: `${topics}/payments-dead`,
      deadLetterPolicy: null,
    });
    expect(await failures(options)).toEqual([]);
  });

  test('a subscription that operations made gets the dead-letter policy and keeps the rest', async () => {
    const { start, provision, settings } = project(host);
    await provision({
      ackDeadlineSeconds: 42,
      labels: { team: 'ops' },
      enableMessageOrdering: true,
      retryPolicy: { minimumBackoff: { seconds: 3 }, maximumBackoff: { seconds: 7 } },
    });
    const before = await settings('payments-workers');
    await start();
    expect(await settings('payments-workers')).toEqual({
      ...before,
      deadLetterPolicy: expect.objectContaining({ maxDeliveryAttempts: 5 }),
    });
  });

  test('with dead-lettering off, only the payments subscription is made', async () => {
    const { start, pubsub } = project(host, { deadLetter: null });
    await start();
    const [subscriptions] = await pubsub.getSubscriptions();
    expect(subscriptions.map(({ metadata }) => metadata?.deadLetterPolicy)).toEqual([null]);
  });

  test('a subscription on another topic, or a name that Pub/Sub refuses, stops the start', async () => {
    const { start, provision } = project(host);
    await provision();
    await expect(start({ topic: 'orders' })).rejects.toThrow(/attached to \S+payments, not \S+orders/);
    await expect(start({ subscription: 'x' })).rejects.toThrow('Check the PUBSUB_* settings');
  });

  test.each([
    [{ CreateTopic: DENIED }, /may not create \S+payments-dead .*roles\/pubsub.editor/],
    [{ CreateSubscription: DENIED }, /may not create \S+payments-dead-review .*roles\/pubsub.editor/],
    [{ UpdateSubscription: DENIED }, /may not write the dead-letter policy .*roles\/pubsub.editor/],
    [{ TestIamPermissions: mayNotPull }, /may not pull .*roles\/pubsub.subscriber/],
    [{ GetSubscription: DENIED, TestIamPermissions: mayNotPull }, /may not pull .*roles\/pubsub.subscriber/],
  ])('a missing permission names the role (%#)', async (rules, message) => {
    const { emulatorHost } = await gate(host, rules);
    const { start, provision } = project(host);
    await provision();
    await expect(start({ emulatorHost })).rejects.toThrow(message);
  });

  test('the subscriber role is enough for what is already set up', async () => {
    const { emulatorHost, calls } = await gate(host, {
      GetSubscription: DENIED,
      TestIamPermissions: mayPull,
    });
    const { start, publish, seen } = project(host);
    await (await start()).stop();
    seen.beats = 0;
    await start({ emulatorHost });
    await publish('one');
    await expect.poll(() => seen.messages.length > 0 && seen.beats > 0).toBe(true);
    expect(calls.filter((method) => /Create|Update|Topic/.test(method))).toEqual([]);
  });

  test('the check finds what is amiss and changes nothing', async () => {
    const { emulatorHost, calls, rules } = await gate(host);
    const { options, provision } = project(host);
    await provision();
    expect(await failures({ ...options, emulatorHost })).toMatchObject([
      { name: 'Pub/Sub payments-dead-review', detail: expect.stringContaining('does not exist') },
      { name: 'Pub/Sub payments-workers backoff' },
      {
        name: 'Pub/Sub payments-workers dead letters',
        fix: expect.stringContaining('--max-delivery-attempts=5'),
      },
    ]);
    expect(calls.filter((method) => !/^(Get|Test)/.test(method))).toEqual([]);
    rules.GetSubscription = Status.UNAVAILABLE;
    expect(await failures({ ...options, emulatorHost })).toMatchObject([
      { name: 'Pub/Sub', detail: expect.stringContaining('No answer') },
    ]);
  });

  test("the check reads the service agent's roles", async () => {
    const agent = 'serviceAccount:service-123@gcp-sa-pubsub.iam.gserviceaccount.com';
    const { emulatorHost } = await gate(host, { GetIamPolicy: policy('roles/pubsub.publisher', agent) });
    const { options, start } = project(host);
    await start();
    expect(await failures({ ...options, emulatorHost })).toMatchObject([
      { fix: expect.stringMatching(/payments-workers --role=roles\/pubsub.subscriber/) },
    ]);
  });
});
