/** A request that Pakka understood and will not carry out. The message is for the caller and names the cause. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly kind: 'invalid' | 'not_found' | 'conflict' | 'later',
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function notFound(what: string, id: string): Refusal {
  return new Refusal('not_found', 'not_found', `There is no ${what} ${JSON.stringify(id.slice(0, 100))}.`);
}
