/** Writes down each stage of an attempt, under the order's lock. */
import type { BookingRequest } from '../../contracts/requests.js';
import type { AnswerKind } from '../../contracts/states.js';
import { messageOf } from '../../contracts/text.js';
import {
  applyOutcome,
  beginAttempt,
  markSent,
  withdrawAttempt,
  type Attempt,
} from '../../domain/operations/attempts.js';
import type { MoneyOperation, Operation } from '../../domain/operations/operation.js';
import { detailsOf, type Outcome } from '../../domain/operations/outcome.js';
import type { Order } from '../../domain/orders/order.js';
import type { Policy, RuleContext } from '../../domain/rule-context.js';
import { fromBothEnds } from '../db/both-ends.js';
import { only, Unavailable, type Database, type Transaction } from '../db/database.js';
import { isolating } from '../db/shared-calls.js';
import { ownEvent } from '../events/events.js';
import { advancedIn, updaterAmong, type Advanced } from './advance.js';
import { readRequests } from './bookings.js';
import { quarantine } from './quarantine.js';
import { draftByKey, updateOrders, type Drafts, type Updated } from './update.js';

export interface Caller {
  orderKey: number;
  /** Null for the processor. */
  workflowId: string | null;
}

/** An attempt that has been counted, and the order as it stood then. */
export interface Begun<Of extends Operation = Operation> extends Attempt, Caller {
  order: Order;
  operation: Of;
  policy: Policy;
  request: BookingRequest | null;
}

export interface Answered {
  answer: AnswerKind;
  code: string | undefined;
  advanced: Advanced | null;
}

/** What an attempt was told. */
export interface Reply {
  begun: Begun;
  outcome: Outcome;
}

const CLAIM_ASKS = fromBothEnds('payment_orders', 'ask_at <= now()', 'ask_at', '$1');

/** Changes the order of each caller, and gives a value for each. */
function updateOwnOrders<Own extends Caller, Value>(
  tx: Transaction,
  callers: Own[],
  change: (caller: Own, order: Order, drafts: Drafts) => Value,
): Promise<Updated<Value[]>> {
  return updateOrders(tx, {
    keys: callers.map(({ orderKey }) => orderKey),
    change: (drafts) => callers.map((caller) => change(caller, draftByKey(drafts, caller.orderKey), drafts)),
    updaterOf: updaterAmong(callers),
  });
}

/** Describes attempts that an update has just begun, with the booking's request where the call needs it. */
export async function describeBegun(
  tx: Transaction,
  { now, policy }: RuleContext,
  begun: { order: Order; operation: Operation; workflowId?: string | null }[],
): Promise<Begun[]> {
  const needRequest = begun.filter(
    ({ operation }) => operation.kind === 'charge' || operation.kind === 'ask_app',
  );
  const requests = await readRequests(
    tx,
    needRequest.flatMap(({ order }) => order.booking?.id ?? []),
  );
  return begun.map(({ order, operation, workflowId = null }) => ({
    orderKey: order.key,
    workflowId,
    operationId: operation.id,
    number: operation.attempts,
    beganAt: now,
    order,
    operation,
    policy,
    request: requests.get(order.booking?.id ?? '') ?? null,
  }));
}

/** Leaves out each order whose next step is not wanted, or not due. */
async function beginAll(
  tx: Transaction,
  callers: Caller[],
  isWanted: (step: Operation) => boolean,
): Promise<Begun[]> {
  const { value, context } = await updateOwnOrders(tx, callers, ({ workflowId }, order, drafts) => {
    const operation = beginAttempt(order, isWanted, drafts.context);
    return operation ? [{ order, operation, workflowId }] : [];
  });
  return describeBegun(tx, context, value.flat());
}

/** Null when the operation is not what the order needs now. */
export async function begin(db: Database, caller: Caller, operationId: string): Promise<Begun | null> {
  const [begun] = await db.transaction((tx) => beginAll(tx, [caller], ({ id }) => id === operationId));
  return begun ?? null;
}

/** Begins, for the processor, up to `limit` of the questions that wait for it. */
export function beginAsks(db: Database, limit: number): Promise<Begun[]> {
  return beginClaimed(db, CLAIM_ASKS, limit, ({ kind }) => kind === 'ask_app');
}

/**
 * Begins attempts for the processor. An order that fails alone becomes a case.
 * @param claim SQL that locks up to `$1` orders and gives their keys.
 */
export async function beginClaimed(
  db: Database,
  claim: string,
  limit: number,
  isWanted: (step: Operation) => boolean,
): Promise<Begun[]> {
  let keys: number[] = [];
  const beginThese = async (tx: Transaction, these: number[]): Promise<Begun[]> =>
    these.length === 0
      ? []
      : beginAll(
          tx,
          these.map((orderKey) => ({ orderKey, workflowId: null })),
          isWanted,
        );
  return db
    .transaction(async (tx) => {
      keys = (await tx.query<{ key: number }>(claim, [limit])).map(({ key }) => key);
      return beginThese(tx, keys);
    })
    .catch(async (error: unknown) => {
      if (error instanceof Unavailable) throw error;
      const apart = await isolating<number, Begun | null>(
        keys,
        (these) => db.transaction((tx) => beginThese(tx, these)),
        (key, cause) => quarantine(db, key, messageOf(cause)).then(() => null),
      );
      return apart.filter((one) => one !== null);
    });
}

/** Claims the right to move money now, and gives the number of the send. On null the attempt is over, and was not spent. */
export async function claimSend(db: Database, begun: Begun<MoneyOperation>): Promise<number | null> {
  const { value } = await db.transaction((tx) =>
    updateOwnOrders(tx, [begun], (_begun, order, { context, record }) => {
      const { id, kind, sends, amount, paymentId } = begun.operation;
      const send = markSent(order, begun, sends, context);
      if (send === null) withdrawAttempt(order, begun, context);
      else
        record(
          ownEvent('pakka', `${kind}.sent`, order, {
            operationId: id,
            attempt: begun.number,
            send,
            amount,
            paymentId,
          }),
        );
      return send;
    }),
  );
  return only(value);
}

/** Records the answers, applies them, and advances their orders, all at once. */
export async function answerAll(db: Database, replies: Reply[]): Promise<Answered[]> {
  const callers = replies.map(({ begun, outcome }) => ({ ...begun, outcome }));
  const updated = await db.transaction((tx) =>
    updateOwnOrders(tx, callers, (begun, order, { context, record }) => {
      const { id, kind } = begun.operation;
      const details = detailsOf(begun.outcome);
      const answer = applyOutcome(order, begun, begun.outcome, context);
      const body = { operationId: id, attempt: begun.number, answer, ...details };
      record(ownEvent(kind === 'ask_app' ? 'app' : 'bank', `${kind}.answered`, order, body));
      return { answer, code: details.code, key: order.key };
    }),
  );
  return updated.value.map(({ answer, code, key }) => ({ answer, code, advanced: advancedIn(updated, key) }));
}
