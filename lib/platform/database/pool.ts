import pg from "pg";
import { config } from "../config";
import { log } from "../log";
import { HangWatch } from "./hang-watch";

const TICK_MS = 2_000;
/** Less than the browser waits for an answer. */
const CONNECTION_WITHIN_MS = 25_000;
const KEEP_ALIVE_AFTER_MS = 10_000;

function guardedPool(options: pg.PoolConfig, tickMs: number): pg.Pool {
  const connectionString = config.databaseUrl;
  // PGlite takes one connection at a time, so there a long wait is no sign of a fault.
  if (config.onPglite) return new pg.Pool({ ...options, connectionString, max: 1 });
  const watch = new HangWatch(connectionString);
  const pool = new pg.Pool({
    ...options,
    connectionString,
    stream: watch.newSocket,
    connectionTimeoutMillis: CONNECTION_WITHIN_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_AFTER_MS,
  });
  watch.follow(pool, tickMs);
  return pool;
}

/** A pool that fails its queries while the database is down or hangs, and works again once it is back. */
export function createPool(options: pg.PoolConfig, tickMs = TICK_MS): pg.Pool {
  const pool = guardedPool(options, tickMs);
  pool.on("error", (error) => log.debug({ cause: error.message }, "An idle database connection was lost"));
  // Unheard, this event would end the process. The query in hand fails too, which is where it is reported.
  pool.on("connect", (client) => client.on("error", () => undefined));
  return pool;
}
