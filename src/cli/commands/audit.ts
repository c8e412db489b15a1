import { audit as auditLedger, type Audit } from '../../recovery/audit/audit.js';
import { CHECKS, type Finding } from '../../recovery/audit/findings.js';
import type { Database } from '../../store/db/database.js';
import { readEnvironmentOrDev } from '../environment.js';
import { print, type JsonOption } from '../output.js';
import { withStore } from '../store-access.js';
import { temporalServerOf } from '../wiring.js';

const CONNECT_TIMEOUT_MS = 3000;

async function askTemporal(db: Database): Promise<Finding[]> {
  const environment = readEnvironmentOrDev();
  if (!environment.TEMPORAL_ADDRESS && !environment.TEMPORAL_PROFILE)
    throw new Error('TEMPORAL_ADDRESS is not set');
  const [{ Client, Connection }, { connection: options, namespace }, { missingWorkflows }] =
    await Promise.all([
      import('@temporalio/client'),
      temporalServerOf(environment),
      import('../../recovery/audit/workflows.js'),
    ]);
  const connection = await Connection.connect({ ...options, connectTimeout: CONNECT_TIMEOUT_MS });
  return missingWorkflows(db, new Client({ connection, namespace })).finally(() => connection.close());
}

function describe({ findings, truncated, workflowsUnchecked }: Audit): string {
  const lines = findings.map(({ check, id, repaired, caseId }) => {
    const next = CHECKS[check].mend ? 'The audit will try to repair it.' : 'The audit will open a case.';
    return `${check}  ${id}  ${CHECKS[check].says} ${repaired ? 'Repaired.' : caseId ? `See ${caseId}.` : next}`;
  });
  return [
    ...lines,
    lines.length === 0 ? 'No findings.' : `Findings: ${lines.length}.`,
    ...(truncated ? ['There are so many that the rest of the ledger was not checked.'] : []),
    ...(workflowsUnchecked === null ? [] : [`Workflows were not checked: ${workflowsUnchecked}`]),
  ].join('\n');
}

export async function audit(options: JsonOption & { repair?: boolean }): Promise<void> {
  const result = await withStore((db) =>
    auditLedger(db, {
      everything: true,
      repair: options.repair ?? false,
      missingWorkflows: () => askTemporal(db),
    }),
  );
  print(options, result, () => describe(result));
  if (result.findings.length > 0) process.exitCode = 1;
}
