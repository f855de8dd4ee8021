import net from "node:net";
import pg from "pg";

/** Ticks without a finished query before the database is asked whether it is there, and ticks that it has to say so. */
const QUIET_TICKS = 2;
const PROBE_TICKS = 4;

function hung(): Error {
  return Object.assign(new Error("The database has stopped answering."), { code: "ETIMEDOUT" });
}

/**
 * Fails a pool's queries while its database answers nobody, as behind a dead line or on a frozen machine. A time limit
 * on queries would also end those that are rightly long. Time is counted in ticks, so that a stall of this process is
 * not taken for the database's.
 */
export class HangWatch {
  private readonly sockets = new Set<net.Socket>();
  private probe: { socket: net.Socket; ticks: number } | undefined;
  private quietTicks = 0;
  private isHung = false;

  constructor(private readonly url: string) {}

  /** For the pool's `stream` option. */
  readonly newSocket = (): net.Socket => {
    const socket = new net.Socket();
    this.sockets.add(socket.once("close", () => this.sockets.delete(socket)));
    if (this.isHung) process.nextTick(() => socket.destroy(hung()));
    return socket;
  };

  follow(pool: pg.Pool, tickMs: number): void {
    pool.on("release", () => (this.quietTicks = 0));
    const timer = setInterval(() => {
      if (pool.ended) {
        clearInterval(timer);
        this.probe?.socket.destroy();
      } else this.tick(pool.totalCount > pool.idleCount);
    }, tickMs).unref();
  }

  private tick(isWaiting: boolean): void {
    if (this.probe) {
      if (++this.probe.ticks < PROBE_TICKS) return;
      this.isHung = true;
      for (const socket of [this.probe.socket, ...this.sockets]) socket.destroy(hung());
    }
    this.quietTicks = isWaiting ? this.quietTicks + 1 : 0;
    if (this.isHung || this.quietTicks >= QUIET_TICKS) void this.ask();
  }

  /** A refusal is an answer too: queries then fail by themselves. */
  private async ask(): Promise<void> {
    const probe = (this.probe = { socket: new net.Socket().unref(), ticks: 0 });
    const client = new pg.Client({ connectionString: this.url, stream: () => probe.socket });
    client.on("error", () => undefined);
    await client
      .connect()
      .then(() => client.query("SELECT 1"))
      .catch(() => undefined);
    if (this.probe === probe) {
      this.probe = undefined;
      this.isHung = false;
      this.quietTicks = 0;
    }
    await client.end();
  }
}
