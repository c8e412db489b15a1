/** An order as its provider knows it. Two providers may use the same `ref`. */
interface Name {
  provider: string | null;
  ref: string | null;
}

export interface ByName<Value> {
  get: (name: Name) => Value | undefined;
  values: () => Value[];
}

/** Like a Map whose key is an order's provider and ref together. */
export function byName<Item extends Name, Value>(
  items: readonly Item[],
  valueOf: (item: Item) => Value,
): ByName<Value> {
  const providers = new Map<Name['provider'], Map<Name['ref'], Value>>();
  for (const item of items) {
    const refs = providers.get(item.provider) ?? new Map<Name['ref'], Value>();
    providers.set(item.provider, refs.set(item.ref, valueOf(item)));
  }
  return {
    get: ({ provider, ref }) => providers.get(provider)?.get(ref),
    values: () => [...providers.values()].flatMap((refs) => [...refs.values()]),
  };
}
