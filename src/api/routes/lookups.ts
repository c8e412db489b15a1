import { bookingSchema, pageOf } from '../../contracts/documents.js';
import { bookingQuery, searchQuery } from '../../contracts/queries.js';
import { iso } from '../../domain/orders/views.js';
import { markSeen } from '../../store/reviews/cases.js';
import { listBookings } from '../../support/booking-list.js';
import { readTimeline } from '../../support/read-timeline.js';
import { search } from '../../support/search.js';
import { route } from '../route.js';
import { matchSchema, timelineSchema } from './lookup-schemas.js';

export const lookupRoutes = [
  route({
    method: 'get',
    path: '/v1/bookings',
    summary: 'List bookings, newest first',
    roles: ['app', 'operator'],
    query: bookingQuery,
    reply: pageOf(bookingSchema),
    handle: async ({ api, query }) => ({ body: await listBookings(api.db, query) }),
  }),
  route({
    method: 'get',
    path: '/v1/search',
    summary: 'Find a payment by any of its ids, or by its bank reference',
    roles: ['operator'],
    query: searchQuery,
    reply: pageOf(matchSchema),
    async handle({ api, query }) {
      const matches = await search(api.db, query.q);
      return {
        body: { items: matches.map(({ orderKey, at, ...match }) => ({ ...match, at: iso(at) })), next: null },
      };
    },
  }),
  route({
    method: 'get',
    path: '/v1/timelines/:id',
    summary: 'Read a payment’s story, by any of its ids',
    roles: ['operator'],
    reply: timelineSchema,
    async handle({ api, id }) {
      const timeline = await readTimeline(api.db, id);
      await markSeen(
        api.db,
        timeline.cases.map((known) => known.id),
      );
      return { body: timeline };
    },
  }),
];
