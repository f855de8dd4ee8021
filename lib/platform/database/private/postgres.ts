import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { diskFull, isOnFullDisk } from "@/lib/platform/disk";
import { ExpectedError } from "@/lib/platform/errors";
import type { PostgresInstall } from "@/lib/platform/programs.mjs";
import { accountFor, commandLineOf, spawnOnCluster } from "./postgres-process";
import type { RunningDatabase } from "./running-database";

export interface Cluster {
  install: PostgresInstall;
  folder: string;
  password: string;
  logFile: string;
}

const USER = "undertone";
const MARK = "cluster_name=undertone-";
const START_TRIES = 5;

/** Resolves when the process has ended, with what it last logged. */
function ending(child: ChildProcess, logFile: string): Promise<string> {
  const from = fs.statSync(logFile).size;
  return new Promise((resolve) => {
    child.once("error", (error) => resolve(error.message));
    child.once("exit", (code, signal) => {
      const logged = fs.existsSync(logFile) ? fs.readFileSync(logFile).subarray(from).toString() : "";
      const cause = logged.match(/(?<=(FATAL|PANIC|error): +)\S.*/g)?.at(-1);
      resolve(signal ? `it was ended by ${signal}` : (cause ?? `it exited with ${String(code)}`));
    });
  });
}

async function initdb(cluster: Cluster, folder: string, characterLocale: string): Promise<void> {
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { mode: 0o700 });
  const account = accountFor(folder);
  const passwordPath = `${folder}.password`;
  fs.writeFileSync(passwordPath, cluster.password, { mode: 0o600 });
  if (account) fs.chownSync(passwordPath, account.uid, account.gid);
  const extraFile = fs.openSync(passwordPath, "r");
  const output = fs.openSync(cluster.logFile, "a", 0o600);
  try {
    const args = [
      ...[`--username=${USER}`, "--pwfile=/dev/fd/4", "--auth=scram-sha-256"],
      ...["--encoding=UTF8", "--locale=C", `--lc-ctype=${characterLocale}`],
    ];
    const child = spawnOnCluster(cluster.install, folder, { program: "initdb", args, output, extraFile });
    const cause = await ending(child, cluster.logFile);
    if (child.exitCode !== 0) throw new ExpectedError("unavailable", `Postgres's initdb failed: ${cause}`);
  } finally {
    fs.closeSync(output);
    fs.closeSync(extraFile);
    fs.rmSync(passwordPath);
  }
}

/** The folder appears whole or not at all. */
export async function createCluster(cluster: Cluster): Promise<void> {
  const unfinished = `${cluster.folder}.new`;
  try {
    // A UTF-8 locale lets searches fold case beyond ASCII, but not every machine has one.
    await initdb(cluster, unfinished, process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8").catch(() =>
      initdb(cluster, unfinished, "C"),
    );
    fs.renameSync(unfinished, cluster.folder);
  } finally {
    fs.rmSync(unfinished, { recursive: true, force: true });
  }
}

/** On the server's command line, it tells this folder's server from a copy's, and from a reused pid. */
function markOf(folder: string): string {
  const { dev, ino } = fs.statSync(folder, { bigint: true });
  return `${MARK}${String(dev)}-${String(ino)}.`;
}

function readPidFile(folder: string): { pid: number; ready: boolean } | undefined {
  try {
    const lines = fs.readFileSync(`${folder}/postmaster.pid`, "utf8").split("\n");
    return { pid: Number(lines[0]), ready: lines[7]?.trim() === "ready" };
  } catch {
    return undefined;
  }
}

/** Postgres outlives a killed parent. A server that someone started by hand is left alone. */
async function clearEarlierServer(folder: string): Promise<void> {
  const pid = readPidFile(folder)?.pid;
  if (pid === undefined) return;
  const commandLine = commandLineOf(pid);
  if (commandLine.includes(markOf(folder))) {
    process.kill(pid, "SIGINT");
    while (commandLineOf(pid).includes(MARK)) await sleep(50);
  } else if (commandLine.includes(MARK) || !/^\S*(postgres|postmaster) /.test(commandLine)) {
    fs.rmSync(`${folder}/postmaster.pid`, { force: true });
  }
}

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function launch(
  cluster: Cluster,
  settings: string[],
  port: number,
): Promise<RunningDatabase | { cause: string }> {
  const args = ["-h", "127.0.0.1", "-p", String(port), "-k", ""];
  // Compiling a query takes longer than any of ours runs.
  for (const setting of [markOf(cluster.folder), "jit=off", ...settings]) args.push("-c", setting);
  const output = fs.openSync(cluster.logFile, "a", 0o600);
  const child = spawnOnCluster(cluster.install, cluster.folder, { program: "postgres", args, output });
  fs.closeSync(output);
  const ended = ending(child, cluster.logFile);

  for (;;) {
    const cause = await Promise.race([ended, sleep(15)]);
    if (cause !== undefined) return { cause };
    const state = readPidFile(cluster.folder);
    if (state?.ready && state.pid === child.pid) break;
  }
  return {
    url: `postgresql://${USER}:${cluster.password}@127.0.0.1:${port}/postgres?sslmode=disable`,
    failed: new Promise((resolve) => {
      void ended.then((cause) => {
        if (!child.killed) resolve(`Postgres stopped: ${cause}. See ${cluster.logFile}.`);
      });
    }),
    async stop() {
      // Postgres's "fast" shutdown: it rolls back what is open and writes a checkpoint.
      child.kill("SIGINT");
      await ended;
    },
  };
}

export function isPortTaken(cause: string): boolean {
  return cause.includes("TCP/IP sockets");
}

/** On loopback, and a free port unless one is given. The caller holds the folder's lock. */
export async function startPostgres(
  cluster: Cluster,
  settings: string[] = [],
  port?: number,
): Promise<RunningDatabase> {
  await clearEarlierServer(cluster.folder);
  // Copying can widen the mode, which Postgres refuses.
  fs.chmodSync(cluster.folder, 0o700);
  for (let tries = 1; ; tries++) {
    const result = await launch(cluster, settings, port ?? (await freePort()));
    if ("url" in result) return result;
    // Another program took the port first, or a killed server's children have yet to notice.
    const passing = isPortTaken(result.cause) || result.cause.includes("shared memory block");
    if (!passing || tries === START_TRIES) {
      // Its log is on the same disk, and so may lack the cause.
      if (isOnFullDisk(cluster.folder)) throw diskFull();
      throw new ExpectedError(
        "unavailable",
        `Postgres did not start: ${result.cause}. See ${cluster.logFile}.`,
      );
    }
    await sleep(500 * tries);
  }
}
