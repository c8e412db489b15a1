import { z } from 'zod';
import { effect, type Effect } from './faults.js';

const ANSWERS = {
  charged: { outcome: 'captured' },
  authorized: { outcome: 'authorized' },
  held: { outcome: 'pending' },
  declined: { outcome: 'failed' },
  unreachable: { answer: 503 },
  rate_limited: { answer: 429, retryAfter: 1 },
  error: { answer: 500 },
  silent: { answer: 'hang' },
  lost_reply: { answer: 'reset', acts: true },
  hang: { answer: 'hang', acts: true },
} satisfies Record<string, Effect>;

const NAMES = Object.keys(ANSWERS) as (keyof typeof ANSWERS)[];

export const cardAnswer = z.union([z.enum(NAMES), effect]);
export type CardAnswer = z.infer<typeof cardAnswer>;

/** How saved cards answer: by their script, else by their name (`token_held`, `pm_declined_7`), else charged. */
export class Cards {
  private readonly scripts = new Map<string, CardAnswer[]>();

  script(token: string, answers: CardAnswer[]): void {
    this.scripts.set(token, answers);
  }

  /** The last answer of a script repeats. */
  next(token: string): Effect {
    const script = this.scripts.get(token) ?? [];
    const name = token.replace(/^(token|pm)_/, '');
    const answer =
      (script.length > 1 ? script.shift() : script[0]) ??
      NAMES.find((magic) => name === magic || name.startsWith(`${magic}_`)) ??
      'charged';
    return typeof answer === 'string' ? ANSWERS[answer] : answer;
  }
}
