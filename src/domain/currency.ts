const formats = (currency: string, locale: string): Intl.NumberFormat =>
  new Intl.NumberFormat(locale, { style: 'currency', currency });

/** An amount as people write it: 50000 INR is ₹500.00, and 500 JPY is ¥500. */
export function formatMoney(amount: number, currency: string): string {
  const format = formats(currency, currency === 'INR' ? 'en-IN' : 'en');
  return format.format(amount / 10 ** (format.resolvedOptions().maximumFractionDigits ?? 2));
}
