import { expect, test } from 'vitest';
import type { Secrets } from '../../src/dev/folder.js';
import { ownSettings } from '../../src/dev/own-settings.js';

const secrets = { RAZORPAY_KEY_SECRET: 'generated' } as Secrets;

test.each([
  [{ RAZORPAY_KEY_ID: 'rzp_live_abc', RAZORPAY_KEY_SECRET: 's' }, 'is not a test key'],
  [{ RAZORPAY_KEY_ID: 'rzp_test_../x', RAZORPAY_KEY_SECRET: 's' }, 'is not a test key'],
  [{ RAZORPAY_KEY_ID: 'rzp_test_abc' }, 'Set both'],
  [{ RAZORPAY_KEY_SECRET: 's' }, 'Set both'],
  [{ NOTIFY_ULR: 'http://localhost:3000' }, 'rename it to NOTIFY_URL'],
])('refuses %j', (environment, message) => {
  expect(() => ownSettings(environment, secrets)).toThrow(message);
});

test('the exported keys of an earlier run are not the user’s own', () => {
  const earlier = { RAZORPAY_KEY_ID: 'rzp_test_sandbox', RAZORPAY_KEY_SECRET: 'generated' };
  expect(ownSettings(earlier, secrets).taken).toEqual({});
});

test('beside a deployment’s stores, only an app on loopback is called', () => {
  const urls = {
    CONFIRM_URL: 'http://localhost:3000/confirm',
    NOTIFY_URL: 'https://localhost.example/notify',
  };
  expect(ownSettings(urls, secrets)).toEqual({ taken: urls, ignored: [] });
  expect(ownSettings({ ...urls, DATABASE_URL: 'postgres://db' }, secrets)).toEqual({
    taken: { CONFIRM_URL: urls.CONFIRM_URL },
    ignored: ['NOTIFY_URL', 'DATABASE_URL'],
  });
});
