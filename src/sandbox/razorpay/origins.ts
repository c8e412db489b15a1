/** Razorpay's products that take a payment with no checkout of the merchant's: links, invoices, QR codes and so on. */
import { z } from 'zod';
import type { Bank } from '../bank.js';
import type { Books } from '../books.js';
import { ok, unixSeconds, type Reply, type Route, type Visit } from '../dialect.js';
import { newOriginId } from '../ids.js';
import { ORIGIN_TYPES, type Origin, type Payment } from '../records.js';
import { accept, Refusal } from '../refusal.js';
import { collection, notesOf } from './entities.js';

const provider = 'razorpay';

export const through = z.strictObject({
  type: z.enum(ORIGIN_TYPES),
  amount: z.int().positive(),
  reference: z.string().max(40).optional(),
  notes: z.record(z.string(), z.string()).default({}),
  /** How a virtual account is paid. */
  method: z.enum(['bank_transfer', 'upi']).default('bank_transfer'),
});

/** Makes the object and pays it. Each product copies its references to the order and the payment in its own way. */
export function payThrough(books: Books, bank: Bank, given: z.infer<typeof through>): Payment {
  const { type, amount, notes, reference = null } = given;
  const money = { provider, amount, currency: 'INR' } as const;
  const save = (type: Origin['type'], fields: Partial<Origin>): Origin =>
    books.origins.save({
      id: newOriginId(type),
      provider,
      createdAt: Date.now(),
      type,
      reference,
      notes,
      ...fields,
    });
  const pay = (origin: Origin, fields: Partial<Payment> = {}): Payment =>
    bank.pay({
      ...money,
      ...fields,
      status: 'captured',
      orderId: origin.orderId ?? null,
      originId: origin.id,
    });

  switch (type) {
    case 'payment_link': {
      const order = bank.createOrder({ ...money, receipt: reference, notes });
      return pay(save(type, { orderId: order.id }), { notes });
    }
    case 'invoice':
      return pay(save(type, { orderId: bank.createOrder({ ...money, receipt: reference }).id }));
    case 'subscription': {
      const links = { subscriptionId: save(type, {}).id, orderId: bank.createOrder(money).id };
      return pay(save('invoice', { ...links, reference: null, notes: {} }));
    }
    case 'qr_code':
      return pay(save(type, {}), { method: 'upi', notes });
    case 'virtual_account':
      return pay(save(type, {}), { method: given.method });
  }
}

function originEntity({ id, type, reference, notes, orderId, subscriptionId, createdAt }: Origin): object {
  return {
    id,
    entity: type,
    notes: notesOf(notes),
    created_at: unixSeconds(createdAt),
    ...(type === 'payment_link' && { reference_id: reference ?? '', order_id: orderId }),
    ...(type === 'invoice' && { receipt: reference, order_id: orderId, subscription_id: subscriptionId }),
  };
}

const EVENTS: Record<Origin['type'], string> = {
  payment_link: 'payment_link.paid',
  invoice: 'invoice.paid',
  subscription: 'subscription.charged',
  qr_code: 'qr_code.credited',
  virtual_account: 'virtual_account.credited',
};

/** The name and the entity of each event that the payment's products send once it is captured. */
export function originEvents(payment: Payment, books: Books): [string, Record<string, object>][] {
  const direct = books.origins.find(payment.originId);
  return [direct, books.origins.find(direct?.subscriptionId)]
    .filter((origin) => origin !== undefined)
    .map((origin) => [EVENTS[origin.type], { [origin.type]: originEntity(origin) }]);
}

function fetchOrigin({ books, id }: Visit, type: Origin['type']): Reply {
  const origin = books.origins.get(id);
  if (origin.type !== type) throw new Refusal('not_found', `No such ${type}: ${id}`);
  return ok(originEntity(origin));
}

function findQrCodes({ books, input }: Visit): Reply {
  const { payment_id } = accept(z.strictObject({ payment_id: z.string() }), input);
  const origin = books.origins.find(books.payments.find(payment_id)?.originId);
  return ok(collection(origin?.type === 'qr_code' ? [originEntity(origin)] : []));
}

function fetchTransfer({ books, id }: Visit, method: Payment['method']): Reply {
  const payment = books.payments.get(id, provider);
  const origin = books.origins.find(payment.originId);
  if (origin?.type !== 'virtual_account' || payment.method !== method) {
    throw new Refusal('not_found', `No such transfer for ${id}`);
  }
  return ok({ payment_id: id, virtual_account_id: origin.id, virtual_account: originEntity(origin) });
}

export const originRoutes: Route[] = [
  ['get', '/payment_links/:id', 'origins', (visit) => fetchOrigin(visit, 'payment_link')],
  ['get', '/invoices/:id', 'origins', (visit) => fetchOrigin(visit, 'invoice')],
  ['get', '/subscriptions/:id', 'origins', (visit) => fetchOrigin(visit, 'subscription')],
  ['get', '/payments/qr_codes', 'origins', findQrCodes],
  ['get', '/payments/:id/bank_transfer', 'origins', (visit) => fetchTransfer(visit, 'bank_transfer')],
  ['get', '/payments/:id/upi_transfer', 'origins', (visit) => fetchTransfer(visit, 'upi')],
];
