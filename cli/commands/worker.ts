import type { Command } from "commander";
import { startWorker } from "@/lib/pipeline/runs/worker";
import { ExpectedError } from "@/lib/platform/errors";
import { type DataOptions, dataOption, withDataFolder } from "../data-folder";
import { printNote } from "../output";
import { parsePort } from "../port-argument";
import { stopRequest } from "../stop-request";
import { serveHealth } from "../worker-health";

interface WorkerOptions extends DataOptions {
  healthPort?: number;
}

async function work(options: WorkerOptions): Promise<void> {
  await withDataFolder(options, async ({ lost }) => {
    const stop = stopRequest();
    const stopHealth = options.healthPort ? await serveHealth(options.healthPort) : undefined;
    const worker = await startWorker();
    // As a child of `serve`, which speaks for it, it has a channel.
    if (!process.send) printNote("Working on jobs. Ctrl-C stops.");
    const cause = await Promise.race([stop, lost]);
    stopHealth?.();
    if (cause === undefined) return worker.stop();
    await worker.stop().catch(() => undefined);
    throw new ExpectedError("unavailable", cause);
  });
}

export function register(program: Command): void {
  program
    .command("worker")
    .description("work on model and conversion jobs until stopped (serve runs one itself)")
    .addOption(dataOption())
    .option("--health-port <n>", "answer health checks on this port of 127.0.0.1", parsePort)
    .action(work);
}
