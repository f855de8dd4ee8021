import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { isFresh } from "@/scripts/freshness.mjs";

// With this seed the worker is killed first, so that its lease runs out beside the other faults.
const SHORT_RUN = ["--seed=1", "--faults=3", "--edits=300", "--pause-ms=400"];

test(
  "a short soak kills each kind of process, and nothing is lost",
  { timeout: 400_000 },
  async ({ skip, signal }) => {
    skip(!isFresh(config.programFolder, "site"), "the site is not built: npm run build");
    const { stdout } = await promisify(execFile)(process.execPath, ["scripts/soak.mjs", ...SHORT_RUN], {
      cwd: config.programFolder,
      signal,
    });
    const summary = JSON.parse(stdout.trim().split("\n").at(-1)!);
    expect(Object.keys(summary).slice(0, 5)).toEqual([
      "faults",
      "acknowledged",
      "lost",
      "duplicated",
      "stuck",
    ]);
    expect(summary).toMatchObject({ faults: 3, lost: 0, duplicated: 0, stuck: 0 });
    expect(summary.killed).toEqual({ worker: 1, web: 1, postgres: 1 });
    expect(summary.acknowledged).toBeGreaterThanOrEqual(300);
    for (const work of ["killed_busy", "submissions", "passes", "decisions", "model_replies"])
      expect(summary[work], work).toBeGreaterThan(0);
  },
);
