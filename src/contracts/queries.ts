/** Filters for lists, the same in the API, the CLI and the console. */
import { z } from 'zod';
import { id, instant, word } from './requests.js';
import { BOOKING_STATUSES, CASE_REASONS } from './states.js';

export const pageQuery = z.strictObject({
  after: id.optional().describe('The `next` of the page before.'),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
});

export const caseQuery = pageQuery.extend({
  status: word(['open', 'closed']).optional(),
  reason: word(CASE_REASONS).optional(),
  bookingId: id.optional(),
});
export type CaseQuery = z.output<typeof caseQuery>;

export const bookingQuery = pageQuery.extend({
  status: word(BOOKING_STATUSES).optional(),
  resourceId: id.optional(),
  from: instant.optional().describe('Only those created at or after this time.'),
  to: instant.optional().describe('Only those created before this time.'),
});
export type BookingQuery = z.output<typeof bookingQuery>;

export const searchQuery = z.strictObject({
  q: z
    .string()
    .trim()
    .min(1)
    .max(300)
    .describe('A booking, order, payment, refund, dispute or case id, or a bank reference.'),
});
