import { condition, continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import type { OrderStatus } from '../contracts/workflows.js';
import { describe, display } from './display.js';
import { attemptedSignal, newsSignal, statusQuery } from './messages.js';
import { startStep, type RunningStep } from './steps.js';
import { ledger } from './store.js';

/** Asks `advance` what the order needs and does it, until nothing but a deadline is left. */
export async function PaymentToBooking(input: { orderKey: number }): Promise<OrderStatus | null> {
  const known: { status: OrderStatus | null; news: boolean } = { status: null, news: true };
  setHandler(statusQuery, () => known.status ?? { step: 'settling' });
  setHandler(newsSignal, () => void (known.news = true));
  setHandler(attemptedSignal, (status) => describe((known.status = status)));

  let running = null as RunningStep | null;
  while (known.news || running) {
    await condition(() => known.news || running?.finished === true);
    if (workflowInfo().continueAsNewSuggested) await continueAsNew<typeof PaymentToBooking>(input);
    known.news = false;
    if (running?.finished) running = null;

    const { status, step } = await ledger.advance(input.orderKey);
    known.status = status;
    if (status) display(status);

    // News that changes the step ends its wait at once. Other news leaves it to its retry policy.
    if (running?.operationId === step?.operationId) continue;
    running?.cancel();
    running = step && startStep(input.orderKey, step);
  }
  return known.status;
}
