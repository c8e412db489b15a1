import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fileEvidence, type File } from './checker/files.js';
import { check } from './checker/index.js';
import type { Evidence } from './records.js';
import { summary, verdict } from './report.js';
import { runChaos, type Run } from './run.js';
import { SCENARIOS } from './scenarios/index.js';

const givenUp = new AbortController();
let logFolder: string;
let run: Run;

beforeAll(async () => {
  logFolder = await mkdtemp(join(tmpdir(), 'pakka-chaos-logs-'));
  run = await runChaos({
    payments: 120,
    kills: 4,
    seed: 1,
    logFolder,
    say: () => undefined,
    signal: givenUp.signal,
  });
}, 360_000);

afterAll(() => givenUp.abort());

test('every scenario ends as it should, through every kind of outage', async () => {
  const { evidence } = run;
  expect(verdict(check(evidence), evidence.outages), `${summary(run)}\nLogs: ${logFolder}\n`).toBe(
    'No violation.',
  );
  expect(new Set(evidence.sales.map(({ scenario }) => scenario)).size).toBe(SCENARIOS.length);
  expect(evidence.outages.filter(({ kind }) => kind.endsWith('kill'))).toHaveLength(4);
  expect(evidence.outages.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining([
      'worker pause',
      'Postgres restart',
      'Temporal restart',
      'Temporal wipe',
      'wrong keys',
    ]),
  );
  await rm(logFolder, { recursive: true });
});

describe('the checker objects to the same evidence', () => {
  const refund = ({ books }: Evidence, { captured: [payment] }: File, amount = payment!.amount) =>
    books.refunds.push({
      ...payment!,
      id: 'rfnd_x',
      paymentId: payment!.id,
      amount,
      by: 'api',
      status: 'processed',
    });
  const openCase = ({ ledger }: Evidence, { sale }: File, reason: string) =>
    ledger.cases.push({
      id: 'case_x',
      reason,
      detail: '',
      bookingId: sale.id,
      paymentId: null,
      openedAt: sale.startedAt - 1,
      outcome: 'retry',
    });
  const remove = <Row>(rows: Row[], row: Row | undefined) => rows.splice(rows.indexOf(row!), 1);

  const spoilers: [
    change: string,
    scenario: string,
    check: string,
    spoil: (all: Evidence, file: File) => unknown,
  ][] = [
    [
      'a second payment kept',
      'paid twice',
      'one ending',
      (all, file) => remove(all.books.refunds, file.refunds[0]),
    ],
    ['a refund left pending', 'cancelled', 'one ending', (_, file) => (file.refunds[0]!.status = 'pending')],
    [
      'a second charge',
      'card charged',
      'charged once',
      (all, file) => all.books.payments.push({ ...file.captured[0]!, id: 'pay_x' }),
    ],
    ['a second refund', 'cancelled', 'refunded once', (all, file) => refund(all, file, 1)],
    ['a refund of what paid', 'paid', 'booking is paid', refund],
    ['a booking the app never confirmed', 'paid', 'booking is paid', (_, file) => (file.sale.answers = [])],
    [
      'a capture for a cancelled booking',
      'cancelled, then authorized',
      'expected ending',
      (_, file) => (file.payments[0]!.status = 'captured'),
    ],
    [
      'a seat too few',
      'two pay late for the last seat',
      'never oversold',
      (all, file) => (all.capacities[file.sale.resourceId!] = 0),
    ],
    ['a webhook unrecorded', 'paid', 'acknowledged is recorded', (all) => all.acknowledged.push('00')],
    [
      'a request unrecorded',
      'card charged',
      'acknowledged is recorded',
      (_, file) => (file.sale.requests[0]!.sha256 = '00'),
    ],
    ['a notification lost', 'cancelled', 'app heard', (_, file) => file.sale.notices.pop()],
    ['a case for nothing', 'paid', 'no needless case', (all, file) => openCase(all, file, 'amount_mismatch')],
    [
      'a charge given up untried',
      'card charged',
      'no needless case',
      (all, file) => openCase(all, file, 'charge_failed'),
    ],
    [
      'no case for an underpayment',
      'underpaid, left open',
      'needed case',
      (all, file) => remove(all.ledger.cases, file.cases[0]),
    ],
    ['a payment missing from the ledger', 'paid', 'ledger agrees', (all) => all.ledger.payments.pop()],
    ...(['forgetful worker', 'foreign worker'] as const).map((kind): (typeof spoilers)[number] => [
      `a ${kind} let in`,
      'paid',
      'other settings refused',
      ({ outages }) => delete outages.find((outage) => outage.kind === kind)!.refusal,
    ]),
    ['slow settling', 'paid', 'settles in time', ({ settling }) => (settling.tookMs = settling.limitMs + 1)],
  ];

  test.each(spoilers)('with %s', (_change, scenario, name, spoil) => {
    const evidence = structuredClone(run.evidence);
    const count = () => check(evidence).filter((violation) => violation.check === name).length;
    const before = count();
    spoil(
      evidence,
      fileEvidence(evidence).files.find(({ sale }) => sale.scenario === scenario)!,
    );
    expect(count()).toBeGreaterThan(before);
  });
});
