/** How long an answer is good for. */
const FRESH_MS = 250;

/** However many ask, one read runs at a time, and they all get its answer or its error. */
export function sharedRead<Value>(read: () => Promise<Value>): () => Promise<Value> {
  let answer: Promise<Value> | null = null;
  const forget = (): void => void setTimeout(() => (answer = null), FRESH_MS).unref();
  return () => {
    if (!answer) (answer = read()).then(forget, forget);
    return answer;
  };
}
