import { z } from 'zod';
import { caseSchema, pageOf } from '../../contracts/documents.js';
import { caseQuery } from '../../contracts/queries.js';
import { notFound } from '../../contracts/refusal.js';
import { decisionBody } from '../../contracts/requests.js';
import { caseView } from '../../domain/orders/views.js';
import { markSeen, readCase } from '../../store/reviews/cases.js';
import { decideCase } from '../../store/reviews/decisions.js';
import { listCases } from '../../support/case-list.js';
import { route } from '../route.js';

export const reviewRoutes = [
  route({
    method: 'get',
    path: '/v1/reviews',
    summary: 'List cases: by default the open ones, oldest first',
    roles: ['operator'],
    query: caseQuery,
    reply: pageOf(caseSchema),
    async handle({ api, query }) {
      const { items, next } = await listCases(api.db, query);
      await markSeen(
        api.db,
        items.map(({ id }) => id),
      );
      return { body: { items: items.map(caseView), next } };
    },
  }),
  route({
    method: 'get',
    path: '/v1/reviews/:id',
    summary: 'Read a case',
    roles: ['operator'],
    reply: caseSchema.extend({ note: z.string().nullable().describe('What the decider wrote.') }),
    async handle({ api, id }) {
      const found = await readCase(api.db, id);
      if (!found) throw notFound('case', id);
      await markSeen(api.db, [id]);
      return { body: { ...caseView(found), note: found.note } };
    },
  }),
  route({
    method: 'post',
    path: '/v1/reviews/:id/decision',
    summary: 'Decide a case',
    roles: ['operator'],
    body: decisionBody,
    reply: caseSchema,
    handle: async ({ api, id, body, caller }) => ({
      body: caseView(await decideCase(api.db, id, { ...body, by: caller.name })),
    }),
  }),
];
