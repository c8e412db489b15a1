import { createHmac, randomBytes } from 'node:crypto';
import { Client, Connection } from '@temporalio/client';
import pg from 'pg';
import { expect } from 'vitest';
import { startSandbox } from '../../src/sandbox/index.js';
import { APP_KEY, CREDENTIALS, OPERATOR_KEYS, pakkaSettings } from './credentials.js';
import { runCommand, serve, type Env, type Serving } from './process.js';
import { freshDatabase, freshNamespace } from './servers.js';
import { until } from './until.js';

export const unique = (prefix: string) => `${prefix}_${randomBytes(7).toString('hex')}`;

/** Waits shortened, since Temporal's clock cannot be skipped. Give a setting as undefined to get its default. */
const QUICK: Env = {
  BANK_HOLD: '400ms',
  BANK_TIMEOUT: '3s',
  STRIPE_RATE_LIMIT: '1000',
  CHARGE_QUIET: '3s',
  CAPTURE_AFTER: '300ms',
  UNMATCHED_AFTER: '500ms',
  STALL_AFTER: '9s',
  AUTO_REFUNDS_PER_HOUR: '1000',
  RECOVER_EVERY: '1h',
  AUDIT_EVERY: '1h',
};

export type Pakka = Awaited<ReturnType<typeof startPakka>>;

/**
 * Pakka as its users run it, with a database, a namespace and a sandbox of its own. Its tests can share it if each
 * keeps to its own bookings.
 * @param roles Those of the first process. With null, none is started.
 * @param stateFile Books that the sandbox starts from, and adds to.
 */
export async function startPakka(
  settings: Env = {},
  roles: string | null = 'api,worker,subscriber',
  stateFile?: string,
) {
  const sandbox = await startSandbox({ ...CREDENTIALS, stateFile });
  const own = settings.TEMPORAL_ADDRESS ? { address: settings.TEMPORAL_ADDRESS, namespace: 'default' } : null;
  const { address, namespace } = own ?? (await freshNamespace());
  const env: Env = {
    ...pakkaSettings(sandbox.url),
    DATABASE_URL: settings.DATABASE_URL ?? (await freshDatabase()),
    TEMPORAL_ADDRESS: address,
    TEMPORAL_NAMESPACE: namespace,
    ...QUICK,
    ...settings,
  };
  const pool = new pg.Pool({ connectionString: env.DATABASE_URL, max: 2 }).on('error', () => undefined);
  const temporal = new Client({ connection: Connection.lazy({ address }), namespace });
  const processes: Serving[] = [];
  let url = '';

  /** Starts another process. If it has the api role, requests and webhooks go to it from now on. */
  async function start(someRoles?: string, overrides: Env = {}, logged?: string) {
    const serving = await serve({ ...env, ...overrides }, someRoles, logged);
    processes.push(serving);
    if (serving.url) await sandbox.controls.configure({ webhookUrl: (url = serving.url) });
    return serving;
  }

  async function send(path: string, init: RequestInit) {
    const response = await fetch(url + path, init);
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  const withKey = (key: string) => (method: string, path: string, body?: unknown) =>
    send(path, {
      method,
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body: typeof body === 'string' || body instanceof Buffer ? body : JSON.stringify(body),
    });
  const app = withKey(APP_KEY);
  const operator = withKey(OPERATOR_KEYS.asha);

  async function expecting(status: number, reply: ReturnType<typeof send>) {
    const { body, ...rest } = await reply;
    expect(rest.status, JSON.stringify(body)).toBe(status);
    return body;
  }

  const booking = async (id: string) => (await app('GET', `/v1/bookings/${id}`)).body;
  const reviews = async (): Promise<any[]> => (await operator('GET', '/v1/reviews?limit=1000')).body.items;
  const sql = async (text: string, values?: unknown[]) => (await pool.query(text, values)).rows;

  if (roles !== null) await start(roles);
  return {
    ...{ env, sandbox, bank: sandbox.controls, temporal, processes },
    ...{ start, send, withKey, app, operator, booking, reviews, sql },
    url: () => url,
    /** A connection of its own, to hold a transaction open. Release it. */
    connect: () => pool.connect(),
    logs: () => processes.flatMap(({ logs }) => logs),
    command: (...args: string[]) => runCommand(env, ...args),

    async resource(capacity: number, more: object = {}) {
      return (await expecting(200, app('PUT', `/v1/resources/${unique('show')}`, { capacity, ...more })))
        .id as string;
    },
    seats: async (id: string) => (await app('GET', `/v1/resources/${id}`)).body,
    /** A booking of ₹500, as the API gives it. */
    book: (more: object = {}) =>
      expecting(
        201,
        app('POST', '/v1/bookings', { id: unique('bk'), amount: 50_000, currency: 'INR', ...more }),
      ),
    /** Makes an order of ₹500 at the bank, as an app would, and gives its id. */
    ownOrder: async () => (await sandbox.controls.createOrder({ amount: 50_000 })).id,
    /** Asks for a charge of ₹500, and gives the booking's id. */
    async charge(token: string, more: object = {}) {
      return (await expecting(202, app('POST', '/v1/charges', chargeRequest(token, more)))).id as string;
    },
    /** Waits for a booking to have a status, or to match. */
    reaches: (id: string, expected: string | object) =>
      until(() => booking(id), typeof expected === 'string' ? { status: expected } : expected),
    /** Waits for an open case that has these fields. */
    caseOf: (fields: Record<string, unknown>) =>
      until(
        async () => (await reviews()).find((open) => Object.entries(fields).every(([k, v]) => open[k] === v)),
        fields,
      ),
    decide: (caseId: string, action: string, more: object = {}) =>
      operator('POST', `/v1/reviews/${caseId}/decision`, { action, note: 'as agreed', ...more }),
    status: (workflowId: string) => temporal.workflow.getHandle(workflowId).query<any>('status'),
    /** Waits until the sandbox has delivered its webhooks and Pakka has nothing left to do now. */
    async quiet() {
      const busy = async () => ({
        undelivered: (await sandbox.controls.deliveries({ hashes: false })).undelivered,
        ...(
          await sql(`select exists (select from pakka.event_queue) as queued,
          exists (select from pakka.payment_orders where least(due_at, ask_at) <= now() or owed_since is not null) as due`)
        )[0],
      });
      await until(busy, { undelivered: 0, queued: false, due: false });
    },

    /** Posts a signed Razorpay webhook. */
    webhook(
      body: string | Buffer | object,
      headers: Record<string, string> = {},
      secret = CREDENTIALS.razorpay.webhookSecret,
    ) {
      const bytes = typeof body === 'string' || body instanceof Buffer ? body : JSON.stringify(body);
      const signature = createHmac('sha256', secret).update(bytes).digest('hex');
      return send('/webhooks/razorpay', {
        method: 'POST',
        headers: { 'x-razorpay-signature': signature, 'x-razorpay-event-id': unique('evt'), ...headers },
        body: bytes,
      });
    },

    async stop() {
      await Promise.all(processes.map((serving) => serving.stop()));
      // Schedules would go on firing into the shared server for the rest of the run.
      if (!own)
        for await (const { scheduleId } of temporal.schedule.list())
          await temporal.schedule.getHandle(scheduleId).delete();
      await Promise.all([sandbox.close(), pool.end(), temporal.connection.close()]);
    },
  };
}

export function chargeRequest(token: string, more: object = {}) {
  const card = { customerId: 'cust_1', token, email: 'payer@example.com', contact: '+919000090000' };
  return { id: unique('bk'), amount: 50_000, currency: 'INR', card, ...more };
}

/** A Razorpay webhook about a payment that the sandbox knows nothing of. */
export function paymentEvent(status: string, payment: object) {
  const entity = {
    id: unique('pay'),
    amount: 50_000,
    currency: 'INR',
    status,
    created_at: Math.ceil(Date.now() / 1000),
    ...payment,
  };
  return {
    entity: 'event',
    event: `payment.${status}`,
    contains: ['payment'],
    payload: { payment: { entity } },
  };
}
