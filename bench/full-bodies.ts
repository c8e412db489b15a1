/** Makes the sandbox's Razorpay webhooks as large and as varied as real ones. */
import { createHash } from 'node:crypto';

const ALPHABET = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const GIVEN = ['Aarav', 'Diya', 'Ishaan', 'Kavya', 'Meera', 'Nikhil', 'Pooja', 'Rohan', 'Sanjana', 'Vikram'];
const FAMILY = ['Banerjee', 'Chopra', 'Deshpande', 'Iyer', 'Khan', 'Menon', 'Patel', 'Reddy', 'Sharma'];
const BANKS = ['HDFC', 'ICIC', 'SBIN', 'UTIB', 'KKBK'];

/** Choices that follow from an id, so that all the webhooks of a payment name the same payer. */
function choicesFor(id: string) {
  const bytes = createHash('shake256', { outputLength: 128 }).update(id).digest();
  let used = 0;
  const oneOf = <Item>(items: ArrayLike<Item>) => items[bytes[used++]! % items.length]!;
  const text = (alphabet: string, length: number) => Array.from({ length }, () => oneOf(alphabet)).join('');
  return { oneOf, digits: (length: number) => text('0123456789', length), key: () => text(ALPHABET, 14) };
}

/** Three payments in five are by UPI and two by card. The fields are in the order of Razorpay's documentation. */
function fullPayment(payment: Record<string, unknown>) {
  const { oneOf, digits, key } = choicesFor(String(payment.id));
  const name = `${oneOf(GIVEN)} ${oneOf(FAMILY)}`;
  const handle = name.toLowerCase().replace(' ', '.') + digits(2);
  const method = oneOf(['upi', 'upi', 'upi', 'card', 'card']);
  const vpa = `${handle}@${oneOf(['okhdfcbank', 'oksbi', 'ybl', 'paytm', 'okaxis'])}`;
  const card = {
    ...{ id: `card_${key()}`, entity: 'card', name, last4: digits(4) },
    ...{ network: oneOf(['Visa', 'MasterCard', 'RuPay']), type: oneOf(['credit', 'debit']) },
    ...{ issuer: oneOf(BANKS), international: false, emi: false, sub_type: 'consumer', iin: digits(6) },
  };
  const from = (...fields: string[]) => Object.fromEntries(fields.map((field) => [field, payment[field]]));
  return {
    ...from('id', 'entity', 'amount', 'currency'),
    base_amount: payment.amount,
    ...from('status', 'order_id', 'invoice_id', 'international'),
    ...{ method, amount_refunded: payment.amount_refunded, amount_transferred: 0 },
    ...from('refund_status', 'captured'),
    description: 'One seat for the evening show',
    ...(method === 'card' ? { card_id: card.id, card } : { card_id: null }),
    ...{ bank: null, wallet: null, vpa: method === 'upi' ? vpa : null },
    email: `${handle}@${oneOf(['example.com', 'example.org', 'mail.example'])}`,
    contact: `+919${digits(9)}`,
    notes: { seat: oneOf('ABCDEFGH') + digits(2) },
    ...from('fee', 'tax', 'error_code', 'error_description', 'error_source', 'error_step', 'error_reason'),
    acquirer_data: {
      ...(method === 'card' && { auth_code: digits(6) }),
      ...(payment.acquirer_data as object),
    },
    created_at: payment.created_at,
    ...(method === 'upi' && { upi: { payer_account_type: 'bank_account', vpa, flow: 'intent' } }),
  };
}

export function fullBody(body: string) {
  const event = JSON.parse(body);
  event.account_id = `acc_${choicesFor('account').key()}`;
  event.payload.payment.entity = fullPayment(event.payload.payment.entity);
  return JSON.stringify(event);
}
