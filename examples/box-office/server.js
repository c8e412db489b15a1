// A box office that keeps its own seats. Pakka asks it before confirming a paid booking, and tells it what happened.
import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import express from 'express';
import { Webhook } from 'standardwebhooks';

const { PAKKA_URL, SANDBOX_URL, API_KEYS, APP_SECRET, CONFIRM_URL, NOTIFY_URL } = process.env;
if (!PAKKA_URL || !SANDBOX_URL || !API_KEYS || !APP_SECRET || !CONFIRM_URL || !NOTIFY_URL) {
  console.error(
    'Start `pakka dev` with CONFIRM_URL and NOTIFY_URL first. README.md, beside this file, says how.',
  );
  process.exit(1);
}

const PRICE = { amount: 50_000, currency: 'INR' };
const SEATS = ['A', 'B', 'C'].flatMap((row) => [1, 2, 3, 4, 5, 6].map((number) => `${row}${number}`));

// Your database goes here: each booking, and which booking has each sold seat.
const bookings = new Map();
const sold = new Map();

async function post(url, body, headers = {}) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return response.json();
}
const pakka = (path, body) =>
  post(PAKKA_URL + path, body, { authorization: `Bearer ${API_KEYS.split(',')[0]}` });

const app = express();

// What Pakka calls. The signature is of the raw bytes, so these come before any JSON parser.
const webhook = new Webhook(APP_SECRET);
const signed = [
  express.raw({ type: 'application/json' }),
  (request, response, next) => {
    try {
      request.body = webhook.verify(request.body, request.headers);
    } catch {
      return response.sendStatus(401);
    }
    next();
  },
];

// The same question may come twice, and must get the same answer.
app.post(new URL(CONFIRM_URL).pathname, signed, ({ body }, response) => {
  const booking = bookings.get(body.bookingId);
  if (!booking) return response.json({ result: 'not_mine' });
  const taken = (sold.get(booking.seat) ?? booking.id) !== booking.id;
  booking.answer ??= taken || booking.status === 'cancelled' ? 'refused' : 'confirmed';
  if (booking.answer === 'refused') return response.json({ result: 'refused', reason: 'The seat has gone.' });
  if (booking.status !== 'cancelled') sold.set(booking.seat, booking.id);
  response.json({ result: 'confirmed' });
});

// Notifications may repeat, and come out of order. Each holds the whole booking, so the highest sequence wins.
app.post(new URL(NOTIFY_URL).pathname, signed, ({ body }, response) => {
  const booking = bookings.get(body.bookingId);
  if (booking && body.sequence > booking.sequence) {
    const { status, payment } = body.data.booking;
    Object.assign(booking, { sequence: body.sequence, status, refunded: payment.amountRefunded > 0 });
    if (status === 'cancelled' && sold.get(booking.seat) === booking.id) sold.delete(booking.seat);
  }
  response.sendStatus(204);
});

// What the page calls. A real app would check here who is asking.
app.use(express.json());
app.get('/', (_request, response) =>
  response.sendFile(fileURLToPath(new URL('page.html', import.meta.url)), { dotfiles: 'allow' }),
);
app.get('/state', (_request, response) =>
  response.json({
    seats: SEATS.map((seat) => ({ seat, sold: sold.has(seat) })),
    bookings: [...bookings.values()],
  }),
);

// It holds nothing: the first to pay gets the seat, and Pakka refunds the others.
app.post('/bookings', async ({ body }, response) => {
  const seat = body?.seat;
  if (!SEATS.includes(seat) || sold.has(seat)) return response.status(409).send('That seat is not free.');
  const { id, status, payment } = await pakka('/v1/bookings', {
    id: randomUUID(),
    ...PRICE,
    metadata: { seat },
  });
  bookings.set(id, { id, seat, status, orderId: payment.orderId, sequence: 0 });
  response.status(201).json({ id });
});

// The sandbox stands in for the payer and Razorpay Checkout.
app.post('/bookings/:id/pay', async ({ params }, response) => {
  const booking = bookings.get(params.id);
  if (!booking) return response.sendStatus(404);
  const paid = await post(`${SANDBOX_URL}/sandbox/pay`, { orderId: booking.orderId });
  await pakka(`/v1/bookings/${booking.id}/return`, {
    razorpay_payment_id: paid.id,
    razorpay_signature: paid.signature,
  });
  response.sendStatus(202);
});

app.post('/bookings/:id/cancel', async ({ params }, response) => {
  if (!bookings.has(params.id)) return response.sendStatus(404);
  await pakka(`/v1/bookings/${params.id}/cancel`, {});
  response.sendStatus(202);
});

const { port, origin } = new URL(CONFIRM_URL);
app.listen(Number(port), '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`The box office is at ${origin}`);
});
