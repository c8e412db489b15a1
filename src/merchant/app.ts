/** Calls to the merchant's app, signed by the Standard Webhooks spec. */
import { Webhook } from 'standardwebhooks';
import { confirmReply, type ConfirmRequest, type Notification } from '../contracts/documents.js';
import { MAX_REQUEST_BYTES, parseJson } from '../contracts/json.js';
import { bodyOf } from '../contracts/reply-body.js';
import { storable } from '../contracts/text.js';
import type { AppAnswered } from '../domain/operations/outcome.js';

export interface AppOptions {
  confirmUrl?: string;
  notifyUrl?: string;
  secret?: string;
}

export interface App {
  /** @param id The same each time that one question is asked. */
  confirm(id: string, request: ConfirmRequest, timeoutMs: number): Promise<AppAnswered>;
  /** Gives null when the app took it, and otherwise a code for why not. */
  notify(notification: Notification, timeoutMs: number): Promise<string | null>;
}

const MAX_REASON = 500;

export function createApp({ confirmUrl, notifyUrl, secret }: AppOptions): App {
  const signer = secret === undefined ? undefined : new Webhook(secret);

  /** Gives what `read` makes of a 2xx answer, or a code for any other outcome. */
  async function post<Reply>(
    url: string | undefined,
    id: string,
    message: object,
    timeoutMs: number,
    read: (response: Response) => Promise<Reply>,
  ): Promise<Reply | string> {
    if (!url || !signer) return 'not_configured';
    const body = JSON.stringify(message);
    const now = new Date();
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': signer.sign(id, now, body),
    };
    const signal = AbortSignal.timeout(timeoutMs);
    const response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'manual' }).catch(
      () => null,
    );
    if (!response) return signal.aborted ? 'timeout' : 'no_connection';
    if (response.ok) return read(response).catch(() => 'unclear_answer');
    await discard(response);
    return `http_${response.status}`;
  }

  return {
    async confirm(id, request, timeoutMs) {
      const reply = await post(confirmUrl, id, request, timeoutMs, async (response) =>
        confirmReply.parse(parseJson(await bodyOf(response, MAX_REQUEST_BYTES))),
      );
      if (typeof reply === 'string') return { kind: 'app_answered', answer: 'later', code: reply };
      const reason = reply.reason && storable(reply.reason.slice(0, MAX_REASON));
      return { kind: 'app_answered', answer: reply.result, reason };
    },
    notify: (notification, timeoutMs) => post(notifyUrl, notification.id, notification, timeoutMs, discard),
  };
}

/** Reading a short body to its end keeps the connection for the next call. */
function discard(response: Response): Promise<null> {
  return bodyOf(response, MAX_REQUEST_BYTES).then(
    () => null,
    () => null,
  );
}
