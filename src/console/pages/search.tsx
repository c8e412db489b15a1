import { searchQuery } from '../../contracts/queries.js';
import { parse } from '../../contracts/requests.js';
import { moneyFromFields } from '../../domain/orders/currency.js';
import { search, type Match } from '../../support/search.js';
import { pick } from '../forms.js';
import { paths, type Outcome, type Visit } from '../page.js';
import { Amount, Empty, label, Time } from '../parts.js';

const pathOf = ({ caseId, id }: Match): string => (caseId ? paths.case(caseId) : paths.story(id));

export async function searchPage({ api, fields }: Visit): Promise<Outcome> {
  if (!fields.has('q')) return { redirect: paths.bookings() };
  const { q } = parse(searchQuery, pick(fields, 'q'));
  const matches = await search(api.db, q);
  if (matches.length === 1 && matches[0]) return { redirect: pathOf(matches[0]) };
  return {
    title: 'Search',
    body: (
      <>
        <h1>
          Search for <span className="id">{q}</span>
        </h1>
        {matches.length === 0 ? (
          <div className="card">
            <Empty title="Pakka has no record of that">
              Give a whole booking, order, payment, refund or case id, in its own upper and lower case, or a
              bank reference. If the provider shows the payment and Pakka does not, <code>pakka recover</code>{' '}
              fetches it.
            </Empty>
          </div>
        ) : (
          <ul className="card lines">
            {matches.map((match) => (
              <li key={match.id}>
                <div>
                  <a className="id" href={pathOf(match)}>
                    {match.id}
                  </a>
                  <small>{label(match.matched)} matches</small>
                </div>
                <div className="num">
                  <Amount of={moneyFromFields(match)} />
                  {match.at !== null && (
                    <small>
                      <Time at={match.at} format="minute" />
                    </small>
                  )}
                </div>
              </li>
            ))}
          </ul>
        )}
      </>
    ),
  };
}
