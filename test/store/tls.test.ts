/** Each URL of the table is also given to psql, so that what is expected here is what libpq does. */
import { appendFile, chown, mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { pino } from 'pino';
import { afterAll, afterEach, beforeAll, expect, inject, test, vi } from 'vitest';
import { postgresAccount } from '../../src/dev/servers/postgres-account.js';
import { postgresPrograms } from '../../src/dev/servers/postgres-programs.js';
import { startPostgres, type Postgres } from '../../src/dev/servers/postgres.js';
import { openDatabase } from '../../src/store/db/database.js';
import { pakkaSettings } from '../support/credentials.js';
import { startPakka } from '../support/pakka.js';
import { runCommand } from '../support/process.js';
import { until } from '../support/until.js';

const IS_TLS = 'select ssl from pg_stat_ssl where pid = pg_backend_pid()';
const ACCESS = `hostnossl only_tls all all reject
hostssl only_plain all all reject
host all all all scram-sha-256
`;

let folder: string;
let programs: string;
let postgres: Postgres;

/** Self-signed, and for a name that is not the server's address, as Cloud SQL's certificates are. */
function makeCertificate(path: string, name: string) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1'.split(' ');
  return execa('openssl', [
    ...[...request, '-subj', `/CN=${name}`, '-addext', `subjectAltName=DNS:${name}`],
    ...['-keyout', `${path}.key`, '-out', `${path}.crt`],
  ]);
}

const psql = (url: string, sql: string) =>
  execa(join(programs, 'psql'), ['-XAtc', sql, url], {
    env: { HOME: folder },
    extendEnv: false,
    reject: false,
  });

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'pakka-tls-'));
  programs = await postgresPrograms(await postgresAccount(), undefined, () => undefined);
  postgres = await startPostgres({ dataDir: folder });
  for (const name of ['only_tls', 'only_plain']) await psql(postgres.url, `create database ${name}`);
  await postgres.stop();

  const cluster = join(folder, 'cluster');
  await makeCertificate(join(cluster, 'server'), 'localhost');
  await makeCertificate(join(folder, 'stranger'), 'stranger');
  const { uid, gid } = await stat(cluster);
  for (const file of ['server.key', 'server.crt']) await chown(join(cluster, file), uid, gid);
  await appendFile(join(cluster, 'postgresql.conf'), 'ssl = on\n');
  await writeFile(join(cluster, 'pg_hba.conf'), ACCESS);
  postgres = await startPostgres({ dataDir: folder });
});
afterEach(() => void vi.unstubAllEnvs());
afterAll(async () => {
  await postgres.crash();
  await rm(folder, { recursive: true, force: true });
});

const withFiles = (text: string) =>
  text
    .replace('OWN_CA', join(folder, 'cluster/server.crt'))
    .replace('OTHER_CA', join(folder, 'stranger.crt'));

function urlOf(server: string, query: string) {
  const url = new URL(server === 'no_tls' ? inject('servers').postgresUrl : postgres.url);
  if (server.startsWith('only_')) url.pathname = server;
  if (server === 'by_name') url.hostname = 'localhost';
  return url.href + (query && `?${withFiles(query)}`);
}

async function askPakka(url: string) {
  const db = openDatabase({ url, log: pino({ level: 'silent' }) });
  try {
    // Several at once, as when a process starts.
    const answers = await Promise.all([1, 2, 3].map(() => db.query<{ ssl: boolean }>(IS_TLS)));
    return [...new Set(answers.map(([row]) => (row!.ssl ? 'tls' : 'plain')))].join();
  } finally {
    await db.close();
  }
}
const outcomeOf = (url: string) => askPakka(url).catch(() => 'refused');

test.for([
  ['no_tls', '', 'plain'],
  ['both', 'sslmode=disable', 'plain'],
  ['only_tls', 'sslmode=disable', 'refused'],
  ['both', 'sslmode=require', 'tls'],
  ['no_tls', 'sslmode=require', 'refused'],
  ['only_plain', 'sslmode=require', 'refused'],
  ['both', 'sslmode=require&sslrootcert=OWN_CA', 'tls'],
  ['both', 'sslmode=require&sslrootcert=OTHER_CA', 'refused'],
  ['both', 'sslmode=verify-ca&sslrootcert=OWN_CA', 'tls'],
  ['both', 'sslmode=verify-ca&sslrootcert=OTHER_CA', 'refused'],
  ['both', 'sslmode=verify-ca', 'refused'],
  ['by_name', 'sslmode=verify-full&sslrootcert=OWN_CA', 'tls'],
  ['both', 'sslmode=verify-full&sslrootcert=OWN_CA', 'refused'],
  ['by_name', 'sslmode=verify-full&sslrootcert=OTHER_CA', 'refused'],
  ['by_name', 'sslmode=verify-full', 'refused'],
  ['by_name', 'sslmode=requir&sslrootcert=OWN_CA', 'refused'],
] as const)('server %s with "%s" gives %s (row %$)', async ([server, query, expected]) => {
  const url = urlOf(server, query);
  const libpq = { t: 'tls', f: 'plain' }[(await psql(url, IS_TLS)).stdout] ?? 'refused';
  expect({ libpq, pakka: await outcomeOf(url) }).toEqual({ libpq: expected, pakka: expected });
});

test('prefer always uses TLS, and never checks the certificate', async () => {
  expect(await outcomeOf(urlOf('both', 'sslmode=prefer'))).toBe('tls');
  expect(await outcomeOf(urlOf('both', 'sslmode=prefer&sslrootcert=OTHER_CA'))).toBe('tls');
  await expect(askPakka(urlOf('no_tls', 'sslmode=prefer'))).rejects.toThrow('does not support SSL');
});

test('a URL that says nothing of TLS is plain, unless PGSSLMODE asks for TLS, which is then verified in full', async () => {
  expect(await outcomeOf(urlOf('both', ''))).toBe('plain');
  vi.stubEnv('PGSSLMODE', 'require');
  await expect(askPakka(urlOf('by_name', ''))).rejects.toThrow(/self.signed certificate/);
  expect(await outcomeOf(urlOf('both', 'sslmode=disable'))).toBe('plain');
});

test('a URL that asks for TLS without an sslmode is verified in full, as it always was', async () => {
  expect(await outcomeOf(urlOf('by_name', 'sslrootcert=OWN_CA'))).toBe('tls');
  expect(await outcomeOf(urlOf('both', 'sslrootcert=OWN_CA'))).toBe('refused');
  expect(await outcomeOf(urlOf('both', 'ssl=true'))).toBe('refused');
  expect(await outcomeOf(urlOf('both', 'sslmode=no-verify'))).toBe('tls');
});

test('an error names its cause', async () => {
  await expect(askPakka(urlOf('by_name', 'sslrootcert=system'))).rejects.toThrow('leave out sslrootcert');
  await expect(askPakka(urlOf('both', 'sslmode=allow'))).rejects.toThrow('sslmode must be one of');
  await expect(askPakka(urlOf('both', 'sslmode=requir'))).rejects.toThrow('sslmode must be one of');
  expect(
    await runCommand(
      { ...pakkaSettings('http://127.0.0.1:1'), DATABASE_URL: urlOf('both', 'sslmode=verify-ca') },
      'serve',
      '--roles',
      'api',
    ),
  ).toMatchObject({
    failed: true,
    stderr: expect.stringMatching(/^.*DATABASE_URL: sslmode=verify-ca needs sslrootcert\.$/),
  });
  const wrongPassword = urlOf('both', 'sslmode=require&password=wrong');
  await expect(askPakka(wrongPassword)).rejects.toThrow('password authentication failed');
});

test('migrations, the pools, LISTEN and the export all use TLS', async (context) => {
  const pakka = await startPakka({ DATABASE_URL: urlOf('only_tls', 'sslmode=require') }, 'api,worker');
  context.onTestFinished(() => pakka.stop());
  const { id } = await pakka.book();
  await pakka.bank.pay({ bookingId: id });
  await pakka.reaches(id, 'confirmed');
  expect((await pakka.operator('GET', '/v1/export')).body).toContain(id);
  const listeners = `select count(*) from pg_stat_activity where query = 'listen pakka'`;
  await until(() => psql(postgres.url, listeners), { stdout: '1' });
});
