// `npm test`: every check, or the parts that are named.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { prepare } from "./prepare.mjs";
import { fail, run, tool } from "./run.mjs";
import { fetchSeaweed, findSeaweed, HOW_TO_GET_SEAWEED } from "./seaweed.mjs";
import { findChromium, forgetOwnSettings, requireTools, runAsLowAsFfmpeg, tuneNode } from "./test-tools.mjs";

/** @typedef {{ passed: number, failed: number, skipped: number }} Counts */
/** @typedef {{ name: string, ok: boolean, seconds: number, counts: Counts }} Outcome */

const PARTS = ["lint", "types", "migrations", "unit", "database", "cluster", "browser"];
/** @type {Partial<Record<string, import("../lib/platform/system-packages.mjs").Tool[]>>} */
const TOOLS = {
  unit: ["ffmpeg"],
  database: ["postgres", "ffmpeg"],
  cluster: ["postgres", "ffmpeg"],
  browser: ["postgres", "ffmpeg", "chromium", "nginx"],
};
const CORES = Math.min(os.availableParallelism(), 8);
const NO_TESTS = { passed: 0, failed: 0, skipped: 0 };

/** @type {Outcome[]} */
const outcomes = [];

/** @param {string} name @param {() => Promise<{ ok: boolean, counts?: Counts }>} work @returns {Promise<boolean>} */
async function step(name, work) {
  const start = Date.now();
  const { ok, counts = NO_TESTS } = await work();
  outcomes.push({ name, ok, counts, seconds: Math.round((Date.now() - start) / 1000) });
  return ok;
}

/**
 * Runs beside the tests, mostly in the processor time that they leave, so its output is held until it ends.
 * @param {string} name @param {string[]} command
 */
function check(name, command) {
  return step(name, async () => {
    const { ok, output } = await run(["nice", "-n", "8", ...command]);
    if (!ok) console.log(`\n${name} failed:\n${output}`);
    return { ok };
  });
}

/**
 * Runs tests and reads their counts from the runner's JSON report. A run of no test at all fails.
 * @template Report
 * @param {(report: string) => Promise<{ ok: boolean }>} start @param {(report: Report) => Counts} countsIn
 */
async function runTests(start, countsIn) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-report-"));
  const file = path.join(folder, "report.json");
  const { ok } = await start(file);
  /** @type {unknown} */
  const report = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : undefined;
  fs.rmSync(folder, { recursive: true });
  const counts = report ? countsIn(/** @type {Report} */ (report)) : NO_TESTS;
  return { ok: ok && counts.passed > 0, counts };
}

/**
 * @param {string} project @param {number} workers
 * @param {"inherit" | "pipe"} [stdio] With "pipe", its output is held until it ends.
 */
function vitest(project, workers, stdio = "inherit") {
  // testing/fresh-modules.ts keeps the files apart, without the cost of a process for each.
  const args = [`--project=${project}`, "--no-isolate", "--reporter=default", "--reporter=json"];
  args.push(`--maxWorkers=${workers}`);
  return runTests(
    async (report) => {
      const outcome = await run(tool("vitest", "run", ...args, `--outputFile.json=${report}`), { stdio });
      process.stdout.write(outcome.output);
      return outcome;
    },
    (/** @type {Record<`num${"Passed" | "Failed" | "Total"}Tests`, number>} */ report) => ({
      passed: report.numPassedTests,
      failed: report.numFailedTests,
      skipped: report.numTotalTests - report.numPassedTests - report.numFailedTests,
    }),
  );
}

/** No system's packages have SeaweedFS, so a machine that cannot fetch it skips these. One that fails to, fails. */
async function clusterTests() {
  if (!(await fetchSeaweed())) return { ok: false };
  if (findSeaweed()) return vitest("cluster", 1, "pipe");
  console.log(HOW_TO_GET_SEAWEED);
  return { ok: true, counts: { ...NO_TESTS, skipped: 1 } };
}

function playwright() {
  return runTests(
    (report) =>
      run(tool("playwright", "test", "--reporter=list,json"), {
        env: { UNDERTONE_CHROMIUM: findChromium(), PLAYWRIGHT_JSON_OUTPUT_FILE: report },
        stdio: "inherit",
      }),
    (
      /** @type {{ stats: Record<"expected" | "unexpected" | "flaky" | "skipped", number> }} */ { stats },
    ) => ({
      passed: stats.expected + stats.flaky,
      failed: stats.unexpected,
      skipped: stats.skipped,
    }),
  );
}

async function buildSite() {
  try {
    await prepare("cli", "site");
    return { ok: true };
  } catch (error) {
    console.log(error instanceof Error ? error.message : error);
    return { ok: false };
  }
}

/** @param {string[]} parts */
async function staticChecks(parts) {
  if (parts.includes("migrations"))
    await check("migrations", [process.execPath, "scripts/migration.mjs", "--check"]);
  const [types, lint] = [parts.includes("types"), parts.includes("lint")];
  if (types || lint) await check("route types", tool("next", "typegen"));
  // Each further checker would work out the shared types again.
  if (types) await check("types", tool("tsc", "--checkers", "1"));
  if (lint) await check("lint", tool("oxlint"));
  if (lint) await check("format", tool("oxfmt", "--check"));
}

/** Only tests count as passed, but a step that fails without a failed test counts as one failure. */
function summarize() {
  const total = { ...NO_TESTS };
  console.log();
  for (const { name, ok, seconds, counts } of outcomes) {
    console.log(`${ok ? "ok    " : "FAILED"}  ${name.padEnd(20)}${seconds} s`);
    total.passed += counts.passed;
    total.failed += Math.max(counts.failed, ok ? 0 : 1);
    total.skipped += counts.skipped;
  }
  console.log(
    `\n${total.passed} passed, ${total.failed} failed${total.skipped ? `, ${total.skipped} skipped` : ""}`,
  );
  process.exitCode = total.failed > 0 ? 1 : 0;
}

/**
 * Installs the machine's programs while it installs and builds the checkout. The site may still be building.
 * @param {string[]} parts @returns {Promise<{ building: Promise<boolean> }>} Whether the site gets built.
 */
async function getReady(parts) {
  const installing = requireTools([...new Set(parts.flatMap((part) => TOOLS[part] ?? []))]);
  const bundling = prepare("cli");
  const needsSite = parts.includes("browser") || parts.includes("cluster");
  const building = bundling.then(() => needsSite && step("build", buildSite));
  const everything = Promise.allSettled([installing, building]);
  try {
    await Promise.all([installing, bundling]);
  } catch (error) {
    // Where one fails, the other is not left running unseen.
    await everything;
    throw error;
  }
  return { building };
}

/** @param {string[]} parts */
async function main(parts) {
  forgetOwnSettings();
  tuneNode();
  runAsLowAsFfmpeg();
  const { building } = await getReady(parts);
  // `next typegen` writes into the build's folder.
  const checks = building.then(() => staticChecks(parts));
  if (parts.includes("unit")) await step("unit", () => vitest("unit", CORES));
  // The tests of `serve` need the site too.
  const built = await building;
  // Many of these wait for a process or a timer, and so one more worker keeps every core busy.
  if (parts.includes("database")) await step("database", () => vitest("database", CORES + 1));
  await Promise.all([
    // These wait for longer still, which costs nothing beside other tests.
    built && parts.includes("cluster") && step("cluster", clusterTests),
    built && parts.includes("browser") && step("browser", playwright),
    checks,
  ]);
  summarize();
}

const named = process.argv.slice(2);
if (named.every((part) => PARTS.includes(part))) {
  await main(named.length > 0 ? named : PARTS).catch(fail);
} else {
  console.error(`Usage: npm test [-- PART ...], where a part is one of: ${PARTS.join(", ")}`);
  process.exitCode = 2;
}
