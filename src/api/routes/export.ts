import { z } from 'zod';
import { parsePeriod } from '../../contracts/period.js';
import { word } from '../../contracts/requests.js';
import { EXPORT_FORMATS, exportMovements } from '../../finance/export.js';
import { route } from '../route.js';

export const exportRoutes = [
  route({
    method: 'get',
    path: '/v1/export',
    summary: 'Stream every capture, refund and chargeback of a period, as CSV',
    roles: ['operator'],
    query: z.strictObject({
      from: z.string().optional().describe('The first day or month, or a time.'),
      to: z.string().optional().describe('The last day or month, or a time to stop before.'),
      zone: z.string().optional().describe('Such as `Asia/Kolkata`. UTC by default.'),
      format: word(EXPORT_FORMATS).default('csv'),
    }),
    handle: ({ api, query }) =>
      Promise.resolve({
        type: query.format === 'json' ? 'application/x-ndjson' : 'text/csv; charset=utf-8',
        body: exportMovements(api.db, parsePeriod(query, Date.now()), query.format),
      }),
  }),
];
