import pg from 'pg';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, test } from 'vitest';

import { CASE_REASONS, type CaseReason } from '../../src/contracts/states.js';
import type { Subject } from '../../src/domain/reviews/subject.js';
import { casesOf } from '../../src/recovery/audit/repairs.js';
import { openDatabase, type Database } from '../../src/store/db/database.js';
import { migrate } from '../../src/store/db/migrate.js';
import { readCase } from '../../src/store/reviews/cases.js';
import { releasedDatabase } from './released-database.js';

type Form = [reason: CaseReason, stored: string, subject: Subject];
const each = (reasons: CaseReason[], stored: string, subject: Subject) =>
  reasons.map((reason): Form => [reason, stored, subject]);
const dispute = { kind: 'dispute', disputeId: 'du_1', round: 2 } as const;
const approval = { kind: 'approval', paymentId: 'pay_1' } as const;
const OVERSOLD = { check: 'oversold', id: 'show:7:30', orderKey: null } as const;

/** Every form in which a subject was stored as text. */
const FORMS: Form[] = [
  ...each(['unmatched_payment', 'amount_mismatch', 'seats_unknown'], 'pay_1', {
    kind: 'payment',
    paymentId: 'pay_1',
  }),
  ...each(
    [
      'offer_failed',
      'charge_failed',
      'capture_failed',
      'look_up_failed',
      'app_unanswered',
      'app_disowned',
      'refund_failed',
    ],
    'pakka_1',
    { kind: 'operation', operationId: 'pakka_1' },
  ),
  ['payment_pending', 'event:1', { kind: 'booking', bookingId: 'event:1' }],
  ...each(['seats_missing', 'resource_lost'], 'more', { kind: 'resource', resourceId: 'more' }),
  ['refund_failed', 'rfnd_1', { kind: 'failed_refund', refundId: 'rfnd_1' }],
  ['refund_failed', 'rfnd_1:slow', { kind: 'slow_refund', refundId: 'rfnd_1' }],
  ['refund_approval', 'pay_1', { ...approval, disputes: [] }],
  [
    'refund_approval',
    'pay_1 du_2:0 du_1:12',
    {
      ...approval,
      disputes: [
        { disputeId: 'du_2', round: 0 },
        { disputeId: 'du_1', round: 12 },
      ],
    },
  ],
  ['dispute', 'du_1:2', { ...dispute, stage: 'open' }],
  ['dispute', 'du_1:2:lost', { ...dispute, stage: 'lost' }],
  ['dispute', 'du_1:2:lost:twice', { ...dispute, stage: 'paid_twice' }],
  ...each(['conflicting_request', 'dead_letter', 'unprocessable_event'], 'w4PZDKGJoZ_M4nq7mezg-T', {
    kind: 'request',
    fingerprint: 'w4PZDKGJoZ_M4nq7mezg-T',
  }),
  ['conflicting_request', 'more', { kind: 'more_requests' }],
  ...each(['unreadable_event', 'unprocessable_event'], 'event:5000000000', { kind: 'event', eventId: 5e9 }),
  ['unprocessable_order', 'order:7', { kind: 'order', orderKey: 7 }],
  ['notification_failed', 'notification:43', { kind: 'notification', notificationKey: 43 }],
  [
    'audit_finding',
    'audit:7:stuck_hold:bk:1',
    { kind: 'finding', check: 'stuck_hold', id: 'bk:1', orderKey: 7 },
  ],
  ['audit_finding', 'audit::oversold:show:7:30', { kind: 'finding', ...OVERSOLD }],
];
const LAST = FORMS.length - 1;

let db: Database;

beforeAll(async () => {
  const databaseUrl = await releasedDatabase();
  const client = new pg.Client(databaseUrl);
  await client.connect();
  await client.query(`
    insert into pakka.payment_orders (key, provider, ref) values (1, 'stripe', 'pi_1');
    insert into pakka.intents (id, order_key, kind, state, payment_id, amount, automatic, attempts, holds, round_at,
                               in_flight, next_attempt_at, sends, earlier_payments, created_at)
    values ('pakka_1', 1, 'refund', 'stuck', 'pay_1', 500, false, 1, 0, now(), false, now(), 0, '[]', now())`);
  await client.query(
    `insert into pakka.cases (id, reason, subject, detail, amount, currency, provider, opened_at)
     select 'case_' || place - 1, reason, subject, '', 500, 'ISK', 'stripe', now()
     from unnest($1::text[], $2::text[]) with ordinality as form (reason, subject, place)`,
    [FORMS.map(([reason]) => reason), FORMS.map(([, stored]) => stored)],
  );
  await client.query(
    `update pakka.cases set closed_at = now(), outcome = 'dismiss' where id = 'case_${LAST}'`,
  );
  await client.end();
  const log = pino({ level: 'silent' });
  await migrate(databaseUrl, log);
  db = openDatabase({ url: databaseUrl, log });
});
afterAll(() => db.close());

test('every stored form becomes its typed subject, under the same id and with its money', async () => {
  expect(new Set(FORMS.map(([reason]) => reason))).toEqual(new Set(CASE_REASONS));
  for (const [index, [reason, , subject]] of FORMS.entries()) {
    const known = (await readCase(db, `case_${index}`))!;
    expect([known.reason, known.subject, known.money, known.outcome]).toEqual([
      reason,
      subject,
      { amount: 500, currency: 'ISK', unit: 'stripe' },
      index === LAST ? 'dismiss' : null,
    ]);
  }
});

test('the audit still knows a finding that was dismissed', async () => {
  const cases = await casesOf(db, [{ ...OVERSOLD, bookingId: null, paymentId: null, money: null }]);
  expect([...cases.values()]).toMatchObject([{ id: `case_${LAST}`, dismissed: true }]);
});

test('Postgres refuses a second open case on a subject, and an amount with no unit', async () => {
  const again = db.query(
    `insert into pakka.cases (id, reason, subject, detail, opened_at) values ('again', 'unprocessable_order', $1, '', now())`,
    [{ orderKey: 7, kind: 'order' }],
  );
  await expect(again).rejects.toThrow('cases_one_open');
  await expect(db.query('update pakka.cases set provider = null')).rejects.toThrow('cases_money_is_whole');
});
