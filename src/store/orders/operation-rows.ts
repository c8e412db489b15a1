import type { Operation } from '../../domain/operations/operation.js';

/**
 * Turns a row of `pakka.operations` into the operation of its kind. The table's constraints make sure that the row has
 * all that its kind needs, so this only drops the columns that belong to other kinds.
 */
export function operationOfRow(row: Operation): Operation {
  const { id, state, attempts, roundAt, inFlight, nextAttemptAt, answerCode, createdAt } = row;
  const common = { id, state, attempts, roundAt, inFlight, nextAttemptAt, answerCode, createdAt };
  switch (row.kind) {
    case 'charge': {
      const { kind, answer, paymentId, amount, sends, sentAt, pendingAnswers, earlierPayments } = row;
      return { ...common, kind, answer, paymentId, amount, sends, sentAt, pendingAnswers, earlierPayments };
    }
    case 'capture': {
      const { kind, answer, paymentId, amount, sends, sentAt, pendingAnswers } = row;
      return { ...common, kind, answer, paymentId, amount, sends, sentAt, pendingAnswers };
    }
    case 'refund': {
      const { kind, answer, paymentId, amount, sends, sentAt, automatic } = row;
      return { ...common, kind, answer, paymentId, amount, sends, sentAt, automatic };
    }
    case 'look_up':
      return { ...common, kind: row.kind, answer: row.answer };
    case 'ask_app':
      return { ...common, kind: row.kind, answer: row.answer, paymentId: row.paymentId };
  }
}
