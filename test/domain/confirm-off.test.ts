import { expect, test } from 'vitest';
import type { AnswerKind } from '../../src/contracts/states.js';
import { openCasesOf } from '../../src/domain/reviews/cases.js';
import { HOUR, MINUTE } from './model/ledger.js';
import { scene } from './scene.js';

/** Money has come while CONFIRM_URL is on, and the app is about to be asked. */
function paid(start: 'checkout' | 'unregistered' = 'checkout') {
  const s = scene(start, { confirmForMs: HOUR });
  const { ledger } = s;
  s.bank.pay('captured');
  s.hear();
  if (ledger.step?.kind === 'look_up') s.begin('look_up')();
  return {
    ...s,
    ask() {
      const reply = s.begin('ask_app');
      return (answer: AnswerKind) => reply({ answer });
    },
    turnOff() {
      s.context.policy.confirmForMs = null;
      s.advance();
    },
    state: () => ({
      status: ledger.order.booking?.status,
      step: ledger.step?.kind ?? null,
      cases: openCasesOf(ledger.order).map(({ reason, detail }) => `${reason}: ${detail}`),
    }),
  };
}

const withPerson = (reason: string) => ({
  status: 'confirming',
  step: null,
  cases: [expect.stringMatching(`^${reason}: .*CONFIRM_URL`)],
});

test.each([
  ['later', 'app_unanswered'],
  ['not_mine', 'app_disowned'],
  [null, 'app_unanswered'],
] as const)(
  'turning CONFIRM_URL off after the answer %s leaves the booking to a person',
  (answer, reason) => {
    const s = paid();
    if (answer) s.ask()(answer);
    s.turnOff();
    expect(s.state()).toEqual(withPerson(reason));
    s.decide('retry');
    expect(s.state()).toEqual(withPerson('app_unanswered'));
    s.decide('confirm');
    expect(s.state()).toEqual({ status: 'confirmed', step: null, cases: [] });
  },
);

test.each([
  ['confirmed', { status: 'confirmed', step: null, cases: [] }],
  ['refused', { status: 'cancelled', step: 'refund', cases: [] }],
  ['later', withPerson('app_unanswered')],
] as const)('the answer %s, on its way as CONFIRM_URL goes off, is honoured', (answer, ending) => {
  const s = paid();
  const reply = s.ask();
  s.turnOff();
  expect(s.state()).toMatchObject({ status: 'confirming', cases: [] });
  reply(answer);
  expect(s.state()).toEqual(ending);
});

test('a question that is never answered after CONFIRM_URL has gone off becomes a case', () => {
  const s = paid();
  s.ask();
  s.turnOff();
  s.advance(MINUTE);
  expect(s.state()).toEqual(withPerson('app_unanswered'));
});

test('unregistered money that the app refused is still a case once CONFIRM_URL is off', () => {
  const s = paid('unregistered');
  s.ask()('refused');
  s.advance(HOUR);
  s.turnOff();
  expect(s.state().cases).toEqual([expect.stringMatching(/^(unmatched_payment|offer_failed)/)]);
});
