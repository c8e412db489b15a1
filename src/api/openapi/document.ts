/** The OpenAPI document, made from the route table and the schemas that validate requests. */
import { z } from 'zod';
import {
  createDocument,
  type ZodOpenApiOperationObject as Operation,
  type ZodOpenApiPathsObject as Paths,
} from 'zod-openapi';
import { id } from '../../contracts/requests.js';
import type { Route } from '../route.js';
import { VERSION } from '../version.js';
import { json, PROBLEM } from './content.js';
import { CALLS_TO_THE_APP, WEBHOOK_PATHS } from './webhooks.js';

/** `post /v1/bookings/:id/cancel` is `postBookingsByIdCancel`. */
function operationId({ method, path }: Route): string {
  const words =
    path
      .replace('/v1', '')
      .replace(':id', 'by/id')
      .match(/[a-z]+/g) ?? [];
  return method + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
}

function operation(route: Route): Operation {
  const { path, summary, roles, body, query, reply, statuses = { 200: 'OK' } } = route;
  const content =
    reply instanceof z.ZodString ? { 'text/plain': { schema: reply } } : json(reply ?? z.looseObject({}));
  return {
    operationId: operationId(route),
    summary,
    tags: [/^\/v1\/(\w+)/.exec(path)?.[1] ?? 'service'],
    security: roles.map((role) => ({ [`${role}Key`]: [] })),
    requestParams: {
      ...(path.includes(':id') && { path: z.object({ id }) }),
      ...(query && { query: query as z.ZodObject }),
    },
    requestBody: body && { required: !body.safeParse({}).success, content: json(body) },
    responses: {
      ...Object.fromEntries(
        Object.entries(statuses).map(([status, description]) => [status, { description, content }]),
      ),
      default: PROBLEM,
    },
  };
}

export function openApiDocument(routes: Route[]): object {
  const paths: Paths = {};
  for (const route of routes)
    (paths[route.path.replace(':id', '{id}')] ??= {})[route.method] = operation(route);
  return createDocument(
    {
      openapi: '3.1.0',
      info: {
        title: 'Pakka',
        version: VERSION,
        description:
          'Every captured payment becomes a confirmed booking, a completed refund, or a case in front of a person.',
      },
      servers: [{ url: '/' }],
      paths: { ...paths, ...WEBHOOK_PATHS },
      webhooks: CALLS_TO_THE_APP,
      components: {
        securitySchemes: {
          appKey: { type: 'http', scheme: 'bearer', description: 'One of `API_KEYS`.' },
          operatorKey: { type: 'http', scheme: 'bearer', description: 'The key of one of `OPERATOR_KEYS`.' },
        },
      },
    },
    {
      // A later version may add fields, which must not break a generated client.
      override({ jsonSchema, io }) {
        if (io === 'output' && jsonSchema.additionalProperties === false)
          delete jsonSchema.additionalProperties;
      },
    },
  );
}
