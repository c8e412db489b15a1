/** The Checkout Session, Payment Link and Invoice that an intent was made for. */
import type { z } from 'zod';
import type { Books } from '../books.js';
import { ok, unixSeconds, type Reply, type Visit } from '../dialect.js';
import type { Notes } from '../records.js';
import { accept } from '../refusal.js';
import type { IntentDetails } from './records.js';
import * as requests from './requests.js';

/** An intent has at most one of each, so their ids can follow from its own. */
function entity(object: string, prefix: string, intentId: string, metadata: Notes = {}): { id: string } {
  const fields = { id: intentId.replace(/^pi/, prefix), object, metadata };
  return fields;
}

/** @param render Gives nothing for an intent that has no such entity. */
function listOf(
  books: Books,
  intentId: string | undefined,
  { created, limit, starting_after }: z.infer<typeof requests.paging>,
  render: (details: IntentDetails) => object | undefined,
): Reply {
  const lastIntentId = starting_after?.replace(/^(cs_test|inpay)/, 'pi');
  const after = lastIntentId === undefined ? undefined : books.intentDetails.get(lastIntentId);
  const candidates =
    intentId === undefined
      ? books.intentDetails.page('stripe', { from: created?.gte, to: created?.lte, after, count: Infinity })
      : [books.intentDetails.find(intentId)];
  const entities = candidates.flatMap((details) => (details && render(details)) ?? []);
  return ok({ object: 'list', data: entities.slice(0, limit), has_more: entities.length > limit });
}

export function listSessions({ books, input }: Visit): Reply {
  const { payment_intent, ...paging } = accept(requests.sessionListing, input);
  return listOf(books, payment_intent, paging, ({ id, createdAt, session, paymentLink }) => {
    const link = paymentLink && entity('payment_link', 'plink', id, paymentLink.metadata);
    return (
      session && {
        ...entity('checkout.session', 'cs_test', id, session.metadata),
        client_reference_id: session.clientReferenceId ?? null,
        created: unixSeconds(createdAt),
        payment_intent: id,
        payment_link: (paging.expand.includes('data.payment_link') ? link : link?.id) ?? null,
      }
    );
  });
}

export function listInvoicePayments({ books, input }: Visit): Reply {
  const { payment, ...paging } = accept(requests.invoicePaymentListing, input);
  return listOf(books, payment?.payment_intent, paging, ({ id, createdAt, invoice: given }) => {
    if (!given) return undefined;
    const invoice = { ...entity('invoice', 'in', id, given.metadata), number: given.number ?? null };
    return {
      id: id.replace(/^pi/, 'inpay'),
      object: 'invoice_payment',
      created: unixSeconds(createdAt),
      invoice: paging.expand.includes('data.invoice') ? invoice : invoice.id,
      payment: { type: 'payment_intent', payment_intent: id },
    };
  });
}
