import { type Request, type Response, Router } from 'express';
import { BOOKING_NOTE } from './bank.js';
import { Books } from './books.js';
import type { Dialect, Handler, Reply } from './dialect.js';
import type { Call, Effect, Operation } from './faults.js';
import type { Order, Payment } from './records.js';
import { Refusal } from './refusal.js';
import type { World } from './world.js';

/** Serves one provider's API: credentials, the log, faults and idempotency keys, around the dialect's routes. */
export class Gateway {
  readonly router = Router();
  private readonly keysInUse = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly dialect: Dialect,
  ) {
    this.router.use((request, response, next) => {
      if (dialect.isAuthorized(request.get('authorization') ?? '')) next();
      else reply(response, dialect.refuse(new Refusal('bad_credentials', 'The api key provided is invalid')));
    });
    for (const [method, path, operation, handle] of dialect.routes) {
      this.router[method](path, (request, response) =>
        this.serve(dialect.operationOf?.(inputOf(request)) ?? operation, handle, request, response),
      );
    }
    this.router.use((_request, response) => {
      reply(
        response,
        dialect.refuse(new Refusal('no_route', 'The requested URL was not found on the server')),
      );
    });
  }

  private async serve(
    operation: Operation,
    handle: Handler,
    request: Request,
    response: Response,
  ): Promise<void> {
    const call = this.describe(operation, request);
    this.world.log(call);
    const effect = this.effectOn(call);
    const acts = effect.answer === undefined || effect.acts === true;

    const key = acts ? call.idempotencyKey : null;
    const clashes = key !== null && this.keysInUse.has(key);
    if (key !== null) this.keysInUse.add(key);
    const { latencyMs } = effect;
    if (latencyMs) await new Promise<void>((resolve) => this.world.timers.after(latencyMs, resolve));
    if (key !== null && !clashes) this.keysInUse.delete(key);

    const work = (): Reply => {
      // A new order still goes into the real books, so that it can be paid, and is seen once the fault ends.
      if (effect.otherAccount && operation !== 'createOrder') {
        return this.act(handle, request, effect, new Books());
      }
      return clashes
        ? this.dialect.refuse(new Refusal('key_in_use', 'A request with this idempotency key is in progress'))
        : this.once(call, request, () => this.act(handle, request, effect));
    };
    if (effect.answer === undefined) {
      call.answer = reply(response, work());
    } else {
      if (acts) work();
      call.answer = effect.answer;
      this.misbehave(response, effect);
    }
    // An order that this call made can be named only now.
    if (call.operation === 'createOrder' && call.bookingId !== null && acts) {
      call.orderId = this.world.books.ordersOfBooking(call.bookingId).at(-1)?.id ?? null;
    }
  }

  private describe(operation: Operation, request: Request): Call {
    const { books } = this.world;
    const subject = this.dialect.subject(inputOf(request), books);
    const ref = textOrNull(request.params.id ?? subject.ref);
    const orderId = books.payments.find(ref)?.orderId ?? ref;
    const noted = (subject.notes as Record<string, unknown> | null | undefined)?.[BOOKING_NOTE];
    return {
      at: Date.now(),
      provider: this.dialect.name,
      // A list of what belongs to one order is part of looking that order up.
      operation: operation === 'list' && ref !== null ? 'lookUp' : operation,
      method: request.method,
      path: request.originalUrl,
      orderId,
      bookingId: books.orders.find(orderId)?.bookingId ?? textOrNull(noted),
      token: textOrNull(subject.token),
      idempotencyKey: this.dialect.idempotencyKey(request, operation) ?? null,
      answer: null,
    };
  }

  private effectOn(call: Call): Effect {
    const faults = this.world.faults.effectOn(call);
    // A call that a fault stops never reaches the card, whose script stays where it is.
    const stopped = faults.otherAccount === true || (faults.answer !== undefined && !faults.acts);
    const card = call.token === null || stopped ? {} : this.world.cards.next(call.token);
    return { repeatedReceipt: this.world.repeatedReceipt, ...card, ...faults };
  }

  /** Acts, unless the call's idempotency key has a reply already. */
  private once(call: Call, request: Request, act: () => Reply): Reply {
    if (call.idempotencyKey === null) return act();
    if (!this.dialect.idempotencyKeyPattern.test(call.idempotencyKey)) {
      return this.dialect.refuse(new Refusal('invalid', 'The idempotency key is malformed'));
    }
    const { books, keyLifetimeMs } = this.world;
    const owner = `${call.provider}:${call.idempotencyKey}`;
    const asked = JSON.stringify([call.path, inputOf(request)]);
    const earlier = books.replays.of(owner).at(-1);
    if (earlier && Date.now() - earlier.createdAt < keyLifetimeMs) {
      if (earlier.request === asked) return earlier;
      return this.dialect.refuse(
        new Refusal('key_reused', 'This idempotency key was used for another request'),
      );
    }
    const result = act();
    if (this.dialect.remembers(result)) {
      const id = `${owner}:${books.replays.of(owner).length}`;
      books.replays.save({
        ...result,
        id,
        provider: call.provider,
        createdAt: Date.now(),
        owner,
        request: asked,
      });
    }
    return result;
  }

  private act(handle: Handler, request: Request, effect: Effect, books = this.world.books): Reply {
    const { hasRoute } = this.world;
    try {
      return handle({
        id: String(request.params.id),
        input: inputOf(request),
        books,
        bank: this.world.bank(effect.webhooks),
        effect,
        hasRoute,
        chargeCard: (order, token) => this.chargeCard(order, token, effect),
      });
    } catch (error) {
      if (error instanceof Refusal) return this.dialect.refuse(error);
      throw error;
    }
  }

  private chargeCard(order: Order, token: string, effect: Effect): Payment {
    const { settle, failure, outcome: status = settle ? 'pending' : 'captured' } = effect;
    const { provider, amount, currency } = order;
    const bank = this.world.bank(effect.webhooks);
    const payment = bank.pay({ provider, orderId: order.id, amount, currency, status, failure, token });
    if (settle && status === 'pending') {
      this.world.timers.after(settle.afterMs, () => {
        if (payment.status === 'pending') bank.movePayment(payment, settle.to, failure);
      });
    }
    return payment;
  }

  private misbehave(response: Response, { answer, retryAfter, description }: Effect): void {
    if (answer === 'reset') response.socket?.resetAndDestroy();
    if (typeof answer !== 'number') return;
    if (retryAfter !== undefined) response.set('retry-after', String(retryAfter));
    reply(response, { status: answer, body: this.dialect.failure(answer, description) });
  }
}

function reply(response: Response, { status, body }: Reply): number {
  response.status(status).json(body);
  return status;
}

function inputOf(request: Request): Record<string, unknown> {
  return request.method === 'GET' ? request.query : ((request.body ?? {}) as Record<string, unknown>);
}

function textOrNull(value: unknown): string | null {
  return typeof value === 'string' ? value : null;
}
