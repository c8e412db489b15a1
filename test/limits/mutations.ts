/** Good bodies with a few things wrong: these get past the first check, as random bytes never would. */
import fc from 'fast-check';
import { razorpayEvent, razorpayPayment, stripeCharge, stripeEvent } from '../providers/bodies.js';

export const SEED = 20_270_102;

const json = JSON.stringify;
const nested = (depth: number, open: string, close: string) => `${open.repeat(depth)}1${close.repeat(depth)}`;

/** As JSON text, since some of these no value could be serialized to. */
const ODD_VALUES = [
  ...['null', 'true', 'false', '[]', '{}', '""', '" "', '[null]', '{"toString":1,"valueOf":1}'],
  ...[
    '0',
    '-0',
    '-1',
    '1',
    '0.5',
    '499.99',
    '1e-400',
    '1e400',
    '-1e400',
    '1e21',
    '2147483648',
    '1000000000001',
  ],
  ...['9007199254740991', '9007199254740993', '9223372036854775808', '9'.repeat(400), '"50000"', '"NaN"'],
  ...['"\\u0000"', '"a\\u0000b"', '"\\ud800"', '"x\\udfff"', '"\\udc00\\ud800"', '"\\uffff"', '"\\\\u0000"'],
  ...[
    '"__proto__"',
    '"constructor"',
    '{"__proto__":{"polluted":1}}',
    '{"constructor":{"prototype":{"polluted":1}}}',
  ],
  ...['{"\\u0000":"\\u0000"}', '{"\\ud800":"\\ud800"}', '{"a":1,"a":2}', '"\'; --"', '"a\\r\\nb"', '"नमस्ते"'],
  ...[100, 101, 256, 3000, 40_000].map((length) => json('x'.repeat(length))),
  // Cutting these at a round length splits a surrogate pair.
  ...[39, 99, 199, 299, 499, 999].flatMap((length) => {
    const text = json(`${'x'.repeat(length)}😀😀`);
    return [text, `{${text}:${text}}`];
  }),
  ...[9, 11, 33, 20_000].map((depth) => nested(depth, '[', ']')),
  ...[9, 11, 8000].map((depth) => nested(depth, '{"a":', '}')),
  json(Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`k${index}`, index]))),
];
const ODD_KEYS = ['__proto__', 'constructor', 'toJSON', '', '\0', '\ud800', 'k'.repeat(3000)];
const ODD_BYTES = [
  [0],
  [0xff],
  [0xc0, 0x80],
  [0xed, 0xa0, 0x80],
  [0xe2, 0x82],
  [0xef, 0xbb, 0xbf],
  [0x22],
  [0x5c],
];
const HOLE = '<hole>';

function fieldsOf(value: any): [any, string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key): [any, string][] => [[value, key], ...fieldsOf(value[key])]);
}

const place = fc.noBias(fc.nat(9999));
const pick = <Item>(items: Item[]) => fc.noBias(fc.constantFrom(...items));
const edit = fc.record({
  place,
  how: pick(['replace', 'replace', 'replace', 'remove', 'add']),
  key: pick(ODD_KEYS),
  value: pick(ODD_VALUES),
});
const damage = fc.record({ place, bytes: pick([...ODD_BYTES, null]) });

/** A function that spoils a body. */
export const mutation = fc
  .tuple(
    fc.array(edit, { minLength: 1, maxLength: 2 }),
    fc.option(damage, { freq: 2 }),
    pick([true, false, false]),
  )
  .map(([edits, damage, inBytes]) => (good: object): Buffer => {
    if (damage && inBytes) {
      const bytes = Buffer.from(json(good));
      const at = damage.place % bytes.length;
      const rest = damage.bytes ? [Buffer.from(damage.bytes), bytes.subarray(at)] : [];
      return Buffer.concat([bytes.subarray(0, at), ...rest]);
    }
    const root = { body: JSON.parse(json(good)) };
    const fields = fieldsOf(root);
    edits.forEach(({ place, how, key }, index) => {
      const [owner, field] = fields[place % fields.length];
      const value = how === 'remove' ? undefined : HOLE + index;
      Object.defineProperty(owner, how === 'add' ? key : field, {
        value,
        enumerable: true,
        configurable: true,
      });
    });
    const text = root.body === undefined ? '' : json(root.body);
    return Buffer.from(text.replace(/"<hole>(\d)"/g, (_hole, index) => edits[index].value));
  });

/** One of each kind that Pakka reads, about an order of their own. */
export function goodWebhooks(tag: string) {
  const now = Math.ceil(Date.now() / 1000);
  const money = { amount: 4200, currency: 'INR' };
  const notes = { pakka_booking_id: 'bk_1', pakka_intent_id: 'operation_0123456789' };
  const payment = razorpayPayment({ id: `pay_${tag}`, order_id: `order_${tag}`, notes, created_at: now });
  const ofPayment = { ...money, payment_id: payment.id, created_at: now };
  const fees = { fee: 9, currency: 'inr', fee_details: [{ type: 'tax', amount: 1 }] };
  const charge = stripeCharge({
    id: `ch_${tag}`,
    payment_intent: `pi_${tag}`,
    metadata: notes,
    balance_transaction: fees,
    created: now,
  });
  const ofCharge = { ...money, charge: charge.id, payment_intent: `pi_${tag}`, created: now };
  const destination = { type: 'card', card: { reference: '1' } };
  return {
    razorpay: [
      razorpayEvent('payment.captured', { payment }),
      razorpayEvent('order.paid', { payment, order: { ...money, status: 'paid', notes } }),
      razorpayEvent('refund.processed', {
        payment,
        refund: { ...ofPayment, id: `rfnd_${tag}`, status: 'processed', notes },
      }),
      razorpayEvent('payment.dispute.lost', {
        payment,
        dispute: { ...ofPayment, id: `disp_${tag}`, status: 'lost', phase: 'fraud', respond_by: now },
      }),
    ],
    stripe: [
      stripeEvent('charge.succeeded', charge),
      stripeEvent('payment_intent.succeeded', {
        ...money,
        object: 'payment_intent',
        id: `pi_${tag}`,
        status: 'succeeded',
        amount_received: 4200,
        latest_charge: charge.id,
        metadata: notes,
      }),
      stripeEvent('refund.updated', {
        ...ofCharge,
        object: 'refund',
        id: `re_${tag}`,
        status: 'succeeded',
        metadata: notes,
        destination_details: destination,
      }),
      stripeEvent('charge.dispute.created', {
        ...ofCharge,
        object: 'dispute',
        id: `dp_${tag}`,
        status: 'needs_response',
        evidence_details: { due_by: now },
      }),
    ],
  };
}

export function goodRequests(tag: string) {
  const booking = {
    ...{ id: `bk_${tag}`, amount: 50_000, currency: 'INR', provider: 'razorpay', seats: 2, holdSeconds: 900 },
    ...{ metadata: { name: 'Zoë', seats: ['A1'], more: { a: 1 } }, notes: { row: 'A' } },
  };
  const card = { customerId: 'cust_1', token: 'token_ok', email: 'a@example.com', contact: '+919000090000' };
  const transfers = [
    { account: 'acc_1', amount: 1000, currency: 'INR', onHold: true, onHoldUntil: 1_900_000_000 },
  ];
  return {
    booking: { ...booking, transfers },
    charge: { ...booking, id: `ch_${tag}`, card },
    resource: { capacity: 1200, closesAt: '2099-01-31T19:00:00+05:30' },
    cancel: { refundAmount: 25_000 },
    decision: { action: 'dismiss', note: 'Paid in cash', reason: 'settled_elsewhere' },
  };
}
