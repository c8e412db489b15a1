import { z } from 'zod';
import { iso } from '../../domain/orders/views.js';
import { route } from '../route.js';

const verdict = z.object({ ok: z.boolean() });
const time = (at: number | null): string | null => (at === null ? null : iso(at));

/** What every process can answer, whatever its roles. */
export const probeRoutes = [
  route({
    method: 'get',
    path: '/healthz',
    summary: 'The process lives',
    roles: [],
    reply: verdict,
    handle: () => Promise.resolve({ body: { ok: true } }),
  }),
  route({
    method: 'get',
    path: '/readyz',
    summary: 'It can record events',
    roles: [],
    reply: verdict,
    async handle({ api }) {
      await api.monitor.writable();
      return { body: { ok: true } };
    },
  }),
  route({
    method: 'get',
    path: '/metrics',
    summary: 'Metrics, in the text format of Prometheus',
    roles: ['operator'],
    reply: z.string(),
    handle: async ({ api: { monitor } }) => ({
      body: await monitor.scrape(),
      type: monitor.registry.contentType,
    }),
  }),
];

export const healthRoutes = [
  ...probeRoutes,
  route({
    method: 'get',
    path: '/statusz',
    summary: '200 while the promise is being kept; 503, naming what stalled, when it is not',
    roles: [],
    reply: verdict.loose(),
    statuses: { 200: 'Nothing has stalled', 503: '`stalls` says what has' },
    async handle({ api }) {
      const { ok, stalls, paused, jobs } = await api.monitor.health();
      const body = {
        ok,
        stalls: stalls.map((stall) => ({ ...stall, since: time(stall.since) })),
        // Who paused it is for operators to know.
        paused: paused && {
          at: iso(paused.at),
          detail: 'Charges, captures and refunds are paused until `pakka resume`. Recording goes on.',
        },
        jobs: jobs.map((job) => ({ ...job, lastAt: time(job.lastAt) })),
      };
      return { status: ok ? 200 : 503, body };
    },
  }),
];
