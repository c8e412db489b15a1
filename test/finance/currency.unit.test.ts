import { expect, test } from 'vitest';
import { formatMoney } from '../../src/domain/orders/currency.js';

test.each([
  [12_345_678, 'INR', 'iso', '₹1,23,456.78'],
  [500, 'JPY', 'iso', '¥500'],
  [1230, 'KWD', 'iso', 'KWD 1.230'],
  [-5, 'USD', 'iso', '-$0.05'],
  [150_000, 'IDR', 'iso', 'IDR 1,500.00'],
  [1500, 'IQD', 'iso', 'IQD 1.500'],
  [500, 'ISK', 'razorpay', 'ISK 500'],
  [500, 'ISK', 'stripe', 'ISK 5.00'],
  [500, 'MGA', 'stripe', 'MGA 500'],
  [Number.MAX_SAFE_INTEGER, 'USD', 'iso', '$90,071,992,547,409.91'],
])('%d %s at %s', (amount, currency, unit, expected) => {
  expect(formatMoney({ amount, currency, unit }).replace('\u00a0', ' ')).toBe(expected);
});
