/** Where all captured money of one currency is. */
import type { Standing } from '../domain/orders/order.js';
import type { Sql } from '../store/db/database.js';
import { inIsoUnits } from '../store/db/tables.js';

/** The sums over captured payments of one currency and standing. */
interface StandingTotal {
  currency: string;
  standing: Standing;
  payments: number;
  amount: number;
  refunded: number;
  chargedBack: number;
}

/** `overReturned` is negative, and zero unless refunds and chargebacks together come to more than was captured. */
export const TERMS = [
  'booked',
  'refunded',
  'chargedBack',
  'inReview',
  'inFlight',
  'setAside',
  'overReturned',
] as const;
export type Term = (typeof TERMS)[number];

/** `captured` is the sum of the terms. */
export interface Equation extends Record<Term, number> {
  currency: string;
  payments: number;
  captured: number;
}

/** Where the part of a payment that has not gone back to the payer counts. */
const TERM_OF: Record<Standing, Term> = {
  booked: 'booked',
  in_review: 'inReview',
  in_flight: 'inFlight',
  refunding: 'inFlight',
  set_aside: 'setAside',
  returned: 'overReturned',
};

/** One for each currency, that with the most payments first. */
function equationsOf(totals: readonly StandingTotal[]): Equation[] {
  const equations = new Map<string, Equation>();
  for (const { currency, standing, payments, amount, refunded, chargedBack } of totals) {
    const equation = equations.get(currency) ?? {
      ...{ currency, payments: 0, captured: 0 },
      ...(Object.fromEntries(TERMS.map((term) => [term, 0])) as Record<Term, number>),
    };
    equation.payments += payments;
    equation.captured += amount;
    equation.refunded += refunded;
    equation.chargedBack += chargedBack;
    equation[TERM_OF[standing]] += amount - refunded - chargedBack;
    equations.set(currency, equation);
  }
  return [...equations.values()].sort((a, b) => b.payments - a.payments);
}

export async function readEquations(sql: Sql): Promise<Equation[]> {
  return equationsOf(
    await sql.query<StandingTotal>(
      `select currency, standing, sum(payments)::bigint as payments, sum(${inIsoUnits('amount')})::float8 as amount,
              sum(${inIsoUnits('refunded')})::float8 as refunded,
              sum(${inIsoUnits('charged_back')})::float8 as "chargedBack"
       from pakka.money_totals group by 1, 2 having sum(payments) <> 0 order by 1`,
    ),
  );
}
