import type { OrderStatus, PaymentInput } from '../contracts/workflows.js';
import { startPaymentRun } from './payment-run.js';
import {
  askApp,
  capturePayment,
  chargeCard,
  confirmBooking,
  finish,
  lookUpOrder,
  refundPayment,
  waitForDeadline,
  waitForDecision,
} from './payment-steps.js';

/**
 * Takes one order to its ending: a confirmed booking, a completed refund, or a hold that ran out unpaid.
 *
 * The order lives in Postgres, where the rules (`domain/rules.ts`) say what it needs next. This workflow takes that step,
 * and asks again. A webhook or a person's decision reaches it as the signal `news`, which ends any wait early.
 *
 * - An ordinary payment: confirm.
 * - A saved card: charge, confirm. With CONFIRM_URL, the app is asked before each confirm.
 * - A charge that runs out of attempts: charge, review, and after a person's `retry`, charge and confirm.
 */
export async function PaymentToBooking(input: PaymentInput): Promise<OrderStatus | null> {
  const run = startPaymentRun(input);
  for (;;) {
    const action = await run.nextAction();
    switch (action.kind) {
      case 'confirm':
        await confirmBooking(run, action);
        break;
      case 'charge':
        await chargeCard(run, action);
        break;
      case 'capture':
        await capturePayment(run, action);
        break;
      case 'refund':
        await refundPayment(run, action);
        break;
      case 'look_up':
        await lookUpOrder(run, action);
        break;
      case 'ask_app':
        await askApp(run, action);
        break;
      case 'wait':
        await waitForDeadline(run, action);
        break;
      case 'review':
        await waitForDecision(run, action.deadline);
        break;
      case 'done':
        if (await finish(run, action)) return run.status();
    }
  }
}
