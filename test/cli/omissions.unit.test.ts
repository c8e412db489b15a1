import { expect, test } from 'vitest';
import { SETTINGS } from '../../src/cli/settings.js';
import { omissions } from '../../src/cli/shared-settings.js';
import { policyOf } from '../../src/cli/wiring.js';

const parsed = (environment: object) => SETTINGS.parse({ DATABASE_URL: 'postgres://unused', ...environment });

function refusals(stored: object, own: Record<string, string> = {}) {
  return omissions({ policy: policyOf(parsed(stored)), adoptFrom: 0 }, parsed(own), own);
}

test.each([
  ['AUTO_REFUNDS_PER_HOUR', '0', '20', '21'],
  ['BANK_MAX_ATTEMPTS', '1', '5', '6'],
  ['CHARGE_QUIET', '90m', '2m', '1m'],
  ['BANK_TIMEOUT', '10.5s', '10s', '9s'],
  ['CAPTURE_AFTER', '1d', '10s', '0s'],
])('%s may be left out only where that loosens nothing', (name, strict, usual, loose) => {
  expect(refusals({ [name]: strict })).toEqual([
    expect.stringMatching(`${name}=${strict}.*${name}=${usual} `),
  ]);
  expect(refusals({ [name]: strict }, { [name]: usual })).toEqual([]);
  expect([...refusals({ [name]: usual }), ...refusals({ [name]: loose })]).toEqual([]);
});

test.each(['CONFIRM_URL', 'NOTIFY_URL'])('%s may be left out only while it is off', (name) => {
  const on = { [name]: 'http://127.0.0.1/app' };
  expect(refusals(on)).toEqual([expect.stringContaining(`${name}=off`)]);
  expect([...refusals(on, { [name]: 'Off' }), ...refusals({ [name]: 'off' }), ...refusals({})]).toEqual([]);
});
