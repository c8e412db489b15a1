/** The Checkout Session, Payment Link and Invoice that an intent was made for. */
import { ok, type Reply, type Visit } from '../dialect.js';
import type { Notes } from '../records.js';
import { accept } from '../refusal.js';
import * as requests from './requests.js';

function listOf(entity: object | undefined): Reply {
  return ok({ object: 'list', data: entity ? [entity] : [], has_more: false });
}

/** An intent has at most one of each, so their ids can follow from its own. */
function entity(object: string, prefix: string, intentId: string, metadata: Notes = {}): { id: string } {
  const fields = { id: intentId.replace(/^pi/, prefix), object, metadata };
  return fields;
}

export function listSessions({ books, input }: Visit): Reply {
  const { payment_intent, expand } = accept(requests.sessionListing, input);
  const { session, paymentLink } = books.intentDetails.find(payment_intent) ?? {};
  const link = paymentLink && entity('payment_link', 'plink', payment_intent, paymentLink.metadata);
  return listOf(
    session && {
      ...entity('checkout.session', 'cs_test', payment_intent, session.metadata),
      client_reference_id: session.clientReferenceId ?? null,
      payment_intent,
      payment_link: (expand.includes('data.payment_link') ? link : link?.id) ?? null,
    },
  );
}

export function listInvoicePayments({ books, input }: Visit): Reply {
  const { payment, expand } = accept(requests.invoicePaymentListing, input);
  const given = books.intentDetails.find(payment.payment_intent)?.invoice;
  if (!given) return listOf(undefined);
  const invoice = {
    ...entity('invoice', 'in', payment.payment_intent, given.metadata),
    number: given.number ?? null,
  };
  return listOf({
    id: payment.payment_intent.replace(/^pi/, 'inpay'),
    object: 'invoice_payment',
    invoice: expand.includes('data.invoice') ? invoice : invoice.id,
    payment,
  });
}
