// Starts servers, prints their ports, and waits to be killed.
import { startPostgres } from '../../src/dev/servers/postgres.js';
import { startTemporal } from '../../src/dev/servers/temporal.js';

const servers = await Promise.all([
  startPostgres({ dataDir: process.argv[2]! }),
  startTemporal({ headless: true }),
]);
console.log(JSON.stringify(servers.map(({ port }) => port)));
