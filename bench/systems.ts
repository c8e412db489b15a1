/** Each system under test, behind one interface. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Client, Connection } from '@temporalio/client';
import pLimit from 'p-limit';
import { startTemporal } from '../src/dev/servers/temporal.js';
import { startSandbox } from '../src/sandbox/index.js';
import { APP_KEY, CREDENTIALS, pakkaSettings } from '../test/support/credentials.js';
import { serve, type Env } from '../test/support/process.js';
import { startApp, type App } from './app.js';
import { httpRequest, sendAll } from './load.js';
import { AMOUNT, randomId } from './payments.js';
import { check, waitUntil, type Stage } from './stage.js';

export interface System {
  port: number;
  /** Null when it runs with no app. */
  app: App | null;
  db: Awaited<ReturnType<Stage['database']>>;
  /** Makes orders, each with a booking that waits for its money, and gives their ids. */
  register(count: number): Promise<string[]>;
  /** How many of those are still waiting. */
  pending: () => Promise<number>;
  /** Waits for what it still does after its bookings are confirmed. */
  caughtUp(): Promise<void>;
  /** Throws unless each order has a confirmed booking, a captured payment and this many stored events. */
  verify(orderIds: string[], eventsEach: number): Promise<void>;
  stop(): Promise<void>;
}

async function ownTemporal() {
  const server = await startTemporal({ headless: true });
  const client = new Client({ connection: await Connection.connect({ address: server.address }) });
  return {
    address: server.address,
    client,
    completed: async (type: string) =>
      (await client.workflow.count(`WorkflowType = "${type}" AND ExecutionStatus = "Completed"`)).count,
    async stop() {
      await client.connection.close();
      await server.crash();
    },
  };
}

const ONE_OWED = 'select from pakka.payment_orders where owed_since is not null order by owed_since limit 1';

export const asApp = (path: string, body: object) =>
  httpRequest(path, { authorization: `Bearer ${APP_KEY}` }, JSON.stringify(body));

export interface SetUp {
  /** How long its app takes over each call. Without this it has no app. */
  appMs?: number;
  settings?: Env;
  /** A database to start from. */
  template?: string;
}

const appOf = async ({ appMs }: SetUp) => (appMs === undefined ? null : startApp(appMs));

/** `pakka serve`, with default settings but for those given. */
export async function startPakka(stage: Stage, setUp: SetUp = {}) {
  const [app, db, temporal, sandbox] = await Promise.all([
    appOf(setUp),
    stage.database(setUp.template),
    ownTemporal(),
    startSandbox(CREDENTIALS),
  ]);
  const env = {
    ...pakkaSettings(sandbox.url),
    DATABASE_URL: db.url,
    TEMPORAL_ADDRESS: temporal.address,
    ...app?.settings,
    ...setUp.settings,
  };
  const stopServers = () => Promise.all([temporal.stop(), sandbox.close(), db.drop(), app?.stop()]);
  const serving = await serve(env).catch(async (error: unknown) => {
    await stopServers();
    throw error;
  });
  await waitUntil(async () => (await fetch(`${serving.url}/statusz`)).ok, 100);
  const port = Number(new URL(serving.url).port);
  return {
    ...{ port, app, db, temporal, sandbox, serving, env },
    async register(count: number) {
      const made = await pLimit(16).map(Array<null>(count).fill(null), () =>
        sandbox.controls.createOrder({ amount: AMOUNT }),
      );
      const orderIds = made.map(({ id }) => id);
      await sendAll(
        port,
        orderIds.map((orderId) =>
          asApp('/v1/bookings', {
            id: `bk_${orderId}`,
            orderId,
            amount: AMOUNT,
            currency: 'INR',
            holdSeconds: 86_400,
          }),
        ),
      );
      return orderIds;
    },
    pending: () => db.count(`select count(*) from pakka.bookings where status in ('pending', 'confirming')`),
    caughtUp: () => waitUntil(async () => (await db.sql(ONE_OWED)).length === 0, 100),
    async verify(orderIds: string[], eventsEach: number) {
      const booked = `select count(*) from pakka.payment_orders o
        join pakka.bookings b on b.order_key = o.key join pakka.payments p on p.order_key = o.key
        where o.ref = any($1) and b.status = 'confirmed' and p.standing = 'booked'`;
      check('confirmed bookings', await db.count(booked, [orderIds]), orderIds.length);
      const events = `select count(*) from pakka.payment_events where order_ref = any($1) and source = 'webhook'`;
      check('events', await db.count(events, [orderIds]), orderIds.length * eventsEach);
    },
    async stop() {
      await serving.stop();
      await stopServers();
    },
  } satisfies System & Record<string, unknown>;
}

export type Pakka = Awaited<ReturnType<typeof startPakka>>;

const PEER_SCHEMA = `
  create table events (id text primary key, body bytea not null, received_at timestamptz default now());
  create table payments (id text primary key, order_id text not null, status text not null, amount bigint not null);
  create table bookings (order_id text primary key, amount bigint not null, status text not null default 'pending');
  create index on bookings (order_id) where status = 'pending'`;

export async function startPeer(stage: Stage, name: 'graphile' | 'dbos' | 'temporal', setUp: SetUp = {}) {
  const [app, db] = await Promise.all([appOf(setUp), stage.database()]);
  await db.sql(PEER_SCHEMA);
  const temporal = name === 'temporal' ? await ownTemporal() : null;
  const env = {
    DATABASE_URL: db.url,
    TEMPORAL_ADDRESS: temporal?.address,
    WEBHOOK_SECRET: CREDENTIALS.razorpay.webhookSecret,
    NODE_ENV: 'production',
    ...app?.settings,
    ...setUp.settings,
  };
  const child = fork(new URL(`peers/${name}.ts`, import.meta.url), { env, execArgv: ['--import', 'tsx'] });
  const [port] = await once(child, 'message');
  let registered = 0;
  let events = 0;
  return {
    ...{ port, app, db, temporal, child },
    async register(count: number) {
      const orderIds = Array.from({ length: count }, () => randomId('order'));
      registered += count;
      await db.sql('insert into bookings (order_id, amount) select unnest($1::text[]), $2', [
        orderIds,
        AMOUNT,
      ]);
      return orderIds;
    },
    pending: () => db.count(`select count(*) from bookings where status = 'pending'`),
    caughtUp: () => Promise.resolve(),
    async verify(orderIds: string[], eventsEach: number) {
      const booked = `select count(*) from bookings b join payments p using (order_id) where b.status = 'confirmed' and p.status = 'captured'`;
      check('confirmed bookings', await db.count(booked), registered);
      events += orderIds.length * eventsEach;
      check(
        'events',
        await db.count(`select count(*) from ${name === 'dbos' ? 'dbos.workflow_status' : 'events'}`),
        events,
      );
    },
    async stop() {
      child.kill('SIGKILL');
      await Promise.all([once(child, 'exit'), temporal?.stop(), app?.stop()]);
      await db.drop();
    },
  } satisfies System & Record<string, unknown>;
}

export async function using<Running extends { stop(): Promise<void> }, Result>(
  starting: Promise<Running>,
  use: (running: Running) => Promise<Result>,
) {
  const running = await starting;
  return use(running).finally(() => running.stop());
}
