/** Connects to Postgres, with `sslmode` meaning what it means to libpq. */
import pg from 'pg';
import { Refusal } from '../../contracts/refusal.js';

const CONNECT_TIMEOUT_MS = 3000;

/** What each mode tries, in order. `pg` makes only one try, and does not know `allow`. */
const TRIES = new Map<string, OneOrTwo<string>>([
  ['disable', ['disable']],
  ['allow', ['disable', 'require']],
  ['prefer', ['require', 'disable']],
  ['require', ['require']],
  ['verify-ca', ['verify-ca']],
  ['verify-full', ['verify-full']],
]);
/** With any of these and no `sslmode`, `pg` verifies the server in full. That must not weaken to `prefer`. */
const ASKS_FOR_TLS = ['ssl', 'sslrootcert', 'sslcert', 'sslkey', 'sslnegotiation'];
const NO_TLS_AT_SERVER = 'The server does not support SSL connections';
/** The SQLSTATE of a refusal by pg_hba.conf, and Node's codes for a certificate that cannot be trusted. */
const REFUSED_WAY = /^28000$|CERT|^UNABLE_TO_VERIFY_LEAF_SIGNATURE$/;

type OneOrTwo<Item> = [Item, Item?];

const badUrl = (problem: string): Refusal => new Refusal('invalid', 'bad_url', `DATABASE_URL: ${problem}.`);

/** The URLs that make `pg` try what libpq would try for this one. */
function urlsToTry(url: string): OneOrTwo<string> {
  const [address = '', query] = url.split(/\?(.*)/s);
  const given = Object.fromEntries(new URLSearchParams(query));
  // The last of a repeated parameter wins, so the URL is only added to, and stays as its owner wrote it.
  const withParameters = (more: Record<string, string>): string =>
    `${url}${query === undefined ? '?' : '&'}${new URLSearchParams(more).toString()}`;

  const isSocket = given.host?.startsWith('/') ?? /[/@]%2f[^@]*$/i.test(address);
  if (isSocket) return [withParameters({ sslmode: 'disable' })];

  const rootCert = given.sslrootcert ?? process.env.PGSSLROOTCERT;
  const trustsSystem = rootCert === 'system';
  const named = given.sslmode ?? (given.ssl === undefined ? process.env.PGSSLMODE : undefined);
  const mode = named || (trustsSystem ? 'verify-full' : undefined);
  if (trustsSystem && mode !== 'verify-full') throw badUrl('sslrootcert=system needs sslmode=verify-full');
  // `no-verify` is `pg`'s own.
  if (mode === 'no-verify' || (!mode && ASKS_FOR_TLS.some((name) => name in given))) return [url];

  const tries = TRIES.get(mode ?? 'prefer');
  if (!tries) throw badUrl(`sslmode must be one of ${[...TRIES.keys()].join(', ')}`);
  if (mode === 'verify-ca' && !rootCert) throw badUrl('sslmode=verify-ca needs sslrootcert');
  const sslrootcert = trustsSystem ? '' : (rootCert ?? '');
  const urlOf = (sslmode: string): string =>
    withParameters({
      uselibpqcompat: 'true',
      sslmode,
      ...(given.sslrootcert !== sslrootcert && { sslrootcert }),
    });
  return [urlOf(tries[0]), tries[1] && urlOf(tries[1])];
}

function optionsOf(url: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  // Amounts and keys stay far below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  return {
    connectionString: url,
    fallback_application_name: 'pakka',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    types,
  };
}

const lacksTls = (error: unknown): boolean => error instanceof Error && error.message === NO_TLS_AT_SERVER;

/** These errors come only while connecting, so no statement has been sent. */
function isRefusedWay(error: unknown): boolean {
  return (
    lacksTls(error) || (error instanceof Error && 'code' in error && REFUSED_WAY.test(String(error.code)))
  );
}

/** Gives a function that uses whichever way the server accepts, beginning with the one that worked last. */
function either<Way>(ways: OneOrTwo<Way>): <Result>(use: (way: Way) => Promise<Result>) => Promise<Result> {
  return async (use) => {
    const [first, second] = ways;
    try {
      return await use(first);
    } catch (refusal) {
      if (second === undefined || !isRefusedWay(refusal)) throw refusal;
      const result = await use(second).catch((error: unknown) => {
        throw lacksTls(error) ? refusal : error;
      });
      ways = [second, first];
      return result;
    }
  };
}

/** One connection. An error that comes between two statements fails the next one. */
export async function connect(url: string): Promise<pg.Client> {
  return either(urlsToTry(url))(async (way) => {
    const client = new pg.Client(optionsOf(way)).on('error', () => undefined);
    await client.connect().catch((error: unknown) => {
      void client.end();
      throw error;
    });
    return client;
  });
}

export interface Pool {
  query(query: pg.QueryConfig): Promise<pg.QueryResult>;
  connect(): Promise<pg.PoolClient>;
  end(): Promise<void>;
}

export function openPool(url: string, config: pg.PoolConfig, onIdleError: (error: Error) => void): Pool {
  const poolOf = (way: string): pg.Pool =>
    new pg.Pool({ ...optionsOf(way), ...config })
      .on('error', onIdleError)
      // A connection that breaks between two statements fails the next one, which is where it is handled.
      .on('connect', (client) => client.on('error', () => undefined));
  const [firstUrl, secondUrl] = urlsToTry(url);
  const first = poolOf(firstUrl);
  const second = secondUrl === undefined ? undefined : poolOf(secondUrl);
  const withPool = either([first, second]);
  return {
    query: (query) => withPool((pool) => pool.query(query)),
    connect: () => withPool((pool) => pool.connect()),
    async end() {
      await Promise.all([first.end(), second?.end()]);
    },
  };
}
