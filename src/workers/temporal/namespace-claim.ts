/**
 * Keeps a Temporal namespace to one installation. Two would take each other's tasks, and even on other task queues they
 * would share workflow and schedule ids.
 */
import { ScheduleAlreadyRunning, ScheduleNotFoundError, type Client } from '@temporalio/client';

/** A schedule that never fires. Only one caller can create it, and Temporal keeps a paused one for good. */
const CLAIM_ID = 'pakka-installation';
const CALL_TIMEOUT_MS = 5000;

export interface Claimant {
  installationId: string;
  /** Whether to replace another installation's claim. */
  takesOver: boolean;
}

export const NAMESPACE_FIX =
  'Check DATABASE_URL, and give each installation a TEMPORAL_NAMESPACE of its own. If the other is gone for good, see "Handing a namespace over" in docs/production.md.';

export function takenMessage(namespace: string, ownerId: string): string {
  return `The Temporal namespace ${namespace} belongs to another installation of Pakka, whose database was made at ${ownerId}.`;
}

/** The id of the installation that has claimed the namespace, if one has. */
export async function readOwner(client: Client): Promise<string | null> {
  try {
    const { memo } = await client.schedule.getHandle(CLAIM_ID).describe();
    return String(memo?.installationId);
  } catch (error) {
    if (error instanceof ScheduleNotFoundError) return null;
    throw error;
  }
}

/** Returns false if there is a claim already. */
async function createClaim(client: Client, installationId: string): Promise<boolean> {
  try {
    await client.schedule.create({
      scheduleId: CLAIM_ID,
      memo: { installationId },
      spec: {},
      action: { type: 'startWorkflow', workflowType: 'None', taskQueue: CLAIM_ID },
      state: { paused: true, note: 'Says which installation of Pakka has this namespace. Leave it paused.' },
    });
    return true;
  } catch (error) {
    if (error instanceof ScheduleAlreadyRunning) return false;
    throw error;
  }
}

/** Claims the namespace if nobody has. Gives the id of the installation that has it now. */
export function claimNamespace(client: Client, { installationId, takesOver }: Claimant): Promise<string> {
  return client.withDeadline(Date.now() + CALL_TIMEOUT_MS, async () => {
    // It goes round again when another installation has been quicker, until the deadline fails a call.
    for (;;) {
      const ownerId = await readOwner(client);
      if (ownerId !== null && (ownerId === installationId || !takesOver)) return ownerId;
      if (ownerId !== null) await client.schedule.getHandle(CLAIM_ID).delete();
      if (await createClaim(client, installationId)) return installationId;
    }
  });
}
