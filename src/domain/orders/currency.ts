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

/** How many decimal places a provider's smallest unit of a currency is. */
export function digitsOf(currency: string, provider?: string | null): number {
  return (provider === 'stripe' ? STRIPE_DIGITS[currency] : undefined) ?? DIGITS.get(currency) ?? 2;
}

/** Making a format costs far more than using it. */
const formats = new Map<string, Intl.NumberFormat>();

/**
 * An amount as people write it: 50000 INR is ₹500.00, and 500 JPY is ¥500.
 * @param provider Matters only for ISK, UGX and MGA, where Stripe departs from the standard.
 */
export function formatMoney(amount: number, currency: string, provider?: string | null): string {
  const digits = digitsOf(currency, provider);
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
