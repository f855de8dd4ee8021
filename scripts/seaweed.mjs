// SeaweedFS is the real S3 server of the cluster tests.
import path from "node:path";
import { findProgram, isProgram } from "../lib/platform/programs.mjs";
import { run } from "./run.mjs";

// 4.18 passes too, but takes no write for 15 seconds after its first.
const PACKAGE = "seaweedfs=4.09";
const PREFIX = path.join(import.meta.dirname, "..", ".cache", "seaweedfs");
const INSTALLED = path.join(PREFIX, "bin", "weed");

export const HOW_TO_GET_SEAWEED =
  "The cluster tests need SeaweedFS. Put its `weed` on PATH (conda-forge and Homebrew have it as seaweedfs), " +
  "or install micromamba, with which `npm test` fetches it.";

/** @returns {string | undefined} */
export function findSeaweed() {
  return findProgram("weed") ?? (isProgram(INSTALLED) ? INSTALLED : undefined);
}

/** Installs it inside the checkout, where it is missing and micromamba is there. False where that failed. */
export async function fetchSeaweed() {
  const micromamba = findProgram("micromamba");
  if (findSeaweed() || !micromamba) return true;
  console.error("Installing SeaweedFS from conda-forge into .cache/ ...");
  const create = [
    "create",
    "--yes",
    "--quiet",
    "--prefix",
    PREFIX,
    "--override-channels",
    "-c",
    "conda-forge",
  ];
  const { ok, output } = await run([micromamba, ...create, PACKAGE]);
  if (!ok) console.error(output);
  return ok;
}
