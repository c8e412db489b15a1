import type { Sql } from './database.js';

/** Beats while owed workflows are being worked off. */
export const TRAIL = 'owed-workflows';
/** Beats while a subscriber's streams are open. */
export const SUBSCRIBER = 'subscriber';
/** Beats while a worker finds its Temporal namespace claimed by another installation. */
export const NAMESPACE_TAKEN = 'namespace-taken';

/** When the app last accepted a notification. */
export const DELIVERED = 'delivered';

/** The scheduled jobs. A name is both a schedule's id and a heartbeat's; `every` names the policy's interval. */
export const JOBS = [
  { name: 'process-events', every: 'processEveryMs' },
  { name: 'recover-payments', every: 'recoverEveryMs' },
  { name: 'audit-consistency', every: 'auditEveryMs' },
] as const;
export type JobName = (typeof JOBS)[number]['name'];

/** Records that a job has just succeeded. With no `detail`, the last one is kept. */
export async function beat(sql: Sql, name: string, detail?: object): Promise<void> {
  await sql.query(
    `insert into pakka.heartbeats as last (name, at, detail) values ($1, clock_timestamp(), $2)
     on conflict (name) do update set at = excluded.at, detail = coalesce(excluded.detail, last.detail)`,
    [name, detail && JSON.stringify(detail)],
  );
}

export async function forgetBeat(sql: Sql, name: string): Promise<void> {
  await sql.query('delete from pakka.heartbeats where name = $1', [name]);
}
