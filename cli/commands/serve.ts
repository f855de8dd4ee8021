import type { ChildProcess } from "node:child_process";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type Command, InvalidArgumentError, Option } from "commander";
import { config } from "@/lib/platform/config";
import type { EngineRecord } from "@/lib/platform/database/engine";
import { ExpectedError } from "@/lib/platform/errors";
import { asExpectedError } from "@/lib/platform/faults";
import { mediaStore, usesBucket } from "@/lib/platform/media/store/current";
import { createSetupPath } from "@/lib/team/setup-link";
import { dataFolderOf, type DataOptions, dataOption, withDataFolder } from "../data-folder";
import { isCheckout } from "../installation";
import { printNote, printResult } from "../output";
import { parsePort } from "../port-argument";
import type { WebMessage } from "../processes/web";
import { stopRequest } from "../stop-request";
import { type Supervised, supervise } from "../supervise";

interface ServeOptions extends DataOptions {
  port: number;
  host: string;
  worker: boolean;
  dev?: boolean;
}

/** Uncapped, V8 lets the server grow to about 480 MB before it collects. */
const HEAP_CAPS = ["--max-old-space-size=192", "--max-semi-space-size=16"];
const HEALTHY_WITHIN_MS = 120_000;
const START_AGAIN_MS = 5_000;
const ALL_ADDRESSES: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

function parseHost(text: string): string {
  // Node would take an empty host for every address.
  if (!text.trim()) throw new InvalidArgumentError("It is empty.");
  return text;
}

function originOf({ host, port }: ServeOptions): string {
  const reachable = ALL_ADDRESSES[host] ?? host;
  return `http://${net.isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

function startWeb(options: ServeOptions): Supervised {
  const ownCaps = process.env.NODE_OPTIONS?.includes("--max-old-space-size");
  return supervise({
    name: "The web server",
    script: "web.js",
    args: () => [options.host, String(options.port)],
    nodeOptions: options.dev || ownCaps ? [] : HEAP_CAPS,
    quiet: !options.dev,
    env: {
      ...process.env,
      NODE_ENV: options.dev ? "development" : "production",
      NEXT_TELEMETRY_DISABLED: "1",
      NEXTAUTH_SECRET: config.secret,
      AUTH_TRUST_HOST: "true",
    },
  });
}

function portOf(web: ChildProcess): Promise<number> {
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void => reject(new ExpectedError("unavailable", cause));
    web.once("message", (message: WebMessage) =>
      "port" in message ? resolve(message.port) : fail(message.failure),
    );
    web.once("close", () => fail("The web server ended as it started."));
  });
}

async function waitUntilHealthy(origin: string, signal: AbortSignal): Promise<void> {
  const deadline = Date.now() + HEALTHY_WITHIN_MS;
  while (Date.now() < deadline) {
    const response = await fetch(`${origin}/api/health`, { signal }).catch(() => undefined);
    await response?.body?.cancel();
    if (response?.ok) return;
    await sleep(100, undefined, { signal });
  }
  throw new ExpectedError("unavailable", `${origin}/api/health does not answer 200. Run: undertone doctor`);
}

function placesOfWork({ engine }: EngineRecord): string {
  const database = engine === "external" ? "the database at DATABASE_URL" : config.dataFolder;
  const media = usesBucket() ? mediaStore().name : config.dataFolder;
  return database === media ? media : `${database} and ${media}`;
}

async function announce(origin: string, record: EngineRecord): Promise<void> {
  const setupPath = await createSetupPath({ isShared: record.engine === "external" });
  if (record.engine === "pglite") {
    printNote(
      "This data folder is on PGlite, which is for trying Undertone alone: a power cut can lose work.",
    );
    if (record.reason) printNote(`Why it was made on PGlite: ${record.reason}`);
  }
  printNote(`Your work is kept in ${placesOfWork(record)}. Ctrl-C stops.`);
  printResult(`Undertone is running at ${origin}`);
  if (setupPath)
    printResult(`Create the admin account with this one-time link:\n\n  ${origin}${setupPath}\n`);
}

/** Returns undefined when asked to stop, or the cause when the database is lost. */
function serveOnce(options: ServeOptions): Promise<string | undefined> {
  // The worker opens the data folder for itself, so it gets the environment as the user gave it.
  const env = { ...process.env };
  return withDataFolder(options, async ({ record, lost, onNote }) => {
    onNote?.(printNote);
    const end = Promise.race([stopRequest(), lost]);
    const starting = new AbortController();
    const web = startWeb(options);
    const children = [web];

    async function start(): Promise<string | undefined> {
      // From here on, a restart keeps the port that `--port 0` picked.
      options.port = await portOf(web.first);
      await waitUntilHealthy(originOf(options), starting.signal);
      starting.signal.throwIfAborted();
      const args = (): string[] => ["worker", "--data", dataFolderOf(options)];
      if (options.worker) children.push(supervise({ name: "The worker", script: "main.js", args, env }));
      await announce(originOf(options), record);
      return end;
    }

    try {
      return await Promise.race([start(), end]);
    } finally {
      starting.abort();
      await Promise.all(children.map((child) => child.stop()));
    }
  });
}

/** A server that has run does not give up on a fault of the machine, such as a full disk. */
function causeAfterPause(error: unknown): Promise<string | undefined> {
  const expected = asExpectedError(error);
  if (!expected || expected.status < 500) throw error;
  return Promise.race([stopRequest(), sleep(START_AGAIN_MS, expected.message)]);
}

async function serve(options: ServeOptions): Promise<void> {
  if (options.dev && !isCheckout()) throw new ExpectedError("invalid", "--dev needs a checkout.");
  let cause = await serveOnce(options);
  while (cause !== undefined) {
    printNote(`${cause} Starting again.`);
    cause = await serveOnce(options).catch(causeAfterPause);
  }
}

export function register(program: Command): void {
  program
    .command("serve")
    .description("start the database, the worker and the site")
    .addOption(dataOption())
    .addOption(
      new Option("--port <n>", "the port; 0 picks a free one").env("PORT").default(3000).argParser(parsePort),
    )
    .option("--host <address>", "the address to listen on", parseHost, "127.0.0.1")
    .option("--no-worker", "leave jobs to `undertone worker`, which runs elsewhere")
    .option("--dev", "use Next's development server, which follows edits")
    .action(serve);
}
