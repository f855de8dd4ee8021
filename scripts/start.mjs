// `npm start`: `undertone serve`, after an offer of ffmpeg.
import { createInterface } from "node:readline";
import { findProgram } from "../lib/platform/programs.mjs";
import { installCommand, installSteps } from "../lib/platform/system-packages.mjs";
import { installTools } from "./install-tools.mjs";

const ANSWER_WITHIN_MS = 30_000;

/** Silence is no, so that an unattended terminal still gets its server. @param {string} question */
async function agrees(question) {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on("SIGINT", () => process.exit(130));
  const silence = setTimeout(() => terminal.close(), ANSWER_WITHIN_MS);
  /** @type {string} */
  const answer = await new Promise((resolve) => {
    terminal.on("close", () => resolve(""));
    terminal.question(`${question} [y/N] `, resolve);
  });
  clearTimeout(silence);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

async function offerFfmpeg() {
  const command = installCommand("ffmpeg");
  console.error(
    "ffmpeg is not installed. The sample and MP4 or WebM clips play without it; " +
      "drafting with a model and other video formats need it.",
  );
  const canAsk = process.stdin.isTTY && process.stderr.isTTY && installSteps(["ffmpeg"]);
  if (canAsk && (await agrees(`Install it now (${command})?`)) && (await installTools(["ffmpeg"]))) return;
  console.error(`Going on without it. To install it: ${command}`);
}

/** A killed npm passes nothing on, and would leave the server holding its port. */
function stopWithNpm() {
  const npm = process.ppid;
  setInterval(() => {
    if (process.ppid !== npm) process.kill(process.pid, "SIGTERM");
  }, 500).unref();
}

if (process.env.npm_lifecycle_event) stopWithNpm();
if (!findProgram("ffmpeg") && !process.argv.includes("--help")) await offerFfmpeg();
process.argv.splice(2, 0, "serve");
await import("../bin/undertone.mjs");
