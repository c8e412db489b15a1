import { expect, vi } from 'vitest';

/**
 * Waits until `read` gives something that matches, and returns it. Objects may have more fields; arrays may not be
 * longer. Unlike `expect.poll`, it works in concurrent tests and in hooks.
 */
export function until<Value>(read: () => Value | Promise<Value>, expected: unknown, timeout = 45_000) {
  const check = async () => {
    const value = await read();
    expect({ value }).toMatchObject({ value: expected });
    return value;
  };
  return vi.waitFor(check, { timeout, interval: 100 });
}
