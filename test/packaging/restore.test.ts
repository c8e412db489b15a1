import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { postgresAccount } from '../../src/cli/stack/postgres-account.js';
import { postgresPrograms } from '../../src/cli/stack/postgres-programs.js';
import { startPakka } from '../support/pakka.js';
import { runCommand } from '../support/process.js';
import { freshDatabase, freshNamespace } from '../support/servers.js';
import { emptyFolder } from './program.js';

test(
  'a restore, done as the production page says, learns what moved since the backup and moves nothing twice',
  { timeout: 180_000 },
  async (context) => {
    const dump = join(await emptyFolder(context), 'pakka.dump');
    const programs = await postgresPrograms(await postgresAccount(), undefined, () => undefined);
    const pakka = await startPakka();
    context.onTestFinished(() => pakka.stop());
    const [paidLater, refundedLater] = [await pakka.book(), await pakka.book()];
    await pakka.bank.pay({ bookingId: refundedLater.id });
    await pakka.reaches(refundedLater.id, 'confirmed');
    await execa(join(programs, 'pg_dump'), [
      '--format=custom',
      '--schema=pakka',
      '--schema=pakka_finance',
      '--file',
      dump,
      pakka.env.DATABASE_URL!,
    ]);

    await pakka.bank.pay({ bookingId: paidLater.id });
    await pakka.app('POST', `/v1/bookings/${refundedLater.id}/cancel`, {});
    const chargedLater = await pakka.charge('token_charged');
    await pakka.reaches(refundedLater.id, { payment: { status: 'refunded' } });
    await pakka.reaches(chargedLater, 'confirmed');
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
    await run('recover');
    await pakka.start('api,worker', restored);
    await pakka.reaches(paidLater.id, 'confirmed');
    await pakka.reaches(refundedLater.id, { status: 'cancelled', payment: { status: 'refunded' } });
    const [charge] = (await pakka.bank.books({ bookingId: chargedLater })).payments;
    await pakka.caseOf({ reason: 'unmatched_payment', paymentId: charge!.id });
    await run('audit');
    await run('resume');
    expect(await pakka.bank.books()).toEqual(before);
  },
);
