/** Calls to the merchant's app, signed by the Standard Webhooks spec. */
import { Webhook } from 'standardwebhooks';
import { confirmReply, type ConfirmRequest, type Notification } from '../contracts/documents.js';
import { parseJson } from '../contracts/json.js';
import { storable } from '../contracts/text.js';
import type { AppAnswered } from '../domain/operations/outcome.js';
import { createLane, type LaneState } from './lane.js';
import { post, type Accepted } from './post.js';

export interface AppOptions {
  confirmUrl?: string;
  notifyUrl?: string;
  secret?: string;
  /** Calls in flight. Each URL that is set gets an equal share, so that one that hangs does not hold up the other. */
  concurrency: number;
}

export interface ConfirmUrl extends LaneState {
  /** @param id The same each time that one question is asked. */
  confirm: (id: string, request: ConfirmRequest, timeoutMs: number) => Promise<AppAnswered>;
}

export interface NotifyUrl extends LaneState {
  /** Gives null when the app took it, and otherwise a code for why not. */
  notify: (notification: Notification, timeoutMs: number) => Promise<string | null>;
}

/** Each is null in a process that does not have that URL. */
export interface App {
  confirmUrl: ConfirmUrl | null;
  notifyUrl: NotifyUrl | null;
}

interface Endpoint extends LaneState {
  send: (id: string, message: object, timeoutMs: number) => Promise<Accepted | string>;
}

const MAX_REASON = 500;

function endpoint(address: string, secret: string, width: number): Endpoint {
  const [url, signer] = [new URL(address), new Webhook(secret)];
  const { call, ...state } = createLane(width);

  function signAndPost(id: string, message: object, timeoutMs: number): Promise<Accepted | string> {
    const body = JSON.stringify(message);
    const now = new Date();
    const headers = {
      'user-agent': 'pakka',
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': signer.sign(id, now, body),
    };
    return post(url, headers, body, timeoutMs);
  }
  // The wait and the call together stay within the time after which an attempt is taken as lost.
  return {
    ...state,
    send: (id, message, timeoutMs) => call(() => signAndPost(id, message, timeoutMs), timeoutMs / 2),
  };
}

function answerIn(reply: Accepted | string): AppAnswered {
  if (typeof reply === 'string') return { kind: 'app_answered', answer: 'later', code: reply };
  try {
    const { result, reason } = confirmReply.parse(reply.body && parseJson(reply.body));
    return { kind: 'app_answered', answer: result, reason: reason && storable(reason.slice(0, MAX_REASON)) };
  } catch {
    return answerIn('unclear_answer');
  }
}

export function createApp({ confirmUrl, notifyUrl, secret, concurrency }: AppOptions): App {
  const width = confirmUrl && notifyUrl ? Math.floor(concurrency / 2) : concurrency;
  const [confirming, notifying] = [confirmUrl, notifyUrl].map((url) =>
    url && secret ? endpoint(url, secret, width) : null,
  );
  return {
    confirmUrl: confirming
      ? {
          ...confirming,
          confirm: async (id, request, timeoutMs) => answerIn(await confirming.send(id, request, timeoutMs)),
        }
      : null,
    notifyUrl: notifying
      ? {
          ...notifying,
          async notify(notification, timeoutMs) {
            const reply = await notifying.send(notification.id, notification, timeoutMs);
            return typeof reply === 'string' ? reply : null;
          },
        }
      : null,
  };
}
