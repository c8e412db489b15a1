import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { green } from '../monitoring/rig.js';
import { startPakka, type Pakka } from '../support/pakka.js';
import { runCommand, type Env } from '../support/process.js';
import { freshDatabase, freshNamespace } from '../support/servers.js';

let pakka: Pakka;
beforeAll(async () => green((pakka = await startPakka())));
afterAll(() => pakka.stop());

async function doctor(changes: Env = {}) {
  const { exitCode, stdout } = await runCommand({ ...pakka.env, ...changes }, 'doctor', '--json');
  const { ok, checks } = JSON.parse(stdout);
  expect(exitCode).toBe(ok ? 0 : 1);
  const said = (wanted: string): Record<string, string> =>
    Object.fromEntries(
      checks
        .filter(({ result }: any) => result === wanted)
        .map(({ name, detail, fix }: any) => [name, `${detail} ${fix}`]),
    );
  return { ok, stdout, passed: Object.keys(said('ok')), warned: said('warning'), failed: said('failed') };
}
const says = (words: string) => expect.stringContaining(words);

describe.concurrent('pakka doctor', () => {
  test('passes a sound installation, in words too', async () => {
    const { exitCode, stdout } = await pakka.command('doctor');
    expect([exitCode, stdout.split('\n').at(-1)]).toEqual([0, 'No check failed.']);
    expect([...stdout.matchAll(/^ok +(.+?) {2}/gm)].map(([, name]) => name)).toEqual([
      ...[
        'Settings',
        'Postgres',
        'Durability',
        'Schema',
        'Policy',
        'Health',
        'Temporal',
        'Search attributes',
      ],
      ...['Task queue pakka', 'Task queue pakka-bank', 'Task queue pakka-app'],
      ...['Schedule process-events', 'Schedule recover-payments', 'Schedule audit-consistency'],
      ...['Provider razorpay', 'Provider stripe'],
    ]);
  });

  test('names wrong keys without quoting them, and settings that are not in force', async () => {
    const { failed, warned, stdout } = await doctor({
      RAZORPAY_KEY_SECRET: 'a-wrong-secret',
      STRIPE_SECRET_KEY: 'sk_test_a-wrong-secret',
      BANK_HOLD: '45s',
    });
    expect(failed).toEqual({ 'Provider razorpay': says('refused'), 'Provider stripe': says('refused') });
    expect(warned.Policy).toContain('BANK_HOLD is 45s here and 0.4s in force');
    expect(stdout).not.toContain('a-wrong-secret');
  });

  test('says what a new installation lacks', async () => {
    const options = encodeURIComponent('-c synchronous_commit=off -c default_transaction_read_only=on');
    const { failed, warned } = await doctor({
      DATABASE_URL: `${await freshDatabase()}?options=${options}`,
      TEMPORAL_NAMESPACE: (await freshNamespace()).namespace,
    });
    expect(failed).toMatchObject({
      Postgres: says('read-only'),
      Durability: says('synchronous_commit is off'),
      Schema: says('pakka migrate'),
      'Task queue pakka': says('worker role'),
      'Task queue pakka-app': says('worker role'),
      'Schedule recover-payments': says('does not exist'),
    });
    expect(warned['Search attributes']).toContain('search-attribute create');
  });

  test('goes on to Postgres when a setting is bad', async () => {
    const { failed, passed } = await doctor({ BANK_HOLD: '30' });
    expect(failed).toEqual({ Settings: says('BANK_HOLD must be a duration') });
    expect(passed).toContain('Schema');
  });

  test('names a namespace that does not exist', async () => {
    expect((await doctor({ TEMPORAL_NAMESPACE: 'nowhere' })).failed).toEqual({ Temporal: says('nowhere') });
  });

  test('ends, naming each part, when everything hangs', async ({ onTestFinished }) => {
    const mute = createServer((socket) => socket.on('error', () => undefined).resume()).listen(
      0,
      '127.0.0.1',
    );
    onTestFinished(() => void mute.close());
    await once(mute, 'listening');
    const address = `127.0.0.1:${(mute.address() as AddressInfo).port}`;
    const { failed, stdout } = await doctor({
      DATABASE_URL: `postgres://pakka:the-password@${address}/pakka`,
      TEMPORAL_ADDRESS: address,
      RAZORPAY_API_URL: `http://${address}`,
      STRIPE_API_URL: `http://${address}`,
      PUBSUB_PROJECT_ID: 'mute-project',
      PUBSUB_EMULATOR_HOST: address,
    });
    expect(Object.keys(failed)).toEqual([
      'Postgres',
      'Temporal',
      'Provider razorpay',
      'Provider stripe',
      'Pub/Sub',
    ]);
    expect(stdout).not.toContain('the-password');
  });
});

test('pakka doctor fails on a paused schedule and a stall, and warns of the brake', async () => {
  await pakka.temporal.schedule.getHandle('audit-consistency').pause();
  await pakka.sql(`update pakka.heartbeats set at = at - interval '1 day' where name = 'audit-consistency'`);
  await pakka.command('pause', '--by', 'asha');
  const { failed, warned } = await doctor();
  expect(failed).toEqual({ Health: says('job_overdue'), 'Schedule audit-consistency': says('--unpause') });
  expect(warned.Pause).toContain('asha');
});
