import { z } from 'zod';
import { notificationSchema, pageOf } from '../../contracts/documents.js';
import { pageQuery } from '../../contracts/queries.js';
import { readFeed } from '../../store/outbox/notifications.js';
import { route } from '../route.js';

export const feedRoutes = [
  route({
    method: 'get',
    path: '/v1/events',
    summary: 'Page through the notifications, oldest first and without gaps',
    roles: ['app', 'operator'],
    query: pageQuery.extend({
      after: z.coerce
        .number()
        .int()
        .min(0)
        .default(0)
        .describe('The `next` of the page before. Keep it, to resume from.'),
    }),
    reply: pageOf(notificationSchema),
    async handle({ api, query }) {
      const { items, last } = await readFeed(api.db, query.after, query.limit);
      return { body: { items, next: String(last) } };
    },
  }),
];
