/** A running stack as the app, an operator and the payer see it: from outside. */
import { customAlphabet } from 'nanoid';
import pRetry from 'p-retry';
import { Failure } from '../cli/failure.js';
import { parseSettings, type Environment } from '../cli/settings.js';
import type { BookingView } from '../contracts/documents.js';
import { messageOf } from '../contracts/text.js';
import { sandboxControls, type SandboxControls } from '../sandbox/controls.js';

const CALL_TIMEOUT_MS = 15_000;
const PATIENCE = { retries: Infinity, factor: 1, minTimeout: 100, maxRetryTime: 40_000 };

type Call = <Reply>(method: string, path: string, body?: object) => Promise<Reply>;

export interface Visitor {
  appKey: string;
  operatorKey: string;
  app: Call;
  operator: Call;
  bank: SandboxControls;
  booking: (id: string, isReady: (booking: BookingView) => boolean, what: string) => Promise<BookingView>;
  workflowUrl: (workflowId: string) => string;
}

export const shortId = customAlphabet('23456789abcdefghjkmnpqrstuvwxyz', 6);

/** Reads until it gets something. */
export function waitFor<Value>(what: string, read: () => Promise<Value | false>): Promise<Value> {
  const attempt = async (): Promise<Value> =>
    (await read()) || Promise.reject(new Error('it did not happen'));
  return pRetry(attempt, PATIENCE).catch((error: unknown) => {
    throw new Failure(`Gave up waiting for ${what}: ${messageOf(error)}`);
  });
}

export function visit(settings: Environment): Visitor {
  const { API_KEYS: [appKey = ''] = [], OPERATOR_KEYS: operators } = parseSettings(settings, []);
  const operatorKey = operators?.[0]?.key ?? '';
  const withKey =
    (key: string): Call =>
    async <Reply>(method: string, path: string, body?: object) => {
      const response = await fetch(new URL(path, settings.PAKKA_URL), {
        method,
        headers: { authorization: `Bearer ${key}` },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
      });
      if (!response.ok)
        throw new Failure(`${method} ${path} got ${response.status}: ${await response.text()}`);
      return (await response.json()) as Reply;
    };
  const app = withKey(appKey);
  return {
    appKey,
    operatorKey,
    app,
    operator: withKey(operatorKey),
    bank: sandboxControls(settings.SANDBOX_URL ?? ''),
    booking: (id, isReady, what) =>
      waitFor(`booking ${id} to be ${what}`, async () => {
        const booking = await app<BookingView>('GET', `/v1/bookings/${id}`);
        if (!isReady(booking)) throw new Error(`it is ${booking.status}, and ${booking.payment.status}`);
        return booking;
      }),
    workflowUrl: (workflowId) =>
      `${settings.TEMPORAL_UI_URL ?? ''}/namespaces/default/workflows/${workflowId}`,
  };
}
