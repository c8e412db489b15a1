/** The replies of search and timelines, for the OpenAPI document. `satisfies` keeps them in step with the types. */
import { z } from 'zod';
import { bookingSchema, caseSchema } from '../../contracts/documents.js';
import type { Match } from '../../support/search.js';
import type { Timeline } from '../../support/timeline.js';

type Shape<Value> = Record<keyof Value, z.ZodType>;

const time = z.string().meta({ format: 'date-time' });
const name = z.string().nullable();
const tone = z.enum(['good', 'waiting', 'bad', 'plain']);
const money = {
  id: z.string(),
  status: z.string(),
  amount: z.int(),
  currency: z.string(),
  bankReference: name,
};

export const matchSchema = z.object({
  matched: z.string().describe('What the text turned out to be, such as `payment` or `bank_reference`.'),
  id: z.string().describe('Names its timeline.'),
  ...{ bookingId: name, orderId: name, caseId: name },
  ...{ amount: z.int().nullable(), currency: name, provider: name, at: time.nullable() },
} satisfies Shape<Omit<Match, 'orderKey'>>);

const entry = z.object({
  ...{ at: time, kind: z.string(), tone, title: z.string(), detail: z.string().optional() },
  note: z.string().optional().describe('What the person who decided wrote.'),
  ...{ eventId: z.int().optional(), caseId: z.string().optional() },
} satisfies Shape<Timeline['entries'][number]>);

export const timelineSchema = z
  .object({
    id: z.string(),
    summary: z.object({ tone, text: z.string() }),
    ...{ provider: name, orderId: name, workflowId: name },
    booking: bookingSchema.omit({ metadata: true }).nullable(),
    payments: z.array(z.object({ ...money, standing: name, refunded: z.int(), chargedBack: z.int() })),
    refunds: z.array(z.object({ ...money, paymentId: z.string() })),
    cases: z.array(caseSchema),
    entries: z.array(entry).describe('Oldest first.'),
    omittedEvents: z.int().describe('Events left out of the middle of a very long timeline.'),
  } satisfies Shape<Timeline>)
  .meta({ id: 'Timeline' });
