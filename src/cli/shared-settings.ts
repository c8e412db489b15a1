/** The settings that all processes share through Postgres, and what becomes of one that a worker leaves out. */
import ms from 'ms';
import { iso } from '../domain/orders/views.js';
import type { Policy } from '../domain/rule-context.js';
import type { InForce, SettingChange } from '../store/db/policy.js';
import type { Environment, Settings } from './settings.js';
import { policyOf } from './wiring.js';

type Key = Exclude<keyof Policy, 'keys'>;

interface Shared {
  name: keyof Settings;
  /** For a guard on money: which way is stricter. A worker may loosen it only by giving it a value. */
  stricter?: 'lower' | 'higher';
  /** For a URL of the app, which is stored only as this duration. A worker may turn it off only with `off`. */
  duration?: keyof Settings;
}

/** Those with only a name decide how soon something is looked at or a person is told. A default may replace them. */
const SHARED: Record<Key, Shared> = {
  confirmForMs: { name: 'CONFIRM_URL', duration: 'CONFIRM_FOR' },
  notifyForMs: { name: 'NOTIFY_URL', duration: 'NOTIFY_FOR' },
  autoRefundsPerHour: { name: 'AUTO_REFUNDS_PER_HOUR', stricter: 'lower' },
  bankMaxAttempts: { name: 'BANK_MAX_ATTEMPTS', stricter: 'lower' },
  chargeQuietMs: { name: 'CHARGE_QUIET', stricter: 'higher' },
  // A refund that may have been sent is waited for at least this long.
  bankTimeoutMs: { name: 'BANK_TIMEOUT', stricter: 'higher' },
  captureAfterMs: { name: 'CAPTURE_AFTER', stricter: 'higher' },
  bankHoldMs: { name: 'BANK_HOLD' },
  unmatchedAfterMs: { name: 'UNMATCHED_AFTER' },
  refundForMs: { name: 'REFUND_FOR' },
  appTimeoutMs: { name: 'APP_TIMEOUT' },
  stallAfterMs: { name: 'STALL_AFTER' },
  recoverEveryMs: { name: 'RECOVER_EVERY' },
  auditEveryMs: { name: 'AUDIT_EVERY' },
  processEveryMs: { name: 'PROCESS_EVERY' },
  subscriber: { name: 'PUBSUB_PROJECT_ID' },
  alerts: { name: 'ALERT_URL' },
};
const KEYS = Object.keys(SHARED) as Key[];

/** Exactly, in the largest unit that fits. */
function durationText(milliseconds: number): string {
  const unit = (['d', 'h', 'm'] as const).find(
    (each) => milliseconds > 0 && milliseconds % ms(`1${each}`) === 0,
  );
  return unit ? `${milliseconds / ms(`1${unit}`)}${unit}` : `${milliseconds / 1000}s`;
}

function valueText(policy: Policy, key: Key): string {
  const value = policy[key];
  if (typeof value !== 'number') return value ? 'on' : 'off';
  const text = key.endsWith('Ms') ? durationText(value) : String(value);
  const { duration } = SHARED[key];
  return duration ? `on (${duration}=${text})` : text;
}

/** The providers' keys are stored, and so told, as fingerprints. */
function keyChanges({ keys: before }: Policy, { keys: after }: Policy): SettingChange[] {
  if (!before || !after) return [];
  return Object.keys({ ...before, ...after }).map((provider) => ({
    setting: `${provider} key fingerprint`,
    from: before[provider] ?? 'none',
    to: after[provider] ?? 'none',
  }));
}

export function changesBetween(before: InForce, after: InForce): SettingChange[] {
  return [
    ...KEYS.map((key) => ({
      setting: SHARED[key].name,
      from: valueText(before.policy, key),
      to: valueText(after.policy, key),
    })),
    { setting: 'ADOPT_FROM', from: iso(before.adoptFrom), to: iso(after.adoptFrom) },
    ...keyChanges(before.policy, after.policy),
  ].filter(({ from, to }) => from !== to);
}

/** Why a worker with these settings may not start: a line for each safeguard that it would drop by leaving it out. */
export function omissions({ policy }: InForce, settings: Settings, environment: Environment): string[] {
  const own = policyOf(settings);
  return KEYS.flatMap((key) => {
    const { name, stricter, duration } = SHARED[key];
    const [stored, fallback] = [policy[key], own[key]];
    if (name in environment || typeof stored !== 'number') return [];
    if (duration)
      return `${name} is not set, but this installation has it on. Set it, or set ${name}=off to turn it off everywhere`;
    if (!stricter || typeof fallback !== 'number') return [];
    if (stricter === 'lower' ? stored >= fallback : stored <= fallback) return [];
    return `${name} is not set, but this installation has ${name}=${valueText(policy, key)}. Set that, or set ${name}=${valueText(own, key)} to loosen it everywhere`;
  });
}

/** What is in force once a worker with these settings has started. */
export function afterStart(before: InForce, settings: Settings): InForce {
  const policy = policyOf(settings);
  // Other processes listen and alert, so a worker can do without these. Only `off` says that nobody does.
  if (settings.PUBSUB_PROJECT_ID === undefined) policy.subscriber = before.policy.subscriber;
  if (settings.ALERT_URL === undefined) policy.alerts = before.policy.alerts;
  return { policy, adoptFrom: settings.ADOPT_FROM ?? before.adoptFrom };
}
