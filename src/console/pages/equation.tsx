import type { ReactNode } from 'react';
import { isoMoney } from '../../domain/orders/currency.js';
import { TERMS, type Equation, type Term } from '../../finance/equation.js';
import { Amount, Card, counted, Empty } from '../parts.js';

const HEADINGS: Record<Term, string> = {
  booked: '= Booked',
  refunded: '+ Refunded',
  chargedBack: '+ Charged back',
  inReview: '+ In review',
  inFlight: '+ In flight',
  setAside: '+ Not ours or dismissed',
  overReturned: '+ Returned beyond capture',
};
const STRESS: Partial<Record<Term, string>> = { inReview: 'waiting toned', overReturned: 'bad toned' };

export function EquationCard({ equations }: { equations: Equation[] }): ReactNode {
  const terms = TERMS.filter(
    (term) => term !== 'overReturned' || equations.some((equation) => equation[term] !== 0),
  );
  return (
    <Card title="Where the money is" aside={<small>All that was ever captured</small>}>
      {equations.length === 0 ? (
        <Empty title="No money yet">Each currency gets a line here with its first captured payment.</Empty>
      ) : (
        <div className="scroll">
          <table className="equation">
            <thead>
              <tr>
                <th>Currency</th>
                <th className="num">Captured</th>
                {terms.map((term) => (
                  <th key={term} className="num">
                    {HEADINGS[term]}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {equations.map(({ currency, payments, captured, ...sums }) => (
                <tr key={currency}>
                  <th scope="row">
                    {currency}
                    <small>{counted(payments, 'payment')}</small>
                  </th>
                  <td className="num whole" data-term="Captured">
                    <Amount of={isoMoney({ amount: captured, currency })} />
                  </td>
                  {terms.map((term) => (
                    <td
                      key={term}
                      className={`num ${sums[term] === 0 ? 'zero' : (STRESS[term] ?? '')}`}
                      data-term={HEADINGS[term]}
                    >
                      {sums[term] === 0 ? '0' : <Amount of={isoMoney({ amount: sums[term], currency })} />}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Card>
  );
}
