/** Resolves at the first SIGTERM, SIGINT or SIGHUP. Later ones are ignored, since a wrapper may pass on the same one. */
export function shutdownSignal(): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, resolve);
  });
}
