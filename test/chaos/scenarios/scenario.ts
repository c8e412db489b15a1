import type { ProviderName } from '../../../src/sandbox/records.js';
import type { Sale } from '../sale.js';

export interface Scenario {
  name: string;
  /** Its share of the mix. */
  weight: number;
  /** The payments that it makes at the bank, at least. 1 by default. */
  payments?: number;
  only?: ProviderName;
  play(sale: Sale): Promise<unknown>;
}

export function scenario(
  name: string,
  weight: number,
  play: Scenario['play'],
  more: Pick<Scenario, 'payments' | 'only'> = {},
): Scenario {
  return { name, weight, play, ...more };
}

/** Books and pays, and gives the payment's id once the app has heard that the booking is confirmed. */
export async function confirmed(sale: Sale) {
  await sale.book();
  const { id } = await sale.pay();
  await sale.hears('booking.confirmed');
  return id;
}

/** Exactly one of the sales must get the seat. `lose` says what becomes of each other. */
export async function oneWins(sales: Sale[], lose: (sale: Sale) => Promise<void>) {
  const winner = await Promise.race(sales.map((sale) => sale.hears('booking.confirmed').then(() => sale)));
  await Promise.all(sales.map((sale) => (sale === winner ? sale.ends('confirmed') : lose(sale))));
}
