import { describe, expect, onTestFinished, test } from 'vitest';
import { NO_SUCH_ORDER } from '../../src/domain/orders/snapshot.js';
import type { ListQuery, Page } from '../../src/providers/provider.js';
import { adapter, DAY, failureOf, lookUpMany, NAMES, orderRequest, soon, unique, useSandbox } from './rig.js';

const unseen = { kind: 'rejected', code: NO_SUCH_ORDER };

describe.each(NAMES)('%s', (name) => {
  const rig = useSandbox(name);
  const statuses = async (orderId: string) =>
    (await rig.bank.books({ orderId })).payments.map(({ status }) => status);

  describe('orders', () => {
    test('an order carries the booking id and the notes, and can be found again', async () => {
      const request = orderRequest({ notes: { seat: 'A1' } });
      expect(await rig.provider.findOrder(request, soon())).toBeNull();
      const order = await rig.provider.createOrder(request, soon());

      expect((await rig.bank.books({ bookingId: request.bookingId })).orders).toMatchObject([
        { id: order.orderRef, amount: 50_000, currency: 'INR', notes: { seat: 'A1' } },
      ]);
      expect(await rig.provider.findOrder(request, soon())).toEqual(order);
      expect(await rig.provider.checkout(order.orderRef, soon())).toEqual(order.checkout);
    });

    test('an order whose reply was lost is found, behind 150 newer ones with longer receipts', async () => {
      const request = orderRequest({ createdAt: Date.now() - DAY });
      const { bookingId } = request;
      await rig.bank.addFault({ operation: 'createOrder', bookingId, answer: 'reset', acts: true });
      expect(await failureOf(rig.provider.createOrder(request, soon()))).toMatchObject({ kind: 'unknown' });
      for (let n = 0; n < 150; n++) await rig.order({ receipt: `${request.receipt}${n}` });

      const { orders } = await rig.bank.books({ bookingId });
      expect(orders).toHaveLength(1);
      expect(await rig.provider.findOrder(request, soon())).toMatchObject({ orderRef: orders[0]!.id });
    });

    test('a refused order names the field', async () => {
      expect(await failureOf(rig.order({ amount: 1 }))).toMatchObject({ kind: 'rejected', field: 'amount' });
    });
  });

  describe('looking up', () => {
    test('an unpaid order is reported, in as few requests as its provider allows', async () => {
      const orderId = await rig.order();
      expect(await rig.provider.lookUp(orderId, soon())).toMatchObject({
        orderRef: orderId,
        order: { paid: false },
        payments: [],
      });
      expect(await rig.bank.calls({ orderId, operation: 'lookUp' })).toHaveLength(name === 'stripe' ? 1 : 2);
    });

    test('gives every attempt, and every refund, failed ones too', async () => {
      const { orderRef, paymentId: failed } = await rig.paid('failed');
      const { id } = await rig.bank.pay({ orderId: orderRef });
      const refund = await rig.bank.refund({ paymentId: id, amount: 1000, status: 'failed' });

      const snapshot = await rig.provider.lookUp(orderRef, soon());
      expect(snapshot).toMatchObject({
        order: { amount: 50_000, currency: 'INR', paid: true },
        payments: [
          { id: failed, status: 'failed', failure: 'insufficient_funds', fee: null },
          { id, status: 'captured', amount: 50_000, failure: null, feeCurrency: 'INR', refundedHint: 0 },
        ],
        refunds: [{ id: refund.id, paymentId: id, status: 'failed', amount: 1000, operationId: null }],
      });
      expect(snapshot.payments[1]!.fee).toBeGreaterThan(0);
    });

    test('pages through more than a hundred payments and refunds', async () => {
      const orderId = await rig.order();
      for (let n = 0; n < 104; n++) await rig.bank.pay({ orderId, outcome: 'failed', webhooks: 'drop' });
      const { id: paymentId } = await rig.bank.pay({ orderId });
      for (let n = 0; n < 103; n++) await rig.bank.refund({ paymentId, amount: 100, webhooks: 'drop' });

      const { payments, refunds } = await rig.provider.lookUp(orderId, soon());
      expect([payments.length, new Set(refunds.map(({ id }) => id)).size]).toEqual([105, 103]);
    });

    test('a refunded payment stays captured, and a released one is voided', async () => {
      const [refunded, released] = [await rig.paid(), await rig.paid('authorized')];
      await rig.bank.refund({ paymentId: refunded.paymentId });
      await rig.bank.movePayment({ paymentId: released.paymentId, to: 'voided' });

      expect(await rig.provider.fetchPayment(refunded.paymentId, soon())).toMatchObject({
        orderRef: refunded.orderRef,
        payments: [{ status: 'captured', refundedHint: 50_000 }],
      });
      expect((await rig.provider.lookUp(released.orderRef, soon())).payments).toMatchObject([
        { status: 'voided' },
      ]);
    });

    test('a payment with no order stands for itself', async () => {
      const { id } = await rig.bank.pay({ provider: name, amount: 700 });
      await rig.bank.refund({ paymentId: id });
      expect(await rig.provider.lookUp(id, soon())).toMatchObject({
        orderRef: id,
        order: null,
        payments: [{ id, status: 'captured' }],
        refunds: [{ amount: 700 }],
      });
    });

    test('an order that does not exist is rejected', async () => {
      const missing = `${await rig.order()}x`;
      expect(await failureOf(rig.provider.lookUp(missing, soon()))).toEqual(unseen);
    });
  });

  describe('looking up many', () => {
    const many = useSandbox(name);
    const answered = async (...args: [Parameters<typeof lookUpMany>[1], number?]) => [
      ...(await lookUpMany(many.provider, ...args)).keys(),
    ];
    const requests = async () => (await many.bank.calls({})).length;

    async function alone(orderRef: string) {
      const snapshot = await many.provider.lookUp(orderRef, soon());
      const origins = [...(snapshot.origins ?? []), ...(await many.provider.findOrigins(snapshot, soon()))];
      return { ...snapshot, origins };
    }

    async function paidOrder(more: object = {}) {
      const { id: orderId } = await many.bank.createOrder({ provider: name, amount: 900, ...more });
      return { orderId, paymentId: (await many.bank.pay({ orderId, notes: { by: 'payer' } })).id };
    }

    test('gives exactly what a look-up and its origins would', async () => {
      const edited = await paidOrder({ receipt: 'cart 7', notes: { seat: 'A1' } });
      await many.bank.editOrder({ orderId: edited.orderId, notes: { seat: 'B2' } });
      const { orderRef: retried } = await many.paid('failed');
      await many.bank.pay({ orderId: retried });
      const orderRefs = [edited.orderId, retried, (await paidOrder()).orderId];
      if (name === 'stripe') {
        const through = {
          session: { clientReferenceId: 'cart 8' },
          paymentLink: { metadata: { show: '9' } },
        };
        orderRefs.push((await many.bank.payThroughStripe({ amount: 900, ...through })).orderId!);
      }

      const found = await lookUpMany(many.provider, { orderRefs });
      for (const orderRef of orderRefs) expect(found.get(orderRef)).toEqual(await alone(orderRef));
      expect(found.get(edited.orderId)?.order?.notes).toEqual({ seat: 'B2' });
      expect([...found.values()].flatMap(({ origins }) => origins!.map(({ type }) => type))).toEqual(
        name === 'stripe' ? ['checkout_session', 'payment_link'] : ['order'],
      );
    });

    test('leaves out what is not plainly paid or needs more, and gives the rest', async () => {
      const [plain, refunded, refundFailed] = [await paidOrder(), await paidOrder(), await paidOrder()];
      await many.bank.refund({ paymentId: refunded.paymentId, amount: 100 });
      await many.bank.refund({ paymentId: refundFailed.paymentId, status: 'failed' });
      const through =
        name === 'stripe'
          ? [await many.bank.payThroughStripe({ amount: 900, session: {}, invoice: { number: '1' } })]
          : await Promise.all(
              (['payment_link', 'invoice', 'subscription'] as const).map((type) =>
                many.bank.payThrough({ type, amount: 900 }),
              ),
            );
      const orderRefs = [
        ...[plain, refunded, refundFailed, ...through].map(({ orderId }) => orderId!),
        (await many.bank.pay({ provider: name, amount: 700 })).id,
        (await many.paid('authorized')).orderRef,
        (await many.paid('failed')).orderRef,
        await many.order(),
        `${plain.orderId}x`,
      ];
      expect(await answered({ orderRefs })).toEqual([plain.orderId]);
    });

    test('reads a hundred a request, no further than it must, and no further than its budget', async () => {
      const [from, to] = [Date.UTC(2024, 0, 1), Date.UTC(2024, 0, 1, 0, 10)];
      const seeded = await many.bank.seed({ provider: name, count: 450, from, to });
      const orderRefs = seeded.slice(200).map(({ orderId }) => orderId);
      const otherLists = name === 'stripe' ? 3 : 1;

      const before = await requests();
      expect((await answered({ orderRefs, from, to })).sort()).toEqual(orderRefs.toSorted());
      expect((await requests()) - before).toBe(3 + otherLists);

      const some = await answered({ orderRefs, from, to }, 2);
      // Stripe's next page could hold an earlier charge of the last intent.
      expect(some).toHaveLength(name === 'stripe' ? 199 : 200);
      expect((await requests()) - before).toBe(5 + 2 * otherLists);
    });

    test('an order is not given without an earlier payment that is on a later page', async () => {
      const [from, to] = [Date.now() - 3 * DAY, Date.now() - 2 * DAY];
      const { id: orderId } = await many.bank.createOrder({ provider: name, amount: 900, createdAt: from });
      await many.bank.pay({ orderId, outcome: 'failed', createdAt: from });
      await many.bank.seed({ provider: name, count: 120, from: from + 1000, to: to - 1000 });
      await many.bank.pay({ orderId, createdAt: to });

      const query = { orderRefs: [orderId], from, to };
      expect(await answered(query, 1)).toEqual([]);
      expect((await lookUpMany(many.provider, query)).get(orderId)).toEqual(await alone(orderId));
    });

    test("a list that fails is an error, and another account's shows nothing", async () => {
      const orderRefs = [(await paidOrder()).orderId];
      onTestFinished(() => many.bank.clearFaults());
      await many.bank.addFault({ operation: 'list', answer: 429, retryAfter: 2, times: 1 });
      expect(await failureOf(answered({ orderRefs }))).toEqual({
        kind: 'unreachable',
        code: 'http_429',
        retryAfterMs: 2000,
      });
      await many.bank.addFault({ otherAccount: true });
      expect(await answered({ orderRefs })).toEqual([]);
    });

    test('nothing is given when the budget ends before the refunds do', async () => {
      const [from, to] = [Date.UTC(2022, 0, 1), Date.UTC(2022, 0, 1)];
      const [plain, refunded] = await many.bank.seed({ provider: name, count: 2, from, to });
      for (let n = 0; n < 101; n++)
        await many.bank.refund({ paymentId: refunded!.paymentId, amount: 100, webhooks: 'drop' });
      const query = { orderRefs: [plain!.orderId], from, to };
      expect(await answered(query, 1)).toEqual([]);
      expect(await answered(query, 2)).toEqual(query.orderRefs);
    });
  });

  describe('keys', () => {
    async function addFault(fault: Parameters<typeof rig.bank.addFault>[0]) {
      const { id } = await rig.bank.addFault(fault);
      const clear = () => rig.bank.clearFaults({ id });
      onTestFinished(clear);
      return clear;
    }

    test('the fingerprint follows the key and the address, and holds no secret', () => {
      const { keyFingerprint } = rig.provider;
      expect(adapter(name, rig.url, { webhookSecrets: ['x'] }).keyFingerprint).toBe(keyFingerprint);
      const otherKeys = adapter(name, rig.url, { keyId: 'rzp_test_2', secretKey: 'sk_test_2' });
      expect(otherKeys.keyFingerprint).not.toBe(keyFingerprint);
      expect(adapter(name).keyFingerprint).not.toBe(keyFingerprint);
      expect(keyFingerprint).toMatch(/^[\w-]{11}$/);
      expect(keyFingerprint).not.toMatch(/secret|sk_test/);
    });

    test('an order, or a payment with no order, is checked in one request', async () => {
      const alone = await rig.bank.pay({ provider: name, amount: 700 });
      for (const orderId of [await rig.order(), alone.id]) {
        await expect(rig.provider.checkOrder(orderId, soon())).resolves.toBeUndefined();
        expect(await rig.bank.calls({ orderId, operation: 'lookUp' })).toHaveLength(1);
      }
    });

    test("another account's keys see nothing and move nothing, while webhooks still come", async () => {
      const charge = await rig.chargeRequest('token_charged');
      const clear = await addFault({ otherAccount: true });
      const paid = await rig.paid();
      const alone = await rig.bank.pay({ provider: name, amount: 700 });

      for (const orderRef of [charge.orderRef, paid.orderRef, alone.id]) {
        expect(await failureOf(rig.provider.checkOrder(orderRef, soon()))).toEqual(unseen);
        expect(await failureOf(rig.provider.lookUp(orderRef, soon()))).toEqual(unseen);
      }
      const query = { kind: 'payments', from: 0, to: Date.now(), cursor: null } as const;
      expect(await rig.provider.list(query, soon())).toEqual({ items: [], unreadable: [], next: null });
      expect(await failureOf(rig.provider.charge(charge, soon()))).toMatchObject({ kind: 'rejected' });
      expect(await failureOf(rig.provider.refund(paid, soon()))).toMatchObject({ kind: 'unreachable' });
      expect(await statuses(charge.orderRef)).toEqual([]);
      expect(await rig.reportsHeard(paid.orderRef)).not.toEqual([]);

      await clear();
      expect(await rig.provider.lookUp(paid.orderRef, soon())).toMatchObject({
        payments: [{ status: 'captured' }],
        refunds: [],
      });
    });

    test('a read that is refused before a refund is no refusal of the refund', async () => {
      const request = await rig.paid();
      const clear = await addFault({ operation: ['lookUp', 'transfers'], otherAccount: true });
      expect(await failureOf(rig.provider.refund(request, soon()))).toMatchObject({ kind: 'unreachable' });
      await clear();
      expect((await rig.provider.refund(request, soon())).refunds).toHaveLength(1);
    });

    test('a fault can hide an order from look-ups alone', async () => {
      const request = await rig.paid('authorized');
      await addFault({ operation: 'lookUp', otherAccount: true });
      expect(await failureOf(rig.provider.lookUp(request.orderRef, soon()))).toEqual(unseen);
      expect((await rig.provider.capture(request, soon())).payments).toMatchObject([{ status: 'captured' }]);
    });

    test.each([
      [429, 'unreachable'],
      [503, 'unreachable'],
      [500, 'unknown'],
    ])('a %i says nothing of the keys', async (answer, kind) => {
      const orderId = await rig.order();
      await addFault({ operation: 'lookUp', orderId, answer });
      const failure = { kind, code: `http_${answer}` };
      expect(await failureOf(rig.provider.checkOrder(orderId, soon()))).toEqual(failure);
      expect(await failureOf(rig.provider.lookUp(orderId, soon()))).toEqual(failure);
    });
  });

  describe('listing', () => {
    async function scan(query: Omit<ListQuery, 'cursor'>) {
      const pages: Page[] = [];
      do pages.push(await rig.provider.list({ ...query, cursor: pages.at(-1)?.next ?? null }, soon()));
      while (pages.at(-1)!.next !== null);
      return pages;
    }

    test('gives exactly the window, both ends included, at one request a page', async () => {
      const start = Date.UTC(2024, 0, 1);
      const seeded = await rig.bank.seed({ provider: name, count: 300, from: start, to: start + 299_000 });
      const before = (await rig.bank.calls({ operation: 'list' })).length;

      const pages = await scan({ kind: 'payments', from: start + 10_900, to: start + 258_100 });
      const listed = pages.flatMap(({ items }) => items.map((item) => [item.orderRef, item.payments[0]!.id]));
      expect(listed.reverse()).toEqual(seeded.slice(10, 260).map((one) => [one.orderId, one.paymentId]));
      expect((await rig.bank.calls({ operation: 'list' })).length - before).toBe(3);
    });

    test('one odd entry does not stop the rest', async () => {
      const createdAt = Date.UTC(2023, 0, 1);
      await rig.bank.seed({ provider: name, count: 2, to: createdAt });
      const odd = await rig.bank.pay({ provider: name, amount: 500, createdAt: 1000, webhooks: 'drop' });
      const page = await rig.provider.list(
        { kind: 'payments', from: 0, to: createdAt, cursor: null },
        soon(),
      );

      expect(page.items).toHaveLength(2);
      // Razorpay lists nothing from before the year 2000.
      expect(page.unreadable.map(({ id }) => id)).toEqual(name === 'stripe' ? [odd.id] : []);
    });

    test('gives refunds and disputes by their own creation time', async () => {
      const { id: paymentId } = await rig.bank.pay({
        provider: name,
        amount: 900,
        createdAt: Date.now() - 9 * DAY,
      });
      const refund = await rig.bank.refund({ paymentId, amount: 100 });
      const dispute = await rig.bank.openDispute({ paymentId });
      const itemsOf = async (kind: ListQuery['kind'], to: number) =>
        (await scan({ kind, from: to - DAY, to })).flatMap(({ items }) => items);

      expect((await itemsOf('refunds', Date.now()))[0]!.refunds).toMatchObject([
        { id: refund.id, paymentId },
      ]);
      expect((await itemsOf('disputes', Date.now()))[0]!.disputes).toMatchObject([
        { id: dispute.id, paymentId },
      ]);
      expect(await itemsOf('disputes', Date.now() - DAY)).toEqual([]);
    });
  });

  describe('charging a saved card', () => {
    test.each([
      ['token_charged', 'captured'],
      ['pm_authorized', 'authorized'],
      ['token_held_7', 'pending'],
    ])('%s is reported %s', async (token, status) => {
      const request = await rig.chargeRequest(token);
      expect(await rig.provider.charge(request, soon())).toMatchObject({
        orderRef: request.orderRef,
        payments: [{ status, amount: 50_000, currency: 'INR' }],
      });
      expect(await statuses(request.orderRef)).toEqual([status]);
    });

    test.each([
      [
        'declined',
        { kind: 'declined', code: 'insufficient_funds', paymentId: expect.any(String) },
        ['failed'],
      ],
      ['unreachable', { kind: 'unreachable', code: 'http_503' }, []],
      ['rate_limited', { kind: 'unreachable', code: 'http_429', retryAfterMs: 1000 }, []],
      ['error', { kind: 'unknown', code: 'http_500' }, []],
      ['silent', { kind: 'unknown', code: 'timeout' }, []],
      ['hang', { kind: 'unknown', code: 'timeout' }, ['captured']],
      ['lost_reply', { kind: 'unknown', code: 'connection_lost' }, ['captured']],
    ])('%s is sent once and fails as %o', async (answer, failure, taken) => {
      const request = await rig.chargeRequest(`token_${answer}`);
      const giveUp = new AbortController();
      const charging = failureOf(rig.provider.charge(request, giveUp.signal));
      const calls = () => rig.bank.calls({ orderId: request.orderRef, operation: 'charge' });
      await expect.poll(calls).toHaveLength(1);
      if (failure.code === 'timeout') giveUp.abort();

      expect(await charging).toEqual(failure);
      expect(await calls()).toHaveLength(1);
      expect(await statuses(request.orderRef)).toEqual(taken);
    });

    test('a charge that lands after the caller left shows in a later look-up', async () => {
      const request = await rig.chargeRequest(unique('token'));
      await rig.bank.scriptCard({ token: request.card.token, answers: [{ latencyMs: 1000 }] });
      const giveUp = new AbortController();
      const charging = failureOf(rig.provider.charge(request, giveUp.signal));
      await expect
        .poll(() => rig.bank.calls({ token: request.card.token }))
        .toMatchObject([{ answer: null }]);
      giveUp.abort();

      expect(await charging).toMatchObject({ kind: 'unknown' });
      await expect
        .poll(async () => (await rig.provider.lookUp(request.orderRef, soon())).payments)
        .toMatchObject([{ status: 'captured' }]);
    });

    test('our own bad keys are never a decline', async () => {
      const request = await rig.chargeRequest('token_declined');
      const stranger = adapter(name, rig.url, { keySecret: 'wrong', secretKey: 'sk_wrong' });
      expect(await failureOf(stranger.charge(request, soon()))).toEqual({
        kind: 'unreachable',
        code: 'bad_credentials',
      });
    });
  });

  describe('capturing', () => {
    test('captures, and reports the same when asked again', async () => {
      const request = await rig.paid('authorized');
      const expected = {
        orderRef: request.orderRef,
        payments: [{ id: request.paymentId, status: 'captured' }],
      };
      expect(await rig.provider.capture(request, soon())).toMatchObject(expected);
      expect(await rig.provider.capture(request, soon())).toMatchObject(expected);
      expect((await rig.bank.books({ orderId: request.orderRef })).orders).toMatchObject([
        { amountPaid: 50_000 },
      ]);
    });

    test('reports an authorization that has lapsed', async () => {
      const request = await rig.paid('authorized');
      await rig.bank.movePayment({ paymentId: request.paymentId, to: 'voided' });
      expect((await rig.provider.capture(request, soon())).payments).toMatchObject([{ status: 'voided' }]);
    });

    test('a refusal that leaves the payment authorized is an error', async () => {
      const request = { ...(await rig.paid('authorized')), amount: 60_000 };
      expect(await failureOf(rig.provider.capture(request, soon()))).toMatchObject({ kind: 'rejected' });
    });
  });

  describe('refunding', () => {
    const refundsOf = async (orderId: string) => (await rig.bank.books({ orderId })).refunds;

    test('a lost reply and a retry make one refund, which names its intent everywhere', async () => {
      const request = { ...(await rig.paid()), amount: 1000 };
      const { orderRef, operationId } = request;
      await rig.bank.addFault({
        operation: 'refund',
        orderId: orderRef,
        answer: 'reset',
        acts: true,
        times: 1,
      });
      expect(await failureOf(rig.provider.refund(request, soon()))).toMatchObject({ kind: 'unknown' });

      const expected = { orderRef, refunds: [{ operationId, amount: 1000, status: 'processed' }] };
      expect(await rig.provider.refund(request, soon())).toMatchObject(expected);
      expect(await rig.provider.lookUp(orderRef, soon())).toMatchObject(expected);
      expect(await rig.reportsHeard(orderRef)).toContainEqual(
        expect.objectContaining({ refunds: [expect.objectContaining({ operationId })] }),
      );
      expect(await refundsOf(orderRef)).toHaveLength(1);
    });

    test('a retry that overtakes the first try makes no second refund', async () => {
      const request = { ...(await rig.paid()), amount: 1000 };
      const filter = { operation: 'refund', orderId: request.orderRef } as const;
      await rig.bank.addFault({ ...filter, latencyMs: 1500, times: 1 });
      const first = rig.provider.refund(request, soon());
      await expect.poll(() => rig.bank.calls(filter)).toHaveLength(1);

      expect(await failureOf(rig.provider.refund(request, soon()))).toEqual({
        kind: 'unknown',
        code: 'http_409',
      });
      await first;
      expect(await refundsOf(request.orderRef)).toHaveLength(1);
    });

    test('a full refund is recognised after its key has lapsed', async () => {
      await rig.bank.configure({ keyLifetimeMs: 0 });
      onTestFinished(() => rig.bank.configure({ keyLifetimeMs: DAY }));
      const request = await rig.paid();
      const first = await rig.provider.refund(request, soon());
      expect(await rig.provider.refund(request, soon())).toEqual(first);
      expect(await rig.bank.calls({ operation: 'refund', orderId: request.orderRef })).toMatchObject([
        { answer: 200 },
        { answer: 400 },
      ]);
    });

    test('a pending refund can be followed to its end', async () => {
      const request = await rig.paid();
      await rig.bank.addFault({ orderId: request.orderRef, refundStatus: 'pending' });
      const [refund] = (await rig.provider.refund(request, soon())).refunds;
      expect(refund).toMatchObject({ status: 'pending', bankReference: null });

      await rig.bank.moveRefund({ refundId: refund!.id, to: 'processed' });
      expect((await rig.provider.lookUp(request.orderRef, soon())).refunds).toMatchObject([
        { id: refund!.id, status: 'processed', bankReference: expect.any(String) },
      ]);
    });

    test('more than is left is rejected', async () => {
      const request = await rig.paid();
      await rig.bank.refund({ paymentId: request.paymentId, amount: 100 });
      expect(await failureOf(rig.provider.refund(request, soon()))).toMatchObject({ kind: 'rejected' });
    });

    test("a linked account's share is taken back, once", async () => {
      const shares = [{ account: 'acc_creator', amount: 30_000 }];
      const { id: orderRef } = await rig.bank.createOrder({ provider: name, amount: 50_000, shares });
      const { id: paymentId } = await rig.bank.pay({ orderId: orderRef });
      const request = { orderRef, paymentId, amount: 50_000, currency: 'INR', operationId: unique('intent') };
      await rig.provider.refund(request, soon());
      await rig.provider.refund(request, soon());

      expect((await rig.bank.books({ orderId: orderRef })).transfers).toMatchObject([{ reversed: 30_000 }]);
      const calls = await rig.bank.calls({ orderId: orderRef, operation: 'refund' });
      expect(calls.map(({ answer }) => answer)).toEqual([200, 200]);
    });
  });

  describe('webhooks', () => {
    test('tell of a failure, a late authorization, the capture and the paid order', async () => {
      const { orderRef, paymentId } = await rig.paid('failed');
      await rig.bank.movePayment({ paymentId, to: 'authorized' });
      await rig.bank.movePayment({ paymentId, to: 'captured' });

      const snapshots = await rig.reportsHeard(orderRef);
      const told = snapshots.flatMap(({ payments }) => payments.map(({ id, status }) => `${id} ${status}`));
      expect(new Set(told)).toEqual(
        new Set(['failed', 'authorized', 'captured'].map((s) => `${paymentId} ${s}`)),
      );
      expect(snapshots.flatMap(({ order }) => order ?? [])).toMatchObject([{ amount: 50_000, paid: true }]);
    });

    test.each(['won', 'lost', 'closed'] as const)('tell of a dispute that is %s', async (to) => {
      const { orderRef, paymentId } = await rig.paid();
      const { id, respondBy } = await rig.bank.openDispute({ paymentId, amount: 400 });
      await rig.bank.moveDispute({ disputeId: id, to });

      const disputes = (await rig.reportsHeard(orderRef)).flatMap((snapshot) => snapshot.disputes);
      expect(disputes.map(({ status }) => status).sort()).toEqual(['open', to].sort());
      expect(disputes[0]).toMatchObject({
        id,
        paymentId,
        amount: 400,
        reason: 'fraudulent',
        respondBy: respondBy - (respondBy % 1000),
      });
    });
  });
});
