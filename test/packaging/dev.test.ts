import { once } from 'node:events';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { execa } from 'execa';
import { describe, expect, test, type TestContext } from 'vitest';
import { visit } from '../../src/dev/visitor.js';
import { sandboxControls } from '../../src/sandbox/controls.js';
import { MAIN } from '../support/process.js';
import { until } from '../support/until.js';
import { emptyFolder, startNode } from './program.js';

const READY = 'Ctrl-C stops everything';
const settingsIn = async (folder: string) => parse(await readFile(join(folder, '.pakka/env')));

/** Stands for a real system, and counts who calls. */
async function bystander({ onTestFinished }: TestContext) {
  const seen = { calls: 0, address: '' };
  const server = createServer((socket) => (seen.calls++, socket.destroy())).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  seen.address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return seen;
}

async function processes() {
  const { stdout } = await execa('ps', ['-A', '-o', 'pid=,ppid=,stat=']);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/));
  return rows
    .filter(([, , state]) => !state!.startsWith('Z'))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

describe.concurrent('pakka dev', () => {
  test(
    'runs a first payment, its own curl lines and the demo, away from real systems, and stops cleanly',
    { timeout: 180_000 },
    async (context) => {
      const folder = await emptyFolder(context);
      const real = await bystander(context);
      await writeFile(
        join(folder, '.env'),
        `TEMPORAL_ADDRESS=${real.address}\r\nCAPTURE_AFTER=1s\r\nPORT=0\r\n`,
      );
      const lyingAbout = {
        DATABASE_URL: `postgres://${real.address}/live`,
        PGSSLMODE: 'require',
        TEMPORAL_API_KEY: 'real',
        TEMPORAL_NAMESPACE: 'live',
        PUBSUB_PROJECT_ID: 'live',
        PUBSUB_ENDPOINT: real.address,
        RAZORPAY_API_URL: `http://${real.address}`,
        STRIPE_API_URL: `http://${real.address}`,
        STRIPE_SECRET_KEY: 'sk_live_real',
      };
      const dev = startNode(context, folder, lyingAbout, MAIN, 'dev');
      const said = await dev.says(READY);
      expect(said).toContain('The booking is confirmed');
      const settings = await settingsIn(folder);
      expect(settings.CAPTURE_AFTER).toBe('1s');
      expect(JSON.stringify(settings)).not.toMatch(/live|real/);
      expect((await stat(join(folder, '.pakka'))).mode & 0o077).toBe(0);
      expect((await fetch(settings.TEMPORAL_UI_URL!)).status).toBe(200);

      const [book, pay, read] = said.match(/curl .*/g)!;
      const curl = async (line: string) => JSON.parse((await execa('sh', ['-c', line])).stdout);
      const { id } = await curl(book);
      await curl(pay!);
      await until(() => curl(read!), { id, status: 'confirmed' });

      const run = (...args: string[]) => startNode(context, folder, {}, MAIN, ...args).ended();
      const [second, demo] = await Promise.all([run('dev'), run('demo')]);
      expect(second).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(settings.PAKKA_URL!) });
      expect(demo, demo.all).toMatchObject({
        exitCode: 0,
        stdout: expect.stringContaining('Using the `pakka dev`'),
      });
      const closed = JSON.parse((await run('review', 'list', '--status', 'closed', '--json')).stdout);
      expect(closed.items).toMatchObject([{ reason: 'charge_failed', outcome: 'retry' }]);

      const children = (await processes()).filter(({ parent }) => parent === dev.pid).map(({ pid }) => pid);
      expect(children.length).toBeGreaterThanOrEqual(2);
      expect((await dev.stop()).exitCode).toBe(0);
      await until(async () => (await processes()).filter(({ pid }) => children.includes(pid)), []);

      const again = startNode(context, folder, lyingAbout, MAIN, 'dev');
      expect(await again.says(READY)).not.toContain('A first payment');
      const after = await settingsIn(folder);
      expect(after.API_KEYS).toBe(settings.API_KEYS);
      expect(await visit(after).app('GET', `/v1/bookings/${id}`)).toMatchObject({ status: 'confirmed' });
      expect((await visit(after).bank.books({ bookingId: id })).payments).toHaveLength(1);
      expect(real.calls).toBe(0);
    },
  );

  test('takes the user’s own test keys, and finds a payment that no webhook told of', async (context) => {
    const folder = await emptyFolder(context);
    const razorpay = startNode(context, folder, {}, MAIN, 'sandbox', '--port', '0');
    const { RAZORPAY_KEY_ID, RAZORPAY_KEY_SECRET, RAZORPAY_API_URL } = parse(
      await razorpay.says('SANDBOX_URL'),
    );
    const own = { RAZORPAY_KEY_ID, RAZORPAY_KEY_SECRET, RAZORPAY_API_URL, RECOVER_EVERY: '1s', PORT: '0' };
    expect(await startNode(context, folder, own, MAIN, 'dev').says(READY)).toContain('/webhooks/razorpay');
    const settings = await settingsIn(folder);
    expect(settings).not.toHaveProperty('SANDBOX_URL');

    const { app } = visit(settings);
    await app('POST', '/v1/bookings', { id: 'bk_1', amount: 100, currency: 'INR' });
    await sandboxControls(RAZORPAY_API_URL!).pay({ bookingId: 'bk_1' });
    await until(() => app('GET', '/v1/bookings/bk_1'), { status: 'confirmed' });
  });

  test('names a PORT that is busy', async (context) => {
    const PORT = (await bystander(context)).address.split(':')[1];
    const { exitCode, stderr } = await startNode(
      context,
      await emptyFolder(context),
      { PORT },
      MAIN,
      'dev',
    ).ended();
    expect({ exitCode, stderr }).toEqual({
      exitCode: 1,
      stderr: expect.stringContaining(`PORT ${PORT} is in use`),
    });
  });
});
