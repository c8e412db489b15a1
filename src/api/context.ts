import type { Policy } from '../domain/world.js';
import type { Registrar } from '../ledger/bookings.js';
import type { Database } from '../ledger/database.js';
import type { Recorder } from '../ledger/recorder.js';
import type { Providers } from '../providers/provider.js';
import type { Keys } from './keys.js';
import type { Monitor } from './watch/monitor.js';

/** What the API's routes work with. */
export interface Api {
  db: Database;
  /** The recorder's own connections. */
  intake: Database;
  record: Recorder;
  registrar: Registrar;
  providers: Providers;
  keys: Keys;
  policy: Policy;
  monitor: Monitor;
}
