import { afterAll, beforeAll, expect, test } from 'vitest';
import { ALL_JOBS, succeeded, warm } from '../support/jobs.js';
import { startPakka, type Pakka } from '../support/pakka.js';
import { until } from '../support/until.js';

let pakka: Pakka;
beforeAll(async () => void (pakka = await startPakka({ PROCESS_EVERY: '1h' })));
afterAll(() => pakka.stop());

const schedule = (id: string) => pakka.temporal.schedule.getHandle(id);

test('each schedule is created and runs at once', async () => {
  await warm(pakka);
  for (const id of Object.keys(ALL_JOBS)) {
    const { spec, action } = await schedule(id).describe();
    expect(spec.intervals).toMatchObject([{ every: 3_600_000 }]);
    expect(action.workflowExecutionTimeout).toBe(180_000);
  }
});

test('a new interval updates that schedule alone, and an operator’s pause stays', async () => {
  await schedule('audit-consistency').pause('looking into it');
  await pakka.processes[0]!.stop('SIGTERM');
  const { logs } = await pakka.start(undefined, { AUDIT_EVERY: '2h' });
  await until(() => schedule('audit-consistency').describe(), {
    spec: { intervals: [{ every: 7_200_000 }] },
    state: { paused: true, note: 'looking into it' },
  });
  await until(() => logs.filter(({ scheduleId }) => scheduleId), [{ scheduleId: 'audit-consistency' }]);
});

test('a worker that is killed in mid-run holds the job up only until its heartbeat is missed', async () => {
  await pakka.bank.addFault({ operation: 'list', provider: 'razorpay', answer: 'hang', times: 1 });
  await schedule('recover-payments').trigger();
  await until(
    async () => (await pakka.bank.calls({ operation: 'list' })).some(({ answer }) => answer === 'hang'),
    true,
  );
  await pakka.processes.at(-1)!.stop('SIGKILL');
  const killed = new Date();
  await pakka.start();
  await until(() => succeeded(pakka, killed), { 'recover-payments': true });
});
