/** Charges to a saved card. */
import type { CardAnswer } from '../../../src/sandbox/cards.js';
import type { Sale } from '../sale.js';
import { BANK_TIMEOUT_MS } from '../settings.js';
import { oneWins, scenario } from './scenario.js';

const charged =
  (...answers: CardAnswer[]) =>
  async (sale: Sale) => {
    await sale.card(...answers);
    await sale.charge();
    await sale.ends('confirmed');
  };

const declined = (answer: CardAnswer) => async (sale: Sale) => {
  await sale.card(answer);
  await sale.charge();
  await sale.ends('cancelled:declined', { captured: 0 });
};

// With no webhook to tell of the charge, only a look-up stands between it and a second one.
const unannounced = { acts: true, webhooks: 'drop' } as const;

export const cards = [
  scenario('card charged', 60, charged('charged')),
  scenario('card authorized', 5, charged('authorized')),
  scenario('card held, then charged', 10, charged({ settle: { afterMs: 1500, to: 'captured' } })),
  scenario('card held, then declined', 5, declined({ settle: { afterMs: 1500, to: 'failed' } })),
  scenario('card declined', 10, declined('declined')),
  scenario('card charged after a 503 and a 429', 8, charged('unreachable', 'rate_limited', 'charged')),
  scenario('card charged after a 500', 4, charged('error', 'charged')),
  scenario('card charged after no answer', 4, charged('silent', 'charged')),
  scenario(
    'card charged, and the connection is reset',
    8,
    charged({ answer: 'reset', ...unannounced }, 'charged'),
    { only: 'razorpay' },
  ),
  scenario('card charged, and the reply is a 502', 6, charged({ answer: 502, ...unannounced }, 'charged')),
  scenario('card charged, and no reply comes', 6, charged({ answer: 'hang', ...unannounced }, 'charged')),
  scenario(
    'card charged only after the timeout',
    8,
    charged({ latencyMs: BANK_TIMEOUT_MS + 1500 }, 'charged'),
  ),
  scenario('charge requested three times', 8, async (sale) => {
    await Promise.all([sale.charge(), sale.charge()]);
    await sale.hears('booking.confirmed');
    await sale.charge();
    await sale.ends('confirmed');
  }),
  scenario('three cards for the last seat', 5, async (sale) => {
    await sale.forLastSeat();
    const all = [sale, sale.rival(), sale.rival()];
    await Promise.all(all.map((each) => each.charge()));
    await oneWins(all, (loser) => loser.ends('cancelled:sold_out', { captured: 0 }));
  }),
];
