/** The console's addresses, and all that stands between a request and its page. */
import { STATUS_CODES } from 'node:http';
import { Router, type ErrorRequestHandler, type Request, type RequestHandler } from 'express';
import type { Api } from '../api/context.js';
import { Problem, problemOf } from '../api/problems.js';
import { sendChunks } from '../api/stream.js';
import { countOpenCases } from '../monitoring/overview.js';
import { readHealth } from '../monitoring/vitals.js';
import { ASSETS } from './assets.js';
import { readFields } from './forms.js';
import { sendPage } from './layout.js';
import { paths, type Outcome, type Visit } from './page.js';
import { bookingsPage } from './pages/bookings.js';
import { bulkPage } from './pages/bulk.js';
import { casePage } from './pages/case.js';
import { decide, decisionPage } from './pages/decision.js';
import { errorPage } from './pages/error.js';
import { eventPage } from './pages/event.js';
import { exportPage } from './pages/export.js';
import { overviewPage } from './pages/overview.js';
import { queuePage } from './pages/queue.js';
import { searchPage } from './pages/search.js';
import { signInPage } from './pages/sign-in.js';
import { storyPage } from './pages/story.js';

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cross-origin-opener-policy': 'same-origin',
  'cache-control': 'no-store',
};

/** Only one of the console's own pages, so that a link to the sign-in form cannot lead elsewhere. */
function nextOf(fields: URLSearchParams): string {
  const next = fields.get('next') ?? '';
  return /^\/console(?:[/?][^\\\s]*)?$/.test(next) && !next.includes('..') ? next : paths.overview();
}

function signIn(api: Api): RequestHandler {
  return async (request, response) => {
    const fields = await readFields(request);
    const next = nextOf(fields);
    const typed = fields.get('key')?.trim() ?? '';
    // OPERATOR_KEYS has `name:key` pairs, and people paste the whole pair.
    const afterName = typed.slice(typed.indexOf(':') + 1).trim();
    try {
      const key = [typed, afterName].find(
        (candidate) => api.doorman(request, candidate)?.role === 'operator',
      );
      if (key === undefined) throw new Problem(401, 'bad_key', 'That is not an operator’s key.');
      await api.sessions.begin(request, response, key);
      response.redirect(303, next);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      await sendPage(response.set(error.headers), signInPage(next, { problem: error }));
    }
  };
}

/** Where to come back to after signing in. A form that was posted cannot be posted again, so that is its page. */
function returnPath({ method, originalUrl, path }: Request): string {
  return method === 'POST' && path === '/bulk' ? paths.queue() : originalUrl;
}

function signedIn(api: Api, show: (visit: Visit) => Outcome | Promise<Outcome>): RequestHandler {
  return async (request, response): Promise<void> => {
    const operator = await api.sessions.operatorOf(request);
    if (operator === undefined) {
      response.redirect(
        303,
        paths.signIn({ next: returnPath(request), why: request.method === 'POST' ? 'expired' : null }),
      );
      return;
    }
    const { id = '', action = '' } = request.params as Record<string, string | undefined>;
    const outcome = await show({ api, operator, id, action, fields: await readFields(request) });
    if ('redirect' in outcome) {
      response.redirect(303, outcome.redirect);
      return;
    }
    if ('csv' in outcome) {
      const headers = {
        'content-type': 'text/csv; charset=utf-8',
        'content-disposition': `attachment; filename="${outcome.filename}"`,
      };
      await sendChunks(response, headers, outcome.csv);
      return;
    }
    const [health, counts] = await Promise.all([readHealth(api.db), countOpenCases(api.db)]);
    // A streamed page is about to change the count.
    const openCases = outcome.stream ? undefined : counts.reduce((sum, { count }) => sum + count, 0);
    await sendPage(response, outcome, { operator, health, openCases });
  };
}

export function consoleRouter(api: Api): Router {
  const router = Router();
  router.use((_request, response, next) => {
    response.set(HEADERS);
    next();
  });
  for (const { name, type, text } of Object.values(ASSETS)) {
    router.get(`/assets/${name}`, (_request, response) => {
      response.type(type).set('cache-control', 'public, max-age=31536000, immutable').send(text);
    });
  }

  router.get('/sign-in', async (request, response) => {
    const fields = await readFields(request);
    await sendPage(response, signInPage(nextOf(fields), { why: fields.get('why') }));
  });
  router.post('/sign-in', signIn(api));
  router.post('/sign-out', async (request, response) => {
    await readFields(request);
    api.sessions.end(request, response);
    response.redirect(303, paths.signIn({ why: 'left' }));
  });

  router.get('/', signedIn(api, overviewPage));
  router.get('/reviews', signedIn(api, queuePage));
  router.get('/reviews/:id', signedIn(api, casePage));
  router.get('/reviews/:id/:action', signedIn(api, decisionPage));
  router.post('/reviews/:id/:action', signedIn(api, decide));
  router.post('/bulk', signedIn(api, bulkPage));
  router.get('/bulk', (_request, response) => response.redirect(303, paths.queue()));
  router.get('/bookings', signedIn(api, bookingsPage));
  router.get('/export', signedIn(api, exportPage));
  router.get('/search', signedIn(api, searchPage));
  router.get('/payments/:id', signedIn(api, storyPage));
  router.get('/events/:id', signedIn(api, eventPage));
  router.use(() => {
    throw new Problem(404, 'not_found', 'The console has no page at this address.');
  });

  const onError: ErrorRequestHandler = async (error, request, response, _next) => {
    const problem = problemOf(error, api.db.log);
    if (response.headersSent) return void response.destroy();
    const operator = await api.sessions.operatorOf(request);
    const page = errorPage(
      problem,
      STATUS_CODES[problem.status] ?? 'Error',
      request.method === 'POST' ? null : request.originalUrl,
    );
    await sendPage(response.set(problem.headers), page, operator === undefined ? undefined : { operator });
  };
  return router.use(onError);
}
