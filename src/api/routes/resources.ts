import { resourceSchema } from '../../contracts/documents.js';
import { notFound } from '../../contracts/refusal.js';
import { resourceBody } from '../../contracts/requests.js';
import { putResource, readResource } from '../../store/orders/resources.js';
import type { Api } from '../context.js';
import { route, type Reply } from '../route.js';

async function resourceReply({ db }: Api, id: string): Promise<Reply> {
  const body = await readResource(db, id);
  if (!body) throw notFound('resource', id);
  return { body };
}

export const resourceRoutes = [
  route({
    method: 'put',
    path: '/v1/resources/:id',
    summary: 'Create a resource, or set its capacity and closing time',
    roles: ['app'],
    body: resourceBody,
    reply: resourceSchema,
    async handle({ api, id, body }) {
      await putResource(api.db, id, body.capacity, body.closesAt ?? null);
      return resourceReply(api, id);
    },
  }),
  route({
    method: 'get',
    path: '/v1/resources/:id',
    summary: 'Count a resource’s free, held and confirmed seats',
    roles: ['app', 'operator'],
    reply: resourceSchema,
    handle: ({ api, id }) => resourceReply(api, id),
  }),
];
