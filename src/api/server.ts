import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo, Server } from 'node:net';
import express, { type ErrorRequestHandler, type Express, type Router } from 'express';
import type { Logger } from 'pino';
import { consoleRouter } from '../console/router.js';
import { messageOf } from '../contracts/text.js';
import { watchAcceptQueue } from './accept-queue.js';
import { CONNECTION_LIMITS, guardConnections } from './connections.js';
import type { Api } from './context.js';
import { addListeners } from './listeners.js';
import { withOpenApi } from './openapi/route.js';
import { overloaded, Problem, sendProblem } from './problems.js';
import { mount, type Route } from './route.js';
import { ROUTES } from './routes/index.js';
import { receiveWebhook } from './webhooks.js';

export interface RunningApi {
  port: number;
  /** Stops listening, and resolves once every request under way has its answer. */
  stop: () => Promise<void>;
}

/** @param inFlood Whether the request is the first of a new connection, while those come faster than they are served. */
export type Handler = (request: IncomingMessage, response: ServerResponse, inFlood: boolean) => void;

const WEBHOOK_PATH = /^\/webhooks\/(\w+)\/?(?:\?|$)/;
const HTTP_LIMITS = {
  maxHeaderSize: 16 * 1024,
  headersTimeout: 10_000,
  requestTimeout: 15_000,
  connectionsCheckingInterval: 1000,
  // Longer than the idle timeout of common load balancers, which would otherwise reuse a connection as it closes.
  keepAliveTimeout: 75_000,
};
const MAX_HEADERS = 200;

export type ServerLimits = Partial<typeof HTTP_LIMITS & typeof CONNECTION_LIMITS>;

/** An app that serves these routes, and answers anything else with a problem document. */
export function createApp(api: Api, routes: Route[], pages?: Router): Express {
  const app = express().disable('x-powered-by').disable('etag');
  app.set('trust proxy', api.trustProxy ?? false);
  mount(app, api, routes);
  if (pages) app.use('/console', pages);
  app.use((request) => {
    throw new Problem(404, 'not_found', `Nothing answers ${request.method} ${request.path.slice(0, 200)}.`);
  });
  const onError: ErrorRequestHandler = (error, _request, response, _next) =>
    sendProblem(response, error, api.db.log);
  return app.use(onError);
}

/** Webhooks go round Express, whose routing would cost more than all that they need done. */
export function createHandler(api: Api): Handler {
  const app = createApp(api, withOpenApi(ROUTES), consoleRouter(api));
  const flooded = overloaded('Connections are coming faster than they can be served.');
  return (request, response, inFlood) => {
    const beganAt = performance.now();
    // Refused unread, which is the quickest way to the webhooks that wait behind it.
    if (inFlood && request.url?.startsWith('/v1/')) {
      sendProblem(response, flooded, api.db.log);
      return api.monitor.request('unread', flooded.status, beganAt);
    }
    const name = request.method === 'POST' ? WEBHOOK_PATH.exec(request.url ?? '')?.[1] : undefined;
    const provider = name === undefined ? undefined : api.providers.get(name);
    if (!provider) return void app(request, response);
    const count = (): void => api.monitor.webhook(provider.name, response.statusCode, beganAt);
    receiveWebhook(api, provider, request, response).then(count, (error: unknown) => {
      sendProblem(response, error, api.db.log);
      count();
    });
  };
}

export async function startServer(
  handler: Handler,
  host: string,
  port: number,
  log: Logger,
  limits: ServerLimits = {},
): Promise<RunningApi> {
  const server = createServer({ ...HTTP_LIMITS, ...limits });
  server.maxHeadersCount = MAX_HEADERS;
  const connectionLimits = { ...CONNECTION_LIMITS, ...limits };
  const admits = guardConnections(server, log, connectionLimits);
  const listeners: Server[] = [server];
  const isInFlood = watchAcceptQueue(server, listeners, connectionLimits.behindAfter);
  const onRequest: RequestListener = (request, response) => {
    if (!admits(request, response)) return;
    if (!server.listening) response.setHeader('connection', 'close');
    handler(request, response, isInFlood(request.socket));
  };
  // Left to itself, Node would answer an unknown `Expect` without the guard seeing it.
  server.on('request', onRequest).on('checkExpectation', onRequest);
  const backlog = CONNECTION_LIMITS.open;
  await once(server.listen({ port, host, backlog }), 'listening');
  try {
    listeners.push(...(await addListeners(server, connectionLimits.listeners - 1, backlog)));
  } catch (error) {
    log.warn({ cause: messageOf(error) }, 'only one listener, so a rush of new connections will be slow');
  }
  return {
    port: (server.address() as AddressInfo).port,
    async stop() {
      const closed = Promise.all(listeners.map((listener) => once(listener.close(), 'close')));
      // A connection that was busy at the close goes idle later.
      const sweep = setInterval(() => server.closeIdleConnections(), 50);
      await closed.finally(() => clearInterval(sweep));
    },
  };
}
