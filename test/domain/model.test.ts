import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { CANCEL_REASONS } from '../../src/contracts/states.js';
import { CASE_KINDS } from '../../src/domain/reviews/case-kinds.js';
import { History } from './model/history.js';

const FIRST_SEED = Number(process.env.MODEL_SEED ?? 1);
const HISTORIES = Number(process.env.MODEL_HISTORIES ?? 100_000);

/** Later histories that once found a fault in the rules. */
const RARE_SEEDS = [305_476, 718_046, 2_419_375];

/** No history has a restore. */
const AFTER_A_RESTORE = ['seats_unknown', 'seats_missing'];

const MUST_REACH = [
  ...['booked', 'returned', 'in_review', 'extra refunded', 'kept by the app', 'adopted', 'seats taken back'],
  ...['before_adoption', 'not_mine', 'not_ours', 'settled_elsewhere'].map((why) => `set aside ${why}`),
  ...['confirmed', 'expired', ...CANCEL_REASONS].map((ending) => `booking ${ending}`),
  ...['charge resent', 'refund resent', 'attempt withdrawn', 'zombie answer'],
  ...Object.entries(CASE_KINDS).flatMap(([reason, { external, actions }]) =>
    external || AFTER_A_RESTORE.includes(reason)
      ? []
      : [`case ${reason}`, ...Object.keys(actions).map((action) => `${reason}: ${action}`)],
  ),
];

/** Runs a failing seed again, this time writing down what happens. */
function explain(seed: number, cause: unknown) {
  const lines: string[] = [];
  const text = (word: unknown) =>
    typeof word === 'string' ? word : JSON.stringify(word, (_key, value) => value ?? undefined);
  const history = new History(
    seed,
    () => undefined,
    (...words) => void lines.push(words.map(text).join(' ')),
  );
  expect(() => history.run()).toThrow();
  const order = inspect(history.ledger.order, { depth: 3, breakLength: 200, compact: 1 });
  return new Error(`MODEL_SEED=${seed}: ${String(cause)}\n${lines.join('\n')}\n${order}`, { cause });
}

test(`the rules keep the promise over ${HISTORIES} random histories`, { timeout: 300_000 }, () => {
  const reached = new Set<string>();
  const note = (what: string) => void reached.add(what);
  for (const seed of [
    ...Array.from({ length: HISTORIES }, (_, index) => FIRST_SEED + index),
    ...RARE_SEEDS,
  ]) {
    try {
      new History(seed, note).run();
    } catch (error) {
      throw explain(seed, error);
    }
  }
  expect(MUST_REACH.filter((what) => !reached.has(what))).toEqual([]);
});
