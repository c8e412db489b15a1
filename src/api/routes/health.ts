import { checkWritable } from '../../ledger/recorder.js';
import { route } from '../route.js';

export const healthRoutes = [
  route({
    method: 'get',
    path: '/healthz',
    summary: 'The process lives',
    roles: [],
    handle: () => Promise.resolve({ body: { ok: true } }),
  }),
  route({
    method: 'get',
    path: '/readyz',
    summary: 'It can record events',
    roles: [],
    async handle({ api }) {
      await checkWritable(api.intake);
      return { body: { ok: true } };
    },
  }),
];
