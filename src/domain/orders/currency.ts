/** An amount with all that is needed to read it. */
export interface Money {
  readonly amount: number;
  readonly currency: string;
  /**
   * Whose smallest unit the amount is in: a provider's name, or `iso` for a sum across providers. They can differ: 500
   * ISK at Stripe is 5 krónur, and at Razorpay 500.
   */
  readonly unit: string;
}

type Sum = Omit<Money, 'unit'>;

/** An amount on an order, such as its booking's price or a payment: `moneyOf(order, payment)`. */
export function moneyOf({ provider }: { provider: string }, { amount, currency }: Sum): Money {
  return { amount, currency, unit: provider };
}

/** A sum across providers, which `inIsoUnits` has brought to ISO 4217's smallest unit. */
export function isoMoney({ amount, currency }: Sum): Money {
  return { amount, currency, unit: 'iso' };
}

/** How a public document shows money that may be absent. */
export interface MoneyFields {
  amount: number | null;
  currency: string | null;
  provider: string | null;
}

export function fieldsOfMoney(money: Money | null): MoneyFields {
  return { amount: money?.amount ?? null, currency: money?.currency ?? null, provider: money?.unit ?? null };
}

export function moneyFromFields({ amount, currency, provider }: MoneyFields): Money | null {
  return amount === null || currency === null || provider === null
    ? null
    : moneyOf({ provider }, { amount, currency });
}

/**
 * Decimal places by ISO 4217, where they are not two. Intl's are for display, and differ: it gives none to IDR or IQD.
 * `pakka_finance.digits` says the same in SQL.
 */
const DIGITS = new Map([
  ...'BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF'
    .split(' ')
    .map((code) => [code, 0] as const),
  ...'BHD IQD JOD KWD LYD OMR TND'.split(' ').map((code) => [code, 3] as const),
]);
const STRIPE_DIGITS: Record<string, number> = { ISK: 2, UGX: 2, MGA: 0 };

/** How many decimal places the smallest unit of a currency is. */
export function digitsOf({ currency, unit }: Omit<Money, 'amount'>): number {
  return (unit === 'stripe' ? STRIPE_DIGITS[currency] : undefined) ?? DIGITS.get(currency) ?? 2;
}

/** Making a format costs far more than using it. */
const formats = new Map<string, Intl.NumberFormat>();

/** An amount as people write it: 50000 INR is ₹500.00, and 500 JPY is ¥500. */
export function formatMoney(money: Money): string {
  const { amount, currency } = money;
  const digits = digitsOf(money);
  const format =
    formats.get(currency + String(digits)) ??
    new Intl.NumberFormat(currency === 'INR' ? 'en-IN' : 'en', {
      ...{ style: 'currency', currency },
      ...{ minimumFractionDigits: digits, maximumFractionDigits: digits },
    });
  formats.set(currency + String(digits), format);
  // As text it stays exact, where a division would round a large amount.
  return format.format(`${Math.round(amount)}e-${digits}` as `${number}`);
}
