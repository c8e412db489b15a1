/** Each scene tells only what it has read back from the bank, the API and Temporal, and fails if that is not as promised. */
import { isDeepStrictEqual } from 'node:util';
import { Failure } from '../../cli/failure.js';
import type { BookingView, CaseView } from '../../contracts/documents.js';
import { waitFor } from '../visitor.js';
import { price, type Stage } from './stage.js';

interface Scene {
  title: string;
  /** Gives the lines that tell of it. */
  play: (stage: Stage) => Promise<string[]>;
}

interface Promised {
  status: BookingView['status'];
  requests: number;
  charges: number;
}

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
const span = (ms: number): string => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);

async function requestsMade({ bank }: Stage, bookingId: string): Promise<{ requests: number; line: string }> {
  const calls = await bank.calls({ operation: 'charge', bookingId });
  const told = calls.map(({ answer, at }, index) => {
    const before = calls[index - 1];
    return before ? `${String(answer)} ${span(at - before.at)} later` : String(answer);
  });
  return {
    requests: calls.length,
    line: `The bank got ${count(calls.length, 'charge request')}, and answered HTTP ${told.join(', ')}.`,
  };
}

/** Waits for the booking's end, and checks it against the bank's own books. */
async function ending(stage: Stage, id: string, promised: Promised): Promise<string[]> {
  const booking = await stage.booking(id, ({ status }) => status !== 'pending', promised.status);
  const { requests, line } = await requestsMade(stage, id);
  const { payments } = await stage.bank.books({ bookingId: id });
  const charges = payments.filter(({ status }) => status === 'captured').length;
  const seen = { status: booking.status, requests, charges };
  if (!isDeepStrictEqual(seen, promised) || booking.review) {
    const found = JSON.stringify({ ...seen, review: booking.review });
    throw new Failure(
      `Booking ${id} should have ended as ${JSON.stringify(promised)} with no case, but is ${found}.`,
    );
  }
  const reason = booking.reason ? ` (${booking.reason})` : '';
  return [
    `${line} Its books show ${count(charges, 'charge')} of ${price}.`,
    `Booking ${id} is ${booking.status}${reason}, with no open case.`,
    ...(stage.lasts ? [stage.workflowUrl(booking.workflowId)] : []),
  ];
}

async function held(stage: Stage): Promise<string[]> {
  const id = await stage.charge('held', ['held']);
  const booking = await stage.booking(id, () => true, 'recorded');
  const { attempt, nextAttemptAt } = await waitFor('the bank to hold the payment', async () => {
    const status = await stage.status(booking);
    return status.lastAnswer === 'held' && status.nextAttemptAt !== null && status;
  });
  const waitMs = Date.parse(nextAttemptAt ?? '') - Date.now();
  const [payment] = (await stage.bank.books({ bookingId: id })).payments;
  const clearedAt = Date.now();
  await stage.bank.movePayment({ paymentId: payment?.id ?? '', to: 'captured' });
  const end = await ending(stage, id, { status: 'confirmed', requests: 1, charges: 1 });
  const tookMs = Date.now() - clearedAt;
  if (tookMs >= waitMs) throw new Failure(`The webhook did not end the wait of booking ${id}.`);
  return [
    `Temporal’s status query: attempt ${attempt} was held, and the next, a look-up, is ${span(waitMs)} away.`,
    `The bank then cleared the payment, and its webhook ended the wait within ${span(tookMs)}.`,
    ...end,
  ];
}

async function review(stage: Stage): Promise<string[]> {
  const id = await stage.charge('review', ['unreachable']);
  const booking = await stage.booking(id, (now) => now.review !== null, 'in review');
  const path = `/v1/reviews/${booking.review?.id ?? ''}`;
  const open = await stage.operator<CaseView>('GET', path);
  await stage.script(id, ['charged']);
  const closed = await stage.operator<CaseView>('POST', `${path}/decision`, {
    action: 'retry',
    note: 'The bank is back.',
  });
  return [
    `Case ${open.id} opened (${open.reason}). ${open.happened} ${open.detail}`,
    `It offered ${open.actions.join(', ')}. With the bank back, operator "${closed.decidedBy ?? ''}" chose ${closed.outcome ?? ''}.`,
    ...(await ending(stage, id, { status: 'confirmed', requests: 6, charges: 1 })),
  ];
}

export const SCENES: Scene[] = [
  {
    title: 'Charged: the booking is confirmed',
    play: async (stage) =>
      ending(stage, await stage.charge('charged', ['charged']), {
        status: 'confirmed',
        requests: 1,
        charges: 1,
      }),
  },
  { title: 'Held: wait, and never charge again', play: held },
  {
    title: 'Unreachable: retry at once, then back off',
    play: async (stage) =>
      ending(stage, await stage.charge('unreachable', ['unreachable', 'unreachable', 'charged']), {
        status: 'confirmed',
        requests: 3,
        charges: 1,
      }),
  },
  {
    title: 'Declined: ask once, and drop it',
    play: async (stage) =>
      ending(stage, await stage.charge('declined', ['declined']), {
        status: 'cancelled',
        requests: 1,
        charges: 0,
      }),
  },
  { title: 'Five attempts and no charge, over about 16 s: a person decides', play: review },
];
