/**
 * Puts saved runs back into Temporal, which cannot import a history. This starts each workflow and plays its worker,
 * answering every task with the commands that the history shows. It needs none of the code that made the runs.
 */
import { randomUUID } from 'node:crypto';
import type { Client, Connection } from '@temporalio/client';
import proto, { type temporal } from '@temporalio/proto';
import { expect } from 'vitest';
import { until } from '../support/until.js';

type History = temporal.api.history.v1.IHistory;
type Event = temporal.api.history.v1.IHistoryEvent;
type Command = temporal.api.command.v1.ICommand;

const { CommandType, EventType, IndexedValueType } = proto.temporal.api.enums.v1;
const identity = 'released worker';
const POLL_TIMEOUT_MS = 30_000;
const SEARCH_ATTRIBUTES = ['PakkaBookingId', 'PakkaOrderId', 'PakkaState'];

export interface Run {
  workflowId: string;
  runId: string;
  isOpen: boolean;
}

/** The command that caused an event, if one did. Its attributes have the same names as the event's. */
function commandOf(event: Event): Command | undefined {
  const commands: Partial<Record<number, Command>> = {
    [EventType.EVENT_TYPE_MARKER_RECORDED]: {
      commandType: CommandType.COMMAND_TYPE_RECORD_MARKER,
      recordMarkerCommandAttributes: event.markerRecordedEventAttributes,
    },
    [EventType.EVENT_TYPE_UPSERT_WORKFLOW_SEARCH_ATTRIBUTES]: {
      commandType: CommandType.COMMAND_TYPE_UPSERT_WORKFLOW_SEARCH_ATTRIBUTES,
      upsertWorkflowSearchAttributesCommandAttributes: event.upsertWorkflowSearchAttributesEventAttributes,
    },
    [EventType.EVENT_TYPE_ACTIVITY_TASK_SCHEDULED]: {
      commandType: CommandType.COMMAND_TYPE_SCHEDULE_ACTIVITY_TASK,
      scheduleActivityTaskCommandAttributes: event.activityTaskScheduledEventAttributes,
    },
    [EventType.EVENT_TYPE_ACTIVITY_TASK_CANCEL_REQUESTED]: {
      commandType: CommandType.COMMAND_TYPE_REQUEST_CANCEL_ACTIVITY_TASK,
      requestCancelActivityTaskCommandAttributes: event.activityTaskCancelRequestedEventAttributes,
    },
    [EventType.EVENT_TYPE_TIMER_STARTED]: {
      commandType: CommandType.COMMAND_TYPE_START_TIMER,
      startTimerCommandAttributes: event.timerStartedEventAttributes,
    },
    [EventType.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED]: {
      commandType: CommandType.COMMAND_TYPE_COMPLETE_WORKFLOW_EXECUTION,
      completeWorkflowExecutionCommandAttributes: event.workflowExecutionCompletedEventAttributes,
    },
  };
  const command = commands[event.eventType!];
  return command && { ...command, userMetadata: event.userMetadata };
}

/** Gives a function that makes the event at an index happen again, unless it follows from those before it. */
function playerOf(client: Client, events: Event[], run: Run) {
  const service = client.workflowService;
  const { namespace } = client.options;
  const { workflowId } = run;
  const started = events[0]!.workflowExecutionStartedEventAttributes!;
  const { workflowType, taskQueue, input, searchAttributes, workflowTaskTimeout } = started;
  let taskToken: Uint8Array;

  return async (index: number) => {
    const event = events[index]!;
    // eslint-disable-next-line @typescript-eslint/switch-exhaustiveness-check -- The server writes the others itself.
    switch (event.eventType) {
      case EventType.EVENT_TYPE_WORKFLOW_EXECUTION_STARTED: {
        const start = { workflowType, taskQueue, input, searchAttributes, workflowTaskTimeout };
        ({ runId: run.runId } = await service.startWorkflowExecution({
          ...{ namespace, identity, workflowId, requestId: randomUUID() },
          ...{ ...start, userMetadata: event.userMetadata },
        }));
        return;
      }
      case EventType.EVENT_TYPE_WORKFLOW_EXECUTION_SIGNALED:
        return service.signalWorkflowExecution({
          ...event.workflowExecutionSignaledEventAttributes,
          ...{ namespace, workflowExecution: { workflowId }, requestId: randomUUID() },
        });
      case EventType.EVENT_TYPE_WORKFLOW_TASK_STARTED: {
        const task = await client.withDeadline(Date.now() + POLL_TIMEOUT_MS, () =>
          service.pollWorkflowTaskQueue({ namespace, identity, taskQueue }),
        );
        expect(task.workflowExecution?.workflowId).toBe(workflowId);
        taskToken = task.taskToken;
        return;
      }
      case EventType.EVENT_TYPE_WORKFLOW_TASK_COMPLETED: {
        const commands: Command[] = [];
        for (const command of events.slice(index + 1).map(commandOf)) {
          if (!command) break;
          commands.push(command);
        }
        const next = events[index + 1 + commands.length];
        const { sdkMetadata } = event.workflowTaskCompletedEventAttributes!;
        return service.respondWorkflowTaskCompleted({
          ...{ namespace, identity, taskToken, commands, sdkMetadata },
          // A task that nothing else caused was asked for by a worker with a slow local activity.
          forceCreateNewWorkflowTask: next?.eventType === EventType.EVENT_TYPE_WORKFLOW_TASK_SCHEDULED,
        });
      }
      case EventType.EVENT_TYPE_ACTIVITY_TASK_COMPLETED: {
        const { scheduledEventId, result } = event.activityTaskCompletedEventAttributes!;
        const { activityId } = events[Number(scheduledEventId) - 1]!.activityTaskScheduledEventAttributes!;
        // By id, since a poll could take another run's activity.
        return service.respondActivityTaskCompletedById({
          namespace,
          identity,
          workflowId,
          activityId,
          result,
        });
      }
    }
  };
}

async function registerSearchAttributes(client: Client) {
  const keyword = IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD;
  const { operatorService } = client.connection as typeof client.connection &
    Pick<Connection, 'operatorService'>;
  await operatorService.addSearchAttributes({
    namespace: client.options.namespace,
    searchAttributes: Object.fromEntries(SEARCH_ATTRIBUTES.map((name) => [name, keyword])),
  });
  await until(() => client.workflow.count('PakkaState = "review"'), { count: 0 });
}

const typesOf = (events: Event[]) => events.map(({ eventType }) => EventType[eventType!]);

/**
 * The namespace must be new, with no worker. An activity that was being retried starts again from its first attempt,
 * since attempts are not in a history. Throws unless each run's history comes out with the same events as the saved one.
 */
export async function rebuildRuns(client: Client, histories: History[]): Promise<Run[]> {
  await registerSearchAttributes(client);
  const plays = histories.map((history) => {
    const events = history.events!;
    const { workflowId } = events[0]!.workflowExecutionStartedEventAttributes!;
    const isOpen = !events.at(-1)!.workflowExecutionCompletedEventAttributes;
    const run = { workflowId: workflowId!, runId: '', isOpen };
    const processed = events.findLastIndex((event) => event.workflowTaskCompletedEventAttributes) + 1;
    return { events, run, processed, play: playerOf(client, events, run) };
  });

  for (const { processed, play } of plays) for (let at = 0; at < processed; at++) await play(at);
  // What no worker had processed comes last, or its tasks would be handed out in answer to another run's polls.
  for (const { events, run, processed, play } of plays) {
    for (let at = processed; at < events.length; at++) await play(at);
    const rebuilt = await client.workflow.getHandle(run.workflowId).fetchHistory();
    expect(typesOf(rebuilt.events!), run.workflowId).toEqual(typesOf(events));
  }
  return plays.map(({ run }) => run);
}
