import { type ChildProcess, spawn } from "node:child_process";
import fs from "node:fs";
import type net from "node:net";
import path from "node:path";
import { createInterface } from "node:readline";
import { config } from "@/lib/platform/config";
import { ExpectedError } from "@/lib/platform/errors";
import type { PrivateEngine } from "../engine";
import type { OpenDatabase } from "../open";
import type { Greeting, News } from "./holders";
import { connectToKeeper, logFileOf, openRunFolder, type RunFolder } from "./run-folder";

const TRIES = 10;

/** Resolves once some keeper has the folder's lock: this one, or one that was quicker. */
function spawnKeeper(dataFolder: string, requested: PrivateEngine | undefined): Promise<ChildProcess> {
  const log = fs.openSync(logFileOf(dataFolder), "a", 0o600);
  const program = path.join(config.programFolder, "dist", "keeper.js");
  // Detached, so that Ctrl-C in one command's terminal leaves the database to the others.
  const keeper = spawn(process.execPath, [program, dataFolder], {
    cwd: "/",
    detached: true,
    env: { ...process.env, UNDERTONE_ENGINE: requested },
    stdio: ["ignore", log, log, "ipc"],
  });
  fs.closeSync(log);
  return new Promise((resolve, reject) => {
    keeper.once("error", reject);
    keeper.once("disconnect", () => resolve(keeper));
    keeper.once("message", ({ failure }: { failure?: string }) => {
      if (failure) reject(new ExpectedError("unavailable", failure));
      else resolve(keeper);
    });
  });
}

/** Undefined where the keeper went away without a word: it was stopping as we came. */
async function hold(socket: net.Socket, onGreeted?: () => void): Promise<OpenDatabase | undefined> {
  const closed = new Promise((resolve) => socket.once("close", resolve));
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  const nextMessage = <Message extends Greeting | News>(): Promise<Message | undefined> =>
    lines.next().then(
      ({ done, value }) => (done ? undefined : (JSON.parse(value) as Message)),
      () => undefined,
    );

  const greeting = await nextMessage<Greeting>();
  onGreeted?.();
  if (!greeting) return undefined;
  let released = false;
  let listener: ((note: string) => void) | undefined;
  async function listen(): Promise<string> {
    for (let news = await nextMessage<News>(); news; news = await nextMessage<News>()) {
      if ("failure" in news) return news.failure;
      listener?.(news.note);
    }
    return "The database stopped.";
  }
  const lost = new Promise<string>((resolve) => {
    void listen().then((cause) => {
      if (!released) resolve(cause);
    });
  });
  async function release(): Promise<void> {
    released = true;
    socket.end();
    await closed;
  }
  if ("url" in greeting) return { ...greeting, lost, release, onNote: (given) => void (listener = given) };
  await release();
  throw new ExpectedError("unavailable", greeting.failure);
}

async function holdOrStart(
  dataFolder: string,
  run: RunFolder,
  requested: PrivateEngine | undefined,
): Promise<OpenDatabase | undefined> {
  const running = await connectToKeeper(run);
  if (running) return hold(running);
  const keeper = await spawnKeeper(dataFolder, requested);
  // Until its greeting shows that it has counted our socket, the keeper stays up for this channel.
  const closeChannel = (): void => {
    if (keeper.connected) keeper.disconnect();
    keeper.unref();
  };
  try {
    const started = await connectToKeeper(run);
    return started && (await hold(started, closeChannel));
  } finally {
    closeChannel();
  }
}

/** Holds the folder's private database, starting its keeper where none runs. */
export async function attach(
  dataFolder: string,
  requested: PrivateEngine | undefined,
): Promise<OpenDatabase> {
  const run = openRunFolder(dataFolder);
  try {
    for (let tries = 0; tries < TRIES; tries++) {
      const database = await holdOrStart(dataFolder, run, requested);
      if (database) return database;
    }
  } finally {
    run.close();
  }
  throw new ExpectedError("unavailable", `The database did not start. See ${logFileOf(dataFolder)}.`);
}
