import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import pRetry from 'p-retry';
import pg from 'pg';
import { lend, postgresAccount, type Account } from './postgres-account.js';
import { postgresPrograms } from './postgres-programs.js';
import { freePort, launch, LOOPBACK, startServer, type Progress, type Server } from './server.js';

const USER = 'pakka';
const MAX_CONNECTIONS = 300;
const CANNOT_CONNECT_NOW = '57P03';

/** A server whose parent has just been killed is still shutting down. */
const WAIT_FOR_LAST_SERVER = { retries: 30, factor: 1, minTimeout: 100 };

export interface PostgresOptions {
  /** Holds the cluster and its password. Created if missing. */
  dataDir: string;
  port?: number;
  progress?: Progress;
}

export interface Postgres extends Server {
  url: string;
  port: number;
}

interface Cluster {
  folder: string;
  passwordFile: string;
  programs: string;
  account: Account;
}

/** Starts a private PostgreSQL on loopback, with its durability left on. */
export async function startPostgres(options: PostgresOptions): Promise<Postgres> {
  const { dataDir, progress = () => undefined } = options;
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const folder = resolve(dataDir, 'cluster');
  const major = existsSync(folder) ? Number(await readFile(join(folder, 'PG_VERSION'), 'utf8')) : undefined;
  const account = await postgresAccount();
  const programs = await postgresPrograms(account, major, progress);
  const cluster = { folder, passwordFile: resolve(dataDir, 'password'), programs, account };
  if (major === undefined) {
    progress(`Creating a PostgreSQL database in ${dataDir}`);
    await create(cluster);
  }

  const password = await readFile(cluster.passwordFile, 'utf8');
  const urlAt = (port: number): string => `postgres://${USER}:${password}@${LOOPBACK}:${port}/postgres`;
  await pRetry(() => clearStaleLock(folder, urlAt), WAIT_FOR_LAST_SERVER);

  const port = await freePort(options.port);
  const settings = [
    `listen_addresses=${LOOPBACK}`,
    `port=${port}`,
    'unix_socket_directories=',
    `max_connections=${MAX_CONNECTIONS}`,
  ];
  const server = await startServer(() =>
    lend(account, [folder], ([data = folder], inherit) =>
      launch({
        file: join(programs, 'postgres'),
        args: ['-D', data, ...settings.flatMap((setting) => ['-c', setting])],
        options: { ...account, env: environment() },
        inherit,
        // SIGQUIT writes no checkpoint, so the next start recovers as after a power cut. Unlike
        // SIGKILL it takes the backends along.
        signals: { stop: 'SIGINT', crash: 'SIGQUIT' },
        isReady: (output) => output.includes('ready to accept connections'),
      }),
    ),
  );
  return { ...server, url: urlAt(port), port };
}

/** The user's PG* settings and secrets stay out, and the log is in English. */
function environment(): NodeJS.ProcessEnv {
  return { PATH: '/usr/bin:/bin', LC_ALL: 'C' };
}

/** Builds the cluster under another name, so that an interrupted first run leaves nothing half made. */
async function create({ folder, passwordFile, programs, account }: Cluster): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { mode: 0o700 });
  await writeFile(passwordFile, randomBytes(24).toString('hex'), { mode: 0o600 });

  await lend(account, [draft, passwordFile], async ([data = draft, password = passwordFile], inherit) => {
    const args = ['-D', data, '-U', USER, '--pwfile', password, '-A', 'scram-sha-256', '-E', 'UTF8'];
    const initdb = spawn(join(programs, 'initdb'), args, {
      ...account,
      env: environment(),
      stdio: ['ignore', 'ignore', 'pipe', ...inherit],
    });
    const [complaint] = await Promise.all([initdb.stderr ? text(initdb.stderr) : '', once(initdb, 'exit')]);
    if (initdb.exitCode !== 0) throw new Error(`PostgreSQL could not create its database:\n${complaint}`);
  });
  await rename(draft, folder);
}

/**
 * Postgres trusts the process id in a leftover lock file, though after a reboot or in a new
 * container that id may be anyone's. Only this cluster knows our password, so ask its port instead.
 */
async function clearStaleLock(folder: string, urlAt: (port: number) => string): Promise<void> {
  const lockFile = join(folder, 'postmaster.pid');
  if (!existsSync(lockFile)) return;
  const [pid, , , port] = (await readFile(lockFile, 'utf8')).split('\n');
  if (Number(port) > 0 && (await answers(urlAt(Number(port))))) {
    throw new Error(
      `PostgreSQL is already running on ${folder} as process ${pid ?? '?'}. ` +
        'Stop the other Pakka or, if there is none, that process.',
    );
  }
  await rm(lockFile, { force: true });
}

async function answers(url: string): Promise<boolean> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 3_000 });
  client.on('error', () => undefined);
  try {
    await client.connect();
    return true;
  } catch (error) {
    return error instanceof pg.DatabaseError && error.code === CANNOT_CONNECT_NOW;
  } finally {
    await client.end();
  }
}
