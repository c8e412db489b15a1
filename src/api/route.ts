/** A route is data, so that one definition both serves requests and describes them. */
import { types } from 'node:util';
import type { Request, Response, Router } from 'express';
import { z } from 'zod';
import { MAX_REQUEST_BYTES, parseJson } from '../contracts/json.js';
import { notFound } from '../contracts/refusal.js';
import { id, parse } from '../contracts/requests.js';
import { readBody } from './body.js';
import { vouchFor } from './connections.js';
import type { Api } from './context.js';
import type { Caller, Role } from './keys.js';
import { createLanes } from './lanes.js';
import { Problem, sendJson, sendProblem } from './problems.js';
import { sendChunks } from './stream.js';

interface Call<Body, Query> {
  api: Api;
  caller: Caller;
  /** The `:id` of the path. */
  id: string;
  body: Body;
  bytes: Buffer;
  query: Query;
}

export interface Reply {
  status?: number;
  body: unknown;
  /** The content type of a body that is text, or an async generator of text. Without it the body is sent as JSON. */
  type?: string;
}

export interface Route<Body extends z.ZodType = z.ZodType, Query extends z.ZodType = z.ZodType> {
  method: 'get' | 'put' | 'post';
  path: string;
  summary: string;
  /** Whose keys open it. Empty for a route that needs none. */
  roles: Role[];
  body?: Body;
  query?: Query;
  /** For the OpenAPI document: the body of the reply, and what each status that has this body means. */
  reply?: z.ZodType;
  statuses?: Record<number, string>;
  handle(call: Call<z.output<Body>, z.output<Query>>): Promise<Reply>;
}

export function route<Body extends z.ZodType, Query extends z.ZodType>(
  definition: Route<Body, Query>,
): Route {
  return definition;
}

function authorize(api: Api, request: Request, roles: Role[]): Caller {
  if (roles.length === 0) return { role: 'app', name: 'anyone' };
  const key = /^bearer +(\S+) *$/i.exec(request.headers.authorization ?? '')?.[1];
  const caller = key === undefined ? undefined : api.doorman(request, key);
  if (!caller) {
    throw new Problem(401, 'bad_key', 'Send a known key as "Authorization: Bearer <key>".', {
      'www-authenticate': 'Bearer',
    });
  }
  if (!roles.includes(caller.role))
    throw new Problem(403, 'wrong_key', `This needs an ${roles.join(' or ')} key.`);
  vouchFor(request);
  return caller;
}

function pathId({ params, method }: Request): string {
  if (typeof params.id !== 'string') return '';
  // What cannot be an id names nothing, except where it would create something.
  if (method !== 'PUT' && !id.safeParse(params.id).success) throw notFound('such thing as', params.id);
  return parse(z.object({ id }), params).id;
}

export function mount(router: Router, api: Api, routes: Route[]): void {
  const inLane = createLanes();
  for (const definition of routes) {
    const name = `${definition.method.toUpperCase()} ${definition.path}`;
    const answer = async (request: Request, response: Response): Promise<void> => {
      const beganAt = performance.now();
      response.on('finish', () => api.monitor.request(name, response.statusCode, beganAt));
      const caller = authorize(api, request, definition.roles);
      const bytes = definition.body ? await readBody(request, MAX_REQUEST_BYTES) : Buffer.alloc(0);
      const body = definition.body && parse(definition.body, bytes.length === 0 ? {} : parseJson(bytes));
      const query = definition.query && parse(definition.query, request.query);
      const reply = await inLane(definition.roles.length > 0 ? caller.role : name, () =>
        definition.handle({ api, caller, id: pathId(request), body, bytes, query }),
      );
      const { status = 200, type } = reply;
      const headers = { 'cache-control': 'no-store' };
      if (type && types.isGeneratorObject(reply.body))
        await sendChunks(
          response,
          { ...headers, 'content-type': type },
          reply.body as unknown as AsyncGenerator,
        );
      else if (type) response.writeHead(status, { ...headers, 'content-type': type }).end(reply.body);
      else sendJson(response, status, reply.body, headers);
    };
    // Express would take a refusal past every later route on the way to its error handler.
    router[definition.method](definition.path, (request, response) => {
      answer(request, response).catch((error: unknown) => sendProblem(response, error, api.db.log));
    });
  }
}
