import express, { type ErrorRequestHandler, type Express } from 'express';
import { COMMANDS } from './commands.js';
import { Gateway } from './gateway.js';
import { Refusal } from './refusal.js';
import type { World } from './world.js';

const BODY_LIMIT = '256kb';
const READS = new Set(['books', 'calls', 'deliveries']);

export function createApp(world: World): Express {
  const app = express().set('query parser', 'extended').set('etag', false).disable('x-powered-by');
  // Controls take JSON only, which a page from another origin cannot send without asking first.
  app.use(express.json({ limit: BODY_LIMIT }));

  app.get('/sandbox/health', (_request, response) => void response.json({ ok: true }));
  for (const [name, command] of Object.entries(COMMANDS)) {
    app.post(`/sandbox/${name}`, (request, response) => {
      if (request.body === undefined) throw new Refusal('invalid', 'Send a body of type application/json');
      const result = command.run(world, request.body);
      if (result === undefined) response.status(204).end();
      else response.json(result);
    });
    if (READS.has(name)) {
      app.get(
        `/sandbox/${name}`,
        (request, response) => void response.json(command.run(world, request.query)),
      );
    }
  }

  // The two APIs share paths such as /v1/refunds, and differ in how they take a key.
  const razorpay = new Gateway(world, world.dialects.razorpay).router;
  const stripe = new Gateway(world, world.dialects.stripe).router;
  app.use('/v1', express.urlencoded({ extended: true, limit: BODY_LIMIT }), (request, response, next) => {
    void (request.get('authorization')?.startsWith('Bearer ') ? stripe : razorpay)(request, response, next);
  });

  app.use(() => {
    throw new Refusal('not_found', `No such route. The controls are ${Object.keys(COMMANDS).join(', ')}`);
  });
  app.use(explain);
  return app;
}

const explain: ErrorRequestHandler = (error: Error & { status?: number }, _request, response, _next) => {
  const refused = error instanceof Refusal && (error.reason === 'not_found' ? 404 : 400);
  response.status(refused || (error.status ?? 500)).json({ error: { message: error.message } });
};
