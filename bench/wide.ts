/** Everything but the webhook path, each at a size and at ten times it. Each gives the seconds that it took. */
import { execa } from 'execa';
import { openPubSub } from '../src/workers/pubsub/client.js';
import { startEmulator } from '../test/support/emulator.js';
import { MAIN, runCommand, type Env } from '../test/support/process.js';
import { sendAll } from './load.js';
import { bookingOf, chargeOf } from './payments.js';
import { check, waitUntil, type Stage } from './stage.js';
import { asApp, startPakka, using, type Pakka } from './systems.js';

export interface Scenario {
  name: string;
  size: number;
  run(stage: Stage, size: number): Promise<number | null>;
}

const many = <Item>(count: number, make: () => Item) => Array.from({ length: count }, make);
const withStatus = (pakka: Pakka, status: string) =>
  pakka.db.count('select count(*) from pakka.bookings where status = $1', [status]);

async function seconds(work: () => Promise<unknown>) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

async function command(env: Env, ...args: string[]) {
  const { exitCode, stdout, stderr } = await runCommand(env, ...args);
  if (exitCode !== 0) throw new Error(`pakka ${args.join(' ')} failed: ${stderr || stdout}`);
  return stdout;
}

async function holdSeats(pakka: Pakka, size: number) {
  await pakka.db.sql(`insert into pakka.resources (id, capacity) values ('hot', $1)`, [size]);
  const requests = many(size, () =>
    asApp('/v1/bookings', bookingOf({ resourceId: 'hot', holdSeconds: 3600 })),
  );
  const took = await seconds(() => sendAll(pakka.port, requests));
  check('seats held', await pakka.db.count('select taken from pakka.resources'), size);
  return took;
}

async function onLedger(stage: Stage, size: number, work: (env: Env) => Promise<unknown>) {
  const db = await stage.database(await stage.ledger(size));
  return seconds(() => work({ DATABASE_URL: db.url })).finally(() => db.drop());
}

export const SCENARIOS: Scenario[] = [
  {
    name: 'Pub/Sub messages, until each is a booking (charging paused)',
    size: 1000,
    async run(stage, size) {
      const emulator = await startEmulator();
      if ('off' in emulator) return null;
      const client = openPubSub({ projectId: 'bench', emulatorHost: emulator.host });
      const settings = { PUBSUB_PROJECT_ID: 'bench', PUBSUB_EMULATOR_HOST: emulator.host };
      return using(startPakka(stage, { settings }), async (pakka) => {
        await command(pakka.env, 'pause');
        const topic = client.topic('payments');
        return seconds(async () => {
          await Promise.all(many(size, () => topic.publishMessage({ json: chargeOf() })));
          await waitUntil(async () => (await pakka.pending()) === size);
        });
      }).finally(() => Promise.all([client.close(), emulator.stop()]));
    },
  },
  {
    name: '`POST /v1/bookings` on one resource, each with its provider order',
    size: 1000,
    run: (stage, size) => using(startPakka(stage), (pakka) => holdSeats(pakka, size)),
  },
  {
    name: 'Abandoned holds that run out together, until their seats are free',
    size: 5000,
    run: (stage, size) =>
      using(startPakka(stage), async (pakka) => {
        await holdSeats(pakka, size);
        await pakka.db.sql(
          'update pakka.bookings set expires_at = now(); update pakka.payment_orders set due_at = now()',
        );
        const took = await seconds(() =>
          waitUntil(async () => (await pakka.db.count('select taken from pakka.resources')) === 0, 100),
        );
        check('expired bookings', await withStatus(pakka, 'expired'), size);
        return took;
      }),
  },
  {
    name: '`pakka recover` of payments that sent no webhook, until all are in the ledger',
    size: 10_000,
    run: (stage, size) =>
      using(startPakka(stage), async (pakka) => {
        const [from, to] = [Date.now() - 40 * 86_400_000, Date.now() - 10 * 86_400_000];
        for (let left = size; left > 0; left -= 100_000)
          await pakka.sandbox.controls.seed({ count: Math.min(left, 100_000), from, to });
        const took = await seconds(async () => {
          await command(
            pakka.env,
            'recover',
            '--from',
            new Date(from - 1000).toISOString(),
            '--to',
            new Date(to + 1000).toISOString(),
          );
          await waitUntil(
            async () =>
              (await pakka.db.sql('select from pakka.event_queue order by event_id limit 1')).length === 0,
            100,
          );
        });
        check('payments', await pakka.db.count('select count(*) from pakka.payments'), size);
        return took;
      }),
  },
  {
    name: '`pakka audit` of a whole ledger',
    size: 100_000,
    run: (stage, size) => onLedger(stage, size, (env) => command(env, 'audit')),
  },
  {
    name: '`pakka export` of a whole ledger',
    size: 100_000,
    run: (stage, size) =>
      onLedger(stage, size, async (env) => {
        const { stdout } = await execa(process.execPath, [MAIN, 'export'], { env, buffer: false }).pipe(
          'wc',
          ['-l'],
        );
        check('as the sign of rows beyond the captures', Math.sign(Number(stdout) - size), 1);
      }),
  },
  {
    name: '`pakka review list`, start to finish',
    size: 100_000,
    run: (stage, size) => onLedger(stage, size, (env) => command(env, 'review', 'list')),
  },
];
