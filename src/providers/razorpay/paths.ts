export const CHARGE_PATH = '/payments/create/recurring';

export function orderPath(orderId: string): string {
  return `/orders/${encodeURIComponent(orderId)}`;
}

export function paymentPath(paymentId: string): string {
  return `/payments/${encodeURIComponent(paymentId)}`;
}

/** A payment with no order stands in for one. */
export function isOrderless(orderRef: string): boolean {
  return orderRef.startsWith('pay_');
}
