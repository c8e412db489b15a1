import type { Problem } from '../../api/problems.js';
import { paths, type Page } from '../page.js';

const POSTGRES_AWAY =
  'Postgres does not answer, so there is nothing to show. Webhooks are refused meanwhile, and providers send them again. Check the server and DATABASE_URL.';
const MAYBE_DECIDED =
  ' If you were deciding a case, look at it before you try again: the decision may have been stored.';

/** @param here The address to try again; null for a form that was posted. */
export function errorPage({ status, message }: Problem, statusText: string, here: string | null): Page {
  const posted = here === null;
  const away = status === 503;
  const title = away ? 'Pakka cannot reach its database' : status === 404 ? 'Nothing is here' : statusText;
  return {
    title,
    status,
    live: away && !posted,
    body: (
      <div className="card empty narrow" role="alert">
        <h1>{title}</h1>
        <p>
          {away ? POSTGRES_AWAY : message}
          {posted && status >= 500 && MAYBE_DECIDED}
        </p>
        <div className="row">
          {status >= 500 && here !== null ? (
            <a className="button" href={here}>
              Try again
            </a>
          ) : (
            <a className="button" href={paths.overview()}>
              Go to the overview
            </a>
          )}
        </div>
      </div>
    ),
  };
}
