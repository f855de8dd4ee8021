import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import type { PostgresInstall } from "@/lib/platform/programs.mjs";

interface Account {
  uid: number;
  gid: number;
}

const NOBODY: Account = { uid: 65534, gid: 65534 };

function serviceAccount(): Account {
  const idOf = (flag: string): number =>
    Number(spawnSync("id", [flag, "postgres"], { encoding: "utf8" }).stdout);
  const account = { uid: idOf("-u"), gid: idOf("-g") };
  return account.uid > 0 ? account : NOBODY;
}

/** Postgres refuses root, so root runs it as the cluster's owner, and hands over a cluster that is its own. */
export function accountFor(cluster: string): Account | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const { uid, gid } = fs.statSync(cluster);
  if (uid !== 0) return { uid, gid };
  const account = serviceAccount();
  const inside = fs.readdirSync(cluster, { recursive: true, encoding: "utf8" });
  for (const name of [...inside, "."]) fs.lchownSync(path.join(cluster, name), account.uid, account.gid);
  return account;
}

/**
 * Runs `initdb` or `postgres` on a cluster. `extraFile` is the child's /dev/fd/4.
 *
 * Another account cannot walk to a cluster under root's private folders. On Linux it is given the open
 * folder instead, which lets it into that one folder and changes no permission.
 */
export function spawnOnCluster(
  install: PostgresInstall,
  cluster: string,
  command: { program: "initdb" | "postgres"; args: string[]; output: number; extraFile?: number },
): ChildProcess {
  const account = accountFor(cluster);
  const folder = fs.openSync(cluster, "r");
  const reachableAs = account && process.platform === "linux" ? "/proc/self/fd/3" : cluster;
  try {
    return spawn(path.join(install.folder, command.program), ["-D", reachableAs, ...command.args], {
      ...account,
      cwd: "/",
      // The user's own PG* variables are for some other server.
      env: {
        NODE_ENV: process.env.NODE_ENV,
        PATH: process.env.PATH,
        LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH,
        LC_ALL: "C",
        TZ: "UTC",
      },
      stdio: ["ignore", command.output, command.output, folder, command.extraFile ?? "ignore"],
    });
  } finally {
    fs.closeSync(folder);
  }
}

/** Empty for a process that has ended. */
export function commandLineOf(pid: number): string {
  if (process.platform !== "linux") {
    return spawnSync("ps", ["-ww", "-o", "args=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  }
  try {
    return fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
  } catch {
    return "";
  }
}
