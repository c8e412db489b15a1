import type { Order } from '../../src/domain/order.js';

export function blankOrder(ref: string | null = 'order_1'): Order {
  return {
    key: 1,
    provider: 'bank',
    ref,
    amount: null,
    currency: null,
    paid: false,
    notes: null,
    newsAt: null,
    checkedAt: null,
    checkAfter: null,
    dueAt: null,
    leaseUntil: null,
    owedSince: null,
    settledAt: null,
    booking: null,
    payments: [],
    refunds: [],
    disputes: [],
    intents: [],
    cases: [],
  };
}
