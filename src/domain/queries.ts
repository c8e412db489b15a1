/** Filters for lists, the same in the API, the CLI and the console. */
import { z } from 'zod';
import { CASE_REASONS } from './cases.js';
import { id, word } from './requests.js';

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
