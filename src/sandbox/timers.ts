/** Timers that all end when the sandbox closes. */
export class Timers {
  private readonly running = new Set<NodeJS.Timeout>();
  private closed = false;

  after(ms: number, run: () => void): void {
    if (this.closed) return;
    const timer = setTimeout(() => {
      this.running.delete(timer);
      run();
    }, ms);
    this.running.add(timer);
  }

  close(): void {
    this.closed = true;
    this.running.forEach(clearTimeout);
  }
}
