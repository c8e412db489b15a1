import { Bank } from './bank.js';
import { Books } from './books.js';
import { Cards } from './cards.js';
import type { Dialect } from './dialect.js';
import { Faults, type Call, type Effect } from './faults.js';
import type { ProviderName } from './records.js';
import { Timers } from './timers.js';
import { Webhooks, type WebhookChoice } from './webhooks.js';

const MAX_LOGGED_CALLS = 1_000_000;

/** The state of one running sandbox, shared by its APIs and its controls. */
export class World {
  readonly books: Books;
  readonly timers = new Timers();
  readonly webhooks = new Webhooks(this.timers);
  readonly faults = new Faults();
  readonly cards = new Cards();
  readonly calls: Call[] = [];
  repeatedReceipt: Effect['repeatedReceipt'] = 'duplicate';
  hasRoute = true;
  keyLifetimeMs = 24 * 60 * 60 * 1000;

  constructor(
    readonly dialects: Record<ProviderName, Dialect>,
    stateFile?: string,
  ) {
    this.books = new Books(stateFile);
  }

  /** The bank, with what is to become of the webhooks that its actions cause. */
  bank(choice?: WebhookChoice): Bank {
    return new Bank(this.books, (change) => {
      for (const event of this.dialects[change.entry.provider].events(change, this.books)) {
        this.webhooks.send(event, choice);
      }
    });
  }

  log(call: Call): void {
    if (this.calls.push(call) > MAX_LOGGED_CALLS) this.calls.splice(0, MAX_LOGGED_CALLS / 10);
  }

  close(): void {
    this.timers.close();
    this.webhooks.close();
    this.books.close();
  }
}
