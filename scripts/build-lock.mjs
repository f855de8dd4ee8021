// A lock on Node alone, because it also guards the installing of packages.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const HEARTBEAT_MS = 2_000;
/** A process id can be reused, so a lock that nobody touches is dead too. */
const SILENCE_MS = 60_000;

/** @param {string} file A claim, named by its process id. @returns {boolean} */
function isLive(file) {
  try {
    process.kill(Number(path.basename(file)), 0);
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EPERM") return false;
  }
  return Date.now() - (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < SILENCE_MS;
}

/**
 * Each process files a claim and then looks for others; it goes on only when it is alone. So two never go
 * on together, and a killed process's claim need not be taken from it.
 * @param {string} folder @param {() => void} onWait @param {() => Promise<void>} work
 */
export async function withBuildLock(folder, onWait, work) {
  const own = path.join(folder, String(process.pid));
  fs.mkdirSync(folder, { recursive: true });
  for (let tries = 0; ; tries++) {
    fs.writeFileSync(own, "");
    const others = fs.readdirSync(folder).map((name) => path.join(folder, name));
    if (!others.some((file) => file !== own && isLive(file))) break;
    fs.rmSync(own);
    if (tries === 10) onWait();
    await sleep(100 + Math.random() * 200);
  }
  const heartbeat = setInterval(() => fs.writeFileSync(own, String(Date.now())), HEARTBEAT_MS);
  try {
    await work();
  } finally {
    clearInterval(heartbeat);
    fs.rmSync(own, { force: true });
  }
}
