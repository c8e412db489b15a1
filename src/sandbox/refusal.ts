import type { z } from 'zod';

/** Why the sandbox says no, in no provider's words. Each dialect has its own for these. */
export type Reason =
  | 'bad_credentials'
  | 'no_route'
  | 'not_found'
  | 'invalid'
  | 'unknown_field'
  | 'wrong_state'
  | 'already_refunded'
  | 'key_in_use'
  | 'key_reused';

export class Refusal extends Error {
  constructor(
    readonly reason: Reason,
    message: string,
    readonly field?: string,
  ) {
    super(message);
  }
}

export function accept<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input ?? {});
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue?.code === 'unrecognized_keys') {
    const message = `${issue.keys.join(', ')} is/are not required and should not be sent`;
    throw new Refusal('unknown_field', message, issue.keys[0]);
  }
  const field = issue?.path.join('.') || undefined;
  throw new Refusal('invalid', `${field ?? 'request'}: ${issue?.message ?? 'invalid'}`, field);
}
