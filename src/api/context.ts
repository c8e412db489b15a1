import type { Sessions } from '../console/sessions.js';
import type { Policy } from '../domain/rule-context.js';
import type { Monitor } from '../monitoring/monitor.js';
import type { Providers } from '../providers/provider.js';
import type { Database } from '../store/db/database.js';
import type { Recorder } from '../store/events/recorder.js';
import type { Registrar } from '../store/orders/bookings.js';
import type { Doorman } from './guesses.js';

/** What the API's routes work with. */
export interface Api {
  db: Database;
  /** The recorder's own connections. */
  intake: Database;
  record: Recorder;
  registrar: Registrar;
  /** Makes the booking of a charge request that has been recorded. Requests that come together share a transaction. */
  applyCharge: (bookingId: string) => Promise<unknown>;
  providers: Providers;
  doorman: Doorman;
  sessions: Sessions;
  /** Express's `trust proxy`: how many proxies stand in front, or their addresses. */
  trustProxy?: number | string[];
  /** The namespace's page in Temporal's Web UI. */
  temporalUi?: string;
  policy: Policy;
  monitor: Monitor;
}
