/** Writes down each stage of an attempt, under the order's lock. */
import type { BookingRequest } from '../../contracts/requests.js';
import type { AnswerKind } from '../../contracts/states.js';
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
import type { Policy } from '../../domain/rule-context.js';
import type { Database, Transaction } from '../db/database.js';
import { ownEvent } from '../events/events.js';
import { advancedIn, updaterFor, type Advanced } from './advance.js';
import { readRequest } from './bookings.js';
import { draftByKey, updateOrders, type Drafts, type Updated } from './update.js';

export interface Caller {
  orderKey: number;
  workflowId: string;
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

function updateOwnOrder<Value>(
  tx: Transaction,
  { orderKey, workflowId }: Caller,
  change: (order: Order, drafts: Drafts) => Value,
): Promise<Updated<Value>> {
  return updateOrders(tx, {
    keys: [orderKey],
    change: (drafts) => change(draftByKey(drafts, orderKey), drafts),
    updaterOf: (order) => updaterFor({ orderKey, workflowId }, order),
  });
}

/** Null when the operation is not what the order needs now. */
export function begin(db: Database, caller: Caller, operationId: string): Promise<Begun | null> {
  return db.transaction(async (tx) => {
    const updated = await updateOwnOrder(tx, caller, (order, { context }) =>
      beginAttempt(order, operationId, context),
    );
    const { value: operation, context } = updated;
    if (!operation) return null;
    const order = draftByKey(updated, caller.orderKey);
    const needsRequest = operation.kind === 'charge' || operation.kind === 'ask_app';
    const request = needsRequest && order.booking ? await readRequest(tx, order.booking.id) : null;
    return {
      ...caller,
      operationId,
      number: operation.attempts,
      beganAt: context.now,
      order,
      operation,
      policy: context.policy,
      request,
    };
  });
}

/** Claims the right to move money now, and gives the number of the send. On null the attempt is over, and was not spent. */
export async function claimSend(db: Database, begun: Begun<MoneyOperation>): Promise<number | null> {
  const { value } = await db.transaction((tx) =>
    updateOwnOrder(tx, begun, (order, { context, record }) => {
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
  return value;
}

/** Records the answer, applies it, and advances the order, all at once. */
export async function answer(db: Database, begun: Begun, outcome: Outcome): Promise<Answered> {
  const details = detailsOf(outcome);
  const updated = await db.transaction((tx) =>
    updateOwnOrder(tx, begun, (order, { context, record }) => {
      const { id, kind } = begun.operation;
      const word = applyOutcome(order, begun, outcome, context);
      const body = { operationId: id, attempt: begun.number, answer: word, ...details };
      record(ownEvent(kind === 'ask_app' ? 'app' : 'bank', `${kind}.answered`, order, body));
      return word;
    }),
  );
  return { answer: updated.value, code: details.code, advanced: advancedIn(updated, begun.orderKey) };
}
