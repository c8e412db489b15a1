/** What Pakka sends out. The types come from these schemas, and so does the OpenAPI document. */
import { z } from 'zod';
import { word } from './requests.js';
import {
  ACTIONS,
  BOOKING_STATUSES,
  CANCEL_REASONS,
  CASE_REASONS,
  NOTICE_TYPES,
  PAYMENT_STATES,
} from './states.js';

const time = z.string().meta({ format: 'date-time' });
const amount = z.int().describe('In the currency’s smallest unit.');
const metadata = z.record(z.string(), z.unknown()).nullable().describe('As you gave it with the booking.');
const notes = z.record(z.string(), z.string());

const payment = z
  .object({
    provider: z.string(),
    orderId: z.string().nullable().describe('The Razorpay order, or the Stripe PaymentIntent.'),
    status: z.enum(PAYMENT_STATES),
    amountCaptured: amount,
    amountRefunded: amount,
    currency: z
      .string()
      .nullable()
      .optional()
      .describe(
        'Of these two amounts, and not always the booking’s. Null if nothing is known of the order; absent from notifications that an older Pakka stored.',
      ),
    otherCurrencies: z
      .array(z.object({ amountCaptured: amount, amountRefunded: amount, currency: z.string() }))
      .optional()
      .describe('Only on an order with payments in several currencies: the sums of the others.'),
  })
  .meta({ id: 'Payment' });
export type PaymentView = z.output<typeof payment>;

const reviewLink = z.object({ id: z.string(), reason: z.enum(CASE_REASONS) });
export type ReviewLink = z.output<typeof reviewLink>;

const booking = z.object({
  id: z.string(),
  status: z.enum(BOOKING_STATUSES),
  reason: z.enum(CANCEL_REASONS).nullable().describe('Why it was cancelled.'),
  amount,
  currency: z.string(),
  resourceId: z.string().nullable(),
  seats: z.int(),
  createdAt: time,
  expiresAt: time.nullable().describe('When the hold runs out, while it is `pending`.'),
  workflowId: z.string(),
  review: reviewLink.nullable().describe('The open case.'),
  payment,
});
export type BookingView = z.output<typeof booking>;

export const bookingSchema = booking.extend({ metadata }).meta({ id: 'Booking' });
export type BookingDocument = z.output<typeof bookingSchema>;

export const caseSchema = reviewLink
  .extend({
    status: z.enum(['open', 'closed']),
    happened: z.string().describe('What this reason means, in plain words.'),
    detail: z.string(),
    actions: z.array(z.enum(ACTIONS)).describe('The decisions on offer.'),
    bookingId: z.string().nullable(),
    paymentId: z.string().nullable(),
    amount: amount.nullable(),
    currency: z.string().nullable(),
    provider: z.string().nullable(),
    deadline: time.nullable(),
    workflowId: z.string(),
    openedAt: time,
    closedAt: time.nullable(),
    outcome: z.enum([...ACTIONS, 'resolved']).nullable(),
    decidedBy: z.string().nullable(),
  })
  .meta({ id: 'Case' });
export type CaseView = z.output<typeof caseSchema>;

export const resourceSchema = z
  .object({
    id: z.string(),
    capacity: z.int(),
    closesAt: time.nullable(),
    free: z.int(),
    held: z.int(),
    confirmed: z.int(),
  })
  .meta({ id: 'Resource' });
export type ResourceView = z.output<typeof resourceSchema>;

export const notificationSchema = z
  .object({
    id: z.string().describe('The same in every delivery, and in the feed.'),
    type: z.enum(NOTICE_TYPES),
    timestamp: time,
    bookingId: z.string().nullable(),
    sequence: z
      .int()
      .nullable()
      .describe(
        'Rises with each notification of a booking, from 1, and jumps after a restore. Null when there is no booking.',
      ),
    data: z.object({
      booking: bookingSchema.optional(),
      payment: payment.optional().describe('Stands in for the booking on an order that has none.'),
      refund: z.object({ id: z.string(), paymentId: z.string(), amount, currency: z.string() }).optional(),
      review: caseSchema.optional(),
    }),
  })
  .meta({ id: 'Notification' });
export type Notification = z.output<typeof notificationSchema>;

export const confirmRequestSchema = z
  .object({
    type: z.literal('booking.confirm'),
    bookingId: z.string().nullable().describe('Null for an order that was never registered.'),
    provider: z.string(),
    orderId: z.string().nullable(),
    paymentId: z.string().nullable().describe('Null when an operator confirmed it without the money.'),
    amount: amount.optional().describe('The price of the booking, or else of the order.'),
    currency: z.string().optional(),
    amountCaptured: amount.describe(
      'What pays for the booking. With no booking, all that the order has received, less what has gone back.',
    ),
    currencyCaptured: z.string().nullable().describe('The currency of `amountCaptured`.'),
    resourceId: z.string().nullable(),
    seats: z.int().nullable(),
    metadata,
    notes: notes.describe('The order’s notes, over those of its `origins`.'),
    paymentNotes: notes.describe('The payment’s notes. The payer’s browser can set these.'),
    origins: z
      .array(
        z.object({
          type: z.string().describe('Such as `checkout_session`, `payment_link`, `invoice` or `qr_code`.'),
          id: z.string(),
          reference: z
            .string()
            .nullable()
            .describe('Its `client_reference_id`, `reference_id` or `receipt`.'),
          notes,
        }),
      )
      .describe('What money with no booking came through.'),
  })
  .meta({ id: 'ConfirmRequest' });
export type ConfirmRequest = z.output<typeof confirmRequestSchema>;

export const confirmReply = z.object({
  result: word(['confirmed', 'refused', 'not_mine', 'later']),
  reason: z.string().optional().catch(undefined),
});

export function pageOf(item: z.ZodType): z.ZodType {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}
