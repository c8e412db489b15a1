import { cp, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startPakka, unique } from '../support/pakka.js';
import { serve } from '../support/process.js';
import { sharedEmulator } from '../support/servers.js';
import { until } from '../support/until.js';
import { green, holdsFor, red, statusOf } from './rig.js';

const STALL_AFTER = '3s';

/** A copy of the build whose `PaymentToBooking` has a bug, as after a bad deploy. */
async function brokenBuild(folder: string) {
  await cp('dist', join(folder, 'dist'), { recursive: true });
  for (const name of ['node_modules', 'migrations', 'package.json'])
    await symlink(resolve(name), join(folder, name));
  const path = join(folder, 'dist/workflow-bundle.js');
  const bundle = await readFile(path, 'utf8');
  const broken = bundle.replace(
    /async function PaymentToBooking\(.*\) \{/,
    '$& throw new TypeError("a bug");',
  );
  expect(broken).not.toBe(bundle);
  await writeFile(path, broken);
  return join(folder, 'dist/cli/main.js');
}

describe.concurrent('/statusz', () => {
  test('is red with no worker, then with only the bank queue unpolled, and green once both are mended', async ({
    onTestFinished,
  }) => {
    const pakka = await startPakka({ STALL_AFTER }, 'api');
    onTestFinished(() => pakka.stop());
    const paid = await pakka.book();
    await pakka.bank.pay({ bookingId: paid.id });
    const { body } = await red(pakka, ['events_queued', 'job_never_ran']);
    expect(body.jobs).toEqual(
      ['process-events', 'recover-payments', 'audit-consistency'].map((name) => ({
        name,
        lastAt: null,
        overdue: true,
      })),
    );
    expect(JSON.stringify(body)).not.toMatch(/bk_|order_|pay_|50000/);
    expect((await pakka.send('/readyz', {})).status).toBe(200);

    await pakka.start('worker', { BANK_CONCURRENCY: '0' });
    await pakka.reaches(paid.id, 'confirmed');
    const charged = await pakka.charge('token_charged');
    // Recovery asks the bank, so it waits in that queue too.
    const stalled = await red(pakka, ['orders_due', 'job_never_ran']);
    expect(stalled.body.stalls[0].detail).toContain('task queues');
    const { checks } = JSON.parse((await pakka.command('doctor', '--json')).stdout);
    expect(checks.filter(({ name }: any) => name.startsWith('Task queue'))).toMatchObject([
      { result: 'ok' },
      { name: 'Task queue pakka-bank', result: 'failed', fix: expect.stringContaining('BANK_CONCURRENCY') },
      { result: 'ok' },
    ]);

    await pakka.start('worker');
    await pakka.reaches(charged, 'confirmed');
    await green(pakka);
  });

  test('is red while workflow tasks fail, and green once the code is mended', async ({ onTestFinished }) => {
    const pakka = await startPakka({ STALL_AFTER }, 'api');
    const folder = await mkdtemp(join(tmpdir(), 'pakka-broken-'));
    onTestFinished(() => pakka.stop().then(() => rm(folder, { recursive: true })));
    const broken = await serve(pakka.env, 'worker', 'started', await brokenBuild(folder));
    pakka.processes.push(broken);
    await green(pakka);

    const id = await pakka.charge('token_charged');
    await red(pakka, ['orders_due']);
    const failures = async () =>
      (await pakka.temporal.workflow.getHandle(`payment-${id}`).fetchHistory()).events!.map(
        (event) => event.workflowTaskFailedEventAttributes?.failure?.message,
      );
    await until(failures, expect.arrayContaining(['a bug']));

    await broken.stop();
    await pakka.start('worker');
    await pakka.reaches(id, 'confirmed');
    await green(pakka);
  });

  test('is red with only the subscriber stopped, and green once it is back', async ({
    onTestFinished,
    skip,
  }) => {
    const { host, off } = await sharedEmulator();
    if (off) skip(off);
    const pubSub = { PUBSUB_PROJECT_ID: unique('watch').replace('_', '-'), PUBSUB_EMULATOR_HOST: host };
    const pakka = await startPakka({ STALL_AFTER, ...pubSub }, 'api,worker');
    onTestFinished(() => pakka.stop());
    const subscriber = await pakka.start('subscriber');
    await green(pakka);
    await subscriber.stop();
    await red(pakka, ['subscriber_quiet']);
    await pakka.start('subscriber');
    await green(pakka);

    const { checks } = JSON.parse((await pakka.command('doctor', '--json')).stdout);
    expect(checks).toContainEqual(
      expect.objectContaining({ name: 'Pub/Sub payments-workers', result: 'ok' }),
    );
  });

  test('stays green for a held charge, an unpaid hold and a pause, and not for a case that nobody knows of', async ({
    onTestFinished,
  }) => {
    const pakka = await startPakka({ STALL_AFTER: '5s', BANK_HOLD: '1h', PROCESS_EVERY: '1h' });
    onTestFinished(() => pakka.stop());
    await pakka.book();
    const held = await pakka.charge('token_held');
    await until(() => pakka.status(`payment-${held}`), { lastAnswer: 'held' });
    await pakka.command('pause', '--by', 'asha');
    const waiting = await pakka.charge('token_charged');
    await green(pakka);
    await holdsFor(pakka, 6500, async () =>
      expect(await statusOf(pakka)).toMatchObject({ status: 200, causes: [] }),
    );
    const { body } = await statusOf(pakka);
    expect(body.paused).toEqual({ at: expect.any(String), detail: expect.stringContaining('pakka resume') });
    expect((await pakka.booking(waiting)).status).toBe('pending');

    await pakka.webhook('not JSON');
    await red(pakka, ['cases_untold']);
    await pakka.reviews();
    await green(pakka);
  });
});
