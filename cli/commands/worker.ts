import type { Command } from "commander";
import { startWorker } from "@/lib/pipeline/runs/worker";
import { ExpectedError } from "@/lib/platform/errors";
import { type DataOptions, dataOption, withDataFolder } from "../data-folder";
import { printNote } from "../output";
import { stopRequest } from "../stop-request";

async function work(options: DataOptions): Promise<void> {
  await withDataFolder(options, async ({ lost }) => {
    const stop = stopRequest();
    const worker = await startWorker();
    // As a child of `serve`, which speaks for it, it has a channel.
    if (!process.send) printNote("Working on jobs. Ctrl-C stops.");
    const cause = await Promise.race([stop, lost]);
    if (cause === undefined) return worker.stop();
    await worker.stop().catch(() => undefined);
    throw new ExpectedError("unavailable", cause);
  });
}

export function register(program: Command): void {
  program
    .command("worker")
    .description("work on drafting and conversion jobs until stopped (serve runs one itself)")
    .addOption(dataOption())
    .action(work);
}
