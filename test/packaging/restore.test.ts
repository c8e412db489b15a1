import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { postgresAccount } from '../../src/cli/stack/postgres-account.js';
import { postgresPrograms } from '../../src/cli/stack/postgres-programs.js';
import { chargeRequest, startPakka } from '../support/pakka.js';
import { runCommand } from '../support/process.js';
import { freshDatabase, freshNamespace } from '../support/servers.js';
import { until } from '../support/until.js';
import { emptyFolder } from './program.js';

test.for([
  ['done as the production page says', true],
  ['even with no `pakka recover`', false],
] as const)(
  'a restore, %s, finds the charges made since the backup and moves nothing twice',
  { timeout: 180_000 },
  async ([, recovers], context) => {
    const dump = join(await emptyFolder(context), 'pakka.dump');
    const programs = await postgresPrograms(await postgresAccount(), undefined, () => undefined);
    const pakka = await startPakka({ BANK_HOLD: '10m' });
    context.onTestFinished(() => pakka.stop());
    const [paidLater, refundedLater] = [await pakka.book(), await pakka.book()];
    await pakka.bank.pay({ bookingId: refundedLater.id });
    await pakka.reaches(refundedLater.id, 'confirmed');
    // The bank's answer to the second of each pair stays pending, as a real recurring debit does for a day.
    const requests = () =>
      ['razorpay', 'stripe'].flatMap((provider) =>
        ['token_charged', 'token_held'].map((token) => chargeRequest(token, { provider })),
      );
    const [open, lost] = [requests(), requests()];
    const submit = (bodies: object[]) =>
      Promise.all(bodies.map((body) => pakka.app('POST', '/v1/charges', body)));
    const held = (bookingId: string) =>
      Promise.resolve(
        pakka.processes
          .at(-1)!
          .logs.some(({ workflowId, answer }) => workflowId === `payment-${bookingId}` && answer === 'held'),
      );
    const answered = async () => {
      for (const { id, card } of [...open, ...lost]) {
        if (card.token === 'token_charged') await pakka.reaches(id, 'confirmed');
        else await until(() => held(id), true);
      }
    };
    await pakka.command('pause');
    await submit(open);
    for (const { id } of open) await pakka.reaches(id, 'pending');
    await execa(join(programs, 'pg_dump'), [
      '--format=custom',
      '--schema=pakka',
      '--schema=pakka_finance',
      '--file',
      dump,
      pakka.env.DATABASE_URL!,
    ]);

    await pakka.command('resume');
    await pakka.bank.pay({ bookingId: paidLater.id });
    await pakka.app('POST', `/v1/bookings/${refundedLater.id}/cancel`, {});
    await submit(lost);
    await pakka.reaches(refundedLater.id, { payment: { status: 'refunded' } });
    await answered();
    await pakka.quiet();
    await pakka.processes[0]!.stop();
    const before = await pakka.bank.books();

    const restored = {
      DATABASE_URL: await freshDatabase(),
      TEMPORAL_NAMESPACE: (await freshNamespace()).namespace,
    };
    await execa(join(programs, 'pg_restore'), [
      '--no-owner',
      '--single-transaction',
      '--dbname',
      restored.DATABASE_URL,
      dump,
    ]);
    const run = async (...args: string[]) => {
      const { exitCode, stdout, stderr } = await runCommand({ ...pakka.env, ...restored }, ...args);
      expect(exitCode, stdout + stderr).toBe(0);
    };
    await run('pause');
    if (recovers) await run('recover');
    await pakka.start('api,worker', restored);
    if (recovers) {
      await pakka.reaches(paidLater.id, 'confirmed');
      await pakka.reaches(refundedLater.id, { status: 'cancelled', payment: { status: 'refunded' } });
      const [charge] = (await pakka.bank.books({ bookingId: lost[0]!.id })).payments;
      await pakka.caseOf({ reason: 'unmatched_payment', paymentId: charge!.id });
      await run('audit');
    }
    await run('resume');
    await submit(lost);
    await answered();
    await until(pakka.reviews, []);
    expect(await pakka.bank.books()).toEqual(before);
  },
);
