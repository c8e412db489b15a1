import { createHash } from 'node:crypto';
import pRetry from 'p-retry';
import pg from 'pg';
import Cursor from 'pg-cursor';
import type { Logger } from 'pino';
import { Refusal } from '../../contracts/refusal.js';
import { messageOf } from '../../contracts/text.js';
import { connect, openPool } from './connection.js';

export interface Sql {
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
}

export interface Transaction extends Sql {
  readonly log: Logger;
  afterCommit(action: () => void): void;
}

export interface Database extends Sql {
  readonly log: Logger;
  /** Like `query`, but planned once a connection. Only for a statement whose text never varies. */
  prepared: Sql['query'];
  /** Runs `work` again if it loses a race. Its statements are prepared, and must each be served by an index. */
  transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  /** Reads a large result from one snapshot, on a connection of its own. Rows are arrays; the last batch may be empty. */
  batches<Row>(text: string, values: unknown[]): AsyncGenerator<Row[]>;
  close(): Promise<void>;
}

interface DatabaseOptions {
  url: string;
  log: Logger;
  connections?: number;
  /** How long a statement may go unanswered. */
  timeoutMs?: number;
}

/** Postgres cannot be used just now. Unlike any other error, this says nothing against the data at hand. */
export class Unavailable extends Error {
  override readonly name = 'Unavailable';
}

/** SQLSTATE classes that blame the data: cardinality, bad value, constraint, size limit, raised, corrupt. */
const DATA_ERROR = /^(21|22|23|54|P0|XX00[12])/;
/** Serialization failure, deadlock, and a unique key that another transaction took first. */
const LOST_RACE = ['40001', '40P01', '23505'];
const BATCH_ROWS = 1000;
/** A reader's snapshot holds back vacuum, so one that takes no batch for this long loses its connection. */
const READER_PAUSE_MS = 5 * 60_000;
/** Each has a connection of its own, and may have a sort. */
const MOST_READERS = 2;

/**
 * A queue is analysed while empty and then fills in a second, so a cached plan that scans it would turn quadratic.
 * The idle timeout frees the locks of a process that froze in mid-transaction.
 */
const BEGIN = `begin isolation level read committed; set local enable_seqscan = off; set local enable_bitmapscan = off;
  set local jit = off; set local plan_cache_mode = force_generic_plan;
  set local idle_in_transaction_session_timeout = '15s'`;

export function sqlState(error: unknown): string | undefined {
  const cause = error instanceof Unavailable ? error.cause : error;
  return cause instanceof pg.DatabaseError ? cause.code : undefined;
}

function classified(error: unknown): never {
  if (DATA_ERROR.test(sqlState(error) ?? '')) throw error;
  throw new Unavailable(`Postgres: ${messageOf(error)}`, { cause: error });
}

async function* readBatches<Row>(url: string, text: string, values: unknown[]): AsyncGenerator<Row[]> {
  const client = await connect(url).catch(classified);
  let paused: NodeJS.Timeout | undefined;
  try {
    // Postgres counts the whole read as one statement, with the reader's pauses.
    await client.query('begin read only; set local jit = off; set local statement_timeout = 0');
    const cursor = client.query(new Cursor<Row>(text, values, { rowMode: 'array' }));
    let rows: Row[];
    do {
      rows = await cursor.read(BATCH_ROWS);
      paused = setTimeout(() => void client.end(), READER_PAUSE_MS);
      yield rows;
      clearTimeout(paused);
    } while (rows.length === BATCH_ROWS);
  } catch (error) {
    classified(error);
  } finally {
    clearTimeout(paused);
    await client.end();
  }
}

export function openDatabase({ url, log, connections = 10, timeoutMs = 30_000 }: DatabaseOptions): Database {
  const pool = openPool(url, { max: connections, query_timeout: timeoutMs }, (error) =>
    log.warn({ cause: messageOf(error) }, 'lost an idle connection to Postgres'),
  );

  let readers = 0;
  const names = new Map<string, string>();
  function nameOf(text: string): string {
    const name = names.get(text) ?? createHash('sha256').update(text).digest('hex').slice(0, 24);
    names.set(text, name);
    return name;
  }

  async function run<Row>(on: pg.Pool | pg.PoolClient, query: pg.QueryConfig): Promise<Row[]> {
    return (await on.query(query).catch(classified)).rows as Row[];
  }

  async function once<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const client = await pool.connect().catch(classified);
    const actions: (() => void)[] = [];
    let broken = false;
    try {
      await run(client, { text: BEGIN });
      const result = await work({
        log,
        query: (text, values) => run(client, { name: nameOf(text), text, values }),
        afterCommit: (action) => actions.push(action),
      });
      await run(client, { text: 'commit' });
      for (const action of actions) action();
      return result;
    } catch (error) {
      broken = error instanceof Unavailable;
      if (!broken) await client.query('rollback').catch(() => (broken = true));
      throw error;
    } finally {
      client.release(broken);
    }
  }

  return {
    log,
    query: (text, values) => run(pool, { text, values }),
    prepared: (text, values) => run(pool, { name: nameOf(text), text, values }),
    transaction: (work) =>
      pRetry(() => once(work), {
        retries: 4,
        minTimeout: 5,
        randomize: true,
        shouldRetry: ({ error }) => LOST_RACE.includes(sqlState(error) ?? ''),
      }),
    async *batches<Row>(text: string, values: unknown[]) {
      if (readers >= MOST_READERS)
        throw new Refusal(
          'conflict',
          'busy',
          `${MOST_READERS} exports are under way. Ask again when one has ended.`,
        );
      readers++;
      try {
        yield* readBatches<Row>(url, text, values);
      } finally {
        readers--;
      }
    },
    close: () => pool.end(),
  };
}

/** The row of a statement that always gives exactly one. */
export function only<Row>(rows: Row[]): Row {
  const [row] = rows;
  if (row === undefined) throw new Error('A statement that always gives one row gave none.');
  return row;
}
