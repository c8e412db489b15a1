import { randomBytes } from 'node:crypto';
import { Connection } from '@temporalio/client';
import pg from 'pg';
import { inject, vi } from 'vitest';

const freshName = () => `test_${randomBytes(6).toString('hex')}`;

/** The URL of a new, empty database on the shared Postgres. */
export async function freshDatabase() {
  const url = new URL(inject('servers').postgresUrl);
  const name = freshName();
  const client = new pg.Client(url.href);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  url.pathname = name;
  return url.href;
}

/** A new namespace on the shared Temporal, ready for use. */
export async function freshNamespace() {
  const address = inject('servers').temporalAddress;
  const namespace = freshName();
  const connection = await Connection.connect({ address });
  try {
    await connection.workflowService.registerNamespace({
      namespace,
      workflowExecutionRetentionPeriod: { seconds: 86_400 as never },
    });
    await vi.waitFor(
      () => connection.workflowService.describeTaskQueue({ namespace, taskQueue: { name: 'ready' } }),
      { timeout: 30_000 },
    );
  } finally {
    await connection.close();
  }
  return { address, namespace };
}

/** The path of the `temporal` command. */
export function temporalBinary() {
  return inject('servers').temporalBinary;
}

/**
 * The shared Pub/Sub emulator, started on first use, or why it is `off`. Keep tests apart by giving
 * each its own project id.
 */
export async function sharedEmulator() {
  const response = await fetch(inject('servers').emulatorStarter);
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as { host: string; off?: undefined } | { host?: undefined; off: string };
}
