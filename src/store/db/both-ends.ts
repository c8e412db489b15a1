/**
 * SQL for the keys of up to `limit` rows, locked, that no other transaction has. Half come from each end of `column`, so
 * that neither a pile of old work nor a stream of new work starves the other. An odd one is the newest.
 */
export function fromBothEnds(table: string, where: string, column: string, limit: string): string {
  const end = (direction: string, count: string): string => `
    select key from (select key from pakka.${table} where ${where} order by ${column} ${direction} limit ${count}
                     for no key update skip locked) as one_end`;
  return `${end('desc', `(${limit}::integer + 1) / 2`)} union ${end('asc', `${limit}::integer / 2`)}`;
}
