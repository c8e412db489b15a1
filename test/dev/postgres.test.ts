import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stat, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { postgresAccount } from '../../src/dev/servers/postgres-account.js';
import { startPostgres, type PostgresOptions } from '../../src/dev/servers/postgres.js';
import { freePort, LOOPBACK } from '../../src/dev/servers/server.js';
import { privateFolder } from './folder.js';

async function start(options: PostgresOptions) {
  const postgres = await startPostgres(options);
  onTestFinished(() => postgres.stop());
  return postgres;
}

async function query(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}

test('keeps its data through a crash and a restart, in a folder that stays private', async () => {
  const folder = await privateFolder();
  const dataDir = join(folder, '.pakka', 'postgres');
  const first = await start({ dataDir });
  await query(first.url, "CREATE TABLE kept AS SELECT '₹' AS sign");
  await expect(query(first.url.replace('@', 'x@'), 'SELECT 1')).rejects.toThrow(
    'password authentication failed',
  );

  await first.crash();
  await expect(query(first.url, 'SELECT 1')).rejects.toThrow('ECONNREFUSED');
  await first.start();
  await expect(startPostgres({ dataDir })).rejects.toThrow(/already running .* as process \d+/);
  await first.stop();

  const second = await start({ dataDir, port: first.port });
  expect(second.url).toBe(first.url);
  expect(await query(second.url, 'TABLE kept')).toEqual([{ sign: '₹' }]);
  for (const path of [folder, dataDir]) expect((await stat(path)).mode & 0o777).toBe(0o700);
});

test('starts though its port is taken and its lock file names a live stranger', async () => {
  const dataDir = await privateFolder();
  await (await start({ dataDir })).stop();

  const stranger = spawn('sleep', ['600'], await postgresAccount());
  const squatter = createServer((socket) => socket.destroy());
  await once(squatter.listen(0, LOOPBACK), 'listening');
  onTestFinished(() => {
    stranger.kill();
    squatter.close();
  });
  const { port } = squatter.address() as AddressInfo;
  await writeFile(join(dataDir, 'cluster', 'postmaster.pid'), `${stranger.pid}\n${dataDir}\n0\n${port}\n`);

  const postgres = await start({ dataDir, port });
  expect(postgres.port).not.toBe(port);
  expect(await query(postgres.url, 'SELECT 1 AS one')).toEqual([{ one: 1 }]);
  expect(stranger.signalCode).toBeNull();
});

test('no server outlives a parent that is killed', async () => {
  const parent = spawn(process.execPath, ['--import', 'tsx', 'test/dev/parent.ts', await privateFolder()], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void parent.kill());
  const ports: number[] = JSON.parse(String(await once(parent.stdout, 'data')));
  for (const port of ports) expect(await freePort(port)).not.toBe(port);

  parent.kill('SIGKILL');
  for (const port of ports) await expect.poll(() => freePort(port)).toBe(port);
});
