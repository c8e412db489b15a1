/** Errors as RFC 9457 problem documents. */
import { STATUS_CODES, type ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { z } from 'zod';
import { Refusal } from '../contracts/refusal.js';
import { messageOf } from '../contracts/text.js';
import { ProviderError } from '../providers/provider.js';
import { Unavailable } from '../store/db/database.js';
import { logThrottled } from '../store/db/throttled-log.js';

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string().optional(),
    status: z.int(),
    code: z.string().describe('What went wrong, for programs.'),
    detail: z.string().describe('What went wrong, for people.'),
  })
  .meta({ id: 'Problem' });

export class Problem extends Error {
  override readonly name = 'Problem';

  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(detail);
  }
}

const RETRY = { 'retry-after': '1' };

export function overloaded(cause: string, headers: Record<string, string> = {}): Problem {
  return new Problem(503, 'overloaded', `${cause} Repeat the request.`, { ...RETRY, ...headers });
}

const REFUSAL_STATUS = { invalid: 400, not_found: 404, conflict: 409, later: 503 };

/** Express and its middleware mark an error that is the client's fault with a status. */
function clientStatus(error: unknown): number | null {
  const status = error instanceof Error && 'status' in error ? Number(error.status) : NaN;
  return status >= 400 && status < 500 ? status : null;
}

export function problemOf(error: unknown, log: Logger): Problem {
  if (error instanceof Unavailable || (error instanceof Problem && error.status === 503))
    logThrottled(log, 'warn', { cause: error.message }, 'request refused');
  if (error instanceof Problem) return error;
  if (error instanceof Refusal)
    return new Problem(
      REFUSAL_STATUS[error.kind],
      error.code,
      error.message,
      error.kind === 'later' ? RETRY : undefined,
    );
  if (error instanceof Unavailable) {
    const detail = 'Pakka cannot use its database just now. Repeat the request.';
    return new Problem(503, 'unavailable', detail, RETRY);
  }
  if (error instanceof ProviderError) {
    const cause = error.extra.field ? `${error.code}, in ${error.extra.field}` : error.code;
    return error.kind === 'rejected'
      ? new Problem(422, 'provider_rejected', `The provider refused the request (${cause}).`)
      : new Problem(
          502,
          'provider_unavailable',
          `The provider gave no usable answer (${cause}). Repeat the request.`,
        );
  }
  const status = clientStatus(error);
  if (status !== null) return new Problem(status, 'bad_request', messageOf(error).slice(0, 300));
  logThrottled(
    log,
    'error',
    { cause: messageOf(error), stack: error instanceof Error ? error.stack : undefined },
    'request failed',
  );
  return new Problem(500, 'internal', 'Pakka failed to handle the request. The cause is in its log.');
}

export function sendJson(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers?: Record<string, string>,
): void {
  const text = JSON.stringify(body);
  response
    .writeHead(status, {
      'content-type': 'application/json',
      'content-length': Buffer.byteLength(text),
      ...headers,
    })
    .end(text);
}

export function sendProblem(response: ServerResponse, error: unknown, log: Logger): void {
  const { status, code, message, headers } = problemOf(error, log);
  if (response.headersSent) return void response.destroy();
  const body: z.output<typeof problemSchema> = {
    type: 'about:blank',
    title: STATUS_CODES[status],
    status,
    code,
    detail: message,
  };
  sendJson(response, status, body, { 'content-type': 'application/problem+json', ...headers });
}
