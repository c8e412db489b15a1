/** Writes down each stage of an attempt, under the order's lock. */
import type { BookingRequest } from '../../contracts/requests.js';
import type { AnswerKind } from '../../contracts/states.js';
import type { OrderStatus, Step } from '../../contracts/workflows.js';
import {
  applyOutcome,
  beginAttempt,
  markSent,
  withdrawAttempt,
  type Attempt,
  type Outcome,
} from '../../domain/operations/attempts.js';
import type { Intent } from '../../domain/operations/operation.js';
import type { Order } from '../../domain/orders/order.js';
import { orderStatus, stepView } from '../../domain/orders/views.js';
import type { Policy } from '../../domain/rule-context.js';
import type { Database, Transaction } from '../db/database.js';
import { ownEvent } from '../events/events.js';
import { readRequest } from './bookings.js';
import { draftByKey, revise, type Drafts, type Revised } from './update.js';

export interface Caller {
  orderKey: number;
  workflowId: string;
}

/** An attempt that has been counted, and the order as it stood then. */
export interface Begun extends Attempt, Caller {
  order: Order;
  intent: Intent;
  policy: Policy;
  request: BookingRequest | null;
}

export interface Answered {
  answer: AnswerKind;
  code: string | undefined;
  status: OrderStatus;
  step: Step | null;
}

function reviseOwn<Value>(
  tx: Transaction,
  { orderKey, workflowId }: Caller,
  change: (order: Order, drafts: Drafts) => Value,
): Promise<Revised<Value>> {
  return revise(tx, {
    keys: [orderKey],
    change: (drafts) => change(draftByKey(drafts, orderKey), drafts),
    settledBy: () => workflowId,
  });
}

/** Null when the intent is not what the order needs now. */
export function begin(db: Database, caller: Caller, intentId: string): Promise<Begun | null> {
  return db.transaction(async (tx) => {
    const revised = await reviseOwn(tx, caller, (order, { world }) => beginAttempt(order, intentId, world));
    const { value: intent, world } = revised;
    if (!intent) return null;
    const order = draftByKey(revised, caller.orderKey);
    const needsRequest = intent.kind === 'charge' || intent.kind === 'ask_app';
    const request = needsRequest && order.booking ? await readRequest(tx, order.booking.id) : null;
    return {
      ...caller,
      intentId,
      number: intent.attempts,
      beganAt: world.now,
      order,
      intent,
      policy: world.policy,
      request,
    };
  });
}

/** Claims the right to move money now, and gives the number of the send. On null the attempt is over, and was not spent. */
export async function claimSend(db: Database, begun: Begun): Promise<number | null> {
  const { value } = await db.transaction((tx) =>
    reviseOwn(tx, begun, (order, { world, record }) => {
      const { id, kind, sends, amount, paymentId } = begun.intent;
      const send = markSent(order, begun, sends, world);
      if (send === null) withdrawAttempt(order, begun, world);
      else
        record(
          ownEvent('pakka', `${kind}.sent`, order, {
            intentId: id,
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

/** Records the answer, folds it, and settles the order, all at once. */
export async function answer(
  db: Database,
  begun: Begun,
  outcome: Outcome & { reason?: string },
): Promise<Answered> {
  const revised = await db.transaction((tx) =>
    reviseOwn(tx, begun, (order, { world, record }) => {
      const { id, kind } = begun.intent;
      const word = applyOutcome(order, begun, outcome, world);
      const { code, reason, report } = outcome;
      const body = { intentId: id, attempt: begun.number, answer: word, code, reason, report };
      record(ownEvent(kind === 'ask_app' ? 'app' : 'bank', `${kind}.answered`, order, body));
      return word;
    }),
  );
  const step = revised.steps.get(begun.orderKey) ?? null;
  return {
    answer: revised.value,
    code: outcome.code,
    status: orderStatus(draftByKey(revised, begun.orderKey), step),
    step: step && stepView(step, revised.world),
  };
}
