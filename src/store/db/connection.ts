/** Connects to Postgres. */
import pg from 'pg';
import { Refusal } from '../../contracts/refusal.js';

const CONNECT_TIMEOUT_MS = 3000;
/** The modes that `pg` knows under `uselibpqcompat`. It would take any other for `verify-full`. */
const SSL_MODES = ['disable', 'prefer', 'require', 'verify-ca', 'verify-full'];

const badUrl = (problem: string): Refusal => new Refusal('invalid', 'bad_url', `DATABASE_URL: ${problem}.`);

/** The URL with the option that makes `pg` read its `sslmode` as libpq does. */
function withLibpqModes(url: string): string {
  const { sslmode, sslrootcert } = Object.fromEntries(new URLSearchParams(/\?.*/s.exec(url)?.[0]));
  if (sslrootcert === 'system')
    throw badUrl('leave out sslrootcert=system, since sslmode=verify-full alone trusts the public CAs');
  // `no-verify` is `pg`'s own mode, which it knows only without the option.
  if (!sslmode || sslmode === 'no-verify') return url;
  if (!SSL_MODES.includes(sslmode)) throw badUrl(`sslmode must be one of ${SSL_MODES.join(', ')}`);
  if (sslmode === 'verify-ca' && !sslrootcert) throw badUrl('sslmode=verify-ca needs sslrootcert');
  return `${url}&uselibpqcompat=true`;
}

function optionsOf(url: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  // Amounts and keys stay far below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  return {
    connectionString: withLibpqModes(url),
    fallback_application_name: 'pakka',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    types,
  };
}

/** One connection. An error that comes between two statements fails the next one. */
export async function connect(url: string): Promise<pg.Client> {
  const client = new pg.Client(optionsOf(url)).on('error', () => undefined);
  await client.connect().catch((error: unknown) => {
    void client.end();
    throw error;
  });
  return client;
}

export function openPool(url: string, config: pg.PoolConfig, onIdleError: (error: Error) => void): pg.Pool {
  return (
    new pg.Pool({ ...optionsOf(url), ...config })
      .on('error', onIdleError)
      // A connection that breaks between two statements fails the next one, which is where it is handled.
      .on('connect', (client) => client.on('error', () => undefined))
  );
}
