/** Tells the loops of every process that there is work. They also poll, so a lost call costs only time. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import { messageOf } from '../../contracts/text.js';
import { connect } from './connection.js';
import type { Sql } from './database.js';

export type Work = 'applyEvents' | 'dispatch' | 'ask' | 'deliver';
const RECONNECT_MS = 1000;

/** An SQL expression that makes the call when its transaction commits. */
export const wakeSql = (work: string): string => `pg_notify('pakka', ${work})`;

export async function wake(sql: Sql, work: Work): Promise<void> {
  await sql.query(`select ${wakeSql('$1')}`, [work]);
}

async function listenUntilLost(
  url: string,
  signal: AbortSignal,
  onWork: (work: Work) => void,
): Promise<void> {
  const client = await connect(url);
  const end = (): void => void client.end();
  signal.addEventListener('abort', end);
  client.on('notification', ({ payload }) => onWork(payload as Work));
  try {
    signal.throwIfAborted();
    await new Promise<void>((resolve, reject) => {
      client.on('error', reject).on('end', resolve);
      client.query('listen pakka').catch(reject);
    });
  } finally {
    signal.removeEventListener('abort', end);
    end();
  }
}

/** Resolves once `signal` has aborted. */
export async function listen(
  url: string,
  log: Logger,
  signal: AbortSignal,
  onWork: (work: Work) => void,
): Promise<void> {
  while (!signal.aborted) {
    await listenUntilLost(url, signal, onWork).catch((error: unknown) =>
      log.debug({ cause: messageOf(error) }, 'not listening to Postgres'),
    );
    await delay(RECONNECT_MS, undefined, { signal }).catch(() => undefined);
  }
}
