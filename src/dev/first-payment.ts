import type { BookingView } from '../contracts/documents.js';
import { formatMoney, moneyOf } from '../domain/orders/currency.js';
import type { Stack } from './stack.js';
import { shortId, visit } from './visitor.js';

/** Takes one payment to a confirmed booking, and gives the lines that tell of it. */
export async function firstPayment({ settings, temporalBinary }: Stack): Promise<string[]> {
  const { app, bank, booking, workflowUrl } = visit(settings);
  const request = { id: `first_${shortId()}`, amount: 50_000, currency: 'INR' };
  const held = await app<BookingView>('POST', '/v1/bookings', request);
  const payment = await bank.pay({ bookingId: held.id });
  const { id, status, workflowId } = await booking(held.id, (now) => now.status === 'confirmed', 'confirmed');
  return [
    'A first payment',
    `  1. The app asked for booking ${id}. Pakka made Razorpay order ${held.payment.orderId ?? ''} for it.`,
    `  2. The payer paid ${formatMoney(moneyOf(held.payment, payment))} at the sandbox bank (${payment.id}), which sent signed webhooks.`,
    `  3. Pakka recorded them and ran a PaymentToBooking workflow. The booking is ${status}.`,
    `     ${workflowUrl(workflowId)}`,
    `     ${temporalBinary} workflow query --address ${settings.TEMPORAL_ADDRESS ?? ''} --type status --workflow-id ${workflowId}`,
  ];
}
