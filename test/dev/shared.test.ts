import { Client, Connection } from '@temporalio/client';
import pg from 'pg';
import { expect, test } from 'vitest';
import { freshDatabase, freshNamespace } from '../support/servers.js';

test('a fresh database is durable, in UTF8, and has room for many connections', async () => {
  const client = new pg.Client(await freshDatabase());
  await client.connect();
  const { rows } = await client.query(
    `SELECT current_setting('fsync') AS fsync, current_setting('synchronous_commit') AS commit,
            current_setting('server_encoding') AS encoding, current_setting('max_connections') AS connections`,
  );
  await client.end();
  expect(rows).toEqual([{ fsync: 'on', commit: 'on', encoding: 'UTF8', connections: '300' }]);
});

test('a fresh namespace takes a new search attribute and a workflow at once', async () => {
  const { address, namespace } = await freshNamespace();
  const connection = await Connection.connect({ address });
  await connection.operatorService.addSearchAttributes({ namespace, searchAttributes: { Seat: 2 as never } });
  const seat = { name: 'Seat', type: 'KEYWORD' } as const;
  const handle = await new Client({ connection, namespace }).workflow.start('Any', {
    workflowId: 'one',
    taskQueue: 'none',
    typedSearchAttributes: [{ key: seat, value: 'A1' }],
  });
  const { typedSearchAttributes } = await handle.describe();
  await connection.close();
  expect(typedSearchAttributes.get(seat)).toBe('A1');
});
