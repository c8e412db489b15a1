/** Ways to stop Pakka at an exact point from outside, so that it can be killed there. */
import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import type { Pakka } from './pakka.js';
import { until } from './until.js';

const TRIGGERS = `
  create table public.holds (id integer primary key, point text not null, commits boolean not null);
  create function public.hold() returns trigger language plpgsql as $$
  declare held public.holds;
  begin
    select * into held from public.holds
    where point = concat_ws(' ', tg_table_name, to_jsonb(new) ->> tg_argv[0], to_jsonb(new) ->> tg_argv[1]);
    if not found then return null; end if;
    perform pg_advisory_xact_lock_shared(1, held.id);
    if not held.commits then raise exception 'killed here'; end if;
    return null;
  end $$;
  create trigger hold_own after insert on pakka.payment_events for each row execute function public.hold('booking_id', 'type');
  create trigger hold_arrived after insert on pakka.payment_events for each row execute function public.hold('order_ref');
  create trigger hold after insert on pakka.payments for each row execute function public.hold('id');
  create trigger hold after update on pakka.bookings for each row execute function public.hold('id');
  create trigger hold after update of attempts on pakka.notifications for each row execute function public.hold('booking_id')`;

/** Triggers that stop a transaction at the write of one row, named by its table and key: `bookings bk_1`. */
export async function startHolds(pakka: Pakka) {
  await pakka.sql(TRIGGERS);
  const locks = await pakka.connect();
  const waiting = `select exists (select from pg_locks where locktype = 'advisory' and not granted and classid = 1
    and objid = $1 and database = (select oid from pg_database where datname = current_database())) as held`;
  let count = 0;
  return {
    /** @param commits Whether the write goes through once released. */
    async at(point: string, commits = false) {
      const id = ++count;
      await locks.query(`select pg_advisory_lock(1, ${id})`);
      await pakka.sql('insert into public.holds values ($1, $2, $3)', [id, point, commits]);
      return {
        reached: () =>
          until(async () => ({ point, ...(await pakka.sql(waiting, [id]))[0] }), { point, held: true }),
        release: () => locks.query(`select pg_advisory_unlock(1, ${id})`),
      };
    },
    async end() {
      await pakka.sql('delete from public.holds').finally(() => locks.release(true));
    },
  };
}

/** A way to a server on loopback that can be made to pass nothing more, as if the server had stopped. */
export async function startFreezer(address: string) {
  const sockets: Socket[] = [];
  let frozen = false;
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: Number(address.split(':')[1]), host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      sockets.push(from);
      from.on('data', (bytes) => frozen || to.write(bytes));
      from.on('error', () => undefined).on('close', () => to.destroy());
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    freeze: () => void (frozen = true),
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
