import { ScheduleNotFoundError, type Client } from '@temporalio/client';
import proto from '@temporalio/proto';
import { appQueue, bankQueue } from '../../contracts/temporal-names.js';
import { JOBS } from '../../store/db/heartbeats.js';
import { readInstallationId } from '../../store/db/installation.js';
import { NAMESPACE_FIX, readOwner, takenMessage } from '../../workers/temporal/namespace-claim.js';
import { hasSearchAttributes, registerCommand } from '../../workers/temporal/search-attributes.js';
import type { Environment, Settings } from '../settings.js';
import { openTemporalClient } from '../temporal-client.js';
import { temporalOf } from '../wiring.js';
import { CALL_TIMEOUT_MS, failed, passed, warned, type Finding } from './finding.js';
import { openForDoctor } from './postgres.js';

const { TaskQueueType } = proto.temporal.api.enums.v1;
const { TASK_QUEUE_TYPE_WORKFLOW: WORKFLOW, TASK_QUEUE_TYPE_ACTIVITY: ACTIVITY } = TaskQueueType;
/** A poll lasts up to a minute. Temporal goes on listing a poller that has died for five. */
const POLLED_WITHIN_S = 75;
const START_WORKER = 'Start `pakka serve` with the worker role';

async function checkPollers(
  client: Client,
  queue: string,
  type: proto.temporal.api.enums.v1.TaskQueueType,
  fix: string,
): Promise<Finding> {
  const { pollers } = await client.workflowService.describeTaskQueue({
    namespace: client.options.namespace,
    taskQueue: { name: queue },
    taskQueueType: type,
  });
  const since = Date.now() / 1000 - POLLED_WITHIN_S;
  const { length } = pollers.filter(({ lastAccessTime }) => Number(lastAccessTime?.seconds ?? 0) > since);
  const name = `Task queue ${queue}`;
  return length > 0
    ? passed(name, `Polled by ${length} ${length === 1 ? 'worker' : 'workers'}.`)
    : failed(name, `Nobody has polled it in the last ${POLLED_WITHIN_S} s.`, fix);
}

async function checkSchedule(client: Client, id: string): Promise<Finding> {
  const name = `Schedule ${id}`;
  try {
    const { state } = await client.schedule.getHandle(id).describe();
    const unpause = `temporal schedule toggle --unpause --namespace ${client.options.namespace} --schedule-id ${id}`;
    return state.paused ? failed(name, 'It is paused.', unpause) : passed(name, 'Active.');
  } catch (error) {
    if (!(error instanceof ScheduleNotFoundError)) throw error;
    return failed(name, 'It does not exist.', `${START_WORKER}, which creates it.`);
  }
}

/** Null when it is not known to be another installation's. With Postgres away there is no telling. */
async function otherOwner(client: Client, { DATABASE_URL }: Settings): Promise<string | null> {
  const ownerId = await readOwner(client);
  if (ownerId === null) return null;
  const db = openForDoctor(DATABASE_URL);
  const ownId = await readInstallationId(db).catch(() => ownerId);
  await db.close();
  return ownId === ownerId ? null : ownerId;
}

export async function* checkTemporal(settings: Settings, environment: Environment): AsyncGenerator<Finding> {
  const options = await temporalOf(settings, environment);
  const { namespace, taskQueue } = options;
  const client = openTemporalClient(options);
  try {
    await client.withDeadline(Date.now() + CALL_TIMEOUT_MS, () =>
      client.workflowService.describeNamespace({ namespace }),
    );
    const ownerId = await otherOwner(client, settings);
    if (ownerId !== null) {
      // Its pollers and schedules say nothing of this installation.
      yield failed('Temporal', takenMessage(namespace, ownerId), NAMESPACE_FIX);
      return;
    }
    yield passed('Temporal', `Namespace ${namespace} answers.`);
    yield (await hasSearchAttributes(client))
      ? passed('Search attributes', 'Registered.')
      : warned(
          'Search attributes',
          'Missing, so workflows cannot be searched by booking or state.',
          registerCommand(namespace),
        );

    const sameQueue = `${START_WORKER}, with this TEMPORAL_NAMESPACE and TEMPORAL_TASK_QUEUE.`;
    yield* await Promise.all([
      checkPollers(client, taskQueue, WORKFLOW, sameQueue),
      checkPollers(client, bankQueue(taskQueue), ACTIVITY, `${START_WORKER} and BANK_CONCURRENCY above 0.`),
      checkPollers(client, appQueue(taskQueue), ACTIVITY, sameQueue),
      ...JOBS.map(({ name }) => checkSchedule(client, name)),
    ]);
  } finally {
    await client.connection.close();
  }
}
