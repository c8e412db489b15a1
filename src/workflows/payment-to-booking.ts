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
 * Takes one order to its ending, such as a confirmed booking, a completed refund, a decline or a hold that ran out.
 *
 * The order lives in Postgres, where the rules (`domain/rules.ts`) say what it needs next. This workflow takes that step,
 * and asks again. A webhook or a person's decision reaches it as the signal `news`, and it asks again at once.
 *
 * A call to the bank or the app is one activity, which Temporal retries. Its step ends when the call does, or when news
 * makes it needless. It never throws: each answer is stored, and the rules decide what follows from it. The first try at
 * the app is a local activity.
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
      case 'look_up': // Asks the provider what it has, before anything is sent again or a hold expires.
        await lookUpOrder(run, action);
        break;
      case 'ask_app':
        await askApp(run, action);
        break;
      case 'wait':
        await waitForDeadline(run, action);
        break;
      case 'review': // `nextAction` has started a `PaymentReview` child for each open case.
        await waitForDecision(run, action.deadline);
        break;
      case 'done': // Unless news has come in the meantime.
        if (await finish(run, action)) return run.status();
    }
  }
}
