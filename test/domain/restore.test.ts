import { describe, expect, test } from 'vitest';
import { cancelOnRequest } from '../../src/domain/bookings/cancellation.js';
import { holdNote, readHoldNote } from '../../src/domain/bookings/hold-note.js';
import { fingerprintOf, register, resumeCharge } from '../../src/domain/bookings/registration.js';
import type { PaymentStatus, RefundFact } from '../../src/domain/orders/snapshot.js';
import { openCasesOf } from '../../src/domain/reviews/cases.js';
import { barePayment, snapshotOf } from '../../src/providers/snapshots.js';
import { rebuild, type FoundOrder } from '../../src/recovery/restore/rebuild.js';
import { PRICE } from './model/bank.js';
import { bookingRequest, HOUR, Ledger, MINUTE } from './model/ledger.js';

const noted = { bookingId: 'bk_1', receipt: 'pakka_1', amount: PRICE, currency: 'INR' };

function scene() {
  const ledger = new Ledger();
  const { context } = ledger;
  const advance = () => {
    context.now += 1;
    ledger.updateOrders('workflow', (draft) => (draft.checkedAt = context.now));
  };
  return {
    ...{ ledger, context, advance },
    pay(createdAt = context.now, status: PaymentStatus = 'captured', id = 'pay_1') {
      const payments = [barePayment({ id, status, amount: PRICE, currency: 'INR', createdAt })];
      ledger.hear(snapshotOf('order_1', { payments }));
    },
    refund(fact: Partial<RefundFact>) {
      const usual = { id: 'rfnd_1', paymentId: 'pay_1', status: 'processed', amount: 200 } as const;
      const rest = {
        currency: 'INR',
        operationId: 'pakka_lost_operation',
        bankReference: null,
        createdAt: context.now,
      };
      ledger.hear(snapshotOf('order_1', { refunds: [{ ...usual, ...rest, ...fact }] }));
    },
    cancel: (amount: number | null) =>
      ledger.updateOrders('workflow', (draft) => cancelOnRequest(draft, draft.booking!, amount, context)),
    closeAt(closesAt: number) {
      context.takeSeats = (_id, _seats, { at }) => (at >= closesAt ? 'closed' : 'taken');
    },
    rebuild(isCharge: boolean, listedUntil: number | null = context.now) {
      const hold = { fingerprint: 'f', isCharge, holdSeconds: 600, seats: 1, resourceId: 'show' };
      const where = { provider: 'bank', ref: 'order_1', seenWith: 'keys', createdAt: context.now - HOUR };
      const found: FoundOrder = { ...noted, ...where, attempts: 0, hold };
      ledger.updateOrders('catch-up', (draft) => rebuild(draft, found, listedUntil, context));
    },
    booking: () => ledger.order.booking,
    calls: () => ledger.order.operations.filter(({ state }) => state === 'open').map(({ kind }) => kind),
    cases: () => openCasesOf(ledger.order).map(({ reason }) => reason),
  };
}

describe('`closesAt` is compared with the time of paying', () => {
  test.for([
    ['captured', -MINUTE, 'confirmed', []],
    ['captured', 0, 'cancelled', ['refund']],
    ['authorized', -MINUTE, 'pending', ['capture']],
    ['authorized', 0, 'expired', []],
  ] as const)('an expired hold with a payment %s %i ms after it is %s', ([status, offset, ending, calls]) => {
    const s = scene();
    s.ledger.register();
    s.context.now += HOUR;
    s.advance();
    const closesAt = s.context.now + HOUR;
    s.closeAt(closesAt);
    s.context.now += 2 * HOUR;
    s.pay(closesAt + offset, status);
    s.context.now += MINUTE;
    s.advance();
    expect([s.booking()?.status, s.calls()]).toEqual([ending, calls]);
  });

  test('so is the registration of an order that is paid already', () => {
    const [inTime, late] = [scene(), scene()];
    for (const s of [inTime, late]) s.closeAt(s.context.now - MINUTE);
    inTime.pay(inTime.context.now - HOUR);
    inTime.ledger.register();
    expect(inTime.booking()?.status).toBe('pending');
    late.pay();
    expect(() => late.ledger.register()).toThrow('has closed');
  });
});

describe('a refund of Pakka’s that the ledger has no operation for', () => {
  function confirmed() {
    const s = scene();
    s.ledger.register();
    s.pay();
    s.advance();
    return s;
  }

  test.for(['before', 'after'])('is not made again by a cancellation that comes %s it is known', (when) => {
    const s = confirmed();
    if (when === 'before') s.cancel(200);
    s.refund({});
    if (when === 'after') s.cancel(200);
    s.advance();
    expect(s.booking()).toMatchObject({ status: 'cancelled', reason: 'requested', cancelRefund: 200 });
    expect(s.calls()).toEqual([]);
  });

  test('cancels the booking while it is still pending', () => {
    const s = confirmed();
    s.refund({ amount: PRICE, status: 'pending' });
    s.advance();
    expect(s.booking()).toMatchObject({ status: 'cancelled', reason: 'refunded' });
  });

  test('is still owed if it failed, and is counted once if it was then made again', () => {
    const [failed, remade] = [confirmed(), confirmed()];
    for (const s of [failed, remade]) s.refund({ status: 'failed' });
    remade.refund({ id: 'rfnd_2' });
    for (const s of [failed, remade]) s.advance();
    expect([failed.booking()?.cancelRefund, failed.cases()]).toEqual([200, ['refund_failed']]);
    expect([remade.booking()?.cancelRefund, remade.cases(), remade.calls()]).toEqual([200, [], []]);
  });

  test('cancels nothing when it is of an extra payment, and neither does one from the dashboard', () => {
    const s = scene();
    s.ledger.register();
    s.pay(s.context.now, 'captured', 'pay_extra');
    s.pay();
    s.refund({ paymentId: 'pay_extra', amount: PRICE });
    s.refund({ id: 'rfnd_2', operationId: null });
    s.advance();
    s.advance();
    expect([s.booking()?.status, s.calls()]).toEqual(['confirmed', []]);
  });
});

describe('a rebuilt booking', () => {
  test('whose hold has run out expires only if every payment could be read', () => {
    const [whole, partial] = [scene(), scene()];
    whole.rebuild(false);
    partial.rebuild(false, null);
    expect(whole.booking()?.status).toBe('expired');
    expect([partial.booking()?.status, partial.calls()]).toEqual(['pending', ['look_up']]);
  });

  test('that was paid within its hold is confirmed, though the resource had closed', () => {
    const s = scene();
    s.closeAt(s.context.now - HOUR + MINUTE);
    s.pay(s.context.now - HOUR + 2 * MINUTE);
    s.rebuild(false);
    s.advance();
    expect(s.booking()?.status).toBe('confirmed');
  });

  test('whose card was declined is cancelled, and a repeat charges nothing', () => {
    const s = scene();
    s.pay(s.context.now - HOUR, 'failed');
    s.rebuild(true);
    s.ledger.updateOrders('workflow', (draft) =>
      resumeCharge(draft, bookingRequest('bk_1', true), s.context),
    );
    expect([s.booking()?.reason, s.calls()]).toEqual(['declined', []]);
  });

  test('whose card shows no charge is charged on a repeat, as if it may have been sent', () => {
    const s = scene();
    s.rebuild(true);
    expect(s.calls()).toEqual([]);
    s.ledger.updateOrders('workflow', (draft) =>
      resumeCharge(draft, bookingRequest('bk_1', true), s.context),
    );
    expect(s.ledger.step).toMatchObject({ kind: 'charge', sentAt: s.context.now });
  });
});

test('a repeated charge request for a paid lost order with no seats left is a case, not a refund', () => {
  const s = scene();
  s.pay();
  s.ledger.seatsFree = false;
  s.ledger.updateOrders('other', (draft) => {
    draft.lost = true;
    register(draft, bookingRequest('bk_1', true), s.context);
  });
  s.advance();
  expect([s.cases(), s.calls()]).toEqual([['seats_missing'], []]);
});

test('the note of a hold fits Razorpay’s limit, and is good only for its own ledger and order', () => {
  const longest = { resourceId: 'r'.repeat(100), seats: 100_000, holdSeconds: 90 * 86_400 };
  const request = { ...bookingRequest('bk_1'), ...longest };
  const note = holdNote('mark', noted, request);
  expect(note.length).toBeLessThanOrEqual(170);
  expect(readHoldNote('mark', noted, note)).toEqual({
    ...longest,
    fingerprint: fingerprintOf(request),
    isCharge: false,
  });
  expect(readHoldNote('another', noted, note)).toBeNull();
  expect(readHoldNote('mark', { ...noted, amount: 1 }, note)).toBeNull();
  expect(readHoldNote('mark', noted, note.replace('100000', '1'))).toBeNull();
  expect(readHoldNote('mark', noted, '')).toBeNull();
});
