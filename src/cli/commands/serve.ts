import { setFlagsFromString } from 'node:v8';
import pTimeout from 'p-timeout';
import { readEnvironment } from '../environment.js';
import { Failure } from '../failure.js';
import { startService } from '../service.js';
import { ROLES, type Role } from '../settings.js';
import { shutdownSignal } from '../shutdown.js';
import { createLog } from '../wiring.js';

/** Inside the 30 s that orchestrators commonly allow. Whatever is cut short is taken up again from the ledger. */
const DRAIN_MS = 25_000;

function parseRoles(text: string): Role[] {
  const named = text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const roles = ROLES.filter((role) => named.includes(role));
  if (roles.length === 0 || roles.length < new Set(named).size)
    throw new Failure(`--roles takes any of ${ROLES.join(', ')}.`);
  return roles;
}

export async function serve(options: { roles: string }): Promise<void> {
  // On a large machine V8 lets the heap grow to four times what is live before it collects.
  setFlagsFromString('--heap-growing-percent=100');
  const signalled = shutdownSignal();
  const log = createLog('info');
  const service = await startService(readEnvironment(), parseRoles(options.roles), (settings) => {
    log.level = settings.LOG_LEVEL;
    return log;
  });
  try {
    log.info({ signal: await Promise.race([signalled, service.ready.then(() => signalled)]) }, 'draining');
  } finally {
    const fallback = (): void => log.warn('stopping with work under way');
    await pTimeout(service.stop(), { milliseconds: DRAIN_MS, fallback });
  }
  log.info('stopped');
}
