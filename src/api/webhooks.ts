import type { IncomingMessage, ServerResponse } from 'node:http';
import { messageOf, storable } from '../contracts/text.js';
import { snapshotArrival, unreadableArrival, type Arrival } from '../domain/orders/events.js';
import type { Provider } from '../providers/provider.js';
import { logThrottled } from '../store/db/throttled-log.js';
import { readBody } from './body.js';
import { vouchFor } from './connections.js';
import type { Api } from './context.js';
import { Problem, sendJson } from './problems.js';

export const MAX_WEBHOOK_BYTES = 1024 * 1024;
const MAX_REASON = 500;

function arrivalOf(provider: Provider, body: Buffer, request: IncomingMessage): Arrival {
  const event = { source: 'webhook', provider: provider.name, body } as const;
  try {
    const { type, eventId, snapshot } = provider.readWebhook(body, request.headers);
    return snapshotArrival({ ...event, type, externalId: eventId }, snapshot);
  } catch (error) {
    return unreadableArrival(event, storable(messageOf(error).slice(0, MAX_REASON)));
  }
}

function checkSignature(
  { monitor, db }: Api,
  provider: Provider,
  body: Buffer,
  request: IncomingMessage,
): void {
  const { name } = provider;
  if (provider.verifyWebhook(body, request.headers)) return monitor.signature(name, 'good');
  if (!provider.matchesSecret?.(body, request.headers)) {
    monitor.signature(name, 'bad');
    throw new Problem(401, 'bad_signature', `The signature matches none of the ${name} webhook secrets.`);
  }
  monitor.signature(name, 'stale');
  logThrottled(db.log, 'warn', { provider: name }, 'a good signature is too old by this machine’s clock');
  throw new Problem(
    401,
    'stale_signature',
    `The signature is good, but too old by Pakka’s clock, which says ${new Date().toISOString()}.`,
  );
}

/** Verifies, stores, acknowledges. Whatever is signed gets 200, since a provider disables an endpoint that keeps failing. */
export async function receiveWebhook(
  api: Api,
  provider: Provider,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const body = await readBody(request, MAX_WEBHOOK_BYTES);
  checkSignature(api, provider, body, request);
  vouchFor(request);
  await api.record(arrivalOf(provider, body, request));
  sendJson(response, 200, { received: true });
}
