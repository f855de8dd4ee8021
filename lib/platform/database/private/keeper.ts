import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import lockfile from "proper-lockfile";
import { ExpectedError, messageOf } from "@/lib/platform/errors";
import { asExpectedError } from "@/lib/platform/faults";
import { writePrivateFile } from "@/lib/platform/private-file";
import type { PrivateEngine } from "../engine";
import { type Greeting, Holders } from "./holders";
import type { Revival } from "./revive";
import { connectToKeeper, KEEPER_SOCKET, openRunFolder, type RunFolder } from "./run-folder";
import { startPrivateDatabase } from "./start";

const HEARTBEAT_MS = 5_000;
const SILENCE_MS = 30_000;

function addressFile(run: RunFolder): string {
  return path.join(run.path, "address.json");
}

function writeAddress(run: RunFolder, url?: string): void {
  writePrivateFile(addressFile(run), `${JSON.stringify({ host: os.hostname(), pid: process.pid, url })}\n`);
}

/** On a shared disk another machine's socket looks dead, but its address file is kept fresh. */
function refuseIfHeldElsewhere(run: RunFolder): void {
  const stats = fs.statSync(addressFile(run), { throwIfNoEntry: false });
  if (!stats || Date.now() - stats.mtimeMs > SILENCE_MS) return;
  const { host } = JSON.parse(fs.readFileSync(addressFile(run), "utf8")) as { host: string };
  if (host === os.hostname()) return;
  throw new ExpectedError(
    "conflict",
    `${path.dirname(run.path)} is in use on ${host}. Stop Undertone there and wait half a minute. ` +
      "Several machines can share a database at DATABASE_URL.",
  );
}

/**
 * The listening socket is the folder's lock: it lasts exactly as long as its process. The file lock only
 * makes "see that it is dead, then replace it" one step.
 */
async function takeLock(run: RunFolder, server: net.Server): Promise<boolean> {
  const unlock = await lockfile.lock(run.path, {
    lockfilePath: path.join(run.path, "starting.lock"),
    stale: 10_000,
    retries: { retries: 300, factor: 1, minTimeout: 100 },
  });
  try {
    const other = await connectToKeeper(run);
    other?.destroy();
    if (other) return false;
    refuseIfHeldElsewhere(run);
    const socket = path.join(run.shortPath, KEEPER_SOCKET);
    fs.rmSync(socket, { force: true });
    writeAddress(run);
    await once(server.listen(socket), "listening");
    return true;
  } finally {
    await unlock();
  }
}

/** Those who hold the database wait for it. One who comes while it cannot start is told why. */
function passOn(news: Revival, holders: Holders, address: Greeting | undefined): void {
  switch (news.state) {
    case "restarting":
      holders.tell({ note: `${news.cause} Starting it again.` });
      holders.greetWith(undefined);
      break;
    case "down":
      holders.tell({ note: `The database is down, and is tried again until it starts. ${news.cause}` });
      holders.greetWith({ failure: news.cause });
      break;
    case "back":
      holders.tell({ note: "The database is back." });
      holders.greetWith(address);
      break;
  }
}

/**
 * Runs a folder's database for as long as anyone holds it. To hold it is to stay connected to the keeper's
 * socket, so a holder that is killed lets go too.
 *
 * `starter` settles when the process that started the keeper has connected or gone.
 */
export async function keepDatabase(
  dataFolder: string,
  requested: PrivateEngine | undefined,
  events: { onLocked: () => void; starter: Promise<unknown>; stop: Promise<unknown> },
): Promise<void> {
  const run = openRunFolder(dataFolder);
  const holders = new Holders();
  const sockets = new Set<net.Socket>();
  let starterWaits = true;
  let stopping = false;
  let address: Greeting | undefined;
  let becomeIdle: (value?: undefined) => void;
  const idle = new Promise<undefined>((resolve) => (becomeIdle = resolve));

  function stopIfIdle(): void {
    if (starterWaits || !holders.isEmpty) return;
    stopping = true;
    becomeIdle();
  }

  const server = net.createServer({ allowHalfOpen: true }, (socket) => {
    sockets.add(socket);
    const letGo = (): void => {
      holders.delete(socket);
      stopIfIdle();
      // The last holder stays connected, and so learns when the database has stopped.
      if (!stopping) socket.destroy();
    };
    socket.on("end", letGo).on("error", letGo).resume();
    socket.on("close", () => sockets.delete(socket));
    // One who comes too late is told nothing, and starts another keeper once this one has gone.
    if (!stopping) holders.add(socket);
  });

  try {
    if (!(await takeLock(run, server))) return;
    const heartbeat = setInterval(() => {
      fs.utimes(addressFile(run), new Date(), new Date(), () => undefined);
    }, HEARTBEAT_MS);
    events.onLocked();
    void events.starter.then(() => {
      starterWaits = false;
      stopIfIdle();
    });

    try {
      const database = await startPrivateDatabase(dataFolder, {
        requested,
        socketFolder: run.shortPath,
        tell: (news) => passOn(news, holders, address),
      });
      try {
        writeAddress(run, database.url);
        address = { url: database.url, record: database.record };
        holders.greetWith(address);
        const failure = await Promise.race([idle, database.failed, events.stop.then(() => undefined)]);
        stopping = true;
        if (failure) holders.fail(failure);
      } finally {
        await database.stop();
      }
    } catch (error) {
      holders.fail(messageOf(asExpectedError(error) ?? error));
      await Promise.race([idle, events.stop]);
    }

    clearInterval(heartbeat);
    fs.rmSync(addressFile(run), { force: true });
    server.close();
    for (const socket of sockets) socket.destroySoon();
  } finally {
    run.close();
  }
}
