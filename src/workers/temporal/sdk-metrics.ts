import { MetricsBuffer, type BufferedMetricUpdate } from '@temporalio/worker';
import { Counter, Gauge, Histogram, type Registry } from 'prom-client';
import { isStoryLine } from '../../contracts/temporal-names.js';

type Labels = Record<string, string>;
type Apply = (labels: Labels, value: number) => void;

/** The SDK's labels that take few values. prom-client must know them before the first update. */
const LABELS = [
  'task_queue',
  'workflow_type',
  'activity_type',
  'worker_type',
  'poller_type',
  'operation',
  'status_code',
  'failure_reason',
];
const BUCKETS = [0.01, 0.05, 0.1, 0.5, 1, 5, 30, 120];
const DRAIN_EVERY_MS = 500;

function register({ name, description, kind }: BufferedMetricUpdate['metric'], registry: Registry): Apply {
  const options = { name, help: description || name, labelNames: LABELS, registers: [registry] };
  if (kind === 'histogram') {
    const histogram = new Histogram({ ...options, buckets: BUCKETS });
    return (labels, value) => histogram.observe(labels, value);
  }
  if (kind === 'counter') {
    const counter = new Counter(options);
    return (labels, value) => counter.inc(labels, value);
  }
  const gauge = new Gauge(options);
  return kind === 'gauge'
    ? (labels, value) => gauge.set(labels, value)
    : (labels, value) => gauge.inc(labels, value);
}

/** A buffer for the Temporal SDK's metrics, emptied into the registry on a timer, whether or not anyone scrapes. */
export function sdkMetrics(registry: Registry): MetricsBuffer {
  const buffer = new MetricsBuffer({ maxBufferSize: 100_000, useSecondsForDurations: true });
  const known = new Map<string, Apply>();
  setInterval(() => {
    for (const { metric, attributes, value } of buffer.retrieveUpdates()) {
      const labels: Labels = {};
      for (const name of LABELS) if (name in attributes) labels[name] = String(attributes[name]);
      if (isStoryLine(labels.activity_type ?? '')) labels.activity_type = 'storyLine';
      const apply = known.get(metric.name) ?? register(metric, registry);
      known.set(metric.name, apply);
      apply(labels, value);
    }
  }, DRAIN_EVERY_MS).unref();
  return buffer;
}
