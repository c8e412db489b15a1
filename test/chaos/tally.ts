/** Counts by name. */
export class Tally extends Map<string, number> {
  static of(names: Iterable<string>) {
    const tally = new Tally();
    for (const name of names) tally.add(name);
    return tally;
  }

  add(name: string) {
    this.set(name, (this.get(name) ?? 0) + 1);
  }

  override toString() {
    const largestFirst = [...this].sort((a, b) => b[1] - a[1]);
    return largestFirst.map(([name, count]) => `${count} ${name}`).join(', ') || 'none';
  }
}
