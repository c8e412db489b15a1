/** Says what has stalled. The words are shown without a key, so they hold no id and no amount. */
import type { Policy } from '../domain/rule-context.js';

const STALLS = {
  postgres_unreachable:
    'Postgres does not answer, is read-only, or has no Pakka schema, so nothing can be recorded. Check the server and DATABASE_URL.',
  events_queued:
    'Recorded events are waiting to be processed. Check that a process runs the worker role, and read its log.',
  orders_due:
    'Payments are waiting for their next step. Check that Temporal is up, that all three task queues are polled, and that workflow tasks are not failing.',
  confirmations_due:
    'Paid orders are waiting for the app to confirm them. Check that CONFIRM_URL is up and answers quickly, and that a process runs the worker role.',
  workflows_owed:
    'Payments that have been handled are not getting their workflows. Check that Temporal is up, and that workflow tasks are not failing.',
  cases_due:
    'Cases are waiting for their review workflows. Check that Temporal is up, and that workflow tasks are not failing.',
  notifications_due:
    'Notifications to the app are waiting to be sent. Check that a process runs the worker role, and that NOTIFY_URL answers quickly.',
  notifications_failing:
    'The app is accepting no notifications. Check that NOTIFY_URL is up, and that the app verifies with APP_SECRET.',
  wrong_keys:
    'The provider’s API keys are refused, or cannot see orders that Pakka made: they may be another account’s, or of the other mode. No hold expires meanwhile. Run `pakka doctor`.',
  namespace_taken:
    'A worker has stopped polling, since its Temporal namespace belongs to another installation of Pakka. Give each installation a TEMPORAL_NAMESPACE of its own.',
  job_never_ran: 'has never succeeded. Check that a worker runs, and that its Temporal Schedule exists.',
  job_overdue:
    'is overdue. Check that a worker runs, that its Temporal Schedule is not paused, and how its last run ended.',
  subscriber_quiet:
    'No Pub/Sub subscriber is listening. Check that a process runs the subscriber role, and that it can reach Pub/Sub. If none is meant to, start a worker with PUBSUB_PROJECT_ID=off.',
  cases_untold:
    'A case has been neither announced nor seen by an operator. Open the review queue, and check ALERT_URL.',
};

type Cause = keyof typeof STALLS;
export const CAUSES = Object.keys(STALLS) as Cause[];

interface Stall {
  cause: Cause;
  detail: string;
  /** When the oldest of the work fell due, or the job or the subscriber was last heard from. */
  since: number | null;
}

export interface Health {
  ok: boolean;
  stalls: Stall[];
  paused: { at: number; by: string } | null;
  jobs: { name: string; lastAt: number | null; overdue: boolean }[];
}

/** What health is judged by. All times are Postgres's. */
export interface Vitals {
  now: number;
  policy: Policy;
  paused: Health['paused'];
  /** The earliest time at which one of each kind of work falls, or fell, due. */
  oldest: Record<
    'event' | 'order' | 'ask' | 'owed' | 'case' | 'notification' | 'refused' | 'untold',
    number | null
  >;
  jobs: { name: string; everyMs: number; lastAt: number | null }[];
  /** Since when an order of Pakka's own cannot be seen with the keys in use. */
  unseenSince: number | null;
  /** When an owed workflow was last started. */
  trailAt: number | null;
  subscriberAt: number | null;
  /** When a worker last found its namespace claimed by another installation. */
  namespaceTakenAt: number | null;
}

/** A worker that is kept out of its namespace says so at each check, several times within this. */
const NAMESPACE_TAKEN_FOR_MS = 60_000;

const stall = (cause: Cause, since: number | null): Stall => ({ cause, detail: STALLS[cause], since });

export function unreachable(): Health {
  return { ok: false, stalls: [stall('postgres_unreachable', null)], paused: null, jobs: [] };
}

export function judge({ now, policy, paused, oldest, trailAt, subscriberAt, ...vitals }: Vitals): Health {
  const late = (dueAt: number | null): boolean => dueAt !== null && now - dueAt > policy.stallAfterMs;
  const silent = (lastAt: number | null, everyMs: number = 0): boolean =>
    lastAt === null || late(lastAt + everyMs);
  const waiting = (cause: Cause, dueAt: number | null): Stall[] => (late(dueAt) ? [stall(cause, dueAt)] : []);

  const jobs = vitals.jobs.map(({ name, lastAt, everyMs }) => ({
    name,
    lastAt,
    overdue: silent(lastAt, everyMs),
  }));
  const namespaceTaken = now - (vitals.namespaceTakenAt ?? -Infinity) < NAMESPACE_TAKEN_FOR_MS;
  const stalls = [
    ...(vitals.unseenSince === null ? [] : [stall('wrong_keys', vitals.unseenSince)]),
    ...(namespaceTaken ? [stall('namespace_taken', null)] : []),
    ...waiting('events_queued', oldest.event),
    ...waiting('orders_due', oldest.order),
    ...waiting('confirmations_due', oldest.ask),
    // These orders are advanced already, so a backlog of them that is draining is no stall.
    ...(silent(trailAt) ? waiting('workflows_owed', oldest.owed) : []),
    ...waiting('cases_due', oldest.case),
    // With NOTIFY_URL off they wait for it to be turned on again.
    ...(policy.notifyForMs === null
      ? []
      : [
          ...waiting('notifications_due', oldest.notification),
          ...waiting('notifications_failing', oldest.refused),
        ]),
    ...jobs
      .filter(({ overdue }) => overdue)
      .map(({ name, lastAt }) => {
        const cause = lastAt === null ? 'job_never_ran' : 'job_overdue';
        return { ...stall(cause, lastAt), detail: `The job ${name} ${STALLS[cause]}` };
      }),
    ...(policy.subscriber && silent(subscriberAt) ? [stall('subscriber_quiet', subscriberAt)] : []),
    ...waiting('cases_untold', oldest.untold),
  ];
  return { ok: stalls.length === 0, stalls, paused, jobs };
}
