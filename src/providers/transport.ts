import { bodyOf } from '../contracts/reply-body.js';
import { member } from './fields.js';
import { ProviderError } from './provider.js';

/** Far above a full page of the largest entities. */
const MAX_REPLY_BYTES = 16 * 1024 * 1024;
const MAX_RETRY_AFTER_MS = 24 * 3_600_000;

/** Errors that only a TLS handshake raises. Other TLS errors can also strike after the request has left. */
const HANDSHAKE_FAILURE =
  /CERT|^UNABLE_TO_VERIFY_LEAF_SIGNATURE$|HANDSHAKE|_WRONG_VERSION_NUMBER$|_PROTOCOL_VERSION$/;

export interface Reply {
  /** 2xx, or a 4xx whose meaning is in the body. */
  status: number;
  headers: Headers;
  body: Buffer;
}

/** Sends one request, once. Throws a `ProviderError` for every failure that means the same at all providers. */
export async function send(
  url: string | URL | Request,
  init: RequestInit | undefined,
  signal: AbortSignal,
): Promise<Reply> {
  const reply = await exchange(url, init, signal);
  const { status } = reply;
  if (status === 401) throw new ProviderError('unreachable', 'bad_credentials');
  if (status === 429 || status === 503) {
    throw new ProviderError('unreachable', `http_${status}`, retryAfter(reply.headers));
  }
  if (status === 408 || status === 409 || status >= 500 || (status >= 300 && status < 400)) {
    throw new ProviderError('unknown', `http_${status}`, retryAfter(reply.headers));
  }
  return reply;
}

async function exchange(
  url: string | URL | Request,
  init: RequestInit | undefined,
  signal: AbortSignal,
): Promise<Reply> {
  try {
    // Following a redirect would send the request a second time.
    const response = await fetch(url, { ...init, signal, redirect: 'manual' });
    return {
      status: response.status,
      headers: response.headers,
      body: await bodyOf(response, MAX_REPLY_BYTES),
    };
  } catch (error) {
    if (member(error, 'type') === 'entity.too.large') throw new ProviderError('unknown', 'reply_too_large');
    if (signal.aborted) throw new ProviderError('unknown', 'timeout');
    throw neverSent(member(error, 'cause'))
      ? new ProviderError('unreachable', 'no_connection')
      : new ProviderError('unknown', 'connection_lost');
  }
}

function neverSent(cause: unknown): boolean {
  if (cause instanceof AggregateError) return cause.errors.every(neverSent);
  const syscall = member(cause, 'syscall');
  const code = String(member(cause, 'code'));
  return (
    syscall === 'connect' ||
    syscall === 'getaddrinfo' ||
    code === 'UND_ERR_CONNECT_TIMEOUT' ||
    HANDSHAKE_FAILURE.test(code) ||
    String(member(cause, 'message')).includes('before secure TLS connection was established')
  );
}

function retryAfter(headers: Headers): { retryAfterMs?: number } {
  const value = headers.get('retry-after') ?? '';
  const ms = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(ms) ? {} : { retryAfterMs: Math.min(Math.max(Math.ceil(ms), 0), MAX_RETRY_AFTER_MS) };
}
