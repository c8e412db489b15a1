import { createHash } from 'node:crypto';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startSandbox, type SandboxOptions } from '../../src/sandbox/index.js';
import { adapter, answering, closedOrigin, DAY, KEYS, orderRequest, serve, soon } from '../providers/rig.js';

async function start(options: Partial<SandboxOptions> = {}) {
  const sandbox = await startSandbox({ ...KEYS, ...options });
  onTestFinished(() => sandbox.close());
  const razorpay = adapter('razorpay', sandbox.url);
  const delivered = () => expect.poll(async () => (await sandbox.controls.deliveries()).undelivered).toBe(0);
  return { ...sandbox, bank: sandbox.controls, razorpay, delivered };
}

async function receiver() {
  const bodies: string[] = [];
  const url = await serve((request, response) => {
    void request.toArray().then((chunks) => {
      bodies.push(Buffer.concat(chunks).toString());
      response.end();
    });
  });
  return { url, bodies };
}

const failedPayment = { amount: 500, outcome: 'failed' } as const;

describe('webhooks', () => {
  test('are tried at each target in turn until one acknowledges', async () => {
    const good = await receiver();
    const { bank, delivered } = await start({
      webhookUrl: [await closedOrigin(), await answering(503, ''), good.url],
    });
    await bank.pay(failedPayment);
    await delivered();
    expect(good.bodies).toHaveLength(1);
    expect((await bank.deliveries()).acknowledged).toEqual([
      createHash('sha256').update(good.bodies[0]!).digest('hex'),
    ]);
  });

  test('can be dropped, repeated and held back, one action at a time', async () => {
    const { url, bodies } = await receiver();
    const { bank } = await start({ webhookUrl: url });
    await bank.pay({ ...failedPayment, webhooks: 'drop' });
    await bank.pay({ ...failedPayment, webhooks: { delayMs: 600_000 } });
    await bank.pay({ ...failedPayment, webhooks: { repeat: 2 } });
    await expect.poll(() => bank.deliveries()).toMatchObject({ dropped: 1, undelivered: 1 });
    expect([bodies.length, new Set(bodies).size]).toEqual([3, 1]);
  });

  test('the same seed drops the same ones', async () => {
    const { url, bodies } = await receiver();
    const { bank, delivered } = await start({ webhookUrl: url });
    const run = async () => {
      await bank.configure({ webhookFaults: { drop: 0.5, reorder: 0.5, seed: 3 } });
      const ids: string[] = [];
      for (let n = 0; n < 20; n++) ids.push((await bank.pay(failedPayment)).id);
      await delivered();
      return ids.map((id) => bodies.some((body) => body.includes(id)));
    };
    const arrived = await run();
    expect(new Set(arrived)).toEqual(new Set([true, false]));
    expect(await run()).toEqual(arrived);
  });
});

describe('faults', () => {
  test('take turns, keep to their order, and can be cleared', async () => {
    const { bank, razorpay } = await start();
    const [mine, other] = [await bank.createOrder({ amount: 500 }), await bank.createOrder({ amount: 500 })];
    await bank.addFault({ orderId: mine.id, answer: 503, times: 2 });
    const standing = await bank.addFault({ orderId: mine.id, answer: 500 });
    for (const { id } of [mine, other, mine, mine, mine]) await razorpay.lookUp(id, soon()).catch(() => null);
    await bank.clearFaults(standing);
    await razorpay.lookUp(mine.id, soon());
    expect((await bank.calls()).map(({ answer }) => answer)).toEqual([
      503, 200, 200, 503, 500, 500, 200, 200,
    ]);
  });

  test('a card follows its script, and a held charge can settle by itself', async () => {
    const { bank, razorpay } = await start();
    const card = { customerId: 'cust_1', token: 'token_a' };
    const { id: orderRef } = await bank.createOrder({ amount: 500 });
    const settle = { afterMs: 10, to: 'captured' } as const;
    await bank.scriptCard({ token: card.token, answers: ['unreachable', { settle }, 'declined'] });
    for (let n = 0; n < 4; n++) {
      await razorpay
        .charge({ key: 'k', orderRef, amount: 500, currency: 'INR', card }, soon())
        .catch(() => null);
    }
    expect((await bank.calls({ token: card.token })).map(({ answer }) => answer)).toEqual([
      503, 200, 400, 400,
    ]);
    await expect.poll(async () => (await bank.books()).orders).toMatchObject([{ amountPaid: 500 }]);
  });
});

describe('refusals', () => {
  test('a control says what is wrong, and changes nothing', async () => {
    const { bank, url } = await start();
    const { id: paymentId } = await bank.pay({ amount: 500 });
    const before = await bank.books();
    await expect(bank.pay({ bookingId: 'nobody' })).rejects.toThrow('No order for booking nobody');
    await expect(bank.pay({ amount: 1.5 })).rejects.toThrow('amount');
    await expect(bank.movePayment({ paymentId, to: 'failed' })).rejects.toThrow(
      'captured cannot become failed',
    );
    await expect(bank.refund({ paymentId, amount: 501 })).rejects.toThrow('greater than what is left');
    expect((await fetch(`${url}/sandbox/pay`, { method: 'POST', body: '{"amount":5}' })).status).toBe(400);
    expect(await (await fetch(`${url}/sandbox/books`)).json()).toEqual(before);
  });

  test('both APIs refuse a field that they do not know', async () => {
    const { url } = await start();
    const { keyId, keySecret } = KEYS.razorpay;
    for (const authorization of [
      `Basic ${btoa(`${keyId}:${keySecret}`)}`,
      `Bearer ${KEYS.stripe.secretKey}`,
    ]) {
      const response = await fetch(`${url}/v1/refunds?colour=red`, { headers: { authorization } });
      expect([response.status, await response.text()]).toEqual([400, expect.stringContaining('colour')]);
    }
  });
});

test('the books and idempotency keys outlive a restart, and half a line', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'pakka-sandbox-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const stateFile = join(folder, 'new', 'books.jsonl');
  const first = await start({ stateFile });
  const { orderRef } = await first.razorpay.createOrder(orderRequest({ bookingId: 'bk_1' }), soon());
  const { id: paymentId } = await first.bank.pay({ bookingId: 'bk_1' });
  const refund = { orderRef, paymentId, amount: 100, currency: 'INR', operationId: 'operation_12345' };
  await first.razorpay.refund(refund, soon());
  const books = await first.bank.books();
  await first.close();
  appendFileSync(stateFile, '["payment",{"id');

  const second = await start({ stateFile });
  await second.razorpay.refund(refund, soon());
  expect(await second.bank.books({ bookingId: 'bk_1' })).toEqual(books);
  await second.bank.pay({ amount: 500 });
  await second.close();
  expect((await (await start({ stateFile })).bank.books()).payments).toHaveLength(2);
});

test('a page deep in 100,000 payments is the right one', async () => {
  const { bank, razorpay } = await start();
  const window = { from: Date.now() - 30 * DAY, to: Date.now() };
  const seeded = await bank.seed({ count: 100_000, ...window });
  const { items } = await razorpay.list({ kind: 'payments', ...window, cursor: '99950' }, soon());
  expect(items.map(({ orderRef }) => orderRef).reverse()).toEqual(
    seeded.slice(0, 50).map(({ orderId }) => orderId),
  );
});
