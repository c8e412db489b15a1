import { expect, test } from 'vitest';
import { confirmRequest } from '../../src/domain/bookings/confirm-request.js';
import { lookedUp } from '../../src/domain/operations/outcome.js';
import type { Snapshot } from '../../src/domain/orders/snapshot.js';
import { HOUR } from './model/ledger.js';
import { scene } from './scene.js';

function unregistered() {
  const s = scene('unregistered', { confirmForMs: HOUR });
  return { ...s, offer: () => confirmRequest(s.ledger.order, s.ledger.step!.paymentId, null) };
}

const noted = (snapshot: Snapshot, booking: string): Snapshot => ({
  ...snapshot,
  order: { ...snapshot.order!, notes: { booking } },
  payments: snapshot.payments.map((payment) => ({ ...payment, notes: { booking } })),
});
const SESSION = { type: 'checkout_session', id: 'cs_1', reference: 'cart_7', notes: { booking: 'bk_7' } };

test('notes that were edited from bk_9 to bk_10 are offered as bk_10, whenever the old ones come', () => {
  const s = unregistered();
  s.ledger.hear(noted(s.bank.lookUp(), 'bk_9'));
  s.bank.pay('captured');
  const old = noted(s.bank.lookUp(), 'bk_9');
  s.ledger.hear(old);
  s.advance();
  s.begin('look_up')(lookedUp(noted(s.bank.lookUp(), 'bk_10')));
  s.ledger.hear(old);
  expect(s.offer()).toMatchObject({ notes: { booking: 'bk_10' }, paymentNotes: { booking: 'bk_10' } });
});

test('an offer carries what the payment came through', () => {
  const s = unregistered();
  s.bank.pay('captured');
  s.hear();
  s.begin('look_up')(lookedUp({ ...s.bank.lookUp(), origins: [SESSION] }));
  expect(s.offer()).toMatchObject({ notes: { booking: 'bk_7' }, origins: [SESSION] });
});

test.each(['before', 'after'])('`not_mine` does not stand if references come %s that answer', (when) => {
  const s = unregistered();
  s.bank.pay('captured');
  s.hear();
  s.begin('look_up')();
  const answer = s.begin('ask_app');
  if (when === 'after') answer({ answer: 'not_mine' });
  s.ledger.hear({ ...s.bank.snapshot([]), origins: [SESSION] });
  if (when === 'before') answer({ answer: 'not_mine' });
  s.advance();
  expect(s.offer().notes).toEqual({ booking: 'bk_7' });
  s.begin('ask_app')({ answer: 'confirmed' });
  expect(s.ledger.order.payments[0]!.standing).toBe('booked');
});

test('the second part of a price is offered with the first, and both pay for the booking', () => {
  const s = unregistered();
  for (const [amount, sum, answer] of [
    [200, 200, 'not_mine'],
    [300, 500, 'confirmed'],
  ] as const) {
    s.bank.pay('captured', amount);
    s.hear();
    s.begin('look_up')();
    expect(s.offer()).toMatchObject({ amount: 500, amountCaptured: sum, currencyCaptured: 'INR' });
    s.begin('ask_app')({ answer });
  }
  expect(s.ledger.order.payments.map(({ standing }) => standing)).toEqual(['booked', 'booked']);
});

test('money that has gone back is not offered as received', () => {
  const s = unregistered();
  s.bank.refund(s.bank.pay('captured').id, 400, 'processed');
  s.hear();
  s.begin('look_up')();
  expect(s.offer().amountCaptured).toBe(100);
});
