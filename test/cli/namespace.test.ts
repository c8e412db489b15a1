import { readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { statusOf } from '../monitoring/rig.js';
import { emptyFolder, startNode } from '../packaging/program.js';
import { startPakka, type Pakka } from '../support/pakka.js';
import { MAIN } from '../support/process.js';
import { temporalBinary } from '../support/servers.js';
import { until } from '../support/until.js';
import { doctorFailures, paidBooking, tryWorker } from './rig.js';

let first: Pakka;
let second: Pakka;
beforeAll(async () => {
  first = await startPakka();
  second = await startPakka({ TEMPORAL_NAMESPACE: first.env.TEMPORAL_NAMESPACE }, 'api');
  await first.reaches(await first.charge('token_charged'), 'confirmed');
});
afterAll(() => Promise.all([first.stop(), second.stop()]));

const causes = async (pakka: Pakka) => (await statusOf(pakka)).causes;

test('a second installation is refused, even on other task queues, and doctor says why', async () => {
  const elsewhere = { TEMPORAL_TASK_QUEUE: 'other', AUDIT_EVERY: '2h' };
  const [said, failures] = await Promise.all([tryWorker(second, elsewhere), doctorFailures(second, {})]);
  expect(said).toContain('another installation');
  expect(failures.Temporal).toContain('another installation');

  const { namespace } = first.temporal.options;
  const queue = { namespace, taskQueue: { name: 'other' } };
  expect((await first.temporal.workflowService.describeTaskQueue(queue)).pollers).toEqual([]);
  expect((await first.temporal.schedule.getHandle('process-events').describe()).action.taskQueue).toBe(
    'pakka',
  );
  expect(await second.sql('select policy from pakka.controls')).toMatchObject([
    { policy: { auditEveryMs: 3_600_000 } },
  ]);
  expect(await tryWorker(first, {})).toBe('started');
});

test('handed over as the production page says, the namespace is left by a worker that still runs', async () => {
  const page = readFileSync('docs/production.md', 'utf8');
  const [, commands] = /### Handing a namespace over[^]*?```sh\n([^]*?)```/.exec(page)!;
  const { TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE } = first.env;
  const PATH = `${dirname(temporalBinary())}:${process.env.PATH}`;
  // Frozen, so that it cannot claim the namespace again first.
  const { child } = first.processes[0]!;
  child.kill('SIGSTOP');
  await execa('sh', ['-ec', commands!], { env: { TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE, PATH } });
  const heir = await second.start('worker');
  child.kill('SIGCONT');

  await until(() => causes(first), expect.arrayContaining(['namespace_taken']));
  const left = await first.charge('token_charged');
  await second.reaches(await second.charge('token_charged'), 'confirmed');
  await second.reaches(await paidBooking(second), 'confirmed');
  await expect(first.temporal.workflow.getHandle(`payment-${left}`).describe()).rejects.toThrow('not found');

  // As after the loss of Temporal's data, there is now no claim.
  await heir.stop('SIGTERM');
  await first.temporal.schedule.getHandle('pakka-installation').delete();
  await first.reaches(left, 'confirmed');
  await until(() => causes(first), expect.not.arrayContaining(['namespace_taken']));
}, 150_000);

test(
  'pakka dev starts with settings left out, and with a new database',
  { timeout: 240_000 },
  async (context) => {
    const folder = await emptyFolder(context);
    async function run(settings: Record<string, string>) {
      const dev = startNode(context, folder, { PORT: '0', ...settings }, MAIN, 'dev');
      const said = await dev.says('Ctrl-C stops everything');
      await dev.stop();
      return said;
    }
    await run({ CONFIRM_URL: 'http://127.0.0.1:9/confirm', AUTO_REFUNDS_PER_HOUR: '0' });
    expect(await run({})).toContain('The booking is confirmed');
    for (const name of ['postgres', 'welcomed'])
      await rm(join(folder, '.pakka/sandbox', name), { recursive: true });
    expect(await run({ CONFIRM_URL: 'off' })).toContain('The booking is confirmed');
  },
);
