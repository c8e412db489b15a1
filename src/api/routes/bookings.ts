import { z } from 'zod';
import { bookingSchema } from '../../contracts/documents.js';
import { notFound } from '../../contracts/refusal.js';
import {
  bookingBody,
  cancelBody,
  chargeBody,
  id as idSchema,
  withDefaults,
  type BookingRequest,
} from '../../contracts/requests.js';
import { messageOf } from '../../contracts/text.js';
import { chargeArrival } from '../../domain/orders/events.js';
import { workflowIdOf } from '../../domain/orders/order.js';
import { orderFor } from '../../providers/order-for.js';
import { ProviderError, type Checkout, type Provider } from '../../providers/provider.js';
import { logThrottled } from '../../store/db/throttled-log.js';
import { applyRequestsFor } from '../../store/events/queue.js';
import {
  bookingDocument,
  cancelBooking,
  noteReturn,
  readBooking,
  readRequest,
  withdrawBooking,
  type Booked,
} from '../../store/orders/bookings.js';
import type { Api } from '../context.js';
import { Problem } from '../problems.js';
import { route, type Reply } from '../route.js';

/** A charge request that has been acknowledged is a booking, even while it is still queued. */
async function existing({ db }: Api, id: string): Promise<Booked> {
  const booked =
    (await readBooking(db, id)) ?? (await applyRequestsFor(db, [id]).then(() => readBooking(db, id)));
  if (!booked) throw notFound('booking', id);
  return booked;
}

async function bookingReply({ db }: Api, booked: Booked): Promise<Reply> {
  return { body: bookingDocument(booked, await readRequest(db, booked.booking.id)) };
}

/** The order has been made already, so a slow provider must not hold up the checkout. */
const CHECK_ORDER_MS = 2000;

function link(
  api: Api,
  { name, keyFingerprint }: Provider,
  { booking }: Booked,
  ref: string,
): Promise<Booked> {
  return api.registrar.link({ bookingId: booking.id, provider: name, ref, seenWith: keyFingerprint });
}

/** Checks now that the keys can see the app's own order. If that fails, its payment waits for a look-up instead. */
async function withOwnOrder(api: Api, provider: Provider, booked: Booked, orderId: string): Promise<Booked> {
  if (booked.order.seenWith === provider.keyFingerprint) return booked;
  try {
    await provider.checkOrder(orderId, AbortSignal.timeout(CHECK_ORDER_MS));
  } catch (error) {
    if (error instanceof ProviderError) return booked;
    throw error;
  }
  return link(api, provider, booked, orderId);
}

/** Makes sure that the booking has its provider order, and gives what the app's checkout needs to pay it. */
async function withOrder(
  api: Api,
  provider: Provider,
  booked: Booked & { created: boolean },
  request: BookingRequest,
): Promise<Booked & { checkout: Checkout | null }> {
  const { order, booking, created } = booked;
  if (booking.status !== 'pending') return { order, booking, checkout: null };
  if (request.orderId)
    return { ...(await withOwnOrder(api, provider, booked, request.orderId)), checkout: null };
  const signal = AbortSignal.timeout(api.policy.bankTimeoutMs);
  if (order.ref !== null) return { order, booking, checkout: await provider.checkout(order.ref, signal) };

  const mark = await api.registrar.orderMark();
  const made = await orderFor(provider, booking, request, mark, !created, signal).catch(
    async (error: unknown) => {
      if (error instanceof ProviderError && error.kind === 'rejected')
        await withdrawBooking(api.db, booked, error.code);
      throw error;
    },
  );
  const linked = await link(api, provider, booked, made.orderRef);
  // A repeat of this request may have linked its own order first. Only that one is ever given out.
  const ref = linked.order.ref ?? made.orderRef;
  return {
    ...linked,
    checkout: ref === made.orderRef ? made.checkout : await provider.checkout(ref, signal),
  };
}

function providerOf({ providers }: Api, name: string): Provider {
  const provider = providers.get(name);
  if (!provider)
    throw new Problem(503, 'provider_not_configured', `${name} is not configured in this process.`);
  return provider;
}

/** Razorpay Checkout's own field names, so that the app can pass on what its page was given. */
const returnBody = z.object({
  razorpay_payment_id: idSchema,
  razorpay_signature: z.string().trim().max(200),
});

const checkout: z.ZodType<Checkout | null> = z
  .union([z.object({ keyId: z.string() }), z.object({ clientSecret: z.string() })])
  .nullable()
  .describe(
    'For Razorpay Checkout or Stripe.js. Null with `orderId`, and once the booking is not `pending`.',
  );

export const bookingRoutes = [
  route({
    method: 'post',
    path: '/v1/bookings',
    summary: 'Hold seats, and create the order that pays for them',
    roles: ['app'],
    body: bookingBody,
    reply: bookingSchema.extend({ checkout }),
    statuses: { 200: 'The same request was made before', 201: 'Created' },
    async handle({ api, body }) {
      const request = withDefaults(body, [...api.providers.keys()]);
      const booked = await api.registrar.register(request);
      const ordered = await withOrder(api, providerOf(api, request.provider), booked, request);
      return {
        status: booked.created ? 201 : 200,
        body: { ...bookingDocument(ordered, request), checkout: ordered.checkout },
      };
    },
  }),
  route({
    method: 'post',
    path: '/v1/charges',
    summary: 'Ask for a saved card to be charged, and the booking made',
    roles: ['app'],
    body: chargeBody,
    reply: bookingSchema.pick({ id: true, workflowId: true }),
    statuses: { 202: 'Recorded. The booking will tell how it went' },
    async handle({ api, body, bytes }) {
      const { id } = body;
      const request = withDefaults(body, [...api.providers.keys()]);
      await api.record(chargeArrival({ source: 'api', body: bytes }, request));
      // The request is safe by now, and the processor will apply it if this does not.
      await api
        .applyCharge(id)
        .catch((error: unknown) =>
          logThrottled(
            api.db.log,
            'warn',
            { bookingId: id, cause: messageOf(error) },
            'charge request left in the queue',
          ),
        );
      return { status: 202, body: { id, workflowId: workflowIdOf({ key: 0, ref: null, booking: { id } }) } };
    },
  }),
  route({
    method: 'get',
    path: '/v1/bookings/:id',
    summary: 'Read a booking',
    roles: ['app', 'operator'],
    reply: bookingSchema,
    handle: async ({ api, id }) => bookingReply(api, await existing(api, id)),
  }),
  route({
    method: 'post',
    path: '/v1/bookings/:id/cancel',
    summary: 'Free a booking’s seats, and refund it',
    roles: ['app'],
    body: cancelBody,
    reply: bookingSchema,
    async handle({ api, id, body }) {
      await existing(api, id);
      return bookingReply(api, await cancelBooking(api.db, id, body.refundAmount ?? null, body.currency));
    },
  }),
  route({
    method: 'post',
    path: '/v1/bookings/:id/return',
    summary: 'Pass on what Razorpay Checkout gave the browser, so that the payment is fetched at once',
    roles: ['app'],
    body: returnBody,
    reply: bookingSchema,
    statuses: { 202: 'The booking as it stands, perhaps still `pending`' },
    async handle({ api, id, body }) {
      const { order } = await existing(api, id);
      const paymentId = body.razorpay_payment_id;
      // The order is the one on record, whatever the browser says.
      if (
        !providerOf(api, order.provider).verifyReturn?.(order.ref ?? '', paymentId, body.razorpay_signature)
      ) {
        throw new Problem(
          400,
          'bad_signature',
          `The signature is not for payment ${paymentId} on this booking’s order.`,
        );
      }
      return { ...(await bookingReply(api, await noteReturn(api.db, id, paymentId))), status: 202 };
    },
  }),
];
