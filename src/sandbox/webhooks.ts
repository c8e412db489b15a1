import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import { z } from 'zod';
import { seededRandom } from './chance.js';
import type { ProviderName } from './records.js';
import type { Timers } from './timers.js';

const CONCURRENCY = 16;
/** Razorpay's own limit. */
const ANSWER_WITHIN_MS = 5000;
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 2000;
/** Long enough for the events that follow to get ahead. */
const REORDER_MS = 250;

export const delayMs = z.int().min(0).max(86_400_000);
export const probability = z.number().min(0).max(1);

/** What becomes of the webhooks of one action. `repeat` is the number of extra copies. */
export const webhookChoice = z.union([
  z.enum(['send', 'drop', 'repeat']),
  z.strictObject({ repeat: z.int().min(0).max(1000).optional(), delayMs: delayMs.optional() }),
]);
export type WebhookChoice = z.infer<typeof webhookChoice>;

/** The chance of each mishap, for every webhook that has no choice of its own. */
export const webhookFaults = z.strictObject({
  drop: probability.default(0),
  repeat: probability.default(0),
  delay: probability.default(0),
  reorder: probability.default(0),
  maxDelayMs: delayMs.default(2000),
  seed: z.int().default(1),
});

export interface WebhookEvent {
  provider: ProviderName;
  body: string;
  /** Called for each try, since Stripe signs the time. */
  headers(): Record<string, string>;
}

interface Deliveries {
  /** The SHA-256, in hex, of each body that got a 2xx. */
  acknowledged: string[];
  /** Waiting, in flight or being retried. */
  undelivered: number;
  dropped: number;
}

/** Delivers each webhook until it gets a 2xx, trying the targets in turn. */
export class Webhooks {
  private faults = webhookFaults.parse({});
  private random = seededRandom(this.faults.seed);
  private targets: string[] = [];
  private turn = 0;
  private undelivered = 0;
  private dropped = 0;
  private readonly acknowledged = new Set<string>();
  private readonly inFlight = new Set<AbortController>();
  private readonly limit = pLimit(CONCURRENCY);

  constructor(private readonly timers: Timers) {}

  setTargets(origins: string | string[]): void {
    this.targets = [origins].flat();
  }

  setFaults(faults: z.infer<typeof webhookFaults>): void {
    this.faults = faults;
    this.random = seededRandom(faults.seed);
  }

  send(event: WebhookEvent, choice: WebhookChoice = this.byChance()): void {
    if (choice === 'drop' || this.targets.length === 0) {
      this.dropped += 1;
      return;
    }
    const plan = typeof choice === 'object' ? choice : { repeat: choice === 'repeat' ? 1 : 0 };
    for (let copy = 0; copy <= (plan.repeat ?? 0); copy++) {
      this.undelivered += 1;
      this.deliver(event, plan.delayMs ?? 0, FIRST_RETRY_MS);
    }
  }

  deliveries(withHashes: boolean): Deliveries {
    const { undelivered, dropped } = this;
    return { acknowledged: withHashes ? [...this.acknowledged] : [], undelivered, dropped };
  }

  close(): void {
    this.limit.clearQueue();
    for (const request of this.inFlight) request.abort();
  }

  private byChance(): WebhookChoice {
    const happens = (chance: number): boolean => chance > 0 && this.random() < chance;
    const { drop, repeat, delay, reorder, maxDelayMs } = this.faults;
    if (happens(drop)) return 'drop';
    return {
      repeat: happens(repeat) ? 1 : 0,
      delayMs: (happens(delay) ? this.random() * maxDelayMs : 0) + (happens(reorder) ? REORDER_MS : 0),
    };
  }

  private deliver(event: WebhookEvent, afterMs: number, retryMs: number): void {
    this.timers.after(afterMs, () => {
      void this.limit(async () => {
        if (await this.post(event)) {
          this.acknowledged.add(createHash('sha256').update(event.body).digest('hex'));
          this.undelivered -= 1;
        } else {
          this.deliver(event, retryMs, Math.min(retryMs * 2, LONGEST_RETRY_MS));
        }
      });
    });
  }

  private async post(event: WebhookEvent): Promise<boolean> {
    const request = new AbortController();
    const timeout = setTimeout(() => request.abort(), ANSWER_WITHIN_MS);
    this.inFlight.add(request);
    try {
      const target = this.targets[this.turn++ % this.targets.length];
      const response = await fetch(new URL(`/webhooks/${event.provider}`, target), {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...event.headers() },
        body: event.body,
        redirect: 'manual',
        signal: request.signal,
      });
      await response.arrayBuffer();
      return response.ok;
    } catch {
      return false;
    } finally {
      clearTimeout(timeout);
      this.inFlight.delete(request);
    }
  }
}
