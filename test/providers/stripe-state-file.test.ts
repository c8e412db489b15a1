import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startSandbox } from '../../src/sandbox/index.js';
import { adapter, DAY, KEYS, soon } from './rig.js';

test('an intent in a state file of the first release can be charged, and its events outlast a restart', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'pakka-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const stateFile = join(folder, 'bank.jsonl');
  const money = { amount: 50_000, currency: 'INR' };
  const fields = {
    receipt: null,
    bookingId: null,
    customerId: 'cus_1',
    notes: {},
    shares: [],
    amountPaid: 0,
  };
  const order = { ...money, ...fields, id: 'pi_1', provider: 'stripe', createdAt: Date.now() };
  writeFileSync(stateFile, `${JSON.stringify(['order', order])}\n`);

  const first = await startSandbox({ ...KEYS, stateFile });
  const request = { ...money, key: 'send_1', orderRef: 'pi_1', card: { customerId: 'cus_1', token: 'pm_1' } };
  await adapter('stripe', first.url)
    .charge(request, soon())
    .finally(() => first.close());

  const second = await startSandbox({ ...KEYS, stateFile });
  onTestFinished(() => second.close());
  const window = { from: Date.now() - DAY, to: Date.now(), cursor: null };
  const captured = { orderRef: 'pi_1', payments: [{ status: 'captured', amount: 50_000 }] };
  expect((await adapter('stripe', second.url).changes!.list(window, soon())).items).toMatchObject([
    captured,
    captured,
  ]);
});
