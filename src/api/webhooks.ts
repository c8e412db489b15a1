import type { IncomingMessage, ServerResponse } from 'node:http';
import { reportArrival, unreadableArrival, type Arrival } from '../domain/events.js';
import { messageOf, storable } from '../domain/text.js';
import type { Provider } from '../providers/provider.js';
import { readBody } from './body.js';
import { vouchFor } from './connections.js';
import type { Api } from './context.js';
import { Problem, sendJson } from './problems.js';

export const MAX_WEBHOOK_BYTES = 1024 * 1024;
const MAX_REASON = 500;

function arrivalOf(provider: Provider, body: Buffer, request: IncomingMessage): Arrival {
  const event = { source: 'webhook', provider: provider.name, body } as const;
  try {
    const { type, eventId, report } = provider.readWebhook(body, request.headers);
    return reportArrival({ ...event, type, externalId: eventId }, report);
  } catch (error) {
    return unreadableArrival(event, storable(messageOf(error).slice(0, MAX_REASON)));
  }
}

/** Verifies, stores, acknowledges. Whatever is signed gets 200, since a provider disables an endpoint that keeps failing. */
export async function receiveWebhook(
  api: Api,
  provider: Provider,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const body = await readBody(request, MAX_WEBHOOK_BYTES);
  const signed = provider.verifyWebhook(body, request.headers);
  api.monitor.signature(provider.name, signed);
  if (!signed) {
    throw new Problem(
      401,
      'bad_signature',
      `The signature matches none of the ${provider.name} webhook secrets.`,
    );
  }
  vouchFor(request);
  await api.record(arrivalOf(provider, body, request));
  sendJson(response, 200, { received: true });
}
