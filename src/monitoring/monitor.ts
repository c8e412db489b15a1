/** What one process counts, and the reads behind its health routes. */
import { collectDefaultMetrics, Counter, Histogram, Registry } from 'prom-client';
import type { Database } from '../store/db/database.js';
import { checkWritable } from '../store/events/recorder.js';
import type { Health } from './health.js';
import { sharedRead } from './shared-read.js';
import { ledgerMetrics } from './store-metrics.js';
import { readHealth } from './vitals.js';

/** A `stale` signature matches a secret, but is too old. */
type Verdict = 'good' | 'bad' | 'stale';

/** Signatures refused since a provider's last good one. Times are `performance.now()`. */
interface Streak {
  /** One of them matched a secret, so the secrets are not at fault. */
  stale: boolean;
  count: number;
  firstAt: number;
  lastAt: number;
}

export interface Monitor {
  registry: Registry;
  streaks: Map<string, Streak>;
  writable: () => Promise<void>;
  health: () => Promise<Health>;
  scrape: () => Promise<string>;
  signature: (provider: string, verdict: Verdict) => void;
  /** Each takes the `performance.now()` at which the request came. */
  webhook: (provider: string, status: number, beganAt: number) => void;
  request: (route: string, status: number, beganAt: number) => void;
}

const BUCKETS = [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];
const secondsSince = (beganAt: number): number => (performance.now() - beganAt) / 1000;

/**
 * @param db With connections of its own, so that a busy pool does not look like a Postgres that is away.
 * @param intake The recorder's connections.
 */
export function createMonitor(db: Database, intake: Database, providers: readonly string[]): Monitor {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  const latency = (name: string, help: string, label: string): Histogram =>
    new Histogram({ name, help, labelNames: [label, 'status'], buckets: BUCKETS, registers });
  const webhooks = latency('pakka_webhook_duration_seconds', 'Time to answer a webhook.', 'provider');
  const requests = latency('pakka_api_duration_seconds', 'Time to answer an API request.', 'route');
  const failures = new Counter({
    name: 'pakka_signature_failures_total',
    help: 'Webhooks refused for a signature that matches no secret.',
    labelNames: ['provider'],
    registers,
  });
  const staleSignatures = new Counter({
    name: 'pakka_stale_signatures_total',
    help: 'Webhooks refused for a good signature that is too old by this clock.',
    labelNames: ['provider'],
    registers,
  });
  // Prometheus sees no increase in a series that first appears above zero.
  for (const provider of providers) {
    failures.inc({ provider }, 0);
    staleSignatures.inc({ provider }, 0);
    for (const status of [200, 503]) webhooks.zero({ provider, status });
  }

  const streaks = new Map<string, Streak>();
  const ledger = sharedRead(() => ledgerMetrics(db));
  return {
    registry,
    streaks,
    writable: sharedRead(() => checkWritable(intake)),
    health: sharedRead(() => readHealth(db)),
    scrape: async () => Registry.merge([await ledger(), registry]).metrics(),
    signature(provider, verdict) {
      if (verdict === 'good') return void streaks.delete(provider);
      (verdict === 'stale' ? staleSignatures : failures).inc({ provider });
      const lastAt = performance.now();
      const { count = 0, firstAt = lastAt, stale = false } = streaks.get(provider) ?? {};
      streaks.set(provider, { count: count + 1, firstAt, lastAt, stale: stale || verdict === 'stale' });
    },
    webhook: (provider, status, beganAt) => webhooks.observe({ provider, status }, secondsSince(beganAt)),
    request: (route, status, beganAt) => requests.observe({ route, status }, secondsSince(beganAt)),
  };
}
