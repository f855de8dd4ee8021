import { installSteps } from "../lib/platform/system-packages.mjs";
import { run } from "./run.mjs";

/**
 * Installs with the machine's package manager. False where there is none, it fails, or it would need a
 * password that nobody is there to type.
 * @param {import("../lib/platform/system-packages.mjs").Tool[]} tools @returns {Promise<boolean>}
 */
export async function installTools(tools) {
  const steps = installSteps(tools);
  if (!steps) return false;
  const needsSudo = steps.some(([program]) => program === "sudo");
  if (needsSudo && !process.stdin.isTTY && !(await run(["sudo", "-n", "true"])).ok) return false;
  let installed = false;
  // The last step decides: one unreachable source fails a refresh and need not fail the install.
  for (const step of steps) {
    console.error(`$ ${step.join(" ")}`);
    const env = { DEBIAN_FRONTEND: "noninteractive" };
    installed = (await run(step, { env, stdio: ["inherit", process.stderr, process.stderr] })).ok;
  }
  return installed;
}
